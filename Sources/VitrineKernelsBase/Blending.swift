// Combines pixels. The blend loop is written once, and is compiled afresh for each mode and each kind of share.

import VitrineKernels

/// Going down one tile after another, a processor cannot foresee the addresses in a picture or a framebuffer, and takes
/// twice as long. So a long stretch is walked along its rows.
func blend(_ job: Blend, _ patch: Patch) {
  if job.isDithered { return blendDithered(job, patch) }
  var rest = patch.tiles
  if rest.nonzeroBitCount >= shortestStretch && (job.source.isRows || job.backdrop.isRows || job.output.isRows) {
    patch.tiles.forEachStretch { first, count in
      guard count >= shortestStretch else { return }
      blendDownTiles(job.transposed(from: first), Patch(x: 0, y: 0, tiles: TileSet(tile: patch.rows) &- 1, rows: count))
      rest &= ~((TileSet.max &>> TileSet(truncatingIfNeeded: 64 &- count)) &<< TileSet(truncatingIfNeeded: first))
    }
  }
  if rest != 0 { blendDownTiles(job, patch.with(rest)) }
}

@inline(__always) private var shortestStretch: Int { 8 }

extension Blend {
  /// The job for the tiles from `first` on, with tiles and rows exchanged.
  @inline(__always) fileprivate func transposed(from first: Int) -> Blend {
    @inline(__always) func transposed(_ plane: Plane) -> Plane {
      Plane(base: plane[first, 0], tileStep: plane.rowStep, rowStep: plane.tileStep)
    }
    var job = Blend(
      mode: mode, source: transposed(source), backdrop: transposed(backdrop), output: transposed(output), coverage: nil,
      alpha: alpha)
    guard let coverage else { return job }
    job.coverage = CoveragePlane(rows: coverage.start(ofTile: first), pitch: coverage.tileStep)
    job.coverage?.tileStep = coverage.rowStep
    return job
  }
}

@inline(never) private func blendDownTiles(_ job: Blend, _ patch: Patch) {
  let alpha = Shares(Int(job.alpha))
  switch (job.mode, job.coverage, job.alpha == 255) {
  case (.mix, nil, _): combine(job, patch, shares: { _, _ in alpha }, mix)
  case (.over, nil, true):
    combine(job, patch, shares: { _, _ in alpha }, { source, backdrop, _ in over(source, backdrop) })
  case (.over, nil, false): combine(job, patch, shares: { _, _ in alpha }, scaledOver)
  case (.mix, let coverage?, true): combine(job, patch, shares: coverage.shares, mix)
  case (.over, let coverage?, true): combine(job, patch, shares: coverage.shares, scaledOver)
  case (.mix, let coverage?, false): combine(job, patch, shares: { coverage.shares($0, $1).scaled(by: alpha) }, mix)
  case (.over, let coverage?, false):
    combine(job, patch, shares: { coverage.shares($0, $1).scaled(by: alpha) }, scaledOver)
  }
}

@inline(never) private func blendDithered(_ job: Blend, _ patch: Patch) {
  withRoom(for: Tile.side, of: Levels.Part.self) {
    let rounding = Rounding(in: $0, isDithered: true)
    @inline(__always) func each(_ operation: (Pixels, Pixels, _ tile: Int, _ row: Int) -> Pixels) {
      patch.tiles.forEachTile { tile in
        repeating(patch.rows) {
          operation(job.source.pixelsAhead(tile, $0), job.backdrop.pixelsAhead(tile, $0), tile, $0)
            .store(to: job.output[tile, $0])
        }
      }
    }
    // Adding the high byte turns a product out of 255² into a level with 8 fraction bits.
    @inline(__always) func rounded(_ product: Levels, row: Int) -> Pixels {
      rounding.pixels(product + (product >> 8), row: row)
    }
    @inline(__always) func over(_ source: Pixels, _ backdrop: Pixels, row: Int) -> Pixels {
      source.plus(rounded(backdrop.multiplied(by: Levels(source.alphas.rest)), row: row))
    }
    let alpha = Shares(Int(job.alpha))
    @inline(__always) func shares(_ tile: Int, _ row: Int) -> Shares {
      job.coverage?.shares(tile, row).scaled(by: alpha) ?? alpha
    }
    switch (job.mode, job.coverage == nil && job.alpha == 255) {
    case (.over, true): each { over($0, $1, row: $3) }
    case (.over, false): each { over($0.scaled(by: shares($2, $3)), $1, row: $3) }
    case (.mix, _):
      each { source, backdrop, tile, row in
        let share = shares(tile, row)
        return rounded(source.multiplied(by: Levels(share)) + backdrop.multiplied(by: Levels(share.rest)), row: row)
      }
    }
  }
}

extension Plane {
  @inline(__always) fileprivate var isSolid: Bool { tileStep == 0 && rowStep == 0 }
  @inline(__always) fileprivate var isRows: Bool { tileStep == 4 &* Tile.side && rowStep != 0 }
  @inline(__always) fileprivate func pixels(_ tile: Int, _ row: Int) -> Pixels { Pixels(loading: self[tile, row]) }
  @inline(__always) fileprivate func pixelsAhead(_ tile: Int, _ row: Int) -> Pixels {
    prepareToRead(self[tile &+ 1, row])
    return pixels(tile, row)
  }
}

extension CoveragePlane {
  @inline(__always) fileprivate func shares(_ tile: Int, _ row: Int) -> Shares {
    Shares(Bytes(loading: start(ofTile: tile) + row &* rowStep))
  }
}

@inline(__always) private func mix(_ source: Pixels, _ backdrop: Pixels, _ shares: Shares) -> Pixels {
  backdrop.interpolated(to: source, weights: Weights(shares))
}

@inline(__always) private func over(_ source: Pixels, _ backdrop: Pixels) -> Pixels {
  source.plus(backdrop.scaled(by: source.alphas.rest))
}

@inline(__always) private func scaledOver(_ source: Pixels, _ backdrop: Pixels, _ shares: Shares) -> Pixels {
  over(source.scaled(by: shares), backdrop)
}

@inline(__always) private func combine(
  _ job: Blend, _ patch: Patch, shares: (_ tile: Int, _ row: Int) -> Shares,
  _ operation: (Pixels, Pixels, Shares) -> Pixels
) {
  let source = job.source
  let backdrop = job.backdrop
  let output = job.output
  @inline(__always) func each(source: (Int, Int) -> Pixels, backdrop: (Int, Int) -> Pixels) {
    patch.tiles.forEachTile { tile in
      repeating(patch.rows) {
        operation(source(tile, $0), backdrop(tile, $0), shares(tile, $0)).store(to: output[tile, $0])
      }
    }
  }
  // A solid colour's share of the arithmetic then moves out of the loop.
  guard source.isSolid else { return each(source: source.pixelsAhead, backdrop: backdrop.pixelsAhead) }
  let color = source.pixels(0, 0)
  guard backdrop.isSolid else { return each(source: { _, _ in color }, backdrop: backdrop.pixels) }
  let ground = backdrop.pixels(0, 0)
  each(source: { _, _ in color }, backdrop: { _, _ in ground })
}
