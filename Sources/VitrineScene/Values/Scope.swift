import VitrineModel

/// What a scene's named values are at one moment. Expressions read nothing else.
///
/// A change is tried out in a copy. The copy shares the states and holds only its own edits, so trying a change costs
/// nothing for the values that it leaves alone, and a refused change leaves nothing to take back.
struct Scope {
  /// By `Declaration.index`.
  private var states: [ValueState] = []
  private(set) var edits: [Int: ValueState] = [:]

  let locale: SceneLocale
  /// Whether text gets the locale's separators. Only text that is drawn does, since other keys read theirs again.
  var isLocalized = false

  /// What the values with formulas have come to. Without it, a chain of them would cost twice as much with each link.
  private final class Results {
    var byIndex: [Int: Operand] = [:]
  }
  private var results = Results()

  init(locale: SceneLocale) { self.locale = locale }

  subscript(declaration: Declaration) -> ValueState {
    get { edits[declaration.index] ?? states[declaration.index] }
    set {
      edits[declaration.index] = newValue
      results = Results()
    }
  }

  func localized(_ isLocalized: Bool) -> Scope {
    var scope = self
    scope.isLocalized = isLocalized
    return scope
  }

  /// How many values there are, with the items of lists.
  var count: Int { states.count }

  /// Adds a value, and gives `declaration` its index.
  mutating func add(_ declaration: Declaration) {
    declaration.index = states.count
    states.append(declaration.startingState)
  }

  mutating func commit(_ edits: [Int: ValueState]) {
    for (index, state) in edits { states[index] = state }
    results = Results()
  }

  /// The formula that a value still follows.
  func formula(of declaration: Declaration) -> Expression? {
    declaration.formula == nil || self[declaration].isSet ? nil : declaration.formula
  }

  /// Whether a value has gone stale, or merely passes on one that has.
  func isStale(_ declaration: Declaration) -> Bool {
    passes(declaration) { $0.isStale(in: self) }
  }

  /// Whether it is stale, and no `staleValue` stands in for it.
  func isUnknown(_ declaration: Declaration) -> Bool {
    declaration.staleValue == nil && passes(declaration) { $0.isUnknown(in: self) }
  }

  /// What a key gets. `branch` is as for `Expression.evaluate`.
  func value(of declaration: Declaration, branch: Int? = nil) throws(Problem) -> Value {
    let state = self[declaration]
    if state.isStale || (declaration.staleValue != nil && isStale(declaration)) {
      return declaration.standIn
    }
    let value = try formula(of: declaration)?.evaluate(in: self, branch: branch) ?? state.value
    guard declaration.isNumber, let number = value.number, !declaration.range.contains(number) else { return value }
    return Value(number: number.clamped(to: declaration.range), at: value.place)
  }

  /// What a calculation gets.
  func operand(for declaration: Declaration) throws(Problem) -> Operand {
    if let known = results.byIndex[declaration.index] { return known }
    let operand =
      isUnknown(declaration) ? .stale : Operand(try localized(false).value(of: declaration), of: declaration)
    if declaration.formula != nil { results.byIndex[declaration.index] = operand }
    return operand
  }

  /// What text gets.
  func text(of declaration: Declaration, format: NumberFormat? = nil, branch: Int? = nil) throws(Problem) -> String {
    if let text = staleText(of: declaration) { return text }
    let format = format ?? declaration.format
    if format == nil, case .reference(let followed)? = formula(of: declaration) {
      return try text(of: followed, branch: branch)
    }
    let value = try localized(isLocalized && format == nil).value(of: declaration, branch: branch)
    let isNumber = declaration.isNumber || (value.isTypedNumber && (declaration.isItem || declaration.formula != nil))
    return try text(of: value, format: format, isNumber: isNumber)
  }

  func text(of value: Value, format: NumberFormat?, isNumber: Bool) throws(Problem) -> String {
    if value.isUnknown { return Value.unknownText }
    if let format { return try format.text(for: value, in: locale, isLocalized: isLocalized) }
    return isNumber && isLocalized ? locale.localized(value.shownText) : value.shownText
  }

  /// As `vitrine status` lists it: what was given, before any format.
  func listedText(of declaration: Declaration) -> String {
    staleText(of: declaration)
      ?? ((try? formula(of: declaration)?.evaluate(in: self)) ?? self[declaration].value).dataText
  }

  private func staleText(of declaration: Declaration) -> String? {
    if isUnknown(declaration) { return Value.unknownText }
    return declaration.staleValue != nil && isStale(declaration) ? declaration.staleValue?.text : nil
  }

  /// A value with options is always one of them, so it does not pass on the staleness of what it follows.
  private func passes(_ declaration: Declaration, _ isStale: (Expression) -> Bool) -> Bool {
    self[declaration].isStale || (declaration.options.isEmpty && formula(of: declaration).map(isStale) == true)
  }
}
