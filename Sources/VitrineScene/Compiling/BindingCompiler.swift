import VitrineModel

/// A key as a layer gives it, perhaps under a condition.
struct GivenKey {
  let key: SceneKey
  /// Sorting by it brings together the keys that share storage, and keeps each group in the key table's order.
  let rank: (storage: Int, key: Int)
  let place: Place
  let value: Value
  let condition: Condition?
}

/// Compiles the keys of each layer into constants and bindings, and evaluates their formulas for the first time.
final class BindingCompiler {
  /// The size that a layer's keys give it with the file's defaults, before any layout.
  typealias StartingSize = (Metrics) -> Size

  private(set) var all: [Binding] = []
  private(set) var textChecks: [TextCheck] = []
  /// The value `state`, once a condition has named a state.
  private(set) var state: Declaration?

  private let table: ValueTable
  private let reader: Reader
  private var outcomes: [Formula.Outcome] = []
  /// Fixed setters ask it for nothing, so one serves them all.
  private let noMetrics = Metrics()
  private lazy var conditionKey = LayerKeys.condition()

  /// What a history holds when its layer gives no capacity.
  private static var defaultCapacity: Double { 60 }

  init(table: ValueTable, reader: Reader) {
    self.table = table
    self.reader = reader
  }

  /// The first evaluation of all that has been compiled.
  func finish() -> Evaluation {
    var evaluation = Evaluation(scope: table.scope, outcomes: outcomes)
    guard let state else { return evaluation }
    reader.report.attempt { () throws(Problem) in
      for branch in 0..<(state.formula?.branchCount ?? 0) { _ = try table.scope.state(state, branch: branch) }
      evaluation.state = try table.scope.state(state)
    }
    return evaluation
  }

  /// Gives `template` the keys in `given`, which are in the order of their ranks. Returns the layer's geometry clauses,
  /// and what its keys give as the count of its copies.
  func compile(
    _ given: [GivenKey], into template: inout Template, at site: Site, parentSize: () -> StartingSize
  ) -> (geometry: [Clause], counts: [Expression]) {
    var reader = reader
    reader.layerType = template.type
    var geometry: [Clause] = []
    var implied: [Clause] = []
    var group: [Clause] = []
    var counts: [Expression] = []
    var texts = TextKeys()
    template.constants.reserveCapacity(given.count + 1)
    for index in given.indices {
      let one = given[index]
      let endsGroup = index + 1 == given.count || given[index + 1].rank.storage != one.rank.storage
      if let clause = clause(for: one, among: given, reader) {
        let traits = one.key.traits
        if one.key.storage == .geometry {
          geometry.append(clause)
        } else if one.key.storage == nil && group.isEmpty && endsGroup, let setter = clause.fixedSetter {
          template.constants.append(setter)
        } else {
          group.append(clause)
        }
        if !traits.isEmpty {
          if let setter = implication(of: one, at: site, parentSize: parentSize) {
            implied.append(Clause(key: one.key, condition: one.condition, source: .constant(setter), isImplied: true))
          }
          if traits.contains(.countsCopies) { counts.append(clause.formula?.expression ?? .constant(one.value)) }
          if !traits.isDisjoint(with: [.isFont, .variesFont, .isDrawnText]) { texts.add(clause, value: one.value) }
        }
      }
      if endsGroup && !group.isEmpty {
        if one.key.storage == .picture && group.count > 1 { checkTogether(group, as: .picture, reader) }
        add(group, storage: one.key.storage, to: &template, at: site)
        group.removeAll(keepingCapacity: true)
      }
    }
    // A layer with no geometry keys still has a geometry: its parent places it.
    if !implied.isEmpty { geometry += implied }
    add(geometry, storage: .geometry, to: &template, at: site)
    addTextCheck(for: texts)
    return (geometry, counts)
  }

