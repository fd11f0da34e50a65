import VitrineControl
import VitrineModel

/// What stands inside `${…}`: a small calculation, with no loops and no side effects.
indirect enum Term {
  enum Operator: String {
    case plus = "+"
    case minus = "-"
    case times = "*"
    case over = "/"
    case remainder = "%"
    case equal = "=="
    case unequal = "!="
    case less = "<"
    case atMost = "<="
    case greater = ">"
    case atLeast = ">="
    case and, or
  }

  case constant(Operand)
  case value(Declaration)
  /// A record's field, a list's item, or that field of each of a list's records.
  case part(of: Term, Term)
  case not(Term)
  case operation(Term, Operator, Term)
  case choice(if: Term, Term, else: Term)
  case call(Function, [Term])

  /// The terms directly within it.
  private var parts: [Term] {
    switch self {
    case .constant, .value: []
    case .not(let inner): [inner]
    case .part(let a, let b), .operation(let a, _, let b): [a, b]
    case .choice(let test, let a, let b): [test, a, b]
    case .call(_, let arguments): arguments
    }
  }

  /// The values that it names, as often as it names them.
  var inputs: [Declaration] { if case .value(let input) = self { [input] } else { parts.flatMap { $0.inputs } } }

  /// A problem for each field that it names and a record lacks, where that record has one that is spelt much like it.
  func misspeltFields(in scope: Scope, at place: Place) -> [Problem] {
    guard case .part(let whole, .constant(.text(let field))) = self,
      let slip = (try? whole.evaluate(in: scope, at: place))?.data?.slip(inField: field, at: place)
    else { return parts.flatMap { $0.misspeltFields(in: scope, at: place) } }
    return [slip]
  }

  /// The results that it chooses among and that are written out, so that a check can try each.
  var constantResults: [Operand] {
    switch self {
    case .constant(let result): [result]
    case .choice(_, let a, let b): a.constantResults + b.constantResults
    default: []
    }
  }

  /// `branch` is as for `Expression.evaluate`.
  func evaluate(in scope: Scope, at place: Place, branch: Int?) throws(Problem) -> Operand {
    if let branch, case let results = constantResults, results.indices.contains(branch) { return results[branch] }
    return try evaluate(in: scope, at: place)
  }

  private func evaluate(in scope: Scope, at place: Place) throws(Problem) -> Operand {
    func operand(_ term: Term) throws(Problem) -> Operand { try term.evaluate(in: scope, at: place) }
    switch self {
    case .constant(let operand): return operand
    case .value(let input): return try scope.operand(for: input)
    case .part(let whole, let name): return try operand(whole).part(operand(name), at: place)
    case .not(let inner): return try operand(inner).truth.map { .flag(!$0) } ?? .stale
    case .choice(let test, let a, let b):
      guard let truth = try operand(test).truth else { return .stale }
      return try operand(truth ? a : b)
    case .operation(let a, let sign, let b):
      let left = try operand(a)
      // The right side is not read once the left has decided, so that the left can guard it.
      if (sign == .and && left.truth == false) || (sign == .or && left.truth == true) { return .flag(sign == .or) }
      let right = try operand(b)
      return left.isStale || right.isStale ? .stale : try sign.apply(left, right, in: scope, at: place)
    case .call(let function, let arguments):
      return try function.apply(to: arguments.map(operand), in: scope, at: place)
    }
  }
}

extension Term.Operator {
  fileprivate func apply(_ left: Operand, _ right: Operand, in scope: Scope, at place: Place) throws(Problem) -> Operand
  {
    func numbers(_ combine: (Double, Double) -> Double) throws(Problem) -> Operand {
      guard let a = try left.number(at: place), let b = try right.number(at: place) else { return .stale }
      return Operand(combine(a, b))
    }
    func order(_ holds: (Int) -> Bool) throws(Problem) -> Operand {
      try left.order(against: right, isEquality: self == .equal || self == .unequal, at: place).map { .flag(holds($0)) }
        ?? .stale
    }
    switch self {
    case .and, .or: return .flag(right.truth == true)
    case .plus where left.isWrittenText || right.isWrittenText:
      let joined = try left.text(in: scope, at: place) + right.text(in: scope, at: place)
      guard joined.utf8.count <= Limits.text else { throw place.textTooLong }
      return .text(joined)
    case .plus: return try numbers(+)
    case .minus: return try numbers(-)
    case .times: return try numbers(*)
    case .over: return try numbers(/)
    case .remainder:
      return try numbers { a, b in
        let times = (a / b).withoutBinaryError
        return times.isFinite && times == times.rounded() ? 0 : a - b * times.rounded(.down)
      }
    case .equal: return try order { $0 == 0 }
    case .unequal: return try order { $0 != 0 }
    case .less: return try order { $0 < 0 }
    case .atMost: return try order { $0 <= 0 }
    case .greater: return try order { $0 > 0 }
    case .atLeast: return try order { $0 >= 0 }
    }
  }
}
