import VitrineModel
import VitrineRaster

/// A set of a canvas's tiles.
final class TileGrid {
  /// The whole canvas, from its top left corner.
  let area: TileArea
  private var runs: Buffer<TileSet>
  /// The strips that may hold tiles, so that a small change costs little on a large canvas.
  private var firstStrip = Int.max
  private var endStrip = 0

  init(area: TileArea) {
    self.area = area
    runs = Buffer(repeating: 0, count: area.runCount)
  }

  var isEmpty: Bool { endStrip == 0 }

  /// Whole strips that hold every tile.
  var strips: TileArea {
    TileArea(minColumn: area.minColumn, minStrip: firstStrip, maxColumn: area.maxColumn, maxStrip: endStrip)
  }

  subscript(run: Run) -> TileSet { runs[area.position(of: run)] }

  /// `run` and `tiles` lie within `area`.
  @inline(__always) func insert(_ tiles: TileSet, in run: Run) {
    guard tiles != 0 else { return }
    runs[area.position(of: run)] |= tiles
    firstStrip = min(firstStrip, run.strip)
    endStrip = max(endStrip, run.strip + 1)
  }

  func insertAll() { area.forEachRun { insert(area.tiles(in: $0), in: $0) } }

  /// Where `strips` are in `runs`.
  private var occupied: Range<Int> { isEmpty ? 0..<0 : firstStrip * area.runsPerStrip..<endStrip * area.runsPerStrip }

  /// `other` has the same area.
  func formUnion(_ other: TileGrid) {
    let own = runs.start
    let others = other.runs.start
    for index in other.occupied { own[index] |= others[index] }
    firstStrip = min(firstStrip, other.firstStrip)
    endStrip = max(endStrip, other.endStrip)
  }

  func removeAll() {
    (runs.start + occupied.lowerBound).update(repeating: 0, count: occupied.count)
    firstStrip = .max
    endStrip = 0
  }

  var tileCount: Int {
    occupied.reduce(0) { $0 + runs[$1].nonzeroBitCount }
  }

  /// The smallest area that holds those of the tiles that are in `part`.
  func bounds(within part: TileArea) -> TileArea {
    var bounds = TileArea.empty
    part.intersection(strips).forEachRun { run in
      let tiles = self[run] & part.tiles(in: run)
      let first = run.index * Tile.perRun
      bounds = bounds.union(
        TileArea(
          minColumn: first + tiles.trailingZeroBitCount, minStrip: run.strip,
          maxColumn: first + Tile.perRun - tiles.leadingZeroBitCount, maxStrip: run.strip + 1))
    }
    return bounds
  }

  /// At most `limit` disjoint rectangles that hold every tile. They hold nothing else where the limit allows.
  func rectangles(limit: Int) -> [PixelRect] {
    let limit = max(limit, 1)
    var rectangles: [PixelRect] = []
    rectangles.reserveCapacity(min(limit, 16) + 1)
    /// Joins it to one directly above with the same sides. Past the limit it gives up.
    func add(_ rect: PixelRect) {
      guard !rect.isEmpty && rectangles.count <= limit else { return }
      let above = rectangles.lastIndex { $0.maxY == rect.minY && $0.minX == rect.minX && $0.maxX == rect.maxX }
      if let above { rectangles[above].maxY = rect.maxY } else { rectangles.append(rect) }
    }

    // A stretch may go on in the next run.
    var open = PixelRect.empty
    strips.forEachRun { run in
      guard rectangles.count <= limit else { return }
      self[run].forEachStretch { first, count in
        let rect = PixelRect(x: run.x + first * Tile.side, y: run.y, width: count * Tile.side, height: Tile.side)
        if open.minY == rect.minY && open.maxX == rect.minX && !open.isEmpty {
          open.maxX = rect.maxX
        } else {
          add(open)
          open = rect
        }
      }
    }
    add(open)

    var stripsPerBand = 1
    while rectangles.count > limit {
      rectangles.empty()
      var band = strips
      while band.minStrip < endStrip && rectangles.count <= limit {
        band.maxStrip = band.minStrip + stripsPerBand
        add(bounds(within: band).pixels)
        band.minStrip = band.maxStrip
      }
      stripsPerBand *= 2
    }
    return rectangles
  }
}
