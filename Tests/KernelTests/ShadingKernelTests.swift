import Foundation
import TestSupport
import Testing
import VitrineRaster

struct ShadingKernelTests {
  private let pitch = 64 * tileCount

  private func blankRows() -> Memory { Memory([UInt8](repeating: 0x5A, count: 16 * pitch)) }

  /// Ramps that turn and scale about a point near the patch.
  private func ramps(near patch: Patch, _ random: inout Seeded) -> (u: Ramp, v: Ramp) {
    let x = patch.x + random.whole(0...100)
    let y = patch.y + random.whole(-90...90)
    let a = random.whole(1 << 26...1 << 30)
    let b = random.whole(-1 << 28...1 << 28)
    return (
      Ramp(-a * x - b * y, perColumn: a, perRow: b), Ramp(b * x - a * y, perColumn: -b, perRow: a)
    )
  }

  @Test func shade() {
    check(cases: 90) { random in
      let patch = random.patch(tiles: 2)
      let (u, v) = ramps(near: patch, &random)
      let shape = random.whole(0...3)
      let lean = shape == 3 ? ramps(near: patch, &random).v : nil
      let alpha = random.pick([GradientField.Alpha.opaque, .premultiplied, .straight])
      let wrap = random.pick([GradientField.Wrap.never, .never, .repeating, .reflecting])
      let period = 1 << random.whole(17...20)
      let isDithered = random.chance(0.5)
      let stops = (0...random.pick([1, 1, 3, 60])).map { _ in random.whole(0...period) }.sorted()
      let colors = stops.map { _ in (0..<4).map { $0 == 3 && alpha == .opaque ? 0xFF00 : random.whole(0...0xFF00) } }
      func length(_ band: Int) -> Int { max(1, stops[band + 1] - stops[band]) }
      let bands = stops.indices.dropLast().map {
        GradientBand(
          start: stops[$0], length: length($0), from: .init(colors[$0].map(UInt16.init)),
          to: .init(colors[$0 + 1].map(UInt16.init)))
      }
      return Trial(memory: blankRows()) { kernels, output in
        bands.withUnsafeBufferPointer {
          var field = GradientField(
            kind: shape == 0 ? .linear : shape == 1 ? .conic : .radial(lean: lean), u: u, v: v, bands: $0.baseAddress!,
            bandCount: $0.count, alpha: alpha)
          field.wrap = wrap
          field.period = period
          field.isDithered = isDithered
          kernels.shade(field, Destination(Plane(rows: output, pitch: pitch)), patch)
        }
      } definition: { output in
        var definition = GradientDefinition(isLinear: shape == 0, isConic: shape == 1, u: u, v: v, patch: patch)
        patch.forEachPixel { tile, column, row in
          var location = definition.location(tile: tile, column: column, row: row)
          location += lean?.stepped(x: patch.x + 16 * tile, y: patch.y, column: column, row: row) ?? 0
          if wrap != .never {
            location = (location % (2 * period) + 2 * period) % (2 * period)
            if location >= period { location = wrap == .repeating ? location - period : 2 * period - location }
          }
          let band = stops.dropLast().lastIndex { $0 <= location } ?? 0
          let gain = 0xFFFF_FFFF / length(band)
          let weight = (clamp(location - stops[band], 0, 0xFFFF_FFFF / gain) * gain) >> 16
          var levels = zip(colors[band], colors[band + 1]).map { from, to in
            min(from, to) + ((abs(to - from) + 1) * (to < from ? 0xFFFF - weight : weight)) >> 16
          }
          let opacity = levels[3]
          if alpha == .straight { levels = levels.prefix(3).map { ($0 * (opacity + opacity >> 8)) >> 16 } + [opacity] }
          let threshold = isDithered ? ditherThreshold(column: column, row: row) : 128
          (output + row * pitch)[pixel: 16 * tile + column] = levels.map { (min($0, opacity) + threshold) >> 8 }
        }
      }
    }
  }

