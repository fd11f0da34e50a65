import CSystem
import VitrineCompositor

/// Threads that help a compositor with large repaints. They start at the first one, and sleep in between.
public final class ThreadPool: WorkerPool {
  /// The caller's thread is one of them.
  public let threadCount: Int
  private let board = JobBoard()
  private var threads: [pthread_t]?

  /// `threadCount` includes the caller's. By default it is one for each processor, up to four: past that, painting waits
  /// on memory.
  public init(threadCount: Int? = nil) {
    self.threadCount = max(1, threadCount ?? min(4, sysconf(Int32(_SC_NPROCESSORS_ONLN))))
  }

  deinit {
    board.close()
    for thread in threads ?? [] { pthread_join(thread, nil) }
  }

  public func run(_ job: (_ thread: Int) -> Void) {
    if threads == nil { threads = startThreads() }
    withoutActuallyEscaping(job) { job in
      board.post(job, places: threadCount - 1)
      job(0)
      board.withdraw()
    }
  }

  /// A thread that cannot be started is simply done without.
  private func startThreads() -> [pthread_t] {
    // Threads inherit the mask, and signals are the event loop's to take. A fault still has to reach its handler.
    var (blocked, previous) = (sigset_t(), sigset_t())
    sigfillset(&blocked)
    for fault in [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT] { sigdelset(&blocked, fault) }
    pthread_sigmask(SIG_BLOCK, &blocked, &previous)
    defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
    return (1..<threadCount).compactMap { _ in
      var thread = pthread_t()
      let status = pthread_create(
        &thread, nil,
        { board in
          if let board { Unmanaged<JobBoard>.fromOpaque(board).takeUnretainedValue().serve() }
          return nil
        }, Unmanaged.passUnretained(board).toOpaque())
      return status == 0 ? thread : nil
    }
  }
}

/// Where the pool's threads wait for work. One lock guards everything.
private final class JobBoard {
  private let lock = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
  private var job: ((Int) -> Void)?
  /// How many more threads may join the job, and how many are at it.
  private var places = 0, working = 0
  private var isClosed = false

  init() {
    pthread_mutex_init(lock, nil)
    pthread_cond_init(changed, nil)
  }

  deinit {
    pthread_cond_destroy(changed)
    pthread_mutex_destroy(lock)
    changed.deallocate()
    lock.deallocate()
  }

  func post(_ job: @escaping (Int) -> Void, places: Int) { announce { (self.job, self.places) = (job, places) } }

  func close() { announce { isClosed = true } }

  /// Lets no more threads join, and waits for those that have.
  func withdraw() {
    pthread_mutex_lock(lock)
    places = 0
    while working > 0 { pthread_cond_wait(changed, lock) }
    job = nil
    pthread_mutex_unlock(lock)
  }

  /// A thread's whole life.
  func serve() {
    while let place = takePlace() {
      job?(place)
      announce { working -= 1 }
    }
  }

  /// Waits for a job. Nil once the board has closed.
  private func takePlace() -> Int? {
    pthread_mutex_lock(lock)
    defer { pthread_mutex_unlock(lock) }
    while places == 0 && !isClosed { pthread_cond_wait(changed, lock) }
    guard !isClosed else { return nil }
    (places, working) = (places - 1, working + 1)
    return places + 1
  }

  private func announce(_ change: () -> Void) {
    pthread_mutex_lock(lock)
    change()
    pthread_cond_broadcast(changed)
    pthread_mutex_unlock(lock)
  }
}
