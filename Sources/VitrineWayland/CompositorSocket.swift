import CSystem
import CWayland
import VitrineDisplay
import VitrineSystem

/// The socket of the compositor that this process was started under.
package enum CompositorSocket {
  /// It is nil if the environment names none. No usual name is tried in its place.
  package static var path: String? {
    guard let name = Environment["WAYLAND_DISPLAY"] else { return nil }
    return name.hasPrefix("/") ? name : Environment["XDG_RUNTIME_DIR"].map { FilePath.join($0, name) }
  }

  package static func connect() throws(VitrineError) -> FileDescriptor {
    guard let path else { throw VitrineError("there is no compositor: WAYLAND_DISPLAY or XDG_RUNTIME_DIR is not set") }
    do { return try UnixSocket.connect(to: path, patience: 1) } catch {
      throw VitrineError("cannot connect to the compositor at \(path): \(error.description)")
    }
  }
}

extension DisplayOptions {
  /// Chooses a window if an ordinary user is under a compositor and has asked for no particular screen.
  package mutating func preferDesktop() {
    guard backend == nil, device == nil, connectors.isEmpty, forcedConnectors.isEmpty, geteuid() != 0 else { return }
    // The variable may have outlived its desktop, as in a terminal multiplexer.
    if let path = CompositorSocket.path, Files.kind(at: path) != nil { backend = .wayland }
  }
}

extension FileDescriptor {
  /// Ends a connection for every process that has it open.
  package func shutDown() { shutdown(number, Int32(SHUT_RDWR)) }

  /// Passes a connection on to the peer, with a number.
  package func send(connection: FileDescriptor, with value: Int64) throws(Errno) {
    try systemCall { vitrine_send_descriptor(number, connection.number, value) }
  }

  /// Takes what `send(connection:with:)` sent. Anything but a Unix socket is refused, since using it might block.
  package func receiveConnection() throws(Errno) -> (connection: FileDescriptor, value: Int64) {
    var received: Int32 = -1
    var value: Int64 = 0
    let count = try systemCall { vitrine_receive_descriptor(number, &received, &value) }
    guard received >= 0 else { throw Errno(EBADMSG) }
    let connection = FileDescriptor(owning: received)
    var domain: Int32 = 0
    var size = socklen_t(MemoryLayout<Int32>.size)
    getsockopt(received, SOL_SOCKET, SO_DOMAIN, &domain, &size)
    guard domain == AF_UNIX, count == MemoryLayout<Int64>.size else {
      connection.closesInBackground = true
      throw Errno(EBADMSG)
    }
    return (connection, value)
  }
}
