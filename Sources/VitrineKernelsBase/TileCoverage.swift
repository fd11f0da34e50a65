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
  _ cells: UnsafeMutableRawPointer, _ winding: UnsafeMutableRawPointer, _ rule: WindingRule,
  _ output: UnsafeMutableRawPointer
) -> ResolvedTile {
  guard rule == .once else {
    // Even-odd folds the winding into a triangle wave with a period of two. A whole pixel is 2¹⁷, so the two shifts
    // wrap the sum into ±1 by keeping 18 bits and their sign.
    let shift = rule == .evenOdd ? 14 : 0
    return sumColumns(cells, winding, output) { (($0 << shift) >> shift).magnitude }
  }
  // Rounding may take an area this far outside 0...1.
  let slack = 1 << 11
  let areaBits = (1 << 18) - 1
  var seen = Lanes(0)
  var resolved = sumColumns(cells, winding, output) { sum in
    // An area or a count that is too low makes the first term borrow, and one that is too high the second.
    let raised = sum + Lanes(slack)
    seen = seen | raised | (Lanes(AreaCells.count + (1 << 17) + slack) - sum)
    return (raised & Lanes(areaBits)) - Lanes(slack)
  }
  resolved.keepsRule = (seen & Lanes(~(areaBits | AreaCells.count))).unsignedShiftRight(1).largest == 0
  return resolved
}

/// `area` turns each row's sums into the covered share of its pixels, where 2¹⁷ is all.
@inline(__always) private func sumColumns(
  _ cells: UnsafeMutableRawPointer, _ winding: UnsafeMutableRawPointer, _ output: UnsafeMutableRawPointer,
  area: (Lanes) -> Lanes
) -> ResolvedTile {
  var sum = Lanes(loading: winding)
  @inline(__always) func advance(to row: Int) {
    sum = sum + Lanes(loading: cells + 64 &* row)
    Lanes(0).store(to: cells + 64 &* row)
  }
  @inline(__always) func coverage(_ area: Lanes) -> Bytes { ((area + Lanes(128)) >> 9).coverageBytes }
  var tile = Extremes()
  var below = Extremes()
  repeating(Tile.side) { row in
    advance(to: row)
    let bytes = coverage(area(sum))
    bytes.store(to: output + 16 &* row)
    tile.note(bytes)
  }
  advance(to: Tile.side)
  below.note(coverage(area(sum)))
  sum.store(to: winding)
  return ResolvedTile(tile: tile.fullness, below: below.fullness, keepsRule: true)
}
