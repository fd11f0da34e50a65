import VitrineControl
import VitrineModel
import VitrineScene
import VitrineSystem

/// All the scenes that a configuration names, loaded and given their values as the daemon will do it.
///
/// `vitrine check` and `vitrine bundle` both start from this, so what passes the one is all in the other.
struct ConfiguredScenes {
  struct Entry {
    /// The key that names the scene in the configuration.
    let key: String
    /// A theme's name or a file's path.
    let name: String
    let scene: Scene
    /// Whether it is used with no line to name it.
    var isImplied = false
  }

  private(set) var entries: [Entry] = []
  /// Messages about scenes that cannot be loaded.
  private(set) var failures: [String] = []
  /// Messages about values that a scene has, but does not take, as with a picture that is missing.
  private(set) var refusals: [String] = []
  /// Messages about values that no scene has, and about whatever will not look as it should.
  private(set) var warnings: [String] = []

  /// A `replacement` takes the place of all of the configuration's scenes. With a `screenSize`, each scene is laid out
  /// too, to find what does not fit, and every frame is decoded.
  init(_ configuration: Configuration, values: [ConfiguredValue], replacement: String? = nil, screenSize: Size? = nil) {
    if let replacement {
      load(replacement, key: "scene", origin: nil)
    } else {
      for (key, name, origin) in configuration.namedScenes { load(name, key: key, origin: origin) }
    }
    addUpdateTheme(ifNeededBy: values)
    give(values)
    if let screenSize {
      warnings += entries.flatMap { $0.scene.findDamagedFrames() }
      warnings += entries.flatMap { $0.scene.layoutProblems(onScreenOf: screenSize) }.map { $0.description }
    }
    for key in ["shutdown-message", "reboot-message"] {
      if let setting = configuration[key] { tryMessage(setting) }
    }
  }

  private mutating func load(_ name: String, key: String, origin: String?) {
    do {
      entries.append(Entry(key: key, name: name, scene: try Scene.load(name)))
    } catch {
      guard let origin else { return failures.append(error.description) }
      let couldBeTheme = Files.kind(at: name) == nil && FilePath.ending(of: name).isEmpty
      let hint = couldBeTheme ? " (the themes are \(Scene.themes.joined(separator: ", ")))" : ""
      failures.append("\(origin): this \(key) cannot be shown\(hint)\n" + error.description)
    }
  }

  /// With no `update-scene`, the theme is there all the same, and a value such as `notice` may be meant for it alone.
  private mutating func addUpdateTheme(ifNeededBy values: [ConfiguredValue]) {
    let spare = values.map { $0.assignment.name }.filter { name in !entries.contains { $0.scene.declares(name) } }
    guard !spare.isEmpty, !entries.contains(where: { $0.key == "update-scene" }),
      let theme = try? Scene.load(Configuration.builtInUpdateScene), spare.contains(where: theme.declares)
    else { return }
    entries.append(Entry(key: "update-scene", name: Configuration.builtInUpdateScene, scene: theme, isImplied: true))
  }

  private mutating func give(_ values: [ConfiguredValue]) {
    // A later value may mend an earlier one's warning, as a font does for a title, so only those that remain count.
    var origins: [String: String] = [:]
    for entry in entries { for warning in entry.scene.warnings { origins[warning] = "" } }
    for value in values {
      let takers = entries.filter { $0.scene.declares(value.assignment.name) }
      // If no scene has the value, the boot's scene is asked all the same, for its advice on the name.
      for entry in takers.isEmpty ? entries.filter({ $0.key == "scene" }) : takers {
        do { try entry.scene.set([value.assignment], animated: false, from: value.folder) } catch {
          let message = "\(value.origin): \(error.description)"
          if takers.isEmpty { warnings.append(message) } else { refusals.append(message) }
        }
        for warning in entry.scene.warnings where origins[warning] == nil { origins[warning] = value.origin + ": " }
      }
    }
    for entry in entries { warnings += entry.scene.warnings.map { (origins[$0] ?? "") + $0 } }
  }

  /// Gives the scene of a shutdown one of its messages. As on the device, the scene is showing by then.
  private mutating func tryMessage(_ setting: Configuration.Setting) {
    let entry = entries.last { $0.key == "scene" || $0.key == "shutdown-scene" }
    guard let scene = entry?.scene, !setting.value.isEmpty else { return }
    try? scene.set([("message", "")], animated: true)
    let earlier = Set(scene.warnings)
    do { try scene.set([("message", setting.value)], animated: true) } catch {
      warnings.append("\(setting.origin): \(error.description)")
    }
    warnings += scene.warnings.filter { !earlier.contains($0) }.map { "\(setting.origin): \($0)" }
  }
}
