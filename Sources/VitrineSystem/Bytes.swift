extension UInt8 {
  /// Whether this is ASCII's white space.
  package var isSpace: Bool { self == 32 || (9...13).contains(self) }
}

/// Parsers work on UTF-8 as bytes, where an accent cannot merge with a separator.
extension ArraySlice<UInt8> {
  /// The bytes as text, with bad UTF-8 replaced.
  package var text: String { String(decoding: self, as: UTF8.self) }

  /// The bytes without white space at either end.
  package var trimmed: ArraySlice<UInt8> {
    var rest = drop { $0.isSpace }
    while rest.last?.isSpace == true { rest.removeLast() }
    return rest
  }

  /// The lines, each without its LF, CR LF or CR.
  package var lines: [ArraySlice<UInt8>] {
    var lines: [ArraySlice<UInt8>] = []
    var rest = self
    while !rest.isEmpty {
      let line = rest.prefix { $0 != 0x0A && $0 != 0x0D }
      lines.append(line)
      rest = rest[line.endIndex...].after("\r\n") ?? rest[line.endIndex...].dropFirst()
    }
    return lines
  }

  /// The parts between runs of white space.
  package var words: [String] { split { $0.isSpace }.map { $0.text } }

  package var withoutByteOrderMark: ArraySlice<UInt8> { after("\u{FEFF}") ?? self }

  /// What follows `prefix`, if it starts with that.
  package func after(_ prefix: String) -> ArraySlice<UInt8>? {
    starts(with: prefix.utf8) ? dropFirst(prefix.utf8.count) : nil
  }
}
