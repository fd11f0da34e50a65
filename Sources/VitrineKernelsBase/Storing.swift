// Copies finished tiles to a framebuffer, which may be turned or pack its pixels in another format. Nothing here reads
// one. Scanout memory is often write-combined, and only quick for whole cache lines, so each row goes out in one sweep
// from left to right. After a quarter turn, that row is one tile wide.

import VitrineKernels

func copy(_ source: Plane, _ output: Plane, _ patch: Patch) {
  patch.tiles.forEachStretch { first, count in
    Block(source: source.from(tile: first), tiles: count, rows: patch.rows).sweep(into: output.from(tile: first)) {
      address, _ in
      Lanes(loading: address)
    } store: {
      $0.store(to: $1)
    }
  }
}

func store(_ source: Plane, _ scanout: Scanout, _ patch: Patch) {
  let side = Tile.side
  guard scanout.quarterTurns & 1 == 0 else {
    return patch.tiles.forEachTile { storeTurned(source, scanout, patch, tile: $0) }
  }
  patch.tiles.forEachStretch { first, count in
    let x = patch.x &+ first &* side
    var block = Block(source: source.from(tile: first), tiles: count, rows: patch.rows, x: x, y: patch.y)
    if scanout.quarterTurns == 2 {
      let last = source[first &+ count &- 1, patch.rows &- 1]
      block.source = Plane(base: last, tileStep: 0 &- source.tileStep, rowStep: 0 &- source.rowStep)
      block.x = scanout.width &- count &* side &- x
      block.y = scanout.height &- patch.rows &- patch.y
      block.isMirrored = true
    }
    write(block, to: scanout)
  }
}

@inline(__always) private func storeTurned(_ source: Plane, _ scanout: Scanout, _ patch: Patch, tile: Int) {
  let side = Tile.side
  let isClockwise = scanout.quarterTurns == 1
  let along = patch.x &+ tile &* side
  let x = isClockwise ? scanout.width &- side &- patch.y : patch.y
  let y = isClockwise ? along : scanout.height &- side &- along
  let isWhole = x >= 0 && x &+ side <= scanout.width && y >= 0 && y &+ side <= scanout.height
  @inline(__always) func turn(_ rows: Plane, into output: Plane) {
    transpose(isClockwise ? rows.upsideDown : rows, into: isClockwise ? output : output.upsideDown)
  }
  if isWhole && scanout.isNativeFormat {
    let output = Plane(rows: scanout.pixels + (y &* scanout.pitch &+ 4 &* x), pitch: scanout.pitch)
    // A turned run walks down the framebuffer, in steps too long for the processor to foresee.
    let ahead = isClockwise ? output[0, 2 &* side] : output[0, -2 &* side] + 63
    repeating(side) { prepareToWrite(ahead + $0 &* scanout.pitch) }
    return turn(source.from(tile: tile), into: output)
  }
  withRoom(for: side, of: Lanes.self) { turned in
    withRoom(for: side, of: Lanes.self) { padded in
      // Rows past the canvas may not exist in the source. They land outside the framebuffer, so any row will do.
      if patch.rows < side { repeating(side) { padded[$0] = Lanes(loading: source[tile, min($0, patch.rows &- 1)]) } }
      turn(patch.rows < side ? Plane(tiles: padded) : source.from(tile: tile), into: Plane(tiles: turned))
    }
    write(Block(source: Plane(tiles: turned), tiles: 1, rows: side, x: x, y: y), to: scanout)
  }
}

/// Writes the part of a block that lies within the framebuffer.
@inline(never) private func write(_ whole: Block, to scanout: Scanout) {
  let side = Tile.side
  let size = scanout.bytesPerPixel
  var block = whole
  block.y = max(0, whole.y)
  block.rows = min(scanout.height, whole.y &+ whole.rows) &- block.y
  block.source.base = whole.source[0, block.y &- whole.y]
  let output = Plane(
    base: scanout.pixels + (block.y &* scanout.pitch &+ block.x &* size), tileStep: side &* size, rowStep: scanout.pitch
  )
  // A tile that overhangs a side is packed whole, and then cut.
  func writeCut(tile: Int) {
    let part = block.part(from: tile, count: 1)
    let first = max(0, 0 &- part.x) &* size
    let end = min(side, scanout.width &- part.x) &* size
    withRoom(for: side, of: Lanes.self) {
      let packed = Plane(tiles: $0)
      pack(part, for: scanout, into: packed)
      repeating(part.rows) {
        (output[tile, $0] + first).copyMemory(from: packed[0, $0] + first, byteCount: max(0, end &- first))
      }
    }
  }
  let first = min(block.tiles, max(0, 15 &- block.x) &>> 4)
  let end = max(first, min(block.tiles, (scanout.width &- block.x) &>> 4))
  repeating(first) { writeCut(tile: $0) }
  if end > first { pack(block.part(from: first, count: end &- first), for: scanout, into: output.from(tile: first)) }
  repeating(block.tiles &- end) { writeCut(tile: end &+ $0) }
}

/// Tiles side by side, in the framebuffer's order.
struct Block {
  var source: Plane
  var tiles, rows: Int
  /// The top left pixel, in the framebuffer.
  var x = 0
  var y = 0
  /// Whether the pixels within each row of a tile are the wrong way round.
  var isMirrored = false

  @inline(__always) func part(from first: Int, count: Int) -> Block {
    Block(
      source: source.from(tile: first), tiles: count, rows: rows, x: x &+ first &* Tile.side, y: y,
      isMirrored: isMirrored)
  }

  /// Converts each row of each tile, and stores the results in the order of their addresses.
  @_transparent func sweep<Words>(
    into output: Plane, convert: (UnsafeRawPointer, _ row: Int) -> Words,
    store: (Words, UnsafeMutableRawPointer) -> Void
  ) {
    repeating(rows) { row in
      if source.tileStep == 0 {
        let words = convert(source[0, row], row)
        repeating(tiles) { store(words, output[$0, row]) }
      } else {
        repeating(tiles) { store(convert(source[$0, row], row), output[$0, row]) }
      }
    }
  }
}

extension Plane {
  @inline(__always) fileprivate var upsideDown: Plane {
    Plane(base: self[0, Tile.side &- 1], tileStep: tileStep, rowStep: 0 &- rowStep)
  }

  @inline(__always) fileprivate func from(tile: Int) -> Plane {
    Plane(base: self[tile, 0], tileStep: tileStep, rowStep: rowStep)
  }
}
