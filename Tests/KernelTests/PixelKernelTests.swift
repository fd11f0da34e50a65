import Foundation
import TestSupport
import Testing
import VitrineRaster

struct PixelKernelTests {
  private let pitch = 4 * 16 * tileCount + 12

  private func blankRows() -> Memory { Memory([UInt8](repeating: 0xA5, count: 16 * pitch)) }

  /// Rows, whole tiles, a column, a row or one colour.
  private func anyPlane(_ memory: Memory, _ random: inout Seeded) -> Plane {
    let (tileStep, rowStep) = random.pick([(64, 64 * tileCount), (1024, 64), (0, 64), (64, 0), (0, 0)])
    return Plane(base: memory.base, tileStep: tileStep, rowStep: rowStep)
  }

  @Test func blend() {
    check(cases: 160) { random in
      let inputs = [
        random.premultipliedPixels(256 * tileCount), random.premultipliedPixels(256 * tileCount),
        random.levels(256 * tileCount),
      ]
      let source = anyPlane(inputs[0], &random)
      let backdrop = anyPlane(inputs[1], &random)
      // Long stretches are walked along their rows.
      let patch = random.patch(tiles: random.pick([2, 20, 60]))
      let mode = random.pick([Blend.Mode.mix, .over])
      let alpha = random.pick([255, random.level()])
      let present = random.pick([.max, patch.tiles | 0b101])
      let coverage = random.chance(0.7) ? CoveragePlane(tiles: inputs[2].base, present: present) : nil
      let isDithered = random.chance(0.25)
      return Trial(memory: blankRows()) { kernels, output in
        let output = Plane(rows: output, pitch: pitch)
        var job = Blend(
          mode: mode, source: source, backdrop: backdrop, output: output, coverage: coverage, alpha: UInt8(alpha))
        job.isDithered = isDithered
        kernels.blend(job, patch)
      } definition: { output in
        patch.forEachPixel { tile, column, row in
          let stored = (0..<tile).filter { present >> $0 & 1 == 1 }.count
          let share = product255(coverage == nil ? 255 : inputs[2].base[byte: 256 * stored + 16 * row + column], alpha)
          let above = source[tile, row][pixel: column]
          let below = backdrop[tile, row][pixel: column]
          let scaled = above.map { product255($0, share) }
          func dithered(_ product: Int) -> Int {
            (product * 257 / 256 + ditherThreshold(column: column, row: row)) / 256
          }
          (output + row * pitch)[pixel: 16 * tile + column] =
            switch (mode, isDithered) {
            case (.mix, false): interpolate(below, above, share + share / 128)
            case (.mix, true): zip(above, below).map { dithered($0 * share + $1 * (255 - share)) }
            case (.over, false): zip(scaled, below).map { $0 + product255($1, 255 - scaled[3]) }
            case (.over, true): zip(scaled, below).map { $0 + dithered($1 * (255 - scaled[3])) }
            }
        }
      }
    }
  }

  @Test func copyAndExtractAlpha() {
    check { random in
      let input = random.premultipliedPixels(256 * tileCount)
      let isCopy = random.chance(0.7)
      let source = anyPlane(input, &random)
      let patch = random.patch(tiles: random.pick([3, 60]))
      return Trial(memory: blankRows()) { kernels, output in
        isCopy
          ? kernels.copy(source, Plane(rows: output, pitch: pitch), patch)
          : kernels.extract(.alpha, false, source, CoveragePlane(rows: output, pitch: pitch), patch)
      } definition: { output in
        withExtendedLifetime(input) {
          patch.forEachPixel { tile, column, row in
            let pixel = source[tile, row][pixel: column]
            let line = output + row * pitch
            if isCopy { line[pixel: 16 * tile + column] = pixel } else { line[byte: 16 * tile + column] = pixel[3] }
          }
        }
      }
    }
  }