  /// The size that `autoresizingMask` takes a parent with these geometry clauses to have had at first.
  func startingSize(of type: LayerType, geometry: [Clause], at site: Site) -> StartingSize {
    let setters = geometry.map(firstSetter)
    let state = (try? state.map { state throws(Problem) in try table.scope.state(state) }) ?? ""
    let made = type.definition.make().bounds.size
    var first: [Int: Formula.Outcome] = [:]
    for formula in geometry.flatMap({ $0.formulas }) { first[formula.slot] = outcomes[formula.slot] }
    return { metrics in
      let screen = metrics.useScreen().output
      let winners = geometry.winners(in: Circumstances(state: state, screen: screen) { first[$0.slot]! })
      let draft = GeometryDraft()
      for index in winners { setters[index]?.apply(draft, metrics) }
      return draft.size(at: site, startingFrom: Rect(origin: .zero, size: site.role == .root ? screen : made))
    }
  }

  /// What a clause gives with the file's defaults.
  private func firstSetter(of clause: Clause) -> Setter? {
    switch clause.source {
    case .constant(let setter): setter
    case .formula(let formula): outcomes[formula.slot].setter
    }
  }

  /// Reports a draft's warnings for each thing that a clause can give, beside what the others give at first.
  private func checkTogether(_ clauses: [Clause], as storage: SharedStorage, _ reader: Reader) {
    var reported: [Problem] = []
    for clause in clauses {
      let others = clauses.filter {
        $0.key !== clause.key && ($0.condition == nil || $0.condition === clause.condition)
      }
      for own in [clause].compactMap(firstSetter) + (clause.formula?.branchSetters(in: table.scope, reader) ?? []) {
        let warnings = storage.draft(from: others.compactMap(firstSetter) + [own], noMetrics).warnings
        reported += warnings.filter { !reported.contains($0) }
      }
    }
    reported.forEach(reader.report.warn)
  }

  private func add(_ clauses: [Clause], storage: SharedStorage?, to template: inout Template, at site: Site) {
    if let constant = constant(from: clauses, storage: storage, at: site) { return template.constants.append(constant) }
    let binding = Binding(number: all.count, site: site, storage: storage, clauses: clauses)
    all.append(binding)
    template.bindings.append(binding)
  }

  /// The one setter that `clauses` come to, if nothing can change that.
  private func constant(from clauses: [Clause], storage: SharedStorage?, at site: Site) -> Setter? {
    let draft = storage?.makeDraft()
    var last: Setter?
    for clause in clauses {
      guard let setter = clause.fixedSetter else { return nil }
      if let draft { setter.apply(draft, noMetrics) } else { last = setter }
    }
    let setter = draft?.finish(at: site) ?? last
    return setter?.isFixed == true ? setter : nil
  }

  private func clause(for one: GivenKey, among given: [GivenKey], _ reader: Reader) -> Clause? {
    if let read = one.condition?.state { state = read }
    do {
      let source: Clause.Source =
        one.value.mentionsValues || one.key.traits.contains(.listsItems)
        ? .formula(try formula(for: one, among: given, reader)) : .constant(try one.key.read(one.value, reader))
      return Clause(key: one.key, condition: one.condition, source: source)
    } catch {
      reader.report.add(error)
      return nil
    }
  }

  /// What a geometry draft must be told because a key is given.
  private func implication(of one: GivenKey, at site: Site, parentSize: () -> StartingSize) -> Setter? {
    func telling(isFixed: Bool = true, _ tell: @escaping (GeometryDraft, Metrics) -> Void) -> Setter {
      Setter(isFixed: isFixed) { tell(unsafeDowncast($0, to: GeometryDraft.self), $1) }
    }
    let traits = one.key.traits
    if traits.contains(.needsSize) {
      return telling { draft, _ in draft.needsSize = true }
    }
    if traits.contains(.pins) && site.isInStack {
      return telling { [pins = !one.value.startsAtZero] draft, _ in draft.isPinned = draft.isPinned || pins }
    }
    guard traits.contains(.stretches) else { return nil }
    return telling(isFixed: false) { [size = parentSize()] draft, metrics in draft.parentSize = size(metrics) }
  }

