import VitrineRaster

/// Where each tile of a run has its present pixels.
///
/// Painting an opaque colour or picture over whole tiles moves no pixels: those tiles are simply said to be in the
/// source now. They are read from there when something is blended over them, or when the run is written out.
struct Sheets {
  struct Sheet: BitwiseCopyable {
    var plane: Plane
    var tiles: TileSet
  }

  /// Disjoint and never empty, so there are at most 64.
  private var sheets = Buffer<Sheet>()

  mutating func release() { sheets.release() }

  mutating func removeAll() { sheets.count = 0 }

  @inline(__always) mutating func assign(_ tiles: TileSet, to plane: Plane) {
    guard tiles != 0 else { return }
    var (kept, joined) = (0, tiles)
    for index in 0..<sheets.count {
      var sheet = sheets.start[index]
      sheet.tiles &= ~tiles
      if sheet.plane == plane {
        joined |= sheet.tiles
      } else if sheet.tiles != 0 {
        sheets.start[kept] = sheet
        kept &+= 1
      }
    }
    sheets.count = kept
    sheets.append(Sheet(plane: plane, tiles: joined))
  }

  /// Visits the planes that hold some of `tiles`.
  @inline(__always) func forEach(of tiles: TileSet, _ body: (Plane, TileSet) -> Void) {
    for index in 0..<sheets.count where sheets.start[index].tiles & tiles != 0 {
      body(sheets.start[index].plane, sheets.start[index].tiles & tiles)
    }
  }
}
