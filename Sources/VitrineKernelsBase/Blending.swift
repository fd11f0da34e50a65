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
    combine(job, patch, weight: { (coverage.weight($0, $1) * alpha).dividedBy255 }, mix)
  case (.over, let coverage?, false):
    combine(job, patch, weight: { (coverage.weight($0, $1) * alpha).dividedBy255 }, scaledOver)
  }
}

extension CoveragePlane {
  @inline(__always) fileprivate func weight(_ tile: Int, _ row: Int) -> Halves {
    Lanes(Bytes(loading: start(ofTile: tile) + row &* rowStep)).doubled
  }
}

@inline(__always) private func mix(_ source: Lanes, _ backdrop: Lanes, _ weight: Halves) -> Lanes {
  Channels(backdrop).mixed(with: Channels(source), weight: weight).pixels
}

@inline(__always) private func over(_ source: Lanes, _ backdrop: Lanes) -> Lanes {
  source + Channels(backdrop).scaled(by: Halves(255) - source.unsignedShiftRight(24).doubled).pixels
}

@inline(__always) private func scaledOver(_ source: Lanes, _ backdrop: Lanes, _ weight: Halves) -> Lanes {
  over(Channels(source).scaled(by: weight).pixels, backdrop)
}

@inline(__always) private func combine(
  _ job: Blend, _ patch: Patch, weight: (_ tile: Int, _ row: Int) -> Halves,
  _ operation: (Lanes, Lanes, Halves) -> Lanes
) {
  let (source, backdrop, output) = (job.source, job.backdrop, job.output)
  patch.tiles.forEachTile { tile in
    repeating(patch.rows) { row in
      operation(Lanes(loading: source[tile, row]), Lanes(loading: backdrop[tile, row]), weight(tile, row))
        .store(to: output[tile, row])
    }
  }
}

func copy(_ source: Plane, _ output: Plane, _ patch: Patch) {
  patch.tiles.forEachStretch { first, count in
    // Row by row, so that a framebuffer sees its addresses in order.
    repeating(patch.rows) { row in
      repeating(count) { Lanes(loading: source[first &+ $0, row]).store(to: output[first &+ $0, row]) }
    }
  }
}

func extractAlpha(_ source: Plane, _ output: CoveragePlane, _ patch: Patch) {
  patch.tiles.forEachTile { tile in
    let start = output.start(ofTile: tile)
    repeating(patch.rows) { row in
      Lanes(loading: source[tile, row]).unsignedShiftRight(24).lowBytes.store(to: start + row &* output.rowStep)
    }
  }
}
