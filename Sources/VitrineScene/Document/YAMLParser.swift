import CYAML

/// Turns libyaml's events into nodes.
struct YAMLParser {
  private struct Collection {
    let isMapping: Bool
    let place: Node.Place
    let anchor: String?
    /// Where its children start in `finished`.
    let start: Int
  }

  private let bytes: [UInt8]
  private let file: String
  private let report: Report
  private var open: [Collection] = []
  private var finished: [Node] = []
  private var anchors: [String: Node] = [:]
  private var expandedSize = 0
  private lazy var lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)

  /// Spares most files a look past each of their values.
  private lazy var mayHaveCommentedNumber = zip(bytes, bytes.dropFirst()).contains {
    $0 == UInt8(ascii: " ") && $1 == UInt8(ascii: "#")
  }

  /// A layer takes two levels, and its properties a few more.
  private static var maximumDepth: Int { 2 * Limits.nesting + 16 }

  /// The one document in `bytes`. Problems that leave the rest readable go to `report`.
  static func parse(_ bytes: [UInt8], file: String, report: Report) throws(Problem) -> Node {
    var parser = YAMLParser(bytes: bytes, file: file, report: report)
    guard !bytes.isEmpty else { throw parser.emptiness }
    return try bytes.withUnsafeBufferPointer { buffer throws(Problem) in try parser.read(buffer) }
  }

  private init(bytes: [UInt8], file: String, report: Report) {
    (self.bytes, self.file, self.report) = (bytes, file, report)
  }

  private var emptiness: Problem { Problem(file: file, line: 1, column: 1, message: "the scene is empty") }

  private mutating func read(_ buffer: UnsafeBufferPointer<UInt8>) throws(Problem) -> Node {
    // libyaml keeps a pointer to its own state, which must therefore not move.
    let state = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    yaml_parser_initialize(state)
    defer {
      yaml_parser_delete(state)
      state.deallocate()
    }
    yaml_parser_set_input_string(state, buffer.baseAddress, buffer.count)
    var event = yaml_event_t()
    while true {
      guard yaml_parser_parse(state, &event) != 0 else { throw syntaxProblem(in: state.pointee) }
      defer { yaml_event_delete(&event) }
      if event.type == YAML_STREAM_END_EVENT { break }
      try handle(event)
    }
    let documents = finished.filter { !$0.isNull }
    if documents.count > 1 { throw documents[1].problem("a scene file holds one document, and this is a second") }
    guard let document = documents.first else { throw emptiness }
    return document
  }

  private mutating func handle(_ event: yaml_event_t) throws(Problem) {
    func name(_ anchor: UnsafeMutablePointer<UInt8>?) -> String? { anchor.map { String(cString: $0) } }
    let place = place(of: event.start_mark)
    switch event.type {
    case YAML_SCALAR_EVENT:
      let scalar = event.data.scalar
      let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
      let isPlain = try !isString(tag: name(scalar.tag), at: place) && scalar.style == YAML_PLAIN_SCALAR_STYLE
      let trap = isPlain && text.isEmpty ? commentedColor(onLine: event.start_mark.line, from: place.column) : nil
      if let trap { report.add(trap.problem("")) }
      if isPlain && !text.isEmpty { warnOfCommentedNumber(after: event.end_mark) }
      let node = trap ?? Node(text, isPlain ? .plain : .quoted, at: place)
      try add(node, anchor: name(scalar.anchor), growth: node.weight)
    case YAML_ALIAS_EVENT:
      let anchor = name(event.data.alias.anchor) ?? ""
      guard let node = anchors[anchor] else {
        throw problem("no anchor \(anchor.quoted) ends before this alias", place)
      }
      try checkDepth(adding: Int(node.depth), at: place)
      try add(node, anchor: nil, growth: node.weight)
    case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT:
      try checkDepth(adding: 1, at: place)
      // Both kinds of event begin with an anchor and a tag.
      let start = event.data.mapping_start
      _ = try isString(tag: name(start.tag), at: place)
      let isMapping = event.type == YAML_MAPPING_START_EVENT
      open.append(Collection(isMapping: isMapping, place: place, anchor: name(start.anchor), start: finished.count))
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
      let collection = open.removeLast()
      // A slice would share the array, which removing from it would then copy whole.
      let children = Array(finished[collection.start...])
      let node =
        collection.isMapping
        ? Node(mapping: entries(of: children), at: collection.place) : Node(list: children, at: collection.place)
      finished.removeLast(children.count)
      try add(node, anchor: collection.anchor, growth: 8)
    default: break
    }
  }

  private mutating func add(_ node: Node, anchor: String?, growth: Int) throws(Problem) {
    expandedSize += growth
    guard expandedSize <= Limits.expandedSize else {
      throw node.problem(
        "with its aliases written out, the scene is over the limit of \(Limits.expandedSize >> 20) MiB")
    }
    if let anchor { anchors[anchor] = node }
    finished.append(node)
  }

  private func checkDepth(adding levels: Int, at place: Node.Place) throws(Problem) {
    if open.count + levels > Self.maximumDepth {
      throw problem("nesting is over the limit of \(Limits.nesting)", place)
    }
  }

  private func isString(tag: String?, at place: Node.Place) throws(Problem) -> Bool {
    guard let tag else { return false }
    guard tag == "!" || tag.hasPrefix("tag:yaml.org,2002:") else {
      throw problem("unknown tag \(tag.quoted); put text that starts with ! in quotes", place)
    }
    return tag == "!" || tag.hasSuffix(":str")
  }

  /// Pairs keys with values, and brings in the entries that `<<` names.
  private func entries(of children: [Node]) -> [Node.Entry] {
    var (entries, merged) = ([Node.Entry](), [Node]())
    entries.reserveCapacity(children.count / 2)
    // Most mappings are too small for a set to pay.
    var seen = Set<String>()
    func append(_ entry: Node.Entry) -> Bool {
      if entries.count == 16 && seen.isEmpty { seen = Set(entries.map { $0.key.text }) }
      let text = entry.key.text
      guard seen.isEmpty ? !entries.contains(where: { $0.key.text == text }) : seen.insert(text).inserted else {
        return false
      }
      entries.append(entry)
      return true
    }
    for index in stride(from: children.startIndex, to: children.endIndex, by: 2) where !report.isFull {
      let (key, value) = (children[index], children[index + 1])
      if !key.isScalar {
        report.add(key.expected("a key"))
      } else if key.text == "<<" {
        merged += value.asList
      } else if !append((key, value)) {
        report.add(key.problem("the key \(key.text.quoted) is given twice"))
      }
    }
    for source in merged {
      if source.form != .mapping { report.add(source.expected("a mapping to merge")) }
      for entry in source.entries { _ = append(entry) }
    }
    return entries
  }

  /// An unquoted `#RRGGBB` where a value should be, at or after a column.
  private mutating func commentedColor(onLine number: Int, from column: Int32 = 1) -> Node? {
    // Long lines are written by programs, and searching one for each of its empty values would be slow.
    guard number < lines.count, lines[number].count < 1000 else { return nil }
    let line = lines[number]
    for index in line.indices.dropFirst(Int(column) - 1) where line[index] == UInt8(ascii: "#") {
      let digits = line[(index + 1)...].prefix { $0.isInName }
      guard let before = line[..<index].trimmed.last, ":-[,".utf8.contains(before),
        [3, 4, 6, 8].contains(digits.count), digits.allSatisfy({ $0.isHexDigit })
      else { continue }
      let place = Node.Place(file: file, line: Int32(number + 1), column: Int32(line[..<index].text.count + 1))
      return Node("#" + digits.text, .commentedColor, at: place)
    }
    return nil
  }

  /// `text: Step #2` is valid YAML for "Step", which is rarely what was meant.
  private mutating func warnOfCommentedNumber(after end: yaml_mark_t) {
    guard mayHaveCommentedNumber, end.line < lines.count, lines[end.line].count < 1000 else { return }
    let rest = lines[end.line].text.unicodeScalars.dropFirst(end.column).map { UInt8(clamping: $0.value) }
    guard rest.starts(with: " #".utf8), case let word = rest.dropFirst(2).prefix(while: { $0.isInName }),
      !word.isEmpty, word.allSatisfy({ $0.isDigit })
    else { return }
    report.warn(
      problem("an unquoted # starts a comment, so the rest of the line is lost; put the text in quotes", place(of: end))
    )
  }

  private mutating func syntaxProblem(in state: yaml_parser_t) -> Problem {
    let cause = state.problem.map { String(cString: $0) } ?? "out of memory"
    if state.error == YAML_READER_ERROR {
      let before = bytes.prefix(state.problem_offset).split(
        separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
      return Problem(
        file: file, line: before.count, column: (before.last?.text.count ?? 0) + 1,
        message: "this is not UTF-8 text, nor a PNG or JPEG picture: \(cause)")
    }
    let (last, context) = (state.problem_mark.line, state.context.map { " " + String(cString: $0) } ?? "")
    // A comment that swallows a closing bracket is noticed only on a later line.
    let first = max(last - 8, Int(open.last?.place.line ?? 1) - 1)
    for line in min(first, last)...last {
      if let trap = commentedColor(onLine: line) { report.add(trap.problem("")) }
    }
    let line = last < lines.count ? lines[last] : []
    var hint = ""
    if line.prefix(while: { $0.isSpace }).contains(9) { hint = "; indent with spaces, not tabs" }
    if zip(line, line.dropFirst()).contains(where: { $0 == UInt8(ascii: "$") && $1 == UInt8(ascii: "{") }) {
      hint = "; put text that has ${...} in quotes"
    }
    for number in max(0, last - 1)...last
    where number < lines.count && lines[number].text.unicodeScalars.contains("\u{A0}") {
      hint = "; line \(number + 1) has a no-break space, which YAML does not take for a space"
    }
    return problem(cause + context + hint, place(of: state.problem_mark))
  }

  private func place(of mark: yaml_mark_t) -> Node.Place {
    Node.Place(file: file, line: Int32(mark.line + 1), column: Int32(mark.column + 1))
  }

  private func problem(_ message: String, _ place: Node.Place) -> Problem { Node("", at: place).problem(message) }
}
