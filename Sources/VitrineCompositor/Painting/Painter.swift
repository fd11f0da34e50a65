import VitrineModel
import VitrineRaster

/// Paints one run of tiles at a time, in scratch that fits a processor's cache. Each thread has its own.
final class Painter {
  private let kernels: KernelTable
  private var culler = Culler()
  private var locations = TileLocations()
  /// Tiles that the present step has written to scratch.
  private var moved = Buffer<TileLocations.Entry>()
  /// Tiles that are in the target, which nothing reads again.
  private var finished: TileSet = 0
  /// Tiles that are still wholly transparent.
  private var clear: TileSet = 0
  /// The backdrops of the open groups, innermost last, and where each group's start.
  private var backdrops = Buffer<TileLocations.Entry>()
  private var backdropStarts = Buffer<Int>()
  /// A run of pixels for each level of open groups.
  private var levels = [RunOfPixels()]
  /// Where the colours go that a fill computes.
  private let shadedPixels = RunOfPixels()
  private var coverageBytes = Buffer<UInt8>()
  /// Rows and tiles that stand for others. They are refilled for each run.
  private let samples = RunOfPixels()
  private var samplesUsed = 0
  /// One row of a tile for each solid colour in the run, the background included. It never grows during a run.
  private var solidColors = Buffer<SIMD16<UInt32>>()
  private var maskPainter: Painter?

  private var run = Run(strip: 0, index: 0)
  private var patch = Patch(x: 0, y: 0, tiles: 0)
  private var target: Plane
  /// The pixels of the innermost open group's level.
  private var scratch: Plane

  init(kernels: KernelTable) {
    self.kernels = kernels
    target = shadedPixels.plane
    scratch = levels[0].plane
    coverageBytes.reset(count: Tile.perRun * Tile.coverageBytes)
  }

  private var shaded: Plane { shadedPixels.plane }
  private var coverage: UnsafeMutableRawPointer { coverageBytes.raw }

  /// Paints some of a run's tiles into a framebuffer, writing each pixel once and reading none.
  func paint(
    _ bins: UnsafePointer<Bins>, in run: Run, tiles: TileSet, background: UInt32, into scanout: Scanout,
    format: PixelFormat
  ) {
    let height = scanout.quarterTurns.isMultiple(of: 2) ? scanout.height : scanout.width
    let isPlain = scanout.quarterTurns == 0 && scanout.isNativeFormat && !format.isMonochrome
    let direct = isPlain ? run.tiles(from: 0, to: scanout.width / Tile.side) : 0
    target = Plane(rows: scanout.pixels + run.y * scanout.pitch + 4 * run.x, pitch: scanout.pitch)
    let patch = Patch(x: run.x, y: run.y, tiles: tiles, rows: min(Tile.side, height - run.y))
    compose(bins, in: run, patch: patch, background: background, direct: scanout.takesTilesInAnyOrder ? direct : 0)
    if format.isMonochrome { return storeHalftone(patch, into: scanout, layout: format.bitLayout) }
    locations.forEach(of: direct & ~finished) { kernels.copy($0, target, patch.with($1)) }
    locations.forEach(of: ~direct) { kernels.store($0, scanout, patch.with($1)) }
  }

  private func storeHalftone(_ patch: Patch, into scanout: Scanout, layout: PixelFormat.BitLayout?) {
    locations.forEach(of: patch.tiles) { plane, tiles in
      Halftone.apply(to: plane, patch.with(tiles), into: shaded)
    }
    if let layout {
      scanout.storeBits(of: shaded, patch, layout: layout)
    } else {
      kernels.store(shaded, scanout, patch)
    }
  }

  /// Leaves the result in `locations`. Tiles in `direct` may be `finished` instead.
  private func compose(
    _ bins: UnsafePointer<Bins>, in run: Run, patch: Patch, background color: UInt32, direct: TileSet
  ) {
    self.run = run
    self.patch = patch
    samplesUsed = 0
    finished = 0
    clear = color == 0 ? patch.tiles : 0
    culler.cull(bins.pointee.entries(in: run), in: run, tiles: patch.tiles, direct: direct)
    let steps = culler.steps.view
    solidColors.count = 0
    solidColors.reserve(steps.count + 1)
    locations.removeAll()
    locations.assign(patch.tiles, to: plane(repeating: color))
    for index in (0..<steps.count).reversed() where steps[index].tiles != 0 {
      let step = steps[index]
      switch step.kind {
      case .draw(let item):
        draw(item, step)
        clear &= ~step.tiles
      case .enterGroup(let isIsolated):
        enterGroup(step.tiles)
        guard isIsolated else { continue }
        locations.assign(step.tiles, to: plane(repeating: 0))
        clear |= step.tiles
      case .leaveGroup(let group, let soleMask, let dithered):
        leaveGroup(group, soleMask: soleMask, dithered: dithered, step)
        clear &= ~step.tiles
      }
    }
  }

