import VitrineAssets
import VitrineSystem

/// A scene file's bytes as libyaml should get them.
enum YAMLText {
  /// UTF-8 with no byte order mark, with every key and value at its line and column.
  static func prepare(_ bytes: [UInt8]) -> [UInt8] {
    let text = withoutIdleTabs(utf8(bytes))
    return text.first { !$0.isSpace } == UInt8(ascii: "{") ? joiningSurrogates(in: text) : text
  }

  /// libyaml reads UTF-16 too, but `YAMLHints` must see what libyaml sees.
  private static func utf8(_ bytes: [UInt8]) -> [UInt8] {
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return Array(bytes[3...]) }
    let isBigEndian = bytes.starts(with: [0xFE, 0xFF])
    guard isBigEndian || bytes.starts(with: [0xFF, 0xFE]) else { return bytes }
    let units = stride(from: 2, to: bytes.count, by: 2).map {
      // Half a unit becomes NUL, which libyaml refuses.
      UInt16(bytes.integer(at: $0, size: 2, isBigEndian: isBigEndian) ?? 0)
    }
    return Array(String(decoding: units, as: UTF16.self).utf8)
  }

  /// YAML allows tabs on a blank line and before a comment, where editors leave them, but libyaml does not.
  private static func withoutIdleTabs(_ text: [UInt8]) -> [UInt8] {
    let tab = UInt8(ascii: "\t")
    func endsLine(_ byte: UInt8) -> Bool { byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") }
    guard text.has("\t") else { return text }
    var kept: [UInt8] = []
    var rest = text[...]
    while !rest.isEmpty {
      let line = rest[...(rest.firstIndex(where: endsLine) ?? rest.endIndex - 1)]
      let body = line.drop { $0 == tab || $0 == UInt8(ascii: " ") }
      // After spaces, a tab and a # may be part of a block of text.
      let isIdle = body.allSatisfy(endsLine) || line.first == tab && body.first == UInt8(ascii: "#")
      kept += isIdle && line.contains(tab) ? body : line
      rest = rest[line.endIndex...]
    }
    return kept
  }

  /// JSON writes a character past U+FFFF as two escapes, `\uD83D\uDE00`, where libyaml takes only `\U0001F600`.
  private static func joiningSurrogates(in json: [UInt8]) -> [UInt8] {
    func surrogate(at index: Int, from base: Int) -> Int? {
      let escape = json.dropFirst(index).prefix(6)
      guard escape.starts(with: "\\u".utf8), let unit = Int(escape.dropFirst(2).text, radix: 16) else { return nil }
      return (base..<base + 0x400).contains(unit) ? unit - base : nil
    }
    var joined: [UInt8] = []
    var index = 0
    var columnsLost = 0
    while index < json.count {
      if let high = surrogate(at: index, from: 0xD800), let low = surrogate(at: index + 6, from: 0xDC00) {
        let digits = String(0x10000 + high * 0x400 + low, radix: 16)
        joined += ("\\U" + String(repeating: "0", count: 8 - digits.utf8.count) + digits).utf8
        index += 12
        columnsLost += 2
        continue
      }
      let piece = json[index...].prefix(json[index] == UInt8(ascii: "\\") ? 2 : 1)
      joined += piece
      if json[index] == UInt8(ascii: "\"") {
        joined += repeatElement(UInt8(ascii: " "), count: columnsLost)
        columnsLost = 0
      }
      index = piece.endIndex
    }
    return joined
  }
}
