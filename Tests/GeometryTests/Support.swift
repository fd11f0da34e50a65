import CCairo
import TestSupport
import VitrineModel

extension Seeded {
  /// A point on Cairo's grid of 1/256 pixel, so that both sides stroke the same path.
  mutating func point(_ range: ClosedRange<Double>) -> Point {
    Point(x: (number(range) * 256).rounded() / 256, y: (number(range) * 256).rounded() / 256)
  }

  mutating func path(in range: ClosedRange<Double>, curves: Bool) -> Path {
    var path = Path()
    for _ in 0..<pick([1, 1, 2]) {
      path.move(to: point(range))
      for _ in 0..<pick([1, 2, 3, 4]) {
        if curves && pick([true, true, false]) {
          path.addCurve(to: point(range), control1: point(range), control2: point(range))
        } else {
          path.addLine(to: point(range))
        }
        if pick([true, false, false, false]) { path.addLine(to: path.currentPoint!) }
      }
      if pick([true, false, false]) { path.closeSubpath() }
    }
    return path
  }
}

func point(_ x: Double, _ y: Double) -> Point { Point(x: x, y: y) }

func svg(_ data: String) throws -> Path { try Path(svg: data) }

func isNear(_ a: Point?, _ b: Point, within tolerance: Double = 1e-6) -> Bool {
  a.map { ($0 - b).length <= tolerance } ?? false
}

extension Polylines {
  var runs: [[Point]] {
    var runs: [[Point]] = []
    forEachContour { points, _ in runs.append(Array(points)) }
    return runs
  }

  /// Clockwise contours count as positive, and overlaps count twice, as in a rasteriser that accumulates area.
  var signedArea: Double {
    runs.reduce(0) { sum, run in
      zip(run, run.dropFirst() + [run[0]]).reduce(sum) { $0 + ($1.0.x * $1.1.y - $1.0.y * $1.1.x) / 2 }
    }
  }

  func winding(at point: Point) -> Int {
    var winding = 0
    forEachContour { run, _ in
      var a = run.last!
      for b in run {
        if (a.y <= point.y) != (b.y <= point.y), a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x {
          winding += b.y > a.y ? 1 : -1
        }
        a = b
      }
    }
    return winding
  }
}

/// Coverage as Cairo draws it.
struct Coverage {
  static let side = 64
  static let bounds = Rect(x: 0, y: 0, width: Double(side), height: Double(side))
  let values: [UInt8]

  private init(_ draw: (OpaquePointer?) -> Void) {
    var values = [UInt8](repeating: 0, count: Self.side * Self.side)
    values.withUnsafeMutableBufferPointer { buffer in
      let side = Int32(Self.side)
      let surface = cairo_image_surface_create_for_data(buffer.baseAddress, CAIRO_FORMAT_A8, side, side, side)
      let context = cairo_create(surface)
      cairo_set_tolerance(context, 0.01)
      draw(context)
      cairo_destroy(context)
      cairo_surface_destroy(surface)
    }
    self.values = values
  }

  init(filling polylines: Polylines) {
    self.init { context in
      polylines.forEachContour { points, _ in
        cairo_new_sub_path(context)
        for point in points { cairo_line_to(context, point.x, point.y) }
      }
      cairo_fill(context)
    }
  }

  init(filling path: Path, rule: FillRule = .nonZero) {
    self.init { context in
      Self.add(path, to: context)
      cairo_set_fill_rule(context, rule == .nonZero ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD)
      cairo_fill(context)
    }
  }

  init(stroking path: Path, _ style: StrokeStyle) {
    self.init { context in
      Self.add(path, to: context)
      let caps = [LineCap.butt: CAIRO_LINE_CAP_BUTT, .round: CAIRO_LINE_CAP_ROUND, .square: CAIRO_LINE_CAP_SQUARE]
      let joins = [LineJoin.miter: CAIRO_LINE_JOIN_MITER, .round: CAIRO_LINE_JOIN_ROUND, .bevel: CAIRO_LINE_JOIN_BEVEL]
      cairo_set_line_width(context, style.lineWidth)
      cairo_set_line_cap(context, caps[style.lineCap]!)
      cairo_set_line_join(context, joins[style.lineJoin]!)
      cairo_set_miter_limit(context, style.miterLimit)
      cairo_set_dash(context, style.dashPattern, Int32(style.dashPattern.count), style.dashPhase)
      cairo_stroke(context)
    }
  }

  private static func add(_ path: Path, to context: OpaquePointer?) {
    for element in path.elements {
      switch element {
      case .move(let to): cairo_move_to(context, to.x, to.y)
      case .line(let to): cairo_line_to(context, to.x, to.y)
      case .curve(let to, let a, let b): cairo_curve_to(context, a.x, a.y, b.x, b.y, to.x, to.y)
      case .closeSubpath: cairo_close_path(context)
      }
    }
  }

  var isBlank: Bool { values.allSatisfy { $0 == 0 } }

  /// The largest difference at any pixel, out of 255.
  func difference(from other: Coverage) -> Int {
    var largest = 0
    var index = 0
    while index < values.count {
      if values[index] != other.values[index] {
        largest = max(largest, abs(Int(values[index]) - Int(other.values[index])))
      }
      index += 1
    }
    return largest
  }
}
