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
    return scene.warnings + scene.findDamagedFrames() + scene.layoutProblems(onScreenOf: size).map { $0.description }
  }
}

extension Configuration {
  /// The scene of a boot, and of commands that are given none.
  package var scene: String { scene(key: "scene") ?? Self.builtInScene }

  /// The keys whose values are scenes. Only the last may be repeated.
  package static var sceneKeys: [String] { ["scene", "shutdown-scene", "update-scene", "extra-scene"] }

  /// The boot's scene, and then every other that a setting names.
  package var namedScenes: [(key: String, scene: String, origin: String?)] {
    let others = Self.sceneKeys.dropFirst().flatMap { key in
      let all = settings.filter { $0.key == key }
      return all.suffix(key == Self.sceneKeys.last ? all.count : 1).filter { !$0.value.isEmpty }
    }
    return [("scene", scene, self["scene"]?.origin)]
      + others.map { ($0.key, Scene.locate($0.value, from: folder), $0.origin) }
  }

  /// The scene that `name` means in `vitrine switch`: a theme, or a named scene by its key, its path or its file's name.
  package func scene(calledBy name: String) -> String? {
    if Scene.themes.contains(name) { return name }
    if name == "shutdown-scene" { return scene(key: name) ?? scene }
    if name == "update-scene" { return scene(key: name) ?? Self.builtInUpdateScene }
    let path = FilePath.join(folder, name)
    let scenes = namedScenes
    let match =
      scenes.first { $0.key == name || $0.scene == name || $0.scene == path }
      ?? scenes.first { FilePath.name(of: $0.scene) == name }
    return match?.scene
  }

  /// The theme or the file that the setting with this key names.
  package func scene(key: String) -> String? {
    self[key].flatMap { $0.value.isEmpty ? nil : Scene.locate($0.value, from: folder) }
  }
}
