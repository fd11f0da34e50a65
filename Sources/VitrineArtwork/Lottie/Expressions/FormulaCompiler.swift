import VitrineModel
import VitrineSystem

/// Turns an expression into a link to another property, or into arithmetic on properties and the time.
///
/// There is no script engine. Names of layers and properties are looked up here, once, and what is left is a `Varying`
/// like any other. An expression that needs more than that is not run.
final class FormulaCompiler {
  enum Outcome {
    /// The property simply is another one, whatever its type.
    case link(Reference)
    case formula(Varying<Vector>)
  }

  /// One evaluation.
  struct State {
    var moment: Moment
    var variables: [Vector]
  }

  typealias Code = (inout State) -> Vector

  /// What a piece of syntax stands for.
  enum Term {
    case code(Code)
    case reference(Reference)
    /// The property that has the expression, as its keyframes alone make it.
    case own
    /// The keyframe of a property whose number, from 1, the code gives.
    case keyframe(Keyed, Code)
  }

  /// A property with the times of its keyframes.
  struct Keyed {
    let value: Varying<Vector>
    let times: [Double]
  }

  let reader: LottieReader
  let property: Reference
  private var variables: [String: Int] = [:]
  /// The variables that stand for parts of the animation, and so are known before it plays.
  private var aliases: [String: Term] = [:]
  private var branchDepth = 0

  /// Exporters assign the result to this.
  private static var resultName: String { "$bm_rt" }

  init(_ property: Reference, reader: LottieReader) {
    self.property = property
    self.reader = reader
  }

  func compile(_ syntax: Syntax) -> Outcome? {
    guard var last = term(syntax) else { return nil }
    if let slot = variables[Self.resultName] {
      // A branch that assigns nothing leaves the property as it is.
      guard let body = code(last), let own = code(.own) else { return nil }
      last = .code { state in
        state.variables[slot] = own(&state)
        _ = body(&state)
        return state.variables[slot]
      }
    }
    if case .reference(let target) = aliases[Self.resultName] ?? last, target.kind == .property { return .link(target) }
    guard let result = code(aliases[Self.resultName] ?? last) else { return nil }
    let blank = Array(repeating: Vector(0), count: variables.count)
    return .formula(
      Varying { moment in
        var state = State(moment: moment, variables: blank)
        defer { moment = state.moment }
        return result(&state)
      })
  }

  func constant(_ number: Double) -> Term { .code { _ in Vector(number) } }

  /// What works out a term's value, if it has one.
  func code(_ term: Term?) -> Code? {
    switch term {
    case .code(let code): code
    case .keyframe: code(term.flatMap { member("value", of: $0) })
    case .own, .reference: keyed(term).map { keyed in { keyed.value.value(at: &$0.moment) } }
    case nil: nil
    }
  }

  func codes(_ parts: [Syntax]) -> [Code]? {
    let codes = parts.compactMap { code(term($0)) }
    return codes.count == parts.count ? codes : nil
  }

  func term(_ syntax: Syntax) -> Term? {
    guard reader.spend() else { return nil }
    reader.formulaDepth += 1
    defer { reader.formulaDepth -= 1 }
    guard reader.formulaDepth < LottieLimits.nesting else { return nil }
    switch syntax {
    case .number(let number): return constant(number)
    case .text: return nil
    case .name(let name):
      if let slot = variables[name], aliases[name] == nil { return .code { $0.variables[slot] } }
      return aliases[name] ?? global(name)
    case .list(let items):
      return codes(items).map { codes in .code { state in Vector(count: codes.count) { codes[$0](&state).number } } }
    case .member(.name("Math"), "PI"): return constant(.pi)
    case .member(let owner, let name): return term(owner).flatMap { member(name, of: $0) }
    case .element(let owner, let index):
      guard let parts = codes([owner, index]) else { return nil }
      return .code { Vector(parts[0](&$0)[Int(parts[1](&$0).number.clamped(to: -1...4))]) }
    case .call(let callee, let arguments): return call(callee, arguments)
    case .assignment(let name, let value): return term(value).flatMap { assign($0, to: name) }
    case .choice(let condition, let then, let otherwise):
      branchDepth += 1
      defer { branchDepth -= 1 }
      guard let parts = codes([condition, then, otherwise]) else { return nil }
      return .code { parts[parts[0](&$0).number != 0 ? 1 : 2](&$0) }
    case .sequence(let parts): return sequence(parts)
    }
  }

  private func sequence(_ parts: [Syntax]) -> Term? {
    var steps: [Code] = []
    var last = constant(0)
    for part in parts where !part.isEmpty {
      guard let term = term(part) else { return nil }
      if case .code(let step) = term { steps.append(step) }
      last = term
    }
    guard steps.count > 1 || (steps.count == 1 && !last.isCode) else { return last }
    if !last.isCode, let value = code(last) { steps.append(value) }
    return .code { [steps] state in steps.reduce(Vector(0)) { $1(&state) } }
  }

  private func assign(_ value: Term, to name: String) -> Term? {
    // An alias is settled now, so it cannot depend on a branch.
    if case .reference(let target) = value, branchDepth == 0, target.kind != .property || variables[name] == nil {
      aliases[name] = value
      return value
    }
    guard let code = code(value), aliases[name] == nil || branchDepth == 0 else { return nil }
    aliases[name] = nil
    let slot = variables[name] ?? variables.count
    variables[name] = slot
    return .code { state in
      let value = code(&state)
      state.variables[slot] = value
      return value
    }
  }
}

extension FormulaCompiler.Term {
  fileprivate var isCode: Bool { if case .code = self { true } else { false } }
}
