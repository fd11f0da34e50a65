import VitrineControl
import VitrineDaemon
import VitrinePlayer
import VitrineSystem

/// Puts the update scene in place of the daemon's own, and later puts that back as it was.
///
/// It never takes the display from an application. An update that runs behind one shows only if that stops.
final class UpdateScreen {
  private(set) var isShown = false

  private let daemon: Daemon
  private let progress: BootProgress
  /// The scene to go back to, and what had been set of the values that an update uses.
  private var earlier: (scene: String, values: [ValueChange])?
  /// The choice that was made for the update. It is nil until that has loaded.
  private var ownChoice: String?

  static var sceneKey: String { "update-scene" }

  init(daemon: Daemon, progress: BootProgress) {
    self.daemon = daemon
    self.progress = progress
  }

  /// Shows the update scene afresh, with these values from its first frame on.
  func begin(with values: [Assignment], completion: @escaping () -> Void) {
    if earlier == nil {
      let scene = daemon.sceneChoice == Self.sceneKey ? "scene" : daemon.sceneChoice
      earlier = (scene, ["state", "progress", "message"].map { ($0, daemon.player.assignedText(of: $0)) })
    }
    isShown = true
    ownChoice = nil
    progress.setHold(.update, true)
    show(Self.sceneKey, orElse: Configuration.builtInUpdateScene, with: values.map { ($0.name, $0.text) }) {
      [unowned(unsafe) self] in
      ownChoice = daemon.sceneChoice
      completion()
    }
  }

  /// Brings back the earlier scene, if the update scene is up, and sets `values`.
  func end(with values: [Assignment], completion: @escaping () -> Void = {}) {
    guard isShown, let earlier else {
      for (name, text) in values { daemon.player.offer(name, text) }
      return completion()
    }
    isShown = false
    // Somebody may have switched to a third scene meanwhile.
    let scene = ownChoice ?? daemon.sceneChoice == daemon.sceneChoice ? earlier.scene : daemon.sceneChoice
    show(scene, orElse: Configuration.builtInScene, with: earlier.values + values.map { ($0.name, $0.text) }) {
      [unowned(unsafe) self] in
      if !isShown {
        self.earlier = nil
        progress.setHold(.update, false)
      }
      completion()
    }
  }

  /// A broken scene must not cost the customer the warning, so a theme stands in for it.
  private func show(_ scene: String, orElse theme: String?, with values: [ValueChange], then: @escaping () -> Void) {
    daemon.switchScene(to: scene, changing: values) { [unowned(unsafe) self] error in
      guard error != nil else { return then() }
      if let theme { return show(theme, orElse: nil, with: values, then: then) }
      for case (let name, let text?) in values { daemon.player.offer(name, text) }
      then()
    }
  }
}
