// Boxes around what layers draw, in their own coordinates. They size offscreens, and tell when a shadow needs none. A
// nil box means that nothing is drawn.

import VitrineModel

extension LayerStyle {
  var box: Box { Box(bounds, radius: cornerRadius, curve: cornerCurve) }
  var backgroundAlpha: Double { backgroundColor?.alpha ?? 0 }
}

/// A node's `wholeBounds`, kept until something in its subtree changes.
final class KnownBounds {
  let rect: Rect?

  init(_ rect: Rect?) { self.rect = rect }
}

extension RenderNode {
  /// The box around everything that the subtree draws, shadows included.
  func wholeBounds(resources: RenderResources) -> Rect? {
    if let knownBounds { return knownBounds.rect }
    var whole = filteredBounds(resources: resources)
    if layer.style.castsShadow, let source = layer.style.shadow.path?.boundingBox ?? whole {
      let shadow = layer.style.shadow
      let reach = 3 * max(0, shadow.radius)
      whole.include(source.offsetBy(dx: shadow.offset.width, dy: shadow.offset.height).insetBy(dx: -reach, dy: -reach))
    }
    if layer.style.masksToBounds { whole = whole?.intersection(layer.style.bounds) }
    knownBounds = KnownBounds(whole)
    return whole
  }

  /// The box around everything that would cast the layer's shadow.
  func filteredBounds(resources: RenderResources) -> Rect? {
    let content = contentBounds(resources: resources)
    guard layer.style.hasCompositing, var spread = content else { return content }
    for filter in layer.style.compositing.filters {
      spread = spread.insetBy(dx: -filter.spread.width, dy: -filter.spread.height)
    }
    var bounds: Rect?
    bounds.include(spread)
    return bounds
  }

  /// The box around everything that the layer's filters start from.
  func contentBounds(resources: RenderResources) -> Rect? {
    var bounds = overflowingBounds(resources: resources)
    var fillsBounds = layer.style.backgroundAlpha > 0 || layer.style.hasBorder
    if case .gradient = layer.content { fillsBounds = true }
    if fillsBounds { bounds.include(layer.style.bounds) }
    return layer.style.masksToBounds ? bounds?.intersection(layer.style.bounds) : bounds
  }

  /// The box around the parts that the layer's box does not confine: picture, shape, text and children.
  func overflowingBounds(resources: RenderResources) -> Rect? {
    var bounds: Rect?
    bounds.include(layer.picture?.rect)
    switch layer.content {
    case .shape(let shape) where !shape.path.isEmpty:
      let style = shape.strokeStyle
      let spike = max(
        style.lineCap == .square ? 1.5 : 1,
        style.lineJoin == .miter && shape.path.primitive == nil ? style.miterLimit : 1)
      let reach = shape.stroke == nil ? 0 : max(0, style.lineWidth / 2 * spike)
      bounds.include(shape.path.boundingBox.insetBy(dx: -reach, dy: -reach))
    case .text(let text):
      bounds.include(resources.inkBounds(of: text.layout)?.offsetBy(dx: text.origin.x, dy: text.origin.y))
    case .none, .gradient, .shape: break
    }
    forEachChild { child in
      // The animations of a hidden or transparent layer sleep, so its geometry may be out of date and must not count.
      guard !child.layer.style.isHidden, child.layer.style.opacity > 0, child.layer.toParent.isDrawable else { return }
      bounds.include(child.wholeBounds(resources: resources)?.applying(child.layer.toParent))
    }
    return bounds
  }

  /// What casts the layer's shadow, if that is one evenly covered shape. Any other shadow needs an offscreen.
  func silhouette(resources: RenderResources) -> (shape: Silhouette, alpha: Double)? {
    if let path = layer.style.shadow.path { return (.path(path), 1) }
    guard layer.style.compositing.filters.isEmpty else { return nil }
    if isOutlinedByBackground(resources: resources) { return (.box(layer.style.box), 1) }
    guard !hasChildren, layer.style.contents == nil, !layer.style.hasBorder else { return nil }
    let background = layer.style.backgroundAlpha.clamped(to: 0...1)
    switch layer.content {
    case .none:
      return (.box(layer.style.box), background)
    case .shape(let shape) where background == 0 && shape.stroke == nil && shape.fillRule == .nonZero:
      guard case .color(let fill) = shape.fill, !layer.style.masksToBounds else { return nil }
      return (.path(shape.path), fill.alpha.clamped(to: 0...1))
    case .shape, .gradient, .text:
      return nil
    }
  }

  /// Whether the background is opaque, and everything else lies within it.
  private func isOutlinedByBackground(resources: RenderResources) -> Bool {
    guard layer.style.backgroundAlpha >= 1 else { return false }
    guard !layer.style.masksToBounds, let rest = overflowingBounds(resources: resources) else { return true }
    // A rectangle this far in clears either kind of corner.
    let box = layer.style.box
    let safe = box.rect.insetBy(dx: 0.3 * box.radius, dy: 0.3 * box.radius)
    return rest.minX >= safe.minX && rest.minY >= safe.minY && rest.maxX <= safe.maxX && rest.maxY <= safe.maxY
  }
}

extension Rect? {
  fileprivate mutating func include(_ other: Rect?) {
    guard var other else { return }
    // Such a layer may still draw in part, and nothing is known of where.
    if !other.isFinite { other = Rect.zero.insetBy(dx: -1e12, dy: -1e12) }
    if !other.isEmpty { self = self?.union(other) ?? other }
  }
}
