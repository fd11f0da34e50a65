import CSystem
import VitrineModel
import VitrineSystem

extension ControlClient {
  /// Connects as `init(path:)` does, and keeps trying for a while in case the daemon is still starting.
  package static func connect(to path: String?, within patience: Nanoseconds) throws(VitrineError) -> ControlClient {
    let deadline = SystemClock.monotonic + patience
    while true {
      do { return try ControlClient(path: path) } catch {
        guard SystemClock.monotonic < deadline else { throw error }
        usleep(20_000)
      }
    }
  }
}
