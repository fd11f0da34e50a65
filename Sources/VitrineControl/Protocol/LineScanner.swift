import VitrineSystem

/// Reads the parts of one line of the control protocol.
package struct LineScanner {
  private var rest: ArraySlice<UInt8>

  package init(_ line: ArraySlice<UInt8>) {
    rest = line
    skipSpaces()
  }

  package var isAtEnd: Bool { rest.isEmpty }

  /// Reads up to the next space. The word is empty at the end of the line.
  package mutating func word() -> String { take(rest.prefix { !$0.isSpace }) }

  var nextByte: UInt8? { rest.first }

  mutating func takeRest() -> ArraySlice<UInt8> {
    defer { rest = [] }
    return rest
  }

  /// Reads `NAME=`, if that comes next.
  mutating func nameBeforeEquals() -> String? {
    guard let end = endOfName(from: rest.startIndex) else { return nil }
    defer { rest = rest[(end + 1)...] }
    return rest[..<end].text
  }

  /// Reads `NAME=VALUE` up to the end of the line, and at least once.
  package mutating func assignments() throws(VitrineError) -> [Assignment] {
    var assignments: [Assignment] = []
    repeat { assignments.append(try assignment()) } while !isAtEnd
    return assignments
  }

  private mutating func assignment() throws(VitrineError) -> Assignment {
    guard let name = nameBeforeEquals() else {
      throw VitrineError("expected NAME=VALUE, not \(String(word().prefix(40)).jsonQuoted)")
    }
    return (name, try value(of: name))
  }

  /// Reads "a JSON string", 'any text but this quote', or bare text up to the next ` NAME=`. Errors call it `name`.
  package mutating func value(of name: String) throws(VitrineError) -> String {
    guard let quote = rest.first, quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'") else { return bareValue() }
    guard let text = quotedValue(closedBy: quote), rest.first?.isSpace ?? true else {
      throw VitrineError("\(name): a value that starts with a quote must end with it, and may hold only JSON's escapes")
    }
    skipSpaces()
    return text
  }

  private mutating func bareValue() -> String {
    var end = rest.startIndex
    for index in rest.indices where !rest[index].isSpace {
      if index > end && endOfName(from: index) != nil { break }
      end = index + 1
    }
    return take(rest[..<end])
  }

  private mutating func quotedValue(closedBy quote: UInt8) -> String? {
    rest = rest.dropFirst()
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      if byte == quote { return String(decoding: bytes, as: UTF8.self) }
      if byte != UInt8(ascii: "\\") || quote == UInt8(ascii: "'") {
        bytes.append(byte)
      } else if rest.first == UInt8(ascii: "u") {
        guard let text = codeUnits() else { return nil }
        bytes += text.utf8
      } else {
        let letter = rest.popFirst()
        guard let byte = letter == UInt8(ascii: "/") ? letter : jsonEscapes.first(where: { $0.letter == letter })?.byte
        else { return nil }
        bytes.append(byte)
      }
    }
    return nil
  }

  /// Reads a run of `\uXXXX` escapes, less its first backslash. One character may take two.
  private mutating func codeUnits() -> String? {
    var units: [UInt16] = []
    while true {
      let digits = rest.dropFirst().prefix(4)
      guard digits.count == 4, let unit = UInt16("0" + digits.text, radix: 16) else {
        return nil
      }
      units.append(unit)
      rest = rest.dropFirst(5)
      guard rest.starts(with: "\\u".utf8) else { return String(decoding: units, as: UTF16.self) }
      rest = rest.dropFirst()
    }
  }

  /// The index of the `=`, if a name and one start at `start`.
  private func endOfName(from start: Int) -> Int? {
    let end = rest[start...].firstIndex { !isInProtocolName($0) }
    return end.flatMap { $0 > start && rest[$0] == UInt8(ascii: "=") ? $0 : nil }
  }

  private mutating func take(_ bytes: ArraySlice<UInt8>) -> String {
    rest = rest[bytes.endIndex...]
    skipSpaces()
    return bytes.text
  }

  private mutating func skipSpaces() { rest = rest.drop { $0.isSpace } }
}

/// A name holds letters of any script, digits, `_`, `-` and `.`.
func isInProtocolName(_ byte: UInt8) -> Bool {
  switch Unicode.Scalar(byte) {
  case "a"..."z", "A"..."Z", "0"..."9", "_", "-", ".", "\u{80}"...: true
  default: false
  }
}
