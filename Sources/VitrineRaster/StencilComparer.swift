/// Finds the tiles in which two stencils differ, so that a shape that changes a little damages little.
public final class StencilComparer {
  private let kernels: KernelTable
  private var scratch = Buffer<UInt8>()

  public init(kernels: KernelTable) {
    self.kernels = kernels
    scratch.reset(count: 2 * Tile.perRun * Tile.coverageBytes)
  }

  /// Calls `body` with every tile within `bounds` whose coverage may differ.
  public func forEachDifference(
    between old: borrowing Stencil, and new: borrowing Stencil, within bounds: TileArea, _ body: (Run, TileSet) -> Void
  ) {
    let (area, comparesBytes) = plan(old, new)
    let isTurning = isTurningArc(old, new)
    let searched = area.intersection(bounds)
    searched.forEachRun { run in
      let before = old.classes(in: run)
      let after = new.classes(in: run)
      let wanted = searched.tiles(in: run)
      var changed = (before.touched | after.touched) & ~(before.full & after.full) & wanted
      let partialInBoth = before.touched & ~before.full & after.touched & ~after.full & wanted
      if comparesBytes && partialInBoth != 0 {
        changed &=
          isTurning
          ? ~partialInBoth | old.endsOfArc(in: run) | new.endsOfArc(in: run)
          : ~equalTiles(old, new, among: partialInBoth, in: run)
      }
      if changed != 0 { body(run, changed) }
    }
  }

  /// Where to look, and whether tiles that an edge crosses in both are likely enough to be equal to compare them.
  private func plan(_ old: borrowing Stencil, _ new: borrowing Stencil) -> (area: TileArea, comparesBytes: Bool) {
    let whole = old.area.union(new.area)
    switch (old.source, new.source) {
    case (.stored, .stored):
      return (whole, true)
    case (.box(let before), .box(let after)):
      return (before.changedArea(after), false)
    case (.analytic, .analytic):
      let before = old.shape.start
      let after = new.shape.start
      guard before.pointee.wedge == nil, after.pointee.wedge == nil, let oldHole = before.pointee.hole,
        let newHole = after.pointee.hole
      else { return (whole, before.pointee.outer == after.pointee.outer && before.pointee.hole == after.pointee.hole) }
      return (before.pointee.outer.changedArea(after.pointee.outer).union(oldHole.changedArea(newHole)), false)
    default:
      return (whole, false)
    }
  }

  /// Whether both are arcs, and both ends have moved. On one ring, they then differ where an end is and nowhere else.
  private func isTurningArc(_ old: borrowing Stencil, _ new: borrowing Stencil) -> Bool {
    guard case (.analytic, .analytic) = (old.source, new.source), let before = old.shape.start.pointee.wedge,
      let after = new.shape.start.pointee.wedge
    else { return false }
    return before.first != after.first && before.second != after.second
  }

  private func equalTiles(_ old: borrowing Stencil, _ new: borrowing Stencil, among tiles: TileSet, in run: Run)
    -> TileSet
  {
    let patch = Patch(x: run.x, y: run.y, tiles: tiles)
    let before = old.coverage(of: patch, in: run, scratch: scratch.raw, kernels: kernels)
    let after = new.coverage(of: patch, in: run, scratch: scratch.raw + scratch.count / 2, kernels: kernels)
    var equal: TileSet = 0
    tiles.forEachTile { tile in
      let a = before.start(ofTile: tile)
      let b = after.start(ofTile: tile)
      var difference = SIMD2<UInt64>.zero
      for row in 0..<Tile.side {
        difference |=
          a.loadUnaligned(fromByteOffset: 16 &* row, as: SIMD2<UInt64>.self)
          ^ b.loadUnaligned(fromByteOffset: 16 &* row, as: SIMD2<UInt64>.self)
      }
      if difference.x | difference.y == 0 { equal |= TileSet(tile: tile) }
    }
    return equal
  }
}

extension Stencil {
  /// The tiles in which an arc's coverage is not simply its ring's. The run must lie within the stencil's area.
  fileprivate func endsOfArc(in run: Run) -> TileSet {
    func tiles(of cap: RoundedBox?) -> TileSet { cap.map { TileArea($0).tiles(in: run) } ?? 0 }
    let arc = shape.start
    return details[area.position(of: run)].cut | tiles(of: arc.pointee.startCap) | tiles(of: arc.pointee.endCap)
  }
}

extension RoundedBox {
  /// The tiles outside which both boxes have the same coverage. A bar that grows changes only at its end.
  fileprivate func changedArea(_ other: RoundedBox) -> TileArea {
    guard self != other else { return .empty }
    var left = min(minX, other.minX)
    var top = min(minY, other.minY)
    var right = max(maxX, other.maxX)
    var bottom = max(maxY, other.maxY)
    // Circles have a formula of their own, so a circle that becomes a capsule changes all round.
    if radius == other.radius && !isCircle && !other.isCircle {
      switch (minX == other.minX, minY == other.minY, maxX == other.maxX, maxY == other.maxY) {
      case (true, true, false, true): left = min(maxX, other.maxX) - radius - 256
      case (false, true, true, true): right = max(minX, other.minX) + radius + 256
      case (true, true, true, false): top = min(maxY, other.maxY) - radius - 256
      case (true, false, true, true): bottom = max(minY, other.minY) + radius + 256
      default: break
      }
    }
    return TileArea(minX: left, minY: top, maxX: right, maxY: bottom, fractionBits: 8)
  }
}
