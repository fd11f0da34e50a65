import CSystem
import VitrineSystem

/// The socket that a daemon and its clients meet at.
package enum ControlSocket {
  /// Where the daemon listens by default. Clients also try root's socket, which a group may have been let into.
  package static var defaultPaths: [String] {
    let system = "/run/vitrine.sock"
    guard geteuid() != 0 else { return [system] }
    return [
      Environment["XDG_RUNTIME_DIR"].map { FilePath.join($0, "vitrine.sock") } ?? "/tmp/vitrine-\(geteuid()).sock",
      system,
    ]
  }
}
