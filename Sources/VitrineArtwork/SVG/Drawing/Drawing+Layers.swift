import VitrineModel

extension Drawing {
  /// Makes the layers, in the coordinates of the one that they are added to.
  func makeLayer() -> Layer {
    let layer: Layer
    switch content {
    case .group(let members):
      layer = Layer()
      for member in members {
        if case .outline = member.content { continue }
        layer.addSublayer(member.makeLayer())
      }
    case .shape(let shape):
      layer = shape.makeLayer()
    case .picture(let image, let rect):
      layer = Layer()
      layer.bounds = rect
      layer.contents = image
    case .outline:
      return Layer()
    }
    if let clip {
      layer.bounds = clip
      layer.masksToBounds = true
    }
    // With the anchor at the corner of the bounds, this position leaves the transform as the whole mapping.
    layer.anchorPoint = .zero
    layer.position = layer.bounds.origin.applying(transform)
    layer.transform = AffineTransform(a: transform.a, b: transform.b, c: transform.c, d: transform.d, tx: 0, ty: 0)
    layer.opacity = opacity
    if !filters.isEmpty { layer.filters = filters }
    if blendMode != .normal { layer.compositingFilter = blendMode }
    if isIsolated { layer.isIsolated = true }
    if let mask {
      layer.mask = mask.drawing.makeLayer()
      layer.maskMode = mask.mode
    }
    return layer
  }
}

extension Drawing.Shape {
  fileprivate func makeLayer() -> Layer {
    let layer = ShapeLayer()
    // A gradient spans the bounds, so these leave it in the path's coordinates.
    layer.bounds = Rect(x: 0, y: 0, width: 1, height: 1)
    layer.path = path
    layer.fillRule = fillRule
    switch fill {
    case nil: layer.fillColor = nil
    case .color(let color): layer.fillColor = color
    case .gradient(let gradient): layer.fillGradient = gradient
    }
    switch stroke {
    case nil: return layer
    case .color(let color): layer.strokeColor = color
    case .gradient(let gradient): layer.strokeGradient = gradient
    }
    layer.lineWidth = strokeStyle.lineWidth
    layer.lineCap = strokeStyle.lineCap
    layer.lineJoin = strokeStyle.lineJoin
    layer.miterLimit = strokeStyle.miterLimit
    layer.lineDashPattern = strokeStyle.dashPattern.isEmpty ? nil : strokeStyle.dashPattern
    layer.lineDashPhase = strokeStyle.dashPhase
    return layer
  }
}
