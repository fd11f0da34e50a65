import VitrineModel

/// A ring that shows progress, and then grows into a window on a picture until all of it shows.
public final class CircularLoader: Layer {
  /// How far the loader has got.
  public enum State: Sendable {
    case loading, revealing, revealed
  }

  /// What is revealed. It fills the loader, and may be given sublayers or another `contentsGravity`.
  public let content = Layer()
  /// It becomes `revealed` in the frame in which all of the picture shows.
  public private(set) var state = State.loading

  /// The picture in `content`.
  public var image: Image? {
    get { content.contents }
    set { content.contents = newValue }
  }

  /// The share of the ring that is drawn, in 0...1; NaN counts as 0. Setting it starts an implicit animation.
  public var progress = 0.0 {
    didSet {
      progress = progress.clamped(to: 0...1)
      if state == .loading { ring.strokeEnd = progress }
    }
  }

  /// The ring's colour while loading.
  public var ringColor = Color(red: 1, green: 0, blue: 0) { didSet { setNeedsDisplay() } }
  /// The distance from the centre to the middle of the ring's line.
  public var ringRadius = 20.0 { didSet { setNeedsDisplay() } }
  /// The width of the ring's line while loading.
  public var ringWidth = 2.0 { didSet { setNeedsDisplay() } }
  /// The seconds that `reveal` takes.
  public var revealDuration = 1.0

  let ring = ShapeLayer()

  public override init() {
    super.init()
    content.contentsGravity = .resizeAspectFill
    content.masksToBounds = true
    ring.fillColor = nil
    addSublayer(content)
    reset()
  }

  /// Makes the ring the mask of `content`, and grows it until everything shows. It does nothing unless the loader is
  /// still loading.
  ///
  /// - Parameter completion: Called once, with whether this call's reveal ran to its end.
  public func reveal(completion: ((_ finished: Bool) -> Void)? = nil) {
    guard state == .loading else { return transaction(completion: { completion?(false) }, {}) }
    state = .revealing
    setRing(strokeEnd: 1, growth: 1)
    content.mask = ring
    content.isHidden = false
    guard revealDuration > 0 else { return transaction(completion: { completion?(true) }, {}) }
    let animation = BasicAnimation(.growth, from: 0)
    animation.duration = revealDuration
    animation.timingFunction = .easeInEaseOut
    animation.animationDidStop = completion
    // It eases a change of state, so a paused loader shows the end of it, as it does of any other change.
    addAction(animation, forKey: "reveal")
  }

  /// Hides the picture and empties the ring, at once, so that the loader can be used again.
  public func reset() {
    removeAnimation(forKey: "reveal")
    state = .loading
    progress = 0
    setRing(strokeEnd: 0, growth: 0)
    content.isHidden = true
    addSublayer(ring)
  }

  // The path and the line width both follow from `growth` and the present bounds, so a resize cannot disturb them.
  public override func display() {
    content.frame = bounds
    let growth = value(of: .growth) ?? 0
    if growth >= 1 {
      state = .revealed
      content.mask = nil
      return
    }
    // The line ends as wide as the circle, so that its inner edge closes on the centre.
    let finalRadius = Point(x: bounds.width, y: bounds.height).length / 2
    let radius = ringRadius + (finalRadius - ringRadius) * growth
    ring.frame = state == .loading ? bounds : content.bounds
    let center = ring.bounds.center
    ring.path = Path(ovalIn: Rect(x: center.x - radius, y: center.y - radius, width: 2 * radius, height: 2 * radius))
    ring.lineWidth = ringWidth + (2 * finalRadius - ringWidth) * growth
    ring.strokeColor = state == .loading ? ringColor : .black
  }

  private func setRing(strokeEnd: Double, growth: Double) {
    transaction(disableActions: true) {
      ring.strokeEnd = strokeEnd
      setValue(growth, for: .growth)
    }
    ring.removeAllAnimations()
    setNeedsDisplay()
  }
}

extension Property<Double> {
  /// How far the reveal has got, from 0 for the ring to 1 for the whole picture.
  fileprivate static var growth: Self { Self(custom: "growth") }
}
