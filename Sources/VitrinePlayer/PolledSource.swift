import VitrineModel
import VitrineSystem

/// A source that is read at intervals, in the background. A read that hangs makes its value stale and delays nothing.
public final class PolledSource: ValueSource {
  private let interval: Nanoseconds
  private let read: (Nanoseconds) -> Reading
  /// It outlasts `stop`, so that a source which hangs never has more than one read under way.
  private var job: BackgroundJob?
  private var deliver: ((Reading) -> Void)?
  /// Times the read that is under way, or else the pause before the next.
  private var timer: EventLoop.Timer?
  /// Whether the read that is under way began before the last `start`.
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

  private func startReading(on loop: EventLoop) {
    let start = max(loop.wallTime, 0)
    isReadOutdated = false
    timer?.fire(after: .seconds(Self.patience))
    job = BackgroundJob(on: loop) { [read] in
      read(start)
    } completion: { [unowned(unsafe) self] reading in
      let pause = interval - start % interval - max(loop.wallTime - start, 0)
      timer?.fire(after: isReadOutdated ? 0 : max(pause, 0))
      deliver?(reading)
    }
  }
}
