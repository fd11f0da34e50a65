/// An immutable picture: rows from the top, of premultiplied sRGB pixels packed as `0xAARRGGBB`.
///
/// Images are equal only if they are the same object.
public final class Image: Equatable, @unchecked Sendable {
  /// The longest side of a picture or an output, in pixels.
  public static var maximumSide: Int { 16_384 }
  /// The most pixels in a picture or an output.
  public static var maximumPixelCount: Int { 64 << 20 }

  /// The width in pixels.
  public let width: Int
  /// The height in pixels.
  public let height: Int
  /// Whether every pixel's alpha is 255.
  public let isOpaque: Bool
  /// `width * height` pixels with no padding, aligned to a cache line. They last as long as the image does.
  package let storage: UnsafePointer<UInt32>
  /// Stands for this picture in a cache, without keeping its pixels alive.
  package let identity = Identity()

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
    precondition(Image.allows(width: width, height: height), "the picture's size is outside the limits")
    let count = width * height
    let memory = UnsafeMutableRawPointer.allocate(byteCount: 4 * count, alignment: 64)
    let pixels = UnsafeMutableBufferPointer(start: memory.bindMemory(to: UInt32.self, capacity: count), count: count)
    do {
      try fill(pixels)
    } catch {
      memory.deallocate()
      throw error
    }
    self.init(width: width, height: height, owning: pixels)
  }

  // Embedded Swift allows no generic designated initialiser.
  private init(width: Int, height: Int, owning pixels: UnsafeMutableBufferPointer<UInt32>) {
    self.width = width
    self.height = height
    // An alpha bit survives the `&` of all pixels only if every one of them has it.
    isOpaque = pixels.reduce(.max, &) >> 24 == 255
    storage = UnsafePointer(pixels.baseAddress!)
  }

  /// Makes a picture from `width * height` pixels.
  public convenience init(width: Int, height: Int, pixels: [UInt32]) {
    precondition(pixels.count == width * height, "the pixel count is not width * height")
    self.init(width: width, height: height) { _ = $0.initialize(fromContentsOf: pixels) }
  }

  deinit { storage.deallocate() }

  /// The size in pixels.
  public var size: Size { Size(width: Double(width), height: Double(height)) }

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
