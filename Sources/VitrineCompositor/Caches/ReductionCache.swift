import VitrineModel

/// Pictures shrunk by averaging, so that bilinear sampling never skips a texel, and tinted for replicators.
final class ReductionCache {
  struct Key: Hashable {
    var image: Image.Identity
    var width, height: Int
    /// The tint as `0xRRGGBB`.
    var tint: UInt32
  }

  /// An element's hold on its picture, which outlasts the cache's.
  struct Entry {
    var key: Key
    var reduced: Image
  }

  /// The cache holds only its own copies, so a picture that the program has dropped is freed at once.
  private var entries = BoundedCache<Key, Entry>(budget: 16 << 20)

  /// `image`, or a copy with the `Reduction` that suits `transform`. It is at least 2 wide.
  func picture(_ image: Image, under transform: AffineTransform, tint: UInt32, last: inout Entry?) -> Image {
    let size = Reduction(of: image.pixelSize, under: transform).applied(to: image.pixelSize)
    let key = Key(image: image.identity, width: max(2, size.width), height: size.height, tint: tint)
    if key.width == image.width && key.height == image.height && tint == 0xFFFFFF {
      last = nil
      return image
    }
    if last?.key != key { last = entries.find(key) }
    if let last { return last.reduced }
    let entry = Entry(key: key, reduced: Self.average(image, as: key))
    entries.insert(entry, bytes: 4 * key.width * key.height, for: key)
    last = entry
    return entry.reduced
  }

  private static func average(_ image: Image, as key: Key) -> Image {
    let shrinker = Shrinker(from: image.pixelSize, to: PixelSize(width: key.width, height: key.height))
    for y in 0..<image.height { shrinker.add(image.storage + y * image.width) }
    guard key.tint != 0xFFFFFF else { return Image(shrinker.result) }
    let tint = SIMD4<UInt32>(truncatingIfNeeded: unsafeBitCast(key.tint | 0xFF00_0000, to: SIMD4<UInt8>.self))
    let pixels = shrinker.result.pixels
    for index in pixels.indices {
      let mean = SIMD4<UInt32>(truncatingIfNeeded: unsafeBitCast(pixels[index], to: SIMD4<UInt8>.self))
      // (x + 128) · 257 / 2¹⁶ is x / 255, rounded.
      let tinted = ((mean &* tint &+ 128) &* 257) &>> 16
      pixels[index] = unsafeBitCast(SIMD4<UInt8>(truncatingIfNeeded: tinted), to: UInt32.self)
    }
    return Image(shrinker.result)
  }
}
