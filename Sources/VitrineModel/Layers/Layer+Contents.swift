extension Layer {
  /// Layers that stand in for `contents`, such as vector artwork.
  ///
  /// The size of their bounds is the picture's size, and they are scaled into place by `contentsGravity`. They become
  /// the rearmost sublayer, which no layout moves.
  public final var contentsLayer: Layer? {
    get { layoutState.details?.contentsLayer.flatMap { $0.superlayer === self ? $0 : nil } }
    set {
      guard newValue !== contentsLayer else { return }
      contentsLayer?.removeFromSuperlayer()
      layoutState.makeDetails().contentsLayer = newValue
      if let newValue {
        newValue.isPinned = true
        newValue.zPosition = -.greatestFiniteMagnitude
        insertSublayer(newValue, at: 0)
      }
      setNeedsDisplay()
      invalidatePreferredSize()
    }
  }

  /// The size of `contents` or `contentsLayer`, before it is placed.
  final var contentsSize: Size? { contents?.size ?? contentsLayer?.bounds.size }

  /// Fits `contentsLayer` to the bounds as they stand, which are the presented ones during a frame.
  final func placeContentsLayer() {
    guard let layer = contentsLayer else { return }
    let size = layer.bounds.size
    let place = contentsGravity.rect(for: size, in: bounds)
    layer.transform = AffineTransform(scaleX: place.width / size.width, y: place.height / size.height)
    layer.position = place.center
    layer.magnificationFilter = magnificationFilter
  }
}
