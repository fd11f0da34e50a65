import VitrineCompositor
import VitrineModel
import VitrineRaster
import VitrineSystem

/// How one output's frames have gone.
public struct FrameStatistics: Sendable {
  /// Frames sent to the display. One in which nothing changed is not sent.
  public internal(set) var shown = 0
  /// Frames that an animation wanted and that were not ready in time.
  public internal(set) var missed = 0
  /// The time taken to make and send a frame.
  public internal(set) var lastTime: Nanoseconds = 0
  /// The most that `lastTime` has been.
  public internal(set) var longestTime: Nanoseconds = 0
  var totalTime: Nanoseconds = 0

  /// The mean of `lastTime` over the frames shown.
  public var meanTime: Nanoseconds { totalTime / Int64(max(shown, 1)) }
}

/// A layer tree and the output that it is on. The tree outlives the output, and moves to the next that appears.
public final class Screen {
  /// The output that it is on, or was last on.
  public private(set) var info: OutputInfo?
  /// How its frames have gone, over all the outputs that it has been on.
  public private(set) var statistics = FrameStatistics()
  /// The layers that it shows.
  public var tree: LayerTree { content.tree }
  /// Whether frames are paced by a real vblank and not by a timer.
  public var followsVblank: Bool { attachment?.pacer.followsVblank ?? false }

  /// An output, and the state that lasts only while the screen is on it.
  private struct Attachment {
    let output: any Output
    var pacer: FramePacer
    /// When the output's `frameInterval` allows another frame.
    var endOfRest = Nanoseconds.min
  }

  private var content: ScreenContent
  private var attachment: Attachment?
  private var compositor: Compositor?
  private var overlay: Overlay?
  /// The size that the content is laid out for; nil before its first output.
  private var size: Size?
  private var background: Color
  /// Since when each frame has asked for the next at once; nil at rest.
  private var motionStart: Nanoseconds?
  /// Since when the tree has moved with no pause as long as `shortestPause`; nil during such a pause.
  private var lastPauseEnd: Nanoseconds?
  /// The loop's time when the tree's was zero.
  private let epoch: Nanoseconds

  /// With no output, the tree moves on only this often, so that its completions still come.
  private static var unseenInterval: Nanoseconds { .milliseconds(250) }

  /// Artwork often holds a frame or two where its loop closes, which nobody sees as a pause.
  private static var shortestPause: Nanoseconds { .milliseconds(150) }

  /// `size` is what `content` is laid out for, if that is known.
  init(content: ScreenContent, size: Size?, background: Color, epoch: Nanoseconds) {
    self.content = content
    self.size = size
    self.background = background
    self.epoch = epoch
  }

  deinit { content.close() }

  var output: (any Output)? { attachment?.output }
  /// Whether the output shows anything other than the tree as it is now, or is about to.
  var isMoving: Bool { attachment != nil && (wantsFrameAtOnce || attachment?.output.isSettled == false) }
  /// While this is set, a frame is made whether or not the tree asks for one.
  var owesFrame = false
  /// A change to these takes effect when the screen is next attached.
  var overlays: Overlays = []
  var threadCount: Int?
  /// On a real clock, a frame goes out without the pictures that are still being decoded.
  var dropsLatePictures = false

  private var wantsFrameAtOnce: Bool { owesFrame || tree.nextChange ?? .max <= tree.time }

  /// Whether waiting until `deadline` may give a better frame to stop on. Times are the loop's.
  func maySettle(by deadline: Nanoseconds, now: Nanoseconds) -> Bool {
    // An endless animation may pause, as a shimmer does. One that has run for long, as a spinner has, will not.
    let endsInTime = tree.nextStop ?? .max <= deadline - epoch
    let mayPause = motionStart != nil && now - (lastPauseEnd ?? now) < Runtime.usualPatience
    return endsInTime || mayPause
  }

  func attach(to output: any Output, frameRateLimit: Int?) {
    let new = output.info
    let pacer = FramePacer(
      refreshPeriod: new.refreshPeriod, bufferCount: new.bufferCount, frameRateLimit: frameRateLimit)
    attachment = Attachment(output: output, pacer: pacer)
    motionStart = nil
    owesFrame = true
    if new.size != info?.size || new.rotation != info?.rotation || new.format != info?.format { compositor = nil }
    compositor?.invalidate()
    info = new
    let hasNewTraits = tree.traits != new.traits
    tree.traits = new.traits
    if size != new.sceneSize || hasNewTraits { content.resize(new.sceneSize) }
    size = new.sceneSize
    content.noteRotation(new.rotation)
    overlay = nil
  }

  func detach() {
    attachment = nil
    compositor?.rest()
  }

  /// Lets the next frame out without waiting for the output's `frameInterval`, since there may be no later one.
  func endRest() { attachment?.endOfRest = .min }

  /// Frees the last frame's display list and caches.
  func forgetPicture() { compositor = nil }

