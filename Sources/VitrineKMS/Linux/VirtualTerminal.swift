import CDRM
import CSystem
import VitrineSystem

/// One of the kernel's text consoles. It is opened afresh for each request, since a getty hangs up all who hold it.
final class VirtualTerminal {
  let number: Int
  var isRestoredOnCrash = false { didSet { armCrashHandler() } }

  // Real-time signals, which leaves SIGUSR1 and SIGUSR2 to programs that use this library.
  private static var leaveSignal: Int32 { 50 }
  private static var returnSignal: Int32 { 51 }

  private var isActive = true { didSet { armCrashHandler() } }
  private var signals: SignalWatch?

  static func activeNumber() throws(Errno) -> Int {
    var state = vt_stat()
    try FileDescriptor(path: "/dev/tty0", flags: O_WRONLY).control(VT_GETSTATE, &state)
    return Int(state.v_active)
  }

  init(number: Int, loop: EventLoop, onSwitch: @escaping (_ isActive: Bool) -> Void) throws(Errno) {
    self.number = number
    // One that comes after we have stopped watching must not end the process.
    for signal in [Self.leaveSignal, Self.returnSignal] { vitrine_ignore_signal(signal) }
    signals = try SignalWatch([Self.leaveSignal, Self.returnSignal], on: loop) { [unowned(unsafe) self] signal in
      let isReturning = signal == Self.returnSignal
      // Pending signals come in the order of their numbers, so a return may be heard after the leave that followed it.
      if isReturning, (try? Self.activeNumber()) ?? number != number { return }
      let terminal = try? open()
      isActive = isReturning
      onSwitch(isReturning)
      // A return needs no answer, and the kernel would take one as consent to a switch that has been asked for since.
      if !isReturning { try? terminal?.control(VT_RELDISP, value: 1) }
    }
  }

  /// Stops the console from drawing. The kernel allows switches away from graphics only if we are asked first.
  func take() throws(Errno) {
    let terminal = try open()
    var mode = vt_mode()
    (mode.mode, mode.relsig, mode.acqsig) = (.init(VT_PROCESS), Int16(Self.leaveSignal), Int16(Self.returnSignal))
    try terminal.control(VT_SETMODE, &mode)
    CrashHandler.install()
    (isActive, isRestoredOnCrash) = (true, true)
    try terminal.control(KDSETMODE, value: KD_GRAPHICS)
  }

  func restore() {
    isRestoredOnCrash = false
    if let terminal = try? open() { restoreText(on: terminal.number) }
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

/// Safe in a signal handler.
private func restoreText(on terminal: Int32) {
  var automaticSwitching = vt_mode()
  vitrine_ioctl(terminal, UInt(KDSETMODE), UnsafeMutableRawPointer(bitPattern: Int(KD_TEXT)))
  vitrine_ioctl(terminal, UInt(VT_SETMODE), &automaticSwitching)
}
