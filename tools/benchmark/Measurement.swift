import Foundation
import VitrineAssets
import VitrineCompositor
import VitrineModel

import class VitrineDisplay.ThreadPool

/// In milliseconds; by default this thread's processor time.
func now(on clock: clockid_t = CLOCK_THREAD_CPUTIME_ID) -> Double {
  var time = timespec()
  clock_gettime(clock, &time)
  return Double(time.tv_sec) * 1e3 + Double(time.tv_nsec) / 1e6
}

/// Frame times in milliseconds.
struct Timing {
  /// Frame 0, which starts with cold caches and paints everything.
  var first: Double
  var median, mean, p99: Double
  var passes: Int

  /// Each frame keeps its median over the passes, and the figures are then taken over the frames after the first.
  init(passes: [[Double]]) {
    let medians = passes[0].indices.map { frame in passes.map { $0[frame] }.percentile(50) }
    let frames = Array(medians.dropFirst())
    first = medians[0]
    median = frames.percentile(50)
    p99 = frames.percentile(99)
    mean = frames.reduce(0, +) / Double(frames.count)
    self.passes = passes.count
  }
}

extension [Double] {
  func percentile(_ rank: Double) -> Double {
    let ordered = sorted()
    let place = rank / 100 * Double(count - 1)
    let low = ordered[Int(place)]
    let high = ordered[Int(place.rounded(.up))]
    return low + (high - low) * (place - place.rounded(.down))
  }
}

extension Workload {
  /// Times each frame from its first property change to its last pixel. Every pass has a new tree, font and compositor,
  /// so that none profits from what an earlier one cached. `dump` is the start of a path for four frames as PNG.
  func measure(_ mode: Mode, on screen: Screen = Screen(), dump: String? = nil) throws -> Timing {
    let memory = UnsafeMutableRawPointer.allocate(byteCount: screen.bufferCount * screen.byteCount, alignment: 4096)
    defer { memory.deallocate() }
    var passes: [[Double]] = []
    while passes.count < 15 && passes.joined().reduce(0, +) < 800 {
      let stage = Stage(self, mode, on: screen, font: try FontList(), pixels: memory)
      stage.compositor.workers = ThreadPool(threadCount: screen.threadCount)
      let clock = screen.threadCount > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID
      let times = try (0..<Self.frameCount).map { frame in
        let start = now(on: clock)
        stage.update(to: frame)
        stage.paint(frame)
        let elapsed = now(on: clock) - start
        if let dump, passes.isEmpty, [0, 60, 120, 239].contains(frame) {
          let image = Image(width: screen.width, height: screen.height) {
            $0.baseAddress?.update(from: memory.assumingMemoryBound(to: UInt32.self), count: $0.count)
          }
          try image.writePNG(to: dump + String(format: "%03d.png", frame))
        }
        return elapsed
      }
      passes.append(times)
    }
    return Timing(passes: passes)
  }
}

/// The best of 40 batches, in microseconds a call.
func fastest(_ body: () -> Void) -> Double {
  (0..<40).reduce(.infinity) { best, _ in
    let start = now()
    for _ in 0..<20 { body() }
    return min(best, (now() - start) * 1000 / 20)
  }
}
