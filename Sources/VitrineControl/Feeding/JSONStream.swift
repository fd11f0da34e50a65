// Only brackets and quotes are followed here, which is enough to find where a document ends. `JSON` then checks it.
// A document that never ends, because its writer was cut off, must not swallow the ones after it. So a line that starts
// at the margin with what cannot come next is taken to begin a new one. If the cut came just where a value may
// follow, the next document passes for that value, and is only told apart once the one after it begins.
// Replies from a web server end in no newline, so a bracket that comes after a pause counts as one at the margin.

import VitrineSystem

/// Cuts a stream into JSON documents, as programs print them: one a line, run together, indented, or each after its
/// MQTT topic.
struct JSONStream {
  /// One document, or what is wrong in its place.
  struct Item {
    /// Where it starts or has its fault, counting from 1.
    let line: Int
    let topic: String?
    let document: Result<JSON, VitrineError>
  }

  private enum State {
    case between
    /// In a line that did not start with a bracket: a scalar, or a topic and its payload.
    case bareLine
    /// In a list or a record.
    case nested
    /// In the rest of a broken document, which is indented or closes brackets.
    case skipping
  }

  /// Follows the strings within a document.
  private struct Quoting {
    /// The last byte outside a string that was not white space.
    var lastMark: UInt8 = 0
    var isInString = false
    var isEscaped = false

    @inline(__always) mutating func take(_ byte: UInt8) {
      if isInString {
        isInString = isEscaped || byte != UInt8(ascii: "\"")
        isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
      } else if byte > UInt8(ascii: " ") || !byte.isSpace {
        lastMark = byte
        isInString = byte == UInt8(ascii: "\"")
      }
    }
  }

  private var state = State.between
  private var bytes: [UInt8] = []
  private var topic: String?
  /// The open brackets, from the outside in. Those beyond the depth that `JSON` allows are only counted.
  private var brackets: [UInt8] = []
  private var depth = 0
  /// Where the last line began that had the document's own first bracket at the margin, as a new document would.
  private var lookalike: (offset: Int, line: Int)?
  private var quoting = Quoting()
  private var isAtMargin = true
  private var line = 1
  private var firstLine = 1
  private var items: [Item] = []

  /// The most bytes in a document with its indentation. A request leaves that out.
  private static var sizeLimit: Int { 4 * Request.dataLimit }

  /// Throws if a stream that starts with these bytes is UTF-16.
  static func checkEncoding(ofStart bytes: [UInt8]) throws(VitrineError) {
    let hasMark = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
    if let problem = Array(bytes.prefix(hasMark ? 4 : 2)).encodingProblem { throw VitrineError(problem) }
  }

  /// Whether a document has begun and not yet ended.
  var isInDocument: Bool { state == .nested }

  /// Returns the documents that `more` completes.
  mutating func read(_ more: ArraySlice<UInt8>, afterPause: Bool = false) -> [Item] {
    if afterPause, let first = more.first, first.opensBracket { prepareForDocument(with: first) }
    var index = more.startIndex
    while index < more.endIndex {
      let byte = more[index]
      take(byte)
      isAtMargin = byte.endsLine
      if byte == UInt8(ascii: "\n") { line += 1 }
      index = state == .nested && !isAtMargin ? takeRun(of: more, from: index + 1) : index + 1
    }
    defer { items = [] }
    return items
  }

  /// Returns what is left at the end of the stream.
  mutating func finish() -> [Item] {
    if state == .bareLine { endBareLine() } else if state == .nested { endDocument() }
    return read([])
  }

  private mutating func prepareForDocument(with bracket: UInt8) {
    if state == .bareLine && bytes.last != UInt8(ascii: " ") { endBareLine() }
    if state == .nested && quoting.isInString && bracket == bytes.first { endDocument() }
    isAtMargin = true
  }

  private mutating func take(_ byte: UInt8) {
    switch state {
    case .between:
      // Writers in C may send their strings' ends, and RFC 7464 puts 0x1E before each document.
      if !byte.isSpace && byte != 0 && byte != 0x1E { begin(with: byte) }
    case .bareLine: takeBare(byte)
    case .nested: takeNested(byte)
    case .skipping:
      if isAtMargin && byte.mayBeginItem { begin(with: byte) }
    }
  }

  private mutating func begin(with byte: UInt8) {
    firstLine = line
    if byte.opensBracket { return beginDocument(with: byte) }
    state = .bareLine
    bytes = [byte]
  }

  private mutating func beginDocument(with bracket: UInt8) {
    state = .nested
    bytes = [bracket]
    brackets = [bracket]
    depth = 1
    lookalike = nil
    quoting = Quoting(lastMark: bracket)
  }

  private mutating func takeBare(_ byte: UInt8) {
    if byte.endsLine { return endBareLine() }
    if byte.opensBracket, bytes.last == UInt8(ascii: " "), let name = topic(before: byte) {
      topic = name
      return beginDocument(with: byte)
    }
    append(byte)
    // Files that are joined each bring their byte-order mark.
    if bytes.count == 3 && bytes[...].withoutByteOrderMark.isEmpty { reset(to: .between) }
  }

