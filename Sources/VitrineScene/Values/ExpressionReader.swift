import VitrineSystem

/// Finds the values in one node.
struct ExpressionReader {
  let table: ValueTable
  let reader: Reader
  /// What the node's bindings ask for.
  private(set) var easing = Easing()

  init(table: ValueTable, reader: Reader) { (self.table, self.reader) = (table, reader) }

  static var keys: [String] { ["value", "from", "to", "steps", "cases"] + Easing.keys }

  /// Whether a node is a mapping such as `{value: $cpu, to: [green, red]}`.
  static func isBinding(_ node: Node) -> Bool { node["value"]?.mentionsValues == true }

  /// - Parameter asText: Whether a lone `$name` gives the value's text, and not the value itself.
  mutating func read(_ node: Node, asText: Bool = false) throws(Problem) -> Expression {
    guard node.mentionsValues else { return .constant(node) }
    if node.isScalar { return try readText(node, asText: asText) }
    if Self.isBinding(node) { return try readBinding(node, asText: asText) }
    if node.form == .list { return .list(try readAll(node.items, asText: asText), site: node) }
    return .mapping(
      keys: node.entries.map { $0.key }, try readAll(node.entries.map { $0.value }, asText: false), site: node)
  }

  private mutating func readAll(_ nodes: [Node], asText: Bool) throws(Problem) -> [Expression] {
    var expressions: [Expression] = []
    for node in nodes { expressions.append(try read(node, asText: asText)) }
    return expressions
  }

  private mutating func readBinding(_ node: Node, asText: Bool) throws(Problem) -> Expression {
    let fields = try Fields(node, of: "a binding", keys: Self.keys, reader)
    easing = easing.falling(backOn: Easing(fields))
    let subject = fields["value"] ?? node
    let rules = [fields["to"] ?? fields["from"], fields["steps"], fields["cases"]].compactMap { $0 }
    guard let rule = rules.first else { return try read(subject, asText: asText) }
    guard rules.count == 1 else { throw rules[1].problem("a binding takes only one of to, steps and cases") }
    guard max(rule.items.count, rule.entries.count) <= Limits.members else {
      throw rule.problem("a binding's results are over the limit of \(Limits.members)")
    }
    if fields["steps"] == nil && fields["cases"] == nil {
      return try readRange(fields, of: read(subject), asText: asText)
    }

    guard !rule.entries.isEmpty else { throw rule.expected("a mapping from values to results") }
    if fields["cases"] != nil {
      let text = try read(subject, asText: true)
      if let options = text.values.first?.options, text.values.count == 1, !options.isEmpty {
        try check(cases: rule, against: options)
      }
      let results = try readAll(rule.entries.map { $0.value }, asText: asText)
      return .cases(text, labels: rule.entries.map { $0.key.text }, results: results)
    }
    let steps = try rule.entries.map { entry throws(Problem) in
      (stop: try Kind<Double>.number.read(entry.key, reader), result: entry.value)
    }.sorted { $0.stop < $1.stop }
    return .steps(
      try read(subject), stops: steps.map { $0.stop }, results: try readAll(steps.map { $0.result }, asText: asText))
  }

  private func check(cases: Node, against options: [String]) throws(Problem) {
    let known = options + ["default", "stale"]
    for (label, _) in cases.entries where !known.contains(label.text) { throw label.unknown("case", among: known) }
    if cases["default"] == nil, let missing = options.first(where: { cases[$0] == nil }) {
      throw cases.problem("no case for \(missing.quoted), and no default")
    }
  }

  private mutating func readRange(_ fields: Fields, of subject: Expression, asText: Bool) throws(Problem) -> Expression
  {
    guard let to = fields["to"], to.items.count >= 2 else {
      throw (fields["to"] ?? fields.node).expected("`to` with a list of two or more results")
    }
    var results = try readAll(to.items, asText: asText)
    var stops = fields.get("from", Kind<Double>.number.list) ?? [0, 1]
    if stops.count == 2 {
      stops = results.indices.map { stops[0] + (stops[1] - stops[0]) * Double($0) / Double(results.count - 1) }
    }
    if stops.count > 1 && stops[0] > stops[1] { (stops, results) = (stops.reversed(), results.reversed()) }
    guard stops.count == results.count, zip(stops, stops.dropFirst()).allSatisfy({ $0 < $1 }) else {
      throw (fields["from"] ?? to).expected("two different numbers, or one for each result, in order")
    }
    return .range(subject, stops: stops, results: results)
  }

  /// `$name`, `${name}` and `${name:format}` are values, `$$` is a dollar sign, and so is `$` before anything else.
  private func readText(_ node: Node, asText: Bool) throws(Problem) -> Expression {
    guard node.text.utf8.count <= Limits.text else { throw node.textTooLong }
    let dollar = UInt8(ascii: "$")
    var pieces: [Expression.Piece] = []
    var rest = Array(node.text.utf8)[...]
    while !rest.isEmpty {
      let literal = rest.prefix { $0 != dollar }
      if !literal.isEmpty { pieces.append(.literal(literal.text)) }
      guard literal.count < rest.count else { break }
      rest = rest.dropFirst(literal.count + 1)
      if rest.first == UInt8(ascii: "{") {
        guard let close = rest.firstIndex(of: UInt8(ascii: "}")) else { throw node.problem("a ${ has no closing }") }
        pieces.append(try formatted(rest[..<close].dropFirst(), in: node))
        rest = rest[(close + 1)...]
      } else if let first = rest.first, first.isInName, !first.isDigit {
        let name = rest.prefix { $0.isInName }
        pieces.append(.value(try table.value(named: name.text, at: node), nil))
        rest = rest.dropFirst(name.count)
      } else {
        pieces.append(.literal("$"))
        if rest.first == dollar { rest = rest.dropFirst() }
      }
    }
    if !asText, pieces.count == 1, case .value(let value, nil) = pieces[0] { return .reference(value) }
    return .text(pieces, site: node)
  }

  private func formatted(_ inside: ArraySlice<UInt8>, in node: Node) throws(Problem) -> Expression.Piece {
    let name = inside.prefix { $0 != UInt8(ascii: ":") }
    let value = try table.value(named: name.trimmed.text, at: node)
    guard name.count < inside.count else { return .value(value, nil) }
    let pattern = Node(inside.dropFirst(name.count + 1).trimmed.text, at: node.place)
    guard value.source?.isTime != true else {
      throw pattern.problem("a time takes its format under `values`, as in now: {source: clock, format: \"%H:%M\"}")
    }
    guard let format = NumberFormat(pattern.text) else { throw pattern.expected(NumberFormat.expectation) }
    return .value(value, format)
  }
}
