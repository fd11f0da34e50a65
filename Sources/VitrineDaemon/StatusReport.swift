import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// What `vitrine status` prints.
struct StatusReport {
  let player: ScenePlayer
  /// Whether the console has been put over the picture, which the runtime cannot know.
  var isCovered = false
  /// Why input devices cannot be read.
  var buttonProblems: [String] = []

  private var runtime: Runtime { player.runtime }
  private var state: Runtime.State { isCovered ? .busy : runtime.state }

  var lines: [String] {
    let detail = runtime.retainsPicture ? ", picture still up" : runtime.isMoving ? ", moving" : ""
    var lines = [
      "state: \(state.rawValue)\(detail)", "scene: \(player.sceneName)", "wake-ups: \(runtime.loop.wakeUps)",
    ]
    for screen in runtime.screens {
      guard let info = screen.info else { continue }
      let frames = screen.statistics
      let pace = screen.followsVblank ? "vblank" : "timer"
      lines += [
        "output \(info.name): \(info.size.description), \(info.format.name), rotation \(info.rotation.rawValue), paced by \(pace)",
        "  frames: \(frames.shown) shown, \(frames.missed) missed",
        "  frame time: last \(milliseconds(frames.lastTime)), mean \(milliseconds(frames.meanTime)), "
          + "longest \(milliseconds(frames.longestTime)) ms",
      ]
    }
    lines += player.scene.values.map { "value \($0.name)=\($0.text.jsonQuoted)" }
    lines += warnings.map { "warning: \($0)" }
    return lines + notes.map { "display: \($0)" }
  }

  var json: String {
    JSONText.record([
      ("state", state.rawValue.jsonQuoted), ("moving", "\(runtime.isMoving)"),
      ("picture_retained", "\(runtime.retainsPicture)"), ("scene", player.sceneName.jsonQuoted),
      ("wake_ups", "\(runtime.loop.wakeUps)"), ("outputs", JSONText.list(runtime.screens.compactMap(json(of:)))),
      ("values", JSONText.record(player.scene.values.map { ($0.name, $0.text.jsonQuoted) })),
      ("warnings", JSONText.list(warnings.map { $0.jsonQuoted })),
      ("notes", JSONText.list(notes.map { $0.jsonQuoted })),
    ])
  }

  private var warnings: [String] {
    player.warnings + buttonProblems + player.scene.layoutProblems.map { $0.description }
  }

  /// The notes date from the last scan, and there are no scans while the display is released or blanked.
  private var notes: [String] {
    if isCovered { return ["another program has put the text console over the picture"] }
    return runtime.display.use == .shown ? runtime.display.notes : []
  }

  private func json(of screen: Screen) -> String? {
    guard let info = screen.info else { return nil }
    let frames = screen.statistics
    let times = [("last", frames.lastTime), ("mean", frames.meanTime), ("longest", frames.longestTime)]
    return JSONText.record([
      ("name", info.name.jsonQuoted), ("device", info.device.jsonQuoted), ("driver", info.driver.jsonQuoted),
      ("width", "\(info.size.width)"), ("height", "\(info.size.height)"), ("format", info.format.name.jsonQuoted),
      ("rotation", "\(info.rotation.rawValue)"), ("buffers", "\(info.bufferCount)"),
      ("refresh_hz", info.refreshPeriod.map { (1e9 / Double(max($0, 1))).decimalText(decimals: 3) } ?? "null"),
      ("vblank", "\(screen.followsVblank)"), ("frames_shown", "\(frames.shown)"), ("frames_missed", "\(frames.missed)"),
      ("frame_ms", JSONText.record(times.map { ($0.0, milliseconds($0.1)) })),
    ])
  }

  private func milliseconds(_ time: Nanoseconds) -> String { time.millisecondsText(decimals: 3) }
}
