/// Rows of 8-bit coverage: a glyph or a shadow. A margin of zeros lets kernels read any tile that overlaps it.
public final class AlphaMap {
  public let width: Int
  public let height: Int
  /// The rows, with both sides rounded up to whole tiles. Valid for as long as the map is.
  public let block: ByteBlock
  /// The columns that are all alike, and the rows that are, once `findStraights` has looked.
  private(set) var straights = (columns: 0..<0, rows: 0..<0)
  private var memory: Buffer<UInt8>

  /// An empty map.
  public init(width: Int, height: Int) {
    (self.width, self.height) = (width, height)
    let (columns, rows) = ((width + 15) & ~15, (height + 15) & ~15)
    let pitch = columns + Tile.side
    memory = Buffer(repeating: 0, count: Tile.side + pitch * (rows + 2 * Tile.side))
    block = ByteBlock(base: memory.raw + Tile.side + pitch * Tile.side, pitch: pitch, width: columns, height: rows)
  }

  deinit { memory.release() }

  /// The memory that the map takes.
  public var byteCount: Int { memory.count }

  /// The tiles that hold the map, when its top left pixel is the canvas's.
  public var area: TileArea { TileArea(minX: 0, minY: 0, maxX: width, maxY: height) }

  /// Where a run of the map's own tiles lies.
  public func plane(of run: Run) -> CoveragePlane {
    CoveragePlane(rows: block.base + run.y * block.pitch + run.x, pitch: block.pitch)
  }

  /// Notes how far the middle column and the middle row repeat, as they do in the shadow of a box. Call it once the map is
  /// finished.
  public func findStraights() {
    func word(_ x: Int, _ y: Int) -> UInt64 {
      block.base.loadUnaligned(fromByteOffset: y * block.pitch + x, as: UInt64.self)
    }
    func equalsMiddleRow(_ y: Int) -> Bool {
      stride(from: 0, to: width, by: 8).allSatisfy { word($0, y) == word($0, height / 2) }
    }
    var (top, bottom) = (height / 2, height / 2)
    while top > 0 && equalsMiddleRow(top - 1) { top -= 1 }
    while bottom < height && equalsMiddleRow(bottom) { bottom += 1 }

    let middle = width / 2
    var (left, right) = (0, width)
    for y in 0..<height where y <= top || y >= bottom {
      let repeated = (word(middle, y) & 255) &* 0x0101_0101_0101_0101
      var (first, end) = (middle, middle)
      while first - 8 >= left && word(first - 8, y) == repeated { first -= 8 }
      while end + 8 <= right && word(end, y) == repeated { end += 8 }
      (left, right) = (first, end)
    }
    straights = (left..<right, top..<bottom)
  }

  /// Adds the coverage of a stencil that lies within `area`.
  public func add(_ stencil: Stencil, kernels: KernelTable) {
    // A run of coverage, then one full row.
    var scratch = Buffer<UInt8>()
    defer { scratch.release() }
    scratch.reset(count: Tile.perRun * Tile.coverageBytes)
    scratch.extend(to: scratch.count + Tile.side, with: 255)
    let fullRow = scratch.raw + scratch.count - Tile.side
    stencil.area.forEachRun { run in
      let ((touched, full), rows) = (stencil.classes(in: run), plane(of: run))
      let coverage = stencil.coverage(
        of: Patch(x: run.x, y: run.y, tiles: touched & ~full), in: run, scratch: scratch.raw, kernels: kernels)
      touched.forEachTile { tile in
        let output = ByteBlock(base: rows.start(ofTile: tile), pitch: block.pitch, width: Tile.side, height: Tile.side)
        if full >> tile & 1 != 0 {
          kernels.addCoverage(fullRow, 0, output)
        } else {
          kernels.addCoverage(coverage.start(ofTile: tile), coverage.rowStep, output)
        }
      }
    }
  }
}
