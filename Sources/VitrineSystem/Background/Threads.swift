import CSystem

/// Starts a thread that takes no signals but its own faults, since signals are the event loop's to take. The caller
/// must join or detach it.
package func startThread(_ body: @escaping () -> Void) throws(Errno) -> pthread_t {
  // A thread inherits its creator's mask.
  var blocked = sigset_t()
  var previous = sigset_t()
  sigfillset(&blocked)
  for fault in [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT] { sigdelset(&blocked, fault) }
  pthread_sigmask(SIG_BLOCK, &blocked, &previous)
  defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }

  var thread = pthread_t()
  let boxed = Unmanaged.passRetained(ThreadBody(body))
  let status = pthread_create(
    &thread, nil,
    { boxed in
      if let boxed { Unmanaged<ThreadBody>.fromOpaque(boxed).takeRetainedValue().run() }
      return nil
    }, boxed.toOpaque())
  guard status == 0 else {
    boxed.release()
    throw Errno(status)
  }
  return thread
}

/// Carries a closure through a C callback's pointer.
final class ThreadBody {
  let run: () -> Void

  init(_ run: @escaping () -> Void) { self.run = run }
}

/// A lock and a condition variable, for state that threads share.
package final class Monitor {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

  package init() {
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(changed, nil)
  }

  deinit {
    pthread_cond_destroy(changed)
    pthread_mutex_destroy(mutex)
    changed.deallocate()
    mutex.deallocate()
  }

  /// Runs `body` under the lock.
  package func withLock<Result>(_ body: () -> Result) -> Result { wait(until: { true }, then: body) }

  /// Makes a change under the lock, and wakes the threads that wait.
  package func announce(_ change: () -> Void) {
    withLock {
      change()
      pthread_cond_broadcast(changed)
    }
  }

  /// Sleeps until `isReady` holds, and runs `body`. Both run under the lock.
  package func wait<Result>(until isReady: () -> Bool, then body: () -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while !isReady() { pthread_cond_wait(changed, mutex) }
    return body()
  }
}

/// The lock for the few tables that belong to the whole process. Hold it only briefly.
enum ProcessLock {
  // This is no `Monitor`, since Embedded Swift can duplicate a static of a class type.
  nonisolated(unsafe) private static let mutex: UnsafeMutablePointer<pthread_mutex_t> = {
    let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    pthread_mutex_init(mutex, nil)
    return mutex
  }()

  static func hold<Result>(_ body: () -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return body()
  }
}
