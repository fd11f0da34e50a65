import VitrineModel
import VitrineSystem

/// A finite number and the unit that is written after it, as in `1.5s` or `40 %`.
package struct Quantity {
  package let number: Double
  /// The unit is in lower case, and is empty for a bare number.
  package let unit: String

  package init(number: Double, unit: String) {
    self.number = number
    self.unit = unit
  }

  package init?(_ text: String) {
    let bytes = text.utf8
    var index = bytes.firstIndex { !$0.isSpace } ?? bytes.endIndex
    guard let number = DecimalScanner.scan(bytes, at: &index), number.isFinite else { return nil }
    self.number = number
    unit = index == bytes.endIndex ? "" : Array(bytes[index...])[...].trimmed.lowercasedText
  }

  /// The bare number, or a percentage as a share of 1.
  package var fraction: Double? { unit.isEmpty ? number : unit == "%" ? number / 100 : nil }

  /// The time that it stands for. A bare number is in seconds.
  package var seconds: Double? {
    switch unit {
    case "", "s": number
    case "ms": number / 1000
    case "m", "min": number * 60
    case "h": number * 3600
    default: nil
    }
  }
}

extension ArraySlice<UInt8> {
  /// The text with its ASCII letters in lower case, which is much quicker to make than `String.lowercased()`.
  var lowercasedText: String {
    let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
    return map { capitals.contains($0) ? $0 - capitals.lowerBound + UInt8(ascii: "a") : $0 }[...].text
  }
}
