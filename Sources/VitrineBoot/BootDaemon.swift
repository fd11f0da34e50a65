import CSystem
import VitrineDaemon
import VitrinePlayer
import VitrineRuntime
import VitrineScene
import VitrineSystem

/// A `Daemon` with its part in a boot: the other protocols, progress, the service manager and the guardian.
package final class BootDaemon {
  let daemon: Daemon
  private let progress: BootProgress
  private let guardian: Guardian?
  private var files: [OwnedFile]
  private var plymouth: PlymouthService?
  private var psplash: PsplashFIFO?
  private var notifier: ServiceNotifier?

  /// Returns when the daemon has ended. If `boot` says to detach, it returns only in the new process.
  package static func run(_ options: DaemonOptions, boot: BootOptions) throws(VitrineError) {
    // With no console, init starts us with no standard streams, and a socket must not take their numbers.
    for stream in 0...STDERR_FILENO where vitrine_fcntl(stream, F_GETFD, 0) < 0 { vitrine_open("/dev/null", O_RDWR, 0) }
    // First, so that a second daemon is turned away before it has touched anything.
    let listener = boot.servesPlymouth ? try PlymouthServer.listen() : nil
    var starter: Starter?
    do { starter = boot.detaches ? try Starter(logFile: boot.logFile) : nil } catch {
      throw VitrineError("cannot go into the background: \(error.description)")
    }
    let running = try BootDaemon(options: options, boot: boot, listener: listener, loop: EventLoop())
    running.notifier = ServiceNotifier(runtime: running.daemon.player.runtime) { [unowned(unsafe) running] in
      starter?.dismiss()
      starter = nil
      running.progress.start()
    }
    // The service must hold the only reference, or the name would stay taken while the daemon lingers.
    _ = consume listener
    withExtendedLifetime(running) { running.daemon.run() }
  }

  /// `listener` is Plymouth's socket.
  init(options: DaemonOptions, boot: BootOptions, listener: FileDescriptor?, loop: EventLoop) throws(VitrineError) {
    if boot.isSplash && (boot.mode.isEnding || Files.isSystemdInitrd) {
      ProcessName.markAsSurvivor()
    }
    let pidFile = boot.pidFile.flatMap { path in Self.logging { () throws(FileError) in try OwnedFile(path: path) } }
    let fifo = boot.servesPsplash ? Self.logging { () throws(FileError) in try OwnedFile(path: PsplashFIFO.path) } : nil
    files = [pidFile, fifo].compactMap { $0 }
    guardian = boot.isSplash ? Self.startGuardian(files: files, servesPasswords: pidFile != nil) : nil
    if boot.isSplash { Self.becomeExpendable(loop) }
    do { daemon = try Daemon(options: options, loop: loop) } catch {
      // They may be another daemon's.
      guardian?.forgetFiles()
      throw error
    }

    let player = daemon.player
    for value in boot.values {
      do { try player.set([value]) } catch {
        Log.write("passing over the value of \(value.name): \(error.description)")
      }
    }
    progress = BootProgress(player: player, options: boot)
    if let listener {
      let keyboard = Keyboard(loop: player.runtime.loop, terminal: boot.terminal, guardian: guardian)
      let hasConsole = boot.terminal != nil || (options.display.takesConsole && options.display.backend != .offscreen)
      let prompter = Prompter(player: player, keyboard: keyboard, watchesEscape: hasConsole)
      plymouth = PlymouthService(listener: listener, daemon: daemon, progress: progress, prompter: prompter, boot: boot)
    }
    if let fifo { psplash = Self.logging { () throws(FileError) in try PsplashFIFO(path: fifo.path, daemon: daemon) } }
    if let pidFile {
      Self.logging { () throws(FileError) in try Files.write(Array("\(getpid())\n".utf8), to: pidFile.path) }
    }

    daemon.onStateChange = { [unowned(unsafe) self] in plymouth?.stateChanged() }
    daemon.onLeaving = { [unowned(unsafe) self] in
      plymouth?.willRelease()
      return progress.complete()
    }
    daemon.onClosing = { [unowned(unsafe) self] in close() }
  }

  private func close() {
    for file in files { file.remove() }
    files = []
    guardian?.forgetFiles()
    psplash = nil
    plymouth?.close()
  }

  private static func startGuardian(files: [OwnedFile], servesPasswords: Bool) -> Guardian? {
    do { return try Guardian(files: files, servesPasswords: servesPasswords) } catch {
      Log.write("nothing will restore the console if the daemon is killed: \(error.description)")
      return nil
    }
  }

  /// A daemon that has died is cleaned up after. One that spins would hold up password prompts, and one that fills the
  /// memory must not have the kernel kill something else.
  private static func becomeExpendable(_ loop: EventLoop) {
    SpinAlarm.watch(loop)
    try? FileDescriptor(path: "/proc/self/oom_score_adj", flags: O_WRONLY).write(Array("1000".utf8))
  }

  /// For what the daemon can do without.
  @discardableResult
  private static func logging<Result>(_ step: () throws(FileError) -> Result) -> Result? {
    do { return try step() } catch {
      Log.write("going on without \(error.description)")
      return nil
    }
  }
}
