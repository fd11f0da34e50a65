// Whoever may use the control socket may switch scenes, and need not be root. So the name in a `switch` is never taken
// for a path. It only picks from the themes, the daemon's first scene and the scenes that the configuration names.

import VitrineControl
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// The scene that a `switch` asks for.
struct SceneChoice {
  let name: String
  /// What to change among the values that the new scene takes over.
  let changes: [ValueChange]
  let configuration: Configuration

  /// Turns a request for the daemon's first scene into one for this. It reads the configuration, so it may block.
  func redirect(_ first: SceneRequest) throws(LoadFailure) -> SceneRequest {
    var request = first
    request.choice = name
    request.skipsUndeclaredValues = true
    guard name != first.name else { return request }
    // A daemon that started in an initramfs has a copy of the configuration, whose paths are gone from the real root.
    let current = configuration.readAgain()
    guard let scene = current.scene(calledBy: name) else {
      let names =
        Scene.themes + current.namedScenes.map { FilePath.name(of: $0.scene) }.filter { !Scene.themes.contains($0) }
      let message = "\(name.jsonQuoted) is neither a theme nor a scene that the configuration names; there are "
      throw LoadFailure(description: message + names.joined(separator: ", "), files: [])
    }
    request.name = scene
    request.offeredValues = current.values + first.offeredValues.filter { $0.folder == nil }
    return request
  }
}