  private func formula(for one: GivenKey, among given: [GivenKey], _ reader: Reader) throws(Problem) -> Formula {
    var compiler = ExpressionCompiler(table: table, reader: reader)
    var expression = try compiler.read(one.value, asText: one.key.feed == .text)
    if case .history(let history) = one.key.feed, case .reference(let input) = expression, !input.isItem,
      !input.takesJSON
    {
      guard input.formula == nil else { throw one.value.problem("a value that follows others keeps no history") }
      keep(history, of: input, for: given)
      expression = .history(input, history, at: one.value.place)
    }
    if one.key.feed == .reading { expression = .unlessUnknown(expression, at: one.value.place) }
    if one.key.traits.contains(.listsItems) {
      for case .reference(let input) in expression.results { try table.noteReadingParts(of: input, at: one.value) }
    }
    return try add(
      Formula(slot: outcomes.count, expression, easing: compiler.easing, key: one.key, layerType: reader.layerType),
      reader)
  }

  /// Compiles an expression that is a condition.
  func test(for label: Value) throws(Problem) -> Formula {
    var parser = TermParser(Array(label.text.utf8)[...], in: label, table: table, reader: reader)
    let truth = Expression.calculation(.not(.not(try parser.wholeTerm())), at: label.place)
    return try add(Formula(slot: outcomes.count, truth, easing: Easing(), key: conditionKey, layerType: nil), reader)
  }

  /// Checks a formula, and evaluates it for the first time.
  private func add(_ formula: Formula, _ reader: Reader) throws(Problem) -> Formula {
    let scope = table.scope
    try formula.checkBranches(in: scope, reader)
    // Going stale cannot be refused later, so it must suit the key now.
    for input in formula.expression.allInputs where input.staleAfter != nil && !scope[input].isStale {
      var stale = scope
      stale[input].isStale = true
      _ = try formula.outcome(of: formula.value(in: stale), reader)
    }
    outcomes.append(try formula.outcome(of: formula.value(in: scope), reader))
    return formula
  }

  /// Has `input` remember as much as the layer with the keys `given` can show.
  private func keep(_ history: History, of input: Declaration, for given: [GivenKey]) {
    let capacities = given.filter { $0.key.traits.contains(.limitsHistory) }
    var most = capacities.map { $0.value.number ?? .infinity }.max() ?? 0
    if capacities.allSatisfy({ $0.condition != nil }) { most = max(most, Self.defaultCapacity) }
    let limit = Int(most.clamped(to: 1...Double(Limits.history)))
    switch history {
    case .samples: input.sampleLimit = max(input.sampleLimit, limit)
    case .lines: input.lineLimit = max(input.lineLimit, limit)
    }
    // A number's default is not a measurement, and a source's is not a reading.
    guard !input.isNumber, input.source == nil else { return }
    var state = input.startingState
    state.take(state.value, for: input)
    table.scope.commit([input.index: state])
  }

  /// The clauses of one layer that give its font and the text that it draws.
  private struct TextKeys {
    var font: Expression?
    var variations: [Expression] = []
    var texts: [Expression] = []
    var formulas: [Formula] = []

    mutating func add(_ clause: Clause, value: Value) {
      let expression = clause.formula?.expression ?? .constant(value)
      // Only the first value of these is looked at, since a weight may well follow one that changes all the time.
      guard !clause.key.traits.contains(.variesFont) else { return variations.append(expression) }
      if clause.key.traits.contains(.isDrawnText) { texts.append(expression) } else { font = font ?? expression }
      if let formula = clause.formula { formulas.append(formula) }
    }
  }

  private func addTextCheck(for keys: TextKeys) {
    guard let font = keys.font, !keys.texts.isEmpty else { return }
    let check = TextCheck(font: font, variations: keys.variations, texts: keys.texts)
    guard !keys.formulas.isEmpty else {
      return check.problems(in: table.scope, assets: reader.assets, isThorough: true).forEach(reader.report.warn)
    }
    for formula in keys.formulas { formula.textCheck = textChecks.count }
    textChecks.append(check)
  }
}

extension Value {
  /// Whether it is written as a point or a rectangle that starts at 0, 0.
  fileprivate var startsAtZero: Bool {
    if let origin = self["origin"] { return origin.startsAtZero }
    let start = isList ? Array(items.prefix(2)) : Self.pointParts.compactMap { self[$0] }
    return start.count == 2 && start.allSatisfy { (try? $0.length())?.typical == 0 }
  }
}
