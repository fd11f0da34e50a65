/// A cubic Bézier curve, with a parameter that runs from 0 to 1.
struct Cubic {
  var start, control1, control2, end: Point

  /// The box around the control points, which holds the curve.
  var hull: BoundingBox {
    var box = BoundingBox(low: start, high: start)
    box.include(control1)
    box.include(control2)
    box.include(end)
    return box
  }

  func point(at t: Double) -> Point {
    let s = 1 - t
    return start * (s * s * s) + control1 * (3 * s * s * t) + control2 * (3 * s * t * t) + end * (t * t * t)
  }

  /// Visits the points between the ends where the curve runs level or upright.
  func forEachExtreme(_ visit: (Point) -> Void) {
    let first = control1 - start
    let second = control2 - control1
    let third = end - control2
    func visitRoots(a: Double, b: Double, c: Double) {
      // This form of the quadratic formula stays accurate as `a` vanishes. With no real root it gives NaN.
      let root = (b * b - 4 * a * c).squareRoot()
      let q = -(b + (b < 0 ? -root : root)) / 2
      let one = q / a
      let other = c / q
      if one > 0 && one < 1 { visit(point(at: one)) }
      if other > 0 && other < 1 { visit(point(at: other)) }
    }
    let a = first - second * 2 + third
    let b = (second - first) * 2
    visitRoots(a: a.x, b: b.x, c: first.x)
    visitRoots(a: a.y, b: b.y, c: first.y)
  }

  /// The parts before and after `t`.
  func split(at t: Double) -> (Cubic, Cubic) {
    let a = start.mixed(with: control1, t)
    let b = control1.mixed(with: control2, t)
    let c = control2.mixed(with: end, t)
    let before = a.mixed(with: b, t)
    let after = b.mixed(with: c, t)
    let middle = before.mixed(with: after, t)
    return (
      Cubic(start: start, control1: a, control2: before, end: middle),
      Cubic(start: middle, control1: after, control2: c, end: end)
    )
  }

  /// The unit vector along which the curve leaves its start; nil if it goes nowhere.
  var startTangent: Point? {
    let next = !start.coincides(with: control1) ? control1 : !start.coincides(with: control2) ? control2 : end
    return start.coincides(with: next) ? nil : (next - start).direction
  }

  /// The unit vector along which the curve reaches its end; nil if it goes nowhere.
  var endTangent: Point? {
    Cubic(start: end, control1: control2, control2: control1, end: start).startTangent.map { $0 * -1 }
  }

  /// The derivative of `point(at:)`.
  func velocity(at t: Double) -> Point {
    let s = 1 - t
    return (control1 - start) * (3 * s * s) + (control2 - control1) * (6 * s * t) + (end - control2) * (3 * t * t)
  }

  /// The arc length, to about nine digits.
  func length() -> Double {
    let estimate = quadrature(from: 0, to: 1)
    return refine(estimate, from: 0, to: 1, tolerance: estimate * 1e-9, depth: 16)
  }

  /// The parameter that lies `distance` along a curve whose whole length is `total`.
  func parameter(atDistance distance: Double, of total: Double) -> Double {
    guard distance > 0, distance < total else { return distance > 0 ? 1 : 0 }
    // This is Newton's method, with bisection wherever it leaves the bracket, as it does near a cusp.
    var low = 0.0
    var high = 1.0
    var t = distance / total
    // Each step measures only the stretch that it has moved, which soon takes a single quadrature.
    var measured = t < 0.5 ? 0.0 : 1.0
    var excess = measured * total - distance
    for _ in 0..<40 {
      excess += refine(quadrature(from: measured, to: t), from: measured, to: t, tolerance: total * 1e-9, depth: 16)
      measured = t
      if abs(excess) <= total * 1e-9 { break }
      if excess > 0 { high = t } else { low = t }
      t -= excess / velocity(at: t).norm
      if !(t > low && t < high) { t = (low + high) / 2 }
    }
    return t
  }

  private func refine(_ estimate: Double, from: Double, to: Double, tolerance: Double, depth: Int) -> Double {
    let middle = (from + to) / 2
    let first = quadrature(from: from, to: middle)
    let second = quadrature(from: middle, to: to)
    guard depth > 0, abs(first + second - estimate) > tolerance else { return first + second }
    return refine(first, from: from, to: middle, tolerance: tolerance, depth: depth - 1)
      + refine(second, from: middle, to: to, tolerance: tolerance, depth: depth - 1)
  }

  /// The five-point Gauss-Lobatto rule. It samples the ends, so a cusp just inside one is not missed.
  private func quadrature(from: Double, to: Double) -> Double {
    let middle = (from + to) / 2
    let half = (to - from) / 2
    let offset = half * (3.0 / 7).squareRoot()
    let ends = velocity(at: from).norm + velocity(at: to).norm
    let inner = velocity(at: middle - offset).norm + velocity(at: middle + offset).norm
    return half * (ends / 10 + inner * (49.0 / 90) + velocity(at: middle).norm * (32.0 / 45))
  }
}
