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

  /// 2, 3 or 4.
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

  /// The compositor's own, and the fastest: blue in the first byte.
  public static var xrgb8888: PixelFormat { PixelFormat(bytesPerPixel: 4, shifts: (16, 8, 0)) }
  /// Red in the first byte.
  public static var xbgr8888: PixelFormat { PixelFormat(bytesPerPixel: 4, shifts: (0, 8, 16)) }
  /// Three bytes, with blue in the first.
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
