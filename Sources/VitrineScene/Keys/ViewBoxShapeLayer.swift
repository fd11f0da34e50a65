import VitrineModel

/// A shape whose path and line can be given in units that scale with its bounds.
final class ViewBoxShapeLayer: ShapeLayer {
  /// The rectangle, in the path's units, that is fitted into the middle of the bounds.
  var viewBox: Rect? { didSet { setNeedsDisplay() } }

  override func display() {
    guard let viewBox else { return }
    let scale = min(bounds.width / viewBox.width, bounds.height / viewBox.height)
    let fit = AffineTransform(translationX: bounds.midX, y: bounds.midY).scaledBy(x: scale, y: scale)
    path = path?.applying(fit.translatedBy(x: -viewBox.midX, y: -viewBox.midY))
    lineWidth *= scale
  }
}
