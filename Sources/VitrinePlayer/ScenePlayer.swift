import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

/// A scene on a runtime's screens. It passes on values from `set` and from sources, and lets them go stale in time.
///
///     let player = ScenePlayer(try Scene.load("rings")) { Runtime(content: $0) }
///     try player.set([("progress", "40%")])
///     player.runtime.run()
public final class ScenePlayer {
  /// Makes the runtime that shows `content`.
  public typealias RuntimeMaker = (_ content: @escaping (Size) -> ScreenContent?) -> Runtime

  /// The runtime that shows the scene.
  public let runtime: Runtime
  /// The scene that is showing.
  public private(set) var scene: Scene
  /// A theme's name or a file's path.
  package private(set) var sceneName = ""
  /// The values that the scene took before its first frame.
  package private(set) var startingValues: [ConfiguredValue] = []
  /// Is given each change of values that `set` has accepted.
  package var onSet: (([Assignment]) -> Void)?
  /// What serves the player, and lasts as long as it does.
  package var attendant: Observers.Observation?

  /// Only what has been set while it played, so that an edited default shows after a reload.
  private var assigned: [String: String] = [:]
  /// What was offered to a scene that lacks the value. A later scene may have it.
  private var unclaimedOffers: [String: String] = [:]
  private var feeds: [String: Feed] = [:]
  /// Sources rest and values do not go stale on screen while it is dark or belongs to another program.
  private var isSeen = true
  private var isQuiet = false
  private var loggedWarnings: Set<String> = []
  /// Whether the scene may have new warnings, or need its refresh at another time.
  private var hasChanged = true
  private var lateWarningCount = 0
  private let suspendedTimeAtStart: Nanoseconds
  private var refreshTimer: EventLoop.Timer?
  private var turns: Observers.Observation?
  private var clockJumps: WallClockWatch?

  /// Warnings may quote values, so a feeder could cause new ones for ever. Only this many are logged for one scene.
  private static var loggedWarningLimit: Int { 100 }

