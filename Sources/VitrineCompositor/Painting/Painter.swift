import VitrineRaster

/// Paints one run of tiles at a time, in scratch that fits a processor's cache. Each thread has its own.
final class Painter {
  private let kernels: KernelTable
  private var culler = Culler()
  private var sheets = Sheets()
  /// The backdrops of the open groups, innermost last, and where each group's start.
  private var backdrops = Buffer<Sheets.Sheet>()
  private var backdropStarts = Buffer<Int>()
  /// A run of pixels for each level of open groups.
  private var levels = Buffer<UnsafeMutableRawPointer>()
  /// Colours that a fill computes.
  private let shaded = Plane(tiles: Painter.allocateRun())
  private let coverage = UnsafeMutableRawPointer.allocate(byteCount: Tile.perRun * Tile.coverageBytes, alignment: 64)
  private var background = Buffer<UInt32>()
  private var maskPainter: Painter?

  private var run = Run(strip: 0, index: 0)
  private var patch = Patch(x: 0, y: 0, tiles: 0)
  private var target: Plane

  init(kernels: KernelTable) {
    self.kernels = kernels
    target = shaded
    levels.append(Self.allocateRun())
  }

  deinit {
    for index in 0..<levels.count { levels[index].deallocate() }
    shaded.base.deallocate()
    coverage.deallocate()
    culler.release()
    sheets.release()
    backdrops.release()
    backdropStarts.release()
    levels.release()
    background.release()
  }

  private static func allocateRun() -> UnsafeMutableRawPointer {
    .allocate(byteCount: Tile.perRun * Tile.pixelBytes, alignment: 64)
  }

  /// Paints some of a run's tiles into a framebuffer, writing each pixel once and reading none.
  func paint(_ bins: UnsafePointer<Bins>, in run: Run, tiles: TileSet, background: UInt32, into scanout: Scanout) {
    let height = scanout.quarterTurns & 1 == 0 ? scanout.height : scanout.width
    let isPlain = scanout.quarterTurns == 0 && scanout.isNativeFormat
    let direct = isPlain ? run.tiles(from: 0, to: scanout.width / Tile.side) : 0
    target = Plane(rows: scanout.pixels + run.y * scanout.pitch + 4 * run.x, pitch: scanout.pitch)
    let patch = Patch(x: run.x, y: run.y, tiles: tiles, rows: min(Tile.side, height - run.y))
    compose(bins, in: run, patch: patch, background: background, direct: direct)
    sheets.forEach(of: direct) { if $0 != target { kernels.copy($0, target, patch.with($1)) } }
    sheets.forEach(of: ~direct) { kernels.store($0, scanout, patch.with($1)) }
  }

  /// Leaves the result in `sheets`. Tiles in `direct` may already be in `target`.
  private func compose(
    _ bins: UnsafePointer<Bins>, in run: Run, patch: Patch, background color: UInt32, direct: TileSet
  ) {
    (self.run, self.patch) = (run, patch)
    if background.count == 0 || background[0] != color { background.reset(repeating: color, count: Tile.side) }
    sheets.removeAll()
    sheets.assign(patch.tiles, to: Plane(base: background.raw, tileStep: 0, rowStep: 0))
    culler.cull(bins.pointee.entries(in: run), in: run, tiles: patch.tiles, direct: direct)
    let steps = culler.steps
    for index in (0..<steps.count).reversed() where steps.start[index].tiles != 0 {
      let step = steps.start[index]
      switch step.kind {
      case .draw(let item): draw(item, step)
      case .enterGroup: enterGroup(step.tiles)
      case .leaveGroup(let group, let soleMask): leaveGroup(group, soleMask: soleMask, step)
      }
    }
  }

  /// The scratch of the innermost open group.
  private var scratch: Plane { Plane(tiles: levels[backdropStarts.count]) }

  /// Has `body` write tiles to where they belong, and records that they are there.
  @inline(__always) private func write(_ tiles: TileSet, last: TileSet, _ body: (_ output: Plane, TileSet) -> Void) {
    var rest = tiles
    while rest != 0 {
      let (output, part) = rest & last != 0 ? (target, rest & last) : (scratch, rest)
      body(output, part)
      sheets.assign(part, to: output)
      rest &= ~part
    }
  }

