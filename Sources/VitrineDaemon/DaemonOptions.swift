import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem

/// What `vitrine show` was asked for.
package struct DaemonOptions {
  /// A theme's name or a file's path.
  package var scene: String
  /// The key that named `scene`, if the configuration did.
  package var sceneKey: String?
  /// It names the scenes other than themes that `switch` may choose.
  package var configuration = Configuration.empty
  /// The scene to show while `scene` cannot be loaded.
  package var fallbackScene: String?
  /// Starting values that are logged and passed over if the scene refuses them.
  package var offeredValues: [ConfiguredValue] = []
  /// Starting values that the scene must take.
  package var values: [Assignment] = []
  package var display = DisplayOptions()
  /// With none, the daemon uses the default path, and goes on without a socket if that fails.
  package var socketPath: String?
  package var socketGroup: String?
  /// Whether to go on without the control socket whatever keeps us from it, even another daemon.
  package var canDoWithoutSocket = false
  /// Is given the player before the first frame and the first command.
  package var onStart: (ScenePlayer) throws(VitrineError) -> Void = { _ in }
  package var watchesFiles = false
  package var waitsForDisplay = true
  package var blankingDelay: Nanoseconds?

  package init(scene: String) { self.scene = scene }
}
