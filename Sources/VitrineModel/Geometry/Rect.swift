/// An upright rectangle. As with `CGRect`, a negative width or height extends the other way from the origin.
public struct Rect: Hashable, Sendable {
  /// The top left corner, unless a side is negative.
  public var origin: Point
  /// A negative side reaches back from `origin`.
  public var size: Size

  @inlinable public init(origin: Point, size: Size) {
    self.origin = origin
    self.size = size
  }

  /// Makes a rectangle from its top left corner and its size.
  @inlinable public init(x: Double, y: Double, width: Double, height: Double) {
    self.init(origin: Point(x: x, y: y), size: Size(width: width, height: height))
  }

  /// The rectangle between four edges.
  @inlinable public init(minX: Double, minY: Double, maxX: Double, maxY: Double) {
    self.init(x: minX, y: minY, width: maxX - minX, height: maxY - minY)
  }

  /// A rectangle with no size, at the origin.
  @inlinable public static var zero: Rect { Rect(origin: .zero, size: .zero) }

  /// The width, which is never negative, unlike `size.width`.
  @inlinable public var width: Double { abs(size.width) }
  /// The height, which is never negative, unlike `size.height`.
  @inlinable public var height: Double { abs(size.height) }
  /// The left edge.
  @inlinable public var minX: Double { size.width < 0 ? origin.x + size.width : origin.x }
  /// The top edge.
  @inlinable public var minY: Double { size.height < 0 ? origin.y + size.height : origin.y }
  /// The right edge.
  @inlinable public var maxX: Double { size.width < 0 ? origin.x : origin.x + size.width }
  /// The bottom edge.
  @inlinable public var maxY: Double { size.height < 0 ? origin.y : origin.y + size.height }
  /// Halfway between the left and right edges.
  @inlinable public var midX: Double { origin.x + size.width / 2 }
  /// Halfway between the top and bottom edges.
  @inlinable public var midY: Double { origin.y + size.height / 2 }
  /// The point at `midX` and `midY`.
  @inlinable public var center: Point { Point(x: midX, y: midY) }

  /// Whether the rectangle has no area. One with a NaN side has none.
  @inlinable public var isEmpty: Bool { !(width > 0 && height > 0) }

  /// Whether no coordinate is infinite or NaN.
  @inlinable public var isFinite: Bool { origin.isFinite && size.width.isFinite && size.height.isFinite }

  /// Moves each edge inwards, or outwards for negative distances. Edges that would cross meet in the middle.
  @inlinable public func insetBy(dx: Double, dy: Double) -> Rect {
    let dx = min(dx, width / 2)
    let dy = min(dy, height / 2)
    return Rect(x: minX + dx, y: minY + dy, width: width - 2 * dx, height: height - 2 * dy)
  }

  /// The same rectangle, moved.
  @inlinable public func offsetBy(dx: Double, dy: Double) -> Rect {
    Rect(origin: origin + Point(x: dx, y: dy), size: size)
  }

  /// Whether `point` is inside. The right and bottom edges are outside.
  @inlinable public func contains(_ point: Point) -> Bool {
    point.x >= minX && point.x < maxX && point.y >= minY && point.y < maxY
  }

  /// The smallest rectangle that holds both.
  @inlinable public func union(_ other: Rect) -> Rect {
    Rect(
      minX: min(minX, other.minX), minY: min(minY, other.minY), maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY)
    )
  }

  /// The area that both share; empty where they do not overlap.
  @inlinable public func intersection(_ other: Rect) -> Rect {
    let left = max(minX, other.minX)
    let top = max(minY, other.minY)
    return Rect(minX: left, minY: top, maxX: max(left, min(maxX, other.maxX)), maxY: max(top, min(maxY, other.maxY)))
  }

  /// The bounding box of the transformed rectangle.
  @inlinable public func applying(_ transform: AffineTransform) -> Rect {
    let corner = origin.applying(transform)
    let across = Point(x: transform.a, y: transform.b) * size.width
    let down = Point(x: transform.c, y: transform.d) * size.height
    return Rect(
      x: corner.x + min(across.x, 0) + min(down.x, 0), y: corner.y + min(across.y, 0) + min(down.y, 0),
      width: abs(across.x) + abs(down.x), height: abs(across.y) + abs(down.y))
  }
}
