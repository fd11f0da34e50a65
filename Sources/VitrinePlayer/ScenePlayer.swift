import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

/// A scene on a runtime's screens. It refreshes the built-in values, and carries set values over to a reloaded scene.
package final class ScenePlayer {
  package let runtime: Runtime
  /// A theme's name or a file's path.
  package let source: String
  package private(set) var scene: Scene
  /// Is given each change of values that has been accepted.
  package var onSet: (([Assignment]) -> Void)?

  /// The files whose saving calls for a reload: the scene's, and those that the last reload could not read.
  package var files: [String] { scene.sourceFiles + unreadFiles }

  private var unreadFiles: [String] = []
  private let options: Scene.Options
  /// Only what has been set, so that an edited default shows after a reload.
  private var assigned: [String: String] = [:]
  private var refreshTimer: EventLoop.Timer?

  /// Loads the scene and gives it its starting values, and only then has `makeRuntime` take the display.
  package init(
    source: String, options: Scene.Options = Scene.Options(), values: [Assignment],
    makeRuntime: (_ content: @escaping (Size) -> ScreenContent?) -> Runtime
  ) throws(VitrineError) {
    let scene: Scene
    do { scene = try Self.load(source, options) } catch { throw VitrineError(error.description) }
    do { try scene.set(values, animated: false) } catch { throw VitrineError(error.description) }
    self.options = options
    (self.source, self.scene, runtime) = (source, scene, makeRuntime(Self.content(of: scene)))
    for (name, text) in values { assigned[name] = text }
    refreshTimer = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in refresh() }
    planRefresh()
  }

  /// Changes all of the values or none.
  package func set(_ values: [Assignment]) throws(VitrineError) {
    do { try scene.set(values, animated: true) } catch { throw VitrineError(error.description) }
    for (name, text) in values { assigned[name] = text }
    onSet?(values)
    runtime.wake()
    // A value starts to age at the next refresh, and none is planned while another program has the screen.
    if runtime.state == .released { refresh() } else { planRefresh() }
  }

  /// Nil if the scene has no such value.
  package func value(of name: String) -> String? { scene.values.first { $0.name == name }?.text }

  /// Sets a value if the scene takes it. Scenes choose which of a boot's values they show.
  package func offer(_ name: String, _ text: String) {
    if let old = value(of: name), old != text { try? set([(name, text)]) }
  }

  /// Reads the scene again. If that fails, the old one stays up.
  package func reload() throws(VitrineError) {
    let new: Scene
    do {
      (new, unreadFiles) = (try Self.load(source, options), [])
    } catch {
      unreadFiles = error.unreadFiles
      throw VitrineError(error.description)
    }
    for (name, text) in assigned.sorted(by: { $0.key < $1.key }) {
      do {
        try new.set([(name, text)], animated: false)
      } catch {
        Log.write("dropping the value of \(name): \(error.description)")
        assigned[name] = nil
      }
    }
    new.takeOverPast(of: scene)
    scene = new
    refresh()
    runtime.replaceContent(by: Self.content(of: new))
  }

  /// Call it when the runtime's state changes: built-in values are not read while nobody can see them.
  package func planRefresh() {
    let isSeen = runtime.state != .released && runtime.state != .blanked
    refreshTimer?.deadline = isSeen ? scene.nextRefresh.map { min($0, .max - runtime.epoch) + runtime.epoch } : nil
  }

  /// Has every built-in value read again as soon as it can be seen.
  package func rereadSources() {
    scene.expireReadings()
    planRefresh()
  }

  private func refresh() {
    scene.refresh(at: runtime.loop.now - runtime.epoch)
    planRefresh()
  }

  private static func load(_ source: String, _ options: Scene.Options) throws(SceneError) -> Scene {
    let scene = try Scene.load(source, options: options)
    for warning in scene.warnings { Log.write(warning) }
    return scene
  }

  private static func content(of scene: Scene) -> (Size) -> ScreenContent? {
    { size in
      let instance = scene.makeInstance(size: size)
      return ScreenContent(tree: instance.tree, resize: { instance.resize(to: $0) }, close: { instance.close() })
    }
  }
}
