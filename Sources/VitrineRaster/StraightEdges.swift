/// Where a shape's edges run along the axes, so that its coverage repeats. Every stencil has one, so it is kept small.
public struct StraightEdges {
  /// Within a strip, all the tiles of these columns have the same coverage.
  @usableFromInline var firstColumn: Int32 = 0
  @usableFromInline var endColumn: Int32 = 0
  /// In these strips, each tile's rows are all alike.
  @usableFromInline var firstStrip: Int32 = 0
  @usableFromInline var endStrip: Int32 = 0

  init() {}

  /// The tiles that lie wholly between a box's corners.
  init(of box: RoundedBox) {
    firstColumn = Int32(truncatingIfNeeded: Tile.index(atOrAfter: box.minX + box.radius))
    endColumn = Int32(truncatingIfNeeded: Tile.index(containing: box.maxX - box.radius))
    firstStrip = Int32(truncatingIfNeeded: Tile.index(atOrAfter: box.minY + box.radius))
    endStrip = Int32(truncatingIfNeeded: Tile.index(containing: box.maxY - box.radius))
  }

  func intersection(_ other: StraightEdges) -> StraightEdges {
    var shared = self
    shared.firstColumn = max(firstColumn, other.firstColumn)
    shared.endColumn = min(endColumn, other.endColumn)
    shared.firstStrip = max(firstStrip, other.firstStrip)
    shared.endStrip = min(endStrip, other.endStrip)
    return shared
  }

  /// The tiles of a run that are all alike.
  @inlinable public func equalTiles(in run: Run) -> TileSet { run.tiles(from: Int(firstColumn), to: Int(endColumn)) }

  /// Whether each of a run's tiles has all its rows alike.
  @inlinable public func hasEqualRows(in run: Run) -> Bool { run.strip >= Int(firstStrip) && run.strip < Int(endStrip) }
}
