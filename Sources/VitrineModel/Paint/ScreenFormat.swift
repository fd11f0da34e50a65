/// How a framebuffer packs one pixel: channels within a little-endian word of 2, 3 or 4 bytes.
public struct PixelFormat: Hashable, Sendable {
  /// Where one channel lies in the word.
  public struct Channel: Hashable, Sendable {
    /// The position of the lowest bit.
    public var shift: Int
    /// From 1 to 8.
    public var bits: Int

    public init(shift: Int, bits: Int) {
      self.shift = shift
      self.bits = bits
    }
  }

  public var bytesPerPixel: Int
  public var red, green, blue: Channel

  public init(bytesPerPixel: Int, red: Channel, green: Channel, blue: Channel) {
    (self.bytesPerPixel, self.red, self.green, self.blue) = (bytesPerPixel, red, green, blue)
  }

  private init(bytesPerPixel: Int, shifts: (Int, Int, Int), bits: (Int, Int, Int) = (8, 8, 8)) {
    self.init(
      bytesPerPixel: bytesPerPixel, red: Channel(shift: shifts.0, bits: bits.0),
      green: Channel(shift: shifts.1, bits: bits.1), blue: Channel(shift: shifts.2, bits: bits.2))
  }

  public static var xrgb8888: PixelFormat { PixelFormat(bytesPerPixel: 4, shifts: (16, 8, 0)) }
  public static var xbgr8888: PixelFormat { PixelFormat(bytesPerPixel: 4, shifts: (0, 8, 16)) }
  public static var rgb888: PixelFormat { PixelFormat(bytesPerPixel: 3, shifts: (16, 8, 0)) }
  /// Dithered by screen position, as is every format with channels of fewer than 8 bits.
  public static var rgb565: PixelFormat { PixelFormat(bytesPerPixel: 2, shifts: (11, 5, 0), bits: (5, 6, 5)) }
}

/// How far the picture is turned clockwise on its way to the framebuffer. Raw values are degrees.
public enum Rotation: Int, CaseIterable, Sendable {
  case upright = 0
  case quarter = 90
  case half = 180
  case threeQuarters = 270

  /// Whether the picture's width is the framebuffer's height.
  public var swapsAxes: Bool { self == .quarter || self == .threeQuarters }
}

/// Whole pixels; `maxX` and `maxY` are exclusive.
public struct PixelRect: Hashable, Sendable {
  public var minX, minY, maxX, maxY: Int

  @inlinable public init(minX: Int, minY: Int, maxX: Int, maxY: Int) {
    (self.minX, self.minY, self.maxX, self.maxY) = (minX, minY, maxX, maxY)
  }

  @inlinable public init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.init(minX: x, minY: y, maxX: x + width, maxY: y + height)
  }

  @inlinable public static var empty: PixelRect { PixelRect(width: 0, height: 0) }
  @inlinable public var width: Int { maxX - minX }
  @inlinable public var height: Int { maxY - minY }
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
