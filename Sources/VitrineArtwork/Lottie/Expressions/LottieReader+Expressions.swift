import VitrineModel
import VitrineSystem

extension LottieReader {
  /// Each expression and each link on the way to a value counts one. The limit also ends a circle.
  private static var maximumLinks: Int { 12 }

  /// What the expression of a property gives. It is nil if there is none, if it only loops, or if it cannot be run.
  func formula(of property: JSON) -> Varying<Vector>? {
    guard let outcome = outcome(of: property) else { return nil }
    switch outcome {
    case .formula(let formula):
      // Results keep to the range of the file's own numbers.
      return formula.map { value in
        Vector(count: value.count) { value[$0].isNaN ? 0 : value[$0].clamped(to: -1e9...1e9) }
      }
    case .link(let target):
      let value = vector(of: target, runsExpression: true)
      if value == nil { omitExpression() }
      return value
    }
  }

  /// The property that a path's expression links it to. Paths have no arithmetic.
  func link(of property: JSON) -> Reference? {
    guard let outcome = outcome(of: property) else { return nil }
    if case .link(let target) = outcome { return target }
    omitExpression()
    return nil
  }

  func omitExpression() { omit("an expression is not run: only loops, links and plain formulas are") }

  private func outcome(of property: JSON) -> FormulaCompiler.Outcome? {
    guard let code = property["x"].utf8, spend(parts: code.count / 16), LoopExpression(code) == nil else { return nil }
    linkCount += 1
    defer { linkCount -= 1 }
    let own = Reference(kind: .property, json: property, layer: layer, siblings: siblings)
    let syntax = linkCount <= Self.maximumLinks ? Syntax(code) : nil
    if syntax?.isEmpty == true { return nil }
    let outcome = syntax.flatMap { FormulaCompiler(own, reader: self).compile($0) }
    if outcome == nil { omitExpression() }
    return outcome
  }

  /// Reads something of another property, as a part of its own layer.
  func following(_ link: Reference, _ read: () -> Void) {
    let outer = layer
    layer = link.layer
    linkCount += 1
    read()
    linkCount -= 1
    layer = outer
  }

  /// A property as formulas see it, in the file's own units; nil if it is not made of numbers.
  func vector(of property: Reference, runsExpression: Bool) -> Varying<Vector>? {
    var result: Varying<Vector>?
    following(property) {
      let json = property.json
      if json["s"].isSet {
        let axes = [json["x"], json["y"]].map { number($0) }
        result = Varying { moment in Vector(count: 2) { axes[$0].value(at: &moment) } }
        return
      }
      let first = keyframes(of: json).first { _ in true }?["s"] ?? stillValue(of: json)
      guard first.scalar != nil else { return }
      switch first.elements.prefix(4).count(where: { _ in true }) {
      case 0, 1: result = number(json, runsExpression: runsExpression).map { Vector($0) }
      case 2, 3:
        result = point(json, runsExpression: runsExpression).map { point in
          Vector(count: 2) { $0 == 0 ? point.x : point.y }
        }
      default:
        result = color(json, runsExpression: runsExpression).map { color in
          Vector(count: 4) { [color.red, color.green, color.blue, 1][$0] }
        }
      }
    }
    return result
  }
}
