import CSystem
import VitrineModel
import VitrineSystem

/// Says on standard error how far long work has got: in place on a terminal, and now and then in a log.
final class ProgressLine {
  private let isTerminal = isatty(STDERR_FILENO) != 0
  /// Work that is done within a second passes in silence.
  private var nextReport = SystemClock.monotonic + .seconds(1)
  private var isOnScreen = false

  deinit { clear() }

  func report(_ text: @autoclosure () -> String) {
    guard SystemClock.monotonic >= nextReport else { return }
    nextReport = SystemClock.monotonic + (isTerminal ? .milliseconds(100) : .seconds(5))
    guard isTerminal else { return Log.write(text()) }
    replaceLine(by: text())
    isOnScreen = true
  }

  /// Makes way for other output.
  func clear() {
    if isOnScreen { replaceLine(by: "") }
    isOnScreen = false
  }

  private func replaceLine(by text: String) {
    try? FileDescriptor.write(Array("\r\u{1B}[K\(text)".utf8), to: STDERR_FILENO)
  }
}
