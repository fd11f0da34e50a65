import VitrineModel

/// A flat bar. `backgroundColor` is its track, and its ends are round unless `cornerRadius` is made smaller.
public final class ProgressBar: Layer {
  /// The share of the bar that is filled, in 0...1; NaN counts as 0. Setting it starts an implicit animation.
  public var value: Double {
    get { self.value(of: .barValue) ?? 0 }
    set { setValue(newValue.clamped(to: 0...1), for: .barValue) }
  }

  /// The fill's colour. Setting it starts an implicit animation.
  public var progressColor: Color {
    get { fill.backgroundColor ?? .clear }
    set { fill.backgroundColor = newValue }
  }

  /// Whether a highlight runs along the fill now and then, to show life while the value stands still.
  public var shimmers: Bool {
    get { !shimmer.isHidden }
    set { shimmer.isHidden = !newValue }
  }

  /// Whether there is no reading. Dots then stand in its track.
  public var isStale = false { didSet { if isStale != oldValue { setNeedsDisplay() } } }

  private var staleMark = StaleMark()
  let fill = Layer()
  let shimmer = GradientLayer()

  public override init() {
    super.init()
    backgroundColor = StatusPalette.track
    cornerRadius = Double(Image.maximumSide)
    progressColor = StatusPalette.accent
    shimmer.colors = [0, 0.55, 0].map { Color(white: 1, alpha: $0) }
    shimmer.locations = [1, 1.3, 1.6]
    shimmer.startPoint = Point(x: 0, y: 0.5)
    shimmer.endPoint = Point(x: 1, y: 0.5)
    shimmers = false
    let sweep = BasicAnimation(.locations, from: [-0.6, -0.3, 0], to: [1, 1.3, 1.6])
    sweep.duration = 1.4
    let cycle = AnimationGroup([sweep])
    cycle.duration = 2.4
    cycle.repeatCount = .infinity
    cycle.isRemovedOnCompletion = false
    shimmer.add(cycle)
    fill.addSublayer(shimmer)
    addSublayer(fill)
  }

  public override func display() {
    let radius = min(cornerRadius, bounds.height / 2).clamped(to: 0...Double.infinity)
    let filled = bounds.width * value.clamped(to: 0...1)
    // A fill shorter than its two corners shrinks to a dot, and so stays inside the track's round end.
    let inset = max(0, radius - filled / 2)
    fill.frame = Rect(x: bounds.minX, y: bounds.minY + inset, width: filled, height: bounds.height - 2 * inset)
    fill.isHidden = filled == 0 || isStale
    staleMark.show(isStale, inBar: self)
    shimmer.frame = fill.bounds
    fill.cornerRadius = radius
    shimmer.cornerRadius = radius
  }
}
