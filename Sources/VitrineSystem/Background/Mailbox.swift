import CSystem

/// Carries closures from other threads to an event loop's.
final class Mailbox {
  /// Is readable while there are closures to run.
  let bell: FileDescriptor
  private let monitor = Monitor()
  private var closures: [() -> Void] = []

  init() throws(Errno) { bell = FileDescriptor(owning: try systemCall { eventfd(0, O_NONBLOCK | O_CLOEXEC) }) }

  /// Any thread may call it.
  func post(_ closure: @escaping () -> Void) {
    monitor.withLock { closures.append(closure) }
    ring()
  }

  func ring() { eventfd_write(bell.number, 1) }

  /// Runs what has been posted. The bell is cleared first, so that a closure which comes meanwhile rings it again.
  func deliver() {
    var rings = eventfd_t()
    eventfd_read(bell.number, &rings)
    var posted: [() -> Void] = []
    monitor.withLock { swap(&posted, &closures) }
    for closure in posted { closure() }
  }
}
