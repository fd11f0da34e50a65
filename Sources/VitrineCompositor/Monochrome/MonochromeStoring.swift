// The last step for a screen of black and white: greys become patterns, and pixels become bits.

import VitrineModel
import VitrineRaster

/// A 4x4 pattern for each of 17 levels of brightness. It is fixed to the canvas, so nothing crawls when things move.
enum Halftone {
  /// Anything darker is plain black, and anything lighter than `lightest` plain white. Most backgrounds are near one of
  /// them, and stray dots would only be noise.
  static var darkest: UInt32 { 30 }
  static var lightest: UInt32 { 225 }

  /// Writes a patch as opaque black and white.
  static func apply(to source: Plane, _ patch: Patch, into output: Plane) {
    patch.tiles.forEachTile { tile in
      for y in 0..<patch.rows {
        for x in 0..<Tile.side {
          let level = source[tile, y].loadUnaligned(fromByteOffset: 4 * x, as: UInt32.self).brightness
          let pixel: UInt32 = level >= threshold(x: x, y: y) ? 0xFFFF_FFFF : 0xFF00_0000
          output[tile, y].storeBytes(of: pixel, toByteOffset: 4 * x, as: UInt32.self)
        }
      }
    }
  }

  /// The least brightness at which a pixel is white.
  @inline(__always) private static func threshold(x: Int, y: Int) -> UInt32 {
    // The Bayer matrix, with a row in each 16 bits and a rank in each 4.
    let rank = UInt32(truncatingIfNeeded: 0x5D7F_91B3_6E4C_A280 as UInt64 &>> UInt64(16 * (y & 3) + 4 * (x & 3))) & 15
    return min(max(16 * rank + 8, darkest), lightest + 1)
  }
}

extension Scanout {
  /// Turns a patch of black and white, and stores it as one bit a pixel.
  ///
  /// The framebuffer is read only for a byte that a tile fills in part, which takes a side that is no multiple of 8.
  func storeBits(of source: Plane, _ patch: Patch, layout: PixelFormat.BitLayout) {
    let last = Tile.side - 1
    patch.tiles.forEachTile { tile in
      let x = patch.x + tile * Tile.side
      // This is the tile's top left corner once it has been turned.
      let (left, top) =
        switch quarterTurns {
        case 0: (x, patch.y)
        case 1: (width - Tile.side - patch.y, x)
        case 2: (width - Tile.side - x, height - Tile.side - patch.y)
        default: (patch.y, height - Tile.side - x)
        }
      func isWhite(column: Int, row: Int) -> Bool {
        let (across, down) =
          switch quarterTurns {
          case 0: (column, row)
          case 1: (row, last - column)
          case 2: (last - column, last - row)
          default: (last - row, column)
          }
        return source[tile, down].load(fromByteOffset: 4 * across, as: UInt8.self) != 0
      }
      let columns = max(left, 0)..<min(left + Tile.side, width)
      for y in max(top, 0)..<min(top + Tile.side, height) {
        for index in columns.lowerBound / 8...(columns.upperBound - 1) / 8 {
          var bits: UInt8 = 0
          var filled: UInt8 = 0
          for column in columns.clamped(to: 8 * index..<8 * index + 8) {
            let bit: UInt8 = layout.startsAtHighBit ? 128 >> (column & 7) : 1 << (column & 7)
            filled |= bit
            if isWhite(column: column - left, row: y - top) != layout.setsBlack { bits |= bit }
          }
          let byte = (pixels + y * pitch + index).assumingMemoryBound(to: UInt8.self)
          byte.pointee = filled == 255 ? bits : byte.pointee & ~filled | bits
        }
      }
    }
  }
}
