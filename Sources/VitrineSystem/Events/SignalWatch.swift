import CSystem

/// Delivers signals through the event loop.
///
/// Meanwhile they are blocked in this thread, and in the threads and programs that it starts.
package final class SignalWatch {
  private let watch: EventLoop.Watch
  private let signals: [Int32]
  #if !hasFeature(Embedded)
    private let relays: [SignalRelay]
  #endif
  /// Each signal once for every watch that has it, so that only the last of them unblocks it.
  nonisolated(unsafe) private static var watched: [Int32] = []

  package init(_ signals: [Int32], on loop: EventLoop, action: @escaping (Int32) -> Void) throws(Errno) {
    var set = sigset_t()
    sigemptyset(&set)
    for signal in signals { sigaddset(&set, signal) }
    let file = FileDescriptor(owning: try systemCall { signalfd(-1, &set, Int32(SFD_NONBLOCK | SFD_CLOEXEC)) })
    #if !hasFeature(Embedded)
      relays = try signals.map { signal throws(Errno) in try SignalRelay(signal, on: loop) { action(signal) } }
    #endif
    pthread_sigmask(SIG_BLOCK, &set, nil)
    self.signals = signals
    ProcessLock.hold { Self.watched += signals }
    watch = EventLoop.Watch(file.number, on: loop) {
      var info = signalfd_siginfo()
      if read(file.number, &info, MemoryLayout<signalfd_siginfo>.size) > 0 { action(Int32(info.ssi_signo)) }
    }
  }

  deinit {
    var set = sigset_t()
    sigemptyset(&set)
    for signal in signals {
      ProcessLock.hold {
        if let index = Self.watched.firstIndex(of: signal) { Self.watched.remove(at: index) }
        if !Self.watched.contains(signal) { sigaddset(&set, signal) }
      }
    }
    pthread_sigmask(SIG_UNBLOCK, &set, nil)
  }
}
