import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem

/// Follows a kiosk application's unit: gives it the display, notices if it never draws, and takes over when it ends.
final class HandOver {
  /// Is called when the application's terminal has been left to us, and systemd has finished resetting it.
  var onKeyboardFree: () -> Void = {}
  /// Whether a question or Esc calls for the console.
  var isConsoleNeeded = false { didSet { console?.isNeeded = isConsoleNeeded } }

  private enum Phase {
    /// No application is running.
    case absent
    /// The application has yet to replace our picture.
    case starting
    /// It has taken too long, and we are taking the display for a moment to say so.
    case reporting
    /// The picture that we have left up says that it failed. It may still draw.
    case overdue
    case running
  }

  private let daemon: Daemon
  private let patience: Nanoseconds?
  /// The terminal that the boot screen is on, or nil if the console is not ours to hide.
  private let home: String?
  private var console: KioskConsole?
  private var phase = Phase.absent { didSet { console?.expectsApplication = phase == .starting || phase == .overdue } }
  /// The unit that started last.
  private var unit: String?
  /// Whether we take the display once the kiosk's terminal is active again.
  private var owesResume = false
  /// The reply to a unit that has stopped, which waits for our first frame.
  private var pendingReply: ((Reply) -> Void)?
  private var hangTimer: EventLoop.Timer?
  private var replyTimer: EventLoop.Timer?
  private var keyboardTimer: EventLoop.Timer?
  private var killJob: BackgroundJob?
  private var player: ScenePlayer { daemon.player }
  private var runtime: Runtime { player.runtime }

  /// An application has `patience` to draw, or for ever if that is nil.
  init(daemon: Daemon, patience: Nanoseconds?, hidesConsole: Bool) {
    self.daemon = daemon
    self.patience = patience
    home = hidesConsole ? Consoles.activeTerminal : nil
    hangTimer = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in checkForHang() }
    replyTimer = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in sendPendingReply() }
    keyboardTimer = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in onKeyboardFree() }
  }

  func handle(_ step: HandOverStep, subject: String, reply: @escaping (Reply) -> Void) {
    switch step {
    case .prepare:
      hideConsole(on: subject.isEmpty ? nil : "/dev/" + subject) { reply(.ok()) }
    case .start:
      hideConsole { [unowned(unsafe) self] in start(subject) { reply(.ok()) } }
    case .stopped, .restarting, .failed, .leaving:
      // Where one application replaces another, the old one may stop after the new one has started.
      guard phase == .absent || unit == subject else { return reply(.ok()) }
      phase = .absent
      hangTimer?.deadline = nil
      announce(step)
      hideConsole()
      takeDisplayBack(reply: reply)
    case .cancel:
      giveConsoleBack()
      reply(.ok())
    }
  }

  func stateChanged() {
    switch (phase, runtime.state) {
    case (.absent, .showing): sendPendingReply()
    case (.starting, .released), (.overdue, .released): if !runtime.retainsPicture { noteDrawn() }
    case (.reporting, .showing): releaseAfterReport()
    case (.reporting, .busy):
      releaseAfterReport()
      endApplication()
    default: break
    }
  }

  /// Stops hiding the console, until the next step of a unit.
  func giveConsoleBack() {
    console?.close()
    console = nil
  }

  // MARK: Starting

  private func start(_ name: String, completion: @escaping () -> Void) {
    let isFirst = unit == nil
    unit = name
    phase = .running
    owesResume = false
    keyboardTimer?.deadline = nil
    sendPendingReply()
    let followsFailure = player.value(of: "state") == "failed"
    daemon.release(now: false) { [unowned(unsafe) self] in
      if phase == .running { awaitDrawing() }
      completion()
    }
    // There is no bar to fill, and a spinner that has only just appeared would hold up a restart for two seconds.
    if !isFirst { runtime.release(patience: .milliseconds(600)) }
    show(state: "booting", message: followsFailure ? "" : nil)
  }

  private func awaitDrawing() {
    phase = .starting
    if let patience { hangTimer?.fire(after: patience) }
    if !runtime.display.retainsPicture { noteDrawn() }
  }

  private func noteDrawn() {
    let expected = phase == .overdue ? "failed" : "booting"
    phase = .running
    hangTimer?.deadline = nil
    // A scene that has moved into the compositor's window goes on until the application has one too.
    if runtime.guest == nil && player.value(of: "state") == expected { show(state: "ready", message: nil) }
  }

  // MARK: An application that never draws

  private func checkForHang() {
    guard runtime.state == .released, console?.isVisited != true else { return }
    guard let isIntact = runtime.display.isPictureIntact() else {
      hangTimer?.fire(after: .milliseconds(300))
      return
    }
    guard isIntact else { return noteDrawn() }
    Log.write("\(unit ?? "") has drawn nothing in time")
    phase = .reporting
    show(state: "failed", message: "")
    runtime.resume()
  }

  /// An application that is only slow must still find the display free.
  private func releaseAfterReport() {
    runtime.release(patience: .seconds(1)) { [unowned(unsafe) self] in if phase == .running { phase = .overdue } }
    phase = .running
  }

  /// Nothing can be shown while the application holds the display.
  private func endApplication() {
    guard let unit else { return }
    Log.write("killing \(unit), which holds the display")
    killJob = BackgroundJob(on: runtime.loop, work: { KioskUnit(name: unit).kill() }, completion: {})
  }

  // MARK: Stopping

  private func announce(_ ending: HandOverStep) {
    switch ending {
    case .stopped: show(state: "ready", message: "")
    case .restarting: show(state: "booting", message: "")
    case .failed: show(state: "failed", message: player.value(of: "stoppedText") ?? "The application has stopped")
    default: break
    }
  }

  /// Unlike `resume`, it waits for the display for as long as it takes: the unit releases it before it starts again.
  private func takeDisplayBack(reply: @escaping (Reply) -> Void) {
    sendPendingReply()
    owesResume = console?.isVisited == true
    guard !owesResume else { return reply(.ok()) }
    runtime.resume()
    pendingReply = reply
    replyTimer?.fire(after: runtime.state == .showing ? 0 : .seconds(3))
  }

  private func sendPendingReply() {
    replyTimer?.deadline = nil
    guard let reply = pendingReply.take() else { return }
    reply(.ok())
    if phase == .absent { keyboardTimer?.fire(after: .seconds(1)) }
  }

  /// An update that stops and starts the application keeps the screen to itself.
  private func show(state: String, message: String?) {
    guard player.value(of: "state") != "updating" else { return }
    player.offer("state", state)
    if let message { player.offer("message", message) }
  }

  // MARK: The console

  private func hideConsole(on terminal: String? = nil, completion: @escaping () -> Void = {}) {
    if console == nil, let home {
      console = try? KioskConsole(home: home, loop: runtime.loop)
      console?.isNeeded = isConsoleNeeded
      console?.onVisitChange = { [unowned(unsafe) self] in visitChanged() }
    }
    guard let console else { return completion() }
    if let terminal { console.add(terminal: terminal) }
    console.update(then: completion)
  }

  /// A terminal that has been reset no longer asks us before a switch, so the display may not have heard of it.
  private func visitChanged() {
    guard let console else { return }
    if console.isVisited && runtime.display.use != .released {
      owesResume = true
      return runtime.release(patience: 0) { [unowned(unsafe) self] in self.console?.update() }
    }
    console.update()
    guard owesResume && !console.isVisited else { return }
    owesResume = false
    runtime.resume()
    if phase == .absent { keyboardTimer?.fire(after: .seconds(1)) }
  }
}
