// Events never draw. Timers, watches and commands only change layers and set flags. Once in each turn of the loop,
// `service` looks at how things stand and does what is due, and `setTimers` then works out when that will next be.

import CSystem
import VitrineCompositor
import VitrineModel
@_exported import VitrineSystem

#if !hasFeature(Embedded)
  import Dispatch
#endif

/// Keeps layer trees on the display: one for each output, each paced by its own vblank, asleep while nothing moves.
///
///     let runtime = Runtime(showing: LayerTree(root: layer))
///     runtime.run()
///
/// Layers belong to the thread that calls `run`. If that is the main thread, change them from the main actor, as in an
/// app. Completions, and timers and watches on `loop`, run there too. A change from another thread stops the program.
public final class Runtime {
  /// What the display is doing.
  public enum State: String, Sendable {
    /// A frame is on at least one screen.
    case showing
    /// There is no screen to draw on.
    case waiting
    /// Another program holds the display.
    case busy
    /// The screens are ours, but dark.
    case blanked
    /// The display is free for another program.
    case released
  }

  /// The loop that `run` turns. Add your own timers and watches to it.
  public let loop: EventLoop
  /// What the display was doing at the last turn of the loop.
  public private(set) var state = State.waiting
  /// Whether the picture that was released is known to be still up.
  public private(set) var retainsPicture = false
  /// Is called after `state` or `retainsPicture` has changed.
  public var onStateChange: (() -> Void)?
  /// The screens go dark after this long with no call of `wake`.
  public var blankingDelay: Nanoseconds? { didSet { blankTimer?.deadline = nil } }

  /// Why the display has ended `run`, as when a window's compositor has gone. Closing the window is no failure.
  public package(set) var failure: VitrineError?

  /// How long `release` waits for animations unless told otherwise: two seconds.
  public static var usualPatience: Nanoseconds { .seconds(2) }

  package let display: any Display
  /// Shows the screens while `display` is released, as a window does inside the program that has taken that over.
  package var guest: (any Display)? {
    didSet { if guest == nil && oldValue != nil && state == .released { forgetPictures() } }
  }
  /// The loop's time when the trees' was zero.
  package let epoch: Nanoseconds
  /// What to mark over each screen. Set it before the first frame.
  package var overlays: Overlays = []
  /// How many threads paint each screen, or nil for the usual number. Set it before the first frame.
  package var threadCount: Int?
  /// Is notified when a turn of the loop has brought screens and frames up to date.
  package let afterEachTurn = Observers()
  /// Once it is set, `resume` no longer takes the display back. A program that is ending could never free it again.
  package var isLeaving = false

  /// A call of `release` that has not completed yet.
  private struct PendingRelease {
    /// Whether `resume` has been called since the last `release`.
    var resumesAfterwards = false
    /// When animations stop where they are.
    var deadline: Nanoseconds
    var completions: [() -> Void]
    /// When the display is given up even if a slow driver has not taken the last frame.
    var finalDeadline: Nanoseconds { deadline + .seconds(1) }
  }

  /// Every screen that has been made, with an output or waiting for one.
  private var allScreens: [Screen] = []
  private var makeContent: (Size) -> ScreenContent?
  private let frameRateLimit: Int?
  private let background: Color
  private var pendingRelease: PendingRelease?
  private var frameTimer: EventLoop.Timer?
  private var blankTimer: EventLoop.Timer?
  private var stopSignals: SignalWatch?
  private var loopObservations: [Observers.Observation] = []
  private var isClosed = false

  /// `stopSignals` is from `watchStopSignals`, and is held until `close`.
  package init(
    display: any Display, loop: EventLoop, frameRateLimit: Int? = nil, background: Color = .black,
    stopSignals: SignalWatch? = nil, content: @escaping (Size) -> ScreenContent?
  ) {
    self.display = display
    self.loop = loop
    self.frameRateLimit = frameRateLimit
    self.background = background
    self.stopSignals = stopSignals
    makeContent = content
    epoch = loop.now
    // Waking the loop is enough, since every turn of it ends in `service`.
    frameTimer = EventLoop.Timer(on: loop) {}
    blankTimer = EventLoop.Timer(on: loop) { if display.use == .shown { display.use = .blanked } }
    loopObservations = [
      loop.afterEvents.add { [unowned(unsafe) self] in service() },
      loop.beforeSleeping.add { [unowned(unsafe) self] in setTimers() },
    ]
    if let problem = InstructionSetChoice.current.problem { Log.write(problem) }
  }

