import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// One connector's buffers, and the one commit that may be in flight for them.
final class KMSOutput: Output {
  /// A commit that failed for good. The output shows nothing more, and its device replaces it.
  struct Failure {
    enum Stage { case firstFrame, firstFlip, later }

    let error: Errno
    let stage: Stage
  }

  let info: OutputInfo
  let pipeline: Pipeline
  let configuration: Configuration
  private(set) var lastFlip: Flip?
  private(set) var failure: Failure?

  private let context: DeviceContext
  private var buffers: [DumbBuffer]
  private var shown: Int?
  private var flipping: (buffer: Int, token: UInt)?
  private var queued: (buffer: Int, damage: [PixelRect])?
  private var stage = Failure.Stage.firstFrame
  private var hasLostContents = false
  private var busySince: Int64?
  /// The flip that the watchdog last gave up on, until an event shows that they arrive again.
  private var lostToken: UInt?
  /// Either the watchdog for the flip in flight, or the pause before a refused commit is tried again.
  private var timer: EventLoop.Timer?

  /// `shown` is the index of a buffer that an earlier output left on screen.
  init(
    info: OutputInfo, pipeline: Pipeline, configuration: Configuration, buffers: [DumbBuffer], shown: Int?,
    context: DeviceContext
  ) {
    (self.info, self.pipeline, self.configuration) = (info, pipeline, configuration)
    (self.buffers, self.shown, self.context) = (buffers, shown, context)
    timer = EventLoop.Timer(on: context.loop) { [unowned(unsafe) self] in
      if let flipping { lostToken = flipping.token }
      finishFlip()
    }
  }

  var canPresent: Bool { freeBuffer != nil }
  var isSettled: Bool { flipping == nil && queued == nil }

  func takeLossOfContents() -> Bool {
    defer { hasLostContents = false }
    return hasLostContents
  }

  func present(damage: [PixelRect], paint: (Canvas) -> Void) {
    guard let index = freeBuffer else { return }
    paint(Canvas(pixels: buffers[index].memory.start, pitch: buffers[index].pitch, index: index))
    queued = (index, damage)
    if flipping == nil { commitQueued() }
  }

  /// Takes a flip event, which may be another output's.
  func receive(_ flip: Flip, token: UInt) {
    guard token == flipping?.token || token == lostToken else { return }
    lostToken = nil
    guard token == flipping?.token else { return }
    lastFlip = flip
    finishFlip()
  }

  /// Ends the output. Returns the buffer that is on screen, or about to be, and frees the others.
  func retire() -> DumbBuffer? {
    defer { (buffers, shown, flipping, queued, timer) = ([], nil, nil, nil, nil) }
    return (flipping?.buffer ?? shown).map { buffers[$0] }
  }

  private var freeBuffer: Int? {
    guard failure == nil, queued == nil else { return nil }
    return buffers.indices.first { $0 != flipping?.buffer && ($0 != shown || buffers.count == 1) }
  }

  private func finishFlip() {
    (shown, flipping) = (flipping?.buffer ?? shown, nil)
    timer?.deadline = nil
    commitQueued()
  }

  private func commitQueued() {
    guard let (index, damage) = queued else { return }
    do throws(Errno) {
      try commit(index, damage: damage)
      (queued, busySince, stage) = (nil, nil, stage == .firstFrame ? .firstFlip : .later)
    } catch {
      // Someone else's update is pending, or one whose event we lost, so there is no event to wait for.
      busySince = busySince ?? context.loop.now
      if error.code == EBUSY, context.loop.now - busySince! < .seconds(2) {
        timer?.fire(after: .milliseconds(8))
      } else {
        (queued, failure) = (nil, Failure(error: error, stage: stage))
        context.scanAgain()
      }
    }
  }

  private func commit(_ index: Int, damage: [PixelRect]) throws(Errno) {
    if buffers[index].memory.isLost { throw Errno(ENODEV) }
    if stage == .firstFrame {
      try pipeline.show(buffers[index], mode: configuration.mode)
      shown = index
      // bochs clears the start of video memory when it turns on, and the buffer that it is to show may lie there.
      hasLostContents = info.driver == "bochs-drm"
    } else if buffers.count == 1 && !pipeline.takesDamageClips {
      try pipeline.flush(buffers[index], damage: damage)
    } else {
      let token = context.nextToken()
      try pipeline.flip(to: buffers[index], damage: damage, token: token)
      flipping = (index, token)
      // A slow SPI panel takes a good part of a second. A driver that never answers should not cost that each frame.
      timer?.fire(after: .milliseconds(lostToken == nil ? 500 : 20))
    }
  }
}
