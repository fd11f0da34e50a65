/// An expression that a key or a condition follows. It turns values into a setter, and needs no layer or screen to do so.
final class Formula {
  /// What a formula has come to.
  struct Outcome {
    let value: Value
    /// Nil if it is stale, and the key has nothing to stand for that. The key then counts as left out.
    let setter: Setter?
  }

  /// Its place in `Evaluation.outcomes`.
  let slot: Int
  let expression: Expression
  /// The values that it names.
  let inputs: [Declaration]
  /// Whether it reads a list's item, so that each member has an outcome of its own.
  let readsItem: Bool
  /// What its bindings ask for.
  let easing: Easing
  let key: SceneKey
  /// If it gives a layer its text or its font, that layer's place in `Program.textChecks`.
  var textCheck: Int?

  private let layerType: LayerType?
  private let branchCount: Int

  init(slot: Int, _ expression: Expression, easing: Easing, key: SceneKey, layerType: LayerType?) {
    self.slot = slot
    self.expression = expression
    self.easing = easing
    self.key = key
    self.layerType = layerType
    inputs = expression.inputs
    readsItem = inputs.contains { $0.isItem }
    branchCount = expression.branchCount
  }

  func value(in scope: Scope, branch: Int? = nil) throws(Problem) -> Value {
    try expression.evaluate(in: scope.localized(key.traits.contains(.isDrawnText)), branch: branch)
  }

  /// Problems that leave the rest readable go to the reader's report.
  func outcome(of value: Value, _ reader: Reader) throws(Problem) -> Outcome {
    let report = value.hasUnknown ? Report() : reader.report
    let reader = Reader(assets: reader.assets, report: report, layerType: layerType)
    guard value.hasUnknown else { return Outcome(value: value, setter: try key.read(value, reader)) }
    let setter = try? key.read(value, reader)
    return Outcome(value: value, setter: report.errors.isEmpty ? setter : nil)
  }

  /// What each of its cases gives, where that can be read.
  func branchSetters(in scope: Scope, _ reader: Reader) -> [Setter] {
    (0..<branchCount).compactMap { try? outcome(of: value(in: scope, branch: $0), reader).setter }
  }

  /// Reports the results that the key cannot take, among those that the values do not choose at the moment.
  /// A bad colour for a state that is not showing must be refused now, or else that state would be.
  func checkBranches(in scope: Scope, _ reader: Reader) throws(Problem) {
    guard branchCount > 1 else { return }
    for branch in 0..<branchCount {
      let value = try value(in: scope, branch: branch)
      reader.report.attempt { () throws(Problem) in try outcome(of: value, reader) }
    }
  }
}
