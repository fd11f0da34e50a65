import VitrineKernels

// Coverage near a circle of radius r is r + ½ − d at distance d. These kernels avoid the square root with
// q = ((r + ½)² − d²) / 2r, which agrees at 0 and at 1, and then straighten the slight bow between them.

/// q − q(1 − q) / 2r for q out of 256, where `bow` is 128 / r.
@inline(__always) private func straightened(_ q: Halves, bow: Halves) -> Halves {
  q - ((((q * (Halves(256) - q)) >> 6) * bow) >> 10)
}

extension CoverageTarget {
  @inline(__always) fileprivate func update(tile: Int, rows: Int, _ coverage: (_ row: Int) -> Bytes) {
    let start = base + tile &* Tile.coverageBytes
    @inline(__always) func eachRow(_ combine: (_ old: Bytes, _ new: Bytes) -> Bytes) {
      repeating(rows) { combine(Bytes(loading: start + 16 &* $0), coverage($0)).store(to: start + 16 &* $0) }
    }
    switch (operation, unwritten & TileSet(tile: tile) != 0) {
    case (.intersect, true): eachRow { $1 }
    case (.subtract, true): eachRow { Bytes(255).less($1) }
    case (.unite, true): eachRow { _, _ in Bytes(255) }
    case (.intersect, false): eachRow { $0.min($1) }
    case (.subtract, false): eachRow { $0.less($1) }
    case (.unite, false): eachRow { $0.max($1) }
    }
  }
}

func coverBox(_ box: RoundedBox, _ target: CoverageTarget, _ patch: Patch) {
  /// How much of each of 16 pixels lies between two edges, out of 255.
  @inline(__always) func overlap(from first: Int, _ low: Int, _ high: Int) -> Lanes {
    let starts = (Lanes(first) + Lanes.indices) << 8
    return ((starts + Lanes(256)).min(Lanes(high)) - starts.max(Lanes(low))).clamped(0, 255)
  }
  // These hold two values for each row: its overlap with the box, and its term of the corners' formula. `rowValue`
  // reads them through memory, where spreading one lane over a vector takes one instruction.
  var rows = (overlap(from: patch.y, box.minY, box.maxY), Lanes(0))
  @inline(__always) func rowValue(_ kind: Int, _ row: Int) -> Lanes {
    withUnsafePointer(to: &rows) {
      Lanes(repeatingValueAt: UnsafeRawPointer($0) + (64 &* kind &+ 4 &* row))
    }
  }
  guard box.radius > 0 else {
    patch.tiles.forEachTile { tile in
      let across = overlap(from: patch.x &+ tile &* Tile.side, box.minX, box.maxX).halves
      target.update(tile: tile, rows: patch.rows) { (across * rowValue(0, $0).halves).dividedBy255.lanes.lowBytes }
    }
    return
  }

  // d² / 2r is the sum of a term for the column and a term for the row.
  let radius = box.radius
  let shift = box.shift
  let reciprocal = Lanes(Int(box.reciprocal))
  @inline(__always) func fall(from first: Int, _ low: Int, _ high: Int) -> Lanes {
    let centers = ((Lanes(first) + Lanes.indices) << 8) + Lanes(128)
    let distance = (Lanes(low &+ radius) - centers).max(centers - Lanes(high &- radius)).clamped(0, radius &+ 256)
    return (distance.wideProduct(reciprocal, shift: shift).wideProduct(distance, shift: 29) + Lanes(1)) >> 1
  }
  rows.1 = Lanes(Int(box.peak)) - fall(from: patch.y, box.minY, box.maxY)

  // Sides come out of the same formula a little bowed; the exact overlap caps them.
  let isLargeCircle = radius >= 64 << 8 && box.isCircle
  patch.tiles.forEachTile { tile in
    let x = patch.x &+ tile &* Tile.side
    let columnFall = fall(from: x, box.minX, box.maxX)
    if isLargeCircle {
      target.update(tile: tile, rows: patch.rows) { (rowValue(1, $0) - columnFall).coverageBytes }
      return
    }
    let across = overlap(from: x, box.minX, box.maxX).lowBytes
    let bow = Halves(Int(box.reciprocal) &>> (14 &+ shift))
    target.update(tile: tile, rows: patch.rows) { row in
      let q = (rowValue(1, row) - columnFall).packed(upTo: 256)
      return straightened(q, bow: bow).packedBytes.min(across).min(rowValue(0, row).lowBytes)
    }
  }
}

func coverWedge(_ wedge: Wedge, _ target: CoverageTarget, _ patch: Patch) {
  patch.tiles.forEachTile { tile in
    let x = patch.x &+ tile &* Tile.side
    let (first, firstStep) = wedge.first.row(x: x, y: patch.y, limit: 1 << 20)
    let (second, secondStep) = wedge.second.row(x: x, y: patch.y, limit: 1 << 20)
    target.update(tile: tile, rows: patch.rows) { row in
      let a = (first + firstStep * Lanes(row) + Lanes(128)).coverageBytes
      let b = (second + secondStep * Lanes(row) + Lanes(128)).coverageBytes
      // Nearly parallel rays cut a pixel from opposite sides, and nearly opposite ones from the same side.
      switch wedge.rightAngles {
      case 0: return a.less(Bytes(255).less(b))
      case 1: return a.min(b)
      case 2: return a.max(b)
      default: return a.plus(b)
      }
    }
  }
}

func coverCapsule(_ capsule: Capsule, _ block: ByteBlock, _ x: Int, _ y: Int) {
  // Distances have 12 fraction bits, so the high halves of their squares have 8.
  let reach = capsule.reach
  let bow = Halves(capsule.bow)
  let outer = Lanes((reach &* reach) &>> 16).halves
  repeating((block.width &+ 15) &>> 4) { column in
    var (along, alongStep) = capsule.along.row(x: x &+ 16 &* column, y: y, limit: 1 << 29)
    var (across, acrossStep) = capsule.across.row(x: x &+ 16 &* column, y: y, limit: 1 << 29)
    repeating(block.height) { row in
      let beyondEnd = (along.magnitude - Lanes(capsule.halfLength)).clamped(0, reach).halves
      let aside = across.magnitude.min(Lanes(reach)).halves
      let q = outer.less(beyondEnd.highProduct(beyondEnd) + aside.highProduct(aside)).min(Halves(255))
      let coverage = straightened(q, bow: bow).lanes.lowBytes
      let address = block.base + (row &* block.pitch &+ 16 &* column)
      Bytes(loading: address).max(coverage).store(to: address)
      along = along + alongStep
      across = across + acrossStep
    }
  }
}
