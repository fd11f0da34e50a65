import CSystem
import VitrineSystem

/// How a scene writes numbers and times. It never asks the machine, which may have no locales installed.
package final class SceneLocale: Equatable {
  /// Whether times are those of the device's zone. Otherwise they are UTC, so that a picture is the same everywhere.
  let usesDeviceZone: Bool
  /// The format of the value `date`.
  private(set) var dateFormat = "%a %-d %b %Y"

  private var decimalSeparator = "."
  private var thousandsSeparator = ","
  private var shortDateFormat = "%m/%d/%y"
  /// In the order of `rows`. With none, the C library's English ones are used.
  private var names: [String] = []

  /// English, with a decimal point.
  package init(usesDeviceZone: Bool = false) { self.usesDeviceZone = usesDeviceZone }

  /// A language such as `de`, perhaps with a region, as in `de-CH` or `de_CH.UTF-8`.
  init(named name: Value, usesDeviceZone: Bool) throws(Problem) {
    self.usesDeviceZone = usesDeviceZone
    let wanted = name.text.words(separatedBy: ".@").first?.folded ?? ""
    if wanted == "en" || wanted == "c" { return }
    let rows = Self.rows.map { row in
      row.withUTF8Buffer { $0.split(separator: 0x7C, omittingEmptySubsequences: false).map { Array($0)[...].text } }
    }
    let language = wanted == "no" ? "nb" : wanted
    guard let row = rows.first(where: { $0[0].folded == language || $0[0].hasPrefix(language + "_") }) else {
      let known = rows.map { $0[0] }
      let kin = known.filter { $0.utf8.starts(with: wanted.utf8.prefix(2)) }
      throw name.problem(
        "unknown locale \(name.text.quoted); there are " + (kin.isEmpty ? known : kin).joined(separator: ", "))
    }
    decimalSeparator = row[1]
    thousandsSeparator = row[2]
    shortDateFormat = row[3]
    if !row[4].isEmpty { dateFormat = row[4] }
    names = (rows.first { $0[0] == row[5] } ?? row)[5].words(separatedBy: ";")
  }

  package static func == (a: SceneLocale, b: SceneLocale) -> Bool {
    (a.names, a.shortDateFormat, a.usesDeviceZone) == (b.names, b.shortDateFormat, b.usesDeviceZone)
  }

  /// A number that is written with a decimal point and commas, in this locale's separators.
  func localized(_ number: String) -> String {
    guard decimalSeparator != "." || thousandsSeparator != "," else { return number }
    var bytes: [UInt8] = []
    for byte in number.utf8 {
      switch byte {
      case UInt8(ascii: "."): bytes += decimalSeparator.utf8
      case UInt8(ascii: ","): bytes += thousandsSeparator.utf8
      default: bytes.append(byte)
      }
    }
    return bytes[...].text
  }

  /// What `strftime` makes of `format`, with this locale's names.
  func text(of parts: tm, format: String) -> String {
    var parts = parts
    var text = [CChar](repeating: 0, count: 1024)
    let count = strftime(&text, text.count, names.isEmpty ? format : naming(parts, in: format), &parts)
    return String(decoding: text.prefix(count).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
  }

  /// The format with the names of the day and the month written out in it.
  private func naming(_ parts: tm, in format: String) -> String {
    var result = ""
    var rest = Array(format.utf8)[...]
    while let start = rest.firstIndex(of: UInt8(ascii: "%")) {
      let flags = rest[(start + 1)...].prefix { "-_^#EO".utf8.contains($0) || $0.isDigit }
      guard let letter = rest[flags.endIndex...].first else { break }
      let replacement: String? =
        switch Unicode.Scalar(letter) {
        case "a": names[Int(parts.tm_wday)]
        case "A": names[7 + Int(parts.tm_wday)]
        case "b", "h": names[14 + Int(parts.tm_mon)]
        case "B": names[26 + Int(parts.tm_mon)]
        case "x": naming(parts, in: shortDateFormat)
        case "c": naming(parts, in: dateFormat + " %T")
        default: nil
        }
      let isInCapitals = flags.contains(UInt8(ascii: "^")) && letter != UInt8(ascii: "x") && letter != UInt8(ascii: "c")
      result += rest[..<start].text
      result += replacement.map { isInCapitals ? $0.uppercased() : $0 } ?? rest[start...flags.endIndex].text
      rest = rest[(flags.endIndex + 1)...]
    }
    return result + rest.text
  }
}
