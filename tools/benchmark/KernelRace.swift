import CPixman
import VitrineRaster

/// One job for the kernels and for pixman, on a strip of 1920x16 pixels, which is how the compositor calls them.
struct KernelRace {
  private static var width: Int { 1920 }
  private static var height: Int { Tile.side }

  var name: String
  var vitrine, pixman: () -> Void

  /// The races use memory that lasts only until `body` returns.
  static func forEach(on instructionSet: InstructionSet, _ body: (KernelRace) -> Void) {
    let kernels = instructionSet.kernels
    // The sampler reads a row more than the others do.
    let count = width * (height + 1)
    let source = UnsafeMutablePointer<UInt32>.allocate(capacity: count)
    let target = UnsafeMutableRawPointer.allocate(byteCount: 4 * count, alignment: 64)
    let mask = UnsafeMutablePointer<UInt8>.allocate(capacity: count)
    let solid = UnsafeMutablePointer<UInt32>.allocate(capacity: Tile.side)
    let band = UnsafeMutablePointer<GradientBand>.allocate(capacity: 1)
    defer {
      for memory in [UnsafeMutableRawPointer(source), target, .init(mask), .init(solid), .init(band)] {
        memory.deallocate()
      }
    }
    for index in 0..<count {
      let alpha = UInt32(1 + index * 7 % 254)
      source[index] = alpha << 24 | (alpha / 2) << 16 | (alpha / 3) << 8 | alpha / 5
      mask[index] = UInt8(alpha)
    }
    target.initializeMemory(as: UInt32.self, repeating: 0xFF20_4060, count: count)
    solid.initialize(repeating: 0xFF25_63EB, count: Tile.side)
    band.initialize(
      to: GradientBand(start: 0, length: 1 << 20, from: [0xEB00, 0x6300, 0x2500, 0xFF00], to: .init(repeating: 0xFF00)))

    let output = image(PIXMAN_a8r8g8b8, target, pitch: 4 * width)
    let picture = image(PIXMAN_a8r8g8b8, source, pitch: 4 * width)
    /// `ours` is given a run of the source and of the output.
    func race(
      _ name: String, _ op: pixman_op_t, _ theirs: OpaquePointer?, mask: OpaquePointer? = nil,
      into other: OpaquePointer? = nil, _ ours: @escaping (Plane, Plane, Patch) -> Void
    ) {
      let area = TileArea(minX: 0, minY: 0, maxX: width, maxY: height)
      let output = other ?? output
      let size = (pixman_image_get_width(output), pixman_image_get_height(output))
      body(
        KernelRace(name: name) {
          area.forEachRun {
            ours(
              Plane(rows: source + $0.x, pitch: 4 * width), Plane(rows: target + 4 * $0.x, pitch: 4 * width),
              Patch(x: $0.x, y: 0, tiles: area.tiles(in: $0)))
          }
        } pixman: {
          pixman_image_composite32(op, theirs, mask, output, 0, 0, 0, 0, 0, 0, size.0, size.1)
        })
    }

    race("blend", PIXMAN_OP_OVER, picture) {
      kernels.blend(Blend(mode: .over, source: $0, backdrop: $1, output: $1, coverage: nil, alpha: 255), $2)
    }
    var half = pixman_color_t(red: 0, green: 0, blue: 0, alpha: 0x8080)
    race("fade", PIXMAN_OP_OVER, picture, mask: pixman_image_create_solid_fill(&half)) {
      kernels.blend(Blend(mode: .over, source: $0, backdrop: $1, output: $1, coverage: nil, alpha: 128), $2)
    }
    var blue = pixman_color_t(red: 0x2525, green: 0x6363, blue: 0xEBEB, alpha: 0xFFFF)
    race("mask", PIXMAN_OP_OVER, pixman_image_create_solid_fill(&blue), mask: image(PIXMAN_a8, mask, pitch: width)) {
      let color = Plane(base: solid, tileStep: 0, rowStep: 0)
      let coverage = CoveragePlane(rows: mask + $2.x, pitch: width)
      kernels.blend(Blend(mode: .mix, source: color, backdrop: $1, output: $1, coverage: coverage, alpha: 255), $2)
    }
    race("copy", PIXMAN_OP_SRC, picture) { kernels.copy($0, $1, $2) }

    var short = Scanout(pixels: target, pitch: 2 * width, width: width, height: height)
    short.bytesPerPixel = 2
    short.shifts = (11, 5, 0)
    short.bits = (5, 6, 5)
    race("rgb565", PIXMAN_OP_SRC, picture, into: image(PIXMAN_r5g6b5, target, pitch: 2 * width)) {
      kernels.store($0, short, $2)
    }
    var turned = Scanout(pixels: target, pitch: 4 * height, width: height, height: width)
    turned.quarterTurns = 1
    let turning = image(PIXMAN_a8r8g8b8, source, pitch: 4 * width)
    var turn = pixman_transform_t(matrix: ((0, 1 << 16, 0), (-1 << 16, 0, Int32(height) << 16), (0, 0, 1 << 16)))
    pixman_image_set_transform(turning, &turn)
    let column = image(PIXMAN_a8r8g8b8, target, pitch: 4 * height, width: height, height: width)
    race("turn", PIXMAN_OP_SRC, turning, into: column) { kernels.store($0, turned, $2) }

    // Each pixel is 15/16 of a texel.
    let scaled = image(PIXMAN_a8r8g8b8, source, pitch: 4 * width, height: height + 1)
    var scale = pixman_transform_t(matrix: ((15 << 12, 0, 1 << 15), (0, 15 << 12, 1 << 15), (0, 0, 1 << 16)))
    pixman_image_set_transform(scaled, &scale)
    pixman_image_set_filter(scaled, PIXMAN_FILTER_BILINEAR, nil, 0)
    let texture = Texture(
      pixels: source, width: width, height: height + 1, u: Ramp(origin: 15 << 27, perColumn: 15 << 28, perRow: 0),
      v: Ramp(origin: 15 << 27, perColumn: 0, perRow: 15 << 28))
    race("bilinear", PIXMAN_OP_SRC, scaled) { kernels.sample(texture, Destination($1), $2) }

    var start = pixman_point_fixed_t(x: 0, y: 0)
    var end = pixman_point_fixed_t(x: 1920 << 16, y: 1080 << 16)
    let white = pixman_color_t(red: 0xFFFF, green: 0xFFFF, blue: 0xFFFF, alpha: 0xFFFF)
    let stops = [pixman_gradient_stop_t(x: 0, color: blue), pixman_gradient_stop_t(x: 1 << 16, color: white)]
    let squared: Int64 = 1920 * 1920 + 1080 * 1080
    let ramp = Ramp(origin: 0, perColumn: 1920 << 36 / squared, perRow: 1080 << 36 / squared)
    let field = GradientField(kind: .linear, u: ramp, v: ramp, bands: band, bandCount: 1, alpha: .opaque)
    race("gradient", PIXMAN_OP_SRC, pixman_image_create_linear_gradient(&start, &end, stops, 2)) {
      kernels.shade(field, Destination($1), $2)
    }
  }

  private static func image(
    _ format: pixman_format_code_t, _ memory: UnsafeMutableRawPointer, pitch: Int, width: Int = width,
    height: Int = height
  ) -> OpaquePointer? {
    pixman_image_create_bits(
      format, Int32(width), Int32(height), memory.assumingMemoryBound(to: UInt32.self), Int32(pitch))
  }
}
