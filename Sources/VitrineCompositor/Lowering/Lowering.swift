import VitrineModel
import VitrineRaster

/// Brings display lists up to date with the nodes that have changed.
struct Lowering {
  let resources: RenderResources
  let tree: RenderTree

  /// `context` is nil below a layer that is not drawn. `isNew` says that it may differ from the last one.
  func update(_ node: RenderNode, in context: DrawingContext?, isNew: Bool) {
    tree.workCount &+= 1
    node.isListedAsChanged = false
    guard isNew || node.isChanged || isAffectedByDescendants(node) else {
      return updateBranches(of: node, childrenAreNew: false, maskIsNew: false)
    }
    node.isChanged = false
    let layer = node.layer
    guard var context, !layer.style.isHidden else { return hide(node) }
    context.transform = layer.toParent.concatenating(context.transform)
    context.followAlignment(into: layer)
    context.motion = max(context.motion, layer.motion)
    if let tint = layer.tint { context.tint = context.tint.multiplied(by: tint) }
    var opacity = layer.style.opacity
    guard opacity.byte > 0 && context.transform.isDrawable else { return hide(node) }

    if context.isMonochrome {
      context.tint = context.tint.withAlphaComponent(context.tint.alpha.clamped(to: 0...1) * min(opacity, 1))
      opacity = 1
    }
    let effects = EffectList(of: node, isMonochrome: context.isMonochrome)
    if effects.isEmpty || effects.hasOnly(.fade) && node.mask == nil && node.isOneElement {
      if node.effects != nil { node.dropEffects() }
      drawContent(of: node, in: context, opacity: opacity)
      if node.branches != nil { updateBranches(of: node, children: context, mask: nil) }
    } else {
      draw(node, with: effects, in: context)
    }
  }

  /// Offscreens follow their content. A shadow that is cast by the background alone stands while that remains so.
  private func isAffectedByDescendants(_ node: RenderNode) -> Bool {
    guard let effects = node.effects, let list = effects.list, node.branches?.changed.isEmpty == false else {
      return false
    }
    if list.contains(.picture) || list.contains(.filter) { return true }
    return list.contains(.shadow) && !(effects.hasSilhouette && node.silhouette(resources: resources) != nil)
  }

  private func hide(_ node: RenderNode) {
    updateBranches(of: node, children: nil, mask: nil)
    node.clear()
  }

  /// Hands new contexts to a node's children and mask, and updates those that need it.
  func updateBranches(of node: RenderNode, children: DrawingContext?, mask: DrawingContext?) {
    guard let branches = node.branches else { return }
    let childrenAreNew = resources.redoesEverything || branches.childContext != children
    let maskIsNew = resources.redoesEverything || node.effects?.maskContext != mask
    if childrenAreNew { branches.childContext = children }
    if maskIsNew { node.effects?.maskContext = mask }
    updateBranches(of: node, childrenAreNew: childrenAreNew, maskIsNew: maskIsNew)
  }

  private func updateBranches(of node: RenderNode, childrenAreNew: Bool, maskIsNew: Bool) {
    guard let branches = node.branches else { return }
    if let mask = branches.mask, maskIsNew || mask.isListedAsChanged {
      update(mask, in: node.effects?.maskContext, isNew: maskIsNew)
    }
    guard childrenAreNew || !branches.changed.isEmpty else { return }
    let context = branches.childContext
    if childrenAreNew {
      node.forEachChild { update($0, in: context, isNew: true) }
    } else {
      for child in branches.changed where !child.isMask && !child.isRemoved { update(child, in: context, isNew: false) }
    }
    branches.changed.empty()
  }

  /// Creates or updates the element in a slot.
  func draw(
    _ slot: Slot, of node: RenderNode, figure: Figure, ink: Ink, alpha: UInt8, manner: Manner = .area,
    in context: DrawingContext
  ) {
    node.element(in: slot, of: context.list).update(
      figure: figure, ink: ink, alpha: alpha, manner: context.isMonochrome ? manner : .smooth, group: context.group,
      resources: resources)
  }

  /// Draws a figure in a colour, or empties the slot if there is nothing to see.
  @inline(__always) func draw(
    _ slot: Slot, of node: RenderNode, color: Color?, opacity: Double, manner: Manner = .area,
    in context: DrawingContext, figure: () -> Figure?
  ) {
    guard let color, color.alpha > 0 else { return node.empty(slot) }
    let tinted = color.multiplied(by: context.tint)
    let alpha = (tinted.alpha.clamped(to: 0...1) * opacity).byte
    guard alpha > 0, let figure = figure() else { return node.empty(slot) }
    draw(
      slot, of: node, figure: figure, ink: .solid(tinted.packed & 0xFFFFFF), alpha: alpha, manner: manner, in: context)
  }

  /// Does the same for any paint. A gradient spans the layer's bounds.
  func draw(
    _ slot: Slot, of node: RenderNode, paint: Paint?, opacity: Double, manner: Manner, in context: DrawingContext,
    figure: () -> Figure?
  ) {
    switch paint {
    case nil:
      node.empty(slot)
    case .color(let color):
      draw(slot, of: node, color: color, opacity: opacity, manner: manner, in: context, figure: figure)
    case .gradient(let gradient):
      guard let figure = figure() else { return node.empty(slot) }
      let transform = context.transform.stretching(Size(width: 1, height: 1), over: node.layer.style.bounds)
      // The opacity goes into the colours. Applied to dithered pixels, it would round them into bands again.
      let tint = context.tint.withAlphaComponent(context.tint.alpha.clamped(to: 0...1) * opacity)
      let ink = Ink.gradient(gradient, fromUnitSquare: transform, tint: tint)
      draw(slot, of: node, figure: figure, ink: ink, alpha: 255, manner: manner, in: context)
    }
  }
}

extension RenderNode {
  /// Whether the layer draws at most one element, which can then take the layer's opacity in place of a group.
  fileprivate var isOneElement: Bool {
    guard !hasChildren else { return false }
    var count = 0
    if layer.style.backgroundAlpha > 0 { count += 1 }
    if layer.style.hasBorder { count += 1 }
    if layer.style.contents != nil { count += 1 }
    switch layer.content {
    case .none: break
    case .gradient, .text: count += 1
    case .shape(let shape):
      count += (shape.fill == nil || shape.fill == .color(.clear) ? 0 : 1) + (shape.stroke == nil ? 0 : 1)
    }
    return count <= 1
  }
}
