/// How a framebuffer packs one pixel: channels within a little-endian word of 2, 3 or 4 bytes, or one bit.
public struct PixelFormat: Hashable, Sendable {
  /// Where one channel lies in the word.
  public struct Channel: Hashable, Sendable {
    /// The position of the lowest bit.
    public let shift: Int
    /// The number of bits.
    public let bits: Int

    /// Describes a channel. `PixelFormat`'s initialiser checks it.
    public init(shift: Int, bits: Int) {
      self.shift = shift
      self.bits = bits
    }
  }

  /// How eight pixels share a byte.
  public struct BitLayout: Hashable, Sendable {
    /// Whether the leftmost is in the highest bit, and not the lowest.
    public var startsAtHighBit: Bool
    /// Whether a bit that is set is black, and not white.
    public var setsBlack: Bool

    /// The default is the layout of `PixelFormat.mono`.
    public init(startsAtHighBit: Bool = true, setsBlack: Bool = false) {
      self.startsAtHighBit = startsAtHighBit
      self.setsBlack = setsBlack
    }
  }

  /// The size of the word: 2, 3 or 4. It is 0 with a `bitLayout`.
  public let bytesPerPixel: Int
  /// Where each colour lies in the word.
  public let red, green, blue: Channel
  /// This is nil unless a pixel is one bit.
  public private(set) var bitLayout: BitLayout?
  /// Whether every pixel is black or white. Text and lines are then solid, and greys are patterns.
  public private(set) var isMonochrome = false

  /// Returns nil unless the word has 2, 3 or 4 bytes, and each channel has from 1 to 8 bits of it to itself.
  public init?(bytesPerPixel: Int, red: Channel, green: Channel, blue: Channel) {
    guard (2...4).contains(bytesPerPixel) else { return nil }
    var takenBits: UInt32 = 0
    for channel in [red, green, blue] {
      guard (1...8).contains(channel.bits), (0...8 * bytesPerPixel - channel.bits).contains(channel.shift) else {
        return nil
      }
      let ownBits: UInt32 = ((1 << channel.bits) - 1) << channel.shift
      guard takenBits & ownBits == 0 else { return nil }
      takenBits |= ownBits
    }
    self.init(
      bytesPerPixel: bytesPerPixel, shifts: (red.shift, green.shift, blue.shift),
      bits: (red.bits, green.bits, blue.bits))
  }

  /// A format of one bit a pixel.
  public init(_ bitLayout: BitLayout) {
    self.init(bytesPerPixel: 0, shifts: (0, 0, 0), bits: (1, 1, 1))
    self.bitLayout = bitLayout
    isMonochrome = true
  }

  private init(bytesPerPixel: Int, shifts: (Int, Int, Int), bits: (Int, Int, Int) = (8, 8, 8)) {
    self.bytesPerPixel = bytesPerPixel
    red = Channel(shift: shifts.0, bits: bits.0)
    green = Channel(shift: shifts.1, bits: bits.1)
    blue = Channel(shift: shifts.2, bits: bits.2)
  }

  /// The same words, holding only black and white. It is for drivers that take colours and cut them to one bit.
  public var monochrome: PixelFormat {
    var format = self
    format.isMonochrome = true
    return format
  }

  /// The bytes that this many pixels of a row take.
  public func byteCount(ofPixels count: Int) -> Int { bitLayout == nil ? count * bytesPerPixel : (count + 7) / 8 }

  /// One bit a pixel, from the highest bit of each byte. A bit that is set is white.
  public static var mono: PixelFormat { PixelFormat(BitLayout()) }
  /// The compositor's own format, and the fastest. Blue is in the first byte.
  public static var xrgb8888: PixelFormat { PixelFormat(bytesPerPixel: 4, shifts: (16, 8, 0)) }
  /// Four bytes, with red in the first.
  public static var xbgr8888: PixelFormat { PixelFormat(bytesPerPixel: 4, shifts: (0, 8, 16)) }
  /// Three bytes, with blue in the first.
  public static var rgb888: PixelFormat { PixelFormat(bytesPerPixel: 3, shifts: (16, 8, 0)) }
  /// Two bytes. Like every format with channels of fewer than 8 bits, it is dithered by screen position.
  public static var rgb565: PixelFormat { PixelFormat(bytesPerPixel: 2, shifts: (11, 5, 0), bits: (5, 6, 5)) }
}
