import VitrineRaster

/// Where each tile of a run has its present pixels.
///
/// Painting an opaque colour or picture over whole tiles moves no pixels: those tiles are simply said to be in the
/// source now. They are read from there when something is blended over them, or when the run is written out.
struct TileLocations: ~Copyable {
  /// Tiles that are in one plane.
  struct Entry: BitwiseCopyable {
    var plane: Plane
    var tiles: TileSet
  }

  /// The entries are disjoint and never empty, so there are at most 64.
  private var entries = Buffer<Entry>()

  mutating func removeAll() { entries.count = 0 }

  @inline(__always) mutating func assign(_ tiles: TileSet, to plane: Plane) {
    guard tiles != 0 else { return }
    var kept = 0
    var joined = tiles
    for index in 0..<entries.count {
      var entry = entries.start[index]
      entry.tiles &= ~tiles
      if entry.plane == plane {
        joined |= entry.tiles
      } else if entry.tiles != 0 {
        entries.start[kept] = entry
        kept &+= 1
      }
    }
    entries.count = kept
    entries.append(Entry(plane: plane, tiles: joined))
  }

  /// Visits the planes that hold some of `tiles`.
  @inline(__always) func forEach(of tiles: TileSet, _ body: (Plane, TileSet) -> Void) {
    for index in 0..<entries.count where entries.start[index].tiles & tiles != 0 {
      body(entries.start[index].plane, entries.start[index].tiles & tiles)
    }
  }
}
