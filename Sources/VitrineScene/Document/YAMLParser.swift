import CYAML
import VitrineAssets
import VitrineSystem

/// Turns libyaml's events into values. An alias shares the storage of its anchor.
struct YAMLParser {
  /// What an alias stands for, and what it counts towards the limits.
  private struct Anchor {
    let value: Value
    let size, depth: Int
  }

  private let origin: Origin
  private let report: Report
  private var hints: YAMLHints
  /// The innermost collection whose end is still to come, and those around it. The outermost lists the documents.
  private var open: OpenCollection
  private var outer: [OpenCollection] = []
  private var anchors: [String: Anchor] = [:]
  /// Roughly the bytes that the document would take so far with its aliases written out.
  private var expandedSize = 0

  /// A layer takes two levels, and its properties a few more.
  private static var maximumDepth: Int { 2 * Limits.nesting + 16 }
  /// What each scalar and collection adds to `expandedSize`, besides its text.
  private static var overhead: Int { 8 }

  /// The one document in `bytes`. Problems that leave the rest readable go to `report`.
  static func parse(_ bytes: [UInt8], from origin: Origin, report: Report) throws(Problem) -> Value {
    let text = YAMLText.prepare(bytes)
    var parser = YAMLParser(origin: origin, report: report, hints: YAMLHints(bytes: text, origin: origin))
    guard !text.isEmpty else { throw parser.emptiness }
    // libyaml compares each of these with all before it, and copies one into every tag, before we see an event.
    if let place = parser.hints.tagDirective { throw place.problem("a scene cannot have %TAG directives") }
    return try text.withUnsafeBufferPointer { buffer throws(Problem) in try parser.read(buffer) }
  }

  private init(origin: Origin, report: Report, hints: YAMLHints) {
    self.origin = origin
    self.report = report
    self.hints = hints
    open = OpenCollection(
      isMapping: false, place: Place(origin: origin, line: 1, column: 1), anchor: nil, sizeBefore: 0)
  }

  private var emptiness: Problem { Place(origin: origin, line: 1, column: 1).problem("the scene is empty") }

  private mutating func read(_ buffer: UnsafeBufferPointer<UInt8>) throws(Problem) -> Value {
    // libyaml keeps a pointer to its own state, which must therefore not move.
    let state = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    defer { state.deallocate() }
    guard yaml_parser_initialize(state) != 0 else { throw Problem(file: origin.name, "out of memory") }
    defer { yaml_parser_delete(state) }
    yaml_parser_set_input_string(state, buffer.baseAddress, buffer.count)
    var event = yaml_event_t()
    while true {
      guard yaml_parser_parse(state, &event) != 0 else { throw syntaxProblem(in: state.pointee) }
      defer { yaml_event_delete(&event) }
      if event.type == YAML_STREAM_END_EVENT { break }
      try handle(event)
    }
    let documents = open.finish(report).items.filter { !$0.isNull }
    if documents.count > 1 { throw documents[1].problem("a scene file holds one document, and this is a second") }
    guard let document = documents.first else { throw emptiness }
    return document
  }

  private mutating func handle(_ event: yaml_event_t) throws(Problem) {
    let place = place(of: event.start_mark)
    switch event.type {
    case YAML_SCALAR_EVENT:
      try addScalar(event, at: place)
    case YAML_ALIAS_EVENT:
      let name = Self.name(event.data.alias.anchor) ?? ""
      guard let anchor = anchors[name] else { throw place.problem("no anchor \(name.quoted) ends before this alias") }
      try checkDepth(adding: anchor.depth, at: place)
      try grow(by: anchor.size, at: anchor.value.place)
      open.add(anchor.value, depth: anchor.depth, report)
    case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT:
      try checkDepth(adding: 1, at: place)
      // Both kinds of event begin with an anchor and a tag.
      let start = event.data.mapping_start
      _ = try isString(tag: start.tag, at: place)
      var collection = OpenCollection(
        isMapping: event.type == YAML_MAPPING_START_EVENT, place: place, anchor: Self.name(start.anchor),
        sizeBefore: expandedSize)
      swap(&open, &collection)
      outer.append(collection)
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
      try closeCollection()
    default: break
    }
  }

  private mutating func addScalar(_ event: yaml_event_t, at place: Place) throws(Problem) {
    let scalar = event.data.scalar
    let isPlain = try !isString(tag: scalar.tag, at: place) && scalar.style == YAML_PLAIN_SCALAR_STYLE
    let bytes = UnsafeBufferPointer(start: scalar.value, count: scalar.length)
    var value = Value(utf8: bytes, isPlain ? .plain : .quoted, at: place)
    if isPlain && scalar.length == 0, let color = hints.commentedColor(after: event.end_mark) {
      report.add(color.problem(""))
      value = color
    } else if isPlain && scalar.length > 0 && hints.isCommentedNumber(after: event.end_mark) {
      let message = "an unquoted # starts a comment, so the rest of the line is lost; put the text in quotes"
      report.warn(self.place(of: event.end_mark).problem(message))
    }
    let size = Self.overhead + scalar.length
    try grow(by: size, at: place)
    if let name = Self.name(scalar.anchor) { anchors[name] = Anchor(value: value, size: size, depth: 0) }
    open.add(consume value, depth: 0, report)
  }

  private mutating func closeCollection() throws(Problem) {
    let value = open.finish(report)
    let depth = open.depth + 1
    try grow(by: Self.overhead, at: open.place)
    if let name = open.anchor {
      anchors[name] = Anchor(value: value, size: expandedSize - open.sizeBefore, depth: depth)
    }
    open = outer.removeLast()
    open.add(consume value, depth: depth, report)
  }

  private mutating func grow(by size: Int, at place: Place) throws(Problem) {
    expandedSize += size
    guard expandedSize > Limits.expandedSize else { return }
    throw place.problem(
      "with its aliases written out, the scene is over the limit of \(describeSize(Limits.expandedSize))")
  }

  private func checkDepth(adding levels: Int, at place: Place) throws(Problem) {
    if outer.count + levels > Self.maximumDepth {
      throw place.problem("nesting is over the limit of \(Limits.nesting)")
    }
  }

  private static func name(_ text: UnsafeMutablePointer<UInt8>?) -> String? { text.map { String(cString: $0) } }

  private func isString(tag: UnsafeMutablePointer<UInt8>?, at place: Place) throws(Problem) -> Bool {
    guard let tag = Self.name(tag) else { return false }
    guard tag == "!" || tag.hasPrefix("tag:yaml.org,2002:") else {
      throw place.problem("unknown tag \(tag.quoted); put text that starts with ! in quotes")
    }
    return tag == "!" || tag.hasSuffix(":str")
  }

  private mutating func syntaxProblem(in state: yaml_parser_t) -> Problem {
    guard let cause = state.problem.map({ String(cString: $0) }) else {
      return Problem(file: origin.name, "out of memory")
    }
    if state.error == YAML_READER_ERROR {
      return hints.place(at: state.problem_offset)
        .problem("this is not UTF-8 text, nor a \(PictureFormat.namesInWords) picture: \(cause)")
    }
    let mark = state.problem_mark
    let context = state.context.map { " " + String(cString: $0) } ?? ""
    for color in hints.commentedColors(before: mark, fromLine: Int(open.place.line) - 1) {
      report.add(color.problem(""))
    }
    return place(of: mark).problem(cause + context + hints.advice(at: mark))
  }

  private func place(of mark: yaml_mark_t) -> Place { Place(origin, zeroBasedLine: mark.line, column: mark.column) }
}
