// Colours and texts are found by the names that the designer gave: those of the precompositions, the layer, the groups
// and the fill or stroke itself, from the outside in.

import VitrineModel

extension LayerPlan {
  /// The whole name of each colour or each text, once.
  func names(ofTexts: Bool) -> [String] {
    var seen: Set<String> = []
    var found: [String] = []
    forEachNamed(ofTexts: ofTexts) { _, names in
      let whole = names.joined(separator: "/")
      if seen.insert(whole).inserted { found.append(whole) }
    }
    return found
  }

  /// Whether any text that `key` picks lacks a character of `substitute`, in its outlines and its installed font.
  func needsFont(toShow substitute: String, for key: String) -> Bool {
    var isNeeded = false
    forEachNamed(ofTexts: true) { plan, names in
      guard case .text(let text) = plan.content, Substitutions.key(key, fits: names.joined(separator: "/")) else {
        return
      }
      isNeeded = isNeeded || text.needsFont(toShow: substitute)
    }
    return isNeeded
  }

  private func forEachNamed(ofTexts: Bool, within outer: [String] = [], _ visit: (LayerPlan, [String]) -> Void) {
    let outer = outer + (name.map { [$0] } ?? [])
    var own: [[String]?] = ofTexts ? [] : [fill?.names]
    if case .text(let text) = content, ofTexts { own = [text.names] }
    if case .shape(let shape) = content, !ofTexts { own = [shape.fill?.names, shape.stroke?.paint.names] }
    for case let names? in own where !names.isEmpty { visit(self, outer + names) }
    // The colours under a Fill effect do not show.
    guard ofTexts || fill == nil else { return }
    for sublayer in sublayers.reversed() { sublayer.forEachNamed(ofTexts: ofTexts, within: outer, visit) }
    if ofTexts { mask?.forEachNamed(ofTexts: true, within: outer, visit) }
  }

  /// Changes the layers that this plan has made from one set of substitutions to another.
  func replace(_ old: Substitutions, by new: Substitutions, in layer: Layer, within outer: [String] = []) {
    let outer = outer + (name.map { [$0] } ?? [])
    var old = old
    var sublayers = sublayers
    if let fill, case let color = new.color(for: outer + fill.names), color != old.color(for: outer + fill.names) {
      layer.animate(.filters, with: fill.filters(substitute: color))
    }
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
