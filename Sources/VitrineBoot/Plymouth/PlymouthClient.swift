import CSystem
import VitrineSystem

/// The other end of Plymouth's socket.
package final class PlymouthClient {
  private enum Answer {
    case typed(Secret)
    case cancelled
    /// The daemon has gone, or will not ask.
    case unavailable
  }

  private let socket: FileDescriptor

  /// How long to wait for a reply that needs no person, in seconds.
  private static var patience: Int { 30 }

  /// Returns nil if no daemon is running.
  package init?() {
    guard let socket = try? UnixSocket.connect(to: PlymouthRequest.socketName, patience: Self.patience) else {
      return nil
    }
    self.socket = socket
  }

  /// Carries out a request as Plymouth's client does, and returns the status that it would exit with.
  ///
  /// - Parameters:
  ///   - command: Is given the answer to a question or a keystroke, in place of standard output. If there is no daemon
  ///     to ask for a password, it runs all the same and asks on the terminal, since the boot may depend on it.
  ///   - tries: The most times to ask for a password while the command fails.
  package static func perform(
    _ request: PlymouthRequest, with client: PlymouthClient?, command: AnswerCommand?, tries: Int
  ) -> Int32 {
    guard [.password, .question, .watchKeys].contains(request.kind) else {
      return client?.tell(request) == true ? 0 : 1
    }
    let unlocker = request.kind == .password ? command : nil
    for triesLeft in (1...(unlocker == nil ? 1 : tries)).reversed() {
      switch client?.ask(request) ?? .unavailable {
      case .typed(let answer):
        if command?.run(feeding: answer) ?? answer.write(to: STDOUT_FILENO) { return 0 }
      case .cancelled:
        return 1
      case .unavailable:
        guard let unlocker else { return 1 }
        // The guardian of a daemon that has just died needs a moment to put the terminal right.
        if client != nil { usleep(250_000) }
        return unlocker.runOnTerminal(tries: triesLeft)
      }
    }
    return 1
  }

  /// Returns whether the daemon said yes.
  @discardableResult
  package func tell(_ request: PlymouthRequest) -> Bool { send(request) && receiveByte() == PlymouthReply.yes.rawValue }

  /// Returns when the daemon has closed its end.
  package func waitForHangUp() {
    repeat { socket.waitUntilReadable() } while receiveByte() != nil
  }

  /// Waits for as long as it takes someone to type an answer.
  private func ask(_ request: PlymouthRequest) -> Answer {
    guard send(request) else { return .unavailable }
    socket.waitUntilReadable()
    guard receiveByte() == PlymouthReply.answer.rawValue, let header = try? socket.read(upTo: 4), header.count == 4,
      let answer = try? Secret()
    else { return .unavailable }
    let length = Int(clamping: header.withUnsafeBytes { UInt32(littleEndian: $0.loadUnaligned(as: UInt32.self)) })
    while answer.count < length {
      guard (try? answer.read(from: socket, upTo: length - answer.count)) ?? 0 > 0 else { return .unavailable }
    }
    let isCancelled = request.kind != .watchKeys && answer.bytes.first == PlymouthReply.cancellation
    return isCancelled ? .cancelled : .typed(answer)
  }

  private func send(_ request: PlymouthRequest) -> Bool {
    let bytes = request.bytes
    return (try? socket.send(bytes[...])) == bytes.count
  }

  private func receiveByte() -> UInt8? { (try? socket.read(upTo: 1))?.first }
}
