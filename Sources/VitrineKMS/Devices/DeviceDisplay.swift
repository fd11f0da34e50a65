// Almost any call to a display driver can sleep: a probe reads an EDID over I2C, a mode set waits for a panel to power
// up, and closing a card may redraw the console. So the devices are lent to a worker thread for all such work.
//
// `DeviceSet` holds the devices and does that work in plain, blocking code. `DeviceDisplay` stands for it on the event
// loop: it collects chores, lends the set out for a batch of them, and publishes the outcome. While the set is lent,
// outputs take no frames, because a flip could block on a lock that the driver holds for the worker.

import VitrineDisplay
import VitrineModel
import VitrineSystem

/// The machine's real screens. It finds them, follows them as they come and go, and looks after the text console.
package final class DeviceDisplay: Display {
  package private(set) var outputs: [any Output] = []
  package private(set) var notes: [String] = []
  package private(set) var isInUse = false
  package private(set) var retainsPicture = false
  package var isChanging: Bool { isLent || hasChores }

  package var use = DisplayUse.shown {
    didSet {
      guard use != oldValue else { return }
      outputs = []
      perform { [use] in $0.use = use }
    }
  }

  let loop: EventLoop
  let kernel: any Kernel
  var hasChores: Bool { !chores.isEmpty || needsScan }

  private let devices: DeviceSet
  private var worker: (any Worker)?
  private var chores: [(DeviceSet) -> Void] = []
  private var needsScan = false
  private var isLent = false
  private var isClosed = false
  private var hearsOfChanges = true
  private var scanTimer: EventLoop.Timer?
  private var retries = RetrySchedule()
  private var noteFilter = NoteFilter()
  private var leftoverTimer: EventLoop.Timer?
  private var leftoverInterval: Int64 = 0
  private var lastToken: UInt = 0

  package init(options: DisplayOptions, loop: EventLoop, kernel: any Kernel) {
    self.loop = loop
    self.kernel = kernel
    devices = DeviceSet(kernel: kernel, options: options)
    worker = kernel.makeWorker()
    scanTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in scan() }
    leftoverTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in perform { $0.freeReplacedLeftovers() } }
    do {
      // Listening starts before the first scan, so that nothing slips between the two.
      try kernel.watchDevices { [unowned(unsafe) self] in deviceChanged(removed: $0) }
    } catch {
      kernel.log("cannot listen for new displays, so looking every second: \(error.description)")
      hearsOfChanges = false
    }
    if options.takesConsole { kernel.watchConsole { [unowned(unsafe) self] in consoleSwitched(isActive: $0) } }
    scan()
    // Most drivers answer in this time, so the first command finds its screen. A slower one counts as a late driver.
    finishChanging(within: .milliseconds(250))
  }

  deinit { close(keepingPicture: false) }

  package func finishChanging(within patience: Int64) { _ = worker?.finish(within: patience) }

  package func isPictureIntact() -> Bool? {
    guard !isChanging, !isClosed, !devices.isCommitting else { return nil }
    var isIntact = false
    perform { isIntact = $0.isPictureIntact }
    finishChanging(within: .milliseconds(100))
    return isChanging ? nil : isIntact
  }

  package func showConsole() { perform { $0.showConsole() } }

  package func close(keepingPicture: Bool) {
    guard !isClosed else { return }
    isClosed = true
    use = .released
    kernel.stopWatching()
    scanTimer = nil
    leftoverTimer = nil
    retainsPicture = false
    if !isLent { devices.leaveLoop() }
    worker?.run({ [devices] in devices.close(keepingPicture: keepingPicture) }, then: {})
    let isFinished = worker?.finish(within: .milliseconds(500)) ?? true
    worker = nil
    guard !isFinished, !keepingPicture else { return }
    // The process may end before the worker does, and that must not leave the console in graphics mode.
    let rescuer = kernel.makeWorker()
    rescuer.run({ [kernel] in kernel.rescueConsole() }, then: {})
    _ = rescuer.finish(within: .milliseconds(100))
  }

  /// A number that tells one commit's event from all others.
  func nextToken() -> UInt {
    lastToken &+= 1
    return lastToken
  }

  /// Asks for another scan: soon at first, and once a second if the trouble goes on.
  func scanAgain() {
    if scanTimer?.deadline == nil { scanTimer?.fire(after: retries.nextInterval(now: loop.now)) }
  }

  // MARK: Events

  private func deviceChanged(removed path: String?) {
    // Events come in bursts, and probing is slow.
    let pause = Int64.milliseconds(10)
    if scanTimer?.deadline ?? .max > loop.now + pause { scanTimer?.fire(after: pause) }
    perform { $0.noteChange(removed: path) }
  }

  private func consoleSwitched(isActive: Bool) {
    perform { $0.consoleSwitched(isActive: isActive) }
    // Someone is at the keyboard, so blanking ends.
    if isActive && use == .blanked { use = .shown }
  }

  private func scan() {
    needsScan = use == .shown
    startChores()
  }

  // MARK: Lending the devices

  private func perform(_ chore: @escaping (DeviceSet) -> Void) {
    guard !isClosed else { return }
    chores.append(chore)
    startChores()
  }

  /// Lends the devices out if there is work for them, and no other thread is at one.
  func startChores() {
    guard hasChores, !isLent, !isClosed, !devices.isCommitting else { return }
    let batch = needsScan ? chores + [{ $0.scan() }] : chores
    chores = []
    needsScan = false
    isLent = true
    devices.leaveLoop()
    worker?.run(
      { [devices] in for chore in batch { chore(devices) } }, then: { [unowned(unsafe) self] in takeDevicesBack() })
  }

  private func takeDevicesBack() {
    guard !isClosed else { return }
    isLent = false
    let report = devices.takeReport()
    for message in report.complaints { kernel.log(message) }
    if report.hasScanned {
      for note in noteFilter.news(in: devices.notes, isCalm: retries.isCalm(now: loop.now)) { kernel.log(note) }
      if report.wantsRetry || !hearsOfChanges { scanAgain() }
    }
    outputs = use == .shown ? devices.outputs : []
    notes = devices.notes
    isInUse = devices.isInUse
    retainsPicture = devices.retainsPicture
    planLeftoverCheck(isFresh: report.mayHaveLeftPictures)
    devices.joinLoop(of: self)
    startChores()
  }

  /// The kernel has no event for a picture being replaced, so we ask, less and less often.
  private func planLeftoverCheck(isFresh: Bool) {
    guard retainsPicture, use != .blanked else {
      leftoverTimer?.deadline = nil
      return
    }
    guard isFresh || leftoverTimer?.deadline == nil else { return }
    leftoverInterval = isFresh ? .milliseconds(50) : min(max(2 * leftoverInterval, .milliseconds(50)), .seconds(1))
    leftoverTimer?.fire(after: leftoverInterval)
  }
}
