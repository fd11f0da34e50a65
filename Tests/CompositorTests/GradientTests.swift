import CCairo
import TestSupport
import Testing
import VitrineCompositor
import VitrineModel

struct GradientTests {
  /// A layer that shows a gradient whose points are in pixels.
  private func layer(_ gradient: Gradient, width: Double = 160, height: Double = 120) -> Layer {
    make(ShapeLayer(), rect(0, 0, 1, 1)) {
      $0.path = Path(rect: rect(0, 0, width, height))
      $0.fillGradient = gradient
    }
  }

  private func drawnByCairo(_ gradient: Gradient, shift: Point) -> [UInt32] {
    Cairo.picture { cairo in
      cairo.transform(.init(translationX: shift.x, y: shift.y))
      cairo.transform(gradient.transform)
      let (start, end) = (gradient.startPoint, gradient.endPoint)
      let focus = gradient.focalPoint ?? start
      let radius = end.x - start.x
      let pattern =
        gradient.type == .radial
        ? cairo_pattern_create_radial(focus.x, focus.y, gradient.focalRadius * radius, start.x, start.y, radius)
        : cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
      let spreads: [Gradient.Spread: cairo_extend_t] = [
        .pad: CAIRO_EXTEND_PAD, .reflect: CAIRO_EXTEND_REFLECT, .repeat: CAIRO_EXTEND_REPEAT,
      ]
      cairo_pattern_set_extend(pattern, spreads[gradient.spread]!)
      // Cairo would mix the ends of a repeated gradient that has no stops at 0 and 1, and SVG does not.
      cairo.use(
        pattern!, colors: [gradient.colors[0]] + gradient.colors + [gradient.colors.last!],
        locations: [0] + gradient.locations! + [1])
      cairo_paint(cairo.context)
    }.pixels
  }

  /// Each channel must be within 3 levels of what Cairo has within a sixth of a pixel, which allows for hard edges.
  /// `strays` is how many pixels may miss that, where there is detail finer than a pixel.
  private func compare(
    cases: Int = 30, strays: Int = 0, location: SourceLocation = #_sourceLocation,
    _ configure: (inout Gradient, inout Seeded) -> Void
  ) {
    for seed in 0..<cases {
      var random = Seeded(state: UInt64(seed))
      var gradient = Gradient(
        colors: (0..<3).map { _ in random.color() }, locations: [0, random.number(0.3...0.7), 1],
        spread: random.pick([.pad, .reflect, .repeat]), interpolation: .straight)
      if random.chance(0.5) {
        gradient.transform = AffineTransform(
          a: random.number(0.6...1.4), b: random.number(-0.4...0.4), c: random.number(-0.4...0.4),
          d: random.number(0.6...1.4), tx: random.number(-9...9), ty: random.number(-9...9))
      }
      configure(&gradient, &random)
      let ours = Rendering(layer(gradient)).picture().pixels
      let exact = drawnByCairo(gradient, shift: .zero)
      var suspects = ours.indices.filter { !isWithin(ours[$0], of: [exact[$0]]) }
      if !suspects.isEmpty {
        let near = [exact] + (0..<4).map { drawnByCairo(gradient, shift: Point(angle: Double($0) * .pi / 2) * 0.16) }
        suspects.removeAll { index in isWithin(ours[index], of: near.map { $0[index] }) }
      }
      #expect(suspects.count <= strays, "seed \(seed): \(gradient)", sourceLocation: location)
    }
  }

  private func isWithin(_ pixel: UInt32, of others: [UInt32]) -> Bool {
    var shift: UInt32 = 0
    while shift < 32 {
      let level = Int(pixel >> shift & 255)
      var (low, high) = (255, 0)
      for other in others { (low, high) = (min(low, Int(other >> shift & 255)), max(high, Int(other >> shift & 255))) }
      if level < low - 3 || level > high + 3 { return false }
      shift += 8
    }
    return true
  }

  /// `offset` is the focus's distance from the centre, in radii.
  private func makeRadial(_ gradient: inout Gradient, _ random: inout Seeded, radius: Double, offset: Double = 0) {
    gradient.type = .radial
    gradient.startPoint = random.point()
    gradient.endPoint = gradient.startPoint + Point(x: radius, y: radius)
    gradient.focalPoint = gradient.startPoint + Point(angle: random.number(0...7)) * (radius * offset)
  }

