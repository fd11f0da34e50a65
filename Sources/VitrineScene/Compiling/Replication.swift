import VitrineControl
import VitrineModel

/// The layers that one replicator copies, or for the root all of a scene's. It lets a change to a count be checked
/// against the limit without a walk through the scene.
final class Replication {
  /// How many layers there are, as a file counts them and with the parts that widgets are made of.
  struct Count {
    var layers = 0
    var parts = 0
  }

  /// What the replicator's count is given, under any condition.
  let counts: [Expression]
  /// Of one copy, without what lies in `nested`.
  var own = Count()
  var nested: [Replication] = []

  init(counts: [Expression] = []) { self.counts = counts }

  static var tooManyLayers: String {
    "with aliases and replication, the layers are over the limit of "
      + Double(Limits.layers).decimalText(decimals: 0, isGrouped: true)
  }

  /// The most copies that any condition asks for.
  func copies(in scope: Scope) -> Int {
    let most = counts.compactMap { try? $0.evaluate(in: scope).number }.max() ?? 1
    return Int(most.clamped(to: 1...Double(Limits.layers)))
  }

  /// Whether the scene has more layers than a file may have, or more than the tree will make copies up to.
  func isOverLimit(in scope: Scope) -> Bool {
    var hasCopies = false
    let total = total(in: scope, hasCopies: &hasCopies)
    return total.layers > Limits.layers || (hasCopies && total.parts > Limits.layers)
  }

  /// Counts stop just past the limit, so that they cannot overflow.
  private func total(in scope: Scope, hasCopies: inout Bool) -> Count {
    var sum = own
    for replication in nested {
      let inner = replication.total(in: scope, hasCopies: &hasCopies)
      sum.layers += inner.layers
      sum.parts += inner.parts
    }
    let copies = copies(in: scope)
    hasCopies = hasCopies || (copies > 1 && sum.layers > 0)
    func capped(_ count: Int) -> Int { Int(min(Double(count) * Double(copies), Double(Limits.layers + 1))) }
    return Count(layers: capped(sum.layers), parts: capped(sum.parts))
  }
}
