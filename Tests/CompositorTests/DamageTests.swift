import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel

/// Damage stays close to what really changed. `IncrementalTests` shows that it never falls short.
struct DamageTests {
  private func area(_ rects: [PixelRect]) -> Int { rects.reduce(0) { $0 + $1.width * $1.height } }

  private func rendering(_ layers: Layer...) -> Rendering {
    let rendering = Rendering(Compositor(width: 1920, height: 1080), layers)
    rendering.step()
    return rendering
  }

  @Test func nothingChangedMeansNoDamage() {
    let layer = make(Layer(), rect(10, 10, 50, 50)) {
      $0.backgroundColor = .white
      $0.shadowOpacity = 1
    }
    let rendering = rendering(layer)
    #expect(rendering.step().isEmpty)
    #expect(rendering.step { layer.position.x += 1e-6 }.isEmpty)
    #expect(!rendering.compositor.hasDamage)
  }

  @Test func aGrowingMaskDamagesOnlyItsEnd() {
    let mask = make(Layer(), rect(0, 0, 800, 40)) {
      $0.backgroundColor = .black
      $0.cornerRadius = 20
    }
    let rendering = rendering(
      make(Layer(), rect(100, 101, 1000, 40)) {
        $0.backgroundColor = .white
        $0.mask = mask
      })
    let damage = rendering.step { mask.frame.size.width += 3 }
    #expect(area(damage) > 0 && area(damage) <= 48 * 48)
  }

  @Test func aGrowingArcDamagesOnlyItsTip() {
    let ring = make(ShapeLayer(), .zero) {
      $0.path = Path(ovalIn: rect(100, 100, 800, 800))
      $0.fillColor = nil
      $0.strokeColor = .white
      $0.lineWidth = 20
      $0.lineCap = .round
      $0.strokeEnd = 0.6
    }
    let damage = rendering(ring).step { ring.strokeEnd = 0.602 }
    #expect(area(damage) > 0 && area(damage) <= 48 * 48)
  }

  @Test(arguments: [LineCap.butt, .round]) func aTurningArcDamagesOnlyItsEnds(cap: LineCap) {
    let ring = make(ShapeLayer(), .zero) {
      $0.fillColor = nil
      $0.strokeColor = .white
      $0.lineWidth = 7
      $0.lineCap = cap
    }
    let rendering = Rendering(width: 128, height: 128, ring)
    var shown = rendering.picture()
    var missed = 0
    var smallest = Int.max
    for step in 0..<60 {
      // Small and large steps, through every width of wedge.
      let start = Double(step) * (step % 7 == 0 ? 1.3 : 0.11)
      var path = Path()
      path.addArc(
        center: Point(x: 63.3, y: 64.6), radius: 55, startAngle: start, endAngle: start + 0.1 * Double(step + 1),
        clockwise: true)
      let damage = rendering.step { ring.path = path }
      let picture = rendering.picture()
      let before = shown.pixels
      let after = picture.pixels
      for index in before.indices where before[index] != after[index] {
        let x = index % 128
        let y = index / 128
        if !damage.contains(where: { ($0.minX..<$0.maxX).contains(x) && ($0.minY..<$0.maxY).contains(y) }) {
          missed += 1
        }
      }
      if step > 40 { smallest = min(smallest, area(damage)) }
      shown = picture
    }
    #expect(missed == 0)
    #expect(smallest <= 10 * 16 * 16)
  }

  @Test func aShimmerDamagesOnlyItsBand() {
    let shimmer = make(GradientLayer(), rect(0, 0, 1920, 16)) {
      $0.colors = [.clear, .white, .clear]
      $0.locations = [0.1, 0.15, 0.2]
      $0.startPoint = .zero
      $0.endPoint = Point(x: 1, y: 0)
    }
    let damage = rendering(shimmer).step { shimmer.locations = [0.11, 0.16, 0.21] }
    #expect(area(damage) > 0 && area(damage) <= 256 * 16)
  }

  @Test func aChangedDigitDamagesOnlyItself() throws {
    let font = try FontList()
    let text = make(TextLayer(), rect(0, 0, 900, 50)) {
      $0.string = "Installing update, step 4"
      $0.font = font
    }
    let damage = rendering(text).step { text.string = "Installing update, step 5" }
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
    let layer = make(Layer(), rect(0, 0, 300, 300)) { $0.backgroundColor = .white }
    let pool = CountingPool()
    let rendering = rendering(layer)
    rendering.compositor.workers = pool
    var pixels = [UInt32](repeating: 0, count: 1920 * 1080)
    for _ in 0..<3 {
      rendering.step { layer.position.x += 400 }
      pixels.withUnsafeMutableBytes {
        rendering.compositor.paint(into: RenderTarget(pixels: $0.baseAddress!, pitch: 7680))
      }
    }
    #expect(pool.runs == 1)
  }

  @Test func aSecondCompositorOnOneTreeLeavesNeitherStale() {
    let layer = make(Layer(), rect(0, 0, 50, 50)) { $0.backgroundColor = .white }
    let rendering = Rendering(layer)
    let other = Compositor(width: 160, height: 120)
    rendering.step()
    rendering.tree.transaction(disableActions: true) { layer.position.x += 100 }
    rendering.tree.advance(to: 1_000_000_000)
    other.update(from: rendering.tree)
    #expect(
      [other.snapshot()[110, 10], rendering.picture()[110, 10], rendering.picture()[10, 10]] == [
        0xFFFF_FFFF, 0xFFFF_FFFF, 0,
      ])
  }
}
