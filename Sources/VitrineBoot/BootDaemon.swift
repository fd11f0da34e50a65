import CSystem
import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// A `Daemon` with its part in a boot: the other protocols, progress, the service manager and the guardian.
package final class BootDaemon {
  let daemon: Daemon
  private let progress: BootProgress
  private let guardian: Guardian?
  private let handOver: HandOver
  private var files: [OwnedFile]
  private var plymouth: PlymouthService?
  private var updates: UpdateFollower?
  private var psplash: PsplashFIFO?
  private var notifier: ServiceNotifier?

  /// Returns when the daemon has ended. If `boot` says to detach, it returns only in the new process.
  package static func run(_ options: DaemonOptions, boot: BootOptions) throws(VitrineError) {
    // With no console, init starts us with no standard streams, and a socket must not take their numbers.
    for stream in 0...STDERR_FILENO where vitrine_fcntl(stream, F_GETFD, 0) < 0 { vitrine_open("/dev/null", O_RDWR, 0) }
    // The socket comes first, so that a second daemon is turned away before it has touched anything.
    let listener = boot.servesPlymouth ? try PlymouthServer.listen() : nil
    var starter: Starter?
    do { starter = boot.detaches ? try Starter(logFile: boot.logFile) : nil } catch {
      throw VitrineError("cannot go into the background: \(error.description)")
    }
    LogRelay.startIfNeeded()
    let running = try BootDaemon(options: options, boot: boot, listener: listener, loop: EventLoop())
    running.notifier = ServiceNotifier(runtime: running.daemon.player.runtime) { [unowned(unsafe) running] in
      starter?.dismiss()
      starter = nil
      running.progress.start()
      // Most of the code so far has loaded the scene and set up the display, and will not run again.
      guard boot.isSplash else { return }
      malloc_trim(0)
      CodePages.release()
    }
    // The service must hold the only reference, or the name would stay taken while the daemon lingers.
    _ = consume listener
    withExtendedLifetime(running) { running.daemon.run() }
    if let failure = running.daemon.player.runtime.failure { throw failure }
  }

  /// `listener` is Plymouth's socket.
  init(options: DaemonOptions, boot: BootOptions, listener: FileDescriptor?, loop: EventLoop) throws(VitrineError) {
    if boot.isSplash { ProcessName.setSurvival(in: boot.mode) }
    let pidFile = boot.pidFile.flatMap { path in Self.logging { () throws(FileError) in try OwnedFile(path: path) } }
    let fifo = boot.servesPsplash ? Self.logging { () throws(FileError) in try OwnedFile(path: PsplashFIFO.path) } : nil
    files = [pidFile, fifo].compactMap { $0 }
    let takesConsole = options.display.takesConsole && options.display.usesDevices
    if boot.isSplash { Self.becomeExpendable(loop, listener: listener) }
    guardian =
      boot.isSplash || takesConsole
      ? Self.startGuardian(files: files, servesPasswords: pidFile != nil, watchdog: loop.watchdog) : nil
    if takesConsole { FramebufferConsole.bindIfAbandoned() }
    Log.moveToBackground()
    do { daemon = try Daemon(options: options, loop: loop) } catch {
      // The files may be another daemon's, so the guardian must leave them.
      guardian?.noteClosing()
      throw error
    }

    let player = daemon.player
    let givenNames = options.offeredValues.map { $0.assignment.name } + options.values.map { $0.name }
    progress = BootProgress(player: player, options: boot, leavingAlone: givenNames)
    let updateScreen = UpdateScreen(daemon: daemon, progress: progress)
    updates = UpdateFollower(options: boot, player: player, screen: updateScreen)
    // Without a guardian, a kill would leave the console hidden for good.
    handOver = HandOver(daemon: daemon, patience: boot.handOverTimeout, hidesConsole: takesConsole && guardian != nil)
    if let listener {
      let consoles = Consoles(loop: loop, terminal: boot.terminal, guardian: guardian)
      let prompter = Prompter(player: player, consoles: consoles, watchesEscape: boot.terminal != nil || takesConsole)
      prompter.onConsoleNeed = { [unowned(unsafe) handOver] in handOver.isConsoleNeeded = $0 }
      handOver.onKeyboardFree = { prompter.takeKeyboardBack() }
      plymouth = PlymouthService(
        listener: listener, daemon: daemon, progress: progress, prompter: prompter, updateScreen: updateScreen,
        boot: boot)
    }
    if let fifo { psplash = Self.logging { () throws(FileError) in try PsplashFIFO(path: fifo.path, daemon: daemon) } }
    if let pidFile {
      Self.logging { () throws(FileError) in try Files.write(Array("\(getpid())\n".utf8), to: pidFile.path) }
    }

    daemon.onStateChange = { [unowned(unsafe) self] in
      plymouth?.stateChanged()
      handOver.stateChanged()
    }
    daemon.onHandOver = { [unowned(unsafe) self] in handOver.handle($0, subject: $1, reply: $2) }
    daemon.onLeaving = { [unowned(unsafe) self] in
      plymouth?.willRelease()
      progress.complete()
    }
    daemon.onClosing = { [unowned(unsafe) self] in close() }
  }

  private func close() {
    for file in files { file.remove() }
    files = []
    guardian?.noteClosing()
    psplash = nil
    updates = nil
    // The console would replace a picture that lingers. The guardian gives it back afterwards.
    if !daemon.isLingering { handOver.giveConsoleBack() }
    plymouth?.close()
  }

  private static func startGuardian(files: [OwnedFile], servesPasswords: Bool, watchdog: Watchdog?) -> Guardian? {
    do { return try Guardian(files: files, servesPasswords: servesPasswords, watchdog: watchdog) } catch {
      Log.write("nothing will restore the console if the daemon is killed: \(error.description)")
      return nil
    }
  }

  /// A daemon that has died is cleaned up after. One that is stuck would hold up password prompts, and one that fills the
  /// memory must not have the kernel kill something else.
  private static func becomeExpendable(_ loop: EventLoop, listener: FileDescriptor?) {
    loop.watchdog = try? Watchdog(listener: listener)
    try? FileDescriptor(path: "/proc/self/oom_score_adj", flags: O_WRONLY).write(Array("1000".utf8))
  }

  /// Runs a step that the daemon can do without, and logs its failure.
  @discardableResult
  private static func logging<Result>(_ step: () throws(FileError) -> Result) -> Result? {
    do { return try step() } catch {
      Log.write("going on without \(error.description)")
      return nil
    }
  }
}
