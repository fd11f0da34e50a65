import Foundation
import VitrineModel

/// The workloads' two pictures, from the same formulas as in tools/peers/bitmaps.py.
enum Bitmaps {
  private typealias RGB = SIMD3<Double>

  static let logo: Image = {
    let side = 320
    let tile = (0..<side * side).map {
      coverage(Double($0 % side) + 0.5, Double($0 / side) + 0.5, 40, 40, 240, 240, 60)
    }
    let glow = blurred(blurred(tile, side: side, step: 1), side: side, step: side)
    return image(width: side, height: side) { x, y in
      let index = Int(y) * side + Int(x)
      let ring = unit(10.5 - abs(hypot(x - 160, y - 160) - 68)) * unit(max(abs(x - 160) - 29.5, y - 160))
      let mark = max(ring, coverage(x, y, 150, 72, 20, 92, 10))
      let color = mix(mix(rgb(0x38BDF8), rgb(0x6D4AFF), (x + y - 80) / 480), rgb(0xFFFFFF), mark)
      return (color, tile[index] + (1 - tile[index]) * 0.6 * glow[index])
    }
  }()

  static let picture: Image = {
    let hills = [0xB0598A, 0x77407F, 0x452C66, 0x1D1840].enumerated().map { hill, color in
      let k = Double(hill)
      let ridge = (0..<1920).map { column in
        let x = Double(column) + 0.5
        let waves = [1.0, 2, 3, 5].map { (n: Double) -> Double in 70 / n * sin(x * n * n / (330 + 40 * k) + 2.1 * k + n)
        }
        return 600 + 115 * k + 0.7 * waves.reduce(0, +)
      }
      return (color: rgb(color), ridge: ridge)
    }
    return image(width: 1920, height: 1080) { x, y in
      var color = mix(mix(rgb(0x1B2A6B), rgb(0xD9587B), y / 420), rgb(0xFFC978), (y - 380) / 260)
      let distance = hypot(x - 1240, y - 470)
      color = mix(color, rgb(0xFFF3D0), max(90.5 - distance, 0.6 * exp(-distance / 220)))
      for hill in hills {
        let depth = y - hill.ridge[Int(x)]
        color = mix(color, mix(hill.color, hill.color * 0.7, depth / 260), depth + 0.5)
      }
      let grain = (((Int(x) * 73_856_093) ^ (Int(y) * 19_349_663)) >> 7) % 7 - 3
      return (color + Double(grain), 1)
    }
  }()

  private static func unit(_ value: Double) -> Double { value.clamped(to: 0...1) }
  private static func rgb(_ hex: Int) -> RGB { RGB(Double(hex >> 16), Double(hex >> 8 & 255), Double(hex & 255)) }
  private static func mix(_ a: RGB, _ b: RGB, _ share: Double) -> RGB { a + (b - a) * unit(share) }

  private static func coverage(
    _ x: Double, _ y: Double, _ left: Double, _ top: Double, _ width: Double, _ height: Double, _ radius: Double
  ) -> Double {
    let across = max(abs(x - left - width / 2) - width / 2 + radius, 0)
    let down = max(abs(y - top - height / 2) - height / 2 + radius, 0)
    return unit(radius + 0.5 - hypot(across, down))
  }

  /// A Gaussian of σ 13 along one axis of a square.
  private static func blurred(_ values: [Double], side: Int, step: Int) -> [Double] {
    let weights = (-39...39).map { exp(-0.5 * pow(Double($0) / 13, 2)) }
    let total = weights.reduce(0, +)
    return values.indices.map { index in
      let place = index / step % side
      return (max(-39, -place)...min(39, side - 1 - place)).reduce(0) {
        $0 + values[index + $1 * step] * weights[$1 + 39]
      } / total
    }
  }

  private static func image(width: Int, height: Int, color: (_ x: Double, _ y: Double) -> (RGB, alpha: Double)) -> Image
  {
    func byte(_ level: Double) -> UInt32 { UInt32(level.rounded(.toNearestOrEven).clamped(to: 0...255)) }
    return Image(width: width, height: height) { pixels in
      for index in pixels.indices {
        let (rgb, alpha) = color(Double(index % width) + 0.5, Double(index / width) + 0.5)
        pixels[index] =
          byte(255 * alpha) << 24 | byte(rgb.x * alpha) << 16 | byte(rgb.y * alpha) << 8 | byte(rgb.z * alpha)
      }
    }
  }
}
