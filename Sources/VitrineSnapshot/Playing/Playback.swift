import VitrineControl
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// What `render` and `bench` play: a script, which may be empty, and the scene to play it on.
package struct Playback {
  package var script: Script
  /// A theme's name or a file's path.
  package let scene: String
  /// The device's configuration, if the scene comes from there.
  private let configuration: Configuration?

  /// The scene is `named`, or else the one that the script names, or else the configured one with its values.
  package init(script: Script, scene named: String?) {
    self.script = script
    if let chosen = named ?? script.scene.map({ Scene.locate($0, from: FilePath.folder(of: script.file)) }) {
      scene = chosen
      configuration = nil
    } else {
      let configuration = Configuration.load()
      for problem in configuration.problems + configuration.warnings { Log.write(problem) }
      scene = configuration.scene
      self.configuration = configuration
    }
  }

  /// Loads the scene and gives it its starting values. The stage has shown no frame yet.
  func load(isQuiet: Bool = false) throws(VitrineError) -> Stage {
    var request = script.request(for: scene)
    request.offeredValues = configuration?.values ?? []
    request.isQuiet = isQuiet
    return try Stage(loading: request, on: script.setup)
  }

  func start() throws(VitrineError) -> Replay { Replay(script, on: try load()) }

  func inputs(of replay: Replay) -> InputFiles {
    InputFiles(replay.stage.sourceFiles + [script.file] + (configuration.map { [$0.path] } ?? []))
  }
}
