import VitrineAssets
import VitrineCompositor
import VitrineControl
@_exported import VitrineDisplay
@_exported import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// A screen in memory, with the device's runtime and compositor behind it and a clock that moves only when told to.
///
/// It refreshes 60 times a second. Unlike on a device, a change starts at the instant when it is made and not at the
/// next refresh. So the picture at a given time does not depend on which other times were looked at.
public final class Stage {
  /// The screen, as it is at the start.
  public struct Setup: Sendable {
    /// The framebuffer's size, before rotation.
    public var size: PixelSize
    /// How the scene is turned on its way to the framebuffer.
    public var rotation: Rotation
    /// How the framebuffer packs its pixels.
    public var format: PixelFormat
    /// The least seconds between two frames. Above zero the screen acts as e-paper does, and pictures show what it shows.
    public var frameInterval: Double
    /// What lies under the root layer.
    public var background: Color
    package var isPluggedIn = true
    package var overlays: Overlays = []
    /// With nil, only the pictures that are asked for are painted.
    var painting: Painting?

    /// The default is an upright 800x480 screen.
    public init(
      width: Int = 800, height: Int = 480, rotation: Rotation = .upright, format: PixelFormat = .xrgb8888,
      frameInterval: Double = 0, background: Color = .black
    ) {
      size = PixelSize(width: width, height: height)
      self.rotation = rotation
      self.format = format
      self.frameInterval = frameInterval
      self.background = background
    }
  }

  /// Makes a stage work as `show` does, to be timed: it paints every frame, and a change waits for the next one.
  struct Painting {
    /// Frames a second.
    let frameRate: Int
    let threadCount: Int
  }

  /// What was sent to the display over some time.
  public struct Activity: Equatable, Sendable {
    /// A frame in which nothing changed is not sent.
    public internal(set) var frames = 0
    /// The smallest rectangle of the framebuffer that holds all their damage.
    public internal(set) var damage = PixelRect.empty
    /// The area of their damage, added up.
    public internal(set) var damagedPixels = 0
  }

  /// The latest time on a stage's clock, in seconds.
  public static var longestRun: Int { 3600 }
  /// The most frames a second that can be rendered or timed.
  static var highestFrameRate: Int { 240 }

  private let display: OffscreenDisplay
  private let runtime: Runtime
  private var turnObservation: Observers.Observation?
  private let player: ScenePlayer?

  private var activity = Activity()

  /// Shows a layer, which becomes the root of a new tree and fills the screen.
  public convenience init(_ layer: Layer, on setup: Setup = Setup()) throws(VitrineError) {
    let display = try Self.makeDisplay(setup)
    let runtime = Self.makeRuntime(display, setup) { size in
      let tree = LayerTree(root: layer)
      tree.defaultFont = try? FontList()
      tree.resize(to: size)
      return ScreenContent(tree: tree)
    }
    self.init(display, runtime, player: nil, on: setup)
    showFirstFrame()
  }

  /// Shows a theme, a scene file or a picture. Built-in values such as the clock are fixed samples unless they are set.
  public convenience init(
    scene: String, values: [String: String] = [:], widgets: [WidgetType] = [], on setup: Setup = Setup()
  ) throws(VitrineError) {
    var request = SceneRequest(name: scene, values: Self.assignments(values))
    request.options.widgets = widgets
    try self.init(loading: request, on: setup)
    showFirstFrame()
  }

  /// Loads a scene, and leaves its first frame to `showFirstFrame`.
  convenience init(loading request: SceneRequest, on setup: Setup) throws(VitrineError) {
    let display = try Self.makeDisplay(setup)
    let loaded = try VitrineError.wrapping(request.load)
    let player = ScenePlayer(loaded) { Self.makeRuntime(display, setup, content: $0) }
    self.init(display, player.runtime, player: player, on: setup)
  }

  private init(_ display: OffscreenDisplay, _ runtime: Runtime, player: ScenePlayer?, on setup: Setup) {
    self.display = display
    self.runtime = runtime
    self.player = player
    if setup.painting == nil {
      turnObservation = runtime.afterEachTurn.add { [unowned(unsafe) self] in
        for screen in self.runtime.screens { screen.evaluate(at: now) }
      }
    }
    display.onPresent = { [unowned(unsafe) self] damage in
      activity.frames += 1
      for rect in damage {
        activity.damage = activity.damage.union(rect)
        activity.damagedPixels.tally(rect.width * rect.height)
      }
    }
  }

  deinit { runtime.close() }

  /// Has the kernel supply the buffer's pages now, and not one by one during the first frame.
  func makeBufferResident() {
    for output in display.outputs { (output as? MemoryOutput)?.clear() }
  }

  func showFirstFrame() {
    run(until: 0)
    activity = Activity()
  }

  /// Returns what was sent to the display since the last call.
  func takeActivity() -> Activity {
    defer { activity = Activity() }
    return activity
  }

  // MARK: The clock

  /// Seconds since the first frame.
  public var time: Double { Double(now) / 1e9 }

  /// Plays every frame up to a time in seconds, and returns what was sent to the display since the last call.
  ///
  /// Throws if the time has passed or is later than `longestRun`.
  @discardableResult
  public func advance(to seconds: Double) throws(VitrineError) -> Activity {
    guard (0...Double(Self.longestRun)).contains(seconds), Nanoseconds((seconds * 1e9).rounded()) >= now else {
      throw VitrineError("the clock can go to \(now.secondsText) to \(Self.longestRun) seconds, not to \(seconds)")
    }
    run(until: Nanoseconds((seconds * 1e9).rounded()))
    return takeActivity()
  }

  /// Does as `advance(to:)` does, counting from now.
  @discardableResult
  public func advance(by seconds: Double) throws(VitrineError) -> Activity { try advance(to: time + seconds) }

