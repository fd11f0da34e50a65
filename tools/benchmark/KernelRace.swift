import CPixman
import VitrineCompositor
import VitrineRaster

/// The kernels against pixman, on one strip of 1920x16 pixels, which is how the compositor calls them.
struct KernelRace {
  private static let width = 1920, height = Tile.side

  var name: String
  /// Microseconds for the strip.
  var vitrine, pixman: Double

  static func run(on instructionSet: InstructionSet) -> [KernelRace] {
    let kernels = instructionSet.kernels
    var source = Buffer<UInt32>()
    var backdrop = Buffer<UInt32>()
    var mask = Buffer<UInt8>()
    for index in 0..<width * height {
      let alpha = UInt32(1 + index * 7 % 254)
      source.append(alpha << 24 | (alpha / 2) << 16 | (alpha / 3) << 8 | alpha / 5)
      backdrop.append(0xFF20_4060)
      mask.append(UInt8(alpha))
    }
    func bits(_ format: pixman_format_code_t, _ memory: UnsafeMutableRawPointer, pitch: Int) -> OpaquePointer? {
      pixman_image_create_bits(
        format, Int32(width), Int32(height), memory.assumingMemoryBound(to: UInt32.self), Int32(pitch))
    }
    let output = bits(PIXMAN_a8r8g8b8, backdrop.raw, pitch: 4 * width)
    func race(
      _ name: String, _ theirs: OpaquePointer?, mask: OpaquePointer? = nil, op: pixman_op_t,
      _ ours: (Plane, Patch) -> Void
    ) -> KernelRace {
      let area = TileArea(minX: 0, minY: 0, maxX: width, maxY: height)
      let vitrine = fastest {
        area.forEachRun {
          ours(Plane(rows: backdrop.start + $0.x, pitch: 4 * width), Patch(x: $0.x, y: 0, tiles: area.tiles(in: $0)))
        }
      }
      let pixman = fastest {
        pixman_image_composite32(op, theirs, mask, output, 0, 0, 0, 0, 0, 0, Int32(width), Int32(height))
      }
      return KernelRace(name: name, vitrine: vitrine, pixman: pixman)
    }

    var color = pixman_color_t(red: 0x2525, green: 0x6363, blue: 0xEBEB, alpha: 0xFFFF)
    let solid = Buffer<UInt32>(repeating: 0xFF25_63EB, count: Tile.side)
    let band = GradientBand(
      start: 0, length: 1 << 20, from: [0xEB00, 0x6300, 0x2500, 0xFF00], to: GradientBand.Shade(repeating: 0xFF00))
    let bands = Buffer(repeating: band, count: 1)
    var start = pixman_point_fixed_t(x: 0, y: 0)
    var end = pixman_point_fixed_t(x: 1920 << 16, y: 1080 << 16)
    let white = pixman_color_t(red: 0xFFFF, green: 0xFFFF, blue: 0xFFFF, alpha: 0xFFFF)
    let stops = [pixman_gradient_stop_t(x: 0, color: color), pixman_gradient_stop_t(x: 1 << 16, color: white)]
    let squared: Int64 = 1920 * 1920 + 1080 * 1080
    let ramp = Ramp(origin: 0, perColumn: 1920 << 36 / squared, perRow: 1080 << 36 / squared)
    let field = GradientField(kind: .linear, u: ramp, v: ramp, bands: bands.start, bandCount: 1, alpha: .opaque)
    return [
      race("blend", bits(PIXMAN_a8r8g8b8, source.raw, pitch: 4 * width), op: PIXMAN_OP_OVER) { output, patch in
        let picture = Plane(rows: source.start + patch.x, pitch: 4 * width)
        kernels.blend(
          Blend(mode: .over, source: picture, backdrop: output, output: output, coverage: nil, alpha: 255), patch)
      },
      race(
        "mask", pixman_image_create_solid_fill(&color), mask: bits(PIXMAN_a8, mask.raw, pitch: width),
        op: PIXMAN_OP_OVER
      ) {
        let color = Plane(base: solid.raw, tileStep: 0, rowStep: 0)
        let coverage = CoveragePlane(rows: mask.raw + $1.x, pitch: width)
        kernels.blend(Blend(mode: .mix, source: color, backdrop: $0, output: $0, coverage: coverage, alpha: 255), $1)
      },
      race("gradient", pixman_image_create_linear_gradient(&start, &end, stops, 2), op: PIXMAN_OP_SRC) {
        kernels.shade(field, Destination($0), $1)
      },
    ]
  }

  /// The best of 40 batches, in microseconds a call.
  private static func fastest(_ body: () -> Void) -> Double {
    (0..<40).reduce(.infinity) { best, _ in
      let start = now()
      for _ in 0..<20 { body() }
      return min(best, (now() - start) * 1000 / 20)
    }
  }
}
