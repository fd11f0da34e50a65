// Points as vectors, for the path algorithms.

extension Point {
  /// The vector turned a quarter turn clockwise on screen.
  var perpendicular: Point { Point(x: -y, y: x) }

  func dot(_ other: Point) -> Double { x * other.x + y * other.y }

  /// Positive when `other` points clockwise of this vector on screen.
  func cross(_ other: Point) -> Double { x * other.y - y * other.x }

  /// The point `share` of the way to `other`.
  func mixed(with other: Point, _ share: Double) -> Point { self + (other - self) * share }

  /// The vector turned by the angle of the unit vector `turn`.
  func turned(by turn: Point) -> Point { self * turn.x + perpendicular * turn.y }
}
