import Foundation
import TestSupport
import Testing
import VitrineCompositor
import VitrineDisplay
import VitrineModel
import VitrineRaster

/// Whatever happened before, a buffer ends up with the bytes that a new compositor paints from nothing.
struct IncrementalTests {
  /// `VITRINE_SEEDS=5000` looks harder.
  static let seedCount = Int(ProcessInfo.processInfo.environment["VITRINE_SEEDS"] ?? "") ?? 60

  @Test(arguments: 1...3) func randomEditsMatchAFullRepaint(bufferCount: Int) {
    for seed in 0..<Self.seedCount {
      guard replay(seed: 3 * seed + bufferCount, bufferCount: bufferCount, frames: 25) else { return }
    }
  }

  @Test func randomEditsMatchAFullRepaintInBlackAndWhite() {
    for seed in 0..<Self.seedCount {
      let format = [PixelFormat.mono, .xrgb8888.monochrome, .rgb565.monochrome][seed % 3]
      let hostility = seed % 4 == 3 ? 0.06 : 0
      guard replay(seed: 3_000_000 + seed, bufferCount: 1 + seed % 2, frames: 15, hostility: hostility, format: format)
      else { return }
    }
  }

  @Test func hostileNumbersNeitherTrapNorLeaveStalePixels() {
    for seed in 0..<Self.seedCount {
      guard replay(seed: 1_000_000 + seed, bufferCount: 2, frames: 10, hostility: 0.06) else { return }
    }
  }

  @Test func threadsPaintTheSameBytes() {
    for seed in 0..<3 {
      _ = replay(seed: seed, bufferCount: 1, frames: 4, size: (1200, 700), workers: ThreadPool(threadCount: 3))
    }
  }

  /// The tests above trust the presented layers. Here a twin gets the same edits, and lays out and presents every layer
  /// afresh for each frame, so a change that the model fails to pass on shows as a difference.
  @Test func theModelPassesOnEveryChange() {
    for seed in 0..<Self.seedCount {
      let lazy = Rendering()
      let eager = Rendering()
      var layers = RandomLayers(seed: 2_000_000 + seed, size: lazy.compositor.sceneSize)
      layers.editsWidgetParts = false
      func editBoth(_ edit: (inout RandomLayers, _ root: Layer) -> Void) {
        var twinLayers = layers
        edit(&twinLayers, eager.tree.root)
        edit(&layers, lazy.tree.root)
      }
      editBoth { layers, root in root.sublayers = (0..<3).map { _ in layers.layer() } }
      for frame in 0..<25 {
        editBoth { layers, root in
          root.transaction(disableActions: layers.random.chance(0.85)) { for _ in 0..<4 { layers.edit(root) } }
        }
        // A layer that moves to another parent starts afresh with all its descendants, and keeps its animations.
        let sublayers = eager.tree.root.sublayers
        let holder = Layer()
        eager.tree.root.addSublayer(holder)
        holder.sublayers = sublayers
        eager.tree.root.sublayers = sublayers
        guard lazy.picture().pixels == eager.picture().pixels else {
          Issue.record("seed \(seed), frame \(frame): the model has missed a change")
          return
        }
      }
    }
  }

  /// The animations of a transparent layer sleep, so where it was last presented depends on history.
  @Test func aTransparentSublayerChangesNoPixelWhereverItIs() {
    let pictures = [10.0, 70].map { x in
      let card = make(Layer(), rect(20.3, 20.3, 50, 50)) {
        $0.backgroundColor = .white
        $0.shadowOpacity = 1
        $0.shadowOffset = Size(width: 2.5, height: 2.5)
      }
      let ghost = make(Layer(), rect(x, 10, 20, 20)) {
        $0.backgroundColor = .black
        $0.opacity = 0
      }
      card.addSublayer(ghost)
      return Rendering(card).picture().pixels
    }
    let areEqual = pictures[0] == pictures[1]
    #expect(areEqual)
  }

