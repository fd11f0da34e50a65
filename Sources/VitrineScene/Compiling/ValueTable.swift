import VitrineControl
import VitrineModel

/// Compiles a document's `values`. Each declaration is read when it is first asked for, so a value comes after those
/// that it follows.
final class ValueTable {
  static var standardStates: [String] { ["booting", "updating", "stalled", "failed", "ready"] }
  static var keys: [String] {
    ["default value", "type", "min", "max", "options", "cycle", "format", "staleAfter", "staleValue"] + Easing.keys
      + SourceDeclaration.keys
  }

  /// In the order of their declarations, and then the built-in ones that the scene uses.
  private(set) var all: [Declaration] = []
  /// The values as the file starts them.
  var scope: Scope

  private let reader: Reader
  private let root: Value
  private var byName: [String: Declaration] = [:]
  /// Each as a mapping, with those of later files laid over those of earlier ones.
  private var declarations: [String: Value] = [:]
  private var declaredNames: [String] = []
  /// The values that a scene adds to the one that it extends, and that nothing has used yet.
  private var unusedAdditions: [String: Value] = [:]
  /// The mappings that were taken for records, and whose fields nothing has read yet.
  private var unreadRecords: [String: Value] = [:]
  private var usedNames = Set<String>()
  /// The names that the lists around the layer being compiled give their items, outermost first.
  private var items: [Declaration] = []
  private var beingRead: [String] = []

  init(_ document: Document, reader: Reader) {
    self.reader = reader
    root = document.root
    let isLive = reader.assets.isLive
    let locale = root["locale"].flatMap { name in
      reader.report.attempt { () throws(Problem) in try SceneLocale(named: name, usesDeviceZone: isLive) }
    }
    scope = Scope(locale: locale ?? SceneLocale(usesDeviceZone: isLive))
    for (generation, values) in document.values.enumerated() {
      if !values.isRecord && !values.isNull {
        reader.report.add(values.expected("a mapping from names to values"))
      }
      for (key, written) in values.fields { declare(key, as: written, isAddition: generation > 0) }
    }
    for name in declaredNames + (root["states"] == nil ? [] : ["state"]) where !reader.report.isFull {
      reader.report.attempt { () throws(Problem) in try resolve(name, at: root) }
    }
    all = declaredNames.compactMap { byName[$0] } + all.filter { declarations[$0.name] == nil }
  }

  subscript(name: String) -> Declaration? { byName[name] }

  /// The value that `site` refers to.
  func value(named name: String, at site: Value) throws(Problem) -> Declaration {
    if beingRead.isEmpty, let item = items.last(where: { $0.name == name }) { return item }
    unusedAdditions[name] = nil
    usedNames.insert(name)
    return try resolve(name, at: site)
  }

  func declares(_ name: String) -> Bool { declarations[name] != nil }

  /// Adds a list's item and its position, which only the layers compiled by `body` can name. `samples` is the list's
  /// default. A value of the scene's that is called `index` keeps that name.
  func withItem<Result>(
    named name: String, samples: Value,
    _ body: (_ item: Declaration, _ position: Declaration?) throws(Problem) -> Result
  ) throws(Problem) -> Result {
    let outer = items
    defer { items = outer }
    func add(_ name: String) -> Declaration {
      let value = Declaration(name: name, initial: samples)
      value.isItem = true
      scope.add(value)
      items.append(value)
      return value
    }
    return try body(add(name), declares("index") ? nil : add("index"))
  }

  /// From now on the value takes JSON.
  func noteReadingParts(of value: Declaration, at site: Value) throws(Problem) {
    guard !value.isNumber, value.options.isEmpty else {
      throw site.problem("\(value.name.quoted) is not a list or a record; give it the default [] or {}")
    }
    value.takesJSON = true
    unreadRecords[value.name] = nil
  }

  /// A misspelt name in a scene that extends another would otherwise just declare a new value.
  /// A declaration with only unknown keys would likewise just be a record, which then is used whole.
  func reportUnusedValues() {
    for record in declaredNames.filter(usedNames.contains).compactMap({ unreadRecords[$0] }) {
      _ = try? Fields(record, of: "a value", keys: Self.keys, reader)
    }
    let known = declaredNames.filter { unusedAdditions[$0] == nil }
    for name in declaredNames {
      guard let key = unusedAdditions[name], !reader.report.isFull else { continue }
      reader.report.add(key.problem("nothing uses the value \(name.quoted)" + name.advice(among: known)))
    }
  }

