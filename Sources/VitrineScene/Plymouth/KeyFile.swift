import VitrineModel
import VitrineSystem

/// The `[group]` and `Key=value` lines of a `.plymouth` file.
struct KeyFile {
  private var values: [String: String] = [:]

  /// Fails unless the first line that is no comment opens a Plymouth theme, which no scene's does.
  init?(plymouthTheme bytes: [UInt8]) {
    guard bytes.count <= 1 << 20 else { return nil }
    let start = bytes[...].withoutByteOrderMark.drop { $0.isSpace }
    guard start.first == UInt8(ascii: "[") || start.first == UInt8(ascii: "#") else { return nil }
    let lines = start.lines.map { $0.trimmed }.filter { !$0.isEmpty && $0.first != UInt8(ascii: "#") }
    guard lines.first?.text == "[Plymouth Theme]" else { return nil }
    var group = ""
    for line in lines {
      if line.first == UInt8(ascii: "[") {
        group = line.text
      } else if let equals = line.firstIndex(of: UInt8(ascii: "=")) {
        values[group + line[..<equals].trimmed.text] = line[(equals + 1)...].trimmed.text
      }
    }
  }

  subscript(group: String, key: String) -> String? { values["[\(group)]\(key)"] }

  func flag(_ group: String, _ key: String) -> Bool? {
    self[group, key].map { ["1", "y", "yes", "true"].contains($0.lowercased()) }
  }

  /// A decimal number, or a hexadecimal one after `0x`.
  func number(_ group: String, _ key: String) -> Double? {
    guard let text = self[group, key] else { return nil }
    guard text.lowercased().hasPrefix("0x") else {
      return DecimalScanner.number(text).flatMap { $0.isFinite ? $0 : nil }
    }
    return UInt32(String(text.dropFirst(2)), radix: 16).map { Double($0) }
  }
}
