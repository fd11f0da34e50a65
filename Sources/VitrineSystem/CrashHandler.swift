import CSystem

/// The last things that the process does when it cannot go on: put back what it has changed, and say why.
package enum CrashHandler {
  /// Runs inside the signal handler, so it may only make system calls.
  nonisolated(unsafe) package static var cleanUp: (@convention(c) () -> Void)? {
    didSet { sharedCleanUp?.value = cleanUp }
  }
  /// Holds a copy of `cleanUp` for a forked process, which can run it even after a SIGKILL.
  nonisolated(unsafe) package static var sharedCleanUp: SharedValue<(@convention(c) () -> Void)?>?

  /// What has been said so far. A background child has no standard error, so its parent says this again.
  nonisolated(unsafe) private static var lastWords = InlineArray<128, UInt8>(repeating: 0)
  nonisolated(unsafe) private static var lastWordsLength = 0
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
    vitrine_set_handler(&action) { signal, info, context in CrashHandler.handle(signal, info!, context) }
    for signal in [SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGQUIT] {
      sigaction(signal, &action, earlier + Int(signal))
    }
  }

  /// Ends the process with status 1. It allocates nothing, and may be called from a signal handler.
  package static func giveUp(_ cause: StaticString) -> Never {
    announce(cause)
    endLine()
    _exit(1)
  }

  /// Ends the process because a child that shares its memory has died.
  static func giveUpAfterChild() -> Never {
    if lastWordsLength == 0 { giveUp("a background job was killed") }
    cleanUp?()
    sayLastWords()
    _exit(1)
  }

  private static func handle(
    _ signal: Int32, _ info: UnsafeMutablePointer<siginfo_t>, _ context: UnsafeMutableRawPointer?
  ) {
    let isFault = info.pointee.si_code > 0
    if isFault && signal == SIGBUS && MappedMemory.replaceLostMemory(at: vitrine_fault_address(info)) { return }
    if isFault {
      announce(nameOfFault(signal))
      write(" at address 0x")
      write(vitrine_interrupted_address(context) &- vitrine_program_start(), radix: 16)
    } else {
      announce("signal ")
      write(UInt(signal), radix: 10)
    }
    endLine()
    sigaction(signal, earlierActions! + Int(signal), nil)
    // A fault happens again by itself, where a debugger or a core dump can see it.
    if !isFault { raise(signal) }
  }

  private static func nameOfFault(_ signal: Int32) -> StaticString {
    switch signal {
    case SIGSEGV: "a bad memory access or a stack overflow"
    case SIGBUS: "mapped memory has gone"
    case SIGFPE: "a division failed"
    default: "a run-time check failed"
    }
  }

  private static func announce(_ cause: StaticString) {
    cleanUp?()
    write("vitrine: fatal error: ")
    write(cause)
  }

  private static func write(_ text: StaticString) {
    for index in 0..<text.utf8CodeUnitCount { write(byte: text.utf8Start[index]) }
  }

  private static func write(_ number: UInt, radix: UInt) {
    if number >= radix { write(number / radix, radix: radix) }
    write(byte: ("0123456789abcdef" as StaticString).utf8Start[Int(number % radix)])
  }

  private static func write(byte: UInt8) {
    guard lastWordsLength < lastWords.count else { return }
    lastWords[lastWordsLength] = byte
    lastWordsLength += 1
  }

  private static func endLine() {
    write("\n")
    sayLastWords()
  }

  private static func sayLastWords() {
    withUnsafeBytes(of: &lastWords) { _ = CSystem.write(STDERR_FILENO, $0.baseAddress, lastWordsLength) }
  }
}
