extension Color {
  /// Reads a CSS colour in either case: a name, `#RGB`, `#RGBA`, `#RRGGBB`, `#RRGGBBAA`, `rgb()`, `hsl()`, `hwb()`, or
  /// `color()` in `srgb`, `srgb-linear` or `display-p3`. A colour outside sRGB has its channels clipped.
  public init?(css text: String) {
    // Nearly every colour of a large file is in plain hexadecimal, which needs no tidying first.
    if text.utf8.first == UInt8(ascii: "#"), let color = Color(hexDigits: text.utf8.dropFirst()) {
      self = color
      return
    }
    let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
    let bytes = text.utf8.map { capitals.contains($0) ? $0 + 32 : $0 }
    let words = bytes.split { $0 <= 32 || "(),/".utf8.contains($0) }.map { String(decoding: $0, as: UTF8.self) }
    guard let name = words.first else { return nil }
    let isCall = bytes.contains(UInt8(ascii: "(")) && bytes.last { $0 > 32 } == UInt8(ascii: ")")
    let color: Color? =
      if isCall && name == "color" && words.count > 1 {
        Color(space: words[1], arguments: words.dropFirst(2))
      } else if isCall {
        Color(function: name, arguments: words.dropFirst())
      } else if name.utf8.count != bytes.count(where: { $0 > 32 }) {
        nil
      } else if name.hasPrefix("#") {
        Color(hexDigits: name.utf8.dropFirst())
      } else if name.hasPrefix("0x") && name.utf8.count == 8 {
        Color(hexDigits: name.utf8.dropFirst(2))
      } else {
        ColorNames.color(named: name)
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
      // Bytes below the first of each kind wrap round, so one comparison checks both ends.
      let (number, letter) = (digit &- UInt8(ascii: "0"), (digit | 0x20) &- UInt8(ascii: "a"))
      guard number < 10 || letter < 6 else { return nil }
      let value = UInt32(number < 10 ? number : letter + 10)
      // In the short forms each digit stands twice, so `F` is `FF`.
      packed = count <= 4 ? packed * 0x100 + value * 0x11 : packed * 0x10 + value
    }
    self.init(hex: hasAlpha ? packed / 0x100 : packed, alpha: hasAlpha ? Double(packed % 0x100) / 255 : 1)
  }

  private init?(function: String, arguments: ArraySlice<String>) {
    guard let (parts, alpha) = Component.read(arguments) else { return nil }
    if function == "rgb" || function == "rgba" {
      let channels = parts.compactMap { $0.share(of: 255)?.clamped(to: 0...1) }
      guard channels.count == 3 else { return nil }
      self.init(red: channels[0], green: channels[1], blue: channels[2], alpha: alpha)
      return
    }
    guard ["hsl", "hsla", "hwb"].contains(function), let turns = parts[0].turns,
      let first = parts[1].share(of: 100)?.clamped(to: 0...1), let second = parts[2].share(of: 100)?.clamped(to: 0...1)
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

  private init?(space: String, arguments: ArraySlice<String>) {
    guard let (parts, alpha) = Component.read(arguments) else { return nil }
    var channels = parts.compactMap { $0.share(of: 1)?.clamped(to: 0...1) }
    guard channels.count == 3, ["srgb", "srgb-linear", "display-p3"].contains(space) else { return nil }
    if space == "display-p3" {
      // It has sRGB's curve and white. These rows take its primaries to sRGB's.
      let rows = [[1.224_940, -0.224_940, 0], [-0.042_057, 1.042_057, 0], [-0.019_638, -0.078_636, 1.098_274]]
      let light = channels.map(Color.linearLight)
      channels = rows.map { row in (0..<3).reduce(0) { $0 + row[$1] * light[$1] }.clamped(to: 0...1) }
    }
    if space != "srgb" { channels = channels.map(Color.sRGB) }
    self.init(red: channels[0], green: channels[1], blue: channels[2], alpha: alpha)
  }
}

/// One argument of a colour function.
private struct Component {
  let number: Double
  let unit: String

  /// The three channels of a function, and its alpha.
  static func read(_ words: ArraySlice<String>) -> (channels: [Component], alpha: Double)? {
    let parts = words.compactMap { word -> Component? in
      var end = word.utf8.startIndex
      guard let number = DecimalScanner.scan(word.utf8, at: &end), number.isFinite else { return nil }
      return Component(number: number, unit: String(decoding: word.utf8[end...], as: UTF8.self))
    }
    guard parts.count == words.count, (3...4).contains(parts.count),
      let alpha = parts.count == 4 ? parts[3].share(of: 1) : 1
    else { return nil }
    return (Array(parts.prefix(3)), alpha.clamped(to: 0...1))
  }

  /// A percentage, or a bare number out of `whole`.
  func share(of whole: Double) -> Double? { unit.isEmpty ? number / whole : unit == "%" ? number / 100 : nil }

  var turns: Double? {
    let units = [("", 360), ("deg", 360), ("°", 360), ("rad", 2 * Double.pi), ("turn", 1)]
    return units.first { $0.0 == unit }.map { number / $0.1 }
  }
}
