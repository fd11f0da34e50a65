import VitrineSystem

/// Compiles what a file gives one key, or one default, into an expression.
struct ExpressionCompiler {
  let table: ValueTable
  let reader: Reader
  /// What the expression's bindings ask for.
  private(set) var easing = Easing()

  init(table: ValueTable, reader: Reader) {
    self.table = table
    self.reader = reader
  }

  static var keys: [String] { ["value", "from", "to", "steps", "cases"] + Easing.keys }

  /// Whether it is a record such as `{value: $cpu, to: [green, red]}`.
  static func isBinding(_ written: Value) -> Bool { written["value"]?.mentionsValues == true }

  /// - Parameter asText: Whether a lone `$name` gives the value's text, and not the value itself.
  mutating func read(_ written: Value, asText: Bool = false) throws(Problem) -> Expression {
    guard written.mentionsValues else { return .constant(asText ? written : written.withColorsRead) }
    if written.isScalar { return try readText(written, asText: asText) }
    if Self.isBinding(written) { return try readBinding(written, asText: asText) }
    if written.isList { return .list(try readAll(written.items, asText: asText), at: written.place) }
    return .record(
      keys: written.fields.map { $0.key }, try readAll(written.fields.map { $0.value }, asText: false),
      at: written.place)
  }

  private mutating func readAll(_ items: [Value], asText: Bool) throws(Problem) -> [Expression] {
    var expressions: [Expression] = []
    for item in items { expressions.append(try read(item, asText: asText)) }
    return expressions
  }

  private mutating func readBinding(_ written: Value, asText: Bool) throws(Problem) -> Expression {
    let fields = try Fields(written, of: "a binding", keys: Self.keys, reader)
    easing = easing.falling(backOn: Easing(fields))
    let subject = fields["value"] ?? written
    let rules = [fields["to"] ?? fields["from"], fields["steps"], fields["cases"]].compactMap { $0 }
    guard let rule = rules.first else { return try read(subject, asText: asText) }
    guard rules.count == 1 else { throw rules[1].problem("a binding takes only one of to, steps and cases") }
    guard max(rule.items.count, rule.fields.count) <= Limits.members else {
      throw rule.problem("a binding's results are over the limit of \(Limits.members)")
    }
    if fields["cases"] != nil { return try readCases(rule, of: subject, asText: asText) }
    let mapped =
      fields["steps"] == nil
      ? try readRange(fields, of: read(subject), asText: asText) : try readSteps(rule, of: subject, asText: asText)
    return asText ? .unlessUnknown(mapped, at: written.place) : mapped
  }

  private func results(in rule: Value) throws(Problem) -> [Value.Field] {
    guard !rule.fields.isEmpty else { throw rule.expected("a mapping from values to results") }
    return rule.fields
  }

  private mutating func readCases(_ rule: Value, of subject: Value, asText: Bool) throws(Problem) -> Expression {
    let cases = try results(in: rule)
    let text = try read(subject, asText: true)
    if case .reference(let input) = try read(subject), !input.options.isEmpty {
      try check(cases: rule, against: input.options)
    }
    return .cases(text, labels: cases.map { $0.key.text }, results: try readAll(cases.map { $0.value }, asText: asText))
  }

  private mutating func readSteps(_ rule: Value, of subject: Value, asText: Bool) throws(Problem) -> Expression {
    let steps = try results(in: rule).map { field throws(Problem) in
      (stop: try Kind<Double>.number.readFixed(field.key, reader), result: field.value)
    }.sorted { $0.stop < $1.stop }
    return .steps(
      try read(subject), stops: steps.map { $0.stop }, results: try readAll(steps.map { $0.result }, asText: asText))
  }

  private func check(cases: Value, against options: [String]) throws(Problem) {
    let known = options + ["default", "stale"]
    for (label, _) in cases.fields where !known.contains(label.text) { throw label.unknown("case", among: known) }
    if cases["default"] == nil, let missing = options.first(where: { cases[$0] == nil }) {
      throw cases.problem("no case for \(missing.quoted), and no default")
    }
  }

  private mutating func readRange(_ fields: Fields, of subject: Expression, asText: Bool) throws(Problem) -> Expression
  {
    guard let to = fields["to"], to.items.count >= 2 else {
      throw (fields["to"] ?? fields.record).expected("`to` with a list of two or more results")
    }
    var results = try readAll(to.items, asText: asText)
    var stops = fields.fixed("from", Kind<Double>.number.list) ?? [0, 1]
    if stops.count == 2 {
      stops = results.indices.map { stops[0] + (stops[1] - stops[0]) * Double($0) / Double(results.count - 1) }
    }
    if stops.count > 1 && stops[0] > stops[1] {
      stops.reverse()
      results.reverse()
    }
    guard stops.count == results.count, zip(stops, stops.dropFirst()).allSatisfy({ $0 < $1 }) else {
      throw (fields["from"] ?? to).expected("two different numbers, or one for each result, in order")
    }
    return .range(subject, stops: stops, results: results)
  }

  /// `$name` is a value, `${…}` an expression with an optional format, and `$$` a dollar sign. So is `$` before
  /// anything else.
  private func readText(_ written: Value, asText: Bool) throws(Problem) -> Expression {
    try written.checkTextLength()
    let dollar = UInt8(ascii: "$")
    var pieces: [Expression.Piece] = []
    var rest = Array(written.text.utf8)[...]
    while !rest.isEmpty {
      let literal = rest.prefix { $0 != dollar }
      if !literal.isEmpty { pieces.append(.literal(literal.text)) }
      guard literal.count < rest.count else { break }
      rest = rest.dropFirst(literal.count + 1)
      if rest.first == UInt8(ascii: "{") {
        pieces.append(try readBraces(&rest, in: written))
      } else if rest.first?.startsName == true {
        var parser = TermParser(rest, in: written, table: table, reader: reader)
        pieces.append(.term(try parser.bareName(), nil))
        rest = parser.rest
      } else {
        pieces.append(.literal("$"))
        if rest.first == dollar { rest = rest.dropFirst() }
      }
    }
    guard !asText, pieces.count == 1, case .term(let term, nil) = pieces[0] else {
      return .text(pieces, at: written.place)
    }
    if case .value(let value) = term { return .reference(value) }
    return .calculation(term, at: written.place)
  }

  private func readBraces(_ rest: inout ArraySlice<UInt8>, in written: Value) throws(Problem) -> Expression.Piece {
    guard rest.contains(UInt8(ascii: "}")) else { throw written.problem("a ${ has no closing }") }
    var parser = TermParser(rest.dropFirst(), in: written, table: table, reader: reader)
    let term = try parser.term()
    let tail = parser.rest.prefix { $0 != UInt8(ascii: "}") }
    guard tail.count < parser.rest.count, tail.trimmed.isEmpty || tail.trimmed.first == UInt8(ascii: ":") else {
      throw parser.expected("an operator, a format or }")
    }
    rest = parser.rest[tail.endIndex...].dropFirst()
    guard !tail.trimmed.isEmpty else { return .term(term, nil) }
    let pattern = Value(tail.trimmed.dropFirst().trimmed.text, at: written.place)
    if case .value(let value) = term, value.source?.isTime == true, value.name != Instant.clockName {
      throw pattern.problem("a time takes its format under `values`, as in now: {source: clock, format: \"%H:%M\"}")
    }
    return .term(term, try Kind<NumberFormat>.format.readFixed(pattern, reader))
  }
}
