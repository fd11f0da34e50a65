import VitrineControl
import VitrineModel
import VitrineSystem

/// Serves the control protocol on a Unix socket, without ever waiting for a client.
package final class ControlServer {
  /// The handler must reply exactly once, now or later.
  package var handler: (Request, @escaping (Reply) -> Void) -> Void = { $1(.error("not ready")) }

  /// The most connections that may stay open. As many again may be new, so that brief clients push nobody out.
  package static var connectionLimit: Int { 64 }
  /// How long a connection counts as new.
  private static var trialPeriod: Nanoseconds { .seconds(1) }
  private static var screenshotLimit: Int { 4 }
  /// Of all the long requests that are on their way, in bytes.
  private static var inputLimit: Int { 4 * Request.dataLimit }

  private let loop: EventLoop
  private var listener: SocketListener?
  private var acceptor: Acceptor?
  /// The oldest comes first.
  private var connections: [ControlConnection] = []
  private var limitTimer: EventLoop.Timer?

  package init(listener: SocketListener, loop: EventLoop) {
    self.listener = listener
    self.loop = loop
    limitTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in applyLimits() }
    acceptor = Acceptor(listener: listener.socket, loop: loop) { [unowned(unsafe) self] in add($0) }
  }

  deinit { close() }

  /// Frees the socket's name, and only then hangs up, so that a client that waits for that can start a new daemon.
  package func close() {
    acceptor = nil
    listener = nil
    for connection in connections {
      connection.flush()
      connection.watch = nil
    }
    connections = []
  }

  private func add(_ socket: FileDescriptor) {
    let connection = ControlConnection(socket: socket, loop: loop)
    connection.watch = EventLoop.Watch(socket.number, on: loop) { [unowned(unsafe) self] in serve(connection) }
    connections.append(connection)
    applyLimits()
  }

  private func serve(_ connection: ControlConnection) {
    // All the clients together get about a millisecond before frames have their turn.
    let deadline = loop.now + .milliseconds(1) / Int64(max(connections.count, 1))
    let isOpen = connection.serve(until: deadline) { request, reply in
      if case .screenshot = request {
        dropQuietest(of: connections.filter { $0.isSendingImage }, keeping: Self.screenshotLimit - 1)
      }
      handler(request, reply)
    }
    if connection.inputSize > Request.lengthLimit { limitInput() }
    guard !isOpen else { return }
    drop(connection)
    applyLimits()
  }

  private func applyLimits() {
    let now = loop.now
    let standing = Array(connections.prefix { $0.start + Self.trialPeriod <= now })
    let new = connections.dropFirst(standing.count)
    dropQuietest(of: standing, keeping: Self.connectionLimit)
    acceptor?.isFull = new.count >= Self.connectionLimit
    limitTimer?.deadline =
      connections.count < Self.connectionLimit ? nil : new.first.map { $0.start + Self.trialPeriod }
  }

  private func limitInput() {
    let senders = connections.filter { $0.inputSize > Request.lengthLimit }
    guard senders.reduce(0, { $0 + $1.inputSize }) > Self.inputLimit else { return }
    dropQuietest(of: senders, keeping: senders.count - 1)
  }

  /// Hangs up on those who have been quiet the longest, so that stuck clients cannot lock others out.
  private func dropQuietest(of group: [ControlConnection], keeping count: Int) {
    guard group.count > count else { return }
    group.sorted { $0.lastActivity ?? .min < $1.lastActivity ?? .min }.dropLast(count).forEach(drop)
  }

  private func drop(_ connection: ControlConnection) {
    connection.watch = nil
    connections.removeAll { $0 === connection }
  }
}
