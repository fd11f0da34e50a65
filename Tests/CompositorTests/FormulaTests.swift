import Foundation
import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel

/// What Cairo cannot draw, against closed forms and Core Animation's documented rules.
struct FormulaTests {
  private func expected(width: Int = 160, height: Int = 120, _ color: (_ x: Double, _ y: Double) -> Color) -> Image {
    Image(width: width, height: height) { pixels in
      for index in pixels.indices {
        let color = color(Double(index % width) + 0.5, Double(index / width) + 0.5)
        let channels = [1, color.red, color.green, color.blue].map { UInt32(($0 * color.alpha * 255).rounded()) }
        pixels[index] = channels.reduce(0) { $0 << 8 | $1 }
      }
    }
  }

  /// A blurred rectangle is the product of two differences of the normal distribution.
  @Test(arguments: [2.0, 3, 7.5, 20], [true, false]) func shadowsAreGaussianWithSigmaEqualToTheRadius(
    sigma: Double, hasPath: Bool
  ) {
    // The layer is off screen, and only its shadow is on.
    let layer = make(Layer(), rect(-160, 30, 80, 60)) {
      $0.shadowOpacity = 1
      $0.shadowRadius = sigma
      $0.shadowOffset = Size(width: 200, height: 0)
      if hasPath {
        $0.shadowPath = Path(rect: $0.bounds)
      } else {
        $0.addSublayer(make(Layer(), $0.bounds) { $0.backgroundColor = .white })
      }
    }
    func inside(_ position: Double, _ low: Double, _ high: Double) -> Double {
      (erf((high - position) / sigma / 2.squareRoot()) - erf((low - position) / sigma / 2.squareRoot())) / 2
    }
    let difference = Difference(
      Rendering(layer).picture(), expected { Color(white: 0, alpha: inside($0, 40, 120) * inside($1, 30, 90)) })
    #expect(difference.largest <= 5, "\(difference)")
  }

  @Test(arguments: [1, 0.4], [true, false])
  func aPlainShapeCastsTheSameShadowAsItsFlattenedContent(alpha: Double, isPath: Bool) {
    func card(isNested: Bool) -> Image {
      let frame = rect(40, 30, 80, 60)
      let color = Color(white: 1, alpha: alpha)
      let body =
        isPath
        ? make(ShapeLayer(), frame) {
          $0.path = Path(ovalIn: $0.bounds)
          $0.fillColor = color
        }
        : make(Layer(), frame) {
          $0.backgroundColor = color
          $0.cornerRadius = 12
        }
      let caster = isNested ? make(Layer(), .zero) { $0.addSublayer(body) } : body
      caster.shadowOpacity = 0.8
      caster.shadowRadius = 5
      return Rendering(caster).picture()
    }
    #expect(Difference(card(isNested: false), card(isNested: true)).largest <= 2)
  }

  /// Under a turn, each end's colour fills its half of the gap. Over a turn, the last turn shows.
  @Test(arguments: [0.7, 4, 2 * .pi, 9, -3]) func conicGradientsFollowTheAngle(span: Double) {
    let layer = make(GradientLayer(), rect(0, 0, 400, 400)) {
      $0.type = .conic
      $0.colors = [.black, .white]
      $0.startPoint = Point(x: 0.5, y: 0.5)
      $0.endPoint = Point(x: 1, y: 0.5)
      $0.startAngle = 1
      $0.endAngle = 1 + span
    }
    let picture = Rendering(width: 400, height: 400, layer).picture()
    let turn = 2 * Double.pi
    let length = abs(span)
    let seam = length < turn ? (length - turn) / 2 : length - turn
    var worst = 0.0
    for (x, y) in stride(from: 0, to: 160_000, by: 7).map({ ($0 % 400, $0 / 400) }) {
      var angle = (atan2(Double(y) - 199.5, Double(x) - 199.5) - 1) * (span < 0 ? -1 : 1) - seam
      angle -= (angle / turn).rounded(.down) * turn
      guard angle > 0.002 && angle < turn - 0.002 else { continue }
      worst = max(worst, abs(Double(picture[x, y] & 255) - 255 * ((angle + seam) / length).clamped(to: 0...1)))
    }
    #expect(worst <= 1.6)
  }

  @Test func stopsOutsideTheUnitRangeAreNotClampedAndAlphaCanBeStraight() {
    let layer = make(GradientLayer(), rect(0, 0, 160, 120)) {
      $0.colors = [.white, .clear]
      $0.locations = [-1, 3]
      $0.interpolation = .straight
    }
    let difference = Difference(
      Rendering(layer).picture(), expected { _, y in Color(white: (3 - y / 120) / 4, alpha: (3 - y / 120) / 4) })
    #expect(difference.largest <= 2, "\(difference)")
  }

  @Test func equalLocationsMakeAHardEdgeAndTooFewStopsDrawNothing() {
    let layer = make(GradientLayer(), rect(0, 0, 160, 120)) {
      $0.colors = [.black, .white]
      $0.locations = [0.25, 0.25]
    }
    #expect(Difference(Rendering(layer).picture(), expected { _, y in y < 30 ? .black : .white }).largest == 0)
    for (colors, locations) in [([Color.white], nil), ([.white, .white], [0.5])] {
      layer.colors = colors
      layer.locations = locations
      #expect(Rendering(layer).picture().pixels.allSatisfy { $0 == 0 })
    }
  }