  func replaceContent(by make: (Size) -> ScreenContent?) {
    guard let new = make(size ?? .zero) else { return }
    content.close()
    content = new
    if let info {
      if tree.traits != info.traits {
        tree.traits = info.traits
        content.resize(info.sceneSize)
      }
      content.noteRotation(info.rotation)
    }
    compositor = nil
    overlay = nil
    motionStart = nil
    lastPauseEnd = nil
    owesFrame = true
  }

  /// Takes in what has happened to the output.
  func catchUp(now: Nanoseconds) {
    guard let output = attachment?.output else { return }
    attachment?.pacer.note(output.lastFlip, now: now)
    if output.takeLossOfContents() {
      compositor?.invalidate()
      owesFrame = true
    }
  }

  /// When `update` next has work, on the loop's clock. It is nil if there is none, or if it must wait for a flip.
  func nextUpdate(now: Nanoseconds) -> Nanoseconds? {
    let change = tree.nextChange.map { $0 > .max - epoch ? .max : $0 + epoch }
    guard let output = attachment?.output else {
      return change.map { max($0, epoch + tree.time + Self.unseenInterval) }
    }
    guard output.canPresent, let wanted = wantsFrameAtOnce ? now : change else { return nil }
    return max(wanted, attachment?.pacer.earliestStart ?? now, attachment?.endOfRest ?? now)
  }

  /// Makes and presents one frame, or with no output just moves the tree on.
  func update(now: Nanoseconds) {
    if let output = attachment?.output, let time = planFrame(now: now) {
      let start = SystemClock.monotonic
      owesFrame = false
      if let compositor = compose(at: time, isFrame: true), compositor.hasDamage || !output.isLit {
        present(compositor, on: output)
        compositor.clearDamage()
        if output.info.frameInterval > 0 { attachment?.endOfRest = now + min(output.info.frameInterval, .max / 4) }
        record(frameTime: SystemClock.monotonic - start)
      }
    } else {
      tree.advance(to: now - epoch)
      // Nothing else empties the list, which holds on to removed layers.
      tree.presentation.takeChanges { _ in }
    }
    tree.deliverCompletions()
    motionStart = attachment != nil && wantsFrameAtOnce ? motionStart ?? now : nil
    let pauses = (tree.nextChange ?? .max) - Self.shortestPause >= tree.time
    lastPauseEnd = attachment == nil || pauses ? nil : lastPauseEnd ?? now
    catchUp(now: now)
  }

  /// The picture as of `now`, or the one that was left up.
  func snapshot(now: Nanoseconds) -> Image? {
    evaluate(at: now)
    let picture = compositor?.snapshot()
    return info?.isFlipped == true ? picture?.flipped() : picture
  }

  /// Commits and evaluates the tree at `now`, between frames. The next frame shows whatever that changes.
  ///
  /// A screen that rests between frames keeps the picture that it has.
  package func evaluate(at now: Nanoseconds) {
    guard let attachment, now >= attachment.endOfRest, let current = compose(at: now, isFrame: false) else { return }
    owesFrame = owesFrame || current.hasDamage
  }

  private func present(_ compositor: Compositor, on output: any Output) {
    let height = output.info.size.height
    let isFlipped = output.info.isFlipped
    let damage = compositor.damage(limit: OutputInfo.damageLimit)
    output.present(damage: isFlipped ? damage.map { $0.flipped(within: height) } : damage) { buffer in
      compositor.paint(into: isFlipped ? buffer.flippedTarget(height: height) : buffer.target, buffer: buffer.index)
    }
  }

  private func planFrame(now: Nanoseconds) -> Nanoseconds? {
    guard var pacer = attachment?.pacer else { return nil }
    let missed = pacer.missedFrames
    let time = pacer.planFrame(now: now, continuesMotion: motionStart != nil && !tree.traits.isStill)
    statistics.missed.tally(pacer.missedFrames - missed)
    attachment?.pacer = pacer
    return time
  }

  private func compose(at time: Nanoseconds, isFrame: Bool) -> Compositor? {
    if compositor == nil, let info {
      compositor = Compositor(
        width: info.size.width, height: info.size.height, rotation: info.rotation, format: info.format,
        instructionSet: InstructionSetChoice.current.instructionSet)
      compositor?.background = background
      compositor?.workers = ThreadPool(threadCount: threadCount)
    }
    tree.advance(to: time - epoch)
    if overlay == nil, !overlays.isEmpty, let size { overlay = Overlay(overlays, over: tree, size: size) }
    overlay?.update(isFrame: isFrame)
    if overlay?.wantsFrame == true { owesFrame = true }
    compositor?.waitsForPictures = !(isFrame && dropsLatePictures) || tree.traits.isStill
    compositor?.update(from: overlay?.presentation ?? tree.presentation)
    if compositor?.hasLatePictures == true { owesFrame = true }
    return compositor
  }

  private func record(frameTime: Nanoseconds) {
    statistics.shown.tally()
    statistics.lastTime = frameTime
    statistics.longestTime = max(statistics.longestTime, frameTime)
    statistics.totalTime += frameTime
  }
}
