import VitrineControl
import VitrineModel
import VitrineSystem

extension Color {
  /// Reads a CSS colour in either case: a name, `#RGB`, `#RGBA`, `#RRGGBB`, `#RRGGBBAA`, `rgb()`, `hsl()` or `hwb()`.
  public init?(css text: String) {
    // Nearly every colour of a large file is in plain hexadecimal, which needs no tidying first.
    if text.utf8.first == UInt8(ascii: "#"), let color = Color(hexDigits: text.utf8.dropFirst()) {
      self = color
      return
    }
    let bytes = text.utf8.map { $0.lowercased }[...].trimmed
    let color: Color? =
      if bytes.first == UInt8(ascii: "#") {
        Color(hexDigits: bytes.text.utf8.dropFirst())
      } else if bytes.starts(with: "0x".utf8) && bytes.count == 8 {
        Color(hexDigits: bytes.text.utf8.dropFirst(2))
      } else if bytes.last == UInt8(ascii: ")"), let open = bytes.firstIndex(of: UInt8(ascii: "(")) {
        Color(function: bytes[..<open].trimmed.text, arguments: bytes[(open + 1)...].dropLast().text)
      } else {
        ColorNames.color(named: bytes.text)
      }
    guard let color else { return nil }
    self = color
  }

  private init?(hexDigits digits: Substring.UTF8View) {
    let count = digits.count
    guard count == 3 || count == 4 || count == 6 || count == 8 else { return nil }
    let hasAlpha = !count.isMultiple(of: 3)
    var packed: UInt32 = 0
    for digit in digits {
      guard digit.isHexDigit else { return nil }
      let value = UInt32(digit.isDigit ? digit - UInt8(ascii: "0") : digit.lowercased - UInt8(ascii: "a") + 10)
      // In the short forms each digit stands twice, so `F` is `FF`.
      packed = count <= 4 ? packed * 0x100 + value * 0x11 : packed * 0x10 + value
    }
    self.init(hex: hasAlpha ? packed / 0x100 : packed, alpha: hasAlpha ? Double(packed % 0x100) / 255 : 1)
  }

  private init?(function: String, arguments: String) {
    let words = arguments.words(separatedBy: ", /\t")
    let parts = words.compactMap { Quantity($0) }
    guard parts.count == words.count, (3...4).contains(parts.count),
      let alpha = (parts.count == 4 ? parts[3].fraction : 1)?.clamped(to: 0...1)
    else { return nil }
    func share(_ part: Quantity, of whole: Double) -> Double? {
      (part.unit.isEmpty ? part.number / whole : part.fraction)?.clamped(to: 0...1)
    }
    if function == "rgb" || function == "rgba" {
      let channels = parts.prefix(3).compactMap { share($0, of: 255) }
      guard channels.count == 3 else { return nil }
      self.init(red: channels[0], green: channels[1], blue: channels[2], alpha: alpha)
      return
    }
    guard ["hsl", "hsla", "hwb"].contains(function), let first = share(parts[1], of: 100),
      let second = share(parts[2], of: 100),
      let turns = parts[0].unit.isEmpty ? parts[0].number / 360 : parts[0].radians.map({ $0 / (2 * .pi) })
    else { return nil }
    // These are the formulas of CSS Color 4. The hue is in twelfths of a turn, and `swing` runs from -1 to 1 with it.
    func channel(_ offset: Double) -> Double {
      let sector = (offset + 12 * (turns - turns.rounded(.down))).truncatingRemainder(dividingBy: 12)
      let swing = min(sector - 3, 9 - sector).clamped(to: -1...1)
      guard function == "hwb" else { return second - first * min(second, 1 - second) * swing }
      return first + second >= 1 ? first / (first + second) : (1 - swing) / 2 * (1 - first - second) + first
    }
    self.init(red: channel(0), green: channel(8), blue: channel(4), alpha: alpha)
  }
}