  /// Shows `scene` on the runtime that `makeRuntime` returns.
  public init(_ scene: Scene, makeRuntime: RuntimeMaker) {
    self.scene = scene
    runtime = makeRuntime(Self.content(of: scene))
    suspendedTimeAtStart = runtime.loop.suspendedTime
    refreshTimer = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in refresh() }
    turns = runtime.afterEachTurn.add { [unowned(unsafe) self] in finishTurn() }
    clockJumps = WallClockWatch(on: runtime.loop) { [unowned(unsafe) self] in restartSources() }
  }

  package convenience init(_ loaded: LoadedScene, makeRuntime: RuntimeMaker) {
    self.init(loaded.scene, makeRuntime: makeRuntime)
    adopt(loaded)
  }

  // MARK: Values

  /// Changes all of the values or none. A value that is set loses its source.
  public func set(_ values: [(name: String, text: String)]) throws(VitrineError) { try set(values, age: 0) }

  /// Changes one value, which is written as for `vitrine set`.
  public func set(_ name: String, to text: String) throws(VitrineError) { try set([(name, text)]) }

  /// Changes the values that a JSON object has something for, as `vitrine set --json` does.
  public func set(json: String) throws(VitrineError) { try set(try scene.assignments(fromJSON: json)) }

  /// Sets the values that a document has something for. One with nothing for this scene does not even wake the screen.
  package func set(_ update: JSONUpdate, age: Nanoseconds = 0) throws(VitrineError) {
    let values = try scene.assignments(for: update)
    if !values.isEmpty { try set(values, age: age) }
  }

  /// `age` is how long ago the values were true, which counts towards their going stale.
  package func set(_ values: [Assignment], age: Nanoseconds) throws(VitrineError) {
    // While another program has the screen, a change is over at once. Our next frame would otherwise show the old values.
    try scene.set(values, animated: runtime.state != .released || !runtime.screens.isEmpty)
    for (name, text) in values {
      assigned[name] = text
      detachSource(from: name)
      scene.backdate(name, by: age)
    }
    hasChanged = true
    onSet?(values)
    runtime.wake()
  }

  /// Moves a value on to its next option, or back to the one before, as if it had been set to that.
  public func step(_ name: String, backwards: Bool = false) throws(VitrineError) {
    try set([try scene.assignment(for: Step(name: name, isBackwards: backwards))])
  }

  /// Does what the scene's `keys` say. A press on a dark screen only lights it, since nobody could see what it changed.
  package func press(_ key: InputKey) throws(VitrineError) {
    guard let action = scene.keys.actions[key] else { throw VitrineError("the scene's `keys` do not name \(key.name)") }
    let wasDark = runtime.display.use == .blanked
    runtime.wake()
    guard !wasDark else { return }
    switch action {
    case .set(let assignments): try set(assignments)
    case .step(let move): try step(move.name, backwards: move.isBackwards)
    case .wake: break
    }
  }

  /// Has `source` keep a value up to date, in place of any other. Throws if the scene has no such value.
  public func attach(_ source: any ValueSource, to name: String) throws(VitrineError) {
    guard scene.declares(name) else { throw VitrineError("the scene has no value \(name.jsonQuoted)") }
    guard feeds[name]?.source !== source else { return }
    let feed = Feed(name: name, source: source)
    feeds[name] = feed
    assigned[name] = nil
    if isSeen { start(feed) }
  }

  /// Stops the value's source, if it has one. The value stays as it is.
  public func detachSource(from name: String) { feeds[name] = nil }

  /// What keeps the picture from being as it should, such as text that no font covers or a source that fails.
  public var warnings: [String] { scene.warnings + feeds.values.compactMap { $0.problem }.sorted() }

  /// Whether any source has yet to deliver for the first time.
  package var awaitsReadings: Bool { feeds.values.contains { $0.latest == nil } }

  /// Returns nil if the scene has no such value.
  package func value(of name: String) -> String? { scene.value(of: name) }

  /// Sets a value if the scene takes it. Scenes choose which of a boot's values they show.
  package func offer(_ name: String, _ text: String) {
    guard let old = value(of: name) else {
      unclaimedOffers[name] = text
      return
    }
    if old == text { assigned[name] = text } else { try? set([(name, text)]) }
  }

  // MARK: Reloading and switching

  /// What a value was last set to while a scene played, even if that was an earlier scene.
  package func assignedText(of name: String) -> String? { unclaimedOffers[name] ?? assigned[name] }

  /// Changes what the next scene will take over, and leaves this one as it is.
  package func prepareValues(_ changes: [ValueChange]) {
    for (name, text) in changes {
      assigned[name] = text
      unclaimedOffers[name] = nil
    }
  }

  /// Returns `request` with all that has been set so far. An edited scene need not take its old starting values.
  package func carryingValues(into request: SceneRequest) -> SceneRequest {
    var carrying = request
    carrying.offeredValues += request.values.map { ConfiguredValue(option: $0) }
    carrying.values = []
    carrying.carriedValues = assigned
    return carrying
  }

  /// Shows another scene, which takes over this one's values, sources and histories.
  package func replaceScene(by loaded: LoadedScene) {
    var loaded = loaded
    // These were set while the new scene was being loaded.
    for (name, text) in assigned where loaded.request.carriedValues[name] != text {
      loaded.offer((name, text), animated: true)
    }
    for (name, feed) in feeds {
      guard loaded.scene.declares(name) else {
        detachSource(from: name)
        continue
      }
      if let reading = feed.latest { feed.pass(reading, to: loaded.scene) }
    }
    refresh()
    loaded.scene.takeOverPast(of: scene)
    scene = loaded.scene
    loggedWarnings = []
    adopt(loaded)
    for (name, text) in unclaimedOffers where scene.declares(name) {
      unclaimedOffers[name] = nil
      offer(name, text)
    }
    refresh()
    runtime.replaceContent(by: Self.content(of: scene))
  }

  private func adopt(_ loaded: LoadedScene) {
    sceneName = loaded.request.name
    isQuiet = loaded.request.isQuiet
    startingValues =
      loaded.takenValues + loaded.request.values.map { ConfiguredValue(option: $0) }
    for (value, cause) in loaded.refusals {
      if !isQuiet { Log.write("passing over the value of \(value.name): \(cause)") }
      if assigned[value.name] == value.text { assigned[value.name] = nil }
    }
  }

  private static func content(of scene: Scene) -> (Size) -> ScreenContent? {
    { size in
      let instance = scene.makeInstance(size: size)
      var content = ScreenContent(tree: instance.tree, resize: { instance.resize(to: $0) }, close: { instance.close() })
      content.noteRotation = { instance.noteOutputRotation($0) }
      return content
    }
  }

  // MARK: Time

  /// Unlike an animation's time, it counts suspend: a reading is no fresher for the machine having slept.
  private var sceneTime: Nanoseconds {
    runtime.loop.now - runtime.epoch + runtime.loop.suspendedTime - suspendedTimeAtStart
  }

  private func refresh() {
    scene.refresh(at: sceneTime)
    hasChanged = true
  }

  private func finishTurn() {
    if isSeen != runtime.isSeen {
      isSeen.toggle()
      if isSeen { scene.restartCycles() }
      restartSources()
    }
    guard hasChanged || lateWarningCount != scene.lateWarningCount else { return }
    hasChanged = false
    lateWarningCount = scene.lateWarningCount
    logNewWarnings()
    refreshTimer?.deadline = nil
    guard let next = scene.nextRefresh else { return }
    // A value starts to age at the refresh that follows its setting, so one that is due runs even when unseen.
    let wait = next - sceneTime
    if isSeen || wait <= 0 { refreshTimer?.fire(after: max(wait, 0)) }
  }

  private func restartSources() {
    hasChanged = true
    for feed in feeds.values {
      feed.source.stop()
      if isSeen { start(feed) }
    }
  }

  private func start(_ feed: Feed) {
    feed.source.start(on: runtime.loop) { [unowned(unsafe) self, unowned(unsafe) feed] reading in
      feed.pass(reading, to: scene)
      hasChanged = true
      runtime.loop.noteChange()
    }
  }

  private func logNewWarnings() {
    guard !isQuiet, loggedWarnings.count < Self.loggedWarningLimit else { return }
    for warning in scene.warnings where loggedWarnings.insert(warning).inserted { Log.write(warning) }
  }
}
