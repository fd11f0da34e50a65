import VitrineKernels

/// Random work for the kernels, on the first four tiles of a run.
struct Jobs {
  static var all: [(String, (inout Jobs) -> Void)] {
    [
      ("blend", { $0.blend() }), ("blendColors", { $0.blendColors() }), ("store", { $0.store() }),
      ("shade", { $0.shade() }), ("sample", { $0.sample() }), ("coverBox", { $0.coverBox() }),
      ("coverWedge", { $0.coverWedge() }), ("coverCapsule", { $0.coverCapsule() }), ("resolve", { $0.resolve() }),
      ("filterColumns", { $0.filterColumns() }),
    ]
  }

  private static var pixelCount: Int { 1 << 14 }
  private static var outputBytes: Int { 5 * Tile.pixelBytes }

  private let kernels: KernelTable
  private let pixels = UnsafeMutablePointer<UInt32>.allocate(capacity: pixelCount)
  private let output = UnsafeMutableRawPointer.allocate(byteCount: outputBytes, alignment: 64)
  private let scratch = UnsafeMutableRawPointer.allocate(byteCount: 1 << 16, alignment: 64)
  private var dice = Dice(state: 0)
  private var patch = Patch(x: 0, y: 0, tiles: 0)

  init(kernels: KernelTable) {
    self.kernels = kernels
    for index in 0..<Self.pixelCount { pixels[index] = dice.premultipliedPixel() }
  }

  mutating func reset(seed: Int) {
    dice = Dice(state: UInt64(seed))
    output.copyMemory(from: input(), byteCount: Self.outputBytes)
    patch = Patch(
      x: dice.pick(0, 1024), y: 16 * dice.whole(0, 9), tiles: TileSet(dice.whole(1, 15)),
      rows: dice.flip() ? 16 : dice.whole(1, 15))
  }

  var digest: UInt64 {
    stride(from: 0, to: Self.outputBytes, by: 8).reduce(0) {
      ($0 ^ $0 >> 32 ^ output.load(fromByteOffset: $1, as: UInt64.self)) &* 0x9E37_79B9_7F4A_7C15
    }
  }

  // MARK: Inputs

  private var rows: Plane { Plane(rows: output, pitch: 268) }

  private mutating func input() -> UnsafeMutableRawPointer { .init(pixels + dice.whole(0, Self.pixelCount / 2)) }

  /// Rows, whole tiles, a column, a row or one colour.
  private mutating func plane() -> Plane {
    let (tileStep, rowStep) = dice.pick((64, 256), (1024, 64), (0, 64), (64, 0), (0, 0))
    return Plane(base: input(), tileStep: tileStep, rowStep: rowStep)
  }

  private mutating func target() -> CoverageTarget {
    CoverageTarget(base: output, operation: dice.pick(.intersect, .subtract, .unite), unwritten: dice.next())
  }

  /// A ramp with these steps that is zero at a pixel within `reach` of the patch.
  private mutating func ramp(_ perColumn: Int64, _ perRow: Int64, reach: Int) -> Ramp {
    let x = Int64(patch.x + 32 + dice.whole(-reach, reach))
    let y = Int64(patch.y + 8 + dice.whole(-reach, reach))
    return Ramp(origin: -perColumn * x - perRow * y, perColumn: perColumn, perRow: perRow)
  }

  // MARK: Pixels

  private mutating func blend() {
    var job = Blend(
      mode: dice.pick(.mix, .over), source: plane(), backdrop: plane(), output: rows,
      coverage: dice.flip() ? CoveragePlane(tiles: input()) : nil, alpha: dice.flip() ? 255 : UInt8(dice.level()))
    job.isDithered = dice.whole(0, 3) == 0
    kernels.blend(job, patch)
  }

  private mutating func blendColors() {
    kernels.blendColors(BlendFormula(rawValue: UInt8(dice.whole(1, 16)))!, plane(), plane(), rows, patch)
  }

  private mutating func store() {
    let across = dice.whole(49, 64)
    let down = dice.flip() ? 16 : dice.whole(1, 15)
    let turns = dice.whole(0, 3)
    let (width, height) = turns % 2 == 0 ? (across, down) : (down, across)
    var scanout = Scanout(pixels: output, pitch: 4 * width + 4, width: width, height: height)
    scanout.quarterTurns = turns
    (scanout.bytesPerPixel, scanout.shifts, scanout.bits) = dice.pick(
      (4, (16, 8, 0), (8, 8, 8)), (4, (0, 8, 16), (8, 8, 8)), (3, (16, 8, 0), (8, 8, 8)), (2, (11, 5, 0), (5, 6, 5)),
      (2, (0, 5, 11), (5, 6, 5)), (2, (10, 5, 0), (5, 5, 5)), (2, (8, 4, 0), (4, 4, 4)), (4, (12, 6, 0), (6, 6, 6)))
    kernels.store(plane(), scanout, Patch(x: 0, y: 0, tiles: patch.tiles, rows: down))
  }

