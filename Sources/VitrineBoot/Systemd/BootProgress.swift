import VitrineControl
import VitrineModel
import VitrinePlayer
import VitrineRuntime

/// Moves the scene's `progress` and `state` with the boot. It leaves either alone once somebody else has set it.
final class BootProgress {
  /// While the boot waits for a person or a long job, the bar stands still and the time does not count.
  enum Hold { case request, prompt, diskCheck }

  /// Runs twice a second while there is progress to follow or a timeout to come.
  var onTick: () -> Void = {}

  private let player: ScenePlayer
  private var estimate: ProgressEstimate?
  private var manager: SystemdManager?
  private var holds: Set<Hold> = []
  private var timeLeft: Nanoseconds?
  private var timer: EventLoop.Timer?
  /// The values as we last left them.
  private var ours: [String: String] = [:]

  private static var interval: Nanoseconds { .milliseconds(500) }
  private static var secondsUntilStalled: Double { 45 }

  init(player: ScenePlayer, options: BootOptions) {
    self.player = player
    guard options.mode == .bootUp else { return }
    timeLeft = options.timeout
    if options.followsSystemd { (estimate, manager) = (ProgressEstimate(), SystemdManager()) }
    for name in ["progress", "state"] where !options.values.contains(where: { $0.name == name }) {
      ours[name] = player.value(of: name)
    }
    timer = EventLoop.Timer(on: player.runtime.loop) { [unowned(unsafe) self] in tick() }
  }

  func start() { if estimate != nil || timeLeft != nil { timer?.fire(after: Self.interval) } }

  func setHold(_ hold: Hold, _ isOn: Bool) { if isOn { holds.insert(hold) } else { holds.remove(hold) } }

  /// Stops for good, with the values as they are.
  func stop() { (estimate, manager, timeLeft, timer, ours) = (nil, nil, nil, nil, [:]) }

  /// Fills the bar, as the boot is over. Returns whether there is a change to wait for.
  func complete() -> Bool {
    defer { stop() }
    guard estimate != nil, ours["state"] != "failed" else { return false }
    set("state", "ready")
    return set("progress", "1")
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
    set("progress", "0." + String("\(10_000 + Int(estimate.shown * 10_000))".dropFirst()))
    if manager.isConnected { set("state", estimate.stalledFor < Self.secondsUntilStalled ? "booting" : "stalled") }
  }

  /// Returns whether the value is still ours.
  @discardableResult
  private func set(_ name: String, _ text: String) -> Bool {
    guard let last = ours[name], last == player.value(of: name) else {
      ours[name] = nil
      return false
    }
    player.offer(name, text)
    ours[name] = player.value(of: name)
    return true
  }
}
