import VitrineModel
import VitrineSystem

/// Sends a stream of values to the daemon as they come, and to each daemon that follows it.
///
/// While there is none, it goes on reading, so that the program which writes the stream is never held up.
package final class Feeder {
  /// Is told of each part of the input that is bad or that the daemon refuses.
  package var onFailure: (_ line: Int, _ message: String) -> Void = { _, _ in }

  private let loop = EventLoop()
  private let socketPath: String?
  private var client: ControlClient?
  /// The daemon that has been given all that `memory` holds.
  private var informed: ControlClient.DaemonIdentity?
  private var memory = FeedMemory()
  /// What no daemon has answered yet, the oldest first.
  private var waiting: ArraySlice<FeedMessage> = []
  private var waitingSize = 0
  private var hangUpWatch: EventLoop.Watch?
  private var retryTimer: EventLoop.Timer?
  private var isAtEnd = false

  /// In bytes. Beyond it, only the latest of each value waits.
  private static var waitingLimit: Int { 1 << 20 }
  /// A batch is smaller than the socket's buffer, so sending it never waits for the replies to be read.
  private static var batchLimit: Int { 32 << 10 }

  /// `client` is connected to `socketPath`, or to one of the default paths if that is nil.
  package init(client: ControlClient, socketPath: String?) {
    self.socketPath = socketPath
    informed = client.daemon
    retryTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in reconnect() }
    adopt(client)
  }

  /// Returns once the input has ended and the daemon has all of it. If there is none then, it gets `patience` to return.
  package func feed(_ format: FeedReader.Format, from file: FileDescriptor, patience: Nanoseconds) throws(VitrineError)
  {
    var reader = FeedReader(format)
    var failure: VitrineError?
    var watch: EventLoop.Watch?
    let deadline = EventLoop.Timer(on: loop) { [loop] in
      failure = VitrineError("the daemon has not come back, so the last values are lost")
      loop.stop()
    }
    watch = EventLoop.Watch(file.number, on: loop) { [self] in
      do throws(VitrineError) { try reader.read(from: file).forEach(enqueue) } catch {
        failure = error
        return loop.stop()
      }
      isAtEnd = reader.isAtEnd
      if isAtEnd { watch?.interest = .nothing }
      sendWaiting()
      if isAtEnd { deadline.fire(after: patience) }
    }
    loop.run()
    watch = nil
    if let failure { throw failure }
  }

  private func enqueue(_ item: FeedReader.Item) {
    switch item.change {
    case .failure(let error): onFailure(item.line, error.description)
    case .success(let change):
      let message = FeedMessage(change, line: item.line)
      waiting.append(message)
      waitingSize += message.size
    }
    while client == nil, waitingSize > Self.waitingLimit, waiting.count > 1 {
      memory.remember(takeFirst())
      informed = nil
    }
  }

  private func takeFirst() -> FeedMessage {
    let message = waiting.removeFirst()
    if !message.isRepeat { waitingSize -= message.size }
    if waiting.isEmpty { waiting = [] }
    return message
  }

  private func sendWaiting() {
    do throws(VitrineError) {
      while let client, !waiting.isEmpty { try sendBatch(to: client) }
    } catch {
      disconnect(because: error.description)
    }
    if isAtEnd && waiting.isEmpty { loop.stop() }
  }

  private func sendBatch(to client: ControlClient) throws(VitrineError) {
    let now = SystemClock.uptime
    var batch: [UInt8] = []
    var count = 0
    for message in waiting {
      if count > 0 && batch.count + message.text.count > Self.batchLimit { break }
      // An old value must not pass for a fresh one.
      let age = (now - message.time) / .milliseconds(100) * .milliseconds(100)
      if age > 0 { batch += Request.prefix(forAge: age).utf8 }
      batch += message.text
      batch.append(UInt8(ascii: "\n"))
      count += 1
    }
    try client.send(batch)
    for _ in 0..<count {
      let reply = try client.receive()
      let message = takeFirst()
      if case .error(let cause) = reply {
        onFailure(message.line, cause)
      } else if !message.isRepeat {
        memory.remember(message)
      }
    }
  }

  private func adopt(_ new: ControlClient) {
    client = new
    // The daemon says nothing unasked.
    hangUpWatch = EventLoop.Watch(new.descriptor, on: loop) { [unowned(unsafe) self] in
      disconnect(because: "the daemon closed the connection")
    }
  }

  private func disconnect(because cause: String) {
    Log.write("\(cause); keeping the values until it is back")
    hangUpWatch = nil
    client = nil
    if waiting.first?.isRepeat == true { informed = nil }
    waiting = waiting.drop { $0.isRepeat }
    retryTimer?.fire(after: .milliseconds(100))
  }

  private func reconnect() {
    guard let new = try? ControlClient(path: socketPath) else {
      retryTimer?.fire(after: .milliseconds(250))
      return
    }
    // A daemon that merely hung up on us has it all, and perhaps newer values from others.
    if new.daemon != informed { waiting = (memory.messages + waiting)[...] }
    informed = new.daemon
    adopt(new)
    sendWaiting()
  }
}
