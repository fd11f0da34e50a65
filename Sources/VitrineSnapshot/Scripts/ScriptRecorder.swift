import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// Writes the values that a player is given, and what happens to its first screen, as a script.
///
/// It sees nothing else, so it cannot record a secret. Each line goes to the disk as it happens, and survives a kill.
package final class ScriptRecorder {
  private var writer: BackgroundWriter?
  private var output: ([UInt8]) -> Void = { _ in }
  private var player: ScenePlayer?
  private var turnObservation: Observers.Observation?
  private var sceneName = ""
  private var bytesWritten = 0
  /// The screen as the script so far leaves it.
  private var screen = Stage.Setup()

  /// Begins with the player's scene, the values that it started with and the screen as it is now.
  ///
  /// Fails if the file cannot be made, or would replace one of the scene's files or of `otherInputs`.
  package init(path: String, following player: ScenePlayer, otherInputs: [String]) throws(FileError) {
    let inputs = player.scene.sourceFiles.map { $0.path } + otherInputs
    let writer = try BackgroundWriter(path: path, format: "script", sparing: inputs, on: player.runtime.loop) {
      [unowned(unsafe) self] in giveUp($0.description)
    }
    self.writer = writer
    output = writer.write
    start(following: player)
  }

  /// Gives the script's bytes to `output`, and writes no file.
  init(following player: ScenePlayer, output: @escaping ([UInt8]) -> Void) {
    self.output = output
    start(following: player)
  }

  private func start(following player: ScenePlayer) {
    self.player = player
    sceneName = player.sceneName
    let scene = Scene.themes.contains(player.sceneName) ? nil : Files.resolve(player.sceneName)
    var lines = ["scene " + (scene ?? player.sceneName).jsonQuoted]
    let values = player.startingValues.map { Self.replayable($0, in: player.scene) }
    if !values.isEmpty { lines.append(Script.Action.set(values).text) }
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

  deinit { stopFollowing() }

  /// Marks the end of the run.
  package func finish() {
    record("end")
    stopFollowing()
    writer?.finish()
  }

  /// A script knows nothing of the configuration's folder, so a path that starts there is written in full.
  private static func replayable(_ value: ConfiguredValue, in scene: Scene) -> Assignment {
    guard let folder = value.folder, !value.assignment.text.isEmpty else { return value.assignment }
    let path = FilePath.join(folder, value.assignment.text)
    let wasRead = scene.sourceFiles.contains {
      $0.origin == .folder(folder) && FilePath.parts(of: $0.path).starts(with: FilePath.parts(of: path))
    }
    return (value.assignment.name, (wasRead ? Files.resolve(path) : nil) ?? value.assignment.text)
  }

  /// Brings `screen` up to date, and returns the commands that do so.
  private func displayChanges() -> [Script.Action] {
    let info = player?.runtime.display.outputs.first?.info
    var changes: [Script.Action] = []
    if let info {
      if info.size != screen.size { changes.append(.resize(info.size)) }
      if info.rotation != screen.rotation { changes.append(.rotate(info.rotation)) }
      if info.format != screen.format { changes.append(.format(info.format.named ?? .xrgb8888)) }
      if case let seconds = Double(info.frameInterval) / 1e9, seconds != screen.frameInterval {
        changes.append(.frameInterval(min(info.frameInterval, .seconds(Int64(Stage.longestRun)))))
        screen.frameInterval = seconds
      }
      screen.size = info.size
      screen.rotation = info.rotation
      screen.format = info.format
    }
    if screen.isPluggedIn != (info != nil) { changes.append(.connect(info != nil)) }
    screen.isPluggedIn = info != nil
    return changes
  }

  private func record(_ command: String) {
    guard let runtime = player?.runtime else { return }
    guard player?.sceneName == sceneName else { return giveUp("a script has only one scene") }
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
    output(bytes)
  }

  /// The screen matters more than its recording.
  private func giveUp(_ reason: String) {
    Log.write("the recording ends here: \(reason)")
    stopFollowing()
  }

  private func stopFollowing() {
    player?.onSet = nil
    player = nil
    turnObservation = nil
  }
}
