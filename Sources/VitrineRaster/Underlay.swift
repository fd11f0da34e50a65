/// Finds the coverage for a background that shares its soft edge with the border in front of it.
///
/// With the shape's own coverage, the background would show too strongly there, as a fringe. Of a pixel that the shape
/// covers by c and a border of alpha a by r, the background is due c − ar. The border lets 1 − ar of it through, so it
/// must be painted with (c − ar) / (1 − ar).
public final class Underlay {
  /// The caller draws the whole shape here.
  public var shape = Stencil()
  /// The caller draws the border here, within the same bounds.
  public var border = Stencil()
  private let kernels: KernelTable
  private var scratch = Buffer<UInt8>()

  public init(kernels: KernelTable) {
    self.kernels = kernels
    scratch.reset(count: 2 * Tile.perRun * Tile.coverageBytes)
  }

  /// Replaces `stencil` with the background's coverage.
  public func resolve(borderAlpha: UInt8, into stencil: inout Stencil) {
    let straight = shape.straight.intersection(border.straight)
    stencil.reset(to: shape.area, source: .stored)
    stencil.straight = straight
    shape.area.forEachRun { run in
      let (touched, full) = shape.classes(in: run)
      stencil.cells[shape.area.position(of: run)] = Stencil.Cell(touched: full, full: full)
      let edge = touched & ~full
      let equal = edge & straight.equalTiles(in: run)
      let computed = Patch(x: run.x, y: run.y, tiles: edge & ~equal.withoutFirstTile)
      let (bordered, filled) = border.classes(in: run)
      let shared = computed.with(computed.tiles & bordered & ~filled)
      let own = shape.coverage(of: computed, in: run, scratch: scratch.raw, kernels: kernels)
      let front =
        shared.tiles == 0
        ? own : border.coverage(of: shared, in: run, scratch: scratch.raw + scratch.count / 2, kernels: kernels)
      let rows = straight.hasEqualRows(in: run) ? 1 : Tile.side
      edge.forEachTile { tile in
        stencil.store(tile: tile, in: run) { output in
          guard computed.tiles & TileSet(tile: tile) != 0 else {
            // Equal tiles are neighbours, so the last one stored is like this one.
            output.copyMemory(from: output - Tile.coverageBytes, byteCount: Tile.coverageBytes)
            return .partial
          }
          var line = SIMD16<UInt8>.zero
          for row in 0..<Tile.side {
            if row < rows { line = own.line(row, ofTile: tile) }
            if row < rows && shared.tiles & TileSet(tile: tile) != 0 {
              Self.thin(&line, under: front.line(row, ofTile: tile), alpha: Int(borderAlpha))
            }
            output.storeBytes(of: line, toByteOffset: row &* Tile.side, as: SIMD16<UInt8>.self)
          }
          return .partial
        }
      }
    }
  }

  private static func thin(_ line: inout SIMD16<UInt8>, under border: SIMD16<UInt8>, alpha: Int) {
    withUnsafeMutableBytes(of: &line) { levels in
      for column in 0..<Tile.side where levels[column] != 0 && levels[column] != 255 {
        // These shares are out of 255².
        let hidden = Int(border[column]) &* alpha
        let due = 255 &* Int(levels[column]) &- hidden
        let passed = 255 * 255 &- hidden
        levels[column] = due > 0 ? UInt8(truncatingIfNeeded: (255 &* due &+ passed / 2) / passed) : 0
      }
    }
  }
}

extension CoveragePlane {
  fileprivate func line(_ row: Int, ofTile tile: Int) -> SIMD16<UInt8> {
    start(ofTile: tile).loadUnaligned(fromByteOffset: row &* rowStep, as: SIMD16<UInt8>.self)
  }
}
