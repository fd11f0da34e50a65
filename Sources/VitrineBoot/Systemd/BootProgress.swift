import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem

/// Moves the scene's `progress` and `state` with the boot. It leaves either alone once somebody else has set it.
final class BootProgress {
  /// While the boot waits for a person or a long job, the bar stands still and the time does not count.
  enum Hold { case request, prompt, diskCheck, update }

  /// Is called twice a second while there is progress to follow or a timeout to come.
  var onTick: () -> Void = {}

  private let player: ScenePlayer
  private let options: BootOptions
  /// The values that it may move.
  private let names: [String]
  private var estimate: ProgressEstimate?
  private var manager: SystemdManager?
  private var holds: Set<Hold> = []
  private var timeLeft: Nanoseconds?
  private var timer: EventLoop.Timer?
  /// What each value that is still ours had been set to when we last left it. A scene's default does not count.
  private var ours: [String: String?] = [:]

  private static var interval: Nanoseconds { .milliseconds(500) }
  private static var secondsUntilStalled: Double { 45 }

  /// `givenNames` are the values that the user has chosen the start of.
  init(player: ScenePlayer, options: BootOptions, leavingAlone givenNames: [String]) {
    self.player = player
    self.options = options
    names = ["progress", "state"].filter { !givenNames.contains($0) }
    timer = EventLoop.Timer(on: player.runtime.loop) { [unowned(unsafe) self] in tick() }
    if options.mode == .bootUp { prepare() }
  }

  func start() { if estimate != nil || timeLeft != nil { timer?.fire(after: Self.interval) } }

  /// Follows another boot, from the values as they are now.
  func restart() {
    prepare()
    start()
  }

  func setHold(_ hold: Hold, _ isOn: Bool) { if isOn { holds.insert(hold) } else { holds.remove(hold) } }

  /// Stops, with the values as they are.
  func stop() {
    estimate = nil
    manager = nil
    timeLeft = nil
    timer?.deadline = nil
    ours = [:]
  }

  /// Fills the bar, as the boot is over.
  func complete() {
    defer { stop() }
    guard estimate != nil, ours["state"] != "failed" else { return }
    set("state", "ready")
    set("progress", "1")
  }

  private func prepare() {
    timeLeft = options.timeout
    if options.followsSystemd {
      estimate = ProgressEstimate()
      manager = SystemdManager(loop: player.runtime.loop)
    }
    for name in names { ours[name] = .some(player.assignedText(of: name)) }
  }

  private func tick() {
    let reading = manager?.poll()
    if reading == .finished { manager = nil }
    if case .progress(let fraction) = reading { estimate?.report(fraction) }
    if holds.isEmpty { advance() }
    onTick()
    if manager != nil || timeLeft != nil { start() }
  }

  private func advance() {
    timeLeft? -= Self.interval
    if timeLeft ?? 1 <= 0 {
      Log.write("the boot has timed out")
      set("state", "failed")
      return stop()
    }
    guard estimate != nil, manager?.hasAppeared != false else { return }
    estimate?.advance(seconds: Double(Self.interval) / 1e9)
    guard let manager, let estimate else {
      set("progress", "1")
      set("state", "booting")
      return
    }
    set("progress", estimate.shown.decimalText(decimals: 4))
    if manager.isConnected { set("state", estimate.stalledFor < Self.secondsUntilStalled ? "booting" : "stalled") }
  }

  /// Sets a value, unless somebody else has since we last did.
  private func set(_ name: String, _ text: String) {
    guard let last = ours[name], last == player.assignedText(of: name) else {
      ours[name] = nil
      return
    }
    player.offer(name, text)
    ours[name] = .some(player.assignedText(of: name))
  }
}
