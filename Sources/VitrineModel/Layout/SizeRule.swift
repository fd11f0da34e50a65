// Properties such as `cornerRadius` hold only pixels. A size rule keeps one in proportion to a layer's size: layout runs
// the rule again whenever a length that it was worked out from has changed.

/// A length that a share such as 50% can be a share of.
package enum ShareBasis {
  case parentWidth, parentHeight, ownWidth, ownHeight
  /// The layer's shorter side.
  case ownSide
  /// The shorter side of the nearest layer around it that is not a stack. A stack's size may follow from the share.
  case surroundingSide

  /// In pixels. A root stands in for the parent that it lacks.
  package func length(for layer: Layer) -> Double {
    var measured = isOwn ? layer : layer.superlayer ?? layer
    while self == .surroundingSide, measured.isStack, let parent = measured.superlayer { measured = parent }
    return switch self {
    case .parentWidth, .ownWidth: measured.bounds.width
    case .parentHeight, .ownHeight: measured.bounds.height
    case .ownSide, .surroundingSide: min(measured.bounds.width, measured.bounds.height)
    }
  }

  fileprivate var isOwn: Bool { self == .ownWidth || self == .ownHeight || self == .ownSide }
}

struct SizeRule {
  let id: Int
  let bases: [ShareBasis]
  /// Of the bases, when the rule last ran.
  var lengths: [Double]
  let apply: (Layer) -> Void
}

extension Layer {
  /// Has `apply` run each time that one of `bases` changes from now on, within the transaction that changes it.
  /// It replaces the rule with the same `id`, and with no bases only removes that. Add the layer to its parent first.
  package final func setSizeRule(id: Int, bases: [ShareBasis], apply: @escaping (Layer) -> Void) {
    layoutState.details?.sizeRules.removeAll { $0.id == id }
    guard !bases.isEmpty else { return }
    let rule = SizeRule(id: id, bases: bases, lengths: bases.map { $0.length(for: self) }, apply: apply)
    layoutState.makeDetails().sizeRules.append(rule)
    var ancestor = bases.allSatisfy { $0.isOwn } ? nil : superlayer
    while let layer = ancestor, !layer.layoutState.hasSublayersWithSizeRules {
      layer.layoutState.hasSublayersWithSizeRules = true
      ancestor = layer.isStack ? layer.superlayer : nil
    }
  }

  /// Runs the rules that a change of this layer's size has outdated: its own, and those of the layers that it surrounds.
  final func followSizeRules() {
    runOutdatedSizeRules()
    guard layoutState.hasSublayersWithSizeRules else { return }
    var parents = [self]
    while let parent = parents.popLast() {
      for child in Array(parent.sublayerSequence) + (parent.mask.map { [$0] } ?? []) {
        child.runOutdatedSizeRules()
        if child.isStack && child.layoutState.hasSublayersWithSizeRules { parents.append(child) }
      }
    }
  }

  private func runOutdatedSizeRules() {
    guard let details = layoutState.details else { return }
    for index in details.sizeRules.indices {
      let rule = details.sizeRules[index]
      let lengths = rule.bases.map { $0.length(for: self) }
      guard lengths != rule.lengths else { continue }
      details.sizeRules[index].lengths = lengths
      rule.apply(self)
    }
  }
}
