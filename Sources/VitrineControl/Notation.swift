import VitrineModel

// How scripts and the command line write times, sizes and regions.

extension Nanoseconds {
  /// Reads `1.5`, `1.5s` or `1500ms`, if that is no more than `limit` seconds.
  package init?(timeText text: String, atMost limit: Int) {
    let digits = String(text.prefix { "0123456789.".contains($0) })
    guard let unit = ["": 1e9, "s": 1e9, "ms": 1e6][text.dropFirst(digits.count).lowercased()],
      let number = DecimalScanner.number(digits), number * unit <= Double(limit) * 1e9
    else { return nil }
    self.init((number * unit).rounded())
  }

  package static func notation(atMost limit: Int) -> String { "seconds from 0 to \(limit), such as 1.5 or 1500ms" }

  /// In seconds, exactly, with no trailing zeroes.
  package var secondsText: String {
    var fraction = String("\(1_000_000_000 + self % 1_000_000_000)".dropFirst())
    while fraction.last == "0" { fraction.removeLast() }
    return "\(self / 1_000_000_000)" + (fraction.isEmpty ? "" : "." + fraction)
  }
}

extension PixelSize {
  /// Reads `800x480`, if that size is allowed.
  package init?(text: String) {
    let sides = text.split(omittingEmptySubsequences: false) { "xX×".contains($0) }.map { Int($0) }
    guard sides.count == 2, let width = sides[0], let height = sides[1], Image.allows(width: width, height: height)
    else { return nil }
    self.init(width: width, height: height)
  }

  package static var notation: String { "WIDTHxHEIGHT, " + limits }

  package static var limits: String {
    "at most \(Image.maximumSide) a side and \(Image.maximumPixelCount >> 20) megapixels"
  }
}

extension PixelRect {
  /// Reads `100x20+10+5`: the size, then the left and top edges.
  package init?(text: String) {
    let parts = text.split(separator: "+", omittingEmptySubsequences: false).map { String($0) }
    let range = 0..<Image.maximumSide
    guard parts.count == 3, let size = PixelSize(text: parts[0]), let x = Int(parts[1]), let y = Int(parts[2]),
      range.contains(x), range.contains(y)
    else { return nil }
    self.init(x: x, y: y, width: size.width, height: size.height)
  }

  package static var notation: String { "WIDTHxHEIGHT+X+Y, such as 100x20+10+5" }
}
