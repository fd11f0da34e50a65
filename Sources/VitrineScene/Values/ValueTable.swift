import VitrineModel

/// A scene's values, by name. Each is read from its declaration when it is first asked for.
final class ValueTable {
  static var standardStates: [String] { ["booting", "updating", "stalled", "failed", "ready"] }
  static var keys: [String] {
    ["default value", "type", "min", "max", "options", "format", "staleAfter", "staleValue"] + Easing.keys
      + SourceDeclaration.keys
  }

  /// In the order of their declarations, and then the built-in ones that the scene uses.
  private(set) var all: [NamedValue] = []

  private let reader: Reader
  private let root: Node
  private var byName: [String: NamedValue] = [:]
  /// Each as a mapping, with those of later files laid over those of earlier ones.
  private var declarations: [String: Node] = [:]
  private var declaredNames: [String] = []
  /// The values that a scene adds to the one that it extends, and that nothing has used yet.
  private var unusedAdditions: [String: Node] = [:]
  private var beingRead: [String] = []

  init(_ document: Document, reader: Reader) {
    (self.reader, root) = (reader, document.root)
    for (generation, values) in document.values.enumerated() {
      if values.form != .mapping && !values.isNull {
        reader.report.add(values.expected("a mapping from names to values"))
      }
      for (key, node) in values.entries { declare(key, as: node, isAddition: generation > 0) }
    }
    for name in declaredNames + (root["states"] == nil ? [] : ["state"]) where !reader.report.isFull {
      reader.report.attempt { () throws(Problem) in try resolve(name, at: root) }
    }
    all = declaredNames.compactMap { byName[$0] } + all.filter { declarations[$0.name] == nil }
  }

  deinit {
    // Settings hold the values that they read, so nothing would free either.
    for value in byName.values { value.dependents = [] }
  }

  subscript(name: String) -> NamedValue? { byName[name] }

  /// The value that `site` refers to.
  func value(named name: String, at site: Node) throws(Problem) -> NamedValue {
    unusedAdditions[name] = nil
    return try resolve(name, at: site)
  }

  /// A misspelt name in a scene that extends another would otherwise just declare a new value.
  func reportUnusedAdditions() {
    let known = declaredNames.filter { unusedAdditions[$0] == nil }
    for name in declaredNames {
      guard let key = unusedAdditions[name], !reader.report.isFull else { continue }
      reader.report.add(key.problem("nothing uses the value \(name.quoted)" + name.advice(among: known)))
    }
  }

  private func declare(_ key: Node, as node: Node, isAddition: Bool) {
    guard key.text.utf8.first?.isDigit == false, key.text.utf8.allSatisfy({ $0.isInName }) else {
      return reader.report.add(
        key.expected("a name of letters, digits and underscores that does not start with a digit"))
    }
    let isFull = node.form == .mapping && !ExpressionReader.isBinding(node) && node["color"] == nil
    let full = isFull ? node : Node(mapping: [node.entry("default", node)], at: node.place)
    if let inherited = declarations[key.text] {
      // Its type stays as it was, even if the new default looks like another.
      let type =
        inherited["type"] ?? Node(Self.looksLikeNumber(inherited["default"]) ? "number" : "text", at: node.place)
      let typed = inherited["source"] == nil ? Node(mapping: [node.entry("type", type)], at: node.place) : inherited
      declarations[key.text] = typed.overlaid(with: inherited).overlaid(with: full)
    } else {
      declarations[key.text] = full
      declaredNames.append(key.text)
      if isAddition { unusedAdditions[key.text] = key }
    }
  }

