/// Where one run of tiles lies on a canvas.
public struct Run: Equatable {
  /// The row of tiles.
  public var strip: Int
  /// Which 64 columns of tiles.
  public var index: Int

  @inlinable public init(strip: Int, index: Int) {
    self.strip = strip
    self.index = index
  }

  /// The top left pixel.
  @inlinable public var x: Int { index &* Tile.perRun &* Tile.side }
  @inlinable public var y: Int { strip &* Tile.side }

  /// Those of the canvas's tile columns `first..<end` that are in this run.
  @inlinable @inline(__always) public func tiles(from first: Int, to end: Int) -> TileSet {
    let low = max(0, first &- index &* Tile.perRun)
    let high = min(Tile.perRun, end &- index &* Tile.perRun)
    guard low < high else { return 0 }
    // This is `high - low` ones, moved up to start at bit `low`.
    return (TileSet.max &>> TileSet(truncatingIfNeeded: 64 &- high &+ low)) &<< TileSet(truncatingIfNeeded: low)
  }
}

/// A rectangle of whole tiles. The maxima are exclusive.
public struct TileArea: Equatable {
  public var minColumn, minStrip, maxColumn, maxStrip: Int

  @inlinable public init(minColumn: Int, minStrip: Int, maxColumn: Int, maxStrip: Int) {
    let isEmpty = maxColumn <= minColumn || maxStrip <= minStrip
    (self.minColumn, self.minStrip, self.maxColumn, self.maxStrip) =
      isEmpty ? (0, 0, 0, 0) : (minColumn, minStrip, maxColumn, maxStrip)
  }

  /// The tiles that a rectangle touches. Its edges are pixels with `fractionBits` fraction bits.
  @inlinable public init(minX: Int, minY: Int, maxX: Int, maxY: Int, fractionBits: Int = 0) {
    // Shifting by this divides by the side of a tile, rounding down.
    let shift = fractionBits &+ 4
    self.init(
      minColumn: minX &>> shift, minStrip: minY &>> shift,
      maxColumn: maxX > minX && maxY > minY ? ((maxX &- 1) &>> shift) &+ 1 : .min,
      maxStrip: ((maxY &- 1) &>> shift) &+ 1)
  }

  @inlinable public init(_ box: RoundedBox) {
    self.init(minX: box.minX, minY: box.minY, maxX: box.maxX, maxY: box.maxY, fractionBits: 8)
  }

  @inlinable public static var empty: TileArea { TileArea(minColumn: 0, minStrip: 0, maxColumn: 0, maxStrip: 0) }
  @inlinable public var isEmpty: Bool { maxColumn == minColumn }
  @inlinable public var columnCount: Int { maxColumn &- minColumn }
  @inlinable public var stripCount: Int { maxStrip &- minStrip }

  /// The index of the leftmost run, and how many runs each strip has. Shifting by 6 divides by `Tile.perRun`.
  @inlinable public var firstRun: Int { minColumn &>> 6 }
  @inlinable public var runsPerStrip: Int { ((maxColumn &+ 63) &>> 6) &- firstRun }
  @inlinable public var runCount: Int { runsPerStrip &* stripCount }

  /// Where a run within this area comes in the order of `forEachRun`.
  @inlinable public func position(of run: Run) -> Int {
    (run.strip &- minStrip) &* runsPerStrip &+ run.index &- firstRun
  }

  /// This area's tiles in `run`.
  @inlinable @inline(__always) public func tiles(in run: Run) -> TileSet {
    run.strip >= minStrip && run.strip < maxStrip ? run.tiles(from: minColumn, to: maxColumn) : 0
  }

  /// Visits each run that has tiles in this area, strip by strip.
  @inlinable @inline(__always) public func forEachRun(_ body: (Run) -> Void) {
    let first = firstRun
    let count = runsPerStrip
    for strip in minStrip..<maxStrip {
      for index in first..<first &+ count { body(Run(strip: strip, index: index)) }
    }
  }

  @inlinable public var tileCount: Int { columnCount &* stripCount }

  /// The area grown by enough tiles to hold this many more pixels on each side.
  @inlinable public func outset(x: Int, y: Int) -> TileArea {
    guard !isEmpty else { return self }
    let columns = Tile.roundedUp(x) / Tile.side
    let strips = Tile.roundedUp(y) / Tile.side
    return TileArea(
      minColumn: minColumn - columns, minStrip: minStrip - strips, maxColumn: maxColumn + columns,
      maxStrip: maxStrip + strips)
  }

  @inlinable public func intersection(_ other: TileArea) -> TileArea {
    TileArea(
      minColumn: max(minColumn, other.minColumn), minStrip: max(minStrip, other.minStrip),
      maxColumn: min(maxColumn, other.maxColumn), maxStrip: min(maxStrip, other.maxStrip))
  }

  @inlinable public func union(_ other: TileArea) -> TileArea {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return TileArea(
      minColumn: min(minColumn, other.minColumn), minStrip: min(minStrip, other.minStrip),
      maxColumn: max(maxColumn, other.maxColumn), maxStrip: max(maxStrip, other.maxStrip))
  }
}
