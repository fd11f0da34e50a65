// Colours and texts are found by the names that the designer gave: those of the precompositions, the layer, the groups
// and the fill or stroke itself, from the outside in.

import VitrineModel

extension LayerPlan {
  /// The whole name of each colour or each text, once.
  func names(ofTexts: Bool) -> [String] {
    var seen: Set<String> = []
    var found: [String] = []
    func visit(_ plan: LayerPlan, within outer: [String]) {
      let outer = outer + (plan.name.map { [$0] } ?? [])
      var own: [[String]?] = []
      if case .text(let text) = plan.content, ofTexts { own = [text.names] }
      if case .shape(let shape) = plan.content, !ofTexts { own = [shape.fill?.names, shape.stroke?.paint.names] }
      for case let names? in own where !names.isEmpty {
        let whole = (outer + names).joined(separator: "/")
        if seen.insert(whole).inserted { found.append(whole) }
      }
      for sublayer in plan.sublayers.reversed() { visit(sublayer, within: outer) }
      if let mask = plan.mask, ofTexts { visit(mask, within: outer) }
    }
    visit(self, within: [])
    return found
  }

  /// Changes the layers that this plan has made from one set of substitutions to another.
  func replace(_ old: Substitutions, by new: Substitutions, in layer: Layer, within outer: [String] = []) {
    let outer = outer + (name.map { [$0] } ?? [])
    var old = old
    var sublayers = sublayers
    switch content {
    case .shape(let shape):
      for (paint, isStroke) in [(shape.fill, false), (shape.stroke?.paint, true)] {
        guard let paint, let layer = layer as? ShapeLayer else { continue }
        let color = new.color(for: outer + paint.names)
        if color != old.color(for: outer + paint.names) {
          paint.apply(to: layer, asStroke: isStroke, substitute: color)
        }
      }
    case .text(let text):
      let string = new.text(for: outer + text.names)
      let isNew = string != old.text(for: outer + text.names) || (string != nil && new.font !== old.font)
      guard isNew || new.colors != old.colors else { return }
      if let string { sublayers = text.plans(showing: string, fallback: new.font) }
      if isNew {
        layer.sublayers = sublayers.map { $0.makeLayer() }
        old = Substitutions()
      }
    case .none, .picture:
      break
    }
    for (plan, sublayer) in zip(sublayers, layer.sublayers) { plan.replace(old, by: new, in: sublayer, within: outer) }
    // A matte's colours do not show, and replacing them could change what it lets through.
    if let mask, let maskLayer = layer.mask {
      mask.replace(old.withoutColors, by: new.withoutColors, in: maskLayer, within: outer)
    }
  }
}

extension Substitutions {
  fileprivate var withoutColors: Substitutions { Substitutions(texts: texts, font: font) }
}
