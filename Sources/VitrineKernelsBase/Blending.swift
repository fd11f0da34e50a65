// Combines pixels. The blend loop is written once, and is compiled afresh for each mode and each kind of weight.

import VitrineKernels

func blend(_ job: Blend, _ patch: Patch) {
  let alpha = Halves(Int(job.alpha))
  switch (job.mode, job.coverage, job.alpha == 255) {
  case (.mix, nil, _): combine(job, patch, weight: { _, _ in alpha }, mix)
  case (.over, nil, true):
    combine(job, patch, weight: { _, _ in alpha }, { source, backdrop, _ in over(source, backdrop) })
  case (.over, nil, false): combine(job, patch, weight: { _, _ in alpha }, scaledOver)
  case (.mix, let coverage?, true): combine(job, patch, weight: coverage.weight, mix)
  case (.over, let coverage?, true): combine(job, patch, weight: coverage.weight, scaledOver)
  case (.mix, let coverage?, false):
    // The limit changes no value. It stops LLVM merging the division with a later shift, which takes a dozen
    // instructions.
    combine(job, patch, weight: { (coverage.weight($0, $1) * alpha).dividedBy255.min(Halves(255)) }, mix)
  case (.over, let coverage?, false):
    combine(job, patch, weight: { (coverage.weight($0, $1) * alpha).dividedBy255 }, scaledOver)
  }
}

extension Plane {
  @inline(__always) fileprivate var isSolid: Bool { tileStep == 0 && rowStep == 0 }
  @inline(__always) fileprivate func pixels(_ tile: Int, _ row: Int) -> Lanes { Lanes(loading: self[tile, row]) }
}

extension CoveragePlane {
  /// One row's coverage, with each pixel's byte in both of its halves.
  @inline(__always) fileprivate func weight(_ tile: Int, _ row: Int) -> Halves {
    (Lanes(Bytes(loading: start(ofTile: tile) + row &* rowStep)) << 16).upperHalvesDoubled
  }
}

@inline(__always) private func mix(_ source: Lanes, _ backdrop: Lanes, _ weight: Halves) -> Lanes {
  // Adding the top bit turns a weight out of 255 into one out of 256.
  Channels(backdrop).interpolated(to: Channels(source), weight: weight + (weight >> 7)).pixels
}

@inline(__always) private func over(_ source: Lanes, _ backdrop: Lanes) -> Lanes {
  source + Channels(backdrop).scaled(by: Halves(255) - source.alphas).pixels
}

@inline(__always) private func scaledOver(_ source: Lanes, _ backdrop: Lanes, _ weight: Halves) -> Lanes {
  over(Channels(source).scaled(by: weight).pixels, backdrop)
}

@inline(__always) private func combine(
  _ job: Blend, _ patch: Patch, weight: (_ tile: Int, _ row: Int) -> Halves,
  _ operation: (Lanes, Lanes, Halves) -> Lanes
) {
  let source = job.source
  let backdrop = job.backdrop
  let output = job.output
  @inline(__always) func each(source: (Int, Int) -> Lanes, backdrop: (Int, Int) -> Lanes) {
    patch.tiles.forEachTile { tile in
      repeating(patch.rows) {
        operation(source(tile, $0), backdrop(tile, $0), weight(tile, $0)).store(to: output[tile, $0])
      }
    }
  }
  // A solid colour's share of the arithmetic then moves out of the loop.
  guard source.isSolid else { return each(source: source.pixels, backdrop: backdrop.pixels) }
  let color = source.pixels(0, 0)
  guard backdrop.isSolid else { return each(source: { _, _ in color }, backdrop: backdrop.pixels) }
  let ground = backdrop.pixels(0, 0)
  each(source: { _, _ in color }, backdrop: { _, _ in ground })
}

func copy(_ source: Plane, _ output: Plane, _ patch: Patch) {
  patch.tiles.forEachStretch { first, count in
    // The copy goes row by row, so that a framebuffer sees its addresses in order.
    repeating(patch.rows) { row in
      if source.tileStep == 0 {
        let pixels = source.pixels(0, row)
        repeating(count) { pixels.store(to: output[first &+ $0, row]) }
      } else {
        repeating(count) { source.pixels(first &+ $0, row).store(to: output[first &+ $0, row]) }
      }
    }
  }
}
