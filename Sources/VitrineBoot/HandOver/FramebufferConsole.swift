import CSystem
import VitrineSystem

/// The kernel's fbcon, which draws the virtual terminals. While it is unbound they work as ever, but nothing shows them.
///
/// A record in /run says which process has unbound it. So others can undo that once the process has died, and a console
/// that someone else has unbound is left alone. Every call may block for as long as a display driver does.
package enum FramebufferConsole {
  private static var recordPath: String { "/run/vitrine-console" }

  /// The process that has unbound the console.
  private static var owner: pid_t? { words(in: recordPath).first.flatMap { pid_t($0) } }

  /// The folder of the console driver that has `word` in its name.
  private static func driver(named word: String) -> String? {
    let drivers = ((try? Files.list("/sys/class/vtconsole")) ?? []).map { "/sys/class/vtconsole/" + $0 }
    return drivers.first { words(in: $0 + "/name").contains(word) }
  }

  static func unbind() {
    guard let fbcon = driver(named: "frame"), isBound(fbcon) || owner != nil else { return }
    // The record comes first, since we may be killed at any moment.
    guard (try? Files.write(Array("\(getpid())\n".utf8), to: recordPath)) != nil else { return }
    setBound(fbcon, false)
  }

  /// Binds the console if `process` has unbound it.
  ///
  /// Binding alone leaves the screen to a program that holds it. `takingScreen` shows a text terminal even then.
  static func bind(unboundBy process: pid_t, takingScreen: Bool = false) {
    guard owner == process, let fbcon = driver(named: "frame") else { return }
    setBound(fbcon, true)
    // Once a PC's VGA console has been removed, the kernel ignores that request. It still lets the stand-in be unbound.
    if !isBound(fbcon), let dummy = driver(named: "dummy") { setBound(dummy, false) }
    try? Files.remove(recordPath)
    guard takingScreen, let terminal = try? FileDescriptor(path: "/dev/tty0", flags: O_WRONLY),
      mode(of: terminal) == KD_TEXT
    else { return }
    // Only a change to text mode makes the kernel put its own picture up by force.
    for mode in [KD_GRAPHICS, KD_TEXT] {
      vitrine_ioctl(terminal.number, UInt(KDSETMODE), UnsafeMutableRawPointer(bitPattern: Int(mode)))
    }
  }

  /// Binds the console if the daemon that unbound it has been killed along with its guardian.
  package static func bindIfAbandoned() {
    guard let owner, kill(owner, 0) != 0, Errno.current.code == ESRCH else { return }
    bind(unboundBy: owner)
  }

  /// Whether a program has put the active terminal in graphics mode.
  static var isActiveTerminalGraphical: Bool {
    (try? FileDescriptor(path: "/dev/tty0", flags: O_WRONLY)).flatMap(mode(of:)) == KD_GRAPHICS
  }

  private static func mode(of terminal: FileDescriptor) -> Int32? {
    var mode: Int32 = 0
    return vitrine_ioctl(terminal.number, UInt(KDGETMODE), &mode) == 0 ? mode : nil
  }

  private static func words(in path: String) -> [String] { ((try? Files.read(path, limit: 4096)) ?? [])[...].words }

  private static func isBound(_ driver: String) -> Bool { words(in: driver + "/bind") == ["1"] }

  private static func setBound(_ driver: String, _ isBound: Bool) {
    try? FileDescriptor(path: driver + "/bind", flags: O_WRONLY).write([UInt8(ascii: isBound ? "1" : "0")])
  }
}