  private func resolve(_ name: String, at site: Node) throws(Problem) -> NamedValue {
    if let value = byName[name] { return value }
    guard !beingRead.contains(name), beingRead.count < Limits.chain else {
      throw site.problem("values follow each other in a circle, or more than \(Limits.chain) deep, at \(name.quoted)")
    }
    guard let declaration = declarations[name] ?? implicitDeclaration(of: name, at: site) else {
      let known = declaredNames + SourceDeclaration.Sensor.allCases.map { $0.rawValue }.filter { $0 != "file" }
      let advice = name.nearest(among: known).map { "did you mean \($0.quoted)?" }
      throw site.problem(
        "undeclared value \(name.quoted); " + (advice ?? "list it under `values`, or write $$ for a dollar sign"))
    }
    beingRead.append(name)
    defer { beingRead.removeLast() }
    let value = try read(name, Fields(declaration, of: "a value", keys: Self.keys, reader))
    byName[name] = value
    all.append(value)
    return value
  }

  private func implicitDeclaration(of name: String, at site: Node) -> Node? {
    if name == "state" { return Node(mapping: [], at: site.place) }
    guard let sensor = SourceDeclaration.Sensor(rawValue: name), sensor != .file else { return nil }
    return Node(mapping: [site.entry("source", Node(name, at: site.place))], at: site.place)
  }

  private func read(_ name: String, _ fields: Fields) throws(Problem) -> NamedValue {
    let source = try SourceDeclaration(fields, reader)
    var options = fields.get("options", Kind<String>.text.list) ?? []
    if name == "state" && options.isEmpty {
      options =
        try root["states"].map { states throws(Problem) in try Kind<String>.text.list.read(states, reader) } ?? []
      if options.isEmpty && fields["default"].map({ Self.standardStates.contains($0.text) }) != false {
        options = Self.standardStates
      }
    }
    guard options.count <= Limits.members else {
      let list = fields["options"] ?? root["states"] ?? fields.node
      throw list.problem("the options or states are over the limit of \(Limits.members)")
    }
    let hasBounds = fields["min"] != nil || fields["max"] != nil
    let isNumber =
      fields.get("type", .choice([("number", true), ("text", false)]))
      ?? (hasBounds || source?.isNumber == true || (options.isEmpty && Self.looksLikeNumber(fields["default"])))
    let value = NamedValue(
      name: name, initial: fields["default"] ?? Node(options.first ?? (isNumber ? "0" : ""), at: fields.node.place))
    // It has no reading until the first refresh.
    value.state.isStale = source != nil
    (value.source, value.options, value.isNumber) = (source, options, isNumber)

    let least = fields.get("min", .number) ?? -.infinity
    value.range =
      least...(fields.get("max", Kind<Double>.number.requiring("no less than min") { $0 >= least }) ?? .infinity)
    value.easing = Easing(fields).falling(backOn: name == "state" ? try transition() : Easing())
    value.staleAfter = fields.get("staleAfter", .interval).map { Nanoseconds(seconds: $0) }
    value.staleValue = fields["staleValue"]
    if source?.isTime != true {
      value.format =
        fields.get("format", Kind("format", expecting: NumberFormat.expectation) { NumberFormat($0) })
        ?? source?.numberFormat
    }
    reader.report.attempt { () throws(Problem) in
      if value.initial.mentionsValues { try readFormula(of: value) } else { try value.check(value.initial) }
    }
    return value
  }

  private func readFormula(of value: NamedValue) throws(Problem) {
    var expressions = ExpressionReader(table: self, reader: reader)
    let formula = try expressions.read(value.initial)
    var inputs = 0
    for input in formula.values where inputs <= Limits.references { inputs += 1 + (input.formula?.inputs.count ?? 0) }
    guard inputs <= Limits.references else {
      throw value.initial.problem("the values that this one reads are over the limit of \(Limits.references)")
    }
    value.formula = formula
  }

  /// How a change of state is eased.
  private func transition() throws(Problem) -> Easing {
    guard let node = root["transition"] else { return Easing(duration: 0.4) }
    if node.isScalar { return Easing(duration: try Kind<Double>.duration.read(node, reader)) }
    return Easing(try Fields(node, of: "a time, or a mapping with `duration`", keys: Easing.keys, reader))
  }

  private static func looksLikeNumber(_ node: Node?) -> Bool {
    guard let node, let quantity = Quantity(node.text), quantity.fraction != nil else { return false }
    return node.form == .plain || quantity.unit == "%"
  }
}
