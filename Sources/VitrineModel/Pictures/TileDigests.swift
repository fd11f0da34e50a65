/// A 64-bit digest of each 16x16 tile of a frame. They are made beside the decoder, so the thread that paints can tell
/// where any two frames differ without reading either.
package struct TileDigests {
  private let size: PixelSize
  private let values: [UInt64]

  private static var side: Int { 16 }
  private var columnCount: Int { (size.width + Self.side - 1) / Self.side }

  init(of buffer: PixelBuffer) {
    let size = buffer.size
    let columnCount = (size.width + Self.side - 1) / Self.side
    let wholeColumns = size.width / Self.side
    var values = [UInt64](repeating: 1, count: columnCount * ((size.height + Self.side - 1) / Self.side))
    values.withUnsafeMutableBufferPointer { values in
      for y in 0..<size.height {
        let first = y / Self.side * columnCount
        let row = buffer.row(y)
        for column in 0..<wholeColumns {
          let pairs = UnsafeRawPointer(row + column &* Self.side)
          var digest = values[first &+ column]
          for pair in 0..<Self.side / 2 {
            digest = Self.mix(pairs.loadUnaligned(fromByteOffset: 8 * pair, as: UInt64.self), into: digest)
          }
          values[first &+ column] = digest
        }
        for x in wholeColumns * Self.side..<size.width {
          values[first + wholeColumns] = Self.mix(UInt64(row[x]), into: values[first + wholeColumns])
        }
      }
    }
    self.size = size
    self.values = values
  }

  /// Rectangles of pixels that hold all the differences. Nil if the sizes differ.
  package func differences(from other: TileDigests) -> [PixelRect]? {
    guard size == other.size else { return nil }
    var rects: [PixelRect] = []
    for index in values.indices where values[index] != other.values[index] {
      let tile = PixelRect(
        x: index % columnCount * Self.side, y: index / columnCount * Self.side, width: Self.side, height: Self.side)
      if let last = rects.last, last.minY == tile.minY, last.maxX == tile.minX {
        rects[rects.count - 1].maxX = tile.maxX
      } else {
        rects.append(tile)
      }
    }
    return rects
  }

  /// A product carries a change only towards the high bits, so they are folded down on both sides of one. Every step
  /// can be undone, so a change to one word always changes the digest.
  @inline(__always) private static func mix(_ word: UInt64, into digest: UInt64) -> UInt64 {
    let spread = word &* 0xD6E8_FEB8_6659_FD93
    let mixed = (digest ^ spread ^ (spread >> 32)) &* 0x9E37_79B9_7F4A_7C15
    return mixed ^ (mixed >> 29)
  }
}