  /// A plane of one colour, which lasts until the next run.
  @inline(__always) private func plane(repeating color: UInt32) -> Plane {
    solidColors.append(SIMD16(repeating: color))
    return Plane(base: solidColors.start + (solidColors.count &- 1), tileStep: 0, rowStep: 0)
  }

  /// Has `body` write tiles to where they belong, and records that they are there.
  @inline(__always) private func write(_ tiles: TileSet, last: TileSet, _ body: (_ output: Plane, Patch) -> Void) {
    var rest = tiles
    while rest != 0 {
      // Tiles that no later step touches go straight to the target, and then the others go to scratch.
      let isFinal = rest & last != 0
      let output = isFinal ? target : scratch
      let part = isFinal ? rest & last : rest
      body(output, patch.with(part))
      if isFinal { finished |= part } else { moved.append(TileLocations.Entry(plane: output, tiles: part)) }
      rest &= ~part
    }
  }

  /// Applies the moves that a step has recorded, once it no longer reads `locations`.
  @inline(__always) private func finishStep() {
    for index in 0..<moved.count { locations.assign(moved.start[index].tiles, to: moved.start[index].plane) }
    moved.count = 0
  }

  private func draw(_ item: UnsafePointer<Item>, _ step: Step) {
    // Over nothing, even translucent colours need no blending.
    let isUnfaded = item.pointee.alpha == 255 && !item.pointee.manner.isInked
    let replaced = step.tiles & step.full & (item.pointee.isOpaque ? .max : isUnfaded ? clear : 0)
    let blended = step.tiles & ~replaced
    var source = shaded
    let fill = item.pointee.fill
    if let ready = fill == nil ? plane(repeating: item.pointee.color) : fill?.pointee.plane(for: patch.with(step.tiles))
    {
      source = ready
      locations.assign(replaced, to: ready)
    } else if let fill {
      var unshaded = blended
      write(replaced, last: step.last) { output, part in
        fill.pointee.compute(
          patch.with(part.tiles | unshaded), into: Destination(output, except: unshaded, into: shaded), kernels: kernels
        )
        unshaded = 0
      }
      if unshaded != 0 { fill.pointee.compute(patch.with(unshaded), into: Destination(shaded), kernels: kernels) }
    }
    var job = Blend(
      mode: item.pointee.hasOpaqueFill ? .mix : .over, source: source, backdrop: source, output: source, coverage: nil,
      alpha: item.pointee.alpha)
    job.isDithered = item.pointee.isDithered && !item.pointee.hasOpaqueFill
    locations.forEach(of: blended) { backdrop, tiles in
      job.backdrop = backdrop
      if item.pointee.manner.isInked {
        ink(&job, tiles: tiles, of: item, step)
      } else {
        blend(&job, tiles: tiles, through: item, step)
      }
    }
    finishStep()
  }

  @inline(never) private func ink(_ job: inout Blend, tiles: TileSet, of item: UnsafePointer<Item>, _ step: Step) {
    let inking = Inking(manner: item.pointee.manner, alpha: UInt32(job.alpha))
    for isFull in [true, false] {
      let part = tiles & (isFull ? step.full : ~step.full)
      job.coverage = isFull ? nil : coverage(of: item, in: patch.with(part))
      write(part, last: step.last) { output, part in
        job.output = output
        inking.paint(job, part)
      }
    }
  }

  @inline(__always) private func coverage(of item: UnsafePointer<Item>, in patch: Patch) -> CoveragePlane {
    let exact = item.pointee.stencil.coverage(of: patch, in: run, scratch: coverage, kernels: kernels)
    return item.pointee.manner == .smooth ? exact : exact.hardened(patch, into: coverage)
  }

  /// Completes and runs a job that has its source and backdrop. Tiles that are not full take their coverage from
  /// `shape`, or without one from the coverage scratch.
  @inline(__always) private func blend(
    _ job: inout Blend, tiles: TileSet, through shape: UnsafePointer<Item>?, _ step: Step
  ) {
    if tiles & step.full != 0 {
      job.coverage = nil
      blend(&job, tiles: tiles & step.full, equalTiles: .max, hasEqualRows: true, shape: nil, last: step.last)
    }
    if tiles & ~step.full != 0 {
      job.coverage = CoveragePlane(tiles: coverage)
      let straight = shape?.pointee.stencil.straight
      blend(
        &job, tiles: tiles & ~step.full, equalTiles: straight?.equalTiles(in: run) ?? 0,
        hasEqualRows: straight?.hasEqualRows(in: run) ?? false, shape: shape, last: step.last)
    }
  }

