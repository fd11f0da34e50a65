import CSystem
import VitrineModel
import VitrineSystem

/// The process that started a daemon in the background. It ends, and its caller goes on, once the daemon is ready.
struct Starter {
  private let pipe: FileDescriptor

  /// Forks, and returns in the daemon only.
  init(logFile: String?) throws(Errno) {
    let (reading, writing) = try FileDescriptor.pipe()
    if try systemCall(vitrine_fork) != 0 {
      close(writing.number)
      // Boot goes on whatever becomes of the daemon.
      let hasFailed = reading.waitUntilReadable(atMost: .seconds(5)) && (try? reading.read(upTo: 1))?.isEmpty != false
      _exit(hasFailed ? 1 : 0)
    }
    pipe = writing
    setsid()
    vitrine_ignore_signal(SIGPIPE)
    Self.leaveStandardStreams(logFile: logFile)
  }

  func dismiss() { try? pipe.write([1]) }

  /// The journal or a file stays the log. A terminal would show our messages, and a pipe's reader would wait for us.
  private static func leaveStandardStreams(logFile: String?) {
    guard let null = try? FileDescriptor(path: "/dev/null", flags: O_RDWR) else { return }
    for stream in [STDIN_FILENO, STDOUT_FILENO] { dup2(null.number, stream) }
    var log = logFile.flatMap { try? FileDescriptor(path: $0, flags: O_WRONLY | O_CREAT | O_APPEND, mode: 0o600) }
    var status = stat()
    fstat(STDERR_FILENO, &status)
    if log == nil && ![S_IFSOCK, S_IFREG].contains(Int32(status.st_mode) & S_IFMT) {
      log = (try? FileDescriptor(path: "/dev/kmsg", flags: O_WRONLY)) ?? null
    }
    if let log { dup2(log.number, STDERR_FILENO) }
  }
}
