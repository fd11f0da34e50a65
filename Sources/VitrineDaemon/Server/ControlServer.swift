import VitrineControl
import VitrineModel
import VitrineSystem

/// Serves the control protocol on a Unix socket, without ever waiting for a client.
package final class ControlServer {
  /// Must reply exactly once, now or later.
  package var handler: (Request, @escaping (Reply) -> Void) -> Void = { $1(.error("not ready")) }

  package static var connectionLimit: Int { 64 }
  private static var screenshotLimit: Int { 4 }

  private let loop: EventLoop
  private var listener: SocketListener?
  private var acceptor: Acceptor?
  private var connections: [ControlConnection] = []

  package init(listener: SocketListener, loop: EventLoop) {
    (self.listener, self.loop) = (listener, loop)
    acceptor = Acceptor(listener: listener.socket, loop: loop) { [unowned(unsafe) self] in add($0) }
  }

  deinit { close() }

  /// Frees the socket's name, and only then hangs up, so that a client that waits for that can start a new daemon.
  package func close() {
    (acceptor, listener) = (nil, nil)
    for connection in connections {
      connection.flush()
      connection.watch = nil
    }
    connections = []
  }

  private func add(_ socket: FileDescriptor) {
    makeRoom(among: connections, limit: Self.connectionLimit)
    let connection = ControlConnection(socket: socket, loop: loop)
    connection.watch = EventLoop.Watch(socket.number, on: loop) { [unowned(unsafe) self] in serve(connection) }
    connections.append(connection)
  }

  private func serve(_ connection: ControlConnection) {
    // All the clients together get about a millisecond before frames have their turn.
    let deadline = loop.now + .milliseconds(1) / Int64(max(connections.count, 1))
    let isOpen = connection.serve(until: deadline) { request, reply in
      if case .screenshot = request {
        makeRoom(among: connections.filter { $0.isSendingImage }, limit: Self.screenshotLimit)
      }
      handler(request, reply)
    }
    if !isOpen { drop(connection) }
  }

  /// Hangs up on whoever has been quiet the longest, so that stuck clients cannot lock others out.
  private func makeRoom(among group: [ControlConnection], limit: Int) {
    if group.count >= limit, let idlest = group.min(by: { $0.lastActivity ?? .min < $1.lastActivity ?? .min }) {
      drop(idlest)
    }
  }

  private func drop(_ connection: ControlConnection) {
    connection.watch = nil
    connections.removeAll { $0 === connection }
  }
}
