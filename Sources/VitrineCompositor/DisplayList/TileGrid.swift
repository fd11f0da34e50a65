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
    var rows: [[PixelRect]] = []
    strips.forEachRun { run in
      if run.index == 0 { rows.append([]) }
      self[run].forEachStretch { first, count in
        var rect = PixelRect(x: run.x + first * Tile.side, y: run.y, width: count * Tile.side, height: Tile.side)
        if rows[rows.count - 1].last?.maxX == rect.minX { rect = rect.union(rows[rows.count - 1].removeLast()) }
        rows[rows.count - 1].append(rect)
      }
    }
    var rectangles = Self.stacked(rows)
    var stripsPerBand = 1
    while rectangles.count > max(limit, 1) {
      let bands = stride(from: 0, to: rows.count, by: stripsPerBand).map {
        rows[$0...].prefix(stripsPerBand).joined().reduce(PixelRect.empty) { $0.union($1) }
      }
      rectangles = Self.stacked(bands.map { $0.isEmpty ? [] : [$0] })
      stripsPerBand *= 2
    }
    return rectangles
  }

  /// Joins each rectangle to the one directly above it with the same sides.
  private static func stacked(_ rows: [[PixelRect]]) -> [PixelRect] {
    var finished: [PixelRect] = []
    var open: [PixelRect] = []
    for var row in rows {
      var index = 0
      for above in open {
        while index < row.count && row[index].minX < above.minX { index += 1 }
        if index < row.count
          && (row[index].minX, row[index].maxX, row[index].minY) == (above.minX, above.maxX, above.maxY)
        {
          row[index].minY = above.minY
        } else {
          finished.append(above)
        }
      }
      open = row
    }
    return finished + open
  }
}
