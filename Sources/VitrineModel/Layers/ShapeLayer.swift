/// A layer that fills and strokes a path. The line has the defaults of `StrokeStyle`.
open class ShapeLayer: Layer {
  /// The shape, in the layer's coordinates. It may overflow the bounds. It has no implicit animation.
  public final var path: Path? { didSet { didSet(.path, from: oldValue, to: path) } }
  /// The colour of the inside, which is black by default. Set it to nil for an outline alone.
  public final var fillColor: Color? = .black { didSet { didSet(.fillColor, from: oldValue, to: fillColor) } }
  /// A gradient that replaces `fillColor`. Its unit space is the layer's bounds.
  public final var fillGradient: Gradient? { didSet { didSet(.fillGradient, from: oldValue, to: fillGradient) } }
  /// Which parts of a path that crosses itself are filled.
  public final var fillRule = FillRule.nonZero { didSet { didSetFixed(.fillRule, from: oldValue, to: fillRule) } }
  /// The colour of the line. Nil, the default, draws none.
  public final var strokeColor: Color? { didSet { didSet(.strokeColor, from: oldValue, to: strokeColor) } }
  /// A gradient that replaces `strokeColor`. Its unit space is the layer's bounds.
  public final var strokeGradient: Gradient? { didSet { didSet(.strokeGradient, from: oldValue, to: strokeGradient) } }
  /// The share of the path's length at which the stroke starts.
  public final var strokeStart = StrokeStyle().start {
    didSet { didSet(.strokeStart, from: oldValue, to: strokeStart) }
  }
  /// The share of the path's length at which the stroke ends.
  public final var strokeEnd = StrokeStyle().end { didSet { didSet(.strokeEnd, from: oldValue, to: strokeEnd) } }
  /// The line is centred on the path.
  public final var lineWidth = StrokeStyle().lineWidth { didSet { didSet(.lineWidth, from: oldValue, to: lineWidth) } }
  /// The ends of open subpaths and of dashes.
  public final var lineCap = StrokeStyle().lineCap { didSet { didSetFixed(.lineCap, from: oldValue, to: lineCap) } }
  /// The corners of the line.
  public final var lineJoin = StrokeStyle().lineJoin { didSet { didSetFixed(.lineJoin, from: oldValue, to: lineJoin) } }
  /// The longest miter, in line widths, that is not bevelled.
  public final var miterLimit = StrokeStyle().miterLimit {
    didSet { didSet(.miterLimit, from: oldValue, to: miterLimit) }
  }
  /// Alternating drawn and skipped lengths; nil for a solid line. It has no implicit animation.
  public final var lineDashPattern: [Double]? {
    didSet { didSet(.lineDashPattern, from: oldValue, to: lineDashPattern) }
  }
  /// How far into the dash pattern each subpath starts.
  public final var lineDashPhase = StrokeStyle().dashPhase {
    didSet { didSet(.lineDashPhase, from: oldValue, to: lineDashPhase) }
  }

  package override func presentedContent() -> PresentedLayer.Content {
    guard let path, !path.isEmpty else { return .none }
    var shape = PresentedLayer.Shape(path: path)
    shape.fill = paint(fillGradient, fillColor)
    shape.fillRule = fillRule
    let start = strokeStart.clamped(to: 0...1)
    let end = strokeEnd.clamped(to: 0...1)
    if start < end && lineWidth > 0 {
      shape.stroke = paint(strokeGradient, strokeColor)
      shape.strokeStyle = StrokeStyle(
        lineWidth: lineWidth, lineCap: lineCap, lineJoin: lineJoin, miterLimit: miterLimit,
        dashPattern: lineDashPattern ?? [], dashPhase: lineDashPhase, start: start, end: end)
    }
    return .shape(shape)
  }

  private final func paint(_ gradient: Gradient?, _ color: Color?) -> Paint? {
    if let gradient { return .gradient(gradient) }
    if let color, color.alpha > 0 { return .color(color) }
    return nil
  }
}
