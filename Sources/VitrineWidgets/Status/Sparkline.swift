import VitrineModel

/// A small line chart of recent samples, with the newest at the right edge.
public final class Sparkline: Layer {
  /// The samples, oldest first. The last `capacity` are shown, leaving out any that are not finite.
  public var samples: [Double] = [] { didSet { setNeedsDisplay() } }
  /// How many samples span the width.
  public var capacity = 60 { didSet { setNeedsDisplay() } }
  /// The value at the bottom edge; nil follows the lowest sample shown.
  public var minimumValue: Double? { didSet { setNeedsDisplay() } }
  /// The value at the top edge; nil follows the highest sample shown.
  public var maximumValue: Double? { didSet { setNeedsDisplay() } }
  /// The colour of the line and the shading.
  public var color = StatusPalette.accent { didSet { setNeedsDisplay() } }
  /// The strength of the shading below the line, which fades downwards.
  public var fillOpacity = 0.3 { didSet { setNeedsDisplay() } }
  /// The width of the line, in pixels.
  public var lineWidth = 2.0 { didSet { setNeedsDisplay() } }

  let line = ShapeLayer()
  let shading = ShapeLayer()

  public override init() {
    super.init()
    line.fillColor = nil
    line.lineCap = .round
    line.lineJoin = .round
    sublayers = [shading, line]
  }

  /// Adds a sample, and forgets those that no longer show.
  public func append(_ sample: Double) { samples = samples.suffix(max(2, capacity) - 1) + [sample] }

  public override func display() {
    line.frame = bounds
    shading.frame = bounds
    let points = points(in: line.bounds.insetBy(dx: lineWidth / 2, dy: lineWidth / 2))
    guard let first = points.first, let last = points.last else {
      line.path = nil
      shading.path = nil
      return
    }
    var path = Path()
    path.move(to: first)
    // The first point comes again so that a lone sample shows as a dot.
    for point in points.dropFirst(points.count > 1 ? 1 : 0) { path.addLine(to: point) }
    line.path = path
    line.strokeColor = color
    line.lineWidth = lineWidth
    for x in [last.x, first.x] { path.addLine(to: Point(x: x, y: bounds.height)) }
    path.closeSubpath()
    shading.path = fillOpacity > 0 ? path : nil
    shading.fillGradient = Gradient(colors: [fillOpacity, 0].map { color.withAlphaComponent(color.alpha * $0) })
  }

  private func points(in plot: Rect) -> [Point] {
    let slots = max(2, capacity)
    let shown = samples.suffix(slots).filter { $0.isFinite }
    let low = minimumValue ?? shown.min() ?? 0
    let high = maximumValue ?? shown.max() ?? 0
    return shown.enumerated().map { index, sample in
      let height = high == low ? 0.5 : ((sample - low) / (high - low)).clamped(to: 0...1)
      let age = Double(shown.count - 1 - index) / Double(slots - 1)
      return Point(x: plot.maxX - age * plot.width, y: plot.maxY - height * plot.height)
    }
  }
}
