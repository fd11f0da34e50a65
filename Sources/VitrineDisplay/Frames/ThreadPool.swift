import CSystem
import VitrineCompositor
import VitrineSystem

/// Threads that help a compositor with large repaints. They start at the first one, and sleep in between.
public final class ThreadPool: WorkerPool {
  /// How many threads paint, the caller's among them.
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

  /// Runs `job` on the caller's thread, as number 0, and on each other thread that wakes before that has ended.
  public func run(_ job: (_ thread: Int) -> Void) {
    // The pool does without a thread that cannot be started.
    if threads == nil { threads = (1..<threadCount).compactMap { [board] _ in try? startThread { board.serve() } } }
    withoutActuallyEscaping(job) { job in
      board.post(job, places: threadCount - 1)
      job(0)
      board.withdraw()
    }
  }
}

/// Where the pool's threads wait for work.
private final class JobBoard {
  private let monitor = Monitor()
  private var job: ((Int) -> Void)?
  /// How many more threads may join the job.
  private var places = 0
  private var threadsAtWork = 0
  private var isClosed = false

  func post(_ job: @escaping (Int) -> Void, places: Int) {
    monitor.announce {
      self.job = job
      self.places = places
    }
  }

  func close() { monitor.announce { isClosed = true } }

  /// Lets no more threads join, and waits for those that have.
  func withdraw() {
    monitor.withLock { places = 0 }
    monitor.wait(until: { threadsAtWork == 0 }, then: { job = nil })
  }

  /// A thread's whole life.
  func serve() {
    while let place = monitor.wait(until: { places > 0 || isClosed }, then: takePlace) {
      job?(place)
      monitor.announce { threadsAtWork -= 1 }
    }
  }

  /// Returns the thread's number in the job, or nil once the board has closed.
  private func takePlace() -> Int? {
    guard !isClosed else { return nil }
    defer { places -= 1 }
    threadsAtWork += 1
    return places
  }
}
