import CYAML
import VitrineSystem

/// Looks at the text around libyaml's marks for the mistakes that people make in YAML.
struct YAMLHints {
  private let bytes: [UInt8]
  private let origin: Origin
  /// Whether every character is one byte.
  private let isASCII: Bool
  /// The last mark that was looked up. libyaml counts characters, and its marks come nearly in order.
  private var cursor = (character: 0, offset: 0)

  /// `bytes` is from `YAMLText`.
  init(bytes: [UInt8], origin: Origin) {
    self.bytes = bytes
    self.origin = origin
    isASCII = bytes.reduce(0, |) < 0x80
  }

  /// An unquoted `#RRGGBB` where the value that ends at `mark` should have been.
  mutating func commentedColor(after mark: yaml_mark_t) -> Value? {
    let offset = offset(of: mark)
    let start = bytes[offset...].drop { $0 == UInt8(ascii: " ") }.startIndex
    return color(at: start).map {
      Value(
        $0, .commentedColor, at: Place(origin, zeroBasedLine: mark.line, column: mark.column + start - offset))
    }
  }

  /// Whether a comment such as `#2` follows. `text: Step #2` is valid YAML for "Step", which is rarely what was meant.
  mutating func isCommentedNumber(after mark: yaml_mark_t) -> Bool {
    let offset = offset(of: mark)
    guard offset + 2 < bytes.count, bytes[offset] == UInt8(ascii: " "), bytes[offset + 1] == UInt8(ascii: "#") else {
      return false
    }
    let word = bytes[(offset + 2)...].prefix { $0.isInName }
    return !word.isEmpty && word.allSatisfy { $0.isDigit }
  }

  /// The unquoted colours from line `first` to that of a syntax error. A comment that swallows a closing bracket is
  /// noticed only on a later line.
  mutating func commentedColors(before mark: yaml_mark_t, fromLine first: Int) -> [Value] {
    lines(upTo: mark, count: min(mark.line - first, 8) + 1).compactMap { line in
      for index in line.indices where line[index] == UInt8(ascii: "#") {
        let before = line[..<index].last { !$0.isSpace }
        guard let before, ":-[,".utf8.contains(before), let color = color(at: index) else { continue }
        return Value(color, .commentedColor, at: place(at: index))
      }
      return nil
    }
  }

  /// The end of the message for a syntax error, with its likely cause; empty if none is known.
  mutating func advice(at mark: yaml_mark_t) -> String {
    let lines = lines(upTo: mark, count: 2)
    for line in lines where line.text.unicodeScalars.contains("\u{A0}") {
      return "; line \(place(at: line.startIndex).line) has a no-break space, which YAML does not take for a space"
    }
    if zip(lines[0], lines[0].dropFirst()).contains(where: { $0 == UInt8(ascii: "$") && $1 == UInt8(ascii: "{") }) {
      return "; put text that has ${...} in quotes"
    }
    let before = lines[0].prefix(max(0, offset(of: mark) - lines[0].startIndex))
    let rest = bytes[offset(of: mark)...]
    if rest.first == UInt8(ascii: ":") && before.contains(UInt8(ascii: ":")) {
      return "; put text that has a colon in quotes"
    }
    return rest.first == UInt8(ascii: "\t") ? "; indent with spaces, not tabs" : ""
  }

  /// Where the first `%TAG` directive is, if there is one.
  var tagDirective: Place? {
    guard bytes.has("%") else { return nil }
    var rest = bytes[...]
    while let index = rest.firstIndex(of: UInt8(ascii: "%")) {
      rest = bytes[(index + 1)...]
      if rest.starts(with: "TAG".utf8) && startsLine(index) { return place(at: index) }
    }
    return nil
  }

  /// The line and column of a byte.
  func place(at offset: Int) -> Place {
    var line = 0
    var column = 0
    for index in bytes.prefix(offset).indices where startsCharacter(index + 1) {
      column = startsLine(index + 1) ? 0 : column + 1
      if column == 0 { line += 1 }
    }
    return Place(origin, zeroBasedLine: line, column: column)
  }

  private func color(at offset: Int) -> String? {
    guard bytes[offset...].first == UInt8(ascii: "#") else { return nil }
    let digits = bytes[(offset + 1)...].prefix { $0.isInName }
    return [3, 4, 6, 8].contains(digits.count) && digits.allSatisfy { $0.isHexDigit } ? "#" + digits.text : nil
  }

  /// The line that has `mark`, and then those above it.
  private mutating func lines(upTo mark: yaml_mark_t, count: Int) -> [ArraySlice<UInt8>] {
    let offset = offset(of: mark)
    var end = (offset + 1..<bytes.count + 1).first { startsLine($0) } ?? bytes.count
    var lines: [ArraySlice<UInt8>] = []
    for start in (0...offset).reversed() where startsLine(start) {
      lines.append(bytes[start..<end])
      end = start
      if lines.count >= count { break }
    }
    return lines
  }

  private mutating func offset(of mark: yaml_mark_t) -> Int {
    if isASCII { return min(mark.index, bytes.count) }
    while cursor.character != mark.index {
      let step = cursor.character < mark.index ? 1 : -1
      guard (0...bytes.count).contains(cursor.offset + step) else { break }
      cursor.offset += step
      if startsCharacter(cursor.offset) { cursor.character += step }
    }
    return cursor.offset
  }

  /// The bytes of UTF-8 that continue a character are `10xxxxxx`.
  private func startsCharacter(_ offset: Int) -> Bool { offset == bytes.count || bytes[offset] & 0xC0 != 0x80 }

  /// libyaml ends lines at LF, CR, CRLF, U+0085, U+2028 and U+2029.
  private func startsLine(_ offset: Int) -> Bool {
    guard offset > 0 else { return true }
    switch bytes[offset - 1] {
    case 0x0A: return true
    case 0x0D: return bytes[offset...].first != 0x0A
    case 0x85: return bytes[..<offset].suffix(2).first == 0xC2
    case 0xA8, 0xA9: return bytes[..<offset].suffix(3).starts(with: [0xE2, 0x80])
    default: return false
    }
  }
}

extension Place {
  /// From a line and a column that count from 0, as libyaml's do.
  init(_ origin: Origin, zeroBasedLine line: Int, column: Int) {
    self.init(origin: origin, line: Int32(line + 1), column: Int32(column + 1))
  }
}
