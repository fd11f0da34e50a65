// The names and methods that After Effects gives to expressions.

import VitrineModel
import VitrineSystem

extension FormulaCompiler {
  private var thisLayer: Reference {
    Reference(kind: .layer, json: property.layer, layer: property.layer, siblings: property.siblings)
  }

  func global(_ name: String) -> Term? {
    switch name {
    case "true", "false": constant(name == "true" ? 1 : 0)
    case "time": .code { Vector($0.moment.readSeconds()) }
    case "thisProperty": .own
    case "thisLayer": .reference(thisLayer)
    case "thisComp":
      .reference(Reference(kind: .composition, json: reader.root, layer: property.layer, siblings: property.siblings))
    default: member(name, of: .own) ?? member(name, of: .reference(thisLayer))
    }
  }

  func member(_ name: String, of owner: Term) -> Term? {
    if case .keyframe(let keyed, let number) = owner { return member(name, ofKeyframe: number, in: keyed) }
    if case .reference(let reference) = owner, reference.kind != .property {
      return figure(name, of: reference).map { constant($0) } ?? reference[.name(name)].map { .reference($0) }
    }
    switch name {
    case "value": return owner
    case "numKeys": return keyed(owner).map { constant(Double($0.times.count)) }
    case "velocity": return method("velocityAtTime", of: owner, argument: .name("time"))
    default: return nil
    }
  }

  func call(_ callee: Syntax, _ arguments: [Syntax]) -> Term? {
    var name: String?
    if case .name(let own) = callee { name = own }
    if case .member(.name("Math"), let own) = callee { name = own }
    if let function = name.flatMap({ Arithmetic.function(named: $0, count: arguments.count) }) {
      return codes(arguments).map { codes in .code { state in function(codes.map { $0(&state) }) } }
    }
    guard arguments.count == 1 else { return nil }
    if name == "framesToTime" || name == "timeToFrames" {
      return term(.call(.name(name == "framesToTime" ? "/" : "*"), [arguments[0], .number(reader.frameRate)]))
    }
    if let name, Self.methods.contains(name) { return method(name, of: .own, argument: arguments[0]) }
    if case .member(let owner, let name) = callee, Self.methods.contains(name) {
      return term(owner).flatMap { method(name, of: $0, argument: arguments[0]) }
    }
    guard case .reference(let owner) = term(callee) else { return nil }
    if case .text(let text) = arguments[0] { return owner[.name(text)].map { .reference($0) } }
    return fixedNumber(arguments[0]).flatMap { owner[.number($0)] }.map { .reference($0) }
  }

  /// A property's values, or nil if the term is no property or cannot be followed.
  func keyed(_ term: Term?) -> Keyed? {
    var target = property
    var value: Varying<Vector>?
    if case .reference(let reference) = term, reference.kind == .property {
      target = reference
      value = reader.vector(of: reference, runsExpression: true)
    } else if case .own = term {
      value = reader.vector(of: property, runsExpression: false)
    }
    let times = reader.keyframes(of: target.json).map { reader.time($0["t"].scalar ?? 0) }
    return reader.spend(parts: times.count) ? value.map { Keyed(value: $0, times: times) } : nil
  }

  private static var methods: [String] { ["valueAtTime", "velocityAtTime", "key", "nearestKey"] }

  private func method(_ name: String, of owner: Term, argument: Syntax) -> Term? {
    guard let keyed = keyed(owner), let argument = code(term(argument)) else { return nil }
    switch name {
    case "valueAtTime":
      return .code { keyed.value.value(atTime: argument(&$0).number) }
    case "velocityAtTime":
      return .code { state in
        let time = argument(&state).number
        return keyed.value.value(atTime: time).combined(with: keyed.value.value(atTime: time - 0.001)) {
          ($0 - $1) * 1000
        }
      }
    case "key":
      return .keyframe(keyed, argument)
    default:
      return .keyframe(keyed) { state in
        let time = argument(&state).number
        let nearest = keyed.times.indices.min { abs(keyed.times[$0] - time) < abs(keyed.times[$1] - time) }
        return Vector(Double(nearest ?? -1) + 1)
      }
    }
  }

  private func member(_ name: String, ofKeyframe number: @escaping Code, in keyed: Keyed) -> Term? {
    let time: (inout State) -> Double = { state in
      let index = Int(number(&state).number.clamped(to: 1...Double(max(1, keyed.times.count)))) - 1
      return keyed.times.isEmpty ? 0 : keyed.times[index]
    }
    return switch name {
    case "index": .code(number)
    case "time": .code { Vector(time(&$0)) }
    case "value": .code { keyed.value.value(atTime: time(&$0)) }
    default: nil
    }
  }

  /// A number that describes a layer or a composition.
  private func figure(_ name: String, of reference: Reference) -> Double? {
    switch (reference.kind, name) {
    case (.composition, "frameDuration"): reader.time(1)
    case (.composition, "width"): reader.compositionSize?.width
    case (.composition, "height"): reader.compositionSize?.height
    case (.layer, "index"): reference.json["ind"].scalar
    case (.layer, "inPoint"): reference.json["ip"].scalar.map { reader.time($0) }
    case (.layer, "outPoint"): reference.json["op"].scalar.map { reader.time($0) }
    case (.layer, "startTime"): reference.json["st"].scalar.map { reader.time($0) }
    case (.layer, "hasParent"): reference.json["parent"].exists ? 1 : 0
    default: nil
    }
  }

  /// The value of something like `index - 1`, which uses no variable and does not change.
  private func fixedNumber(_ syntax: Syntax) -> Int? {
    guard case .formula(let formula) = FormulaCompiler(property, reader: reader).compile(syntax) else { return nil }
    return formula.constant.map { Int($0.number.clamped(to: -1e9...1e9)) }
  }
}
