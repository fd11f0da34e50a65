import VitrineModel

/// One value in a JSON text: the whole, or any part of it.
///
/// Reading the text checks it and lists where its values are, in one array. Numbers and strings are made from the bytes
/// only when they are asked for. What is not there reads as `missing`, so lookups can be chained.
package struct JSON {
  package enum Kind: UInt8 {
    case missing, null, flag, number, string, list, record
  }

  /// How deep lists and records may lie in one another.
  package static var maximumDepth: Int { 256 }
  /// The longest text, in bytes.
  package static var maximumSize: Int { 1 << 30 }

  private let document: JSONDocument
  private let index: Int

  /// Reads one value, which may have a byte-order mark before it and white space around it.
  package init(_ bytes: [UInt8]) throws(JSONError) {
    var scanner = JSONScanner(bytes)
    try scanner.scanDocument()
    self.init(JSONDocument(bytes: bytes, tokens: scanner.tokens), 1)
  }

  private init(_ document: JSONDocument, _ index: Int) {
    self.document = document
    self.index = index
  }

  private var token: JSONToken { document.tokens[index] }

  package var kind: Kind { token.kind }
  package var exists: Bool { index != 0 }

  /// Where the value starts, counting from 1. Finding it takes a walk through the text.
  package var place: (line: Int, column: Int) { JSONScanner.place(of: Int(token.start), in: document.bytes) }

  package var flag: Bool? { kind == .flag ? document.bytes[Int(token.start)] == UInt8(ascii: "t") : nil }

  /// The number, which is infinite if it is too large for a `Double`.
  package var number: Double? {
    guard kind == .number else { return nil }
    var offset = Int(token.start)
    return DecimalScanner.scan(document.bytes, at: &offset)
  }

  /// The number as it is written, for those who must not round it.
  package var numberText: String? { kind == .number ? document.bytes[Int(token.start)..<Int(token.end)].text : nil }

  package var string: String? { utf8?.text }

  /// The bytes of a string, with its escapes resolved.
  package var utf8: ArraySlice<UInt8>? {
    guard kind == .string else { return nil }
    let written = document.bytes[Int(token.start) + 1..<Int(token.end) - 1]
    return token.hasEscapes ? written.withoutJSONEscapes : written
  }

  /// Whether this is the string `text`. It is quicker than making a `String`.
  package func equals(_ text: StaticString) -> Bool { document.token(at: index, equals: text.bytes) }

  /// The elements of a list. Any other value has none.
  package var elements: Elements {
    Elements(document: document, index: index + 1, end: kind == .list ? Int(token.end) : 0)
  }

  /// The names and values of a record, in the order of the text. Any other value has none.
  package var members: [(name: JSON, value: JSON)] {
    var parts = Elements(document: document, index: index + 1, end: kind == .record ? Int(token.end) : 0)
    var members: [(name: JSON, value: JSON)] = []
    while let name = parts.next(), let value = parts.next() { members.append((name, value)) }
    return members
  }

  /// The member of a record with this name. Of several, the last counts.
  package subscript(name: StaticString) -> JSON { JSON(document, document.member(name.bytes, of: index)) }

  /// The same for a name that is known only at run time.
  package func member(named name: String) -> JSON {
    var name = name
    return JSON(document, name.withUTF8 { document.member($0, of: index) })
  }

  /// Whether the two are written alike, apart from white space.
  package func isWritten(as other: JSON) -> Bool { document.value(at: index, equals: other.document, at: other.index) }

  /// The value on one line, with its numbers and strings as they were written.
  package var text: String { bytes[...].text }

  /// The UTF-8 of `text`.
  package var bytes: [UInt8] { document.bytes(ofValueAt: index) }

  /// An element of a list. Finding it takes a walk past the earlier ones.
  package subscript(position: Int) -> JSON {
    var rest = elements
    for _ in 0..<max(0, position) where rest.next() == nil { break }
    return rest.next() ?? JSON(document, 0)
  }

  package struct Elements: Sequence, IteratorProtocol {
    fileprivate let document: JSONDocument
    fileprivate var index: Int
    fileprivate let end: Int

    package var isEmpty: Bool { index >= end }

    package mutating func next() -> JSON? {
      guard index < end else { return nil }
      defer { index = document.index(after: index) }
      return JSON(document, index)
    }
  }
}