  private func replay(
    seed: Int, bufferCount: Int, frames: Int, hostility: Double = 0, size: (Int, Int)? = nil,
    workers: ThreadPool? = nil,
    format: PixelFormat? = nil
  ) -> Bool {
    // The widest has two runs of tiles in a strip.
    let (width, height) = size ?? [(160, 128), (149, 101), (1071, 37), (200, 90)][seed % 4]
    let rotation = seed % 5 == 0 ? Rotation.allCases[seed / 5 % 4] : .upright
    let format = format ?? (seed % 7 == 0 ? [PixelFormat.rgb565, .rgb888, .xbgr8888][seed / 7 % 3] : .xrgb8888)
    let rowBytes = format.byteCount(ofPixels: width)
    let pitch = rowBytes + seed % 3 * 12
    func paint(_ compositor: Compositor, into bytes: inout [UInt8], buffer: Int = 0) {
      bytes.withUnsafeMutableBytes {
        compositor.paint(into: RenderTarget(pixels: $0.baseAddress!, pitch: pitch), buffer: buffer)
      }
    }

    let rendering = Rendering(Compositor(width: width, height: height, rotation: rotation, format: format))
    rendering.compositor.workers = workers
    // The new compositors below keep every offscreen. This one may have room for none, or for a few.
    if seed % 2 == 1 { rendering.compositor.offscreenBudget = [0, 150_000, 400_000][seed / 2 % 3] }
    var layers = RandomLayers(seed: seed, size: rendering.compositor.sceneSize)
    layers.hostility = hostility
    rendering.tree.root.sublayers = (0..<3).map { _ in layers.layer() }
    let blank = [UInt8](repeating: 0xA5, count: pitch * height)
    var buffers = [[UInt8]](repeating: blank, count: bufferCount)
    // A panel that takes only the reported damage.
    var panel = blank

    for frame in 0..<frames {
      for _ in 0..<layers.random.whole(1...2) {
        rendering.tree.transaction(disableActions: layers.random.chance(0.85)) {
          for _ in 0..<layers.random.whole(0...2) { layers.edit(rendering.tree.root) }
        }
        rendering.tree.advance(to: rendering.tree.time + 30_000_000)
        rendering.tree.deliverCompletions()
      }
      rendering.compositor.update(from: rendering.tree)
      paint(rendering.compositor, into: &buffers[frame % bufferCount], buffer: frame % bufferCount)
      let shown = buffers[frame % bufferCount]
      let limit = layers.random.pick([1, 4, 256])
      let damage = rendering.compositor.damage(limit: limit)
      rendering.compositor.clearDamage()
      for rect in damage {
        for start in stride(from: rect.minY * pitch, to: rect.maxY * pitch, by: pitch) {
          let first = format.bitLayout == nil ? format.byteCount(ofPixels: rect.minX) : rect.minX / 8
          let range = start + first..<start + format.byteCount(ofPixels: rect.maxX)
          panel.replaceSubrange(range, with: shown[range])
        }
      }

      let fresh = Compositor(
        width: width, height: height, rotation: rotation, format: format,
        instructionSet: layers.random.pick(InstructionSet.supported))
      fresh.read(rendering.tree.presentation.root)
      var expected = blank
      paint(fresh, into: &expected)
      let overlaps = damage.indices.contains { index in
        damage[..<index].contains { !$0.intersection(damage[index]).isEmpty }
      }
      let faults = [
        ("the buffer differs from a full repaint", memcmp(shown, expected, shown.count) != 0),
        ("the reported damage misses a change", memcmp(panel, expected, panel.count) != 0),
        ("the damage overlaps or passes its limit", overlaps || damage.count > limit),
        (
          "padding was written",
          (0..<height).contains { shown[$0 * pitch + rowBytes..<($0 + 1) * pitch].contains { $0 != 0xA5 } }
        ),
      ]
      if let fault = faults.first(where: \.1) {
        Issue.record("seed \(seed), frame \(frame): \(fault.0)")
        return false
      }
    }
    return true
  }
}
