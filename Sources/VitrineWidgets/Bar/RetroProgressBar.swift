import VitrineModel

/// A glossy progress bar in a sunken track, with a shimmer that sweeps along it and pauses.
///
/// `cornerRadius`, `borderWidth` and `backgroundColor` shape and colour the track. Half of the border's width shows.
public final class RetroProgressBar: Layer {
  /// The share of the bar that is filled, in 0...1; NaN counts as 0. Setting it starts an implicit animation.
  public var value: Double {
    get { self.value(of: .barValue) ?? 0 }
    set { setValue(newValue.clamped(to: 0...1), for: .barValue) }
  }

  /// The middle colour of the fill, which is lighter above and darker below.
  public var progressColor = Color(hex: 0x007AFF) { didSet { applyColors() } }
  /// The border's colours, from top to bottom.
  public var borderColors = [Color(white: 0.5), .white] { didSet { applyColors() } }
  /// The seconds between the end of one shimmer and the start of the next.
  public var shimmerPause = 2.9 { didSet { if shimmerPause != oldValue { startShimmer() } } }
  /// Whether there is no reading. Dots then stand in its track.
  public var isStale = false { didSet { if isStale != oldValue { setNeedsDisplay() } } }

  private var staleMark = StaleMark()
  let innerShadow = Layer()
  let border = ShapeLayer()
  let fill = GradientLayer()
  let fillMask = Layer()
  let shimmer = GradientLayer()
  let glare = Layer()
  /// What the track's paths were last built for.
  private var outline: (bounds: Rect, radius: Double, borderWidth: Double)?

  /// How much narrower than the fill the glare and the shimmer are.
  private static var highlightInset: Double { 3 }

  public override init() {
    super.init()
    backgroundColor = .white
    borderWidth = 1
    borderColor = nil
    masksToBounds = true

    innerShadow.shadowOpacity = 0.5
    innerShadow.shadowOffset = Size(width: 0, height: 1)
    border.fillColor = nil
    fill.mask = fillMask
    fillMask.backgroundColor = .black
    shimmer.colors = [0, 0.7, 0].map { Color(white: 1, alpha: $0) }
    shimmer.locations = [1, 1.5, 2]
    shimmer.startPoint = Point(x: 0, y: 0.5)
    shimmer.endPoint = Point(x: 1, y: 0.5)
    shimmer.shadowColor = .white
    shimmer.shadowOpacity = 1
    shimmer.shadowOffset = .zero
    shimmer.shadowRadius = 5
    glare.backgroundColor = Color(white: 1, alpha: 0.3)
    fill.sublayers = [shimmer, glare]
    sublayers = [innerShadow, fill, border]
    applyColors()
    startShimmer()
  }

  /// Shows `value` at once, and stops any change that is under way.
  public func setValue(_ value: Double) {
    transaction(disableActions: true) { self.value = value }
    removeAnimation(forKey: Property.barValue.key.name)
  }

  /// Moves to `value` from wherever the bar is on screen.
  ///
  /// - Parameters:
  ///   - value: From 0 to 1.
  ///   - duration: In seconds.
  ///   - animationType: The curve of the move.
  ///   - completion: Called once: when the fill, glare and shimmer have arrived, or when another change takes over.
  public func setValueWithAnimation(
    _ value: Double, duration: Double = 1, animationType: TimingFunction = .easeInEaseOut,
    completion: (() -> Void)? = nil
  ) {
    guard duration > 0 else { return transaction(completion: completion) { setValue(value) } }
    let isOnScreen = presentationValue(of: .bounds) != nil
    let animation = BasicAnimation(.barValue, from: isOnScreen ? nil : self.value)
    animation.duration = duration
    animation.timingFunction = animationType
    if let completion { animation.animationDidStop = { _ in completion() } }
    setValue(value)
    add(animation, forKey: Property.barValue.key.name)
  }

  // The three widths all follow from one animated value, so they stay in step through interruptions and resizing.
  public override func display() {
    let width = bounds.width
    let height = bounds.height
    let limit = max(0, min(width, height) / 2)
    let radius = min(cornerRadius.clamped(to: 0...Double.infinity), limit)
    let edge = min(borderWidth.clamped(to: 0...Double.infinity), 2 * limit)
    if outline.map({ $0 != (bounds, radius, edge) }) ?? true { layOutTrack(radius: radius, borderWidth: edge) }

    let filled = max(0, width * value.clamped(to: 0...1) - edge)
    // A fill too short for its round ends slides in from the left, instead of being squashed.
    let maskWidth = max(filled, 2 * fillMask.cornerRadius)
    fillMask.frame = Rect(x: edge / 2 + filled - maskWidth, y: edge / 2, width: maskWidth, height: height - edge)
    fill.isHidden = filled == 0 || isStale
    staleMark.show(isStale, inBar: self)
    let highlight = Rect(
      x: (Self.highlightInset + edge) / 2, y: 0, width: max(0, filled - Self.highlightInset),
      height: height / 2)
    shimmer.frame = highlight
    glare.frame = highlight
  }

  private func layOutTrack(radius: Double, borderWidth: Double) {
    outline = (bounds, radius, borderWidth)
    for layer in [innerShadow, border, fill] { layer.frame = bounds }
    let track = Path(roundedRect: border.bounds, cornerRadius: radius)
    // A frame round the track casts its shadow inwards, and the bar's own clip removes the rest.
    var surround = Path(roundedRect: border.bounds.insetBy(dx: -5, dy: -5), cornerRadius: radius)
    surround.append(track.reversed())
    innerShadow.shadowPath = surround
    border.path = track
    border.lineWidth = borderWidth
    fillMask.cornerRadius = max(0, radius - borderWidth / 2)
    shimmer.cornerRadius = radius / 2
    glare.cornerRadius = radius / 2
  }

  private func applyColors() {
    fill.colors = [progressColor.lightened(by: 0.3), progressColor, progressColor.darkened(by: 0.5)]
    border.strokeGradient = borderColors.count > 1 ? Gradient(colors: borderColors) : nil
    border.strokeColor = borderColors.first
  }

  private func startShimmer() {
    let sweep = BasicAnimation(.locations, from: [-1, -0.5, 0], to: [1, 1.5, 2])
    sweep.duration = 1.5
    let fade = BasicAnimation(.opacity, from: 1, to: 0)
    fade.beginTime = sweep.duration
    fade.duration = 0.1
    fade.fillMode = .forwards
    let cycle = AnimationGroup([sweep, fade])
    cycle.duration = sweep.duration + fade.duration + shimmerPause.clamped(to: 0...Double.infinity)
    cycle.repeatCount = .infinity
    cycle.isRemovedOnCompletion = false
    shimmer.add(cycle, forKey: "shimmer")
  }
}

extension Property<Double> {
  /// `RetroProgressBar.value`, for explicit animations and presentation values.
  public static var barValue: Self { Self(custom: "value") }
}