/// A mistake in a JSON text.
package struct JSONError: Error, Equatable, CustomStringConvertible {
  /// Where it is, counting from 1.
  package let line: Int
  package let column: Int
  package let cause: String

  package var description: String { "line \(line), column \(column): \(cause)" }
}

/// Where a value is. A list's elements follow its own token, and so do a record's names and values in turn.
struct JSONToken {
  /// The offset of its first byte.
  var start: UInt32
  /// For a list or a record, the index of the token after all that it holds. Otherwise the offset after its last byte.
  var end: UInt32
  var kind: JSON.Kind
  var hasEscapes = false

  var isNested: Bool { kind == .list || kind == .record }
}

private final class JSONDocument {
  let bytes: [UInt8]
  /// The first stands for every missing value.
  let tokens: [JSONToken]

  init(bytes: [UInt8], tokens: [JSONToken]) {
    self.bytes = bytes
    self.tokens = tokens
  }

  @inline(__always) func index(after index: Int) -> Int {
    let token = tokens[index]
    return token.isNested ? Int(token.end) : index + 1
  }

  func bytes(ofValueAt index: Int) -> [UInt8] {
    // Each value has a mark after it at most.
    let room = tokens[index..<self.index(after: index)].reduce(0) {
      $0 + ($1.isNested ? 3 : Int($1.end - $1.start) + 1)
    }
    return [UInt8](unsafeUninitializedCapacity: room) { text, count in
      bytes.withUnsafeBufferPointer { source in
        tokens.withUnsafeBufferPointer { count = Self.write(index, of: $0, from: source, to: text, at: 0) }
      }
    }
  }

  /// Returns the offset in `text` after the value.
  private static func write(
    _ index: Int, of tokens: UnsafeBufferPointer<JSONToken>, from source: UnsafeBufferPointer<UInt8>,
    to text: UnsafeMutableBufferPointer<UInt8>, at start: Int
  ) -> Int {
    let token = tokens[index]
    guard token.isNested else {
      let length = Int(token.end - token.start)
      for offset in 0..<length { text[start + offset] = source[Int(token.start) + offset] }
      return start + length
    }
    let isList = token.kind == .list
    text[start] = UInt8(ascii: isList ? "[" : "{")
    var end = start + 1
    var next = index + 1
    var isName = !isList
    while next < token.end {
      end = write(next, of: tokens, from: source, to: text, at: end)
      next = tokens[next].isNested ? Int(tokens[next].end) : next + 1
      guard next < token.end else { break }
      text[end] = UInt8(ascii: isName ? ":" : ",")
      end += 1
      isName = !isList && !isName
    }
    text[end] = UInt8(ascii: isList ? "]" : "}")
    return end + 1
  }

  func value(at index: Int, equals other: JSONDocument, at otherIndex: Int) -> Bool {
    (0..<self.index(after: index) - index).allSatisfy { offset in
      let own = tokens[index + offset]
      let others = other.tokens[otherIndex + offset]
      guard own.kind == others.kind else { return false }
      if own.isNested { return Int(own.end) - index == Int(others.end) - otherIndex }
      let length = Int(own.end - own.start)
      return length == others.end - others.start
        && (0..<length).allSatisfy { bytes[Int(own.start) + $0] == other.bytes[Int(others.start) + $0] }
    }
  }

  func member(_ name: UnsafeBufferPointer<UInt8>, of record: Int) -> Int {
    guard tokens[record].kind == .record else { return 0 }
    let end = Int(tokens[record].end)
    var found = 0
    var next = record + 1
    while next < end {
      if token(at: next, equals: name) { found = next + 1 }
      next = index(after: next + 1)
    }
    return found
  }

  @inline(__always) func token(at index: Int, equals wanted: UnsafeBufferPointer<UInt8>) -> Bool {
    let token = tokens[index]
    guard token.kind == .string else { return false }
    let start = Int(token.start) + 1
    if token.hasEscapes { return bytes[start..<Int(token.end) - 1].withoutJSONEscapes.elementsEqual(wanted) }
    return Int(token.end) - 1 - start == wanted.count && wanted.indices.allSatisfy { bytes[start + $0] == wanted[$0] }
  }
}

extension StaticString {
  var bytes: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: utf8Start, count: utf8CodeUnitCount) }
}
