import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// Writes the values that a player is given, and what happens to its first screen, as a script.
///
/// It sees nothing else, so it cannot record a secret. Each line is written at once, and survives a kill.
package final class ScriptRecorder {
  private let path: String
  private var file: OutputFile?
  private var bytesWritten = 0
  private var player: ScenePlayer?
  private var turnObservation: Observers.Observation?
  /// The screen as the script so far leaves it.
  private var screen = Stage.Setup()

  /// Fails if the file cannot be made. An older one stays as it is until `start`.
  package init(path: String, sparing inputs: InputFiles) throws(FileError) {
    self.path = path
    file = try OutputFile(path: path, format: "script", sparing: inputs)
  }

  deinit { detach() }

  /// Begins with the player's scene, the values that it started with and the screen as it is now.
  package func start(following player: ScenePlayer, startingValues: [Assignment]) throws(FileError) {
    try InputFiles(player.scene.sourceFiles.map { $0.path }).checkReplacing(path, by: "script")
    self.player = player
    let isFile = Files.kind(at: player.sceneName) == .regular
    var lines = ["scene " + ((isFile ? Files.resolve(player.sceneName) : nil) ?? player.sceneName).jsonQuoted]
    if !startingValues.isEmpty { lines.append(Script.Action.set(startingValues).text) }
    let changes = displayChanges().filter { if case .resize = $0 { false } else { true } }
    lines += ["size \(screen.size.description)"] + changes.map { $0.text }
    player.onSet = { [unowned(unsafe) self] in record(Script.Action.set($0).text) }
    turnObservation = player.runtime.afterEachTurn.add { [unowned(unsafe) self] in
      // A display that was released or blanked has no outputs, but has not been unplugged.
      guard self.player?.runtime.display.use == .shown else { return }
      for change in displayChanges() { record(change.text) }
    }
    write(lines.joined(separator: "\n"))
  }

  /// Marks the end of the run.
  package func finish() {
    record("end")
    detach()
  }

  /// Brings `screen` up to date, and returns the commands that do so.
  private func displayChanges() -> [Script.Action] {
    let info = player?.runtime.display.outputs.first?.info
    var changes: [Script.Action] = []
    if let info {
      if info.size != screen.size { changes.append(.resize(info.size)) }
      if info.rotation != screen.rotation { changes.append(.rotate(info.rotation)) }
      if info.format != screen.format {
        changes.append(.format(NamedFormat.allCases.first { $0.layout == info.format } ?? .xrgb8888))
      }
      (screen.size, screen.rotation, screen.format) = (info.size, info.rotation, info.format)
    }
    if screen.isPluggedIn != (info != nil) { changes.append(.connect(info != nil)) }
    screen.isPluggedIn = info != nil
    return changes
  }

  private func record(_ command: String) {
    guard let runtime = player?.runtime else { return }
    let time = (runtime.loop.now - runtime.epoch) / .milliseconds(1) * .milliseconds(1)
    guard time <= .seconds(Int64(Stage.longestRun)) else { return giveUp("a script lasts at most an hour") }
    write("\(time.secondsText) \(command)")
  }

  private func write(_ line: String) {
    let bytes = Array((line + "\n").utf8)
    bytesWritten += bytes.count
    guard bytesWritten <= Script.sizeLimit else {
      return giveUp("a script is at most \(describeSize(Script.sizeLimit))")
    }
    do {
      try file?.write(bytes)
      try file?.commit()
    } catch {
      giveUp(error.description)
    }
  }

  /// The screen matters more than its recording.
  private func giveUp(_ reason: String) {
    Log.write("the recording ends here: \(reason)")
    detach()
  }

  private func detach() {
    player?.onSet = nil
    turnObservation = nil
    (player, file) = (nil, nil)
  }
}
