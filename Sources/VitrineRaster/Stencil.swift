/// A shape's coverage, classified by tile. Only partly covered tiles ever need coverage bytes; the classes alone give
/// occlusion and damage.
///
/// The classes are part of the definition: an untouched tile has coverage 0 and a full one 255. The grid is fixed to
/// the canvas, so no pixel depends on which other tiles are painted with it.
public struct Stencil {
  /// One run's classes.
  public struct Cell: BitwiseCopyable {
    public var touched: TileSet = 0
    public var full: TileSet = 0
    /// For an analytic shape, tiles that its outer edge does not enclose. For stored coverage, the tiles stored.
    @usableFromInline var edge: TileSet = 0
    /// Tiles that an analytic shape's hole touches.
    var hole: TileSet = 0
    /// Tiles that an analytic shape's wedge does not enclose.
    var cut: TileSet = 0
    /// Where the run's stored tiles start in `bytes`.
    @usableFromInline var offset = 0
  }

  @usableFromInline enum Source {
    case analytic
    case stored
    /// Rows that the caller keeps alive; `origin` is where canvas pixel (0, 0) would be.
    case rows(origin: UnsafeMutableRawPointer, pitch: Int)
  }

  public internal(set) var area = TileArea.empty
  @usableFromInline var cells = Buffer<Cell>()
  @usableFromInline var source = Source.stored
  /// One shape, kept out of line so that stencils are cheap to swap.
  @usableFromInline var shape = Buffer<AnalyticShape>()
  @usableFromInline var bytes = Buffer<UInt8>()
  /// Along straight edges, coverage repeats.
  public internal(set) var straight = Straights()

  /// Covers nothing. The owner calls `release`.
  public init() {}

  public mutating func release() {
    cells.release()
    bytes.release()
    shape.release()
    area = .empty
  }

  /// Starts over, covering nothing within `area`.
  mutating func reset(to area: TileArea, source: Source) {
    (self.area, self.source, straight) = (area, source, Straights())
    cells.reset(repeating: Cell(), count: area.runCount)
    bytes.count = 0
  }

  /// Takes its coverage from `map`, with the top left pixel at (`x`, `y`). The caller keeps `map` alive.
  public mutating func set(_ map: AlphaMap, x: Int, y: Int, within bounds: TileArea) {
    let rows = map.block
    let area = TileArea(minX: x, minY: y, maxX: x + map.width, maxY: y + map.height).intersection(bounds)
    reset(to: area, source: .rows(origin: rows.base - y * rows.pitch - x, pitch: rows.pitch))
    let (columns, lines) = map.straights
    straight = Straights(
      of: RoundedBox(
        minX: (x + columns.lowerBound) << 8, minY: (y + lines.lowerBound) << 8, maxX: (x + columns.upperBound) << 8,
        maxY: (y + lines.upperBound) << 8, radius: 0))
    area.forEachRun { run in
      let inked = map.inkedColumns(inStripFrom: run.y - y)
      let tiles = inked.isEmpty ? 0 : run.tiles(from: (x + inked.lowerBound) >> 4, to: (x + inked.upperBound + 15) >> 4)
      cells[area.position(of: run)].touched = tiles & area.tiles(in: run)
    }
  }

  /// The classes of a run's tiles.
  @inlinable @inline(__always) public func classes(in run: Run) -> (touched: TileSet, full: TileSet) {
    guard area.tiles(in: run) != 0 else { return (0, 0) }
    let cell = cells.start + area.position(of: run)
    return (cell.pointee.touched, cell.pointee.full)
  }

  /// The coverage of some of a run's partly covered tiles. `scratch` has room for a whole run of it.
  @inlinable @inline(__always) public func coverage(
    of patch: Patch, in run: Run, scratch: UnsafeMutableRawPointer, kernels: KernelTable
  ) -> CoveragePlane {
    let cell = cells.start + area.position(of: run)
    switch source {
    case .analytic:
      shape.start.cover(patch, of: cell, in: run, into: scratch, kernels: kernels)
      return CoveragePlane(tiles: scratch)
    case .stored:
      return CoveragePlane(tiles: bytes.raw + cell.pointee.offset, present: cell.pointee.edge)
    case .rows(let origin, let pitch):
      return CoveragePlane(rows: origin + run.y * pitch + run.x, pitch: pitch)
    }
  }

  /// Records the next tile, in the order of `TileArea.forEachRun`, whose coverage `write` stores and classifies.
  @inline(__always) mutating func store(tile: Int, in run: Run, _ write: (UnsafeMutableRawPointer) -> Fullness) {
    bytes.reserve(bytes.count + Tile.coverageBytes)
    let (cell, bit) = (cells.start + area.position(of: run), TileSet(1) &<< TileSet(truncatingIfNeeded: tile))
    switch write(bytes.raw + bytes.count) {
    case .empty:
      return
    case .full:
      cell.pointee.full |= bit
    case .partial:
      if cell.pointee.edge == 0 { cell.pointee.offset = bytes.count }
      cell.pointee.edge |= bit
      bytes.count += Tile.coverageBytes
    }
    cell.pointee.touched |= bit
  }
}
