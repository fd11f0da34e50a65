// Kernels work on tiles of 16x16 pixels. A tile's row is one vector. One call covers any subset of a *run*: 64 tiles
// side by side, named by the bits of one word.
//
// This module and VitrineRaster are not products. Their declarations are public only so that they can be inlined.

/// Tiles of one run; bit 0 is the leftmost.
public typealias TileSet = UInt64

/// The measures of a tile.
public enum Tile {
  /// The width and height in pixels.
  @inlinable public static var side: Int { 16 }
  @inlinable public static var perRun: Int { 64 }
  /// The size of one tile of 8-bit coverage.
  @inlinable public static var coverageBytes: Int { side * side }
  /// A length in pixels, rounded up to whole tiles.
  @inlinable public static func roundedUp(_ length: Int) -> Int { (length + side - 1) & ~(side - 1) }
  /// The size of one tile of 32-bit pixels.
  @inlinable public static var pixelBytes: Int { 4 * side * side }
}

/// Where a run's premultiplied `0xAARRGGBB` pixels are. Steps are in bytes, and a step of 0 repeats: a solid colour is
/// one vector with both steps 0, and a vertical gradient is one column of vectors.
public struct Plane: Equatable, BitwiseCopyable {
  /// The first row of tile 0, whether or not that tile exists.
  public var base: UnsafeMutableRawPointer
  public var tileStep: Int
  public var rowStep: Int

  @inlinable public init(base: UnsafeMutableRawPointer, tileStep: Int, rowStep: Int) {
    self.base = base
    self.tileStep = tileStep
    self.rowStep = rowStep
  }

  /// Makes a plane of ordinary rows of pixels.
  @inlinable public init(rows base: UnsafeMutableRawPointer, pitch: Int) {
    self.init(base: base, tileStep: 4 * Tile.side, rowStep: pitch)
  }

  /// Makes a plane that holds one whole tile after another.
  @inlinable public init(tiles base: UnsafeMutableRawPointer) {
    self.init(base: base, tileStep: Tile.pixelBytes, rowStep: 4 * Tile.side)
  }

  /// The address of one row of one tile.
  @inlinable @inline(__always) public subscript(tile: Int, row: Int) -> UnsafeMutableRawPointer {
    base + (tile &* tileStep &+ row &* rowStep)
  }
}

/// Where computed colours go: most to one plane, and some to another. One call can then serve a shape's inside and its
/// edge, and share the work of setting up.
public struct Destination {
  public var plane: Plane
  public var otherPlane: Plane
  public var otherTiles: TileSet

  @inlinable public init(_ plane: Plane, except otherTiles: TileSet = 0, into otherPlane: Plane? = nil) {
    self.plane = plane
    self.otherTiles = otherTiles
    self.otherPlane = otherPlane ?? plane
  }

  /// The plane that takes a tile.
  @inlinable @inline(__always) public subscript(tile: Int) -> Plane {
    otherTiles & TileSet(tile: tile) == 0 ? plane : otherPlane
  }
}

/// Where a run's 8-bit coverage is. Only the tiles in `present` take up room.
public struct CoveragePlane {
  public var base: UnsafeMutableRawPointer
  public var tileStep: Int
  public var rowStep: Int
  public var present: TileSet

  /// Makes a plane of ordinary rows of bytes.
  @inlinable public init(rows base: UnsafeMutableRawPointer, pitch: Int) {
    self.base = base
    tileStep = Tile.side
    rowStep = pitch
    present = .max
  }

  /// Makes a plane that holds one whole tile after another.
  @inlinable public init(tiles base: UnsafeMutableRawPointer, present: TileSet = .max) {
    self.base = base
    tileStep = Tile.coverageBytes
    rowStep = Tile.side
    self.present = present
  }

  /// The first row of a tile.
  @inlinable @inline(__always) public func start(ofTile tile: Int) -> UnsafeMutableRawPointer {
    let tilesToTheLeft = TileSet(tile: tile) &- 1
    return base + tileStep &* (present == .max ? tile : (present & tilesToTheLeft).nonzeroBitCount)
  }
}

/// The pixels that one call works on.
public struct Patch {
  /// The top left pixel of the run.
  public var x, y: Int
  public var tiles: TileSet
  /// How many of each tile's rows count: 16, or fewer at the bottom of a canvas.
  public var rows: Int

  @inlinable public init(x: Int, y: Int, tiles: TileSet, rows: Int = Tile.side) {
    self.x = x
    self.y = y
    self.tiles = tiles
    self.rows = rows
  }

  /// Other tiles of the same run.
  @inlinable public func with(_ tiles: TileSet) -> Patch { Patch(x: x, y: y, tiles: tiles, rows: rows) }
}

extension TileSet {
  /// The set of one tile, whose index is from 0 to 63.
  @inlinable @inline(__always) public init(tile: Int) { self = 1 &<< TileSet(truncatingIfNeeded: tile) }

  /// The leftmost tile alone. Negating a number flips all the bits above its lowest one.
  @inlinable @inline(__always) public var firstTile: TileSet { self & (0 &- self) }

  /// The set without its leftmost tile. Subtracting 1 clears a number's lowest bit, and sets only bits below it.
  @inlinable @inline(__always) public var withoutFirstTile: TileSet { self & (self &- 1) }

  /// Calls `body` with the index of each tile, from the left.
  @inlinable @inline(__always) public func forEachTile(_ body: (Int) -> Void) {
    var rest = self
    while rest != 0 {
      body(rest.trailingZeroBitCount)
      rest = rest.withoutFirstTile
    }
  }

  /// Calls `body` with the first tile and the length of each stretch of neighbours, from the left.
  @inlinable @inline(__always) public func forEachStretch(_ body: (_ first: Int, _ count: Int) -> Void) {
    var rest = self
    while rest != 0 {
      let first = rest.trailingZeroBitCount
      // Adding the first tile carries through its stretch. That clears the stretch, and sets the bit just past it.
      let carried = rest &+ rest.firstTile
      body(first, carried.trailingZeroBitCount &- first)
      rest &= carried
    }
  }
}
