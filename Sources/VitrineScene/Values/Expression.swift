import VitrineControl
import VitrineModel

/// A value that depends on named values. Evaluating it is pure, and a `$` in the result is never looked at again.
indirect enum Expression {
  enum Piece {
    case literal(String)
    case term(Term, NumberFormat?)

    var term: Term? { if case .term(let term, _) = self { term } else { nil } }
  }

  case constant(Value)
  case reference(Declaration)
  case calculation(Term, at: Place)
  case history(Declaration, History, at: Place)
  case text([Piece], at: Place)
  case list([Expression], at: Place)
  case record(keys: [Value], [Expression], at: Place)
  /// Blends between the results of the two stops on either side of a number. The stops rise.
  case range(Expression, stops: [Double], results: [Expression])
  /// The result of the last stop that a number has reached, or else the first.
  case steps(Expression, stops: [Double], results: [Expression])
  case cases(Expression, labels: [String], results: [Expression])
  /// A range or steps in text or in a bar, where a stale number must not pass for a reading of zero.
  case unlessUnknown(Expression, at: Place)

  /// The expressions directly within it.
  private var parts: [Expression] {
    switch self {
    case .constant, .reference, .calculation, .history, .text: []
    case .list(let parts, _), .record(_, let parts, _): parts
    case .unlessUnknown(let mapped, _): [mapped]
    case .range(let subject, _, let results), .steps(let subject, _, let results), .cases(let subject, _, let results):
      [subject] + results
    }
  }

  private var terms: [Term] {
    switch self {
    case .calculation(let term, _): [term]
    case .text(let pieces, _): pieces.compactMap { $0.term }
    default: []
    }
  }

  /// The values that it names, as often as it names them.
  var inputs: [Declaration] {
    switch self {
    case .reference(let input), .history(let input, _, _): [input]
    case .calculation, .text: terms.flatMap { $0.inputs }
    default: parts.flatMap { $0.inputs }
    }
  }

  func misspeltFields(in scope: Scope, at place: Place) -> [Problem] {
    terms.flatMap { $0.misspeltFields(in: scope, at: place) }
      + parts.flatMap { $0.misspeltFields(in: scope, at: place) }
  }

  /// The expressions among which it chooses, or else itself.
  var results: [Expression] {
    switch self {
    case .unlessUnknown(let inner, _): inner.results
    case .steps(_, _, let results), .cases(_, _, let results): results.flatMap { $0.results }
    case .calculation(.choice(_, let a, let b), let place):
      [a, b].flatMap { Expression.calculation($0, at: place).results }
    case .calculation(.value(let input), _): [.reference(input)]
    default: [self]
    }
  }

  /// Those values, and all that their formulas read.
  var allInputs: [Declaration] { inputs.flatMap { [$0] + ($0.formula?.allInputs ?? []) } }

  /// The most results that any choice in it has.
  var branchCount: Int {
    switch self {
    case .reference(let input): input.formula?.branchCount ?? 1
    case .calculation, .text:
      terms.reduce(1) { most, term in
        if case .value(let input) = term { return max(most, input.formula?.branchCount ?? 1) }
        // One more is what the values themselves choose.
        return max(most, term.constantResults.count + 1)
      }
    case .range(_, _, let results), .steps(_, _, let results), .cases(_, _, let results):
      results.reduce(results.count) { max($0, $1.branchCount) }
    default: parts.reduce(1) { max($0, $1.branchCount) }
    }
  }

  /// The one value or calculation that it passes on or maps, if it does no more than that.
  private var soleTerm: (term: Term, place: Place)? {
    switch self {
    case .reference(let input): (.value(input), input.initial.place)
    case .calculation(let term, let place): (term, place)
    case .text(let pieces, let place): pieces.count == 1 ? pieces[0].term.map { ($0, place) } : nil
    case .range(let subject, _, _), .steps(let subject, _, _), .unlessUnknown(let subject, _): subject.soleTerm
    default: nil
    }
  }

  func isStale(in scope: Scope) -> Bool {
    if case .value(let input)? = soleTerm?.term { scope.isStale(input) } else { isUnknown(in: scope) }
  }

  func isUnknown(in scope: Scope) -> Bool {
    guard let (term, place) = soleTerm else { return false }
    if case .value(let input) = term { return scope.isUnknown(input) }
    return (try? term.evaluate(in: scope, at: place, branch: nil))?.isStale == true
  }

  /// - Parameter branch: Makes every choice take that result, whatever the values are. So a check can try them all.
  func evaluate(in scope: Scope, branch: Int? = nil) throws(Problem) -> Value {
    func all(_ parts: [Expression]) throws(Problem) -> [Value] {
      try parts.map { part throws(Problem) in try part.evaluate(in: scope, branch: branch) }
    }
    func chosen(_ index: Int, of results: [Expression]) throws(Problem) -> Value {
      try results[min(branch ?? index, results.count - 1)].evaluate(in: scope, branch: branch)
    }
    func style(of parts: [Value]) -> Value.Style { parts.contains { $0.hasUnknown } ? .partlyUnknown : .literal }
    switch self {
    case .constant(let value): return value
    case .calculation(let term, let place):
      return try term.evaluate(in: scope, at: place, branch: branch).value(at: place)
    case .reference(let input): return try scope.value(of: input, branch: branch)
    case .history(let input, let history, let place):
      return Value(.list(history == .samples ? scope[input].samples : scope[input].lines), at: place)
    case .list(let parts, let place):
      let items = try all(parts)
      return Value(.list(items), style(of: items), at: place)
    case .record(let keys, let parts, let place):
      let values = try all(parts)
      return Value(.record(zip(keys, values).map { ($0, $1) }), style(of: values), at: place)
    case .text(let pieces, let place): return try Self.join(pieces, at: place, in: scope, branch: branch)
    case .unlessUnknown(let mapped, let place):
      return branch == nil && isUnknown(in: scope)
        ? .unknown(at: place) : try mapped.evaluate(in: scope, branch: branch)
    case .steps(let subject, let stops, let results):
      let number = try subject.number(in: scope)
      return try chosen(stops.lastIndex { $0 <= number } ?? 0, of: results)
    case .range(let subject, let stops, let results):
      let number = try subject.number(in: scope)
      let index = min(branch ?? stops.lastIndex { $0 <= number } ?? 0, stops.count - 2)
      let share = branch == nil ? (number - stops[index]) / (stops[index + 1] - stops[index]) : 0.5
      let ends = try all([results[index], results[index + 1]])
      return try ends[0].blended(to: ends[1], share: share.clamped(to: 0...1))
    case .cases(let subject, let labels, let results):
      let plain = scope.localized(false)
      guard let index = try subject.index(among: labels, in: plain) ?? branch else {
        return try subject.evaluate(in: plain)
      }
      return try chosen(index, of: results)
    }
  }

  private static func join(_ pieces: [Piece], at place: Place, in scope: Scope, branch: Int?) throws(Problem) -> Value {
    var text = ""
    var hasUnknown = false
    for piece in pieces {
      switch piece {
      case .literal(let literal): text += literal
      case .term(.value(let input), let format):
        hasUnknown = hasUnknown || scope.isUnknown(input)
        text += try scope.text(of: input, format: format, branch: branch)
      case .term(let term, let format):
        let operand = try term.evaluate(in: scope, at: place, branch: format == nil ? branch : nil)
        hasUnknown = hasUnknown || operand.isStale
        text += try operand.text(in: scope, format: format, at: place)
      }
      guard text.utf8.count <= Limits.text else { throw place.textTooLong }
    }
    return hasUnknown && pieces.count == 1
      ? .unknown(at: place) : Value(text, hasUnknown ? .partlyUnknown : .literal, at: place)
  }

  private func number(in scope: Scope) throws(Problem) -> Double {
    let value = try evaluate(in: scope.localized(false))
    guard let number = value.number else { throw value.expected("a number or a percentage") }
    return number
  }

  /// Which of the labels of `cases` this subject has. Nil if it is stale, and no label allows for that.
  private func index(among labels: [String], in scope: Scope) throws(Problem) -> Int? {
    if let stale = labels.firstIndex(of: "stale"), isStale(in: scope) { return stale }
    let value = try evaluate(in: scope)
    if let index = labels.firstIndex(of: value.text) ?? labels.firstIndex(of: "default") { return index }
    // A stale value still has its default, and one that follows it by steps is still at one of its steps.
    if case .value(let input)? = soleTerm?.term, let index = labels.firstIndex(of: try scope.value(of: input).text) {
      return index
    }
    if value.hasUnknown { return nil }
    throw value.problem("no case for \(value.text.quoted), and no default; there are " + labels.joined(separator: ", "))
  }
}

