import CSystem
import VitrineSystem

/// The other end of Plymouth's socket.
package final class PlymouthClient {
  private let socket: FileDescriptor

  /// In seconds, for all but people and `waitForHangUp`.
  private static var patience: Int { 30 }

  /// Nil if no daemon is running.
  package init?() {
    guard let socket = try? UnixSocket.connect(to: PlymouthRequest.socketName, patience: Self.patience) else {
      return nil
    }
    self.socket = socket
  }

  /// Returns whether the daemon said yes.
  @discardableResult
  package func tell(_ request: PlymouthRequest) -> Bool { send(request) && receiveByte() == PlymouthReply.yes.rawValue }

  /// Waits for as long as it takes someone to type an answer. Nil if there is none.
  package func ask(_ request: PlymouthRequest) -> Secret? {
    guard send(request) else { return nil }
    waitForInput()
    guard receiveByte() == PlymouthReply.answer.rawValue, let header = try? socket.read(upTo: 4), header.count == 4,
      let answer = try? Secret()
    else { return nil }
    let length = header.reversed().reduce(0) { $0 << 8 | Int($1) }
    while answer.count < length {
      guard (try? answer.read(from: socket, upTo: length - answer.count)) ?? 0 > 0 else { return nil }
    }
    return answer
  }

  /// Returns when the daemon has closed its end.
  package func waitForHangUp() {
    repeat { waitForInput() } while receiveByte() != nil
  }

  private func send(_ request: PlymouthRequest) -> Bool {
    let bytes = request.bytes
    return (try? socket.send(bytes[...])) == bytes.count
  }

  private func receiveByte() -> UInt8? { (try? socket.read(upTo: 1))?.first }

  private func waitForInput() {
    var request = pollfd(fd: socket.number, events: Int16(POLLIN), revents: 0)
    _ = try? systemCall { poll(&request, 1, -1) }
  }
}
