/// Where a shape's edges run along the axes, so that its coverage repeats.
public struct Straights {
  /// Tile columns. Within a strip, all these tiles have the same coverage.
  @usableFromInline var firstColumn = 0, endColumn = 0
  /// Strips in which each tile's rows are all alike.
  @usableFromInline var firstStrip = 0, endStrip = 0

  init() {}

  /// The tiles that lie wholly between a box's corners.
  init(of box: RoundedBox) {
    (firstColumn, endColumn) = ((box.minX + box.radius + 4095) >> 12, (box.maxX - box.radius) >> 12)
    (firstStrip, endStrip) = ((box.minY + box.radius + 4095) >> 12, (box.maxY - box.radius) >> 12)
  }

  func intersection(_ other: Straights) -> Straights {
    var shared = self
    (shared.firstColumn, shared.endColumn) = (max(firstColumn, other.firstColumn), min(endColumn, other.endColumn))
    (shared.firstStrip, shared.endStrip) = (max(firstStrip, other.firstStrip), min(endStrip, other.endStrip))
    return shared
  }

  /// The tiles of a run that are all alike.
  @inlinable public func equalTiles(in run: Run) -> TileSet { run.tiles(from: firstColumn, to: endColumn) }

  /// Whether each of a run's tiles has all its rows alike.
  @inlinable public func hasEqualRows(in run: Run) -> Bool { run.strip >= firstStrip && run.strip < endStrip }
}
