import CSystem

/// Messages for people, on standard error.
public enum Log {
  /// Whether lines are dropped while their reader has stopped reading. A daemon must not stand still for its log.
  nonisolated(unsafe) package static var dropsLinesWhenStalled = false
  nonisolated(unsafe) private static var isStalled = false

  /// Writes `vitrine: MESSAGE` as one line.
  public static func write(_ message: String) { writeLine("vitrine: " + message) }

  /// Writes one line as it is. If nobody reads it any more, the line is lost and the program goes on.
  package static func writeLine(_ line: String) {
    var (brokenPipe, previous) = (sigset_t(), sigset_t())
    sigemptyset(&brokenPipe)
    sigaddset(&brokenPipe, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &previous)
    defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
    do {
      var rest = (Array(line.utf8) + [UInt8(ascii: "\n")])[...]
      while !rest.isEmpty && (!dropsLinesWhenStalled || waitForRoom()) {
        // A pipe that has any room takes this much without waiting.
        let piece = Array(rest.prefix(4096))
        try FileDescriptor.write(piece, to: STDERR_FILENO)
        rest = rest.dropFirst(piece.count)
      }
    } catch {
      var now = timespec()
      if error.code == EPIPE { sigtimedwait(&brokenPipe, nil, &now) }
    }
  }

  /// Gives a slow reader a quarter of a second, and one that has already missed that no time at all.
  private static func waitForRoom() -> Bool {
    // The kernel's log never blocks, and never reports room either.
    var status = stat()
    let isDevice = fstat(STDERR_FILENO, &status) == 0 && status.st_mode & mode_t(S_IFMT) == mode_t(S_IFCHR)
    if isDevice && isatty(STDERR_FILENO) == 0 { return true }
    var request = pollfd(fd: STDERR_FILENO, events: Int16(POLLOUT), revents: 0)
    isStalled = poll(&request, 1, isStalled ? 0 : 250) == 0
    return !isStalled
  }
}
