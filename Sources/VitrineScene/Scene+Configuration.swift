import VitrineControl
import VitrineModel
import VitrineSystem

extension Scene {
  /// A theme's name as it is, and a path as seen from `folder`.
  package static func locate(_ scene: String, from folder: String) -> String {
    themes.contains(scene) ? scene : FilePath.join(folder, scene)
  }

  /// A message for everything that is wrong with a scene, when it starts with these values on a screen of this size.
  package static func problems(in name: String, with values: [Assignment], onScreenOf size: Size) -> [String] {
    let scene: Scene
    do { scene = try load(name) } catch { return error.problems.map { $0.description } }
    do { try scene.set(values, animated: false) } catch { return ["\(name): \(error.description)"] }
    return scene.warnings + scene.layoutProblems(onScreenOf: size).map { $0.description }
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
