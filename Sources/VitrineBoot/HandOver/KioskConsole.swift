// Graphics mode cannot keep the console off a kiosk's screen. systemd puts a unit's terminal in text mode before each of
// its commands and after the last, as do logind, seatd and Xorg when a compositor ends, and the kernel then draws the
// console over any picture. So the console is unbound from the screen, and bound again whenever a person wants it.

import CSystem
import VitrineModel
import VitrineSystem

/// Keeps the text console off the screen while one of the kiosk's own terminals is active.
final class KioskConsole {
  /// Is called when `isVisited` has changed.
  var onVisitChange: () -> Void = {}
  /// Whether someone has switched to a terminal that is not the kiosk's.
  private(set) var isVisited = false
  /// Whether a question or Esc calls for the console.
  var isNeeded = false { didSet { if isNeeded != oldValue { update() } } }
  /// While this is set, a terminal that soon goes into graphics mode is taken to be the application's own choice.
  var expectsApplication = false

  private let loop: EventLoop
  private let worker: any Worker
  private var terminals: [String]
  /// logind starts a login prompt on a terminal that nobody has open, and that would stop the application.
  private let heldTerminal: FileDescriptor?
  private var switches: EventLoop.Watch?
  private var graceTimer: EventLoop.Timer?

  /// `home` is the terminal that the boot screen is on. It fails where there are no virtual terminals.
  init(home: String, loop: EventLoop) throws(Errno) {
    let changes = FileDescriptor(owning: try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) })
    try systemCall { inotify_add_watch(changes.number, "/sys/class/tty/tty0/active", UInt32(IN_MODIFY)) }
    self.loop = loop
    worker = try WorkerThread(on: loop)
    terminals = [home]
    heldTerminal = try? FileDescriptor(path: home, flags: O_WRONLY | O_NONBLOCK)
    graceTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in judgeNewTerminal() }
    switches = EventLoop.Watch(changes.number, on: loop) { [unowned(unsafe) self] in
      _ = try? changes.read(upTo: 4096)
      terminalSwitched()
    }
    isVisited = !isOnKioskTerminal
  }

  private var isOnKioskTerminal: Bool { terminals.contains(Consoles.activeTerminal) }

  /// Counts another terminal as the kiosk's.
  func add(terminal: String) {
    if !terminals.contains(terminal) { terminals.append(terminal) }
    setVisited(!isOnKioskTerminal)
  }

  /// Binds or unbinds the console to suit. A display driver that loads late binds it again, so this may be repeated.
  func update(then completion: @escaping () -> Void = {}) {
    let daemon = getpid()
    worker.run(
      { [isVisited, isNeeded] in
        guard isVisited || isNeeded else { return FramebufferConsole.unbind() }
        FramebufferConsole.bind(unboundBy: daemon, takingScreen: isVisited)
      }, then: completion)
  }

  /// Binds the console for good. It waits half a second at most.
  func close() {
    switches = nil
    graceTimer = nil
    isNeeded = true
    _ = worker.finish(within: .milliseconds(500))
  }

  private func terminalSwitched() {
    graceTimer?.deadline = nil
    guard expectsApplication && !isVisited && !isOnKioskTerminal else { return setVisited(!isOnKioskTerminal) }
    graceTimer?.fire(after: .milliseconds(500))
  }

  private func judgeNewTerminal() {
    let terminal = Consoles.activeTerminal
    var isGraphical = false
    worker.run {
      isGraphical = FramebufferConsole.isActiveTerminalGraphical
    } then: { [unowned(unsafe) self] in
      guard terminal == Consoles.activeTerminal else { return }
      if isGraphical { add(terminal: terminal) } else { setVisited(!isOnKioskTerminal) }
    }
  }

  private func setVisited(_ new: Bool) {
    guard new != isVisited else { return }
    isVisited = new
    onVisitChange()
  }
}