  private func declare(_ key: Value, as written: Value, isAddition: Bool) {
    guard key.text.utf8.first?.startsName == true, key.text.utf8.last?.isInName == true,
      key.text.utf8.allSatisfy({ $0.isInName || $0 == UInt8(ascii: ".") })
    else {
      return reader.report.add(
        key.expected("a name of letters, digits and underscores that does not start with a digit"))
    }
    var isFull = written.isRecord && !ExpressionCompiler.isBinding(written) && written["color"] == nil
    if isFull, case let known = Self.keys.flatMap({ $0.words() }), !written.fields.isEmpty,
      !written.fields.contains(where: { known.contains($0.key.text) })
    {
      isFull = false
      unreadRecords[key.text] = written
    }
    let full = isFull ? written : Value(record: [written.field("default", written)], at: written.place)
    if let inherited = declarations[key.text] {
      // Its type stays as it was, even if the new default looks like another.
      let type =
        inherited["type"] ?? Value(Self.looksLikeNumber(inherited["default"]) ? "number" : "text", at: written.place)
      let typed =
        inherited["source"] == nil ? Value(record: [written.field("type", type)], at: written.place) : inherited
      declarations[key.text] = typed.overlaid(with: inherited).overlaid(with: full)
    } else {
      declarations[key.text] = full
      declaredNames.append(key.text)
      if isAddition { unusedAdditions[key.text] = key }
    }
  }

  private func resolve(_ name: String, at site: Value) throws(Problem) -> Declaration {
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
    scope.add(value)
    byName[name] = value
    all.append(value)
    return value
  }

  private func implicitDeclaration(of name: String, at site: Value) -> Value? {
    if name == "state" { return Value(record: [], at: site.place) }
    if name == Instant.clockName {
      let keys = [("source", "clock"), ("format", Instant.clockFormat)]
      return Value(record: keys.map { site.field($0, Value($1, at: site.place)) }, at: site.place)
    }
    guard let sensor = SourceDeclaration.Sensor(rawValue: name), sensor != .file else { return nil }
    return Value(record: [site.field("source", Value(name, at: site.place))], at: site.place)
  }

  private func read(_ name: String, _ fields: Fields) throws(Problem) -> Declaration {
    let source = try SourceDeclaration(fields, locale: scope.locale, reader)
    let options = try readOptions(of: name, fields)
    let hasBounds = fields["min"] != nil || fields["max"] != nil
    let isNumber =
      fields.fixed("type", .choice([("number", true), ("text", false)]))
      ?? (hasBounds || source?.isNumber == true || (options.isEmpty && Self.looksLikeNumber(fields["default"])))
    let place = fields.record.place
    let blank =
      source?.isList == true ? Value(list: [], at: place) : Value(options.first ?? (isNumber ? "0" : ""), at: place)
    let value = Declaration(name: name, initial: fields["default"] ?? blank)
    value.hasDefault = fields["default"] != nil
    value.source = source
    value.options = options
    value.isNumber = isNumber
    reader.report.attempt { () throws(Problem) in try value.readCycle(fields) }

    let least = fields.fixed("min", .number) ?? -.infinity
    value.range =
      least...(fields.fixed("max", Kind<Double>.number.requiring("no less than min") { $0 >= least }) ?? .infinity)
    value.easing = Easing(fields).falling(backOn: name == "state" ? try transition() : Easing())
    value.staleAfter = fields.fixed("staleAfter", .interval).map { Nanoseconds.seconds($0) }
    value.staleValue = fields["staleValue"]
    if source?.isTime != true {
      value.format = fields.fixed("format", .format) ?? source?.numberFormat
    }
    reader.report.attempt { () throws(Problem) in
      if value.initial.mentionsValues { return try readFormula(of: value) }
      if !value.awaitsData { try value.check(value.initial) }
    }
    return value
  }

  /// The options of `state` are the scene's states.
  private func readOptions(of name: String, _ fields: Fields) throws(Problem) -> [String] {
    var options = fields.fixed("options", Kind<String>.text.list) ?? []
    if name == "state" && options.isEmpty {
      options =
        try root["states"].map { states throws(Problem) in try Kind<String>.text.list.readFixed(states, reader) } ?? []
      if options.isEmpty && fields["default"].map({ Self.standardStates.contains($0.text) }) != false {
        options = Self.standardStates
      }
    }
    guard options.count <= Limits.members else {
      let list = fields["options"] ?? root["states"] ?? fields.record
      throw list.problem("the options or states are over the limit of \(Limits.members)")
    }
    return options
  }

  private func readFormula(of value: Declaration) throws(Problem) {
    var expressions = ExpressionCompiler(table: self, reader: reader)
    let formula = try expressions.read(value.initial)
    var inputs = 0
    for input in formula.inputs where inputs <= Limits.references {
      inputs += 1 + (input.formula?.allInputs.count ?? 0)
    }
    guard inputs <= Limits.references else {
      throw value.initial.problem("the values that this one reads are over the limit of \(Limits.references)")
    }
    value.formula = formula
    value.easing = expressions.easing.falling(backOn: value.easing)
  }

  /// How a change of state is eased.
  private func transition() throws(Problem) -> Easing {
    guard let written = root["transition"] else { return Easing(duration: 0.4) }
    if written.isScalar { return Easing(duration: try Kind<Double>.duration.readFixed(written, reader)) }
    return Easing(try Fields(written, of: "a time, or a mapping with `duration`", keys: Easing.keys, reader))
  }

  private static func looksLikeNumber(_ written: Value?) -> Bool {
    guard let written, written.number != nil else { return false }
    return written.style == .plain || written.quantity?.unit == "%"
  }
}
