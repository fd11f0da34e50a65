import VitrineControl
import VitrineModel

/// A value that depends on named values. Evaluating it is pure, and a `$` in the result is never looked at again.
indirect enum Expression {
  enum Piece {
    case literal(String)
    case value(Declaration, NumberFormat?)
  }

  case constant(Value)
  case reference(Declaration)
  case history(Declaration, History, at: Place)
  case text([Piece], at: Place)
  case list([Expression], at: Place)
  case record(keys: [Value], [Expression], at: Place)
  /// Blends between the results of the two stops on either side of a number. The stops rise.
  case range(Expression, stops: [Double], results: [Expression])
  /// The result of the last stop that a number has reached, or else the first.
  case steps(Expression, stops: [Double], results: [Expression])
  case cases(Expression, labels: [String], results: [Expression])
  /// A range or steps in text, where a stale number must not pass for a reading of zero.
  case unlessUnknown(Expression, at: Place)

  /// The expressions directly within it.
  private var parts: [Expression] {
    switch self {
    case .constant, .reference, .history, .text: []
    case .list(let parts, _), .record(_, let parts, _): parts
    case .unlessUnknown(let mapped, _): [mapped]
    case .range(let subject, _, let results), .steps(let subject, _, let results), .cases(let subject, _, let results):
      [subject] + results
    }
  }

  /// The values that it names, as often as it names them.
  var inputs: [Declaration] {
    switch self {
    case .reference(let input), .history(let input, _, _): [input]
    case .text(let pieces, _): pieces.compactMap { if case .value(let input, _) = $0 { input } else { nil } }
    default: parts.flatMap { $0.inputs }
    }
  }

  /// Those values, and all that their formulas read.
  var allInputs: [Declaration] { inputs.flatMap { [$0] + ($0.formula?.allInputs ?? []) } }

  /// The most results that any choice in it has.
  var branchCount: Int {
    switch self {
    case .reference, .text: inputs.reduce(1) { max($0, $1.formula?.branchCount ?? 1) }
    case .range(_, _, let results), .steps(_, _, let results), .cases(_, _, let results):
      results.reduce(results.count) { max($0, $1.branchCount) }
    default: parts.reduce(1) { max($0, $1.branchCount) }
    }
  }

  /// The one value that it passes on or maps, if it does no more than that.
  private var soleInput: Declaration? {
    switch self {
    case .reference(let input): input
    case .text(let pieces, _): if pieces.count == 1, case .value(let input, _) = pieces[0] { input } else { nil }
    case .range(let subject, _, _), .steps(let subject, _, _), .unlessUnknown(let subject, _): subject.soleInput
    default: nil
    }
  }

  func isStale(in scope: Scope) -> Bool { soleInput.map(scope.isStale) == true }
  func isUnknown(in scope: Scope) -> Bool { soleInput.map(scope.isUnknown) == true }

  /// - Parameter branch: Makes every choice take that result, whatever the values are. So a check can try them all.
  func evaluate(in scope: Scope, branch: Int? = nil) throws(Problem) -> Value {
    func all(_ parts: [Expression]) throws(Problem) -> [Value] {
      try parts.map { part throws(Problem) in try part.evaluate(in: scope, branch: branch) }
    }
    func chosen(_ index: Int, of results: [Expression]) throws(Problem) -> Value {
      try results[min(branch ?? index, results.count - 1)].evaluate(in: scope, branch: branch)
    }
    switch self {
    case .constant(let value): return value
    case .reference(let input): return try scope.value(of: input, branch: branch)
    case .history(let input, let history, let place):
      return Value(.list(history == .samples ? scope[input].samples : scope[input].lines), at: place)
    case .list(let parts, let place): return Value(.list(try all(parts)), at: place)
    case .record(let keys, let parts, let place):
      return Value(.record(zip(keys, try all(parts)).map { ($0, $1) }), at: place)
    case .text(let pieces, let place):
      return isUnknown(in: scope) ? .unknown(at: place) : try Self.join(pieces, at: place, in: scope, branch: branch)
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
      return try chosen(subject.index(among: labels, in: scope), of: results)
    }
  }

  private static func join(_ pieces: [Piece], at place: Place, in scope: Scope, branch: Int?) throws(Problem) -> Value {
    var text = ""
    for piece in pieces {
      switch piece {
      case .literal(let literal): text += literal
      case .value(let input, let format): text += try scope.text(of: input, format: format, branch: branch)
      }
      guard text.utf8.count <= Limits.text else { throw place.textTooLong }
    }
    return Value(text, at: place)
  }

  private func number(in scope: Scope) throws(Problem) -> Double {
    let value = try evaluate(in: scope)
    guard let number = value.number else { throw value.expected("a number or a percentage") }
    return number
  }

  /// Which of the labels of `cases` this subject has.
  private func index(among labels: [String], in scope: Scope) throws(Problem) -> Int {
    if let stale = labels.firstIndex(of: "stale"), isStale(in: scope) { return stale }
    let value = try evaluate(in: scope)
    if let index = labels.firstIndex(of: value.text) ?? labels.firstIndex(of: "default") { return index }
    // A value that follows a stale one by steps is still at one of its steps.
    if let input = soleInput, scope.formula(of: input) != nil,
      let index = labels.firstIndex(of: try scope.value(of: input).text)
    {
      return index
    }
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