  /// Whether no layer will change until something is set.
  public var isIdle: Bool { nextChange == nil }

  /// When a layer next changes, in seconds. It is the present time while anything moves, and nil when idle.
  public var nextChange: Double? { tree?.nextChange.map { Double($0) / 1e9 } }

  package var now: Nanoseconds { runtime.loop.now }

  package func run(until time: Nanoseconds) { runtime.loop.run(until: time) }

  // MARK: What is on it

  /// The files that its scene was read from.
  package var sourceFiles: [String] { player?.scene.sourceFiles.map { $0.path } ?? [] }

  /// What did not fit in the last frame of a scene.
  package var layoutProblems: [Problem] { player?.scene.layoutProblems ?? [] }

  /// The layers on the screen, with all changes so far committed. There are none while the screen is unplugged.
  public var tree: LayerTree? {
    run(until: now)
    return runtime.screens.first?.tree
  }

  /// The first layer with this name, depth first.
  public func layer(named name: String) -> Layer? {
    var pending = tree.map { [$0.root] } ?? []
    while let layer = pending.popLast() {
      if layer.name == name { return layer }
      pending += layer.sublayers.reversed() + (layer.mask.map { [$0] } ?? [])
    }
    return nil
  }

  /// Changes a scene's values as `vitrine set` does: together and animated, or not at all.
  public func set(_ values: [String: String]) throws(VitrineError) { try set(assignments: Self.assignments(values)) }

  package func set(assignments: [Assignment]) throws(VitrineError) { try scenePlayer().set(assignments) }

  /// Changes a scene's values as `vitrine set --json` does.
  public func set(json: String) throws(VitrineError) {
    for update in try JSONUpdate.all(in: Array(json.utf8)) { try scenePlayer().set(update) }
  }

  /// Moves a value on to its next option, or back to the one before, as `vitrine step` does.
  public func step(_ name: String, backwards: Bool = false) throws(VitrineError) {
    try scenePlayer().step(name, backwards: backwards)
  }

  /// Presses one of the scene's `keys`, such as `KEY_ENTER` or `tap`.
  public func press(_ name: String) throws(VitrineError) {
    guard let key = InputKey(name: name) else { throw VitrineError("a key is \(Notation.key.expectation)") }
    try scenePlayer().press(key)
  }

  func scenePlayer() throws(VitrineError) -> ScenePlayer {
    guard let player else { throw VitrineError("only a scene has values; set the properties of layers directly") }
    return player
  }

  /// The picture at this instant, as it is scanned out. An unplugged screen is black.
  public func image() -> Image {
    run(until: now)
    if isPluggedIn, let image = runtime.snapshot() { return image }
    return Image(width: size.width, height: size.height) { $0.initialize(repeating: 0xFF00_0000) }
  }

  // MARK: The display

  /// The framebuffer's size, before rotation.
  public var size: PixelSize { display.info.size }

  /// Acts like plugging in a monitor of another size.
  public func resize(to size: PixelSize) throws(VitrineError) {
    try Self.check(size)
    display.info.size = size
  }

  /// Setting it acts like turning the monitor.
  public var rotation: Rotation {
    get { display.info.rotation }
    set { display.info.rotation = newValue }
  }

  /// Setting it acts like plugging in a monitor with another format.
  public var format: PixelFormat {
    get { display.info.format }
    set { display.info.format = newValue }
  }

  /// As in `Setup`. Setting it acts like plugging in another panel.
  public var frameInterval: Double {
    get { Double(display.info.frameInterval) / 1e9 }
    set { display.info.frameInterval = Self.interval(newValue) }
  }

  /// Animations go on while it is false.
  public var isPluggedIn: Bool {
    get { display.isPluggedIn }
    set { display.isPluggedIn = newValue }
  }

  private static func interval(_ seconds: Double) -> Nanoseconds {
    Nanoseconds((seconds.clamped(to: 0...Double(longestRun)) * 1e9).rounded())
  }

  private static func check(_ size: PixelSize) throws(VitrineError) {
    guard size.isAllowed else {
      throw VitrineError("a screen is \(Notation.size.expectation), not \(size.description)")
    }
  }

  private static func makeDisplay(_ setup: Setup) throws(VitrineError) -> OffscreenDisplay {
    if let problem = InstructionSetChoice.current.problem { throw VitrineError(problem) }
    try check(setup.size)
    var options = DisplayOptions()
    // The runtime takes only a monitor's usual refresh rates, so a fast one is asked for, and then the frames are limited.
    options.mode.fallback = .size(setup.size, hertz: setup.painting == nil ? nil : Self.highestFrameRate)
    options.rotation.fallback = setup.rotation
    options.format = setup.format
    options.frameInterval = interval(setup.frameInterval)
    let display = OffscreenDisplay(options: options, paintsFrames: setup.painting != nil)
    display.isPluggedIn = setup.isPluggedIn
    return display
  }

  private static func makeRuntime(
    _ display: OffscreenDisplay, _ setup: Setup, content: @escaping (Size) -> ScreenContent?
  ) -> Runtime {
    let runtime = Runtime(
      display: display, loop: EventLoop(clock: .virtual), frameRateLimit: setup.painting?.frameRate,
      background: setup.background, content: content)
    runtime.threadCount = setup.painting?.threadCount
    runtime.overlays = setup.overlays
    return runtime
  }

  private static func assignments(_ values: [String: String]) -> [Assignment] {
    values.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
  }
}

extension Notation<Nanoseconds> {
  /// Reads a time that a stage's clock can reach.
  package static var stageTime: Notation { time(atMost: Stage.longestRun) }
}

extension Notation<Int> {
  package static var frameRate: Notation { wholeNumber(in: 1...Stage.highestFrameRate) }
}
