// Samples a picture bilinearly, at the positions that its two ramps give each pixel.

import VitrineKernels

func sample(_ texture: Texture, _ destination: Destination, _ patch: Patch) {
  // The quick way needs a picture that is not turned, and a step under two texels so that a tile's row spans under 32.
  let isUpright = texture.u.perRow == 0 && texture.v.perColumn == 0
  if isUpright && texture.width >= 32 && texture.u.perColumn > 0 && texture.u.perColumn < (2 << 32) - (1 << 16) {
    withRoom(for: Tile.side, of: Int.self) { positions in
      repeating(patch.rows) { row in
        let v = texture.v.value(x: 0, y: patch.y &+ row, limit: positionLimit)
        positions[row] = max(0, min((texture.height &- 1) &<< 8, (v &+ 128) &>> 8))
      }
      patch.tiles.forEachTile { sampleUpright(texture, destination[$0], patch, tile: $0, positions: positions) }
    }
  } else {
    patch.tiles.forEachTile { sampleTurned(texture, destination[$0], patch, tile: $0) }
  }
}

/// Positions with 16 fraction bits saturate here, which is past the largest picture by more than a tile's steps.
@inline(__always) private var positionLimit: Int { 3 << 29 }

/// A processor cannot foresee the addresses of a walk down each tile in turn. So memory is asked for this many tiles early,
/// which makes a large picture up to twice as fast.
@inline(__always) private var tilesAhead: Int { 6 }

/// Splits positions into the first of two texels and the weight of the second, out of 256.
@inline(__always) private func split(_ positions: Lanes, lastIndex: Int, size: Int) -> (index: Lanes, weight: Lanes) {
  let position = ((positions + Lanes(128)) >> 8).clamped(0, (size &- 1) &<< 8)
  let index = (position >> 8).min(Lanes(lastIndex))
  return (index, position - (index << 8))
}

@inline(__always) private func sampleTurned(_ texture: Texture, _ output: Plane, _ patch: Patch, tile: Int) {
  let x = patch.x &+ tile &* Tile.side
  repeating(patch.rows) { row in
    let u = texture.u.row(x: x, y: patch.y &+ row, limit: positionLimit).values
    let v = texture.v.row(x: x, y: patch.y &+ row, limit: positionLimit).values
    let (column, across) = split(u, lastIndex: texture.width &- 2, size: texture.width)
    let (line, down) = split(v, lastIndex: texture.height &- 1, size: texture.height)
    let upper = line * Lanes(texture.width) + column
    let lower = line.whereBelow(Lanes(texture.height &- 1), upper + Lanes(texture.width), upper)
    @inline(__always) func filtered(_ indices: Lanes) -> Pixels {
      let (left, right) = indices.gatherPairs(from: texture.pixels)
      return Pixels(left).interpolated(to: Pixels(right), weights: Weights(across))
    }
    filtered(upper).interpolated(to: filtered(lower), weights: Weights(down)).store(to: output[tile, row])
  }
}

/// The same bytes as `sampleTurned`, but each line of texels is filtered once, for both rows that need it. `positions`
/// holds each row's line, with 8 fraction bits.
@inline(__always) private func sampleUpright(
  _ texture: Texture, _ output: Plane, _ patch: Patch, tile: Int, positions: UnsafePointer<Int>
) {
  let u = texture.u.row(x: patch.x &+ tile &* Tile.side, y: 0, limit: positionLimit).values
  let (columns, weights) = split(u, lastIndex: texture.width &- 2, size: texture.width)
  let window = min(columns[0], texture.width &- 32)
  let near = columns - Lanes(window)
  let across = Weights(weights)
  let lines = Plane(rows: UnsafeMutableRawPointer(mutating: texture.pixels + window), pitch: 4 &* texture.width)
  let lastLine = texture.height &- 1
  let bytesAhead = 4 &* Int(truncatingIfNeeded: (texture.u.perColumn &* Int64(tilesAhead &* Tile.side)) &>> 32)
  @inline(__always) func line(_ index: Int) -> Pixels {
    prepareToRead(lines[1, index] + bytesAhead)
    let (left, right) = Pixels.nearPairs(at: near, from: lines[0, index])
    return left.interpolated(to: right, weights: across)
  }
  var lower = Pixels(Lanes(0))
  var lowerIndex = -2
  var upper = lower
  repeating(patch.rows) { row in
    let position = positions[row]
    let index = position &>> 8
    if index &+ 1 != lowerIndex {
      upper = index == lowerIndex ? lower : line(index)
      lower = line(min(index &+ 1, lastLine))
      lowerIndex = index &+ 1
    }
    prepareToWrite(output[tile &+ tilesAhead, row])
    upper.interpolated(to: lower, weights: Weights(position & 255)).store(to: output[tile, row])
  }
}
