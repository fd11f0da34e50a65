import CSystem
import VitrineModel
import VitrineSystem

/// Decodes frames at one size, on threads that run only while some are lacking.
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
  private var inProgress: Set<Int> = []
  /// Each thread takes one. A second is needed only when the first falls behind.
  private var idleDecoders: [DeferredPictures.Decoder]

  /// The most bytes of an animation that is kept whole, and about the most that are decoded ahead.
  private static var budget: Int { 16 << 20 }

  init(of source: DeferredPictures, reducedBy reduction: Reduction, firstFrame: Image?) {
    let largest = source.sizes.reduce(0) { max($0, 4 * reduction.applied(to: $1).pixelCount) }
    self.source = source
    self.reduction = reduction
    keepsAll = source.sizes.count <= max(Self.budget / largest, 1)
    lead = min(max(Self.budget / largest, 1), 4)
    ready[0] = firstFrame
    let threadCount = source.areIndependent ? min(max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1), 3) : 1
    idleDecoders = (0..<threadCount).map { _ in source.makeDecoder() }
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
      queue = wanted
    }
  }

  /// Makes a change under the lock, and starts a thread if that leaves work for one.
  private func schedule(_ change: () -> Void) {
    let job: (frame: Int, decoder: DeferredPictures.Decoder)? = monitor.withLock {
      change()
      guard !idleDecoders.isEmpty, let frame = claimFrame() else { return nil }
      return (frame: frame, decoder: idleDecoders.removeLast())
    }
    if let job { Background.runOnThread { self.work(from: job.frame, with: job.decoder) } }
  }

  private func work(from first: Int, with decoder: @escaping DeferredPictures.Decoder) {
    var next: Int? = first
    while let frame = next {
      let decoded = source.decode(frame, reducedBy: reduction, with: decoder)
      let image = decoded.map { Image($0, hasDigests: source.sizes.count > 1) } ?? source.preview
      monitor.announce {
        ready[frame] = image
        inProgress.remove(frame)
        next = claimFrame()
        if next == nil { idleDecoders.append(decoder) }
      }
    }
  }

  /// Call this under the lock.
  private func claimFrame() -> Int? {
    queue.removeAll { ready[$0] != nil || inProgress.contains($0) }
    guard !queue.isEmpty else { return nil }
    inProgress.insert(queue[0])
    return queue.removeFirst()
  }
}