  @Test func store() {
    let bayer = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]
    let formats = [
      (4, (16, 8, 0), (8, 8, 8)), (4, (0, 8, 16), (8, 8, 8)), (3, (16, 8, 0), (8, 8, 8)), (2, (11, 5, 0), (5, 6, 5)),
      (2, (0, 5, 10), (5, 5, 5)), (2, (8, 4, 0), (4, 4, 4)), (4, (12, 6, 0), (6, 6, 6)),
    ]
    check(cases: 140) { random in
      let across = random.whole(33...48)
      let down = random.whole(17...32)
      let turns = random.whole(0...3)
      let (width, height) = turns % 2 == 0 ? (across, down) : (down, across)
      let (size, shifts, bits) = random.pick(formats)
      let input = random.premultipliedPixels(3 * 256)
      let top = random.pick([0, 16])
      let patch = Patch(x: 0, y: top, tiles: TileSet(random.whole(1...7)), rows: min(16, down - top))
      return Trial(memory: random.levels(200 * height)) { kernels, output in
        var scanout = Scanout(pixels: output, pitch: 200, width: width, height: height)
        scanout.quarterTurns = turns
        scanout.bytesPerPixel = size
        scanout.shifts = shifts
        scanout.bits = bits
        kernels.store(Plane(tiles: input.base), scanout, patch)
      } definition: { output in
        patch.forEachPixel { tile, column, row in
          let u = 16 * tile + column
          let v = top + row
          let pixel = Plane(tiles: input.base)[tile, row][pixel: column]
          guard u < across else { return }
          let (x, y) = [(u, v), (down - 1 - v, u), (across - 1 - u, down - 1 - v), (v, across - 1 - u)][turns]
          var word = size == 4 && shifts.0 == 16 ? pixel[3] << 24 | 0xFFFFFF : -1
          for (level, shift, count) in [
            (pixel[2], shifts.0, bits.0), (pixel[1], shifts.1, bits.1), (pixel[0], shifts.2, bits.2),
          ] {
            let most = 1 << count - 1
            word = word & ~(most << shift) | ((level * most + 16 * bayer[y % 4][x % 4] + 8) / 255) << shift
          }
          for byte in 0..<size { output[byte: 200 * y + size * x + byte] = word >> (8 * byte) & 255 }
        }
      }
    }
  }

  /// With rows only one tile apart, each lies over most of the one before, and what remains shows which came last.
  @Test(arguments: [(2, 0), (2, 2), (3, 0), (4, 2)])
  func storeGoesInTheOrderOfRows(size: Int, turns: Int) {
    let shades = Memory(words: (0..<3 * 256).map { $0 / 16 % 2 == 0 ? 0xFF00_0000 : 0xFFFF_FFFF })
    for instructionSet in InstructionSet.supported {
      let output = blankRows()
      var scanout = Scanout(pixels: output.base, pitch: 16 * size, width: 48, height: 16)
      scanout.quarterTurns = turns
      scanout.bytesPerPixel = size
      if size == 2 { (scanout.shifts, scanout.bits) = ((11, 5, 0), (5, 6, 5)) }
      instructionSet.kernels.store(Plane(tiles: shades.base), scanout, Patch(x: 0, y: 0, tiles: 0b111))
      let firstBytes = (0..<16).map { output.base[byte: $0 * scanout.pitch] }
      // Going down one tile at a time would leave the shade of row 0 in the first three.
      #expect(firstBytes == (0..<16).map { ($0 + turns / 2) % 2 * 255 })
    }
  }

  @Test func sample() {
    check(cases: 60) { random in
      let width = random.pick([2, 31, 32, 90])
      let height = random.pick([1, 40])
      let patch = random.patch()
      let input = random.premultipliedPixels(width * height)
      let isUpright = random.chance(0.6)
      func ramp(_ main: Int, _ cross: Int, isAcross: Bool) -> Ramp {
        let (perColumn, perRow) = isAcross ? (main, cross) : (cross, main)
        return Ramp(
          random.whole(-20 << 32...40 << 32) - perColumn * (patch.x + 60) - perRow * patch.y,
          perColumn: perColumn, perRow: perRow)
      }
      let cross = isUpright ? 0 : random.whole(-1 << 32...1 << 32)
      let u = ramp(random.pick([random.whole(1...5 << 31), 2 << 32 - 1 << 17]), cross, isAcross: true)
      let v = ramp(random.whole(-3 << 32...3 << 32), -cross, isAcross: false)
      return Trial(memory: blankRows()) { kernels, output in
        let texture = Texture(
          pixels: input.base.assumingMemoryBound(to: UInt32.self), width: width, height: height, u: u, v: v)
        kernels.sample(texture, Destination(Plane(rows: output, pitch: pitch)), patch)
      } definition: { output in
        patch.forEachPixel { tile, column, row in
          let position = [(u, width), (v, height)].map { ramp, size in
            clamp(
              (ramp.stepped(x: patch.x + 16 * tile, y: patch.y + row, column: column, row: 0) + 128) >> 8, 0,
              256 * (size - 1))
          }
          let lines = [0, 1].map { below in
            let line = input.base + 4 * width * min(position[1] / 256 + below, height - 1)
            return interpolate(
              line[pixel: position[0] / 256], line[pixel: min(position[0] / 256 + 1, width - 1)], position[0] % 256)
          }
          (output + row * pitch)[pixel: 16 * tile + column] = interpolate(lines[0], lines[1], position[1] % 256)
        }
      }
    }
  }
}
