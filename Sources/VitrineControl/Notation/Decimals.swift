import VitrineModel
import VitrineSystem

// Embedded Swift has no `String(format:)`, so every number with a fixed count of decimals is printed here.

extension Double {
  /// The whole or half number that this is but for the error of binary fractions, or else itself. Taken before any
  /// rounding, it makes 0.29 * 100 round down to 29, as it does on paper.
  package var withoutBinaryError: Double {
    let nearest = (self * 2).rounded() / 2
    return abs(self - nearest) <= max(4 * ulp, min(1e-9, 1e-12 * magnitude)) ? nearest : self
  }

  /// The number rounded to `decimals` places, with halves going away from zero, such as `-1,234.50`.
  ///
  /// Zeroes pad the whole part to `digits` places, and `isGrouped` puts commas between thousands.
  package func decimalText(decimals: Int, digits: Int = 1, isGrouped: Bool = false) -> String {
    let scaled = (0..<decimals).reduce(self) { product, _ in product * 10 }.withoutBinaryError.rounded()
    guard abs(scaled) < 1e18 else { return "\(self)" }
    return fixedPointText(Int64(scaled), decimals: decimals, digits: digits, isGrouped: isGrouped)
  }
}

extension Nanoseconds {
  /// The exact time in seconds, with no trailing zeroes, such as `1.25` or `3`.
  package var secondsText: String {
    var scaled = self
    var decimals = 9
    while decimals > 0 && scaled % 10 == 0 {
      scaled /= 10
      decimals -= 1
    }
    return fixedPointText(scaled, decimals: decimals)
  }

  /// The time in milliseconds, such as `16.667`.
  package func millisecondsText(decimals: Int = 3) -> String { (Double(self) / 1e6).decimalText(decimals: decimals) }
}

/// Writes `scaled` with a point before its last `decimals` digits.
private func fixedPointText(_ scaled: Int64, decimals: Int, digits: Int = 1, isGrouped: Bool = false) -> String {
  let significant = String(scaled.magnitude).utf8
  let padding = max(0, digits + decimals - significant.count)
  var bytes = [UInt8](repeating: UInt8(ascii: "0"), count: padding) + significant
  let point = bytes.count - decimals
  if decimals > 0 { bytes.insert(UInt8(ascii: "."), at: point) }
  if isGrouped {
    for index in stride(from: point - 3, to: 0, by: -3) { bytes.insert(UInt8(ascii: ","), at: index) }
  }
  return (scaled < 0 ? "-" : "") + bytes[...].text
}
