import CSystem
import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineRuntime
import VitrineScene
import VitrineSystem

/// Shows a scene and carries out the commands that come over the control socket.
package final class Daemon {
  package let player: ScenePlayer
  /// Is called after the runtime's state has changed.
  package var onStateChange: () -> Void = {}
  /// Is called before the display is given up, in time for a last change to show.
  package var onLeaving: () -> Void = {}
  /// Is called, perhaps twice, when the display is free and no more commands will be taken.
  package var onClosing: () -> Void = {}
  /// Carries out a step of a kiosk application's unit.
  package var onHandOver: (HandOverStep, _ subject: String, @escaping (Reply) -> Void) -> Void = { $2(.ok()) }
  /// Whether the daemon has quit, and stays only for its picture's sake.
  package private(set) var isLingering = false

  /// While it is set, no input device is read, so that no key of an answer reaches the scene.
  package var isPrompting: Bool {
    get { buttons.isPrompting }
    set { buttons.isPrompting = newValue }
  }

  private let buttons: ButtonGate
  private let server: ControlServer?
  private let loader: SceneLoader
  private let configuration: Configuration
  private let sources = DeviceSources()
  private let socketPath: String
  private var cover: Cover?
  private var hangUps: SignalWatch?
  /// Replies to `resume` that wait for another program to let go.
  private var resumers: [(Reply) -> Void] = []
  private var resumeTimer: EventLoop.Timer?
  private var quitTimer: EventLoop.Timer?
  private var runtime: Runtime { player.runtime }

  /// The fallback is shown if the scene takes longer than this many seconds. `plymouthd` returns after five.
  private static var loadingPatience: Int64 { 4 }

  package init(options: DaemonOptions, loop: EventLoop = EventLoop()) throws(VitrineError) {
    // The socket comes first, so that a second daemon is turned away before it has touched the display.
    socketPath = options.socketPath ?? ControlSocket.defaultPaths[0]
    server = try Self.listen(options).map { ControlServer(listener: $0, loop: loop) }
    var request = SceneRequest(name: options.scene, values: options.values)
    request.options = .live
    request.choice = options.sceneKey ?? options.scene
    configuration = options.configuration
    request.offeredValues = options.offeredValues
    loader = SceneLoader(request: request, loop: loop, watchesFiles: options.watchesFiles)
    let first = try Self.loadFirstScene(request, fallback: options.fallbackScene, with: loader, on: loop)
    player = ScenePlayer(first) { Runtime(options: options.display, loop: loop, content: $0) }
    buttons = ButtonGate(player: player)
    if !options.waitsForDisplay { runtime.display.finishChanging(within: .seconds(5)) }
    if !options.waitsForDisplay && runtime.display.outputs.isEmpty {
      throw runtime.failure ?? VitrineError("there is no free display")
    }

    runtime.blankingDelay = options.blankingDelay
    runtime.onStateChange = { [unowned(unsafe) self] in stateChanged() }
    loader.carryValues = { [unowned(unsafe) self] request, changes in
      player.prepareValues(changes)
      return player.carryingValues(into: request)
    }
    loader.onLoad = { [unowned(unsafe) self] in show($0) }
    server?.handler = { [unowned(unsafe) self] in handle($0, reply: $1) }
    hangUps = try? SignalWatch([SIGHUP], on: loop) { [unowned(unsafe) self] _ in loader.load() }
    resumeTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in giveUpResuming() }
    quitTimer = EventLoop.Timer(on: loop) { loop.stop() }
    sources.attach(to: player)
    // The first frame shows the readings that are quick to take.
    loop.waitForJobs(atMost: .milliseconds(100)) { player.awaitsReadings }
    try options.onStart(player)
  }

  /// Returns after `quit`, SIGTERM or SIGINT, with the display and the socket given up.
  package func run() {
    runtime.run()
    cover = nil
    onClosing()
    server?.close()
  }

  /// Lets changes such as the bar's finish on screen, calls `released` when the display is free, and ends the daemon.
  ///
  /// With `retain`, the process stays for as long as its picture does.
  package func quit(retain: Bool, released: @escaping () -> Void = {}) {
    runtime.isLeaving = true
    // A driver that is stuck never frees the display.
    if quitTimer?.deadline == nil { quitTimer?.fire(after: Runtime.usualPatience + .seconds(1)) }
    release(now: false) { [unowned(unsafe) self] in
      released()
      if retain { linger() } else { runtime.stop() }
    }
  }

  /// Reads the scene again, in the background. If that fails, the old one stays up.
  package func reload(completion: @escaping (VitrineError?) -> Void) { loader.load(completion: completion) }

  /// The name by which `switchScene` finds the present scene again.
  package var sceneChoice: String { loader.current.choice }

  /// Loads a theme or a configured scene in the background. It takes over the values that have been set, with `changes`.
  package func switchScene(
    to name: String, changing changes: [ValueChange] = [], completion: @escaping (VitrineError?) -> Void
  ) {
    loader.load(SceneChoice(name: name, changes: changes, configuration: configuration)) { [player] error in
      if error == nil { player.runtime.wake() }
      completion(error)
    }
  }

  private static func loadFirstScene(
    _ request: SceneRequest, fallback: String?, with loader: SceneLoader, on loop: EventLoop
  ) throws(VitrineError) -> LoadedScene {
    let fallback = fallback == request.name ? nil : fallback
    var outcome: Result<LoadedScene, LoadFailure>?
    loader.onLoad = { outcome = $0 }
    loader.load()
    loop.waitForJobs(atMost: fallback.map { _ in .seconds(loadingPatience) }) { outcome == nil }
    let cause: String
    switch outcome {
    case .success(let loaded): return loaded
    case .failure(let failure): cause = failure.description
    case nil: cause = "its files have not been read within \(loadingPatience) seconds"
    }
    guard let fallback else { throw VitrineError(cause) }
    Log.write("showing \(fallback) in place of \(request.name):")
    Log.writeLine(cause)
    var substitute = request
    substitute.name = fallback
    return try VitrineError.wrapping(substitute.load)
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

  private func handle(_ request: Request, age: Nanoseconds = 0, reply: @escaping (Reply) -> Void) {
    switch request {
    case .set(let values):
      reply(Reply { () throws(VitrineError) in try player.set(values, age: age) })
    case .json(let update):
      reply(Reply { () throws(VitrineError) in try player.set(update, age: age) })
    case .aged(let age, let change):
      handle(change, age: age, reply: reply)
    case .step(let step):
      reply(Reply { () throws(VitrineError) in try player.step(step.name, backwards: step.isBackwards) })
    case .press(let key):
      reply(Reply { () throws(VitrineError) in try player.press(key) })
    case .status(let json):
      let report = StatusReport(player: player, isCovered: isCovered, buttonProblems: buttons.problems)
      reply(.ok(json ? [report.json] : report.lines))
    case .screenshot(let output):
      reply(runtime.snapshot(of: output).map { .image($0) } ?? .error("nothing is on \(output ?? "screen")"))
    case .reload:
      reload { error in reply(error.map { .error($0.description) } ?? .ok()) }
    case .switchScene(let name):
      switchScene(to: name) { error in reply(error.map { .error($0.description) } ?? .ok()) }
    case .release(let now):
      release(now: now) { reply(.ok()) }
    case .resume:
      resume(reply: reply)
    case .invite(let user):
      cover = cover ?? Cover(player: player, controlPath: socketPath)
      if let cover { reply(cover.invite(user: user)) }
    case .quit(retain: false):
      reply(.ok())
      quit(retain: false)
    case .quit(retain: true):
      quit(retain: true) { reply(.ok()) }
    case .handOver(let step, let subject):
      onHandOver(step, subject, reply)
    }
  }

  private func show(_ outcome: Result<LoadedScene, LoadFailure>) {
    switch outcome {
    case .success(let loaded):
      let verb = loaded.request.name == player.sceneName ? "reloaded" : "switched to"
      sources.detachUnused(by: loaded.scene, from: player)
      player.replaceScene(by: loaded)
      sources.attach(to: player)
      buttons.sceneChanged()
      Log.write("\(verb) \(player.sceneName)")
    case .failure(let failure):
      Log.write("keeping the old scene:")
      Log.writeLine(failure.description)
    }
  }

  // MARK: Hand-over

  /// Frees the display for another program. Unless `now` is set, changes finish on screen first.
  package func release(now: Bool, completion: @escaping () -> Void) {
    onLeaving()
    answerResumers(.error("the display was released again"))
    runtime.release(patience: now ? 0 : Runtime.usualPatience, completion: completion)
  }

  /// Whether the console has been put over our picture. No event tells of that, but any new frame undoes it.
  private var isCovered: Bool {
    runtime.state == .showing && runtime.display.use == .shown && !runtime.isMoving
      && runtime.display.isPictureIntact() == false
  }

  private func resume(reply: @escaping (Reply) -> Void) {
    guard !isCovered else { return runtime.release(patience: 0) { [unowned(unsafe) self] in resume(reply: reply) } }
    let wasReleased = runtime.display.use == .released
    runtime.resume()
    guard wasReleased || !resumers.isEmpty else { return reply(.ok()) }
    // A program that has just been told to stop may hold the display a moment longer.
    resumers.append(reply)
    resumeTimer?.fire(after: .seconds(2))
  }

  /// A daemon that went on waiting would snatch the display whenever the other program restarts.
  private func giveUpResuming() {
    // A slow driver is no reason to give up.
    guard runtime.display.isInUse else { return answerResumers(.ok()) }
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
    quitTimer?.deadline = nil
    cover = nil
    isLingering = true
    onClosing()
    server?.close()
    if !runtime.display.retainsPicture { stopLingering() }
  }

  private func stopLingering() {
    runtime.close(keepingPicture: true)
    runtime.stop()
  }

  private func stateChanged() {
    onStateChange()
    buttons.update()
    if runtime.state == .showing || runtime.state == .waiting { answerResumers(.ok()) }
    if isLingering && !runtime.retainsPicture { stopLingering() }
  }
}
