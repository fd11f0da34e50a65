import VitrineModel

/// A dial: an arc, open at the bottom, that fills from `minimumValue` to `maximumValue`. Add sublayers to label it.
public final class Gauge: ArcLayer {
  /// What the dial shows. Setting it starts an implicit animation. NaN counts as 0.
  public var value: Double {
    get { self.value(of: .barValue) ?? 0 }
    set { setValue(newValue.isNaN ? 0 : newValue.clamped(to: -1e300...1e300), for: .barValue) }
  }

  /// The value at which the dial is empty.
  public var minimumValue = 0.0 { didSet { setNeedsDisplay() } }
  /// The value at which the dial is full.
  public var maximumValue = 1.0 { didSet { setNeedsDisplay() } }
  /// The angle of the whole track, which is centred on twelve o'clock. A whole turn starts there instead.
  public var sweep = 1.5 * Double.pi { didSet { setNeedsDisplay() } }
  /// Whether there is no reading. Dots then stand in its track.
  public var isStale = false { didSet { if isStale != oldValue { setNeedsDisplay() } } }

  private var staleMark = StaleMark()

  /// Makes an empty dial, 160 pixels across.
  public init() { super.init(diameter: 160) }

  public override func display() {
    let whole = sweep.clamped(to: 0...2 * .pi)
    let start = -.pi / 2 - (whole < 2 * .pi ? whole / 2 : 0)
    bend(track, from: start, through: whole)
    let share = isStale ? 0 : ((value - minimumValue) / (maximumValue - minimumValue)).clamped(to: 0...1)
    bend(arc, from: start, through: whole * share)
    // In black and white the track is dots itself.
    if isStale && screenTraits.isMonochrome { track.isHidden = true }
    staleMark.show(along: isStale ? track.pathInSuperlayer : nil, thickness: track.lineWidth, in: self)
  }
}
