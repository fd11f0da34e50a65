/// An immutable picture: rows from the top, of premultiplied sRGB pixels packed as `0xAARRGGBB`.
///
/// Images are equal only if they are the same object. A large picture from a file, and each frame of an animation, is
/// decoded at the size at which it shows. Reading its pixels, or `isOpaque`, decodes it whole and keeps it so.
public final class Image: Equatable, @unchecked Sendable {
  /// The longest side of a picture or an output, in pixels.
  public static var maximumSide: Int { 16_384 }
  /// The most pixels in a picture or an output.
  public static var maximumPixelCount: Int { 64 << 20 }

  /// The width in pixels.
  public let width: Int
  /// The height in pixels.
  public let height: Int
  /// Stands for this picture in a cache, without keeping its pixels alive.
  package let identity = Identity()
  /// Only the frames that a `PictureFeed` delivers have these.
  package let digests: TileDigests?

  private enum Backing {
    case pixels(PixelBuffer, isOpaque: Bool)
    case deferred(any PictureSource, frame: Int)
  }

  private let backing: Backing

  /// An object that is equal only to itself. An address would not do, because a later picture may get the same one.
  package final class Identity: Hashable {
    package static func == (a: Identity, b: Identity) -> Bool { a === b }
    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
  }

  /// Whether a picture or an output of this size is within the limits and has any pixels.
  public static func allows(width: Int, height: Int) -> Bool {
    width > 0 && height > 0 && width <= maximumSide && height <= maximumSide && width * height <= maximumPixelCount
  }

  /// Makes a picture from the pixels that `fill` writes, all `width * height` of them.
  ///
  /// - Precondition: `Image.allows(width:height:)`.
  public convenience init<Failure>(
    width: Int, height: Int, fill: (UnsafeMutableBufferPointer<UInt32>) throws(Failure) -> Void
  ) throws(Failure) {
    let buffer = PixelBuffer(PixelSize(width: width, height: height))
    try fill(buffer.pixels)
    self.init(buffer)
  }

  /// Makes a picture from `width * height` pixels.
  public convenience init(width: Int, height: Int, pixels: [UInt32]) {
    precondition(pixels.count == width * height, "the pixel count is not width * height")
    self.init(width: width, height: height) { _ = $0.initialize(fromContentsOf: pixels) }
  }

  /// Takes over a buffer, which nothing may write to afterwards.
  package init(_ buffer: PixelBuffer, hasDigests: Bool = false) {
    width = buffer.size.width
    height = buffer.size.height
    digests = hasDigests ? TileDigests(of: buffer) : nil
    // An alpha bit survives the `&` of all pixels only if every one of them has it. A logo's corner is mostly clear.
    let isOpaque = buffer.pixels[0] >> 24 == 255 && buffer.pixels.reduce(.max, &) >> 24 == 255
    backing = .pixels(buffer, isOpaque: isOpaque)
  }

  /// Stands for one frame of `source`, and holds no pixels.
  package init(size: PixelSize, frame: Int, of source: any PictureSource) {
    width = size.width
    height = size.height
    digests = nil
    backing = .deferred(source, frame: frame)
  }

  /// The size in pixels.
  public var size: Size { Size(width: Double(width), height: Double(height)) }

  package var pixelSize: PixelSize { PixelSize(width: width, height: height) }

  /// Whether every pixel's alpha is 255.
  public var isOpaque: Bool {
    switch backing {
    case .pixels(_, let isOpaque): isOpaque
    case .deferred(let source, let frame): source.whole(frame: frame).isOpaque
    }
  }

  /// `width * height` pixels with no padding, aligned to a cache line. They last as long as the image does.
  package var storage: UnsafePointer<UInt32> {
    switch backing {
    case .pixels(let buffer, _): UnsafePointer(buffer.row(0))
    case .deferred(let source, let frame): source.whole(frame: frame).storage
    }
  }

  /// Where the pixels come from, if the image does not hold them.
  package var deferred: (source: any PictureSource, frame: Int)? {
    if case .deferred(let source, let frame) = backing { (source, frame) } else { nil }
  }

  /// The pixel in column `x` of row `y`.
  public subscript(x: Int, y: Int) -> UInt32 {
    precondition(x >= 0 && x < width && y >= 0 && y < height, "the pixel is outside the picture")
    return storage[y * width + x]
  }

  /// Lends all the pixels, row by row, for the length of the call.
  public func withUnsafePixels<Result, Failure>(
    _ body: (UnsafeBufferPointer<UInt32>) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    defer { withExtendedLifetime(self) {} }
    return try body(UnsafeBufferPointer(start: storage, count: width * height))
  }

  public static func == (a: Image, b: Image) -> Bool { a === b }
}