  /// The compositor's tests hold cones to Cairo. This holds the other builds to the first.
  @Test func conesAreTheSameOnEveryProcessor() {
    check { random in
      let patch = random.patch(tiles: 3)
      let (u, v) = ramps(near: patch, &random)
      let distance = Int64(random.whole(0...1 << 28))
      let growth = Int64(random.whole(-1 << 28...1 << 28))
      let cone = GradientCone(
        distance: distance, radius: Int64(random.whole(0...1 << 27)), growth: growth,
        opening: (distance * distance - growth * growth) >> 24)
      let band = GradientBand(
        start: 0, length: 1 << 20, from: [0, 0xFF00, 0, 0xFF00], to: [0xFF00, 0, 0x8000, 0xFF00])
      func shade(with kernels: KernelTable, _ output: UnsafeMutableRawPointer) {
        withUnsafePointer(to: band) {
          var field = GradientField(kind: .focal(cone), u: u, v: v, bands: $0, bandCount: 1, alpha: .premultiplied)
          field.wrap = .reflecting
          kernels.shade(field, Destination(Plane(rows: output, pitch: pitch)), patch)
        }
      }
      return Trial(memory: blankRows(), kernel: shade) { shade(with: InstructionSet.supported[0].kernels, $0) }
    }
  }
}

/// A pixel's location along a gradient.
private struct GradientDefinition {
  let isLinear, isConic: Bool
  let u, v: Ramp
  let patch: Patch
  var measured: [[Int]: Int32] = [:]

  mutating func location(tile: Int, column: Int, row: Int) -> Int {
    let x = patch.x + 16 * tile
    let across = u.stepped(x: x, y: patch.y, column: column, row: row)
    let down = v.stepped(x: x, y: patch.y, column: column, row: row)
    guard !isLinear else { return across }
    let step = Int(max(abs(u.perColumn) + abs(v.perColumn), abs(u.perRow) + abs(v.perRow))) >> 16
    let isFar = [u, v].contains { abs($0.exact(x: x + 8, y: patch.y + 8)) > 56 * step }
    let value =
      !isFar
      ? measure(across, down)
      : parabola(
        at: row,
        through: (0..<3).map { line in
          parabola(
            at: column,
            through: (0..<3).map { sample in
              let position = [u, v].map {
                $0.exact(x: patch.x, y: patch.y + 8 * line) + (2 * tile + sample) * Int(($0.perColumn + 0x1000) >> 13)
              }
              return measure(position[0], position[1])
            })
        })
    return Int(UInt32(bitPattern: value) >> (isConic ? 12 : 0))
  }

  private func parabola(at index: Int, through values: [Int32]) -> Int32 {
    let curvature = (values[2] &- values[1] &- (values[1] &- values[0])) >> 6
    let slope = (values[1] &- values[0]) >> 3 &- (7 &* curvature) >> 1
    return values[0] &+ slope &* Int32(index) &+ curvature &* Int32(index * (index - 1) / 2)
  }

  private mutating func measure(_ u: Int, _ v: Int) -> Int32 {
    if let known = measured[[u, v]] { return known }
    var (x, y, angle) = u < 0 ? (-u, -v, 1 << 31) : (u, v, 0)
    for shift in 0..<12 {
      let sign = y < 0 ? -1 : 1
      let turn = Int((atan(pow(0.5, Double(shift))) / (2 * .pi) * 0x1p32).rounded())
      let oldX = x
      x += sign * (y >> shift)
      y -= sign * (oldX >> shift)
      angle += sign * turn
    }
    measured[[u, v]] = Int32(truncatingIfNeeded: isConic ? angle : x)
    return measured[[u, v]]!
  }
}

func ditherThreshold(column: Int, row: Int) -> Int {
  let bayer = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]
  let block = bayer[row / 4][column / 4]
  return 16 * (bayer[row % 4][column % 4] ^ block) + block / 4 * 4 + 2
}
