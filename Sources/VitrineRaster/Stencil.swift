/// A shape's coverage, classified by tile. Only partly covered tiles ever need coverage bytes; the classes alone give
/// occlusion and damage.
///
/// The classes are part of the definition: an untouched tile has coverage 0 and a full one 255. The grid is fixed to
/// the canvas, so no pixel depends on which other tiles are painted with it.
public struct Stencil: ~Copyable {
  /// One run's classes.
  @usableFromInline struct Cell: BitwiseCopyable {
    @usableFromInline var touched: TileSet = 0
    @usableFromInline var full: TileSet = 0
  }

  /// What else is known of one run, for the sources that need it.
  @usableFromInline struct Detail: BitwiseCopyable {
    /// The tiles that an analytic shape's outer edge does not enclose.
    var edge: TileSet = 0
    /// The tiles that an analytic shape's hole touches.
    var hole: TileSet = 0
    /// The tiles that an analytic shape's wedge does not enclose.
    var cut: TileSet = 0
    /// Where the run's stored tiles start in `bytes`.
    @usableFromInline var offset = 0
  }

  /// Where the coverage of partly covered tiles comes from.
  @usableFromInline enum Source {
    /// It is computed from a plain box. This is the commonest source, and takes the least memory.
    case box(RoundedBox)
    /// It is computed from `shape`, which has a hole or a wedge.
    case analytic
    /// It is in `bytes`, one partly covered tile after another.
    case stored
    /// It is in rows that the caller keeps alive; `origin` is where canvas pixel (0, 0) would be.
    case rows(origin: UnsafeMutableRawPointer, pitch: Int)
  }

  /// The tiles outside which nothing is covered.
  public internal(set) var area = TileArea.empty
  /// There is a cell for each run of `area`.
  @usableFromInline var cells = Buffer<Cell>()
  /// There is a detail for each cell if the source is `analytic` or `stored`.
  @usableFromInline var details = Buffer<Detail>()
  /// This holds one shape at most. It is out of line because it is large.
  @usableFromInline var shape = Buffer<AnalyticShape>()
  @usableFromInline var bytes = Buffer<UInt8>()
  @usableFromInline var source = Source.stored
  /// Along straight edges, coverage repeats.
  public internal(set) var straight = StraightEdges()

  /// Makes a stencil that covers nothing.
  public init() {}

  /// Starts over, covering nothing within `area`.
  mutating func reset(to area: TileArea, source: Source) {
    self.area = area
    self.source = source
    straight = StraightEdges()
    cells.reset(repeating: Cell(), count: area.runCount)
    bytes.count = 0
    switch source {
    case .analytic, .stored: details.reset(repeating: Detail(), count: area.runCount)
    case .box, .rows: details.count = 0
    }
  }

  /// Takes its coverage from `map`, with the top left pixel at (`x`, `y`). The caller keeps `map` alive.
  public mutating func set(_ map: AlphaMap, x: Int, y: Int, within bounds: TileArea) {
    let rows = map.block
    let area = TileArea(minX: x, minY: y, maxX: x + map.width, maxY: y + map.height).intersection(bounds)
    // The origin of a map that lies far off would be beyond any address of 32 bits.
    guard !area.isEmpty else { return reset(to: area, source: .stored) }
    reset(to: area, source: .rows(origin: rows.base - y * rows.pitch - x, pitch: rows.pitch))
    let (columns, lines) = map.repeats
    straight = StraightEdges(
      of: RoundedBox(
        minX: (x + columns.lowerBound) << 8, minY: (y + lines.lowerBound) << 8, maxX: (x + columns.upperBound) << 8,
        maxY: (y + lines.upperBound) << 8, radius: 0))
    area.forEachRun { run in
      let inked = map.inkedColumns(inStripFrom: run.y - y)
      // Shifting by 4 divides by the side of a tile, rounding down.
      let tiles = inked.isEmpty ? 0 : run.tiles(from: (x + inked.lowerBound) >> 4, to: (x + inked.upperBound + 15) >> 4)
      cells[area.position(of: run)].touched = tiles & area.tiles(in: run)
    }
  }

  /// Keeps the classes, and reads coverage from another map, whose top left pixel is at (`x`, `y`).
  public mutating func borrowCoverage(from map: AlphaMap, x: Int, y: Int) {
    source = .rows(origin: map.block.base - (y &* map.block.pitch &+ x), pitch: map.block.pitch)
  }

  /// The classes of a run's tiles.
  @inlinable @inline(__always) public func classes(in run: Run) -> (touched: TileSet, full: TileSet) {
    guard area.tiles(in: run) != 0 else { return (0, 0) }
    let cell = cells.start[area.position(of: run)]
    return (cell.touched, cell.full)
  }

  /// The coverage of some of a run's partly covered tiles. `scratch` has room for a whole run of it.
  @inlinable @inline(__always) public func coverage(
    of patch: Patch, in run: Run, scratch: UnsafeMutableRawPointer, kernels: KernelTable
  ) -> CoveragePlane {
    let position = area.position(of: run)
    switch source {
    case .box(let box):
      if patch.tiles != 0 {
        kernels.coverBox(box, CoverageTarget(base: scratch, operation: .intersect, unwritten: patch.tiles), patch)
      }
      return CoveragePlane(tiles: scratch)
    case .analytic:
      shape.start.cover(patch, of: details.start + position, in: run, into: scratch, kernels: kernels)
      return CoveragePlane(tiles: scratch)
    case .stored:
      let cell = cells.start[position]
      return CoveragePlane(tiles: bytes.raw + details.start[position].offset, present: cell.touched & ~cell.full)
    case .rows(let origin, let pitch):
      return CoveragePlane(rows: origin + run.y * pitch + run.x, pitch: pitch)
    }
  }

  /// Records the next tile, in the order of `TileArea.forEachRun`, whose coverage `write` stores and classifies.
  @inline(__always) mutating func store(tile: Int, in run: Run, _ write: (UnsafeMutableRawPointer) -> Fullness) {
    bytes.reserve(bytes.count + Tile.coverageBytes)
    let position = area.position(of: run)
    let cell = cells.start + position
    switch write(bytes.raw + bytes.count) {
    case .empty:
      return
    case .full:
      cell.pointee.full |= TileSet(tile: tile)
    case .partial:
      let isFirstOfRun = cell.pointee.touched == cell.pointee.full
      if isFirstOfRun { details.start[position].offset = bytes.count }
      bytes.count += Tile.coverageBytes
    }
    cell.pointee.touched |= TileSet(tile: tile)
  }
}
