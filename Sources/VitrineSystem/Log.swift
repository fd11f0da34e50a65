import CSystem

/// Messages for people, on standard error.
public enum Log {
  nonisolated(unsafe) private static var queue: LogQueue?

  /// Writes `vitrine: MESSAGE` as one line.
  public static func write(_ message: String) { writeLine("vitrine: " + message) }

  /// Writes one line as it is. If nobody reads it any more, the line is lost and the program goes on.
  package static func writeLine(_ line: String) {
    if let queue { queue.add(line) } else { writeNow(line) }
  }

  /// From now on, no line waits for a slow reader, disk or serial port. A daemon must not stand still for its log.
  package static func moveToBackground() {
    guard queue == nil else { return }
    queue = LogQueue()
    atexit { Log.queue?.waitUntilWritten() }
  }

  fileprivate static func writeNow(_ line: String) {
    var brokenPipe = sigset_t()
    var previous = sigset_t()
    sigemptyset(&brokenPipe)
    sigaddset(&brokenPipe, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &previous)
    defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
    do {
      try FileDescriptor.write(Array((line + "\n").utf8), to: STDERR_FILENO)
    } catch {
      // The signal is taken here, or it would end the process once it is unblocked.
      var noWait = timespec()
      if error.code == EPIPE { sigtimedwait(&brokenPipe, nil, &noWait) }
    }
  }
}

/// Lines that are written in the background, in order.
private final class LogQueue {
  private let monitor = Monitor()
  /// The first line stays here while it is being written, so a writer is at work whenever there are any.
  private var waiting: [String] = []

  /// Further lines are dropped while this many are waiting.
  private static var limit: Int { 256 }

  func add(_ line: String) {
    let needsWriter = monitor.withLock {
      defer { if waiting.count < Self.limit { waiting.append(line) } }
      return waiting.isEmpty
    }
    if needsWriter { Background.run(keeping: [STDERR_FILENO]) { self.writeAll() } }
  }

  /// Gives the writer up to half a second.
  func waitUntilWritten() {
    for _ in 0..<500 where monitor.withLock({ !waiting.isEmpty }) { usleep(1000) }
  }

  private func writeAll() {
    var next = monitor.withLock { waiting.first }
    while let line = next {
      Log.writeNow(line)
      next = monitor.withLock {
        waiting.removeFirst()
        return waiting.first
      }
    }
  }
}
