/// A layer that fills and strokes a path.
open class ShapeLayer: Layer {
  /// In the layer's coordinates; it may overflow the bounds. It has no implicit animation.
  public final var path: Path? { didSet { didSet(.path, from: oldValue, to: path) } }
  /// Black by default. Set it to nil for an outline alone.
  public final var fillColor: Color? = .black { didSet { didSet(.fillColor, from: oldValue, to: fillColor) } }
  /// Replaces `fillColor`. Its unit space is the layer's bounds.
  public final var fillGradient: Gradient? { didSet { didSet(.fillGradient, from: oldValue, to: fillGradient) } }
  /// Which parts of a path that crosses itself are filled.
  public final var fillRule = FillRule.nonZero { didSet { if fillRule != oldValue { setNeedsDisplay() } } }
  /// Nil, the default, draws no line.
  public final var strokeColor: Color? { didSet { didSet(.strokeColor, from: oldValue, to: strokeColor) } }
  /// Replaces `strokeColor`. Its unit space is the layer's bounds.
  public final var strokeGradient: Gradient? { didSet { didSet(.strokeGradient, from: oldValue, to: strokeGradient) } }
  /// The share of the path's length at which the stroke starts.
  public final var strokeStart = 0.0 { didSet { didSet(.strokeStart, from: oldValue, to: strokeStart) } }
  /// The share of the path's length at which the stroke ends.
  public final var strokeEnd = 1.0 { didSet { didSet(.strokeEnd, from: oldValue, to: strokeEnd) } }
  /// The line is centred on the path.
  public final var lineWidth = 1.0 { didSet { didSet(.lineWidth, from: oldValue, to: lineWidth) } }
  /// The ends of open subpaths and of dashes.
  public final var lineCap = LineCap.butt { didSet { if lineCap != oldValue { setNeedsDisplay() } } }
  /// The corners of the line.
  public final var lineJoin = LineJoin.miter { didSet { if lineJoin != oldValue { setNeedsDisplay() } } }
  /// The longest miter, in line widths, that is not bevelled.
  public final var miterLimit = 10.0 { didSet { didSet(.miterLimit, from: oldValue, to: miterLimit) } }
  /// Alternating drawn and skipped lengths; nil for a solid line.
  public final var lineDashPattern: [Double]? { didSet { if lineDashPattern != oldValue { setNeedsDisplay() } } }
  /// How far into the dash pattern each subpath starts.
  public final var lineDashPhase = 0.0 { didSet { didSet(.lineDashPhase, from: oldValue, to: lineDashPhase) } }

  package override func presentedContent() -> PresentedLayer.Content {
    guard let path, !path.isEmpty else { return .none }
    var shape = PresentedLayer.Shape(path: path)
    shape.fill = paint(fillGradient, fillColor)
    shape.fillRule = fillRule
    let (start, end) = (strokeStart.clamped(to: 0...1), strokeEnd.clamped(to: 0...1))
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

  package override func accessOwn(_ key: PropertyKey, with visitor: inout PropertyVisitor) {
    switch key.field {
    case .path: visitor.visit(&path)
    case .fillColor: visitor.visit(&fillColor)
    case .fillGradient: visitor.visit(&fillGradient)
    case .strokeColor: visitor.visit(&strokeColor)
    case .strokeGradient: visitor.visit(&strokeGradient)
    case .strokeStart: visitor.visit(&strokeStart)
    case .strokeEnd: visitor.visit(&strokeEnd)
    case .lineWidth: visitor.visit(&lineWidth)
    case .miterLimit: visitor.visit(&miterLimit)
    case .lineDashPhase: visitor.visit(&lineDashPhase)
    default: break
    }
  }
}
