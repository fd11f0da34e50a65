import Foundation
import VitrineAssets
import VitrineCompositor
import VitrineModel
import VitrineRaster

import class VitrineDisplay.ThreadPool

/// In milliseconds; by default this thread's processor time.
func now(on clock: clockid_t = CLOCK_THREAD_CPUTIME_ID) -> Double {
  var time = timespec()
  clock_gettime(clock, &time)
  return Double(time.tv_sec) * 1e3 + Double(time.tv_nsec) / 1e6
}

enum Mode: String, CaseIterable {
  /// Every pixel is repainted, with only glyphs, shadows and gradient tables cached.
  case full
  /// Normal operation.
  case incremental
}

/// The output that a workload is drawn for.
struct Screen {
  var width = 1920
  var height = 1080
  var rotation = Rotation.upright
  var format = PixelFormat.xrgb8888
  var bufferCount = 1
  var instructionSet = InstructionSet.best
  /// With more than one, the time measured is the wall clock's.
  var threadCount = 1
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
    let pitch = screen.width * screen.format.bytesPerPixel
    let memory = UnsafeMutableRawPointer.allocate(
      byteCount: screen.bufferCount * pitch * screen.height, alignment: 4096)
    defer { memory.deallocate() }
    var passes: [[Double]] = []
    while passes.count < 15 && passes.joined().reduce(0, +) < 800 {
      let compositor = Compositor(
        width: screen.width, height: screen.height, rotation: screen.rotation, format: screen.format,
        instructionSet: screen.instructionSet)
      compositor.workers = ThreadPool(threadCount: screen.threadCount)
      let clock = screen.threadCount > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID
      let tree = LayerTree(root: Layer())
      let show = try start(in: tree, size: compositor.sceneSize)
      let times = try (0..<Self.frameCount).map { frame in
        let buffer = frame % screen.bufferCount
        let start = now(on: clock)
        tree.transaction(disableActions: true) { show(frame) }
        tree.advance(to: Nanoseconds(frame) * 1_000_000_000 / 60)
        if mode == .full { compositor.forgetPaintedWork() }
        compositor.update(from: tree)
        compositor.paint(
          into: RenderTarget(pixels: memory + buffer * pitch * screen.height, pitch: pitch), buffer: buffer)
        compositor.clearDamage()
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

  /// Workloads are laid out for 1920x1080, and scaled to cover any other screen.
  private func start(in tree: LayerTree, size: Size) throws -> (Int) -> Void {
    tree.resize(to: Size(width: 1920, height: 1080))
    let scale = max(size.width / 1920, size.height / 1080)
    tree.root.position = Point(x: size.width / 2, y: size.height / 2)
    tree.root.transform = .init(scaleX: scale, y: scale)
    return build(tree.root, try FontList())
  }
}
