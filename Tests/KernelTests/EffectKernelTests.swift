import Foundation
import TestSupport
import Testing
import VitrineRaster

struct EffectKernelTests {
  @Test func extractAndInsert() {
    check(cases: 40) { random in
      let pixels = random.premultipliedPixels(256 * tileCount)
      let component = random.pick([Component.blue, .green, .red, .alpha, .luminance])
      let isInverted = random.chance(0.5)
      let patch = random.patch()
      return Trial(memory: random.levels(256 * tileCount)) { kernels, output in
        kernels.extract(component, isInverted, Plane(tiles: pixels.base), CoveragePlane(tiles: output), patch)
      } definition: { output in
        patch.forEachIndex { index in
          let pixel = pixels.base[pixel: index]
          let values = pixel + [(19 * pixel[0] + 183 * pixel[1] + 54 * pixel[2] + 128) / 256]
          output[byte: index] = values[Int(component.rawValue)] ^ (isInverted ? 255 : 0)
        }
      }
    }
    check(cases: 12) { random in
      let bytes = random.levels(256 * tileCount)
      let channel = random.pick([Component.blue, .green, .red, .alpha])
      let patch = random.patch()
      return Trial(memory: random.premultipliedPixels(256 * tileCount)) { kernels, output in
        kernels.insert(channel, CoveragePlane(tiles: bytes.base), Plane(tiles: output), patch)
      } definition: { output in
        patch.forEachIndex { output[byte: 4 * $0 + Int(channel.rawValue)] = bytes.base[byte: $0] }
      }
    }
  }

  @Test func shadeInside() {
    check(cases: 12) { random in
      let light = random.levels(256 * tileCount)
      let color = (0..<4).map { _ in random.level() }
      let patch = random.patch()
      return Trial(memory: random.premultipliedPixels(256 * tileCount)) { kernels, output in
        let packed = UInt32(color.reversed().reduce(0) { $0 << 8 | $1 })
        kernels.shadeInside(packed, CoveragePlane(tiles: light.base), Plane(tiles: output), patch)
      } definition: { output in
        patch.forEachIndex { index in
          let old = output[pixel: index]
          let shade = product255(255 - light.base[byte: index], color[3])
          let dark = color.prefix(3).map { product255($0, old[3]) } + [old[3]]
          output[pixel: index] = interpolate(old, dark, shade + shade / 128)
        }
      }
    }
  }

  @Test func recolor() {
    let reciprocals = Memory(words: (0..<256).map { $0 == 0 ? 0 : ((255 << 15) + $0 - 1) / $0 })
    check(cases: 20) { random in
      let rule = random.pick([Recoloring.Rule.matrix, .tables])
      let limit = random.pick([4096, 1 << 20])
      let numbers = (0..<1024).map { _ in rule == .tables ? random.level() : random.whole(-limit...limit) }
      let stored = Memory(words: numbers.map { UInt32(truncatingIfNeeded: $0) })
      let patch = random.patch()
      let pixels = random.premultipliedPixels(256 * tileCount)
      // Rows that are opaque, and rows that repeat, take shorter ways.
      for index in 0..<256 * tileCount where index % 128 < 48 {
        pixels.base[pixel: index] = pixels.base[pixel: index - index % 128 + index % 16].prefix(3) + [255]
      }
      return Trial(memory: pixels) { kernels, output in
        let job = Recoloring(
          rule: rule, numbers: stored.base.assumingMemoryBound(to: Int32.self),
          reciprocals: reciprocals.base.assumingMemoryBound(to: Int32.self))
        kernels.recolor(job, Plane(tiles: output), patch)
      } definition: { output in
        patch.forEachIndex { index in
          let pixel = output[pixel: index]
          let alpha = pixel[3]
          guard alpha > 0 else { return }
          let reciprocal = ((255 << 15) + alpha - 1) / alpha
          let inputs = [2, 1, 0].map { (pixel[$0] * reciprocal + 1 << 14) >> 15 } + [alpha]
          let new = (0..<4).map { row in
            guard rule == .matrix else { return numbers[256 * row + inputs[row]] }
            return clamp(
              (0..<4).reduce(numbers[5 * row + 4] + 2048) { $0 + inputs[$1] * numbers[5 * row + $1] } >> 12, 0, 255)
          }
          output[pixel: index] = [2, 1, 0].map { product255(new[$0], new[3]) } + [new[3]]
        }
      }
    }
  }

  @Test func spreadColumns() {
    check(cases: 16) { random in
      // Sparse marks on even ground show how far each has spread.
      let radius = random.pick([0, 100, 256, 700, 1280, 3400, 60 * 256]) * random.pick([1, -1])
      let reach = (abs(radius) + 255) / 256
      let source = Memory(
        (0..<16 * 160).map { index in
          guard (reach..<160 - reach).contains(index / 16) else { return 0 }
          return UInt8(random.chance(0.03) ? random.level() : 128)
        })
      let filter = ColumnFilter.spread(radius: radius)
      let scratch = Memory([UInt8](repeating: 9, count: filter.scratchBytes(height: 160)))
      return Trial(memory: random.levels(160 * 16)) {
        $0.filterColumns(
          filter, ByteBlock(base: source.base, pitch: 16, width: 16, height: 160),
          ByteBlock(base: $1, pitch: 160, width: 160, height: 16), scratch.base)
      } definition: { output in
        for index in 0..<16 * 160 {
          let (x, y) = index.quotientAndRemainder(dividingBy: 160)
          func extreme(within whole: Int) -> Int {
            let values = (y - whole...y + whole).map { (0..<160).contains($0) ? source.base[byte: 16 * $0 + x] : 0 }
            return (radius < 0 ? values.min()! : values.max()!) << 7
          }
          let near = extreme(within: abs(radius) / 256)
          output[byte: index] = (near + ((extreme(within: reach) - near) * (abs(radius) % 256)) >> 8 + 64) >> 7
        }
      }
    }
  }

