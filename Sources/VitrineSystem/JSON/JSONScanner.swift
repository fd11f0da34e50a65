/// Checks a text against RFC 8259, and lists its values. It keeps its own stack, so depth costs no recursion.
struct JSONScanner {
  private(set) var tokens = [JSONToken(start: 0, end: 0, kind: .missing)]
  private let bytes: [UInt8]
  private var offset = 0
  /// The tokens of the lists and records that have yet to end, from the outside in.
  private var open: [Int] = []

  init(_ bytes: [UInt8]) { self.bytes = bytes }

  static func place(of offset: Int, in bytes: [UInt8]) -> (line: Int, column: Int) {
    let before = bytes[..<offset].withoutByteOrderMark
    let lineStart = before.lastIndex(of: 0x0A).map { $0 + 1 } ?? before.startIndex
    // The further bytes of a character start with the bits 10.
    return (before.count { $0 == 0x0A } + 1, before[lineStart...].count { $0 & 0xC0 != 0x80 } + 1)
  }

  mutating func scanDocument() throws(JSONError) {
    guard bytes.count <= JSON.maximumSize else { throw error("the text is over \(describeSize(JSON.maximumSize))") }
    guard !bytes.prefix(4).contains(0) else {
      throw error("this is not UTF-8 text; if it is UTF-16, which Windows calls Unicode, save it as UTF-8")
    }
    offset = bytes[...].withoutByteOrderMark.startIndex
    tokens.reserveCapacity(min(bytes.count / 3, 1 << 16))
    repeat {
      if try startValue() { try finishValue() }
    } while !open.isEmpty
    skipSpace()
    guard offset == bytes.count else { throw error("there is more after the end of the value") }
  }

  /// The byte at `offset`, or zero at the end.
  @inline(__always) private var next: UInt8 { offset < bytes.count ? bytes[offset] : 0 }

