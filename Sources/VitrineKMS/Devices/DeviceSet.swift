import VitrineDisplay
import VitrineSystem

/// The cards and framebuffers in use, and the choice among them.
///
/// Its methods may block, and run on a worker between `leaveLoop` and `joinLoop`. `DeviceDisplay` sees to that.
final class DeviceSet {
  /// What a batch of chores leaves for the event loop to do.
  struct Report {
    var hasScanned = false
    var wantsRetry = false
    var mayHaveLeftPictures = false
    /// Messages for the log.
    var complaints: [String] = []
  }

  var use = DisplayUse.shown { didSet { if use != oldValue { changeUse(from: oldValue) } } }
  /// Whether another program held a display that we wanted, at the last scan.
  private(set) var isInUse = false

  private let context: DeviceContext
  private var cards: [KMSDevice] = []
  private var framebuffers: [Fbdev] = []
  private var report = Report()
  private var isSwitchedAway = false
  private var needsConsole = true
  private var kernel: any Kernel { context.kernel }
  private var options: DisplayOptions { context.options }

  init(kernel: any Kernel, options: DisplayOptions) { context = DeviceContext(kernel: kernel, options: options) }

  // MARK: For the event loop, while the set is not lent

  var outputs: [any Output] {
    let cardOutputs = cards.flatMap { $0.outputs }.map { $0 as any Output }
    return use == .shown ? cardOutputs + framebuffers.map { $0.output as any Output } : []
  }

  var notes: [String] { isSwitchedAway ? ["another virtual terminal is active"] : context.notes }
  var retainsPicture: Bool { cards.contains { $0.retainsPicture } }
  /// Whether a commit is on another thread.
  var isCommitting: Bool { cards.contains { $0.isCommitting } }

  func takeReport() -> Report {
    defer { report = Report() }
    return report
  }

  /// Lets the outputs take frames.
  func joinLoop(of display: DeviceDisplay) {
    for card in cards { card.joinLoop(of: display) }
    for framebuffer in framebuffers { framebuffer.output.canPresent = true }
  }

  /// Drops every timer and watch, since those belong to the loop's thread, and stops the outputs from taking frames.
  func leaveLoop() {
    for card in cards { card.leaveLoop() }
    for framebuffer in framebuffers { framebuffer.output.canPresent = false }
  }

  // MARK: Chores

  var isPictureIntact: Bool { cards.allSatisfy { use == .released ? $0.showsOnlyLeftovers : !$0.isCovered } }

  func showConsole() { kernel.restoreConsole() }

  func close(keepingPicture: Bool) {
    use = .released
    let isReplaced = cards.contains { $0.isHeldByAnother }
    // Text mode would put the console on screen even over another master. Doing it first saves a mode set.
    if !keepingPicture && !isReplaced { kernel.restoreConsole() }
    if keepingPicture || isReplaced { for card in cards { card.keepPictures() } }
    cards = []
  }

  /// Takes in a uevent. `path` is the device that went, if one did.
  func noteChange(removed path: String?) {
    cards.removeAll { $0.path == path }
    framebuffers.removeAll { $0.path == path }
    for card in cards { card.noteHotplug() }
  }

  func consoleSwitched(isActive: Bool) {
    if isActive {
      guard kernel.acceptConsoleReturn() else { return }
      isSwitchedAway = false
      scan()
    } else {
      isSwitchedAway = true
      letGo()
      kernel.allowConsoleSwitch()
    }
  }

  func freeReplacedLeftovers() {
    for card in cards { card.freeReplacedLeftovers() }
  }

  private func changeUse(from old: DisplayUse) {
    if old == .released {
      isSwitchedAway = false
      needsConsole = true
    }
    switch use {
    case .shown: scan()
    case .released:
      letGo()
      kernel.lendConsole()
    case .blanked:
      guard !isSwitchedAway else { return }
      for card in cards { card.blank() }
      for framebuffer in framebuffers { framebuffer.blank() }
    }
  }

  private func letGo() {
    for card in cards { card.letGo() }
    framebuffers = []
    report.mayHaveLeftPictures = true
  }

  // MARK: Scanning

  /// Brings the outputs into line with the devices that are there, and with what is plugged into them.
  func scan() {
    // Opening a card could make us its master.
    guard use == .shown, !isSwitchedAway else { return }
    context.beginScan()
    isInUse = false
    let nodes = chosenNodes()
    let isLockedOut = scanCards(nodes.filter { !isFramebuffer($0) })
    let hasBetter = isLockedOut || cards.contains { !$0.outputs.isEmpty }
    scanFramebuffers(nodes.filter { isFramebuffer($0) }, hasBetter: hasBetter)

    if outputs.isEmpty { context.note("waiting for a display") } else { takeConsole() }
    report.hasScanned = true
    report.wantsRetry = context.wantsRetry
    report.mayHaveLeftPictures = true
  }

  private var wantedDriver: String? { options.device.flatMap { $0.utf8.contains(UInt8(ascii: "/")) ? nil : $0 } }

  private func chosenNodes() -> [String] {
    var nodes = kernel.displayNodes()
    if let path = options.device, wantedDriver == nil {
      nodes = kernel.resolve(path).map { [$0] } ?? []
      if nodes.isEmpty {
        context.note("\(path): not there yet")
        // udev makes links some time after the kernel's event.
        context.wantsRetry = true
      }
    }
    return nodes.filter { options.backend != (isFramebuffer($0) ? .drm : .fbdev) }
  }

  /// Returns whether a card is there that others keep us from.
  private func scanCards(_ paths: [String]) -> Bool {
    var isLockedOut = false
    func refuse(_ path: String, _ refusal: Refusal) {
      passOver(path, refusal)
      if case .inUse = refusal { isInUse = true }
      if refusal.locksOut { isLockedOut = true }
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
        let name = FilePath.name(of: path)
        if options.excludedConnectors.contains(name) { throw .unsuitable("not chosen by the options") }
        // Some drivers register each overlay plane as a further framebuffer, which would cover the first.
        if let first = paths.first(where: { kernel.sharesController($0, path) }), first != path,
          options.device != name, !options.connectors.contains(name)
        {
          throw .unsuitable("it is a further plane of \(first)")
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
    if case .unsuitable = refusal {} else { context.wantsRetry = true }
  }

  private func takeConsole() {
    // A program that holds another card has the terminal too.
    guard options.takesConsole, needsConsole, !isInUse else { return }
    needsConsole = false
    do {
      try kernel.takeConsole()
    } catch {
      report.complaints.append("cannot put the console in graphics mode: \(error.description)")
    }
  }
}

extension Kernel {
  fileprivate func sharesController(_ a: String, _ b: String) -> Bool {
    controller(ofFramebuffer: a).map { $0 == controller(ofFramebuffer: b) } ?? false
  }
}
