/// An upright box kept as its two corners, so that a far edge does not cost the near one its precision.
struct BoundingBox {
  var low: Point
  var high: Point

  /// The box of no points.
  static var nothing: BoundingBox {
    BoundingBox(low: Point(x: .infinity, y: .infinity), high: Point(x: -.infinity, y: -.infinity))
  }

  /// The longer side.
  var size: Double { (high - low).magnitude }

  /// The same box as a rectangle, which is zero if there are no points.
  var rect: Rect { low.x <= high.x ? Rect(minX: low.x, minY: low.y, maxX: high.x, maxY: high.y) : .zero }

  mutating func include(_ point: Point) {
    low = Point(x: min(low.x, point.x), y: min(low.y, point.y))
    high = Point(x: max(high.x, point.x), y: max(high.y, point.y))
  }

  func contains(_ other: BoundingBox) -> Bool {
    other.low.x >= low.x && other.high.x <= high.x && other.low.y >= low.y && other.high.y <= high.y
  }

  func overlaps(_ other: BoundingBox) -> Bool {
    other.high.x >= low.x && other.low.x <= high.x && other.high.y >= low.y && other.low.y <= high.y
  }

  func expanded(by margin: Double) -> BoundingBox {
    BoundingBox(low: low - Point(x: margin, y: margin), high: high + Point(x: margin, y: margin))
  }

  /// The part of a line that lies inside, if any.
  func clip(from start: Point, to end: Point) -> (start: Point, end: Point)? {
    let box = BoundingBox(start, end)
    if contains(box) { return (start, end) }
    guard overlaps(box) else { return nil }
    func pulledInside(_ point: Point, towards other: Point) -> Point {
      var point = point
      let x = point.x.clamped(to: low.x...high.x)
      if x != point.x { point = Point(x: x, y: Point.y(atX: x, between: point, other)) }
      let y = point.y.clamped(to: low.y...high.y)
      if y != point.y { point = Point(x: Point.x(atY: y, between: point, other), y: y) }
      return point
    }
    let first = pulledInside(start, towards: end)
    guard overlaps(BoundingBox(first, end)) else { return nil }
    let last = pulledInside(end, towards: first)
    // Ends so far away that rounding loses the line's position can leave the result anywhere.
    return expanded(by: size).contains(BoundingBox(first, last)) ? (first, last) : nil
  }
}

extension BoundingBox {
  init(_ one: Point, _ other: Point) {
    self.init(low: one, high: one)
    include(other)
  }

  /// Makes the box of `visible`, or of the whole plane if `visible` is nil or not finite.
  init(visible: Rect?) {
    if let visible, visible.isFinite {
      self.init(low: Point(x: visible.minX, y: visible.minY), high: Point(x: visible.maxX, y: visible.maxY))
    } else {
      self.init(low: BoundingBox.nothing.high, high: BoundingBox.nothing.low)
    }
  }
}
