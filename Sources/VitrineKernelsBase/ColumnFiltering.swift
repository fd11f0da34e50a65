// Blurs or spreads sixteen columns at a time. A blur keeps a running sum, so its cost does not depend on the radius,
// and a spread's grows with the logarithm. The result is written transposed, and a second call then goes the other way.

import VitrineKernels

func filterColumns(
  _ filter: ColumnFilter, _ source: ByteBlock, _ output: ByteBlock, _ scratch: UnsafeMutableRawPointer
) {
  // The scratch holds two lines of vectors, each with zeros before and after it. Values have 7 fraction bits.
  let height = source.height
  let margin = filter.margin
  let lineLength = height &+ 2 &* margin
  repeating(2 &* lineLength) { Lanes(0).store(to: scratch + 64 &* $0) }
  let first = scratch + 64 &* margin
  let second = scratch + 64 &* (lineLength &+ margin)

  repeating(source.width &>> 4) { column in
    var highest = Bytes(0)
    repeating(height) { row in
      let bytes = Bytes(loading: source.base + (row &* source.pitch &+ 16 &* column))
      highest = highest.max(bytes)
      (Lanes(bytes) << 7).store(to: first + 64 &* row)
    }
    @inline(__always) func address(row: Int, tile: Int) -> UnsafeMutableRawPointer {
      output.base + ((16 &* column &+ row) &* output.pitch &+ 16 &* tile)
    }
    guard !highest.isAllZero else {
      return repeating(Tile.side) { row in repeating(height &>> 4) { highest.store(to: address(row: row, tile: $0)) } }
    }
    var result = second
    switch filter {
    case .blur(let box):
      blur(by: box, from: first, to: second, height: height)
      blur(by: box, from: second, to: first, height: height)
      blur(by: box, from: first, to: second, height: height)
    case .spread(let radius):
      result = spread(by: radius, line: first, spare: second, height: height)
    }
    repeating(height &>> 4) { tile in
      withRoom(for: Tile.side, of: Lanes.self) { rows in
        transpose(Plane(tiles: result + 64 &* 16 &* tile), into: Plane(tiles: rows))
        repeating(Tile.side) { ((rows[$0] + Lanes(64)) >> 7).lowBytes.store(to: address(row: $0, tile: tile)) }
      }
    }
  }
}

@inline(never) private func blur(
  by box: BlurBox, from input: UnsafeRawPointer, to result: UnsafeMutableRawPointer, height: Int
) {
  let margin = box.radius &+ 1
  var sum = Lanes(0)
  repeating(margin) { sum = sum + Lanes(loading: input + 64 &* $0) }
  repeating(height) { row in
    let before = Lanes(loading: input + 64 &* (row &- margin))
    let after = Lanes(loading: input + 64 &* (row &+ margin))
    let total = sum * Lanes(box.weight) + (before + after) * Lanes(box.endWeight) + Lanes(1 << 15)
    total.unsignedShiftRight(16).store(to: result + 64 &* row)
    sum = sum + (after - Lanes(loading: input + 64 &* (row &- box.radius)))
  }
}

/// Returns whichever of the two lines holds the result.
@inline(never) private func spread(
  by radius: Int, line: UnsafeMutableRawPointer, spare: UnsafeMutableRawPointer, height: Int
) -> UnsafeMutableRawPointer {
  // Flipping every bit turns the lowest value into the highest.
  let flip = Lanes(radius < 0 ? -1 : 0)
  let total = radius < 0 ? 0 &- radius : radius
  var input = line
  var result = spare
  var done = 0
  while done < total {
    // Three windows of radius r, up to 2r + 1 apart, make one window. The fraction comes last, as part of a step of 1.
    let wholeRest = (total &- done) &>> 8
    let step = max(1, min(wholeRest, (done &>> 7) &+ 1))
    let share = wholeRest > 0 ? 256 : total &- done
    repeating(height) { row in
      @inline(__always) func value(_ row: Int) -> Lanes { Lanes(loading: input + 64 &* row) ^ flip }
      let own = Lanes(loading: input + 64 &* row)
      let extreme = value(row).max(value(row &- step)).max(value(row &+ step)) ^ flip
      (own + (((extreme - own) * Lanes(share)) >> 8)).store(to: result + 64 &* row)
    }
    (input, result) = (result, input)
    done &+= step &* share
  }
  return input
}
