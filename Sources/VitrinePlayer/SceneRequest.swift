import VitrineControl
import VitrineScene
import VitrineSystem

/// A value's new text, or nil to have it as if it had never been set.
package typealias ValueChange = (name: String, text: String?)

/// Which scene to load, and its starting values.
package struct SceneRequest {
  /// A theme's name or a file's path.
  package var name: String
  /// The name by which `switch` finds this scene again.
  package var choice: String
  /// Whether offered and carried values that the scene lacks are meant for other scenes, and so are no mistake.
  package var skipsUndeclaredValues = false
  package var options = Scene.Options()
  /// Values that are passed over, with a note, if the scene refuses them. They are set first.
  package var offeredValues: [ConfiguredValue] = []
  /// Values that the scene must take.
  package var values: [Assignment] = []
  /// Documents that the scene must take, before `values`.
  package var documents: [JSONUpdate] = []
  /// Whether the player keeps refusals and warnings out of the log, as for a scene that has been played before.
  package var isQuiet = false
  /// What an earlier scene was set to while it played. These are set last, and may be refused too.
  var carriedValues: [String: String] = [:]

  package init(name: String, values: [Assignment] = []) {
    self.name = name
    choice = name
    self.values = values
  }

  /// Reads files, so it may block. It logs nothing, and may run in the background.
  package func load() throws(LoadFailure) -> LoadedScene {
    var loaded: LoadedScene
    do { loaded = LoadedScene(request: self, scene: try Scene.load(name, options: options)) } catch {
      let files = [name] + error.problems.map { $0.file } + error.unreadFiles
      throw LoadFailure(description: error.description, files: files)
    }
    for value in offeredValues { loaded.offer(configured: value) }
    do throws(VitrineError) {
      for update in documents { try loaded.scene.set(try loaded.scene.assignments(for: update), animated: false) }
      try loaded.scene.set(values, animated: false)
    } catch {
      throw LoadFailure(description: error.description, files: loaded.scene.sourceFiles.map { $0.path })
    }
    // Carried values come from clients, who must not choose the files that we read. What was text to the earlier scene
    // may be a picture or a font to this one.
    loaded.scene.stopReadingFiles()
    for (name, text) in carriedValues.sorted(by: { $0.key < $1.key }) { loaded.offer((name, text)) }
    return loaded
  }
}

/// A scene that has its starting values and is not yet on a screen.
package struct LoadedScene {
  package let request: SceneRequest
  package let scene: Scene
  /// The offered and carried values that the scene did not take.
  private(set) var refusals: [(value: Assignment, cause: String)] = []
  /// The offered values that the scene took.
  private(set) var takenValues: [ConfiguredValue] = []

  fileprivate mutating func offer(configured value: ConfiguredValue) {
    guard isMeant(value.assignment) else { return }
    do {
      try scene.set([value.assignment], animated: false, from: value.folder)
      takenValues.append(value)
    } catch {
      refusals.append((value.assignment, "\(value.origin): \(error.description)"))
    }
  }

  mutating func offer(_ value: Assignment, animated: Bool = false) {
    guard isMeant(value) else { return }
    do { try scene.set([value], animated: animated) } catch { refusals.append((value, error.description)) }
  }

  private func isMeant(_ value: Assignment) -> Bool { !request.skipsUndeclaredValues || scene.declares(value.name) }
}

/// Why a scene could not be loaded.
package struct LoadFailure: Error, CustomStringConvertible {
  package let description: String
  /// The files whose change might mend it.
  package let files: [String]

  package init(description: String, files: [String]) {
    self.description = description
    self.files = files
  }
}