  /// The builds must agree exactly, and lie close to the formulas in floating point.
  @Test(arguments: UInt8(1)...16) func blendColors(rawValue: UInt8) throws {
    let formula = try #require(BlendFormula(rawValue: rawValue))
    var random = Seeded(state: UInt64(rawValue))
    let source = random.premultipliedPixels(256 * tileCount)
    let backdrop = random.premultipliedPixels(256 * tileCount)
    let patch = Patch(x: 0, y: 0, tiles: 1 << tileCount - 1)
    let results = InstructionSet.supported.map { instructionSet in
      let output = backdrop.copy()
      instructionSet.kernels.blendColors(
        formula, Plane(tiles: source.base), Plane(tiles: output.base), Plane(tiles: output.base), patch)
      return output
    }
    #expect(results.allSatisfy { $0 == results[0] })
    var largest = 0.0
    var isValid = true
    patch.forEachIndex { index in
      let top = source.base[pixel: index]
      let bottom = backdrop.base[pixel: index]
      let actual = results[0].base[pixel: index]
      largest = zip(actual, formula.composite(top, over: bottom)).reduce(largest) { max($0, abs(Double($1.0) - $1.1)) }
      isValid = isValid && actual.max() == actual[3] && (top[3] > 0 || actual == bottom)
    }
    #expect(largest < 0.75 && isValid, "\(formula): \(largest)")
  }
}

extension Patch {
  /// Visits each pixel's index in a plane of whole tiles.
  fileprivate func forEachIndex(_ body: (Int) -> Void) { forEachPixel { body(256 * $0 + 16 * $2 + $1) } }
}

extension BlendFormula {
  /// W3C Compositing and Blending, on premultiplied blue, green, red and alpha out of 255.
  fileprivate func composite(_ source: [Int], over backdrop: [Int]) -> [Double] {
    if self == .plusLighter { return zip(source, backdrop).map { Double(min($0 + $1, 255)) } }
    let sourceAlpha = Double(source[3]) / 255
    let backdropAlpha = Double(backdrop[3]) / 255
    let s = source.prefix(3).map { Double($0) / Double(max(source[3], 1)) }
    let b = backdrop.prefix(3).map { Double($0) / Double(max(backdrop[3], 1)) }
    let blended =
      switch self {
      case .hue: s.withSaturation(of: b).withLuminosity(of: b)
      case .saturation: b.withSaturation(of: s).withLuminosity(of: b)
      case .color: s.withLuminosity(of: b)
      case .luminosity: b.withLuminosity(of: s)
      default: zip(s, b).map(blend)
      }
    let colors = (0..<3).map { (index: Int) -> Double in
      let top = (1 - backdropAlpha) * s[index] + backdropAlpha * blended[index]
      return sourceAlpha * top + (1 - sourceAlpha) * backdropAlpha * b[index]
    }
    return (colors + [sourceAlpha + backdropAlpha * (1 - sourceAlpha)]).map { 255 * $0 }
  }

  private func blend(_ s: Double, _ b: Double) -> Double {
    switch self {
    case .multiply: return s * b
    case .screen: return s + b - s * b
    case .overlay: return Self.hardLight.blend(b, s)
    case .darken: return min(s, b)
    case .lighten: return max(s, b)
    case .colorDodge: return b == 0 ? 0 : s == 1 ? 1 : min(1, b / (1 - s))
    case .colorBurn: return b == 1 ? 1 : s == 0 ? 0 : 1 - min(1, (1 - b) / s)
    case .hardLight: return s <= 0.5 ? 2 * s * b : Self.screen.blend(2 * s - 1, b)
    case .softLight:
      let lit: Double = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b)
      return b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lit - b)
    case .difference: return abs(s - b)
    default: return s + b - 2 * s * b
    }
  }
}

/// These are blue, green and red.
extension [Double] {
  private var luminosity: Double { 0.11 * self[0] + 0.59 * self[1] + 0.3 * self[2] }
  private var saturation: Double { self.max()! - self.min()! }

  fileprivate func withSaturation(of other: [Double]) -> [Double] {
    map { saturation > 0 ? ($0 - self.min()!) * other.saturation / saturation : 0 }
  }

  fileprivate func withLuminosity(of other: [Double]) -> [Double] {
    let wanted = other.luminosity
    let moved = map { $0 + wanted - luminosity }
    let low = moved.min()!
    let high = moved.max()!
    let factor = low < -1e-9 ? wanted / (wanted - low) : high > 1 + 1e-9 ? (1 - wanted) / (high - wanted) : 1
    return moved.map { wanted + ($0 - wanted) * factor }
  }
}
