extension Layer {
  /// The bounding box in the superlayer's coordinates. Setting it changes `position` and the size of `bounds`.
  ///
  /// Under a transform that skews or turns other than by quarters, the size that you set becomes that of the bounds.
  public final var frame: Rect {
    get { transform == .identity ? untransformedFrame : bounds.applying(transformToSuperlayer) }
    set {
      if transform == .identity {
        untransformedFrame = newValue
        return
      }
      let isUpright = (transform.b == 0 && transform.c == 0) || (transform.a == 0 && transform.d == 0)
      bounds.size = newValue.applying((isUpright ? transform.inverted() : nil) ?? .identity).size
      let center = Point(x: (0.5 - anchorPoint.x) * bounds.width, y: (0.5 - anchorPoint.y) * bounds.height)
      position = newValue.center - center.applying(transform)
    }
  }

  /// The frame as it would be with no transform. Layout sets this, so that a turning layer keeps its size.
  final var untransformedFrame: Rect {
    get { Rect(origin: position - anchorOffset, size: Size(width: bounds.width, height: bounds.height)) }
    set {
      bounds.size = Size(width: newValue.width, height: newValue.height)
      position = Point(x: newValue.minX, y: newValue.minY) + anchorOffset
    }
  }

  private var anchorOffset: Point { Point(x: anchorPoint.x * bounds.width, y: anchorPoint.y * bounds.height) }

  final var transformToSuperlayer: AffineTransform {
    let anchor = Point(x: bounds.minX, y: bounds.minY) + anchorOffset
    var result = transform
    result.tx += position.x - (transform.a * anchor.x + transform.c * anchor.y)
    result.ty += position.y - (transform.b * anchor.x + transform.d * anchor.y)
    return result
  }

  /// Converts a point from another layer's coordinates; nil means the screen's. It is NaN if this layer is flattened.
  public final func convert(_ point: Point, from layer: Layer?) -> Point { point.applying(Self.mapping(layer, self)) }

  /// Converts a point to another layer's coordinates; nil means the screen's. It is NaN if that layer is flattened.
  public final func convert(_ point: Point, to layer: Layer?) -> Point { point.applying(Self.mapping(self, layer)) }

  /// The bounding box, in this layer's coordinates, of a rectangle in another's.
  public final func convert(_ rect: Rect, from layer: Layer?) -> Rect { rect.applying(Self.mapping(layer, self)) }

  /// The bounding box, in another layer's coordinates, of a rectangle in this one's.
  public final func convert(_ rect: Rect, to layer: Layer?) -> Rect { rect.applying(Self.mapping(self, layer)) }

  private static func mapping(_ source: Layer?, _ target: Layer?) -> AffineTransform {
    func lineage(_ layer: Layer?) -> [Layer] { layer.map { Array(sequence(first: $0) { $0.superlayer }) } ?? [] }
    func combined(_ layers: [Layer]) -> AffineTransform {
      layers.reduce(.identity) { $0.concatenating($1.transformToSuperlayer) }
    }
    var up = lineage(source)
    var down = lineage(target)
    while let shared = up.last, shared === down.last {
      up.removeLast()
      down.removeLast()
    }
    return combined(up).concatenating(combined(down).inverted() ?? AffineTransform(scaleX: .nan, y: .nan))
  }

  /// The frontmost visible layer, this one or a descendant, that contains `point` by its model values.
  ///
  /// - Parameter point: A point in the superlayer's coordinates.
  public final func hitTest(_ point: Point) -> Layer? {
    // A layer goes back on the stack beneath its sublayers, to be the answer if none of them is.
    var stack = [(layer: self, point: point, isHit: false)]
    while let (layer, outer, isHit) = stack.popLast() {
      if isHit { return layer }
      guard !layer.isHidden, layer.opacity > 0, let inverse = layer.transformToSuperlayer.inverted() else { continue }
      let point = outer.applying(inverse)
      if layer.contains(point) { stack.append((layer, point, true)) } else if layer.masksToBounds { continue }
      let backToFront = layer.sublayerSequence.sorted { $0.sortableZPosition < $1.sortableZPosition }
      for sublayer in backToFront { stack.append((sublayer, point, false)) }
    }
    return nil
  }
}
