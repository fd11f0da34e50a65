import CSystem
import VitrineModel
import VitrineSystem

/// A second process, which sleeps until the daemon has gone and then undoes whatever the daemon could not.
///
/// Without it, a SIGKILL would leave a dead picture, a terminal with no line editing, and a pid file that keeps systemd
/// from asking for passwords itself. Given a watchdog, it also ends a daemon that is stuck.
final class Guardian {
  private struct RawTerminal {
    /// The path ends in NUL, and is empty while the slot is free.
    var path = InlineArray<128, UInt8>(repeating: 0)
    var saved = termios()

    var name: String { withUnsafeBytes(of: path) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
  }

  private struct CleanUp {
    /// Whether the daemon has closed by itself, and so has removed its files.
    var hasClosed = false
    var terminals = InlineArray<8, RawTerminal>(repeating: RawTerminal())
  }

  private let cleanUp: SharedValue<CleanUp>
  private let restoreConsole: SharedValue<(@convention(c) () -> Void)?>
  private let files: [OwnedFile]
  private let servesPasswords: Bool

  /// The daemon is ended once it has been stuck for this many seconds.
  private static var patience: Int { 10 }

  /// Call it before any thread starts and before much is loaded: the new process keeps a copy of this one's memory.
  init(files: [OwnedFile], servesPasswords: Bool, watchdog: Watchdog?) throws(Errno) {
    self.files = files
    self.servesPasswords = servesPasswords
    cleanUp = try SharedValue(CleanUp())
    restoreConsole = try SharedValue(nil)
    let lifeline = try FileDescriptor.pipe()
    let daemon = getpid()
    // With one root between them, the guardian follows the daemon through switch-root.
    if try systemCall(vitrine_fork_sharing_root) == 0 {
      detach(keeping: [lifeline.reading, watchdog?.alarm].compactMap { $0 } + files.map { $0.folder })
      let isStuck = sleep(untilClosed: lifeline.reading, orStuckBy: watchdog)
      if isStuck {
        kill(daemon, SIGKILL)
        // A daemon that is stuck in a driver may not die, but it will do nothing more.
        lifeline.reading.waitUntilReadable(atMost: .seconds(1))
      }
      undo(
        after: daemon, because: isStuck ? "was stuck for \(Self.patience) seconds and has been ended" : "ended abruptly"
      )
      _exit(0)
    }
    // Only the end of the process closes this.
    _ = Unmanaged.passRetained(lifeline.writing)
    CrashHandler.sharedCleanUp = restoreConsole
  }

  /// Says that the daemon has removed its files itself.
  func noteClosing() { cleanUp.value.hasClosed = true }

  /// Says what a terminal's settings were before it was made raw, or with nil that they have been put back.
  func remember(_ saved: termios?, ofTerminal path: String) {
    let terminals = cleanUp.value.terminals
    guard let slot = terminals.indices.first(where: { terminals[$0].name == (saved == nil ? path : "") }) else {
      return
    }
    var entry = RawTerminal()
    if let saved, path.utf8.count < entry.path.count {
      entry.saved = saved
      withUnsafeMutableBytes(of: &entry.path) { $0.copyBytes(from: path.utf8) }
    }
    cleanUp.value.terminals[slot] = entry
  }

  // MARK: In the guardian's process

  /// Takes another name and ignores polite signals, so that what is aimed at the daemon misses.
  private func detach(keeping kept: [FileDescriptor]) {
    ProcessName.replace(by: "@guard")
    setsid()
    for signal in [SIGTERM, SIGINT, SIGHUP] { vitrine_ignore_signal(signal) }
    FileDescriptor.closeAll(except: [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] + kept.map { $0.number })
  }

  /// Returns whether the daemon is stuck, and not gone.
  private func sleep(untilClosed lifeline: FileDescriptor, orStuckBy watchdog: Watchdog?) -> Bool {
    var requests = [lifeline.number, watchdog?.alarm.number ?? -1].map {
      pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
    }
    // The pause lets the daemon start before this process takes any of its time.
    guard !lifeline.waitUntilReadable(atMost: .milliseconds(250)) else { return false }
    ProgramFile.dropName()
    repeat {
      CodePages.release { while poll(&requests, nfds_t(requests.count), -1) <= 0 {} }
      if requests[0].revents != 0 { break }
      let isStuck = watchdog?.isStuck(throughout: Self.patience) { lifeline.waitUntilReadable(atMost: .seconds(1)) }
      if isStuck == true { return !lifeline.waitUntilReadable(atMost: 0) }
    } while !lifeline.waitUntilReadable(atMost: .milliseconds(250))
    return false
  }

  private func undo(after daemon: pid_t, because cause: String) {
    let terminals = cleanUp.value.terminals
    for slot in terminals.indices where !terminals[slot].name.isEmpty {
      Terminal.restore(terminals[slot].saved, at: terminals[slot].name)
    }
    let hasClosed = cleanUp.value.hasClosed
    if !hasClosed { standDown() }
    // These come late, since a stuck display driver can block them, as a stuck reader can the log.
    restoreConsole.value?()
    FramebufferConsole.bind(unboundBy: daemon, takingScreen: restoreConsole.value != nil)
    if !hasClosed { Log.write("the daemon \(cause); the console has been given back") }
  }

  /// Leaves the asking of passwords to others.
  private func standDown() {
    for file in files { file.remove() }
    // systemd passed over its own password agent when it saw the pid file, and does not look again.
    if servesPasswords && Files.kind(at: "/run/systemd/system") != nil {
      _ = system("systemctl --no-block start systemd-ask-password-console.path")
    }
  }
}