extension Value {
  /// Blends numbers of one unit, colours, and lists and records of them.
  fileprivate func blended(to end: Value, share: Double) throws(Problem) -> Value {
    func mix(_ a: Double, _ b: Double) -> Double { a * (1 - share) + b * share }
    if let a = quantity, let b = end.quantity, a.unit == b.unit || a.number == 0 || b.number == 0 {
      return Value(number: mix(a.number, b.number), unit: a.number == 0 && !b.unit.isEmpty ? b.unit : a.unit, at: place)
    }
    if let a = color, let b = end.color {
      let blend = Color(
        red: mix(a.red, b.red), green: mix(a.green, b.green), blue: mix(a.blue, b.blue), alpha: mix(a.alpha, b.alpha))
      return Value(.color(blend), at: place)
    }
    if isList && end.isList && items.count == end.items.count {
      let blends = try zip(items, end.items).map { ends throws(Problem) in try ends.0.blended(to: ends.1, share: share)
      }
      return Value(.list(blends), at: place)
    }
    guard isRecord, fields.count == end.fields.count else {
      throw end.expected("a number in the same unit as the result before it, or a colour after a colour")
    }
    let blends = try fields.map { field throws(Problem) -> Field in
      guard let other = end[field.key.text] else { throw end.expected("the same keys as the result before it") }
      return (field.key, try field.value.blended(to: other, share: share))
    }
    return Value(.record(blends), at: place)
  }
}