  private func makeAxial(_ gradient: inout Gradient, _ random: inout Seeded, length: Double) {
    gradient.startPoint = random.point()
    gradient.endPoint = gradient.startPoint + Point(angle: random.pick([0, .pi / 2, random.number(0...7)])) * length
  }

  @Test func axialGradientsUnderTransformsAndSpreads() {
    compare(cases: 20) { makeAxial(&$0, &$1, length: $1.number(15...200)) }
  }

  @Test func aFocusInsideTheCircle() {
    compare(strays: 2) {
      makeRadial(&$0, &$1, radius: $1.number(40...120), offset: $1.pick([0, $1.number(0...0.6), 0.6]))
      $0.focalRadius = $1.pick([0, 0, 0.2])
    }
    compare(cases: 12, strays: 2) {
      makeRadial(&$0, &$1, radius: $1.number(40...120), offset: $1.pick([0.94, 0.96, 0.999]))
      $0.spread = .pad
    }
  }

  @Test func aFocusOutsideTheCirclePaintsACone() {
    compare(strays: 2) {
      makeRadial(&$0, &$1, radius: $1.number(20...60), offset: $1.number(1.2...3))
      $0.focalRadius = $1.pick([0, 0.1, 1, 1.1])
      if $0.focalRadius == 0 { $0.spread = .pad }
    }
  }

  @Test func aFocusOnTheCircleAndAFocalCircleAroundIt() {
    compare(cases: 10, strays: 2) {
      makeRadial(&$0, &$1, radius: 32, offset: 0.3)
      if $1.chance(0.5) {
        $0.focalRadius = 3
        return
      }
      $0.startPoint = Point(x: 64, y: 64)
      $0.endPoint = Point(x: 96, y: 96)
      $0.focalPoint = Point(x: 32, y: 64)
      $0.spread = .pad
    }
  }

  @Test func hardStopsAndDozensOfStops() {
    compare(cases: 12, strays: 4) { gradient, random in
      let length = random.pick([150.0, 600])
      if random.chance(0.5) {
        makeAxial(&gradient, &random, length: length)
      } else {
        makeRadial(&gradient, &random, radius: length, offset: 0.3)
      }
      gradient.colors = (0..<60).map { _ in random.color() }
      // Every third location is there twice.
      gradient.locations = (0..<60).map { (index: Int) in Double(index - (index + 1) / 4) / 45 }
    }
  }

  @Test func tinyAndHugeGradients() {
    compare(cases: 24, strays: 2) { gradient, random in
      let length = random.pick([0.3, 2, 9, 3000, 20_000])
      if length < 9 { gradient.spread = .pad }
      if random.chance(0.5) {
        makeAxial(&gradient, &random, length: length)
      } else {
        makeRadial(&gradient, &random, radius: length, offset: length < 10 ? 0 : random.pick([0.5, 0.98]))
      }
    }
  }

  @Test(arguments: [Gradient.Kind.axial, .radial]) func repeatsKeepTheirPlaceAcrossAWideScreen(type: Gradient.Kind) {
    let gradient = Gradient(
      type: type, colors: [.black, .white], startPoint: Point(x: 0, y: 0.5),
      endPoint: Point(x: 4, y: type == .axial ? 0.5 : 4.5), spread: .repeat)
    let picture = Rendering(width: 3840, height: 16, layer(gradient, width: 3840)).picture()
    #expect((0..<3840).allSatisfy { abs(Int(picture[$0, 0] & 255) - (32 + $0 % 4 * 64)) <= 2 })
  }

  @Test func aFadeToClearKeepsItsHue() {
    let fade = make(GradientLayer(), rect(0, 0, 160, 120)) { $0.colors = [.white, .clear] }
    #expect(Rendering(background: .white, fade).picture().pixels.allSatisfy { $0 == 0xFFFF_FFFF })
    fade.colors = [Color(hex: 0xFF0000), Color(hex: 0x0000FF, alpha: 0.2)]
    let middle = Rendering(width: 1, height: 121, make(fade, rect(0, 0, 1, 121))).picture()[0, 60]
    #expect(isWithin(middle, of: [0x9980_001A]))
  }

