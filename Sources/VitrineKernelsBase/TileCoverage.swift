// Moves coverage bytes between rows, area cells and a stencil's tiles, and classifies the tiles on the way.

import VitrineKernels

/// Watches rows of coverage go by, to tell whether they were all empty or all full.
private struct Extremes {
  var lowest = Bytes(255)
  var highest = Bytes(0)

  @inline(__always) mutating func note(_ row: Bytes) {
    lowest = lowest.min(row)
    highest = highest.max(row)
  }
  @inline(__always) var fullness: Fullness { highest.isAllZero ? .empty : lowest.isAll255 ? .full : .partial }
}

func addCoverage(_ source: UnsafeRawPointer, _ pitch: Int, _ block: ByteBlock) {
  repeating((block.width &+ 15) &>> 4) { column in
    repeating(block.height) { row in
      let address = block.base + (row &* block.pitch &+ 16 &* column)
      Bytes(loading: address).plus(Bytes(loading: source + (row &* pitch &+ 16 &* column))).store(to: address)
    }
  }
}

func takeTile(_ source: UnsafeMutableRawPointer, _ pitch: Int, _ output: UnsafeMutableRawPointer) -> Fullness {
  var extremes = Extremes()
  repeating(Tile.side) { row in
    let coverage = Bytes(loading: source + row &* pitch)
    coverage.store(to: output + 16 &* row)
    Bytes(0).store(to: source + row &* pitch)
    extremes.note(coverage)
  }
  return extremes.fullness
}

func resolve(
  _ cells: UnsafeMutableRawPointer, _ winding: UnsafeMutableRawPointer, _ isEvenOdd: Bool,
  _ output: UnsafeMutableRawPointer
) -> (tile: Fullness, below: Fullness) {
  var sum = Lanes(loading: winding)
  @inline(__always) func coverage(ofRow row: Int) -> Bytes {
    sum = sum + Lanes(loading: cells + 64 &* row)
    Lanes(0).store(to: cells + 64 &* row)
    // Even-odd folds the winding into a triangle wave with a period of two. A whole pixel is 2¹⁷, so the two shifts
    // wrap the sum into ±1 by keeping 18 bits and their sign.
    let area = isEvenOdd ? ((sum << 14) >> 14).magnitude : sum.magnitude
    return ((area + Lanes(128)) >> 9).coverageBytes
  }
  var tile = Extremes()
  var below = Extremes()
  repeating(Tile.side) { row in
    let bytes = coverage(ofRow: row)
    bytes.store(to: output + 16 &* row)
    tile.note(bytes)
  }
  below.note(coverage(ofRow: Tile.side))
  sum.store(to: winding)
  return (tile.fullness, below.fullness)
}
