import VitrineModel

/// The row of dots that stands in a bar's or a dial's track when there is no reading, so that it does not look like zero.
struct StaleMark {
  /// It is made when it is first needed.
  private var dots: ShapeLayer?

  /// Lays the dots along `path`, in the coordinates of `widget`, or with nil takes them away.
  mutating func show(along path: Path?, thickness: Double, in widget: Layer) {
    guard path != nil || dots != nil else { return }
    let shape = dots ?? ShapeLayer()
    if dots == nil { widget.addSublayer(shape) }
    dots = shape
    // In black and white they must be bolder than the dots of a pattern, and only a strong colour is solid.
    let isMonochrome = widget.screenTraits.isMonochrome
    let size = max(isMonochrome ? 3 : 2, (thickness / 2).rounded())
    shape.isHidden = path == nil
    shape.path = path
    shape.fillColor = nil
    shape.strokeColor = isMonochrome ? StatusPalette.accent : StatusPalette.secondaryText
    shape.lineWidth = size
    shape.lineCap = .round
    shape.lineDashPattern = [0, 2.5 * size]
  }

  /// The same along the middle of a bar.
  mutating func show(_ isStale: Bool, inBar bar: Layer) {
    let box = bar.bounds
    var line = Path()
    if isStale {
      line.move(to: Point(x: box.minX + box.height / 2, y: box.midY))
      line.addLine(to: Point(x: box.maxX - box.height / 2, y: box.midY))
    }
    show(along: isStale ? line : nil, thickness: box.height, in: bar)
  }
}

extension ShapeLayer {
  var pathInSuperlayer: Path? { path?.applying(AffineTransform(translationX: frame.minX, y: frame.minY)) }
}