  /// Makes SIGTERM and SIGINT stop the loop.
  package static func watchStopSignals(on loop: EventLoop) -> SignalWatch? {
    try? SignalWatch([SIGTERM, SIGINT], on: loop) { _ in loop.stop() }
  }

  deinit { close() }

  /// The screens that are on an output now.
  public var screens: [Screen] { outputs.compactMap { output in allScreens.first { $0.output === output } } }

  /// Whether any screen is in the middle of a change or an animation.
  public var isMoving: Bool { allScreens.contains { $0.isMoving } }

  /// Whether the layers are on show, or would be if there were a screen.
  package var isSeen: Bool { guest != nil || (state != .released && state != .blanked) }

  /// How the first screen is turned, or last was.
  package var latestRotation: Rotation? { allScreens.first?.info?.rotation }

  /// Runs until `stop`, SIGTERM or SIGINT, and then closes. On the main thread, it serves the main actor and queue too.
  public func run() {
    loop.run()
    close()
  }

  #if !hasFeature(Embedded)
    /// Runs until `stop`, SIGTERM, SIGINT or the cancelling of its task, and then closes.
    @MainActor public func runAsync() async {
      await loop.runAsync()
      close()
    }

    /// Has the main thread do `work` soon. Any thread may call it, and the work is done in the order of the calls.
    public static func post(_ work: @escaping @MainActor () -> Void) { DispatchQueue.main.async(execute: work) }
  #endif

  /// Makes `run` return.
  public func stop() { loop.stop() }

  /// Lets go of the display for good, and gives the console back unless `keepingPicture` is set.
  ///
  /// SIGINT and SIGTERM act as usual again from here on. Keep the picture only just before exiting: until then, the
  /// kernel waits for this process to allow a terminal switch.
  public func close(keepingPicture: Bool = false) {
    guard !isClosed else { return }
    isClosed = true
    display.close(keepingPicture: keepingPicture)
    guest?.close(keepingPicture: false)
    loopObservations = []
    frameTimer = nil
    blankTimer = nil
    allScreens = []
    pendingRelease = nil
    onStateChange = nil
    stopSignals = nil
    state = .released
  }

  /// Shows other content on every screen, from the next frame on.
  public func replaceContent(by content: @escaping (Size) -> ScreenContent?) {
    makeContent = content
    for screen in allScreens {
      screen.replaceContent(by: content)
      follow(screen.tree)
    }
    loop.noteChange()
  }

  /// What the named output, or else the first, is showing, rendered again. That includes a picture left by `release`.
  public func snapshot(of name: String? = nil) -> Image? {
    if !isClosed { matchScreensToOutputs() }
    return (screens + allScreens).first { name == nil || $0.info?.name == name }?.snapshot(now: loop.now)
  }

  /// Ends blanking, and starts `blankingDelay` again.
  public func wake() {
    blankTimer?.deadline = nil
    if display.use == .blanked { display.use = .shown }
    loop.noteChange()
  }

  /// Frees the display for another program, and leaves the picture up until that replaces it.
  ///
  /// Animations, outros included, get up to `patience` to end or pause. `completion` runs once the display is free.
  public func release(patience: Nanoseconds = Runtime.usualPatience, completion: @escaping () -> Void = {}) {
    guard !isClosed else { return completion() }
    wake()
    for screen in allScreens { screen.owesFrame = true }
    // A day is as good as for ever, and cannot overflow.
    let deadline = loop.now + min(max(patience, 0), .seconds(86_400))
    if patience > 0 && display.use != .released && deadline < pendingRelease?.deadline ?? .max {
      // A tenth is left for the frames that start and end what the layers play.
      for screen in screens { screen.tree.leaveScreen(within: 0.9 * Double(deadline - loop.now) / 1e9) }
    }
    pendingRelease = PendingRelease(
      deadline: min(deadline, pendingRelease?.deadline ?? .max),
      completions: (pendingRelease?.completions ?? []) + [completion])
  }

  /// Takes the display back, as soon as it is free.
  public func resume() {
    guard pendingRelease == nil else {
      pendingRelease?.resumesAfterwards = true
      return
    }
    wake()
    guard !isClosed && !isLeaving else { return }
    if display.use == .released { for screen in allScreens { screen.tree.returnToScreen() } }
    display.use = .shown
  }

  // MARK: The work of each turn of the loop

  private var outputs: [any Output] { display.use == .released ? guest?.outputs ?? [] : display.outputs }

  private func service() {
    matchScreensToOutputs()
    for screen in allScreens {
      screen.catchUp(now: loop.now)
      if pendingRelease != nil { screen.endRest() }
      if nextUpdate(of: screen) ?? .max <= loop.now { screen.update(now: loop.now) }
    }
    releaseIfFinished()
    // A completion may have closed us.
    guard !isClosed else { return }
    matchScreensToOutputs()
    publishState()
    if !isClosed { afterEachTurn.notify() }
  }

