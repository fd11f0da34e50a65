import CSystem

/// The last things that the process does when it crashes: say where, and put back what it has changed.
package enum CrashHandler {
  /// Runs inside the signal handler, so it may only make system calls.
  nonisolated(unsafe) package static var cleanUp: (@convention(c) () -> Void)? {
    didSet { sharedCleanUp?.pointee = cleanUp }
  }
  /// Where a copy of `cleanUp` is kept for a forked process, which can run it even after a SIGKILL.
  nonisolated(unsafe) package static var sharedCleanUp: UnsafeMutablePointer<(@convention(c) () -> Void)?>?

  nonisolated(unsafe) private static var earlierActions: UnsafeMutablePointer<sigaction>?

  /// Catches the fatal signals, and passes each on afterwards. Further calls do nothing.
  package static func install() {
    guard earlierActions == nil else { return }
    let earlier = UnsafeMutablePointer<sigaction>.allocate(capacity: 32)
    earlierActions = earlier
    // A stack of its own lets the handler run after an overflow.
    let stackSize = 64 << 10
    var stack = stack_t(ss_sp: malloc(stackSize), ss_flags: 0, ss_size: stackSize)
    sigaltstack(&stack, nil)
    var action = sigaction()
    action.sa_flags = SA_SIGINFO | SA_ONSTACK
    vitrine_set_handler(&action) { signal, info, _ in CrashHandler.handle(signal, info!) }
    for signal in [SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGQUIT] {
      sigaction(signal, &action, earlier + Int(signal))
    }
  }

  private static func handle(_ signal: Int32, _ info: UnsafeMutablePointer<siginfo_t>) {
    cleanUp?()
    let isFault = info.pointee.si_code > 0
    if isFault && (signal == SIGILL || signal == SIGTRAP) {
      write("vitrine: fatal error: a run-time check failed at address 0x")
      write(vitrine_fault_address(info) &- vitrine_program_start(), radix: 16)
    } else {
      write("vitrine: fatal error: signal ")
      write(UInt(signal), radix: 10)
    }
    write("\n")
    sigaction(signal, earlierActions! + Int(signal), nil)
    // A fault happens again by itself, where a debugger or a core dump can see it.
    if !isFault { raise(signal) }
  }

  private static func write(_ text: StaticString) {
    CSystem.write(STDERR_FILENO, text.utf8Start, text.utf8CodeUnitCount)
  }

  private static func write(_ number: UInt, radix: UInt) {
    if number >= radix { write(number / radix, radix: radix) }
    CSystem.write(STDERR_FILENO, ("0123456789abcdef" as StaticString).utf8Start + Int(number % radix), 1)
  }
}
