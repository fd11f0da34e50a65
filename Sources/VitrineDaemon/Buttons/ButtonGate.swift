import VitrineControl
import VitrineDisplay
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// Has input devices open only while the scene names keys, the screen is ours, and nobody is typing an answer.
final class ButtonGate {
  /// While it is set, every device is closed.
  var isPrompting = false { didSet { update() } }
  var problems: [String] { buttons?.problems ?? [] }

  private unowned(unsafe) let player: ScenePlayer
  private var buttons: Buttons?

  init(player: ScenePlayer) { self.player = player }

  func sceneChanged() {
    buttons = nil
    update()
  }

  /// Call it when the runtime's state has changed.
  func update() {
    let runtime = player.runtime
    // A program that has the display has its keyboard too.
    let isOurs = runtime.state == .showing || runtime.state == .blanked
    guard isOurs, !isPrompting, !player.scene.keys.actions.isEmpty, !runtime.loop.isVirtual else {
      buttons = nil
      return
    }
    guard buttons == nil else { return }
    do {
      buttons = try Buttons(player.scene.keys, on: runtime.loop) { [unowned(unsafe) player] key in
        do throws(VitrineError) { try player.press(key) } catch { Log.write("\(key.name): \(error.description)") }
      }
    } catch {
      Log.write("cannot read keys: \(error.description)")
    }
  }
}