  private mutating func shade() {
    let alpha: GradientField.Alpha = dice.pick(.opaque, .opaque, .premultiplied, .straight)
    let period = 1 << dice.whole(17, 20)
    let stops = (0...dice.pick(1, 1, 3, 40)).map { _ in dice.whole(0, period) }.sorted()
    let colors = stops.map { _ in
      GradientBand.Shade(fineLevel(), fineLevel(), fineLevel(), alpha == .opaque ? 0xFF00 : fineLevel())
    }
    let bands = stops.indices.dropLast().map {
      GradientBand(start: stops[$0], length: max(1, stops[$0 + 1] - stops[$0]), from: colors[$0], to: colors[$0 + 1])
    }
    let a = dice.wide(1 << 26, 1 << 30)
    let b = dice.signed(bits: 29)
    let distance = dice.wide(0, 1 << 28)
    let growth = dice.wide(-1 << 28, 1 << 28)
    let cone = GradientCone(
      distance: distance, radius: dice.wide(0, 1 << 27), growth: growth,
      opening: (distance * distance - growth * growth) >> 24)
    let lean = ramp(b, a, reach: 90)
    bands.withUnsafeBufferPointer {
      var field = GradientField(
        kind: dice.pick(.linear, .conic, .radial(lean: nil), .radial(lean: lean), .focal(cone)),
        u: ramp(a, b, reach: 90), v: ramp(-b, a, reach: 90), bands: $0.baseAddress!, bandCount: $0.count, alpha: alpha)
      field.wrap = dice.pick(.never, .never, .repeating, .reflecting)
      field.period = period
      field.isDithered = dice.flip()
      kernels.shade(field, Destination(rows), patch)
    }
  }

  /// A level with 8 fraction bits.
  private mutating func fineLevel() -> UInt16 { UInt16(dice.flip() ? dice.whole(0, 0xFF00) : Int(dice.level()) << 8) }

  private mutating func sample() {
    let cross = dice.flip() ? 0 : dice.signed(bits: 32)
    let texture = Texture(
      pixels: pixels, width: dice.pick(2, 31, 32, 90), height: dice.pick(1, 40),
      u: ramp(dice.wide(1, 5 << 31), cross, reach: 32), v: ramp(-cross, dice.wide(-3 << 32, 3 << 32), reach: 16))
    kernels.sample(texture, Destination(rows), patch)
  }

  // MARK: Coverage

  private mutating func coverBox() {
    let limit = 1 << dice.whole(9, 23)
    let radius = dice.pick(0, RoundedBox.minimumRadius, limit, dice.whole(384, limit), dice.whole(384, limit))
    let straight = dice.flip() ? 0 : dice.whole(1, 9000)
    // Any corner's curve crosses the patch, at its middle or at one of its ends.
    let (insetX, insetY) = dice.pick((radius * 29 / 100, radius * 29 / 100), (0, radius), (radius, 0))
    let width = 2 * radius + straight
    let height = 2 * radius + straight / 3
    let left = patch.x << 8 + dice.whole(0, 16384) - (dice.flip() ? insetX : width - insetX)
    let top = patch.y << 8 + dice.whole(-900, 5000) - (dice.flip() ? insetY : height - insetY)
    let box = RoundedBox(minX: left, minY: top, maxX: left + width, maxY: top + height, radius: radius)
    kernels.coverBox(box, target(), patch)
  }

  private mutating func coverWedge() {
    let reach = dice.pick(20, 20, 5000)
    let sides = (0..<2).map { _ in ramp(dice.signed(bits: 24), dice.signed(bits: 24), reach: reach) }
    kernels.coverWedge(Wedge(rightAngles: dice.whole(0, 3), first: sides[0], second: sides[1]), target(), patch)
  }

  private mutating func coverCapsule() {
    let a = dice.wide(-1 << 28, 1 << 28)
    let b = dice.wide(-1 << 28, 1 << 28)
    let capsule = Capsule(
      along: ramp(a, b, reach: 20), across: ramp(-b, a, reach: 20), halfLength: dice.whole(0, 90_000),
      reach: dice.whole(4100, 8800), bow: dice.whole(18, 170))
    kernels.coverCapsule(capsule, ByteBlock(base: output, pitch: 70, width: 64, height: 24), patch.x, patch.y)
  }

  private mutating func resolve() {
    let cells = output.assumingMemoryBound(to: Int32.self)
    let spread = dice.pick(0, 2000, 90_000)
    let start = Int32(dice.whole(-2, 2) << 17)
    for index in 0..<AreaCells.perTile { cells[index] = Int32(dice.whole(-spread, spread)) }
    (cells + AreaCells.perTile).update(repeating: start, count: Tile.side)
    let found = kernels.resolve(cells, cells + AreaCells.perTile, dice.pick(.once, .nonZero, .evenOdd), output + 2048)
    cells[0] = Int32(found.tile.rawValue | found.below.rawValue << 2 | (found.keepsRule ? 16 : 0))
  }

  private mutating func filterColumns() {
    let radius = dice.pick(0, 1, 5, 60)
    let weight = dice.whole(65536 / (2 * radius + 3), 65536 / (2 * radius + 1)) & ~1
    let box = BlurBox(radius: radius, weight: weight, endWeight: (65536 - (2 * radius + 1) * weight) / 2)
    kernels.filterColumns(
      dice.pick(.blur(box), .spread(radius: dice.whole(-900, 900))),
      ByteBlock(base: input(), pitch: 40, width: 16, height: 32),
      ByteBlock(base: output, pitch: 50, width: 32, height: 16),
      scratch)
  }
}
