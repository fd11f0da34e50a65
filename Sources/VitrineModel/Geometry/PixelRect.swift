/// A rectangle of whole pixels; `maxX` and `maxY` are exclusive.
public struct PixelRect: Hashable, Sendable {
  /// The edges, with y pointing down.
  public var minX, minY, maxX, maxY: Int

  /// Makes a rectangle from its edges.
  @inlinable public init(minX: Int, minY: Int, maxX: Int, maxY: Int) {
    self.minX = minX
    self.minY = minY
    self.maxX = maxX
    self.maxY = maxY
  }

  /// Makes a rectangle from its top left pixel and its size.
  @inlinable public init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.init(minX: x, minY: y, maxX: x + width, maxY: y + height)
  }

  /// A rectangle with no pixels, at the origin.
  @inlinable public static var empty: PixelRect { PixelRect(width: 0, height: 0) }
  /// The number of columns.
  @inlinable public var width: Int { maxX - minX }
  /// The number of rows.
  @inlinable public var height: Int { maxY - minY }
  /// Its width and height.
  public var size: PixelSize { PixelSize(width: width, height: height) }
  /// Whether it holds no pixel.
  @inlinable public var isEmpty: Bool { maxX <= minX || maxY <= minY }

  /// The pixels that both hold.
  @inlinable public func intersection(_ other: PixelRect) -> PixelRect {
    let shared = PixelRect(
      minX: max(minX, other.minX), minY: max(minY, other.minY), maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY)
    )
    return shared.isEmpty ? .empty : shared
  }

  /// The smallest rectangle that holds the pixels of both.
  @inlinable public func union(_ other: PixelRect) -> PixelRect {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return PixelRect(
      minX: min(minX, other.minX), minY: min(minY, other.minY), maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY)
    )
  }

  /// The same rectangle, moved.
  @inlinable public func offsetBy(dx: Int, dy: Int) -> PixelRect {
    PixelRect(minX: minX + dx, minY: minY + dy, maxX: maxX + dx, maxY: maxY + dy)
  }

  /// The rectangle grown by `margin` on every side.
  @inlinable public func outset(by margin: Int) -> PixelRect {
    PixelRect(minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin)
  }
}
