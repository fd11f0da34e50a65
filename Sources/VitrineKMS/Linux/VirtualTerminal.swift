import CDRM
import CSystem
import VitrineSystem

/// One of the kernel's text consoles. It is opened afresh for each request, since a getty hangs up all who hold it.
final class VirtualTerminal {
  // The kernel tells of switches with these real-time signals, which leaves SIGUSR1 and SIGUSR2 to our users.
  static var leaveSignal: Int32 { 50 }
  static var returnSignal: Int32 { 51 }

  let number: Int
  var isRestoredOnCrash = false { didSet { armCrashHandler() } }
  private var isActive = true { didSet { armCrashHandler() } }

  static func activeNumber() throws(Errno) -> Int {
    var state = vt_stat()
    try FileDescriptor(path: "/dev/tty0", flags: O_WRONLY).control(VT_GETSTATE, &state)
    return Int(state.v_active)
  }

  init(number: Int) { self.number = number }

  /// Stops the console from drawing. The kernel allows switches away from graphics only if we are asked first.
  func take() throws(Errno) {
    let terminal = try open()
    var mode = vt_mode()
    mode.mode = .init(VT_PROCESS)
    mode.relsig = Int16(Self.leaveSignal)
    mode.acqsig = Int16(Self.returnSignal)
    try terminal.control(VT_SETMODE, &mode)
    isActive = true
    isRestoredOnCrash = true
    try terminal.control(KDSETMODE, value: KD_GRAPHICS)
    // A compositor that was killed leaves the keyboard off, and with it the keys that switch terminals.
    var keyboardMode = K_UNICODE
    try? terminal.control(KDGKBMODE, &keyboardMode)
    if keyboardMode != K_UNICODE && keyboardMode != K_XLATE { try? terminal.control(KDSKBMODE, value: K_UNICODE) }
  }

  /// Answers `leaveSignal`.
  func allowSwitch() {
    isActive = false
    try? open().control(VT_RELDISP, value: 1)
  }

  /// Takes in `returnSignal`, and returns whether the terminal is still active.
  ///
  /// The kernel needs no answer, and would take one as consent to a switch that has been asked for since.
  func acceptReturn() -> Bool {
    // Pending signals come in the order of their numbers, so a return may be heard after the leave that followed it.
    guard (try? Self.activeNumber()) ?? number == number else { return false }
    isActive = true
    return true
  }

  func restore() {
    if let terminal = try? open() { restoreText(on: terminal.number) }
    isRestoredOnCrash = false
  }

  private func open() throws(Errno) -> FileDescriptor { try FileDescriptor(path: "/dev/tty\(number)", flags: O_WRONLY) }

  /// The kernel resets a terminal whose owner has died at the next switch, so only the active one needs our help.
  private func armCrashHandler() {
    guard isActive && isRestoredOnCrash else {
      CrashHandler.cleanUp = nil
      return
    }
    CrashHandler.cleanUp = {
      ("/dev/tty0" as StaticString).utf8Start.withMemoryRebound(to: CChar.self, capacity: 1) {
        restoreText(on: vitrine_open($0, O_WRONLY | O_NOCTTY, 0))
      }
    }
  }
}

/// Puts a terminal back in text mode. It is safe in a signal handler.
private func restoreText(on terminal: Int32) {
  var automaticSwitching = vt_mode()
  vitrine_ioctl(terminal, UInt(KDSETMODE), UnsafeMutableRawPointer(bitPattern: Int(KD_TEXT)))
  vitrine_ioctl(terminal, UInt(VT_SETMODE), &automaticSwitching)
}
