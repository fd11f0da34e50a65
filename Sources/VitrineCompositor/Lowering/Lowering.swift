import VitrineModel
import VitrineRaster

/// Brings display lists up to date with the nodes that have changed.
///
/// From the outside in, a layer is: opacity and mask; the `shouldRasterize` offscreen; `masksToBounds`; the shadow; the
/// offscreen that a shadow is cast from; and its own content and children. Each stage hands a context to the next.
struct Lowering {
  let tools: Tools

  /// `context` is nil below a layer that is not drawn. `isNew` says that it may differ from the last one.
  func update(_ node: Node, in context: Context?, isNew: Bool) {
    node.isListedAsChanged = false
    guard isNew || node.isChanged || isAffectedByDescendants(node) else {
      return updateBranches(of: node, childrenAreNew: false, maskIsNew: false)
    }
    node.isChanged = false
    guard var context, !node.layer.style.isHidden else { return hide(node) }
    let style = node.layer.style
    context.transform = style.toParent.concatenating(context.transform)
    context.tint = context.tint.multiplied(by: style.tint)
    guard style.opacity.byte > 0 && context.transform.isDrawable else { return hide(node) }

    let isPlain = node.mask == nil && !style.masksToBounds && !style.castsShadow && !style.shouldRasterize
    if isPlain && (style.opacity >= 1 || node.isOneElement) {
      if node.effects != nil { node.dropEffects() }
      drawContent(of: node, in: context, opacity: style.opacity)
      updateBranches(of: node, children: node.children.isEmpty ? nil : context, mask: nil)
    } else {
      drawWithEffects(node, in: context)
    }
  }

  /// Offscreens follow their content. A shadow that is cast by the background alone stands while that remains so.
  private func isAffectedByDescendants(_ node: Node) -> Bool {
    guard let effects = node.effects, !node.changedBranches.isEmpty else { return false }
    if node.layer.style.shouldRasterize { return true }
    return node.layer.style.castsShadow && !(effects.hasSilhouette && node.silhouette(tools: tools) != nil)
  }

  private func hide(_ node: Node) {
    updateBranches(of: node, children: nil, mask: nil)
    node.clear()
  }

  func updateBranches(of node: Node, children: Context?, mask: Context?) {
    let childrenAreNew = tools.redoesEverything || node.childContext != children
    let maskIsNew = tools.redoesEverything || node.maskContext != mask
    if childrenAreNew { node.childContext = children }
    if maskIsNew { node.maskContext = mask }
    updateBranches(of: node, childrenAreNew: childrenAreNew, maskIsNew: maskIsNew)
  }

  private func updateBranches(of node: Node, childrenAreNew: Bool, maskIsNew: Bool) {
    if let mask = node.mask, maskIsNew || mask.isListedAsChanged {
      update(mask, in: node.maskContext, isNew: maskIsNew)
    }
    guard !node.changedBranches.isEmpty || childrenAreNew && !node.children.isEmpty else { return }
    let context = node.childContext
    for child in childrenAreNew ? node.children : node.changedBranches where child.index >= 0 {
      update(child, in: context, isNew: childrenAreNew)
    }
    node.changedBranches.removeAll(keepingCapacity: true)
  }

  /// Creates or updates the element in a slot.
  func draw(
    _ slot: Slot, of node: Node, figure: Figure, ink: Ink, alpha: UInt8, in context: Context
  ) {
    if node.elements[slot.rawValue]?.list !== context.list {
      node.elements[slot.rawValue] = Element(in: context.list, order: node.order(of: slot))
    }
    node.elements[slot.rawValue]?.update(figure: figure, ink: ink, alpha: alpha, group: context.group, tools: tools)
  }

  /// Draws a figure in a colour, or empties the slot if there is nothing to see.
  @inline(__always) func draw(
    _ slot: Slot, of node: Node, color: Color, opacity: Double, in context: Context, figure: () -> Figure?
  ) {
    guard color.alpha > 0 else { return node.empty(slot) }
    let tinted = color.multiplied(by: context.tint)
    let alpha = (tinted.alpha.clamped(to: 0...1) * opacity).byte
    guard alpha > 0, let figure = figure() else { return node.empty(slot) }
    draw(slot, of: node, figure: figure, ink: .solid(tinted.packed & 0xFFFFFF), alpha: alpha, in: context)
  }

  /// The same for any paint. A gradient spans the layer's bounds.
  func draw(_ slot: Slot, of node: Node, paint: Paint?, opacity: Double, in context: Context, figure: () -> Figure?) {
    switch paint {
    case nil:
      node.empty(slot)
    case .color(let color):
      draw(slot, of: node, color: color, opacity: opacity, in: context, figure: figure)
    case .gradient(let gradient):
      guard let figure = figure() else { return node.empty(slot) }
      let transform = context.transform.stretching(Size(width: 1, height: 1), over: node.layer.style.bounds)
      let ink = Ink.gradient(gradient, fromUnitSquare: transform, tint: context.tint.withAlphaComponent(1))
      draw(
        slot, of: node, figure: figure, ink: ink, alpha: (context.tint.alpha.clamped(to: 0...1) * opacity).byte,
        in: context)
    }
  }
}

extension Node {
  @inline(__always) func empty(_ slot: Slot) {
    if elements[slot.rawValue] != nil { elements[slot.rawValue] = nil }
  }

  fileprivate func dropEffects() {
    for slot in [Slot.raster, .clip, .shadow, .flattened] { empty(slot) }
    effects = nil
  }

  /// Whether the layer draws at most one element, which can then take the layer's opacity in place of a group.
  fileprivate var isOneElement: Bool {
    guard children.isEmpty else { return false }
    var count =
      (layer.style.backgroundColor.alpha > 0 ? 1 : 0) + (layer.style.hasBorder ? 1 : 0) + (layer.picture == nil ? 0 : 1)
    switch layer.content {
    case .none: break
    case .gradient, .text: count += 1
    case .shape(let shape):
      count += (shape.fill == nil || shape.fill == .color(.clear) ? 0 : 1) + (shape.stroke == nil ? 0 : 1)
    }
    return count <= 1
  }
}