  /// A topic may have spaces in it, but a square bracket after several words is more likely part of a text.
  private func topic(before bracket: UInt8) -> String? {
    guard bytes.count <= Self.topicLimit else { return nil }
    let name = bytes.dropLast()
    let isOneWord = !name.contains(UInt8(ascii: " "))
    return name.couldBeTopic && (isOneWord || bracket == UInt8(ascii: "{")) ? name.text : nil
  }

  private static var topicLimit: Int { 1024 }

  /// Takes at once all up to the next bracket or the line's end, and returns the index of that.
  private mutating func takeRun(of more: ArraySlice<UInt8>, from start: Int) -> Int {
    var quoting = quoting
    var end = start
    for byte in more[start...] {
      if byte.endsLine || !quoting.isInString && (byte.opensBracket || byte.closesBracket) { break }
      quoting.take(byte)
      end += 1
    }
    self.quoting = quoting
    if bytes.count <= Self.sizeLimit { bytes += more[start..<end] }
    return end
  }

  private mutating func takeNested(_ byte: UInt8) {
    let isInString = quoting.isInString
    if !isInString && isAtMargin && byte.mayBeginItem && !mayContinue(with: byte) {
      endCutDocument()
      return begin(with: byte)
    }
    if !isInString && isAtMargin && byte == bytes.first { lookalike = (bytes.count, line) }
    append(byte)
    quoting.take(byte)
    if isInString {
      if byte.endsLine { endDocument() }
      return
    }
    if byte.opensBracket {
      depth += 1
      if depth <= JSON.maximumDepth { brackets.append(byte) }
    } else if byte.closesBracket {
      depth -= 1
      if depth < brackets.count { brackets.removeLast() }
      if depth == 0 { endDocument() }
    }
  }

  private func mayContinue(with byte: UInt8) -> Bool {
    let lastMark = quoting.lastMark
    let isInList = brackets.last == UInt8(ascii: "[")
    return lastMark == UInt8(ascii: ":")
      || (isInList && (lastMark == UInt8(ascii: "[") || lastMark == UInt8(ascii: ",")))
  }

  private mutating func append(_ byte: UInt8) { if bytes.count <= Self.sizeLimit { bytes.append(byte) } }

  private mutating func endDocument() {
    // A text such as `[INFO] started` may follow a topic.
    if let name = topic, bytes.first == UInt8(ascii: "["), depth == 0, firstLine == line,
      bytes.count <= Self.topicLimit, (try? JSON(bytes)) == nil
    {
      let start = Array(name.utf8) + [UInt8(ascii: " ")] + bytes
      reset(to: .bareLine)
      bytes = start
      return
    }
    let isGood = emit(bytes[...].trimmed)
    reset(to: isGood || (depth == 0 && firstLine == line) ? .between : .skipping)
  }

  private mutating func endCutDocument() {
    guard let (offset, start) = lookalike, let swallowed = try? JSON(checkingUTF8: Array(bytes[offset...])) else {
      return endDocument()
    }
    bytes.removeSubrange(offset...)
    endDocument()
    items.append(Item(line: start, topic: nil, document: .success(swallowed)))
  }

  private mutating func endBareLine() {
    let text = bytes[...].trimmed
    let name = text.prefix { $0 != UInt8(ascii: " ") }
    var payload = text
    if name.endIndex < text.endIndex, name.count <= Self.topicLimit, name.couldBeTopic {
      let rest = text[name.endIndex...].trimmed
      let isJSON = (try? JSON(Array(rest))) != nil
      // Any two words could pass for a topic and a text, so only a topic with levels may have a payload that is not JSON.
      if isJSON || name.contains(UInt8(ascii: "/")) {
        topic = name.text
        // This is how mosquitto_sub prints an empty message.
        payload = isJSON ? rest : Array((rest.elementsEqual("(null)".utf8) ? "null" : rest.text.jsonQuoted).utf8)[...]
      }
    }
    reset(to: emit(payload) ? .between : .skipping)
  }

  /// Returns whether `text` is a document.
  private mutating func emit(_ text: ArraySlice<UInt8>) -> Bool {
    var place = firstLine
    var document = Result<JSON, VitrineError>.failure(Request.tooLong)
    if bytes.count <= Self.sizeLimit {
      do {
        document = .success(try JSON(checkingUTF8: Array(text)))
      } catch {
        place += error.line - 1
        document = .failure(VitrineError("bad JSON at column \(error.column): \(error.cause)"))
      }
    }
    items.append(Item(line: place, topic: topic, document: document))
    return (try? document.get()) != nil
  }

  private mutating func reset(to new: State) {
    state = new
    bytes = []
    topic = nil
  }
}

extension UInt8 {
  fileprivate var endsLine: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
  fileprivate var opensBracket: Bool { self == UInt8(ascii: "{") || self == UInt8(ascii: "[") }
  fileprivate var closesBracket: Bool { self == UInt8(ascii: "}") || self == UInt8(ascii: "]") }

  /// Whether a line that starts with it may be something other than the middle of a document.
  fileprivate var mayBeginItem: Bool { self > UInt8(ascii: " ") && !closesBracket && !"\",:".utf8.contains(self) }
}

extension ArraySlice<UInt8> {
  /// This rules out JSON's own strings, HTML, and the wildcards that no published topic has.
  fileprivate var couldBeTopic: Bool {
    !starts(with: "//".utf8) && allSatisfy { $0 >= 0x20 && !"\"<#{".utf8.contains($0) }
  }
}
