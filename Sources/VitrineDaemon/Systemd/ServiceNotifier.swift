import VitrineModel
import VitrineRuntime

/// Tells the service manager that the first frame is on screen, and then that the daemon is still alive.
final class ServiceNotifier {
  private let runtime: Runtime
  private let onReady: () -> Void
  private var readiness: EventLoop.Timer?
  private var watchdog: EventLoop.Timer?

  /// With no display free, the daemon counts as ready at once: it must not hold up the boot.
  init(runtime: Runtime, onReady: @escaping () -> Void) {
    (self.runtime, self.onReady) = (runtime, onReady)
    readiness = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in checkReadiness() }
    readiness?.fire(after: 0)

    guard let microseconds = Environment["WATCHDOG_USEC"].flatMap({ Int64($0) }), microseconds > 0 else { return }
    let interval = max(min(microseconds, 3_600_000_000) * 1000 / 2, .milliseconds(10))
    watchdog = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in
      Self.send("WATCHDOG=1")
      watchdog?.fire(after: interval)
    }
    watchdog?.fire(after: interval)
  }

  /// Timers run after the runtime's turn, so every output has been given a frame by now.
  private func checkReadiness() {
    guard runtime.display.outputs.allSatisfy({ $0.isSettled || $0.lastFlip != nil }) else {
      readiness?.fire(after: .milliseconds(2))
      return
    }
    Self.send("READY=1")
    onReady()
  }

  /// The protocol of `sd_notify`.
  private static func send(_ message: String) {
    guard let socket = Environment["NOTIFY_SOCKET"] else { return }
    try? UnixSocket.send(datagram: message, to: socket.hasPrefix("@") ? "\0" + String(socket.dropFirst()) : socket)
  }
}
