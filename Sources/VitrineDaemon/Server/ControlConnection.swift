import CSystem
import VitrineControl
import VitrineModel
import VitrineSystem

/// One client. We stop reading from it while it has replies to collect, so it cannot make us hold more.
final class ControlConnection {
  let socket: FileDescriptor
  /// When it connected.
  let start: Nanoseconds
  var watch: EventLoop.Watch?
  /// When it last sent a command or part of a long one, or took part of a picture; nil if it never has.
  private(set) var lastActivity: Nanoseconds?
  /// How many bytes of its requests we hold.
  var inputSize: Int { input.size }
  var isSendingImage: Bool { image != nil }

  private let loop: EventLoop
  private var input = LineBuffer(limit: Request.limit)
  private var mayHaveLines = false
  private var awaitsReply = false
  private var output: [UInt8] = []
  private var image: (picture: Image, bytesSent: Int)?

  private static var batchSize: Int { 64 << 10 }

  init(socket: FileDescriptor, loop: EventLoop) {
    self.socket = socket
    self.loop = loop
    start = loop.now
  }

  /// Handles at least one request if there is one, and more until `deadline`. Returns false when the client has gone.
  func serve(until deadline: Nanoseconds, handler: (Request, @escaping (Reply) -> Void) -> Void) -> Bool {
    if output.isEmpty && image == nil && !awaitsReply {
      do throws(Errno) {
        if !mayHaveLines { try input.fill(from: socket) }
        if inputSize > Request.lengthLimit { lastActivity = loop.now }
      } catch {
        if error.code != EAGAIN { return false }
      }
      repeat {
        let line = input.next()
        mayHaveLines = line != nil
        if let line { handle(line, with: handler) }
      } while mayHaveLines && !awaitsReply && image == nil && output.count < Self.batchSize && loop.now < deadline
    }
    flush()
    let hasMoreToDo = !output.isEmpty || image != nil || (mayHaveLines && !awaitsReply)
    // A socket is writable unless the client is behind, which makes it the right thing to wait for with a backlog too.
    watch?.interest = hasMoreToDo ? .writing : awaitsReply ? .nothing : .reading
    return hasMoreToDo || awaitsReply || !input.isAtEnd
  }

  /// Sends what the socket will take now. A client that has stopped listening still has its commands carried out.
  func flush() {
    if output.isEmpty { refillFromImage() }
    guard !output.isEmpty else { return }
    do {
      output.removeFirst(try socket.send(output[...]))
    } catch {
      guard error.code != EAGAIN else { return }
      output = []
      image = nil
    }
  }

  private func handle(_ line: LineBuffer.Line, with handler: (Request, @escaping (Reply) -> Void) -> Void) {
    lastActivity = loop.now
    do throws(VitrineError) {
      guard case .text(let text) = line else { throw Request.tooLong }
      guard let command = text.commandText else { return }
      let request = try Request(line: command)
      awaitsReply = true
      handler(request) { self.enqueue($0) }
    } catch {
      enqueue(.error(error.description))
    }
  }

  private func enqueue(_ reply: Reply) {
    switch reply {
    case .ok(let lines):
      for line in lines + ["ok"] { enqueue(line: line) }
    case .error(let message):
      enqueue(line: "error: " + message)
    case .image(let picture):
      enqueue(line: "image \(picture.width) \(picture.height)")
      image = (picture, 0)
    }
    awaitsReply = false
    watch?.interest = .writing
  }

  /// Messages may quote what the client sent, which must not be able to end the line.
  private func enqueue(line: String) {
    output += line.utf8.lazy.map { max($0, 0x20) }
    output.append(UInt8(ascii: "\n"))
  }

  private func refillFromImage() {
    guard let (picture, sent) = image else { return }
    output = picture.withUnsafePixels { Array(UnsafeRawBufferPointer($0).dropFirst(sent).prefix(Self.batchSize)) }
    image = output.isEmpty ? nil : (picture, sent + output.count)
    if image == nil { enqueue(line: "ok") }
    lastActivity = loop.now
  }
}