  /// Where the source, the backdrop and the coverage all repeat, so does the result, and one row or one tile stands for
  /// the rest. That takes care of straight edges and their shadows, and of translucent panels on plain ground.
  private func blend(
    _ job: inout Blend, tiles: TileSet, equalTiles: TileSet, hasEqualRows: Bool, shape: UnsafePointer<Item>?,
    last: TileSet
  ) {
    @inline(__always) func cover(_ patch: Patch) {
      if let shape { job.coverage = coverage(of: shape, in: patch) }
    }
    @inline(__always) func blendSample(_ sample: Patch, into output: Plane, for tiles: TileSet) {
      cover(sample)
      job.output = output
      kernels.blend(job, sample)
      moved.append(TileLocations.Entry(plane: output, tiles: tiles))
    }
    var rest = tiles
    let repeatsRows = hasEqualRows && job.source.rowStep == 0 && job.backdrop.rowStep == 0 && !job.isDithered
    let rows = repeatsRows ? 1 : patch.rows
    let rowStep = repeatsRows ? 0 : 4 * Tile.side
    let equal = job.source.tileStep == 0 && job.backdrop.tileStep == 0 ? rest & equalTiles : 0
    if equal.withoutFirstTile != 0, let room = takeSampleRoom(vectors: rows) {
      let first = Patch(x: patch.x, y: patch.y, tiles: equal.firstTile, rows: rows)
      blendSample(first, into: Plane(base: room, tileStep: 0, rowStep: rowStep), for: equal)
      rest &= ~equal
    }
    guard rest != 0 else { return }
    let first = rest.trailingZeroBitCount
    let end = Tile.perRun - rest.leadingZeroBitCount
    if repeatsRows, let room = takeSampleRoom(vectors: end - first) {
      let row = Patch(x: patch.x, y: patch.y, tiles: rest, rows: 1)
      return blendSample(row, into: Plane(rows: room - 4 * Tile.side * first, pitch: 0), for: rest)
    }
    cover(patch.with(rest))
    write(rest, last: last) { output, part in
      job.output = output
      kernels.blend(job, part)
    }
  }

  @inline(__always) private func takeSampleRoom(vectors: Int) -> UnsafeMutableRawPointer? {
    let bytes = vectors &* 4 &* Tile.side
    guard samplesUsed &+ bytes <= Tile.perRun * Tile.pixelBytes else { return nil }
    samplesUsed &+= bytes
    return samples.plane.base + (samplesUsed &- bytes)
  }

  private func enterGroup(_ tiles: TileSet) {
    // An earlier group may have left tiles in scratch that this one is about to use.
    var stranded: TileSet = 0
    locations.forEach(of: tiles) { plane, tiles in
      guard (backdropStarts.count + 1..<levels.count).contains(where: { levels[$0].plane.base == plane.base }) else {
        return
      }
      kernels.copy(plane, scratch, patch.with(tiles))
      stranded |= tiles
    }
    locations.assign(stranded, to: scratch)
    backdropStarts.append(backdrops.count)
    locations.forEach(of: tiles) { backdrops.append(TileLocations.Entry(plane: $0, tiles: $1)) }
    if levels.count == backdropStarts.count { levels.append(RunOfPixels()) }
    scratch = levels[backdropStarts.count].plane
  }

  private func leaveGroup(
    _ group: UnsafePointer<GroupEffect>, soleMask: UnsafePointer<Item>?, dithered: TileSet, _ step: Step
  ) {
    let first = backdropStarts[backdropStarts.count - 1]
    backdropStarts.count -= 1
    scratch = levels[backdropStarts.count].plane
    var job = Blend(mode: .mix, source: shaded, backdrop: shaded, output: shaded, coverage: nil, alpha: 255)
    var formula: BlendFormula?
    switch group.pointee.kind {
    case .mixed(let alpha, let mode):
      job.alpha = alpha
      if soleMask == nil, let mode, let mask = group.pointee.mask, step.tiles & ~step.full != 0 {
        paintMask(mask, mode: mode, tiles: step.tiles & ~step.full)
      }
    case .isolated(let mode):
      job.mode = .over
      formula = BlendFormula(rawValue: mode.rawValue)
    }
    for index in first..<backdrops.count {
      job.backdrop = backdrops.start[index].plane
      locations.forEach(of: backdrops.start[index].tiles) { source, tiles in
        job.source = source
        if let formula {
          return write(tiles, last: step.last) { kernels.blendColors(formula, source, job.backdrop, $0, $1) }
        }
        job.isDithered = false
        blend(&job, tiles: tiles & ~dithered, through: soleMask, step)
        job.isDithered = true
        blend(&job, tiles: tiles & dithered, through: soleMask, step)
      }
    }
    finishStep()
    backdrops.count = first
  }

  /// Leaves a mask's alpha or luminance in the coverage scratch.
  private func paintMask(_ mask: UnsafePointer<Bins>, mode: MaskMode, tiles: TileSet) {
    let painter = maskPainter ?? Painter(kernels: kernels)
    maskPainter = painter
    painter.compose(mask, in: run, patch: patch.with(tiles), background: 0, direct: 0)
    painter.locations.forEach(of: tiles) {
      kernels.extract(
        mode.usesLuminance ? .luminance : .alpha, mode.isInverted, $0, CoveragePlane(tiles: coverage), patch.with($1))
    }
  }
}

/// Scratch for the pixels of a whole run, one tile after another.
private final class RunOfPixels {
  private var bytes = Buffer<UInt8>()

  init() { bytes.reset(count: Tile.perRun * Tile.pixelBytes) }

  var plane: Plane { Plane(tiles: bytes.raw) }
}
