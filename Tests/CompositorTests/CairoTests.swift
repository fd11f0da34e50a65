import CCairo
import TestSupport
import Testing
import VitrineModel

/// Seeded shapes and paints against Cairo. Tolerances are levels out of 255: the largest for any pixel, and the mean
/// over the painted pixels of any one picture. `outliers` is how many of its pixels may be more than 32 levels out.
struct CairoTests {
  private func compare(
    cases: Int = 40, largest: Int, mean: Double, outliers: Int = 0, oversampling: Int = 4,
    location: SourceLocation = #_sourceLocation,
    _ scene: (inout Seeded) -> (Layer, (Cairo) -> Void)
  ) {
    for seed in 0..<cases {
      var random = Seeded(state: UInt64(seed))
      let (layer, draw) = scene(&random)
      let difference = Difference(Rendering(layer).picture(), Cairo.picture(oversampling: oversampling, draw))
      #expect(
        difference.largest <= largest && difference.mean <= mean && difference.outliers <= outliers,
        "seed \(seed): \(difference)",
        sourceLocation: location)
    }
  }

  private func filled(_ path: Path, rule: FillRule = .nonZero) -> (Layer, (Cairo) -> Void) {
    (
      make(ShapeLayer(), .zero) {
        $0.path = path
        $0.fillColor = .white
        $0.fillRule = rule
      },
      { $0.fill(path, rule: rule) }
    )
  }

  private func stroked(_ path: Path, _ style: StrokeStyle, _ transform: AffineTransform = .identity) -> (
    Layer, (Cairo) -> Void
  ) {
    let layer = make(ShapeLayer(), .zero) {
      $0.path = path
      $0.fillColor = nil
      $0.strokeColor = .white
      $0.lineWidth = style.lineWidth
      $0.transform = transform
      $0.lineCap = style.lineCap
      $0.lineJoin = style.lineJoin
      $0.lineDashPattern = style.dashPattern
      $0.lineDashPhase = style.dashPhase
    }
    return (
      layer,
      {
        $0.transform(transform)
        $0.stroke(path, style)
      }
    )
  }

  @Test func simplePolygonsHaveExactArea() {
    compare(largest: 5, mean: 0.2) { random in
      var path = Path()
      let reach = random.pick([55.0, 200])
      path.addLines((0..<9).map { Point(x: 80, y: 60) + Point(angle: Double($0) * 0.69) * random.number(20...reach) })
      return filled(path)
    }
  }

  @Test func edgesFromFarOffScreenKeepTheirSlope() {
    // Cairo's own coordinates end near eight million, so it is given a shorter piece of the same line.
    compare(largest: 5, mean: 0.2) { random in
      let through = random.point()
      let direction = Point(angle: random.number(0...6))
      func halfPlane(_ size: Double) -> Path {
        var path = Path()
        path.addLines([
          through - direction * size, through + direction * size,
          through + Point(x: -direction.y, y: direction.x) * size,
        ])
        return path
      }
      return (filled(halfPlane(random.pick([5e5, 3e6, 1e11]))).0, filled(halfPlane(1000)).1)
    }
  }

  @Test func selfCrossingCurves() {
    compare(largest: 20, mean: 3) { filled($0.curves(), rule: $0.pick([.nonZero, .evenOdd])) }
  }

  @Test func roundedRectanglesAndCircles() {
    compare(largest: 16, mean: 1.5) { random in
      let box = Rect(
        origin: random.point() * 0.5, size: Size(width: random.number(8...150), height: random.number(8...100)))
      let side = Size(width: box.width, height: box.width)
      return filled(
        random.pick([
          Path(rect: box), Path(roundedRect: box, cornerRadius: random.number(0...40)),
          Path(ovalIn: Rect(origin: box.origin, size: side)),
        ]))
    }
  }

  @Test func bordersLieInsideTheBounds() {
    compare(largest: 20, mean: 3) { random in
      let box = Rect(origin: random.point() * 0.3, size: Size(width: 100.3, height: 70))
      let radius = random.number(0...30)
      let width = random.number(1...9)
      var frame = Path(roundedRect: box, cornerRadius: radius)
      frame.append(Path(roundedRect: box.insetBy(dx: width, dy: width), cornerRadius: max(0, radius - width)))
      return (
        make(Layer(), box) {
          $0.cornerRadius = radius
          $0.borderWidth = width
          $0.borderColor = .white
        },
        filled(frame, rule: .evenOdd).1
      )
    }
  }

  /// The corner pixel of a butt end takes the lesser of two half coverages, not their product.
  @Test func arcsAndRings() {
    compare(cases: 120, largest: 72, mean: 3, outliers: 4) { random in
      var path = Path()
      let radius = random.number(25...50)
      let start = random.number(-7...7)
      path.addArc(
        center: .zero, radius: radius, startAngle: start, endAngle: start + random.number(0.2...7),
        clockwise: random.chance(0.7))
      let style = StrokeStyle(lineWidth: random.number(3...40), lineCap: random.pick([.butt, .round]))
      let placed = AffineTransform(translationX: 80.3, y: 60).rotated(by: random.number(0...6)).scaledBy(
        x: random.pick([1, -1]), y: 1)
      return stroked(path, style, placed)
    }
  }

  /// Where two segments each cover half of a pixel, it stays half covered.
  @Test func thinRoundStrokes() {
    compare(largest: 128, mean: 6, outliers: 14) { random in
      var path = Path()
      path.addLines((0..<random.whole(2...7)).map { _ in random.point() * random.pick([1, 1, 30]) })
      return stroked(path, StrokeStyle(lineWidth: random.number(1.5...14), lineCap: .round, lineJoin: .round))
    }
  }

  @Test func curvedStrokesWithDashesUnderTransforms() {
    compare(cases: 60, largest: 128, mean: 6, outliers: 20) { random in
      let style = StrokeStyle(
        lineWidth: random.pick([0.3, 1, random.number(1...12)]), lineCap: random.pick([.butt, .round, .square]),
        lineJoin: random.pick([.miter, .round, .bevel]),
        dashPattern: random.chance(0.4) ? [random.number(8...30), 15] : [], dashPhase: random.number(0...9))
      return stroked(
        random.curves(), style,
        random.chance(0.5) ? .identity : AffineTransform(a: 1.1, b: 0.2, c: -0.3, d: 0.8, tx: 9, ty: 0))
    }
  }

  @Test func axialAndRadialGradients() {
    compare(cases: 80, largest: 3, mean: 1.5, oversampling: 1) { random in
      let locations = [random.number(0...0.2), random.number(0.4...0.6), random.number(0.8...1)]
      let colors = locations.map { _ in random.color() }
      let start = Point(x: random.number(0...0.3), y: random.number(0...0.3))
      let end = random.pick([Point(x: 1, y: start.y), Point(x: start.x, y: 1), Point(x: 0.9, y: 0.7)])
      let isRadial = end.x == 0.9 && random.chance(0.6)
      let layer = make(GradientLayer(), rect(0, 0, 160, 120)) {
        $0.type = isRadial ? .radial : .axial
        $0.colors = colors
        $0.locations = locations
        $0.startPoint = start
        $0.endPoint = end
        $0.interpolation = .straight
      }
      return (
        layer,
        { cairo in
          cairo.transform(.init(scaleX: 160, y: 120))
          if isRadial {
            cairo.transform(
              AffineTransform(a: end.x - start.x, b: 0, c: 0, d: end.y - start.y, tx: start.x, ty: start.y))
          }
          let pattern =
            isRadial
            ? cairo_pattern_create_radial(0, 0, 0, 0, 0, 1)
            : cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
          cairo.use(pattern!, colors: colors, locations: locations)
          cairo_paint(cairo.context)
        }
      )
    }
  }

  @Test func groupOpacityAndMasksFlattenFirst() {
    compare(largest: 3, mean: 2, oversampling: 1) { random in
      let boxes = (0..<5).map { _ in
        (frame: rect(Double(random.whole(0...60)), Double(random.whole(0...50)), 90, 60), color: random.color())
      }
      let layers = boxes.map { box in make(Layer(), box.frame) { $0.backgroundColor = box.color } }
      let opacity = random.pick([1, random.number(0...1)])
      let group = make(Layer(), .zero)
      let mask = make(Layer(), .zero)
      mask.sublayers = Array(layers[3...])
      group.sublayers = Array(layers[1...2])
      group.mask = mask
      group.opacity = opacity
      return (
        make(Layer(), .zero) { $0.sublayers = [layers[0], group] },
        { cairo in
          func fill(_ range: ClosedRange<Int>) {
            for box in boxes[range] { cairo.fill(Path(rect: box.frame), box.color) }
          }
          fill(0...0)
          cairo.group { fill(3...4) }
          let mask = cairo_pattern_reference(cairo_get_source(cairo.context))
          cairo.group {
            cairo.group { fill(1...2) }
            cairo_mask(cairo.context, mask)
          }
          cairo_paint_with_alpha(cairo.context, opacity)
          cairo_pattern_destroy(mask)
        }
      )
    }
  }

  @Test func picturesAreSampledBilinearly() {
    compare(largest: 5, mean: 2, oversampling: 1) { random in
      var layers = RandomLayers(seed: random.whole(0...999), size: .zero)
      let image = layers.image()
      // Large enough to cover the canvas, so that only the sampling is compared.
      let placed = AffineTransform(translationX: 80, y: 60).rotated(by: random.pick([0, random.number(0...6)]))
      let layer = make(Layer(), rect(-110, -105, 220, 210)) {
        $0.contents = image
        $0.transform = placed
      }
      return (
        layer,
        { cairo in
          cairo.transform(
            placed.translatedBy(x: -110, y: -105).scaledBy(x: 220 / image.size.width, y: 210 / image.size.height))
          let bytes = UnsafeMutableRawPointer(mutating: image.storage).assumingMemoryBound(to: UInt8.self)
          let surface = cairo_image_surface_create_for_data(
            bytes, CAIRO_FORMAT_ARGB32, Int32(image.width), Int32(image.height), Int32(4 * image.width))
          cairo_set_source_surface(cairo.context, surface, 0, 0)
          cairo_pattern_set_filter(cairo_get_source(cairo.context), CAIRO_FILTER_BILINEAR)
          cairo_pattern_set_extend(cairo_get_source(cairo.context), CAIRO_EXTEND_PAD)
          cairo_paint(cairo.context)
          cairo_surface_destroy(surface)
        }
      )
    }
  }
}

extension Seeded {
  mutating func point() -> Point { Point(x: number(0...160), y: number(0...120)) }

  mutating func color() -> Color {
    Color(red: number(0...1), green: number(0...1), blue: number(0...1), alpha: pick([1, number(0...1)]))
  }

  fileprivate mutating func curves() -> Path {
    var path = Path()
    path.move(to: point())
    for _ in 0..<whole(1...3) { path.addCurve(to: point(), control1: point(), control2: point()) }
    if chance(0.5) { path.closeSubpath() }
    return path
  }
}