  @inline(__always) private mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard next == UInt8(truncatingIfNeeded: character.value) else { return false }
    offset += 1
    return true
  }

  @inline(__always) private mutating func skipSpace() {
    while next <= 0x20 && (next == 0x20 || next == 0x0A || next == 0x0D || next == 0x09) { offset += 1 }
  }

  /// Reads a value, with its name if it is in a record. Returns false if it is a list or record with more to come.
  private mutating func startValue() throws(JSONError) -> Bool {
    skipSpace()
    if let inner = open.last, tokens[inner].kind == .record {
      guard next == UInt8(ascii: "\"") else { throw expected("a name in double quotes") }
      try scanString()
      skipSpace()
      guard take(":") else { throw expected("a colon") }
      skipSpace()
    }
    let start = offset
    switch Unicode.Scalar(next) {
    case "[", "{":
      guard open.count < JSON.maximumDepth else { throw error("it is nested over \(JSON.maximumDepth) deep") }
      let isList = next == UInt8(ascii: "[")
      offset += 1
      tokens.append(JSONToken(start: UInt32(start), end: UInt32(tokens.count + 1), kind: isList ? .list : .record))
      skipSpace()
      if take(isList ? "]" : "}") { return true }
      open.append(tokens.count - 1)
      return false
    case "\"": try scanString()
    case "t": try scanWord("true", kind: .flag)
    case "f": try scanWord("false", kind: .flag)
    case "n": try scanWord("null", kind: .null)
    default: try scanNumber()
    }
    return true
  }

  /// Reads what follows a value: the ends of lists and records, up to a comma.
  private mutating func finishValue() throws(JSONError) {
    while let inner = open.last {
      skipSpace()
      if take(",") { return }
      let isList = tokens[inner].kind == .list
      guard take(isList ? "]" : "}") else { throw expected(isList ? "a comma or ]" : "a comma or }") }
      tokens[inner].end = UInt32(tokens.count)
      open.removeLast()
    }
  }

  private mutating func scanWord(_ word: StaticString, kind: JSON.Kind) throws(JSONError) {
    let start = offset
    let letters = word.bytes
    guard start + letters.count <= bytes.count, letters.indices.allSatisfy({ bytes[start + $0] == letters[$0] }) else {
      throw expected("a value")
    }
    offset += letters.count
    tokens.append(JSONToken(start: UInt32(start), end: UInt32(offset), kind: kind))
  }

  private mutating func scanNumber() throws(JSONError) {
    let start = offset
    _ = take("-")
    guard take("0") || takeDigits() else { throw expected(offset == start ? "a value" : "a digit") }
    if take(".") && !takeDigits() { throw expected("a digit") }
    if take("e") || take("E") {
      _ = take("+") || take("-")
      guard takeDigits() else { throw expected("a digit") }
    }
    tokens.append(JSONToken(start: UInt32(start), end: UInt32(offset), kind: .number))
  }

  @inline(__always) private mutating func takeDigits() -> Bool {
    let start = offset
    // Bytes below "0" wrap round, so one comparison checks both ends.
    while next &- UInt8(ascii: "0") < 10 { offset += 1 }
    return offset > start
  }

  private mutating func scanString() throws(JSONError) {
    var token = JSONToken(start: UInt32(offset), end: 0, kind: .string)
    offset += 1
    while true {
      var end = offset
      while end < bytes.count, bytes[end] >= 0x20, bytes[end] != UInt8(ascii: "\""), bytes[end] != UInt8(ascii: "\\") {
        end += 1
      }
      offset = end
      if take("\"") { break }
      guard take("\\") else { throw expected("a closing quote, or a backslash before a control character") }
      token.hasEscapes = true
      guard let (_, length) = bytes[offset...].leadingJSONEscape else {
        throw expected("an escape such as \\n or \\u00e9")
      }
      offset += length
    }
    token.end = UInt32(offset)
    tokens.append(token)
  }

  private func expected(_ what: String) -> JSONError {
    error(offset < bytes.count ? "expected \(what)" : "the text ends too soon: expected \(what)")
  }

  private func error(_ cause: String) -> JSONError {
    let (line, column) = Self.place(of: offset, in: bytes)
    return JSONError(line: line, column: column, cause: cause)
  }
}

extension ArraySlice<UInt8> {
  /// For bytes that follow a backslash, the UTF-16 unit that they stand for, and how many they are.
  fileprivate var leadingJSONEscape: (unit: UInt16, length: Int)? {
    switch Unicode.Scalar(first ?? 0) {
    case "\"", "\\", "/": return (UInt16(self[startIndex]), 1)
    case "b": return (0x08, 1)
    case "t": return (0x09, 1)
    case "n": return (0x0A, 1)
    case "f": return (0x0C, 1)
    case "r": return (0x0D, 1)
    case "u":
      let digits = dropFirst().prefix(4)
      // The parser would take a sign, too.
      guard digits.count == 4, digits[digits.startIndex] >= UInt8(ascii: "0") else { return nil }
      return UInt16(digits.text, radix: 16).map { ($0, 5) }
    default: return nil
    }
  }

  /// The inside of a string that has been checked, as UTF-8. Half a surrogate pair becomes U+FFFD.
  var withoutJSONEscapes: ArraySlice<UInt8> {
    var plain: [UInt8] = []
    var rest = self
    func takeEscape() -> UInt16? {
      guard rest.first == UInt8(ascii: "\\"), let (unit, length) = rest.dropFirst().leadingJSONEscape else {
        return nil
      }
      rest = rest.dropFirst(1 + length)
      return unit
    }
    while !rest.isEmpty {
      let run = rest.prefix { $0 != UInt8(ascii: "\\") }
      plain += run
      rest = rest[run.endIndex...]
      var units: [UInt16] = []
      while let unit = takeEscape() { units.append(unit) }
      plain += String(decoding: units, as: UTF16.self).utf8
    }
    return plain[...]
  }
}
