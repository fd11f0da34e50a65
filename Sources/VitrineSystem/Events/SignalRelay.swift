#if !hasFeature(Embedded)
  import CSystem

  /// Brings a signal to an event loop from a thread that has not blocked it.
  ///
  /// A program of the library's may have such threads, and one whose `main` is `async` always does. The signal would
  /// otherwise end the process at once, with the console still in graphics mode.
  final class SignalRelay {
    private struct Slot {
      /// It is never closed, since a handler may be about to ring it.
      var bell: Int32 = -1
      var relayCount = 0
      var formerAction = sigaction()
    }

    /// By signal.
    nonisolated(unsafe) private static let slots: UnsafeMutablePointer<Slot> = {
      let slots = UnsafeMutablePointer<Slot>.allocate(capacity: 65)
      slots.initialize(repeating: Slot(), count: 65)
      return slots
    }()

    private let signal: Int32
    private let watch: EventLoop.Watch

    init(_ signal: Int32, on loop: EventLoop, action: @escaping () -> Void) throws(Errno) {
      let slot = Self.slots + Int(signal)
      let bell = try systemCall {
        ProcessLock.hold {
          if slot.pointee.bell < 0 { slot.pointee.bell = eventfd(0, O_NONBLOCK | O_CLOEXEC) }
          return slot.pointee.bell
        }
      }
      var handling = sigaction()
      handling.sa_flags = SA_SIGINFO | SA_RESTART
      vitrine_set_handler(&handling) { signal, _, _ in eventfd_write(SignalRelay.slots[Int(signal)].bell, 1) }
      ProcessLock.hold {
        if slot.pointee.relayCount == 0 { sigaction(signal, &handling, &slot.pointee.formerAction) }
        slot.pointee.relayCount += 1
      }
      self.signal = signal
      watch = EventLoop.Watch(bell, on: loop) {
        var rings = eventfd_t()
        if eventfd_read(bell, &rings) == 0 { action() }
      }
    }

    deinit {
      let slot = Self.slots + Int(signal)
      ProcessLock.hold {
        slot.pointee.relayCount -= 1
        if slot.pointee.relayCount == 0 { sigaction(signal, &slot.pointee.formerAction, nil) }
      }
    }
  }
#endif