  /// This comes after every party's `service`, since another runtime's completions may change our layers.
  private func setTimers() {
    // While another program has the display, nothing that we could do is worth a wake-up.
    let isAsleep = state == .released && guest == nil
    var next = isAsleep ? Int64.max : allScreens.reduce(.max) { min($0, nextUpdate(of: $1) ?? .max) }
    if let release = pendingRelease {
      next = min(next, [release.deadline, release.finalDeadline].first { $0 > loop.now } ?? .max)
      // A callback may have asked for the release since `service` looked.
      if display.use == .released ? !display.isChanging : isReadyToRelease { next = loop.now }
    }
    frameTimer?.deadline = next == .max ? nil : next
    if display.use != .shown || pendingRelease != nil {
      blankTimer?.deadline = nil
    } else if let blankingDelay, blankTimer?.deadline == nil {
      blankTimer?.fire(after: blankingDelay)
    }
  }

  private func nextUpdate(of screen: Screen) -> Nanoseconds? {
    isFrozen(screen) ? nil : screen.nextUpdate(now: loop.now)
  }

  /// Whether the screen has presented the frame that it will be released with.
  private func isFrozen(_ screen: Screen) -> Bool {
    guard let deadline = pendingRelease?.deadline, screen.output != nil, !screen.owesFrame else { return false }
    return loop.now >= deadline || !screen.maySettle(by: deadline, now: loop.now)
  }

  private var isReadyToRelease: Bool {
    guard let release = pendingRelease else { return false }
    return loop.now >= release.finalDeadline
      || !display.isChanging && screens.allSatisfy { isFrozen($0) && $0.output?.isSettled != false }
  }

  private func releaseIfFinished() {
    if isReadyToRelease { display.use = .released }
    guard let release = pendingRelease, display.use == .released, !display.isChanging else { return }
    pendingRelease = nil
    for completion in release.completions { completion() }
    if release.resumesAfterwards && pendingRelease == nil { resume() }
  }

  private func matchScreensToOutputs() {
    let outputs = outputs
    for screen in allScreens where !outputs.contains(where: { $0 === screen.output }) { screen.detach() }
    guard outputs.contains(where: { output in !allScreens.contains { $0.output === output } }) else { return }
    // A tree goes back to the connector that it was on. Only then are the rest shared out.
    for needsSameName in [true, false] {
      for output in outputs where !allScreens.contains(where: { $0.output === output }) {
        let spare = allScreens.first { $0.output == nil && (!needsSameName || $0.info?.name == output.info.name) }
        let screen = spare ?? (needsSameName ? nil : makeScreen(size: output.info.sceneSize))
        screen?.overlays = overlays
        screen?.threadCount = threadCount
        screen?.attach(to: output, frameRateLimit: frameRateLimit)
      }
    }
  }

  private func makeScreen(size: Size) -> Screen? { makeContent(size).map { addScreen(showing: $0, laidOutFor: size) } }

  /// Adds a screen that waits for the next free output. `size` is nil if the content is not laid out yet.
  @discardableResult
  package func addScreen(showing content: ScreenContent, laidOutFor size: Size?) -> Screen {
    let screen = Screen(content: content, size: size, background: background, epoch: epoch)
    screen.dropsLatePictures = !loop.isVirtual
    allScreens.append(screen)
    follow(screen.tree)
    return screen
  }

  private func follow(_ tree: LayerTree) {
    #if !hasFeature(Embedded)
      tree.onChange = { [loop] in loop.noteChange() }
    #endif
  }

  private func forgetPictures() { for screen in allScreens { screen.forgetPicture() } }

  private func publishState() {
    // Halfway through a change or a mode set, the display would seem to have no screen.
    let isLit = allScreens.contains { $0.output?.isLit == true }
    guard !display.isChanging, isLit || allScreens.allSatisfy({ $0.output?.isSettled != false }) else { return }
    let new: State =
      switch display.use {
      case .released: .released
      case .blanked: .blanked
      case .shown: isLit ? .showing : display.isInUse ? .busy : .waiting
      }
    let retains = new == .released && display.retainsPicture
    guard new != state || retains != retainsPicture else { return }
    if new == .released && retainsPicture && !retains { forgetPictures() }
    // The heap would hold on to the frames and caches that have been freed.
    if new == .released { malloc_trim(0) }
    state = new
    retainsPicture = retains
    onStateChange?()
  }
}