  @Test func theBorderLiesAboveSublayersAndTheClipDoesNotThinTheEdge() {
    func box(clips: Bool) -> Layer {
      make(Layer(), rect(20.5, 20, 100, 80)) {
        $0.backgroundColor = .white
        $0.cornerRadius = 20
        $0.masksToBounds = clips
      }
    }
    #expect(Difference(Rendering(box(clips: true)).picture(), Rendering(box(clips: false)).picture()).largest == 0)
    let bordered = box(clips: true)
    bordered.borderWidth = 4
    bordered.borderColor = Color(hex: 0xFF0000)
    bordered.addSublayer(make(Layer(), rect(-50, -50, 300, 300)) { $0.backgroundColor = Color(hex: 0x0000FF) })
    let picture = Rendering(bordered).picture()
    #expect([picture[70, 19], picture[70, 21], picture[70, 30]] == [0, 0xFFFF_0000, 0xFF00_00FF])
  }

  @Test(arguments: [37.0, 13.3, 3]) func aShrunkCheckerboardIsEvenlyGrey(side: Double) {
    let board = Image(
      width: 600, height: 600, pixels: (0..<360_000).map { ($0 + $0 / 600) % 2 == 0 ? 0xFFFF_FFFF : 0xFF00_0000 })
    let picture = Rendering(make(Layer(), rect(0, 0, side, side)) { $0.contents = board }).picture()
    #expect(
      (0..<Int(side) * Int(side)).allSatisfy { abs(Int(picture[$0 % Int(side), $0 / Int(side)] & 255) - 128) <= 2 })
  }

  @Test func cachedGlyphsMatchTheirOutlines() throws {
    let font = try FontList()
    let text = make(TextLayer(), rect(4, 4, 150, 100)) {
      $0.string = "Wäg 42"
      $0.font = font
      $0.fontSize = 40
    }
    let layout = font.layOut(
      text.string,
      style: {
        var style = TextStyle()
        style.fontSize = 40
        return style
      }(), in: text.bounds.size)
    let outlines = Cairo.picture(oversampling: 4) { cairo in
      for glyph in layout.glyphs {
        let pen = AffineTransform(
          translationX: 4 + (4 * glyph.position.x).rounded() / 4, y: 4 + glyph.position.y.rounded())
        cairo.fill(layout.typefaces[0].outline(ofGlyph: glyph.id).applying(pen.scaledBy(x: 40, y: 40)))
      }
    }
    let difference = Difference(Rendering(text).picture(), outlines)
    #expect(difference.largest <= 14 && difference.mean < 2, "\(difference)")
  }

  @Test func rasterizingAnUnscaledGroupChangesNothing() {
    func group(rasterizes: Bool) -> Image {
      Rendering(
        make(Layer(), rect(10, 10, 100, 80)) {
          $0.backgroundColor = .white
          $0.cornerRadius = 9
          $0.shouldRasterize = rasterizes
          $0.addSublayer(make(Layer(), rect(70, 50, 60, 50)) { $0.backgroundColor = Color(hex: 0x3080F0) })
        }
      ).picture()
    }
    #expect(Difference(group(rasterizes: true), group(rasterizes: false)).largest == 0)
  }

  @Test(arguments: Rotation.allCases) func rotationTurnsTheUprightPictureClockwise(rotation: Rotation) {
    func picture(_ compositor: Compositor) -> Image {
      var layers = RandomLayers(seed: 5, size: compositor.sceneSize)
      return Rendering(compositor, (0..<6).map { _ in layers.layer() }).picture()
    }
    var turned = picture(Compositor(width: 101, height: 59))
    for _ in 0..<rotation.rawValue / 90 {
      let old = turned
      let width = turned.height
      turned = Image(
        width: width, height: old.width, pixels: (0..<101 * 59).map { old[$0 / width, width - 1 - $0 % width] })
    }
    #expect(Set(turned.pixels).count > 50)
    #expect(picture(Compositor(width: turned.width, height: turned.height, rotation: rotation)).pixels == turned.pixels)
  }

  @Test func theDeepestTreeWithEveryEffectIsDrawn() {
    var layer = make(Layer(), rect(0, 0, 40, 40)) { $0.backgroundColor = .white }
    for depth in 0..<250 {
      let child = layer
      layer = make(Layer(), rect(0, 0, 40, 40)) {
        $0.masksToBounds = true
        $0.shouldRasterize = depth % 9 == 0
        $0.shadowOpacity = depth % 7 == 0 ? 0.1 : 0
        if depth % 2 == 0 {
          $0.addSublayer(child)
        } else {
          $0.backgroundColor = .white
          $0.mask = child
        }
      }
    }
    let picture = Rendering(layer).picture()
    #expect([picture[20, 20], picture[41, 20]] == [0xFFFF_FFFF, 0])
  }

  @Test func ditheringKeepsEachGreysMeanLevel() {
    for level in stride(from: UInt32(0), through: 255, by: 5) {
      let compositor = Compositor(width: 4, height: 4, format: .rgb565)
      compositor.background = Color(hex: level * 0x010101)
      let pixels = compositor.snapshot().pixels
      for shift: UInt32 in [0, 8, 16] {
        #expect(abs(Double(pixels.reduce(0) { $0 + $1 >> shift & 255 }) / 16 - Double(level)) <= 1)
      }
    }
  }
}
