/// An ICC profile. Little CMS interprets it; this reads only enough to tell when that library need not be loaded.
struct ColorProfile {
  let bytes: [UInt8]

  /// The largest profile, in bytes. Those for printing presses have up to 4 MB.
  static var maximumSize: Int { 16 << 20 }

  init?(_ bytes: [UInt8]) {
    guard bytes.has("acsp", at: 36), bytes.count <= Self.maximumSize else { return nil }
    self.bytes = bytes
  }

  var isRGB: Bool { bytes.has("RGB ", at: 16) }
  var isGrey: Bool { bytes.has("GRAY", at: 16) }
  var isCMYK: Bool { bytes.has("CMYK", at: 16) }

  /// Whether it is one of the many ways in which programs write sRGB, or grey with sRGB's curve.
  var isSRGB: Bool {
    guard offset(ofTag: "A2B0") == nil else { return false }
    if isGrey { return hasSRGBCurve("kTRC") }
    return isRGB && hasSRGBCurve("rTRC") && hasSRGBCurve("gTRC") && hasSRGBCurve("bTRC")
      && tag("rXYZ", from: 8, isNear: [0.4361, 0.2225, 0.0139])
      && tag("gXYZ", from: 8, isNear: [0.3851, 0.7169, 0.0971])
      && tag("bXYZ", from: 8, isNear: [0.1431, 0.0606, 0.7141])
  }

  private func offset(ofTag name: String) -> Int? {
    let count = min(bytes.integer(at: 128, size: 4) ?? 0, 100)
    let entry = stride(from: 132, to: 132 + 12 * count, by: 12).first { bytes.has(name, at: $0) }
    return entry.flatMap { bytes.integer(at: $0 + 4, size: 4) }
  }

  /// Compares numbers with 16 fraction bits, which start `skipped` bytes into the tag.
  private func tag(_ name: String, from skipped: Int, isNear expected: [Double]) -> Bool {
    guard let start = offset(ofTag: name) else { return false }
    return expected.indices.allSatisfy { index in
      bytes.integer(at: start + skipped + 4 * index, size: 4).map { abs(Double($0) / 65536 - expected[index]) < 0.001 }
        ?? false
    }
  }

  /// A curve is a formula's parameters, or a table.
  private func hasSRGBCurve(_ name: String) -> Bool {
    guard let start = offset(ofTag: name) else { return false }
    if bytes.has("para", at: start) {
      let parameters = [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04]
      return switch bytes.integer(at: start + 8, size: 2) {
      case 3: tag(name, from: 12, isNear: parameters)
      case 4: tag(name, from: 12, isNear: parameters + [0, 0])
      default: false
      }
    }
    guard bytes.has("curv", at: start), let count = bytes.integer(at: start + 8, size: 4), count > 1 else {
      return false
    }
    let samples = [
      (0, 0), (0.05, 0.003936), (0.1, 0.010023), (0.25, 0.050876), (0.5, 0.214041), (0.75, 0.522522), (0.9, 0.787412),
    ]
    return samples.allSatisfy { sample, light in
      let position = sample * Double(count - 1)
      let entry = start + 12 + 2 * Int(position)
      guard let low = bytes.integer(at: entry, size: 2), let high = bytes.integer(at: entry + 2, size: 2) else {
        return false
      }
      let found = (Double(low) + Double(high - low) * (position - position.rounded(.down))) / 65535
      // This is about one level of 255, all along the curve.
      return abs(found - light) < 0.0003 + 0.008 * light
    }
  }
}
