import CYAML
import VitrineSystem

/// Turns libyaml's events into nodes.
struct YAMLParser {
  private struct Collection {
    let isMapping: Bool
    let place: Node.Place
    let anchor: String?
    /// Where its children start in `finished`.
    let start: Int
  }

  private let file: String
  private let report: Report
  private var hints: YAMLHints
  private var open: [Collection] = []
  private var finished: [Node] = []
  private var anchors: [String: Node] = [:]
  private var expandedSize = 0

  /// A layer takes two levels, and its properties a few more.
  private static var maximumDepth: Int { 2 * Limits.nesting + 16 }

  /// The one document in `bytes`. Problems that leave the rest readable go to `report`.
  static func parse(_ bytes: [UInt8], file: String, report: Report) throws(Problem) -> Node {
    let text = YAMLText.prepare(bytes)
    var parser = YAMLParser(file: file, report: report, hints: YAMLHints(bytes: text, file: file))
    guard !text.isEmpty else { throw parser.emptiness }
    // libyaml compares each of these with all before it, and copies one into every tag, before we see an event.
    if let place = parser.hints.tagDirective { throw parser.problem("a scene cannot have %TAG directives", place) }
    return try text.withUnsafeBufferPointer { buffer throws(Problem) in try parser.read(buffer) }
  }

  private init(file: String, report: Report, hints: YAMLHints) {
    (self.file, self.report, self.hints) = (file, report, hints)
  }

  private var emptiness: Problem { Problem(file: file, line: 1, column: 1, message: "the scene is empty") }

  private mutating func read(_ buffer: UnsafeBufferPointer<UInt8>) throws(Problem) -> Node {
    // libyaml keeps a pointer to its own state, which must therefore not move.
    let state = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    defer { state.deallocate() }
    guard yaml_parser_initialize(state) != 0 else { throw Problem(file: file, "out of memory") }
    defer { yaml_parser_delete(state) }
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
      let trap = isPlain && text.isEmpty ? hints.commentedColor(after: event.end_mark) : nil
      if let trap { report.add(trap.problem("")) }
      if isPlain && !text.isEmpty && hints.isCommentedNumber(after: event.end_mark) {
        let message = "an unquoted # starts a comment, so the rest of the line is lost; put the text in quotes"
        report.warn(problem(message, self.place(of: event.end_mark)))
      }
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
        "with its aliases written out, the scene is over the limit of \(describeSize(Limits.expandedSize))")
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
      } else if key.text == "<<" && key.form == .plain {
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

  private mutating func syntaxProblem(in state: yaml_parser_t) -> Problem {
    guard let cause = state.problem.map({ String(cString: $0) }) else { return Problem(file: file, "out of memory") }
    if state.error == YAML_READER_ERROR {
      return problem(
        "this is not UTF-8 text, nor a PNG or JPEG picture: \(cause)", hints.place(at: state.problem_offset))
    }
    let (mark, context) = (state.problem_mark, state.context.map { " " + String(cString: $0) } ?? "")
    for trap in hints.commentedColors(before: mark, fromLine: Int(open.last?.place.line ?? 1) - 1) {
      report.add(trap.problem(""))
    }
    return problem(cause + context + hints.advice(at: mark), place(of: mark))
  }

  private func place(of mark: yaml_mark_t) -> Node.Place {
    Node.Place(file: file, zeroBasedLine: mark.line, column: mark.column)
  }

  private func problem(_ message: String, _ place: Node.Place) -> Problem { Node("", at: place).problem(message) }
}
