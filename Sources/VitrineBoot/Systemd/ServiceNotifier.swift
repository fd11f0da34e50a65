import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// Tells the service manager that the first frame is on screen, and then that the daemon is still alive.
final class ServiceNotifier {
  private let runtime: Runtime
  private let onReady: () -> Void
  private var readiness: EventLoop.Timer?
  private var sender: EventLoop.Timer?
  private var message = "READY=1"

  /// With no display free, the daemon counts as ready at once: it must not hold up the boot.
  init(runtime: Runtime, onReady: @escaping () -> Void) {
    self.runtime = runtime
    self.onReady = onReady
    readiness = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in checkReadiness() }
    readiness?.fire(after: 0)
    sender = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in send() }
  }

  /// Half the watchdog's timeout, as `sd_watchdog_enabled` advises. Nil if there is none, or if it watches a process
  /// that started us: feeding that one would hide its hanging.
  private static var watchdogInterval: Nanoseconds? {
    guard let microseconds = Environment["WATCHDOG_USEC"].flatMap({ Int64($0) }), microseconds > 0,
      Environment["WATCHDOG_PID"].map({ Int32($0) == getpid() }) ?? true
    else { return nil }
    return max(min(microseconds, 3_600_000_000) * 1000 / 2, .milliseconds(10))
  }

  /// Timers run after the runtime's turn, so every output has been given a frame by now.
  private func checkReadiness() {
    let isShown = !runtime.display.isChanging && runtime.display.outputs.allSatisfy { $0.isLit || $0.isSettled }
    // The boot does not wait long for a slow driver.
    guard isShown || runtime.loop.now - runtime.epoch > .seconds(2) else {
      readiness?.fire(after: .milliseconds(2))
      return
    }
    send()
    onReady()
  }

  /// Speaks the protocol of `sd_notify`. That call would wait for room in the manager's queue, where this tries again.
  private func send() {
    guard let socket = Environment["NOTIFY_SOCKET"] else { return }
    do {
      try UnixSocket.send(datagram: message, to: socket.hasPrefix("@") ? "\0" + String(socket.dropFirst()) : socket)
    } catch {
      if [EAGAIN, EMFILE, ENFILE, ENOBUFS, ENOMEM].contains(error.code) {
        sender?.fire(after: .milliseconds(50))
        return
      }
      if message == "READY=1" { Log.write("cannot notify \(socket): \(error.description)") }
    }
    message = "WATCHDOG=1"
    if let interval = Self.watchdogInterval { sender?.fire(after: interval) }
  }
}
