import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel
import VitrineWidgets

struct MonochromeTests {
  /// Whether each pixel of a 64x32 screen is white.
  private func whites(on ground: Color = .black, _ layers: Layer...) -> [Bool] {
    let rendering = Rendering(Compositor(width: 64, height: 32, format: .mono), layers)
    rendering.compositor.background = ground
    let pixels = rendering.picture().pixels
    #expect(Set(pixels).isSubset(of: [0xFF00_0000, 0xFFFF_FFFF]))
    return pixels.map { $0 == 0xFFFF_FFFF }
  }

  private func box(_ frame: Rect, _ color: Color) -> Layer { make(Layer(), frame) { $0.backgroundColor = color } }

  private func text(_ color: Color, opacity: Double = 1) throws -> Layer {
    let font = try FontList()
    let label = make(TextLayer(), rect(2.3, 8, 60, 14)) {
      $0.string = "Hello 089"
      $0.font = font
      $0.fontSize = 10
      $0.foregroundColor = color
    }
    return make(Layer(), rect(0, 0, 64, 32)) {
      $0.opacity = opacity
      $0.shouldRasterize = true
      $0.addSublayer(label)
    }
  }

  @Test func aGreyIsAPatternOfItsBrightnessThatIsFixedToTheScreen() {
    for (level, sixteenths) in [(0.05, 0), (0.25, 4), (0.5, 8), (0.75, 12), (0.95, 16)] {
      let still = whites(box(rect(0, 0, 64, 32), Color(white: level)))
      #expect(still.count { $0 } == 128 * sixteenths)
      #expect(whites(box(rect(-1, -3, 70, 40), Color(white: level))) == still)
    }
  }

  @Test func textOfAnyColourIsSolidOnBlackAndOnWhite() throws {
    let white = whites(try text(.white))
    #expect(white.contains(true))
    for color in [0xFF0000, 0x0000FF, 0xFFFF00, 0x808080].map({ Color(hex: $0) }) {
      #expect(whites(try text(color)) == white)
      #expect(whites(try text(color, opacity: 0.5)) == white)
      #expect(whites(on: .white, try text(color)) == white.map { !$0 })
    }
    #expect(!whites(try text(.white, opacity: 0.03)).contains(true))
  }

  @Test func textClearsAPatternAndInvertsOnASolidBar() throws {
    let white = whites(try text(.white))
    let onGrey = whites(on: Color(white: 0.5), try text(.white))
    let neighbours = white.indices.filter { white[$0] }.flatMap { [$0 - 65, $0 - 1, $0, $0 + 1, $0 + 65] }
    #expect(neighbours.allSatisfy { onGrey[$0] == white[$0] })
    let onBar = whites(box(rect(0, 4, 64, 20), Color(hex: 0x2060FF)), try text(.white))
    #expect((4 * 64..<24 * 64).allSatisfy { onBar[$0] != white[$0] })
  }

  @Test(arguments: [0.3, 1, 1.4]) func aThinLineIsOneUnbrokenPixelWide(width: Double) {
    for y in [8, 8.25, 8.5, 8.75] {
      for rise in [0, 7.0, 20] {
        let line = make(ShapeLayer(), rect(0, 0, 64, 32)) {
          var path = Path()
          path.move(to: Point(x: -1, y: y))
          path.addLine(to: Point(x: 65, y: y + rise))
          $0.path = path
          $0.lineWidth = width
          $0.strokeColor = Color(hex: 0x0000C0)
        }
        let pixels = whites(line)
        let heights = Set((0..<64).map { x in (0..<32).count { pixels[64 * $0 + x] } })
        #expect(heights.isSubset(of: rise == 0 ? [1] : [1, 2]), "at \(y), rising \(rise)")
      }
      let rule = whites(box(rect(0, y, 64, min(width, 1)), Color(white: 0.3)))
      #expect(rule.count { $0 } == 64)
    }
  }

  @Test func linesOfOneColourCrossWithoutAGap() {
    let grey = Color(white: 0.4)
    #expect(whites(box(rect(0, 10, 64, 1), grey), box(rect(20, 0, 1, 32), grey)).count { $0 } == 64 + 32 - 1)
  }

  @Test(arguments: [7.0, 12, 24]) func aStatusLightDiffersByShape(side: Double) {
    let shapes = [StatusLight.Status.ok, .warning, .error, .unknown].map { status in
      let light = { make(StatusLight(), rect(4, 4, side, side)) { $0.status = status } }
      #expect(whites(on: .white, light()) == whites(light()).map { !$0 })
      return whites(light())
    }
    for (index, shape) in shapes.enumerated() {
      for other in shapes[..<index] { #expect(Double(zip(shape, other).count { $0 != $1 }) > side * side / 6) }
    }
  }

  /// The snapshot is turned by the kernels, which have tests of their own.
  @Test(arguments: Rotation.allCases) func bitsLieAsTheirLayoutSays(rotation: Rotation) {
    for (startsAtHighBit, setsBlack) in [(true, false), (false, false), (true, true), (false, true)] {
      let format = PixelFormat(PixelFormat.BitLayout(startsAtHighBit: startsAtHighBit, setsBlack: setsBlack))
      let rendering = Rendering(Compositor(width: 45, height: 27, rotation: rotation, format: format))
      var layers = RandomLayers(seed: 1, size: rendering.compositor.sceneSize)
      rendering.tree.root.sublayers = [box(rect(3, 1, 30, 25), Color(white: 0.3)), layers.layer()]
      let picture = rendering.picture()
      var bytes = [UInt8](repeating: 0x55, count: 6 * 27)
      bytes.withUnsafeMutableBytes { rendering.compositor.paint(into: RenderTarget(pixels: $0.baseAddress!, pitch: 6)) }
      let wrong = (0..<45 * 27).count { index in
        let (y, x) = index.quotientAndRemainder(dividingBy: 45)
        let isSet = bytes[6 * y + x / 8] >> (startsAtHighBit ? 7 - x % 8 : x % 8) & 1 == 1
        return (isSet != setsBlack) != (picture[x, y] == 0xFFFF_FFFF)
      }
      #expect(wrong == 0 && Set(picture.pixels).count == 2)
    }
  }

  @Test func theNearestFilterEnlargesPixelsIntoBlocks() {
    let colors: [UInt32] = [0xFFFF_0000, 0xFF00_FF00, 0xFF00_00FF, 0xFFFF_FFFF, 0xFF10_2030, 0xFF00_0000]
    let art = make(Layer(), rect(2.4, 3.4, 21, 14)) {
      $0.contents = Image(width: 3, height: 2, pixels: colors)
      $0.magnificationFilter = .nearest
    }
    let expected = (0..<32 * 20).map { index -> UInt32 in
      let (x, y) = (index % 32 - 2, index / 32 - 3)
      return (0..<21).contains(x) && (0..<14).contains(y) ? colors[3 * (y / 7) + x / 7] : 0
    }
    #expect(Rendering(width: 32, height: 20, art).picture().pixels == expected)
  }
}
