import VitrineModel
import VitrineSystem

/// Decodes frames at one size, on a thread that runs only while some are lacking.
///
/// An animation that is small enough is decoded once and kept. Of any other, only the frames on screen and the next
/// few are held.
final class FrameFeed: PictureFeed {
  private let source: DeferredPictures
  private let reduction: Reduction
  private let keepsAll: Bool
  /// How many frames are decoded ahead of each that is shown.
  private let lead: Int

  /// This guards all that follows.
  private let monitor = Monitor()
  private var ready: [Int: Image] = [:]
  /// The frames to decode, the most urgent first.
  private var queue: [Int] = []
  /// Where playing has gone back, as at the end of a loop within the animation: from which frame, and to which.
  private var jumps: [Int: Int] = [:]
  /// This is nil while the thread has it.
  private var idleDecoder: DeferredPictures.Decoder?

  /// The most bytes of an animation that is kept whole, and about the most that are decoded ahead.
  private static var budget: Int { 16 << 20 }

  init(of source: DeferredPictures, reducedBy reduction: Reduction, firstFrame: Image?) {
    let largest = source.sizes.reduce(0) { max($0, 4 * reduction.applied(to: $1).pixelCount) }
    self.source = source
    self.reduction = reduction
    keepsAll = source.sizes.count <= Self.budget / largest
    lead = min(max(Self.budget / largest, 1), 4)
    ready[0] = firstFrame
    idleDecoder = source.makeDecoder()
  }

  func take(_ frame: Int, after shown: Int?, waits: Bool) -> (image: Image, frame: Int)? {
    schedule {
      if let shown, frame < shown, !keepsAll { jumps[shown] = frame }
      if waits && ready[frame] == nil { queue = [frame] }
    }
    func mayGoOn() -> Bool { !waits || ready[frame] != nil }
    return monitor.wait(until: mayGoOn) {
      if let image = ready[frame] { return (image, frame) }
      func age(_ other: Int) -> Int { (frame - other + source.sizes.count) % source.sizes.count }
      let newest = ready.min { age($0.key) < age($1.key) }
      return newest.flatMap { age($0.key) < age(shown ?? 0) ? ($0.value, $0.key) : nil }
    }
  }

  func prepare(_ frames: [Int]) {
    schedule {
      var wanted: [Int] = []
      var isWanted = Set<Int>()
      var next = frames
      for _ in 0...lead {
        let step = next.filter { isWanted.insert($0).inserted }
        wanted += step
        next = step.map { ($0 + 1) % source.sizes.count } + step.compactMap { jumps[$0] }
        // A jump counts against the lead, or a few of them would make it grow threefold.
        if wanted.count > (lead + 1) * frames.count { break }
      }
      if !keepsAll { ready = ready.filter { isWanted.contains($0.key) } }
      queue = wanted.filter { ready[$0] == nil }
    }
  }

  /// Makes a change under the lock, and starts the thread if that leaves work for it.
  private func schedule(_ change: () -> Void) {
    let decoder = monitor.withLock {
      change()
      return queue.isEmpty ? nil : idleDecoder.take()
    }
    if let decoder { Background.runOnThread { self.work(with: decoder) } }
  }

  private func work(with decoder: @escaping DeferredPictures.Decoder) {
    while let frame = nextFrame(orReturn: decoder) {
      let decoded = source.decode(frame, reducedBy: reduction, with: decoder)
      let image = decoded.map { Image($0, hasDigests: source.sizes.count > 1) } ?? source.preview
      monitor.announce { ready[frame] = image }
    }
  }

  private func nextFrame(orReturn decoder: @escaping DeferredPictures.Decoder) -> Int? {
    monitor.withLock {
      queue.removeAll { ready[$0] != nil }
      if queue.isEmpty { idleDecoder = decoder }
      return queue.isEmpty ? nil : queue.removeFirst()
    }
  }
}
