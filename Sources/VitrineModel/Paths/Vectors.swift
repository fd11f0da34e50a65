// Points as vectors, for the path algorithms.

extension Point {
  /// The vector turned a quarter turn clockwise on screen.
  var perpendicular: Point { Point(x: -y, y: x) }

  func dot(_ other: Point) -> Double { x * other.x + y * other.y }

  /// The cross product, which is positive when `other` points clockwise of this vector on screen.
  func cross(_ other: Point) -> Double { x * other.y - y * other.x }

  /// The point `share` of the way to `other`.
  func mixed(with other: Point, _ share: Double) -> Point { self + (other - self) * share }

  /// The larger coordinate, ignoring signs.
  var magnitude: Double { max(abs(x), abs(y)) }

  /// `length`, for vectors whose squares would overflow too.
  var norm: Double {
    let plain = length
    return plain < .infinity ? plain : (self * 0x1p-600).length * 0x1p600
  }

  /// The unit vector along this one; nil if it is too short to have a direction.
  var direction: Point? {
    let norm = norm
    return norm > 1e-150 ? Point(x: x / norm, y: y / norm) : nil
  }

  /// Whether the points differ by no more than rounding could explain.
  func coincides(with other: Point) -> Bool {
    abs(x - other.x) <= abs(x) * 1e-14 + 1e-13 && abs(y - other.y) <= abs(y) * 1e-14 + 1e-13
  }

  /// Where the line through two points crosses `x`. It is measured from the nearer one, which keeps its precision.
  package static func y(atX x: Double, between one: Point, _ other: Point) -> Double {
    let (near, far) = abs(one.x - x) <= abs(other.x - x) ? (one, other) : (other, one)
    return near.y + (far.y - near.y) * ((x - near.x) / (far.x - near.x))
  }

  /// The same for `y`.
  package static func x(atY y: Double, between one: Point, _ other: Point) -> Double {
    Self.y(atX: y, between: Point(x: one.y, y: one.x), Point(x: other.y, y: other.x))
  }
}