  /// Blends `source` onto `backdrop`; tiles outside `full` take their coverage from `partial`.
  @inline(__always) private func blend(_ job: Blend, tiles: TileSet, full: TileSet) {
    var job = job
    if tiles & ~full != 0 { kernels.blend(job, patch.with(tiles & ~full)) }
    job.coverage = nil
    if tiles & full != 0 { kernels.blend(job, patch.with(tiles & full)) }
  }

  private func draw(_ item: UnsafePointer<Item>, _ step: Step) {
    let replaced = item.pointee.isOpaque ? step.tiles & step.full : 0
    let blended = step.tiles & ~replaced
    var source = shaded
    if let ready = item.pointee.fill.plane(for: patch.with(step.tiles)) {
      source = ready
      sheets.assign(replaced, to: ready)
    } else {
      write(replaced, last: step.last) { item.pointee.fill.compute(patch.with($1), into: $0, kernels: kernels) }
      if blended != 0 { item.pointee.fill.compute(patch.with(blended), into: shaded, kernels: kernels) }
    }
    guard blended != 0 else { return }
    let partial = blended & ~step.full
    let coverage =
      partial == 0 ? nil : item.pointee.stencil.coverage(of: partial, in: run, scratch: coverage, kernels: kernels)
    let mode: Blend.Mode = item.pointee.hasOpaqueFill ? .mix : .over
    write(blended, last: step.last) { output, tiles in
      sheets.forEach(of: tiles) { backdrop, tiles in
        let job = Blend(
          mode: mode, source: source, backdrop: backdrop, output: output, coverage: coverage, alpha: item.pointee.alpha)
        blend(job, tiles: tiles, full: step.full)
      }
    }
  }

  private func enterGroup(_ tiles: TileSet) {
    // An earlier group may have left tiles in scratch that this one is about to use.
    var stranded: TileSet = 0
    sheets.forEach(of: tiles) { plane, tiles in
      guard (backdropStarts.count + 1..<levels.count).contains(where: { levels[$0] == plane.base }) else { return }
      kernels.copy(plane, scratch, patch.with(tiles))
      stranded |= tiles
    }
    sheets.assign(stranded, to: scratch)
    backdropStarts.append(backdrops.count)
    sheets.forEach(of: tiles) { backdrops.append(Sheets.Sheet(plane: $0, tiles: $1)) }
    if levels.count == backdropStarts.count { levels.append(Self.allocateRun()) }
  }

  private func leaveGroup(_ group: UnsafePointer<GroupEffect>, soleMask: UnsafePointer<Item>?, _ step: Step) {
    let first = backdropStarts[backdropStarts.count - 1]
    backdropStarts.count -= 1
    var coverage: CoveragePlane?
    if let mask = group.pointee.mask, step.tiles & ~step.full != 0 {
      coverage = self.coverage(of: mask, soleItem: soleMask, tiles: step.tiles & ~step.full)
    }
    write(step.tiles, last: step.last) { output, tiles in
      for index in first..<backdrops.count {
        let backdrop = backdrops.start[index]
        sheets.forEach(of: tiles & backdrop.tiles) { source, tiles in
          let job = Blend(
            mode: .mix, source: source, backdrop: backdrop.plane, output: output, coverage: coverage,
            alpha: group.pointee.alpha)
          blend(job, tiles: tiles, full: step.full)
        }
      }
    }
    backdrops.count = first
  }

  private func coverage(of mask: UnsafePointer<Bins>, soleItem: UnsafePointer<Item>?, tiles: TileSet) -> CoveragePlane {
    if let soleItem {
      return soleItem.pointee.stencil.coverage(of: tiles, in: run, scratch: coverage, kernels: kernels)
    }
    let (painter, output) = (maskPainter ?? Painter(kernels: kernels), CoveragePlane(tiles: coverage))
    maskPainter = painter
    painter.compose(mask, in: run, patch: patch.with(tiles), background: 0, direct: 0)
    painter.sheets.forEach(of: tiles) { kernels.extractAlpha($0, output, patch.with($1)) }
    return output
  }
}
