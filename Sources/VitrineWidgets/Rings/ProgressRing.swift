import VitrineModel

/// An activity ring: a track, and an arc with round caps whose gradient spans what is drawn. Past a full turn, the tip
/// rides over the start and casts a shadow on it.
public final class ProgressRing: RingLayer {
  /// The length of the arc in turns, so 1 is the whole ring; NaN counts as 0. A change eases in on top of any that are
  /// still under way.
  public var progress: Double {
    get { value(of: .ringProgress) ?? 0 }
    set { setValue(newValue.clamped(to: 0...Self.maximumTurns), for: .ringProgress) }
  }

  /// The colours and locations along the arc, from its start to its tip. The gradient's geometry is ignored.
  public var gradient: Gradient { didSet { setNeedsDisplay() } }
  /// Where the arc starts, in radians clockwise from three o'clock. The default is twelve o'clock.
  public var startAngle = -Double.pi / 2 { didSet { setNeedsDisplay() } }
  /// The track's colour. Nil draws no track.
  public var trackColor: Color? = Color(hex: 0xF2F2F7) { didSet { setNeedsDisplay() } }
  /// The seconds that a change of `progress` takes. Zero leaves it to the transaction.
  public var animationDuration = 1.0
  /// Whether there is no reading. Dots then stand in its track.
  public var isStale = false { didSet { if isStale != oldValue { setNeedsDisplay() } } }

  private var staleMark = StaleMark()
  let track = ShapeLayer()
  let arc = ShapeLayer()
  let tip = Layer()
  /// What the circular paths were last built for.
  private var outline: (square: Rect, thickness: Double)?

  private static var maximumTurns: Double { 1e6 }

  /// Makes an empty ring. `diameter` and `thickness` are as in `RingLayer`.
  public init(
    diameter: Double = 250, thickness: Double? = nil,
    gradient: Gradient = Gradient(colors: [RingPalette.darkPurple, RingPalette.lightYellow])
  ) {
    self.gradient = gradient
    super.init(diameter: diameter, thickness: thickness)
    track.fillColor = nil
    arc.fillColor = nil
    arc.lineCap = .round
    sublayers = [track, arc, tip]
  }

  /// Shows `progress` at once, and stops any changes that are under way.
  public func setProgress(_ progress: Double) {
    transaction(disableActions: true) { self.progress = progress }
    removeAnimation(forKey: Property.ringProgress.key.name)
  }

  public override func action(forKey key: PropertyKey) -> Animation? {
    guard key == Property.ringProgress.key else { return super.action(forKey: key) }
    let action = BasicAnimation(.ringProgress)
    action.duration = animationDuration
    action.timingFunction = .easeInEaseOut
    action.isAdditive = true
    return action
  }

  // Everything follows the angle that is on screen, and never the one that the ring is heading for.
  public override func display() {
    let thickness = min(wantedThickness, diameter / 2)
    let square = centeredSquare(side: diameter)
    let radius = (diameter - thickness) / 2
    if outline.map({ $0 != (square, thickness) }) ?? true { layOutCircles(in: square, thickness: thickness) }

    // In black and white, a light track would be the solid part, and a dark gradient the patterned one.
    let isMonochrome = screenTraits.isMonochrome
    track.strokeColor = isMonochrome && trackColor != nil ? StatusPalette.track : trackColor
    track.isHidden = isMonochrome && isStale
    staleMark.show(along: isStale ? track.pathInSuperlayer : nil, thickness: thickness, in: self)

    let turns = isStale ? 0 : progress.clamped(to: 0...Self.maximumTurns)
    let endAngle = startAngle + 2 * .pi * turns
    arc.isHidden = turns == 0 || gradient.colors.isEmpty
    if turns < 1 {
      var path = Path()
      path.addArc(
        center: arc.bounds.center, radius: radius, startAngle: startAngle, endAngle: endAngle, clockwise: true)
      arc.path = path
    } else {
      arc.path = track.path
    }
    arc.strokeColor = gradient.colors.last
    arc.strokeGradient =
      gradient.colors.count < 2 || isMonochrome
      ? nil
      : Gradient(
        type: .conic, colors: gradient.colors, locations: gradient.locations, startPoint: Point(x: 0.5, y: 0.5),
        endPoint: Point(x: 1, y: 0.5), startAngle: startAngle, endAngle: endAngle)
    showTip(turns: turns, heading: Point(angle: endAngle), radius: radius, thickness: thickness)
  }

  private func layOutCircles(in square: Rect, thickness: Double) {
    outline = (square, thickness)
    track.frame = square
    arc.frame = square
    track.lineWidth = thickness
    arc.lineWidth = thickness
    track.path = Path(ovalIn: track.bounds.insetBy(dx: thickness / 2, dy: thickness / 2))
    tip.bounds.size = Size(width: thickness, height: thickness)
    tip.cornerRadius = thickness / 2
    tip.shadowPath = Path(ovalIn: tip.bounds)
    tip.shadowRadius = thickness / 15
  }

  private func showTip(turns: Double, heading: Point, radius: Double, thickness: Double) {
    // Once the two caps meet, the gradient alone would give part of the tip the start's colour.
    let capAngle = Point(x: max(0, radius * radius - thickness * thickness / 4).squareRoot(), y: thickness / 2).angle
    tip.isHidden = arc.isHidden || !(turns > 1 - capAngle / .pi)
    guard !tip.isHidden else { return }
    tip.position = bounds.center + heading * radius
    tip.backgroundColor = gradient.colors.last
    let overlap = thickness / (.pi * diameter)
    tip.shadowOpacity = 0.15 * ((turns - (1 - overlap)) / (overlap / 2)).clamped(to: 0...1)
    // A hundredth of a turn ahead, but never so far that a thin ring's shadow comes loose.
    let lead = min(2 * .pi * radius / 100, thickness / 4)
    tip.shadowOffset = Size(width: -heading.y * lead, height: heading.x * lead)
  }
}

extension Property<Double> {
  /// `ProgressRing.progress`, for explicit animations and presentation values.
  public static var ringProgress: Self { Self(custom: "progress") }
}
