/// A cubic Bézier curve, with a parameter that runs from 0 to 1.
struct Cubic {
  var start, control1, control2, end: Point

  /// The box around the control points, which holds the curve.
  var hull: Extent {
    var extent = Extent(low: start, high: start)
    extent.include(control1)
    extent.include(control2)
    extent.include(end)
    return extent
  }

  func point(at t: Double) -> Point {
    let s = 1 - t
    return start * (s * s * s) + control1 * (3 * s * s * t) + control2 * (3 * s * t * t) + end * (t * t * t)
  }

  /// Visits the points between the ends where the curve runs level or upright.
  func forEachExtreme(_ visit: (Point) -> Void) {
    let (first, second, third) = (control1 - start, control2 - control1, end - control2)
    func visitRoots(a: Double, b: Double, c: Double) {
      // This form of the quadratic formula stays accurate as `a` vanishes. With no real root it gives NaN.
      let root = (b * b - 4 * a * c).squareRoot()
      let q = -(b + (b < 0 ? -root : root)) / 2
      let (one, other) = (q / a, c / q)
      if one > 0 && one < 1 { visit(point(at: one)) }
      if other > 0 && other < 1 { visit(point(at: other)) }
    }
    let (a, b) = (first - second * 2 + third, (second - first) * 2)
    visitRoots(a: a.x, b: b.x, c: first.x)
    visitRoots(a: a.y, b: b.y, c: first.y)
  }
}
