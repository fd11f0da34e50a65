import CSystem

/// Messages for people, on standard error.
public enum Log {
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
      try FileDescriptor.write(Array(line.utf8) + [UInt8(ascii: "\n")], to: STDERR_FILENO)
    } catch {
      var now = timespec()
      if error.code == EPIPE { sigtimedwait(&brokenPipe, nil, &now) }
    }
  }
}
