import CCairo
import Testing
import VitrineCompositor
import VitrineModel

/// Blend modes, isolation and mask modes. Rectangles lie on whole pixels, so that only the compositing is compared.
struct BlendingTests {
  private func patch(_ frame: Rect, _ color: Color, _ configure: (Layer) -> Void = { _ in }) -> Layer {
    make(Layer(), frame) {
      $0.backgroundColor = color
      configure($0)
    }
  }

  @Test(arguments: BlendMode.allCases) func aFadedGroupBlendsAsInCairo(mode: BlendMode) {
    let operators = [
      CAIRO_OPERATOR_OVER, CAIRO_OPERATOR_MULTIPLY, CAIRO_OPERATOR_SCREEN, CAIRO_OPERATOR_OVERLAY,
      CAIRO_OPERATOR_DARKEN, CAIRO_OPERATOR_LIGHTEN, CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
      CAIRO_OPERATOR_HARD_LIGHT, CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE, CAIRO_OPERATOR_EXCLUSION,
      CAIRO_OPERATOR_HSL_HUE, CAIRO_OPERATOR_HSL_SATURATION, CAIRO_OPERATOR_HSL_COLOR, CAIRO_OPERATOR_HSL_LUMINOSITY,
      CAIRO_OPERATOR_ADD,
    ]
    let behind = [
      (rect(0, 10, 150, 40), Color(hex: 0xE08020)), (rect(0, 50, 150, 40), Color(hex: 0x2090C0, alpha: 0.6)),
    ]
    let inFront = [
      (rect(10, 0, 80, 110), Color(hex: 0x40A060)), (rect(50, 5, 105, 100), Color(hex: 0xB030A0, alpha: 0.8)),
    ]
    let group = make(Layer(), rect(0, 0, 160, 120)) {
      $0.sublayers = inFront.map { patch($0, $1) }
      $0.opacity = 0.8
      $0.compositingFilter = mode
    }
    let expected = Cairo.picture { cairo in
      for (frame, color) in behind { cairo.fill(Path(rect: frame), color) }
      cairo.group {
        cairo.group { for (frame, color) in inFront { cairo.fill(Path(rect: frame), color) } }
        cairo_paint_with_alpha(cairo.context, 0.8)
      }
      cairo_set_operator(cairo.context, operators[Int(mode.rawValue)])
      cairo_paint(cairo.context)
    }
    let rendering = Rendering()
    rendering.tree.root.sublayers = behind.map { patch($0, $1) } + [group]
    let difference = Difference(rendering.picture(), expected)
    #expect(difference.largest <= 3, "\(difference)")
  }

  /// White differs from red by cyan. Where the group is isolated there is nothing behind, and white stays white.
  @Test func onlyIsolationAndOffscreensHideTheBackdrop() {
    func pixel(_ configure: (Layer) -> Void) -> UInt32 {
      let group = make(Layer(), rect(0, 0, 40, 40), configure)
      let holder = make(Layer(), rect(0, 0, 40, 40))
      holder.addSublayer(patch(rect(0, 0, 40, 40), .white) { $0.compositingFilter = .difference })
      group.addSublayer(holder)
      return Rendering(background: Color(hex: 0xFF0000), group).picture()[20, 20]
    }
    #expect(pixel { _ in } == 0xFF00_FFFF)
    #expect(pixel { $0.masksToBounds = true } == 0xFF00_FFFF)
    #expect(pixel { $0.opacity = 0.2 } == 0xFFCC_3333)
    #expect(pixel { $0.isIsolated = true } == 0xFFFF_FFFF)
    #expect(pixel { $0.keepsPixels = true } == 0xFFFF_FFFF)
    #expect(pixel { $0.shouldRasterize = true } == 0xFFFF_FFFF)
    #expect(pixel { $0.filters = [.gaussianBlur(radius: .zero)] } == 0xFFFF_FFFF)
    #expect(
      pixel {
        $0.keepsPixels = true
        $0.transform = AffineTransform(rotationAngle: 0.3)
      } == 0xFFFF_FFFF)
  }

  @Test func isolationFollowsTheDescendantsThatBlend() {
    let child = patch(rect(0, 0, 40, 40), .white)
    let group = make(Layer(), rect(0, 0, 40, 40)) { $0.isIsolated = true }
    group.addSublayer(patch(rect(0, 0, 20, 40), Color(hex: 0x0000FF)))
    group.addSublayer(child)
    let rendering = Rendering(background: Color(hex: 0xFF0000), group)
    rendering.step()
    rendering.step { child.compositingFilter = .difference }
    let picture = rendering.picture()
    #expect([picture[10, 10], picture[30, 10]] == [0xFFFF_FF00, 0xFFFF_FFFF])
  }

  /// The mask has opaque white, opaque green, half-clear white and black, and then nothing.
  @Test(arguments: [
    (MaskMode.alpha, [255, 255, 128, 255, 0]), (.invertedAlpha, [0, 0, 127, 0, 255]),
    (.luminance, [255, 182, 128, 0, 0]), (.invertedLuminance, [0, 73, 127, 255, 255]),
  ])
  func aMaskLetsThroughWhatItsModeSays(mode: MaskMode, levels: [Int]) {
    let mask = patch(rect(0, 0, 64, 64), .white)
    let colors = [Color(hex: 0x00FF00), Color(white: 1, alpha: 0.5), .black]
    mask.sublayers = zip([32.0, 64, 96], colors).map { patch(rect($0, 0, 32, 64), $1) }
    let picture = Rendering(
      patch(rect(0, 0, 160, 120), .white) {
        $0.mask = mask
        $0.maskMode = mode
      }
    ).picture()
    #expect((0..<5).map { Int(picture[32 * $0 + 9, 20] >> 24) } == levels)
    #expect(Int(picture[9, 100] >> 24) == levels[4])
  }

  @Test func aMaskMayHaveMasksFiltersAndShadowsOfItsOwn() {
    func figure() -> Layer {
      patch(rect(30, 20, 90, 70), .white) {
        $0.filters = [.gaussianBlur(radius: Size(width: 3, height: 1))]
        $0.mask = patch(rect(20, 20, 30, 30), .black) { $0.filters = [.morphology(radius: Size(width: 2, height: 2))] }
        $0.maskMode = .invertedAlpha
        $0.shadowOpacity = 0.5
        $0.shadowColor = .white
        $0.shadowOffset = Size(width: 12, height: 9)
        $0.transform = AffineTransform(rotationAngle: 0.4)
      }
    }
    let direct = Rendering(figure()).picture()
    #expect(Set(direct.pixels).count > 100)
    for mode in [MaskMode.alpha, .luminance] {
      let masked = patch(rect(0, 0, 160, 120), .white) {
        $0.mask = figure()
        $0.maskMode = mode
      }
      #expect(Difference(Rendering(masked).picture(), direct).largest == 0)
    }
  }
}
