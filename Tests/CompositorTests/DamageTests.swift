import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel

/// Damage stays close to what really changed. `IncrementalTests` shows that it never falls short.
struct DamageTests {
  private func area(_ rects: [PixelRect]) -> Int { rects.reduce(0) { $0 + $1.width * $1.height } }

  private func stage(_ layers: Layer...) -> Stage {
    let stage = Stage(Compositor(width: 1920, height: 1080), layers)
    stage.step()
    return stage
  }

  @Test func nothingChangedMeansNoDamage() {
    let layer = make(Layer(), rect(10, 10, 50, 50)) { ($0.backgroundColor, $0.shadowOpacity) = (.white, 1) }
    let stage = stage(layer)
    #expect(stage.step().isEmpty)
    #expect(stage.step { layer.position.x += 1e-6 }.isEmpty)
    #expect(!stage.compositor.hasDamage)
  }

  @Test func aGrowingMaskDamagesOnlyItsEnd() {
    let mask = make(Layer(), rect(0, 0, 800, 40)) { ($0.backgroundColor, $0.cornerRadius) = (.black, 20) }
    let stage = stage(make(Layer(), rect(100, 101, 1000, 40)) { ($0.backgroundColor, $0.mask) = (.white, mask) })
    let damage = stage.step { mask.frame.size.width += 3 }
    #expect(area(damage) > 0 && area(damage) <= 48 * 48)
  }

  @Test func aGrowingArcDamagesOnlyItsTip() {
    let ring = make(ShapeLayer(), .zero) {
      ($0.path, $0.fillColor, $0.strokeColor) = (Path(ovalIn: rect(100, 100, 800, 800)), nil, .white)
      ($0.lineWidth, $0.lineCap, $0.strokeEnd) = (20, .round, 0.6)
    }
    let damage = stage(ring).step { ring.strokeEnd = 0.602 }
    #expect(area(damage) > 0 && area(damage) <= 48 * 48)
  }

  @Test func aShimmerDamagesOnlyItsBand() {
    let shimmer = make(GradientLayer(), rect(0, 0, 1920, 16)) {
      ($0.colors, $0.locations, $0.startPoint, $0.endPoint) = (
        [.clear, .white, .clear], [0.1, 0.15, 0.2], .zero, Point(x: 1, y: 0)
      )
    }
    let damage = stage(shimmer).step { shimmer.locations = [0.11, 0.16, 0.21] }
    #expect(area(damage) > 0 && area(damage) <= 256 * 16)
  }

  @Test func aChangedDigitDamagesOnlyItself() throws {
    let font = try FontList()
    let text = make(TextLayer(), rect(0, 0, 900, 50)) { ($0.string, $0.font) = ("Installing update, step 4", font) }
    let damage = stage(text).step { text.string = "Installing update, step 5" }
    #expect(area(damage) > 0 && area(damage) <= 48 * 48)
  }

  @Test func onlyLargeRepaintsWakeWorkers() {
    final class CountingPool: WorkerPool {
      let threadCount = 2
      var runs = 0

      func run(_ job: (Int) -> Void) {
        runs += 1
        job(0)
      }
    }
    let (layer, pool) = (make(Layer(), rect(0, 0, 300, 300)) { $0.backgroundColor = .white }, CountingPool())
    let stage = stage(layer)
    stage.compositor.workers = pool
    var pixels = [UInt32](repeating: 0, count: 1920 * 1080)
    for _ in 0..<3 {
      stage.step { layer.position.x += 400 }
      pixels.withUnsafeMutableBytes { stage.compositor.paint(into: RenderTarget(pixels: $0.baseAddress!, pitch: 7680)) }
    }
    #expect(pool.runs == 1)
  }

  @Test func aSecondCompositorOnOneTreeLeavesNeitherStale() {
    let layer = make(Layer(), rect(0, 0, 50, 50)) { $0.backgroundColor = .white }
    let (stage, other) = (Stage(layer), Compositor(width: 160, height: 120))
    stage.step()
    stage.tree.transaction(disableActions: true) { layer.position.x += 100 }
    stage.tree.advance(to: 1_000_000_000)
    other.update(from: stage.tree)
    #expect(
      [other.snapshot()[110, 10], stage.picture()[110, 10], stage.picture()[10, 10]] == [0xFFFF_FFFF, 0xFFFF_FFFF, 0])
  }
}
