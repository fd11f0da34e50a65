import VitrineModel

// Boxes around what layers draw, in their own coordinates. Nil stands for nothing.

extension PresentedLayer.Style {
  var box: Box { Box(bounds, radius: cornerRadius, curve: cornerCurve) }
  var castsShadow: Bool {
    shadowOpacity > 0 && shadowColor.alpha > 0 && (shadowOffset.width + shadowOffset.height).isFinite
  }
  var hasBorder: Bool { borderWidth > 0 && borderColor.alpha > 0 }
}

extension Node {
  /// Everything, shadow included.
  func wholeExtent(tools: Tools) -> Rect? {
    if let extent { return extent }
    var whole = contentExtent(tools: tools)
    if layer.style.castsShadow, let source = layer.shadowPath?.boundingBox ?? whole {
      let (reach, offset) = (3 * max(0, layer.style.shadowRadius), layer.style.shadowOffset)
      whole.include(source.offsetBy(dx: offset.width, dy: offset.height).insetBy(dx: -reach, dy: -reach))
    }
    if layer.style.masksToBounds { whole = whole?.intersection(layer.style.bounds) }
    extent = whole
    return whole
  }

  /// Everything that would cast the layer's shadow.
  func contentExtent(tools: Tools) -> Rect? {
    var extent = overflowingExtent(tools: tools)
    var fillsBounds = layer.style.backgroundColor.alpha > 0 || layer.style.hasBorder
    if case .gradient = layer.content { fillsBounds = true }
    if fillsBounds { extent.include(layer.style.bounds) }
    return layer.style.masksToBounds ? extent?.intersection(layer.style.bounds) : extent
  }

  /// The parts that the layer's box does not confine: picture, shape, text and children.
  func overflowingExtent(tools: Tools) -> Rect? {
    var extent: Rect?
    extent.include(layer.picture?.rect)
    switch layer.content {
    case .shape(let shape) where !shape.path.isEmpty:
      let style = shape.strokeStyle
      let spike = max(
        style.lineCap == .square ? 1.5 : 1,
        style.lineJoin == .miter && shape.path.primitive == nil ? style.miterLimit : 1)
      let reach = shape.stroke == nil ? 0 : max(0, style.lineWidth / 2 * spike)
      extent.include(shape.path.boundingBox.insetBy(dx: -reach, dy: -reach))
    case .text(let text):
      extent.include(tools.inkBounds(of: text.layout)?.offsetBy(dx: text.origin.x, dy: text.origin.y))
    default: break
    }
    for child in children where !child.layer.style.isHidden && child.layer.style.toParent.isDrawable {
      extent.include(child.wholeExtent(tools: tools)?.applying(child.layer.style.toParent))
    }
    return extent
  }

  /// What casts the layer's shadow, if that is one evenly covered shape. Any other shadow needs an offscreen.
  func silhouette(tools: Tools) -> (shape: Silhouette, alpha: Double)? {
    if let path = layer.shadowPath { return (.path(path), 1) }
    if isOutlinedByBackground(tools: tools) { return (.box(layer.style.box), 1) }
    guard children.isEmpty, layer.picture == nil, !layer.style.hasBorder else { return nil }
    let background = layer.style.backgroundColor.alpha.clamped(to: 0...1)
    switch layer.content {
    case .none:
      return (.box(layer.style.box), background)
    case .shape(let shape) where background == 0 && shape.stroke == nil && shape.fillRule == .nonZero:
      guard case .color(let fill) = shape.fill, !layer.style.masksToBounds else { return nil }
      return (.path(shape.path), fill.alpha.clamped(to: 0...1))
    default:
      return nil
    }
  }

  /// Whether the background is opaque, and everything else lies within it.
  private func isOutlinedByBackground(tools: Tools) -> Bool {
    guard layer.style.backgroundColor.alpha >= 1 else { return false }
    guard !layer.style.masksToBounds, let rest = overflowingExtent(tools: tools) else { return true }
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
