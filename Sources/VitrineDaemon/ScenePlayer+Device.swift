import VitrineDisplay
import VitrinePlayer
import VitrineSystem

extension ScenePlayer {
  /// Gives a player that no daemon runs the device's built-in values and buttons.
  package func attachDevice() {
    DeviceSources().attach(to: self)
    let buttons = ButtonGate(player: self)
    attendant = runtime.afterEachTurn.add { buttons.update() }
  }
}
