/// An upright box kept as its two corners, so that a far edge does not cost the near one its precision.
struct Extent {
  var low: Point
  var high: Point

  /// The extent of no points.
  static var nothing: Extent {
    Extent(low: Point(x: .infinity, y: .infinity), high: Point(x: -.infinity, y: -.infinity))
  }

  /// Zero for the extent of no points.
  var rect: Rect { low.x <= high.x ? Rect(minX: low.x, minY: low.y, maxX: high.x, maxY: high.y) : .zero }

  mutating func include(_ point: Point) {
    low = Point(x: min(low.x, point.x), y: min(low.y, point.y))
    high = Point(x: max(high.x, point.x), y: max(high.y, point.y))
  }

  func contains(_ other: Extent) -> Bool {
    other.low.x >= low.x && other.high.x <= high.x && other.low.y >= low.y && other.high.y <= high.y
  }
}