  /// The eye sees the mean of a few pixels, which must follow the true colour much more closely than one level.
  @Test(arguments: ["down", "across", "slanted", "radial", "faint", "translucent"])
  func slowGradientsHaveNoBands(name: String) {
    let end = ["down": Point(x: 0, y: 512), "slanted": Point(x: 512, y: 64), "radial": Point(x: 512, y: 512)][name]
    let gradient = Gradient(
      type: name == "radial" ? .radial : .axial,
      colors: name == "translucent"
        ? [.clear, Color(white: 1, alpha: 4 / 255)] : [.black, Color(white: name == "faint" ? 80 / 255 : 4 / 255)],
      startPoint: .zero, endPoint: end ?? Point(x: 512, y: 0))
    let shape = layer(gradient, width: 512, height: 512)
    if name == "faint" { shape.opacity = 13 / 255 }
    let size = name == "down" ? (width: 16, height: 512) : (width: 496, height: 16)
    let picture = Rendering(width: size.width, height: size.height, background: .black, shape).picture()
    for start in stride(from: 0, to: 496, by: 8) {
      let (left, top) = name == "down" ? (0, start) : (start, 0)
      let mean = Double((0..<64).reduce(0) { $0 + Int(picture[left + $1 % 8, top + $1 / 8] & 255) }) / 64
      let (x, y) = (Double(left + 4), Double(top + 4))
      let axis = gradient.endPoint
      let share =
        name == "radial" ? Point(x: x, y: y).length / 512 : (x * axis.x + y * axis.y) / (axis.length * axis.length)
      #expect(abs(mean - 4 * share) < 0.13, "at \(start)")
    }
  }

  /// In each, 80 levels of the gradient become 4 on the screen.
  @Test(arguments: ["group", "masked group", "scrim"]) func blendingBringsNoBandsBack(name: String) {
    let colors = name == "scrim" ? [.black, Color(white: 0, alpha: 175 / 255)] : [Color.black, Color(white: 80 / 255)]
    let shape = layer(Gradient(colors: colors, startPoint: .zero, endPoint: Point(x: 512, y: 0)), width: 512)
    let group = make(Layer(), rect(0, 0, 512, 16)) { $0.addSublayer(shape) }
    if name != "scrim" { group.opacity = 13 / 255 }
    if name == "masked group" { group.mask = make(Layer(), rect(0, 0, 512, 12)) { $0.backgroundColor = .white } }
    let ground = Color(white: name == "scrim" ? 13 / 255 : 0)
    let picture = Rendering(width: 496, height: 16, background: ground, group).picture()
    for left in stride(from: 0, to: 496, by: 8) {
      let mean = Double((0..<64).reduce(0) { $0 + Int(picture[left + $1 % 8, $1 / 8] & 255) }) / 64
      #expect(abs(mean - 80 * 13 / 255 * Double(left + 4) / 512) < 0.13, "at \(left)")
    }
  }

  @Test func quickGradientsAndFlatEndsAreNotDithered() {
    let quick = Gradient(colors: [.black, .white], startPoint: .zero, endPoint: Point(x: 0, y: 120))
    let picture = Rendering(layer(quick)).picture()
    #expect((0..<160 * 120).allSatisfy { picture[$0 % 160, $0 / 160] == picture[0, $0 / 160] })
    let slow = Gradient(
      colors: [Color(white: 0.5), Color(white: 0.51)], startPoint: Point(x: 0, y: 32), endPoint: Point(x: 0, y: 96))
    let pixels = Rendering(layer(slow)).picture().pixels
    #expect(Set(pixels[..<(32 * 160)]) == [0xFF80_8080] && Set(pixels[(96 * 160)...]) == [0xFF82_8282])
  }

  /// A 16-bit framebuffer dithers too. If the two patterns were alike, one would undo the other.
  @Test func slowGradientsHaveNoBandsInSixteenBits() {
    let gradient = Gradient(colors: [.black, Color(white: 4 / 255)], startPoint: .zero, endPoint: Point(x: 0, y: 1024))
    let compositor = Compositor(width: 16, height: 1024, format: .rgb565)
    let picture = Rendering(compositor, [layer(gradient, height: 1024)]).picture()
    let sums = (0..<64).map { strip in (0..<256).reduce(0) { $0 + Int(picture[$1 % 16, 16 * strip + $1 / 16] & 255) } }
    #expect(zip(sums, sums.dropFirst()).allSatisfy { abs($1 - $0) <= 256 / 4 } && sums[63] > 3 * 256)
  }
}
