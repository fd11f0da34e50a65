import CSystem
import VitrineControl
import VitrineDaemon
import VitrineSystem

/// Serves Plymouth's socket to root, without ever waiting for a client.
package final class PlymouthServer {
  /// The handler must reply to each request once, now or later. Later requests are served meanwhile.
  package var handler: (PlymouthRequest, PlymouthConnection) -> Void = { $1.reply(.no) }
  package var onHangUp: (PlymouthConnection) -> Void = { _ in }

  private var acceptor: Acceptor?
  private var connections: [PlymouthConnection] = []

  /// Takes Plymouth's name.
  static func listen() throws(VitrineError) -> FileDescriptor {
    do { return try UnixSocket.listen(at: PlymouthRequest.socketName) } catch {
      throw VitrineError(
        error.code == EADDRINUSE
          ? "another daemon is already running on Plymouth's socket"
          : "cannot listen on Plymouth's socket: \(error.description)")
    }
  }

  /// An abstract socket has no permissions, so anyone but `user` is turned away here.
  package init(listener: FileDescriptor, loop: EventLoop, user: uid_t = 0) {
    acceptor = Acceptor(listener: listener, loop: loop) { [unowned(unsafe) self] socket in
      let connection = PlymouthConnection(socket: socket)
      guard socket.peerUser == user else { return connection.reply(.no) }
      connection.watch = EventLoop.Watch(socket.number, on: loop) { [unowned(unsafe) self] in serve(connection) }
      connections.append(connection)
    }
  }

  deinit { close() }

  /// Frees the name, runs `farewell`, and only then hangs up: either tells a client that it can start a new daemon.
  package func close(farewell: () -> Void = {}) {
    acceptor = nil
    farewell()
    for connection in connections { connection.hangUp() }
    connections = []
  }

  private func serve(_ connection: PlymouthConnection) {
    guard !connection.serve(handler: { handler($0, connection) }) else { return }
    connection.hangUp()
    connections.removeAll { $0 === connection }
    onHangUp(connection)
  }
}

/// One client. We stop reading from it while it has replies to collect, so it cannot make us hold more.
package final class PlymouthConnection {
  fileprivate var watch: EventLoop.Watch?
  private let socket: FileDescriptor
  private var input: [UInt8] = []
  private var output: [UInt8] = []

  fileprivate init(socket: FileDescriptor) { self.socket = socket }

  package func reply(_ reply: PlymouthReply) {
    output.append(reply.rawValue)
    flush()
  }

  /// Replies with what was typed. No copy of it stays behind.
  package func reply(answer: some Collection<UInt8>) {
    guard let packet = try? Secret(), output.isEmpty else { return reply(.noAnswer) }
    packet.append(PlymouthReply.answer.rawValue)
    withUnsafeBytes(of: UInt32(answer.count).littleEndian) { $0.forEach(packet.append) }
    answer.forEach(packet.append)
    withExtendedLifetime(packet) {
      if send(socket.number, packet.bytes.baseAddress, packet.count, Int32(MSG_NOSIGNAL)) != packet.count {
        shutdown(socket.number, Int32(SHUT_RDWR))
      }
    }
  }

  /// Returns false when the client has gone, or has sent more than a request may hold.
  fileprivate func serve(handler: (PlymouthRequest) -> Void) -> Bool {
    guard output.isEmpty else {
      flush()
      return true
    }
    do {
      if try socket.read(upTo: 1024, appendingTo: &input) == 0 { return false }
    } catch { return error.code == EAGAIN }
    var rest = input[...]
    while let request = PlymouthRequest(takingFrom: &rest) { handler(request) }
    input = Array(rest)
    return input.count <= Request.lengthLimit
  }

  fileprivate func hangUp() {
    watch = nil
    shutdown(socket.number, Int32(SHUT_RDWR))
  }

  /// A client that has stopped listening, as systemd does at once, still has its requests carried out.
  private func flush() {
    do { output.removeFirst(try socket.send(output[...])) } catch { if error.code != EAGAIN { output = [] } }
    watch?.interest = output.isEmpty ? .reading : .writing
  }
}
