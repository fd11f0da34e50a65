import CSystem
import VitrineControl
import VitrineModel
import VitrineSystem
import VitrineWayland

/// The other end of the window socket, which `Cover` describes.
package enum CoverClient {
  /// How long the daemon and the compositor may take over the window, in seconds.
  private static var patience: Int { 10 }

  static func socketPath(beside controlPath: String) -> String { controlPath + ".window" }

  /// Gives the daemon a connection to our compositor, and returns once its window is up.
  ///
  /// After `timeout` with no other window, the scene says that it has failed. Zero is never.
  package static func moveScene(controlPath: String?, timeout: Nanoseconds) throws(VitrineError) {
    let compositor = try CompositorSocket.connect()
    // Whoever may give commands needs nobody else's invitation.
    if let control = try? ControlClient(path: controlPath) {
      _ = try control.ask(.release(now: true))
      _ = try control.ask(.invite(user: geteuid()))
    }
    let daemon = try connect(toOneOf: controlPath.map { [$0] } ?? ControlSocket.defaultPaths)
    var answer: ArraySlice<UInt8> = []
    do throws(Errno) {
      try daemon.send(connection: compositor, with: timeout)
      answer = try daemon.read(upTo: 1024)[...].trimmed
    } catch {}
    guard answer.text != "ok" else { return }
    // A window that opened later would hide the application's.
    compositor.shutDown()
    throw VitrineError(answer.after("error: ")?.text ?? "no window has opened within \(patience) seconds")
  }

  private static func connect(toOneOf controlPaths: [String]) throws(VitrineError) -> FileDescriptor {
    for path in controlPaths {
      if let socket = try? UnixSocket.connect(to: socketPath(beside: path), patience: patience) { return socket }
    }
    throw VitrineError("no daemon is running, or `vitrine cover --allow` has not named this user")
  }
}
