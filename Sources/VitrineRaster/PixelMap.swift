/// Rows of premultiplied pixels, with no padding, for some of a canvas's tiles.
public final class PixelMap {
  public let area: TileArea
  private var memory = Buffer<UInt32>()

  /// Makes a map whose pixels the caller will write.
  public init(area: TileArea) {
    self.area = area
    memory.reset(count: width * height)
  }

  public var width: Int { area.columnCount * Tile.side }
  public var height: Int { area.stripCount * Tile.side }
  /// The top left pixel of `area`.
  public var pixels: UnsafeMutablePointer<UInt32> { memory.start }
  /// Where the canvas's first pixel would be.
  public var origin: UnsafeMutablePointer<UInt32> { pixels - (area.minStrip * width + area.minColumn) * Tile.side }

  /// Where a run of the canvas lies.
  public func plane(of run: Run) -> Plane { Plane(rows: origin + run.y * width + run.x, pitch: 4 * width) }

  /// Visits each run of the map.
  @inline(__always) public func forEachRun(_ body: (Run, Plane, Patch) -> Void) {
    area.forEachRun { body($0, plane(of: $0), Patch(x: $0.x, y: $0.y, tiles: area.tiles(in: $0))) }
  }

  /// Copies the tiles of `part`, which both maps hold.
  public func copy(_ part: TileArea, from other: PixelMap, kernels: KernelTable) {
    part.forEachRun {
      kernels.copy(other.plane(of: $0), plane(of: $0), Patch(x: $0.x, y: $0.y, tiles: part.tiles(in: $0)))
    }
  }

  /// Writes one byte of each pixel to `map`, with the first at (`x`, `y`).
  public func extract(_ component: Component, into map: AlphaMap, x: Int = 0, y: Int = 0, kernels: KernelTable) {
    forEachRun { kernels.extract(component, false, $1, plane(of: $0, in: map, x: x, y: y), $2) }
  }

  /// Where a run lies in a map of bytes that has this map's first pixel at (`x`, `y`).
  func plane(of run: Run, in map: AlphaMap, x: Int = 0, y: Int = 0) -> CoveragePlane {
    var plane = map.plane(of: run)
    plane.base += (y - area.minStrip * Tile.side) * plane.rowStep + x - area.minColumn * Tile.side
    return plane
  }
}
