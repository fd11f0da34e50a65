import VitrineModel
import VitrineRaster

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

  /// `image`, or a copy in which a screen pixel steps over fewer than 1.5 texels each way. It is at least 2 wide.
  /// `scale` is screen pixels per texel along the picture's own axes.
  func picture(_ image: Image, scale: Size, tint: UInt32, last: inout Entry?) -> Image {
    /// Sizes go down a third at a time, so that a picture whose scale is animated needs few copies.
    func side(_ full: Int, scale: Double) -> Int {
      var side = full
      while side > 2 && Double(side) >= 1.5 * Double(full) * scale { side = (2 * side + 2) / 3 }
      return side
    }
    let key = Key(
      image: image.identity, width: max(2, side(image.width, scale: scale.width)),
      height: side(image.height, scale: scale.height), tint: tint)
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

  /// Each new pixel is the mean of the area that it covers.
  private static func average(_ image: Image, as key: Key) -> Image {
    /// Visits the old pixels under a new one, with weights that total 4096.
    @inline(__always) func under(_ index: Int, of count: Int, from full: Int, _ body: (Int, UInt32) -> Void) {
      let start = index * full
      let end = (index + 1) * full
      var old = start / count
      var spent = 0
      while spent < 4096 {
        let reached = (old + 1) * count >= end ? 4096 : (((old + 1) * count - start) << 12) / full
        body(old, UInt32(truncatingIfNeeded: reached - spent))
        old = old + 1
        spent = reached
      }
    }
    // This holds each channel of each old column, summed down the rows under one new row.
    var sums = Buffer<UInt32>()
    var taps: [(x: Int, column: Int, weight: UInt32)] = []
    for x in 0..<key.width { under(x, of: key.width, from: image.width) { taps.append((x, $0, $1)) } }
    let tint = SIMD4(key.tint & 255, (key.tint >> 8) & 255, (key.tint >> 16) & 255, 255)
    return Image(width: key.width, height: key.height) { pixels in
      for y in 0..<key.height {
        sums.reset(repeating: 0, count: 4 * image.width)
        let line = sums.start
        let count = sums.count
        under(y, of: key.height, from: image.height) { row, weight in
          let bytes = UnsafeRawPointer(image.storage + row * image.width).assumingMemoryBound(to: UInt8.self)
          let weight = UInt32(UInt16(truncatingIfNeeded: weight))
          for index in 0..<count { line[index] &+= UInt32(bytes[index]) &* weight }
        }
        var tap = 0
        for x in 0..<key.width {
          var sum = SIMD4<UInt32>(repeating: 1 << 23)
          repeat {
            sum &+=
              UnsafeRawPointer(line + 4 * taps[tap].column).loadUnaligned(as: SIMD4<UInt32>.self) &* taps[tap].weight
            tap += 1
          } while tap < taps.count && taps[tap].x == x
          // The weights total 2¹² each way, so the mean is sum / 2²⁴. Then (x + 128) · 257 / 2¹⁶ is x / 255, rounded.
          let mean = (((sum &>> 24) &* tint &+ 128) &* 257) &>> 16
          pixels[y * key.width + x] = mean.x | mean.y << 8 | mean.z << 16 | mean.w << 24
        }
      }
    }
  }
}
