import VitrineSystem

/// Virtual time as the threads of a `FakeKernel` see it. A job runs in no time, and what it slept delays its completion.
final class FakeThreads {
  let loop = EventLoop(clock: .virtual)
  /// How long the job that is running has slept; nil on the event loop's thread.
  private(set) var sleptInJob: Int64?
  private(set) var jobCount = 0

  var now: Int64 { loop.now + (sleptInJob ?? 0) }

  func sleep(_ duration: Int64) {
    if let slept = sleptInJob { sleptInJob = slept + duration } else { loop.skip(duration) }
  }

  /// Returns the time at which the job ends.
  func runAsWorker(_ job: inout (() -> Void)?) -> Int64 {
    jobCount += 1
    sleptInJob = 0
    defer { sleptInJob = nil }
    job?()
    job = nil
    return now
  }
}

final class FakeWorker: Worker {
  private let threads: FakeThreads
  /// The first has started, and its completion is due at the timer's deadline.
  private var tasks: [(job: (() -> Void)?, completion: () -> Void)] = []
  private var timer: EventLoop.Timer?

  init(threads: FakeThreads) {
    self.threads = threads
    timer = EventLoop.Timer(on: threads.loop) { [unowned self] in finishFirst() }
  }

  func run(_ job: consuming @escaping () -> Void, then completion: @escaping () -> Void) {
    tasks.append((consume job, completion))
    if tasks.count == 1 { startFirst() }
  }

  func finish(within patience: Int64) -> Bool {
    let limit = threads.now + patience
    while let end = timer?.deadline {
      threads.loop.skip(max(min(end, limit) - threads.now, 0))
      guard end <= limit else { return false }
      finishFirst()
    }
    return true
  }

  private func startFirst() { timer?.deadline = tasks.isEmpty ? nil : threads.runAsWorker(&tasks[0].job) }

  private func finishFirst() {
    let completion = tasks.removeFirst().completion
    startFirst()
    withExtendedLifetime(self, completion)
  }
}
