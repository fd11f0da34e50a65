// Work that may block is kept off the event loop's thread. A job runs on a worker, and its completion runs back on the
// loop. Whatever a job touches belongs to the worker from `run` until the completion, so jobs need no locks of their own.

import CSystem
import VitrineModel

/// Runs jobs in order, away from the event loop. Dropping it cancels the completions, but not the jobs, and never waits.
package protocol Worker: AnyObject {
  /// The job, and all that only it holds, is freed on the worker before `completion` runs.
  func run(_ job: consuming @escaping () -> Void, then completion: @escaping () -> Void)

  /// Blocks until every job and completion has run, or `patience` nanoseconds have passed. Returns whether they have.
  func finish(within patience: Int64) -> Bool
}

/// A worker with a thread of its own, which sleeps between jobs.
package final class WorkerThread: Worker {
  private let queue: JobQueue
  private var completions: [() -> Void] = []
  private var watch: EventLoop.Watch?

  package init(on loop: EventLoop) throws(Errno) {
    let queue = try JobQueue()
    self.queue = queue
    pthread_detach(try startThread { queue.serve() })
    watch = EventLoop.Watch(queue.finishedCount.number, on: loop) { [unowned(unsafe) self] in runCompletions() }
  }

  deinit { queue.close() }

  package func run(_ job: consuming @escaping () -> Void, then completion: @escaping () -> Void) {
    completions.append(completion)
    queue.post(consume job)
  }

  package func finish(within patience: Int64) -> Bool {
    let deadline = SystemClock.monotonic + patience
    while !completions.isEmpty {
      let remaining = deadline - SystemClock.monotonic
      guard remaining > 0 else { return false }
      var request = pollfd(fd: queue.finishedCount.number, events: Int16(POLLIN), revents: 0)
      poll(&request, 1, Int32(clamping: remaining / .milliseconds(1) + 1))
      runCompletions()
    }
    return true
  }

  private func runCompletions() {
    var count: eventfd_t = 0
    eventfd_read(queue.finishedCount.number, &count)
    // A completion may drop the last other reference to this object.
    withExtendedLifetime(self) {
      for _ in 0..<count { completions.removeFirst()() }
    }
  }
}

/// What a worker's thread shares with its owner.
private final class JobQueue {
  /// An eventfd that counts the jobs whose completions are due.
  let finishedCount: FileDescriptor

  private let monitor = Monitor()
  private var jobs: [() -> Void] = []
  private var isClosed = false

  init() throws(Errno) {
    finishedCount = FileDescriptor(owning: try systemCall { eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)) })
  }

  func post(_ job: consuming @escaping () -> Void) {
    // Without `consume`, Swift 6.3 frees the closure twice when it does not optimise.
    var job = Optional(consume job)
    monitor.announce { jobs.append(job.take()!) }
  }

  func close() { monitor.announce { isClosed = true } }

  /// The thread's whole life.
  func serve() {
    while runNextJob() { eventfd_write(finishedCount.number, 1) }
  }

  private func runNextJob() -> Bool {
    let job = monitor.wait(until: { isClosed || !jobs.isEmpty }, then: { jobs.isEmpty ? nil : jobs.removeFirst() })
    job?()
    return job != nil
  }
}
