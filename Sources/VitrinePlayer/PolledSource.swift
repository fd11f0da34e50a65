import VitrineModel
import VitrineSystem

/// A source that is read at intervals, in the background. A read that hangs makes its value stale and delays nothing.
public final class PolledSource: ValueSource {
  /// The descriptors of ours that reads may use.
  package var keptDescriptors: [Int32] = []
  package var willRead: () -> Void = {}
  /// Is asked after each read for the pause before the next, given the usual one. With nil, only `read(within:)` ends it.
  package var choosePause: (_ usual: Nanoseconds) -> Nanoseconds? = { $0 }

  private let interval: Nanoseconds
  private let read: (Nanoseconds) -> Reading
  /// It outlasts `stop`, so that a source which hangs never has more than one read under way.
  private var job: BackgroundJob?
  private var deliver: ((Reading) -> Void)?
  /// Times the read that is under way, or else the pause before the next.
  private var timer: EventLoop.Timer?
  /// Whether the read that is under way began before the last `start` or `read(within:)`.
  private var isReadOutdated = false

  /// How long a read may take before its value is stale, in seconds.
  private static var patience: Int64 { 3 }

  /// - Parameters:
  ///   - interval: Reads fall on its multiples by the wall clock, so a clock turns with the minute.
  ///   - read: Is given the nanoseconds since 1970. It runs on another thread, one call at a time, and may block. It
  ///     can use none of the program's open descriptors, so it opens what it reads. It must not log.
  public init(interval: Nanoseconds, read: @escaping (_ wallTime: Nanoseconds) -> Reading) {
    self.interval = max(interval, .milliseconds(1))
    self.read = read
  }

  public func start(on loop: EventLoop, deliver: @escaping (Reading) -> Void) {
    self.deliver = deliver
    timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
      guard job?.isRunning == true else { return startReading(on: loop) }
      deliver(.missing(cause: "there has been no answer for \(Self.patience) seconds"))
    }
    isReadOutdated = job?.isRunning == true
    if isReadOutdated { timer?.fire(after: .seconds(Self.patience)) } else { startReading(on: loop) }
  }

  public func stop() {
    deliver = nil
    timer = nil
  }

  /// Brings the next read forward, if it is not due by then.
  package func read(within pause: Nanoseconds, on loop: EventLoop) {
    if job?.isRunning == true {
      isReadOutdated = true
    } else if timer?.deadline ?? .max > loop.now + pause {
      timer?.fire(after: pause)
    }
  }

  private func startReading(on loop: EventLoop) {
    let start = max(loop.wallTime, 0)
    isReadOutdated = false
    timer?.fire(after: .seconds(Self.patience))
    willRead()
    job = BackgroundJob(on: loop, keeping: keptDescriptors) { [read] in
      read(start)
    } completion: { [unowned(unsafe) self] reading in
      let pause = choosePause(interval - start % interval - max(loop.wallTime - start, 0))
      timer?.deadline = isReadOutdated ? loop.now : pause.map { loop.now + min(max($0, 0), .max / 2) }
      deliver?(reading)
    }
  }
}
