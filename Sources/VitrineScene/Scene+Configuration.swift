import VitrineControl
import VitrineSystem

extension Scene {
  /// A theme's name as it is, and a path as seen from `folder`.
  package static func locate(_ scene: String, from folder: String) -> String {
    themes.contains(scene) ? scene : FilePath.join(folder, scene)
  }
}

extension Configuration {
  /// The scene of a boot, and of commands that are given none.
  package var scene: String { scene(key: "scene") ?? Self.builtInScene }

  /// The theme or the file that the setting with this key names.
  package func scene(key: String) -> String? {
    self[key].flatMap { $0.value.isEmpty ? nil : Scene.locate($0.value, from: folder) }
  }
}
