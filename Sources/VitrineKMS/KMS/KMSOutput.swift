// A frame goes through three places: it is `queued` once painted, `flipping` once the driver has it, and `shown` once
// the driver's event has come. Each place holds one buffer, and a buffer in none of them is free to paint.
//
// A flip is made straight from the event loop, but only while the driver's last one returned promptly. Every other
// commit, and so also the first flip, goes through the card's `CommitQueue`.

import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// One connector's buffers, and the one commit that may be in flight for them.
final class KMSOutput: Output {
  /// How far the output has got. It tells what a failure is to be blamed on.
  enum Phase { case firstFrame, secondFrame, running }

  let info: OutputInfo
  let setup: OutputSetup
  private(set) var lastFlip: Flip?
  private(set) var phase = Phase.firstFrame
  /// Why a commit failed for good. The output then shows nothing more, and the next scan replaces it.
  private(set) var failure: Errno?

  /// Nil once retired, so that a screen which still holds this object does not keep the card open.
  private var pipeline: Pipeline?
  private var buffers: [DumbBuffer]
  private var shown: Int?
  private var flipping: (buffer: Int, token: UInt)?
  private var queued: (buffer: Int, damage: [PixelRect])?
  private var hasLostContents = false

  /// Nil while the card is lent to another thread. The loop may then read nothing that `retire` changes.
  private var queue: CommitQueue?
  private var isCommitting = false
  private var flipsPromptly = false
  /// The flip whose call has not returned yet, and its event if that has come first.
  private var earlyFlip: (token: UInt, event: Flip?)?
  /// The flip that the watchdog last gave up on, until an event shows that they arrive again.
  private var lostToken: UInt?
  private var busySince: Int64?
  /// Either the watchdog for the flip in flight, or the pause before a refused commit is tried again.
  private var timer: EventLoop.Timer?
  private var deadlineWhileLent: Int64?

  /// A flip that takes longer than this has slept, or the machine is so busy that one more thread does no harm.
  private static var promptFlipDuration: Int64 { .milliseconds(8) }

  /// `shown` is the index of a buffer that an earlier output left on screen.
  init(info: OutputInfo, setup: OutputSetup, pipeline: Pipeline, buffers: [DumbBuffer], shown: Int?) {
    self.info = info
    self.setup = setup
    self.pipeline = pipeline
    self.buffers = buffers
    self.shown = shown
  }

  var canPresent: Bool { freeBuffer != nil }
  var isLit: Bool { phase != .firstFrame }
  var isSettled: Bool { queue != nil && flipping == nil && queued == nil }
  /// It asks the driver, and so may block.
  var isCovered: Bool { isLit && !buffers.contains { pipeline?.isShowing($0) == true } }

  func takeLossOfContents() -> Bool {
    defer { hasLostContents = false }
    return hasLostContents
  }

  func present(damage: [PixelRect], paint: (ScanoutBuffer) -> Void) {
    guard let index = freeBuffer else { return }
    paint(ScanoutBuffer(pixels: buffers[index].memory.start, pitch: buffers[index].pitch, index: index))
    queued = (index, damage)
    commitQueued()
  }

  func joinLoop(through queue: CommitQueue) {
    self.queue = queue
    timer = EventLoop.Timer(on: queue.display.loop) { [unowned(unsafe) self] in
      if let flipping { lostToken = flipping.token }
      finishFlip()
    }
    timer?.deadline = deadlineWhileLent
    if deadlineWhileLent == nil { commitQueued() }
  }

  func leaveLoop() {
    deadlineWhileLent = timer?.deadline
    timer = nil
    queue = nil
  }

  /// Takes a flip event, which may be another output's.
  func receive(_ flip: Flip, token: UInt) {
    if token == earlyFlip?.token { earlyFlip?.event = flip }
    guard token == flipping?.token || token == lostToken else { return }
    lostToken = nil
    guard token == flipping?.token else { return }
    lastFlip = flip
    finishFlip()
  }

  /// Ends the output. Returns the buffer that is on screen, or about to be, and frees the others.
  func retire() -> DumbBuffer? {
    let last = (flipping?.buffer ?? shown).map { buffers[$0] }
    pipeline = nil
    buffers = []
    shown = nil
    flipping = nil
    queued = nil
    return last
  }

  private var freeBuffer: Int? {
    guard queue != nil, failure == nil, queued == nil else { return nil }
    return buffers.indices.first { $0 != flipping?.buffer && ($0 != shown || buffers.count == 1) }
  }

  private func finishFlip() {
    if let flipping { shown = flipping.buffer }
    flipping = nil
    timer?.deadline = nil
    commitQueued()
  }

  private func commitQueued() {
    guard let queue, let pipeline, let (index, damage) = queued, flipping == nil, !isCommitting else { return }
    let kind: Commit.Kind =
      if phase == .firstFrame {
        .modeSet(setup.mode)
      } else if buffers.count == 1 && !pipeline.takesDamageClips {
        .flush
      } else {
        .flip(token: queue.display.nextToken())
      }
    let commit = Commit(kind: kind, pipeline: pipeline, buffer: buffers[index], damage: damage)
    if case .flip = kind, flipsPromptly, queue.isIdle {
      finishCommit(kind, of: index, outcome: commit.send(timedBy: queue.display.kernel))
    } else if queue.takesJobs {
      isCommitting = true
      if case .flip(let token) = kind { earlyFlip = (token, nil) }
      queue.submit(commit) { [unowned(unsafe) self] in finishCommit(kind, of: index, outcome: $0) }
    }
  }

  private func finishCommit(_ kind: Commit.Kind, of index: Int, outcome: Commit.Outcome) {
    let earlyEvent = earlyFlip?.event
    earlyFlip = nil
    isCommitting = false
    if case .flip = kind { flipsPromptly = outcome.duration < Self.promptFlipDuration }
    if let error = outcome.error { return retryOrFail(after: error) }
    queued = nil
    busySince = nil
    phase = phase == .firstFrame ? .secondFrame : .running

    switch kind {
    case .modeSet:
      shown = index
      // bochs clears the start of video memory when it turns on, and the buffer that it is to show may lie there.
      hasLostContents = info.driver == "bochs-drm"
    case .flush: break
    case .flip(let token):
      flipping = (index, token)
      // A slow SPI panel takes a good part of a second. A driver that never answers should not cost that each frame.
      timer?.fire(after: .milliseconds(lostToken == nil ? 500 : 20))
      if let earlyEvent { receive(earlyEvent, token: token) }
    }
  }

  private func retryOrFail(after error: Errno) {
    guard let display = queue?.display else { return }
    let since = busySince ?? display.loop.now
    busySince = since
    if error.code == EBUSY, display.loop.now - since < .seconds(2) {
      // Someone else's update is pending, or one whose event we lost, so there is no event to wait for.
      timer?.fire(after: .milliseconds(8))
    } else {
      queued = nil
      failure = error
      display.scanAgain()
    }
  }
}
