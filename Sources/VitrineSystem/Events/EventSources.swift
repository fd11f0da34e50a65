import CSystem

extension EventLoop {
  /// Runs an action once each time that its deadline is set and reached.
  public final class Timer {
    /// The deadline is on the loop's clock, and is nil while the timer is off.
    public var deadline: Int64? {
      didSet {
        isDue = false
        loop.noteChange()
      }
    }

    let action: () -> Void
    var isDue = false
    private let loop: EventLoop

    /// Makes a timer that is off.
    public init(on loop: EventLoop, action: @escaping () -> Void) {
      self.loop = loop
      self.action = action
      loop.timers.append(.passUnretained(self))
    }

    deinit {
      let address = Unmanaged.passUnretained(self).toOpaque()
      loop.timers.removeAll { $0.toOpaque() == address }
    }

    /// Sets the deadline to `interval` from now, as in `fire(after: .seconds(5))`.
    public func fire(after interval: Int64) {
      let (time, overflows) = loop.now.addingReportingOverflow(interval)
      deadline = overflows ? nil : time
    }
  }

  /// Runs an action whenever a descriptor is ready, has failed or has been hung up.
  public final class Watch {
    /// What a descriptor must be ready for.
    public enum Interest: Sendable {
      case reading, writing, nothing
      /// `POLLPRI`, by which files in /proc and /sys tell of a change.
      case priority
    }

    /// With `nothing`, the watch is paused.
    public var interest: Interest {
      didSet {
        if interest != oldValue { isReady = false }
        loop.noteChange()
      }
    }

    let action: () -> Void
    var isReady = false
    private let descriptor: Int32
    private let loop: EventLoop

    /// Starts watching `descriptor`, which must stay open for as long as the watch lasts.
    public init(
      _ descriptor: Int32, for interest: Interest = .reading, on loop: EventLoop, action: @escaping () -> Void
    ) {
      self.descriptor = descriptor
      self.interest = interest
      self.loop = loop
      self.action = action
      loop.watches.append(.passUnretained(self))
      loop.noteChange()
    }

    deinit {
      let address = Unmanaged.passUnretained(self).toOpaque()
      loop.watches.removeAll { $0.toOpaque() == address }
      loop.noteChange()
    }

    var request: pollfd {
      let events = interest == .writing ? POLLOUT : interest == .priority ? POLLPRI : POLLIN
      return pollfd(fd: interest == .nothing ? -1 : descriptor, events: Int16(events), revents: 0)
    }
  }
}
