// Writes finished tiles to a framebuffer that is turned, or that packs its pixels in another format. It never reads
// one.

import VitrineKernels

func store(_ source: Plane, _ scanout: Scanout, _ patch: Patch) {
  let side = Tile.side
  patch.tiles.forEachTile { tile in
    var square = Square()
    // Rows past the canvas may not exist in the source. They land outside the framebuffer, so any row will do.
    @inline(__always) func row(_ index: Int) -> Lanes { Lanes(loading: source[tile, min(index, patch.rows &- 1)]) }
    let x = patch.x &+ tile &* side
    let y = patch.y
    switch scanout.quarterTurns {
    case 0:
      write(to: scanout, x: x, y: y, row)
    case 1:
      repeating(side) { square[$0] = row(15 &- $0) }
      square.transpose()
      write(to: scanout, x: scanout.width &- side &- y, y: x) { square[$0] }
    case 2:
      write(to: scanout, x: scanout.width &- side &- x, y: scanout.height &- side &- y) { row(15 &- $0).reversed }
    default:
      repeating(side) { square[$0] = row($0) }
      square.transpose()
      write(to: scanout, x: y, y: scanout.height &- side &- x) { square[15 &- $0] }
    }
  }
}

/// Writes a tile whose top left pixel is (`x`, `y`) in the framebuffer, and which may overhang any edge.
@inline(__always) private func write(to scanout: Scanout, x: Int, y: Int, _ row: (Int) -> Lanes) {
  let firstRow = max(0, 0 &- y)
  let endRow = min(Tile.side, scanout.height &- y)
  let firstColumn = max(0, 0 &- x)
  let endColumn = min(Tile.side, scanout.width &- x)
  let size = scanout.bytesPerPixel
  let isWhole = endColumn &- firstColumn == Tile.side
  let start = scanout.pixels + y &* scanout.pitch + x &* size
  @inline(__always) func eachRow(_ body: (Int, UnsafeMutableRawPointer) -> Void) {
    repeating(endRow &- firstRow) { body(firstRow &+ $0, start + (firstRow &+ $0) &* scanout.pitch) }
  }
  let isNative = scanout.isNativeFormat
  if isWhole && isNative {
    // A turned run walks down the framebuffer, in steps too long for the processor to foresee.
    let direction = scanout.quarterTurns == 1 ? 1 : scanout.quarterTurns == 3 ? -1 : 0
    let ahead = direction &* 2 &* Tile.side &* scanout.pitch
    eachRow {
      row($0).store(to: $1)
      prepareToWrite($1 + ahead + (ahead > 0 ? 0 : 63))
    }
  } else if isWhole && size == 2 {
    eachRow { pack(row($0), for: scanout, x: x, y: y &+ $0).storeLowHalves(to: $1) }
  } else if isWhole && size == 4 {
    eachRow { pack(row($0), for: scanout, x: x, y: y &+ $0).store(to: $1) }
  } else {
    eachRow { index, address in
      let words = isNative ? row(index) : pack(row(index), for: scanout, x: x, y: y &+ index)
      storeEach(of: words, from: firstColumn, to: endColumn, size: size, at: address)
    }
  }
}

@inline(__always) private func storeEach(
  of words: Lanes, from first: Int, to end: Int, size: Int, at row: UnsafeMutableRawPointer
) {
  repeating(end &- first) { index in
    let word = words[first &+ index]
    let address = row + (first &+ index) &* size
    address.storeBytes(of: UInt16(truncatingIfNeeded: word), as: UInt16.self)
    if size > 2 { address.storeBytes(of: UInt8(truncatingIfNeeded: word &>> 16), toByteOffset: 2, as: UInt8.self) }
    if size > 3 { address.storeBytes(of: UInt8(truncatingIfNeeded: word &>> 24), toByteOffset: 3, as: UInt8.self) }
  }
}

/// Each channel becomes ⌊(value·maximum + threshold) / 255⌋, which leaves 8-bit channels as they are. Thresholds come
/// from the 4x4 Bayer matrix. Unused bits are set, in case the device reads them as alpha.
@inline(__always) private func pack(_ pixels: Lanes, for scanout: Scanout, x: Int, y: Int) -> Lanes {
  // A pixel's rank in the Bayer matrix, from 0 to 15, has these bits from the top: bit 0 of x ^ y, bit 0 of y, bit 1 of
  // x ^ y, and bit 1 of y.
  let differing = (Lanes(x) + Lanes.indices) ^ Lanes(y)
  let rank = ((differing & Lanes(1)) << 3) | (differing & Lanes(2)) | Lanes(((y & 1) &<< 2) | ((y & 2) &>> 1))
  let threshold = ((rank << 4) + Lanes(8)).doubled
  // These are the largest values of the three channels.
  let red = (1 &<< scanout.bits.0) &- 1
  let green = (1 &<< scanout.bits.1) &- 1
  let blue = (1 &<< scanout.bits.2) &- 1
  @inline(__always) func reduced(_ values: Halves, maxima: Int) -> Lanes {
    // x · 0x8081 / 2²³ is exactly x / 255 for any 16-bit x.
    ((values * Lanes(maxima).halves + threshold).highProduct(Halves(0x8081)) >> 7).lanes
  }
  let channels = Channels(pixels)
  let blueRed = reduced(channels.blueRed, maxima: blue | (red &<< 16))
  let shifts = scanout.shifts
  let unusedBits = ~((red &<< shifts.0) | (green &<< shifts.1) | (blue &<< shifts.2))
  return ((blueRed >> 16) << shifts.0) | (reduced(channels.greenAlpha, maxima: green) << shifts.1)
    | ((blueRed & Lanes(255)) << shifts.2) | Lanes(unusedBits)
}
