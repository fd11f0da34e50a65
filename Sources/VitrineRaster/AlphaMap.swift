/// Rows of 8-bit coverage: a glyph or a shadow. A margin of zeros lets kernels read any tile that overlaps it.
public final class AlphaMap {
  public let width: Int
  public let height: Int
  /// The rows, with both sides rounded up to whole tiles. They last as long as the map does.
  public let block: ByteBlock
  /// The columns that are all alike, and the rows that are, once `survey` has looked.
  private(set) var repeats = (columns: 0..<0, rows: 0..<0)
  /// For each four rows, columns outside which they are empty. It is empty until `survey` has looked.
  private var inkedColumns: [Range<Int>] = []
  private var memory: Buffer<UInt8>

  /// Makes an empty map.
  ///
  /// One that `isPlaceholder` takes the memory of a single row and must stay empty. It gives a stencil its place until
  /// `Stencil.borrowCoverage` gives it bytes.
  public init(width: Int, height: Int, isPlaceholder: Bool = false) {
    self.width = width
    self.height = height
    let columns = Tile.roundedUp(width)
    let rows = Tile.roundedUp(height)
    let pitch = isPlaceholder ? 0 : columns + Tile.side
    memory = Buffer(repeating: 0, count: Tile.side + max(pitch * (rows + 2 * Tile.side), columns + Tile.side))
    block = ByteBlock(base: memory.raw + Tile.side + pitch * Tile.side, pitch: pitch, width: columns, height: rows)
  }

  /// The memory that the map takes.
  public var byteCount: Int { memory.count }

  /// The tiles that hold the map, when its top left pixel is the canvas's.
  public var area: TileArea { TileArea(minX: 0, minY: 0, maxX: width, maxY: height) }

  /// Where a run of the map's own tiles lies.
  public func plane(of run: Run) -> CoveragePlane {
    CoveragePlane(rows: block.base + run.y * block.pitch + run.x, pitch: block.pitch)
  }

  /// The part of this map that starts at (`x`, `y`). Where that lies outside the map, it is empty.
  public func cropped(x: Int, y: Int, width: Int, height: Int) -> AlphaMap {
    let part = AlphaMap(width: width, height: height)
    let left = max(0, x)
    let count = min(self.width, x + width) - left
    for row in stride(from: max(0, y), to: min(self.height, y + height), by: 1) where count > 0 {
      (part.block.base + (row - y) * part.block.pitch + left - x).copyMemory(
        from: block.base + row * block.pitch + left, byteCount: count)
    }
    return part
  }

  /// Notes where a finished map is empty and where it repeats, which makes it cheaper to paint.
  public func survey() {
    findInk()
    findRepeats()
  }

  /// Columns outside which a strip's rows, from `top`, are empty.
  func inkedColumns(inStripFrom top: Int) -> Range<Int> {
    guard !inkedColumns.isEmpty else { return 0..<width }
    var first = width
    var end = 0
    for band in inkedColumns[max(0, top >> 2)...min(inkedColumns.count - 1, (top + Tile.side - 1) >> 2)]
    where !band.isEmpty {
      first = min(first, band.lowerBound)
      end = max(end, band.upperBound)
    }
    return min(first, end)..<end
  }

  /// Eight bytes of a row.
  private func word(_ x: Int, _ y: Int) -> UInt64 {
    block.base.loadUnaligned(fromByteOffset: y * block.pitch + x, as: UInt64.self)
  }

  private func findInk() {
    inkedColumns = stride(from: 0, to: height, by: 4).map { y in
      func ink(at x: Int) -> UInt64 { word(x, y) | word(x, y + 1) | word(x, y + 2) | word(x, y + 3) }
      guard let first = stride(from: 0, to: width, by: 8).first(where: { ink(at: $0) != 0 }),
        let last = stride(from: (width - 1) & ~7, through: first, by: -8).first(where: { ink(at: $0) != 0 })
      else { return 0..<0 }
      // The first column is in the lowest byte of a word, so zero bits count empty columns, eight bits to each.
      return first + ink(at: first).trailingZeroBitCount / 8..<last + 8 - ink(at: last).leadingZeroBitCount / 8
    }
  }

  /// The middle column and the middle row repeat in the shadow of a box.
  private func findRepeats() {
    func equalsMiddleRow(_ y: Int) -> Bool {
      stride(from: 0, to: width, by: 8).allSatisfy { word($0, y) == word($0, height / 2) }
    }
    var top = height / 2
    var bottom = height / 2
    while top > 0 && equalsMiddleRow(top - 1) { top -= 1 }
    while bottom < height && equalsMiddleRow(bottom) { bottom += 1 }

    let middle = width / 2
    var left = 0
    var right = width
    for y in 0..<height where y <= top || y >= bottom {
      // This is the middle byte, eight times over.
      let repeated = (word(middle, y) & 255) &* 0x0101_0101_0101_0101
      var first = middle
      var end = middle
      while first - 8 >= left && word(first - 8, y) == repeated { first -= 8 }
      while end + 8 <= right && word(end, y) == repeated { end += 8 }
      left = first
      right = end
    }
    repeats = (left..<right, top..<bottom)
  }

  /// Adds the coverage of a stencil that lies within `area`.
  public func add(_ stencil: borrowing Stencil, kernels: KernelTable) {
    // The scratch holds a run of coverage, and then one fully covered row.
    var scratch = Buffer<UInt8>()
    scratch.reset(count: Tile.perRun * Tile.coverageBytes)
    scratch.extend(to: scratch.count + Tile.side, with: 255)
    let fullRow = scratch.raw + scratch.count - Tile.side
    stencil.area.forEachRun { run in
      let (touched, full) = stencil.classes(in: run)
      let rows = plane(of: run)
      let coverage = stencil.coverage(
        of: Patch(x: run.x, y: run.y, tiles: touched & ~full), in: run, scratch: scratch.raw, kernels: kernels)
      touched.forEachTile { tile in
        let output = ByteBlock(base: rows.start(ofTile: tile), pitch: block.pitch, width: Tile.side, height: Tile.side)
        if full & TileSet(tile: tile) != 0 {
          kernels.addCoverage(fullRow, 0, output)
        } else {
          kernels.addCoverage(coverage.start(ofTile: tile), coverage.rowStep, output)
        }
      }
    }
  }
}
