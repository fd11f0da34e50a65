import VitrineDisplay
import VitrineSystem

/// The machine's real screens. It finds them, follows them as they come and go, and looks after the text console.
package final class DeviceDisplay: Display {
  package private(set) var outputs: [any Output] = []
  package private(set) var isInUse = false
  package var use = DisplayUse.shown { didSet { if use != oldValue { changeUse(from: oldValue) } } }
  package var notes: [String] { isSwitchedAway ? ["another virtual terminal is active"] : context.notes }
  package var retainsPicture: Bool { cards.contains { $0.retainsPicture } }

  private let context: DeviceContext
  private var cards: [KMSDevice] = []
  private var framebuffers: [Fbdev] = []
  private var hearsOfChanges = true
  private var isSwitchedAway = false
  private var needsConsole = true
  private var kernel: any Kernel { context.kernel }
  private var options: DisplayOptions { context.options }

  /// `kernel` keeps actions that refer to this object, so it must not outlive it.
  package init(options: DisplayOptions, loop: EventLoop, kernel: any Kernel) {
    context = DeviceContext(kernel: kernel, loop: loop, options: options)
    context.scanTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in scan() }
    do {
      // Before the first scan, so that nothing slips between the two.
      try kernel.watchDevices { [unowned(unsafe) self] in deviceChanged(removed: $0) }
    } catch {
      kernel.log("cannot listen for new displays, so looking every second: \(error.description)")
      hearsOfChanges = false
    }
    scan()
  }

  deinit { context.scanTimer = nil }

  package func showConsole() { kernel.restoreConsole() }

  package func close(keepingPicture: Bool) {
    use = .released
    let isReplaced = cards.contains { $0.isHeldByAnother }
    // Text mode would put the console on screen even over another master. Doing it first saves a mode set.
    if !keepingPicture && !isReplaced { kernel.restoreConsole() }
    if keepingPicture || isReplaced { for card in cards { card.keepPictures() } }
    cards = []
  }

  private func changeUse(from old: DisplayUse) {
    if old == .released { (isSwitchedAway, needsConsole) = (false, true) }
    switch use {
    case .shown: scan()
    case .released: letGo()
    case .blanked:
      outputs = []
      guard !isSwitchedAway else { return }
      for card in cards { card.blank() }
      for framebuffer in framebuffers { framebuffer.blank() }
    }
    if use == .released { kernel.lendConsole() }
  }

  private func letGo() {
    for card in cards { card.letGo() }
    (outputs, framebuffers) = ([], [])
  }

  private func deviceChanged(removed path: String?) {
    cards.removeAll { $0.path == path }
    framebuffers.removeAll { $0.path == path }
    outputs.removeAll { $0.info.device == path }
    for card in cards { card.noteHotplug() }
    // Events come in bursts, and probing is slow.
    if context.scanTimer?.deadline ?? .max > context.loop.now + .milliseconds(10) {
      context.scanTimer?.fire(after: .milliseconds(10))
    }
  }

  private func consoleSwitched(isActive: Bool) {
    isSwitchedAway = !isActive
    guard isActive else { return letGo() }
    // Someone is at the keyboard, so blanking ends.
    if use == .blanked { use = .shown } else { scan() }
  }

  // MARK: Scanning

  private func scan() {
    // Opening a card could make us its master.
    guard use == .shown, !isSwitchedAway else { return }
    context.beginScan()
    isInUse = false
    let nodes = chosenNodes()
    let isLockedOut = scanCards(nodes.filter { !isFramebuffer($0) })
    outputs = cards.flatMap { $0.outputs }.map { $0 as any Output }
    scanFramebuffers(nodes.filter { isFramebuffer($0) }, hasBetter: isLockedOut || !outputs.isEmpty)
    outputs += framebuffers.map { $0.output as any Output }

    if outputs.isEmpty { context.note("waiting for a display") } else { takeConsole() }
    if !hearsOfChanges { context.scanAgain() }
  }

  private var wantedDriver: String? { options.device.flatMap { $0.utf8.contains(UInt8(ascii: "/")) ? nil : $0 } }

  private func chosenNodes() -> [String] {
    var nodes = kernel.displayNodes()
    if let path = options.device, wantedDriver == nil {
      nodes = kernel.resolve(path).map { [$0] } ?? []
      if nodes.isEmpty {
        context.note("\(path): not there yet")
        // udev makes links some time after the kernel's event.
        context.scanAgain()
      }
    }
    return nodes.filter { options.backend != (isFramebuffer($0) ? .drm : .fbdev) }
  }

  /// Returns whether a card is there that others keep us from.
  private func scanCards(_ paths: [String]) -> Bool {
    var isLockedOut = false
    func refuse(_ path: String, _ refusal: Refusal) {
      passOver(path, refusal)
      if case .inUse = refusal { (isInUse, isLockedOut) = (true, true) }
      if case .noPermission = refusal { isLockedOut = true }
    }
    let earlier = cards.filter { paths.contains($0.path) }
    var found: [KMSDevice] = []
    for path in paths {
      do throws(Refusal) {
        let known = earlier.first { $0.path == path }
        let card = if let known { known } else { try KMSDevice(path: path, context: context) }
        try checkDriver(named: card.driver, at: path)
        found.append(card)
      } catch { refuse(path, error) }
    }

    cards = []
    for card in found.filter({ !$0.isFirmware }) + found.filter({ $0.isFirmware }) {
      do throws(Refusal) {
        if card.isFirmware, isLockedOut || cards.contains(where: { !$0.isFirmware && !$0.outputs.isEmpty }) {
          throw .unsuitable("a real driver is preferred to \(card.driver)")
        }
        try card.scan()
        if card.isWanted { cards.append(card) }
      } catch {
        refuse(card.path, error)
        // Without privileges, only a descriptor that has been master can become so again.
        if case .inUse = error, earlier.contains(where: { $0 === card }) {
          card.letGo()
          cards.append(card)
        }
      }
    }
    return isLockedOut
  }

  private func scanFramebuffers(_ paths: [String], hasBetter: Bool) {
    let earlier = framebuffers.filter { $0.isCurrent }
    framebuffers = []
    for path in paths {
      do throws(Refusal) {
        if hasBetter { throw .unsuitable("DRM is preferred to fbdev") }
        if options.excludedConnectors.contains(FilePath.name(of: path)) {
          throw .unsuitable("not chosen by the options")
        }
        let known = earlier.first { $0.path == path }
        let framebuffer = if let known { known } else { try Fbdev(path: path, context: context) }
        try checkDriver(named: framebuffer.output.info.driver, at: path)
        if known == nil { framebuffer.powerUp() }
        framebuffers.append(framebuffer)
        context.noteShowing(framebuffer.output.info)
      } catch { passOver(path, error) }
    }
  }

  private func checkDriver(named driver: String, at path: String) throws(Refusal) {
    if let wantedDriver, wantedDriver != driver, wantedDriver != FilePath.name(of: path) {
      throw .unsuitable("its driver is \(driver), not \(wantedDriver)")
    }
  }

  private func passOver(_ path: String, _ refusal: Refusal) {
    context.note("\(path): passed over: \(refusal.reason)")
    // No event tells of a master leaving or of a change of permissions.
    if case .unsuitable = refusal {} else { context.scanAgain() }
  }

  private func takeConsole() {
    // A program that holds another card has the terminal too.
    guard options.takesConsole, needsConsole, !isInUse else { return }
    needsConsole = false
    do {
      try kernel.takeConsole { [unowned(unsafe) self] in consoleSwitched(isActive: $0) }
    } catch {
      kernel.log("cannot put the console in graphics mode: \(error.description)")
    }
  }
}
