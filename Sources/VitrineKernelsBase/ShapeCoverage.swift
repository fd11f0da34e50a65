import VitrineKernels

// Coverage near a circle of radius r is r + ½ − d at distance d. These kernels avoid the square root with
// q = ((r + ½)² − d²) / 2r, which agrees at 0 and at 1, and then straighten the slight bow between them.

/// q − q(1 − q) / 2r for q out of 256, where `bow` is 128 / r.
@inline(__always) private func straightened(_ q: Shorts, bow: Shorts) -> Shorts {
  q - ((((q * (Shorts(256) - q)) >> 6) * bow) >> 10)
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
  @inline(__always) func overlap(from first: Int, _ low: Int, _ high: Int) -> Shorts {
    // Measured from the first pixel, and held to the tile, the edges fit a short.
    @inline(__always) func edge(_ position: Int) -> Shorts {
      Shorts(max(0, min(Tile.side &<< 8, position &- first &<< 8)))
    }
    let starts = Shorts(lowerHalvesOf: Lanes.indices << 8)
    return ((starts + Shorts(256)).min(edge(high)) - starts.max(edge(low))).clamped(0, 255)
  }
  guard box.radius > 0 else {
    var down = RowValues(overlap(from: patch.y, box.minY, box.maxY))
    patch.tiles.forEachTile { tile in
      let across = overlap(from: patch.x &+ tile &* Tile.side, box.minX, box.maxX)
      target.update(tile: tile, rows: patch.rows) { (across * down[$0]).dividedBy255 }
    }
    return
  }

  // d² / 2r is the sum of a term for the column and a term for the row.
  let radius = box.radius
  let shift = box.shift
  @inline(__always) func fall(from first: Int, _ low: Int, _ high: Int) -> Lanes {
    let center = first &<< 8 &+ 128
    let steps = Lanes.indices << 8
    let distance = (Lanes(low &+ radius &- center) - steps).max(steps - Lanes(high &- radius &- center)).clamped(
      0, radius &+ 256)
    // This is distance / r, with 29 fraction bits.
    let share = (distance << ((28 &- shift) & 31)).fractionProduct(Lanes(bits: box.reciprocal &<< 3))
    return (share.fractionProduct(distance << 2) + Lanes(1)) >> 1
  }
  // The rows' terms differ by little, so they fit shorts once the first has moved to the columns' terms.
  let rowTerms = Lanes(Int(box.peak)) - fall(from: patch.y, box.minY, box.maxY)
  let firstTerm = Lanes(rowTerms[0])
  var rows = RowValues(Shorts(lowerHalvesOf: rowTerms - firstTerm))
  @inline(__always) func columnTerms(x: Int) -> Shorts {
    Shorts(saturating: fall(from: x, box.minX, box.maxX) - firstTerm)
  }
  guard radius < 64 << 8 || !box.isCircle else {
    return patch.tiles.forEachTile { tile in
      let columns = columnTerms(x: patch.x &+ tile &* Tile.side)
      target.update(tile: tile, rows: patch.rows) { rows[$0].minus(columns).saturatedBytes }
    }
  }

  // Sides come out of the same formula a little bowed; the exact overlap caps them.
  var down = RowValues(overlap(from: patch.y, box.minY, box.maxY))
  let bow = Shorts((Int(box.reciprocal) &>> 14) &>> shift)
  patch.tiles.forEachTile { tile in
    let x = patch.x &+ tile &* Tile.side
    let columns = columnTerms(x: x)
    let across = overlap(from: x, box.minX, box.maxX).lowBytes
    target.update(tile: tile, rows: patch.rows) { row in
      straightened(rows[row].minus(columns).clamped(0, 256), bow: bow).saturatedBytes.min(across).min(down.byte(row))
    }
  }
}

/// A value for each row of a tile. They are read through memory, where spreading one over a vector takes one instruction.
private struct RowValues {
  private var values: Shorts

  @inline(__always) init(_ values: Shorts) { self.values = values }

  @inline(__always) subscript(row: Int) -> Shorts {
    mutating get { withUnsafePointer(to: &values) { Shorts(repeatingValueAt: UnsafeRawPointer($0) + 2 &* row) } }
  }

  @inline(__always) mutating func byte(_ row: Int) -> Bytes {
    withUnsafePointer(to: &values) { Bytes(Int(UnsafeRawPointer($0).load(fromByteOffset: 2 &* row, as: UInt8.self))) }
  }
}

func coverWedge(_ wedge: Wedge, _ target: CoverageTarget, _ patch: Patch) {
  patch.tiles.forEachTile { tile in
    let x = patch.x &+ tile &* Tile.side
    // A distance changes by under 2¹³ within a tile, so one that starts beyond 2¹⁴ may as well start there.
    @inline(__always) func distances(_ ramp: Ramp) -> (values: Shorts, step: Shorts) {
      let (values, step) = ramp.row(x: x, y: patch.y, limit: 1 << 14)
      return (Shorts(lowerHalvesOf: values) + Shorts(128), Shorts(lowerHalvesOf: step))
    }
    var (first, firstStep) = distances(wedge.first)
    var (second, secondStep) = distances(wedge.second)
    target.update(tile: tile, rows: patch.rows) { _ in
      let a = first.saturatedBytes
      let b = second.saturatedBytes
      first = first + firstStep
      second = second + secondStep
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
  let bow = Shorts(capsule.bow)
  let outer = Shorts((reach &* reach) &>> 16)
  repeating((block.width &+ 15) &>> 4) { column in
    var (along, alongStep) = capsule.along.row(x: x &+ 16 &* column, y: y, limit: 1 << 29)
    var (across, acrossStep) = capsule.across.row(x: x &+ 16 &* column, y: y, limit: 1 << 29)
    repeating(block.height) { row in
      let beyondEnd = Shorts(saturating: along.magnitude - Lanes(capsule.halfLength)).max(Shorts(0))
      let q = outer.less(beyondEnd.highSquare + Shorts(saturating: across).highSquare).min(Shorts(255))
      let coverage = straightened(q, bow: bow).lowBytes
      let address = block.base + (row &* block.pitch &+ 16 &* column)
      Bytes(loading: address).max(coverage).store(to: address)
      along = along + alongStep
      across = across + acrossStep
    }
  }
}
