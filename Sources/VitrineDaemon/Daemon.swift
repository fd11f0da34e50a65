import CSystem
import VitrineControl
import VitrineModel
import VitrinePlayer
import VitrineRuntime
import VitrineScene
import VitrineSystem

/// What `vitrine show` was asked for.
package struct DaemonOptions {
  /// A theme's name or a file's path.
  package var scene: String
  /// Shown if `scene` cannot be loaded.
  package var fallbackScene: String?
  package var values: [Assignment] = []
  package var display = DisplayOptions()
  /// Left out: the default, which the daemon can do without.
  package var socketPath: String?
  package var socketGroup: String?
  /// Whether to go on without the control socket whatever keeps us from it, even another daemon.
  package var canDoWithoutSocket = false
  /// Is given the player before the first frame and the first command.
  package var onStart: (ScenePlayer) throws(VitrineError) -> Void = { _ in }
  package var watchesFiles = false
  package var waitsForDisplay = true
  package var blankingDelay: Nanoseconds?

  package init(scene: String) { self.scene = scene }
}

/// Shows a scene and carries out the commands that come over the control socket.
package final class Daemon {
  package let player: ScenePlayer
  /// Called after the runtime's state has changed.
  package var onStateChange: () -> Void = {}
  /// Called before the display is given up. Returns whether it has started a change that is worth waiting for.
  package var onLeaving: () -> Bool = { false }
  /// Called, perhaps twice, when the display is free and no more commands will be taken.
  package var onClosing: () -> Void = {}

  private let options: DaemonOptions
  private let server: ControlServer?
  private var hangUps: SignalWatch?
  private var clockJumps: WallClockWatch?
  private var fileWatch: FileWatch?
  private var watchedFiles: Set<String> = []
  /// Replies to `resume` that wait for another program to let go.
  private var resumers: [(Reply) -> Void] = []
  private var resumeTimer: EventLoop.Timer?
  private var isLingering = false
  private var runtime: Runtime { player.runtime }

  package init(options: DaemonOptions, loop: EventLoop = EventLoop()) throws(VitrineError) {
    self.options = options
    Log.dropsLinesWhenStalled = true
    // First, so that a second daemon is turned away before it has touched the display.
    server = try Self.listen(options).map { ControlServer(listener: $0, loop: loop) }
    player = try Self.makePlayer(options, loop: loop)
    if !options.waitsForDisplay { runtime.display.finishChanging(within: .seconds(5)) }
    if !options.waitsForDisplay && runtime.display.outputs.isEmpty { throw VitrineError("there is no free display") }
    runtime.blankingDelay = options.blankingDelay
    runtime.onStateChange = { [unowned(unsafe) self] in stateChanged() }
    server?.handler = { [unowned(unsafe) self] in handle($0, reply: $1) }
    hangUps = try? SignalWatch([SIGHUP], on: loop) { [unowned(unsafe) self] _ in reload() }
    clockJumps = try? WallClockWatch(on: loop) { [unowned(unsafe) self] in player.rereadSources() }
    resumeTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in giveUpResuming() }
    watchFiles()
    try options.onStart(player)
  }

  /// Returns after `quit`, SIGTERM or SIGINT, with the display and the socket given up.
  package func run() {
    runtime.run()
    onClosing()
    server?.close()
  }

  /// Ends the daemon. With `retain`, it calls `released` when the display is free, and stays while the picture does.
  package func quit(retain: Bool, released: @escaping () -> Void = {}) {
    guard retain || onLeaving() else { return runtime.stop() }
    release(now: false) { [unowned(unsafe) self] in
      released()
      if retain { linger() } else { runtime.stop() }
    }
  }

  private static func makePlayer(_ options: DaemonOptions, loop: EventLoop) throws(VitrineError) -> ScenePlayer {
    do {
      return try ScenePlayer(source: options.scene, options: .live, values: options.values) {
        Runtime(options: options.display, loop: loop, content: $0)
      }
    } catch {
      guard let fallback = options.fallbackScene, fallback != options.scene else { throw error }
      Log.write("showing \(fallback) in place of \(options.scene):")
      Log.writeLine(error.description)
      var options = options
      options.scene = fallback
      return try makePlayer(options, loop: loop)
    }
  }

  private static func listen(_ options: DaemonOptions) throws(VitrineError) -> SocketListener? {
    let path = options.socketPath ?? ControlSocket.defaultPaths[0]
    do {
      return try SocketListener(path: path, group: options.socketGroup)
    } catch {
      let cause = if case .other(let cause) = error { cause } else { "another daemon is already running there" }
      if !options.canDoWithoutSocket && error == .alreadyServed {
        throw VitrineError("another daemon is already running on \(path)")
      }
      if !options.canDoWithoutSocket && (options.socketPath != nil || options.socketGroup != nil) {
        throw VitrineError("cannot listen on \(path): \(cause)")
      }
      Log.write("cannot listen on \(path), so no commands will be taken: \(cause)")
      return nil
    }
  }

  private func handle(_ request: Request, reply: @escaping (Reply) -> Void) {
    switch request {
    case .set(let values):
      do { try player.set(values) } catch { return reply(.error(error.description)) }
      reply(.ok())
    case .status(let json):
      let report = StatusReport(player: player)
      reply(.ok(json ? [report.json] : report.lines))
    case .screenshot(let output):
      reply(runtime.snapshot(of: output).map { .image($0) } ?? .error("nothing is on \(output ?? "screen")"))
    case .reload:
      reply(reload())
    case .release(let now):
      release(now: now) { reply(.ok()) }
    case .resume:
      resume(reply: reply)
    case .quit(retain: false):
      reply(.ok())
      quit(retain: false)
    case .quit(retain: true):
      quit(retain: true) { reply(.ok()) }
    }
  }

  @discardableResult
  private func reload(afterSave: Bool = false) -> Reply {
    // A new watch would miss a save that was made during the reload, so the old one stays if it can.
    defer { if !afterSave || filesToWatch != watchedFiles { watchFiles() } }
    do {
      try player.reload()
    } catch {
      Log.write("keeping the old scene:")
      Log.writeLine(error.description)
      return .error(error.description)
    }
    Log.write("reloaded \(player.source)")
    return .ok()
  }

  private var filesToWatch: Set<String> { Set(player.files + player.files.compactMap(Files.resolve)) }

  private func watchFiles() {
    guard options.watchesFiles else { return }
    do {
      fileWatch = try FileWatch(player.files, on: runtime.loop) { [unowned(unsafe) self] in reload(afterSave: true) }
      watchedFiles = filesToWatch
    } catch {
      Log.write("cannot watch the scene's files: \(error.description)")
    }
  }

  // MARK: Hand-over

  package func release(now: Bool, completion: @escaping () -> Void) {
    _ = onLeaving()
    answerResumers(.error("the display was released again"))
    runtime.release(patience: now ? 0 : Runtime.usualPatience, completion: completion)
  }

  private func resume(reply: @escaping (Reply) -> Void) {
    let wasReleased = runtime.display.use == .released
    runtime.resume()
    guard wasReleased || !resumers.isEmpty else { return reply(.ok()) }
    // A program that has just been told to stop may hold the display a moment longer.
    resumers.append(reply)
    resumeTimer?.fire(after: .seconds(2))
  }

  /// To go on waiting would snatch the display whenever the other program restarts.
  private func giveUpResuming() {
    answerResumers(.error("the display is in use by another program"))
    runtime.release(patience: 0)
  }

  private func answerResumers(_ answer: Reply) {
    for reply in resumers { reply(answer) }
    resumers = []
    resumeTimer?.deadline = nil
  }

  /// Most kernels take a picture down when its owner ends, so we stay, without our socket, until it is replaced.
  private func linger() {
    onClosing()
    server?.close()
    isLingering = true
    if !runtime.display.retainsPicture { stopLingering() }
  }

  private func stopLingering() {
    runtime.close(keepingPicture: true)
    runtime.stop()
  }

  private func stateChanged() {
    player.planRefresh()
    onStateChange()
    if runtime.state == .showing || runtime.state == .waiting { answerResumers(.ok()) }
    if isLingering && !runtime.retainsPicture { stopLingering() }
  }
}
