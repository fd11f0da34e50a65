import CSystem
import VitrineModel
import VitrineSystem

/// The other end of the control socket. It waits for the daemon, but never for long.
package final class ControlClient {
  /// Tells one daemon from the next, by its socket's file.
  struct DaemonIdentity: Equatable {
    private let numbers: [Int64]

    fileprivate init(socketPath: String) {
      var status = stat()
      stat(socketPath, &status)
      numbers = [Int64(truncatingIfNeeded: status.st_ino), Int64(status.st_mtim.tv_sec), Int64(status.st_mtim.tv_nsec)]
    }
  }

  let daemon: DaemonIdentity
  var descriptor: Int32 { socket.number }

  private let socket: FileDescriptor
  /// `status json` puts every value on one line.
  private var input = LineBuffer(limit: 256 << 20)

  /// How long to wait for the daemon, in seconds.
  private static var patience: Int { 10 }

  /// Connects to `path`, or else to the first of the default sockets that is served.
  package init(path: String?) throws(VitrineError) {
    var problems: [String] = []
    for path in path.map({ [$0] }) ?? ControlSocket.defaultPaths {
      do throws(Errno) {
        socket = try UnixSocket.connect(to: path, patience: Self.patience)
        daemon = DaemonIdentity(socketPath: path)
        return
      } catch {
        let isAbsent = error.code == ENOENT || error.code == ECONNREFUSED
        problems.append(
          isAbsent ? "no daemon is running on \(path)" : "cannot connect to \(path): \(error.description)")
      }
    }
    throw VitrineError(problems.joined(separator: "; "))
  }

  /// Sends a request, and returns its reply unless that is an error.
  package func ask(_ request: Request) throws(VitrineError) -> Reply {
    try send(Array((request.line + "\n").utf8))
    let reply = try receive()
    if case .error(let message) = reply { throw VitrineError(message) }
    return reply
  }

  /// Returns when the daemon has closed its end.
  package func waitForHangUp() {
    while (try? socket.read(upTo: 64))?.isEmpty == false {}
  }

  func send(_ bytes: [UInt8]) throws(VitrineError) {
    var rest = bytes[...]
    do { while !rest.isEmpty { rest = rest.dropFirst(try socket.send(rest)) } } catch { throw Self.explain(error) }
  }

  func receive() throws(VitrineError) -> Reply {
    var lines: [String] = []
    var image: Image?
    while true {
      guard case .text(let bytes) = input.next() else {
        try receiveMore()
        continue
      }
      let line = bytes.text
      if line == "ok" { return image.map { .image($0) } ?? .ok(lines) }
      if let message = bytes.after("error: ") { return .error(message.text) }
      if bytes.starts(with: "image ".utf8) { image = try receiveImage(header: line) } else { lines.append(line) }
    }
  }

  private func receiveImage(header: String) throws(VitrineError) -> Image {
    let sides = header.split(separator: " ").compactMap { Int($0) }
    guard sides.count == 2, Image.allows(width: sides[0], height: sides[1]) else {
      throw VitrineError("the reply is not a picture")
    }
    return try Image(width: sides[0], height: sides[1]) { pixels throws(VitrineError) in
      var rest = UnsafeMutableRawBufferPointer(pixels)[...]
      while !rest.isEmpty {
        let bytes = input.take(upTo: rest.count)
        bytes.withUnsafeBytes { UnsafeMutableRawBufferPointer(rebasing: rest).copyMemory(from: $0) }
        rest = rest.dropFirst(bytes.count)
        if bytes.isEmpty { try receiveMore() }
      }
    }
  }

  private func receiveMore() throws(VitrineError) {
    guard !input.isAtEnd else { throw Self.explain(Errno(EPIPE)) }
    do { try input.fill(from: socket) } catch { throw Self.explain(error) }
  }

  private static func explain(_ error: Errno) -> VitrineError {
    switch error.code {
    case EAGAIN: VitrineError("the daemon did not answer within \(patience) seconds")
    case EPIPE, ECONNRESET: VitrineError("the daemon closed the connection")
    default: VitrineError("cannot talk to the daemon: \(error.description)")
    }
  }
}
