import VitrineModel

/// A round lamp in a halo. While its status is unknown it is hollow, so that it differs by more than colour.
///
/// In black and white it is a disc for `ok`, a triangle for `warning`, a cross for `error` and a ring for `unknown`.
public final class StatusLight: Layer {
  /// What a light can say.
  public enum Status: Sendable {
    case ok, warning, error, unknown
  }

  /// What the light says. Setting it fades to the new colour.
  public var status = Status.unknown { didSet { applyColors() } }
  /// The colour for `ok`, which is green by default.
  public var okColor = Color(hex: 0x34D399) { didSet { applyColors() } }
  /// The colour for `warning`, which is amber by default.
  public var warningColor = Color(hex: 0xFBBF24) { didSet { applyColors() } }
  /// The colour for `error`, which is red by default.
  public var errorColor = Color(hex: 0xF87171) { didSet { applyColors() } }
  /// The colour for `unknown`, which is grey by default.
  public var unknownColor = Color(hex: 0x7B8494) { didSet { applyColors() } }

  let halo = Layer()
  let lamp = Layer()
  /// It takes the place of both in black and white.
  private var sign: ShapeLayer?

  public override init() {
    super.init()
    sublayers = [halo, lamp]
    applyColors()
  }

  /// In a stack, a light that has been given no size is about as high as a line of text.
  public override func preferredSize(fitting available: Size) -> Size? {
    guard superlayer is StackLayer, let placement, placement.width == nil, placement.height == nil else { return nil }
    return Size(width: 24, height: 24)
  }

  public override func display() {
    for (disc, share) in [(halo, 1), (lamp, 0.6)] {
      let side = min(bounds.width, bounds.height) * share
      disc.bounds.size = Size(width: side, height: side)
      disc.position = bounds.center
      disc.cornerRadius = side / 2
    }
    lamp.borderWidth = lamp.bounds.width / 6
    halo.isHidden = screenTraits.isMonochrome
    lamp.isHidden = screenTraits.isMonochrome
    sign?.isHidden = !screenTraits.isMonochrome
    if screenTraits.isMonochrome { drawSign() }
  }

  private func drawSign() {
    let sign = sign ?? ShapeLayer()
    if self.sign == nil { addSublayer(sign) }
    self.sign = sign
    // An odd side gives the triangle and the cross a middle pixel.
    let side = max(2 * ((min(bounds.width, bounds.height) - 1) / 2).rounded(.down) + 1, 1)
    let origin = Point(x: (bounds.center.x - side / 2).rounded(.down), y: (bounds.center.y - side / 2).rounded(.down))
    sign.frame = Rect(origin: origin, size: Size(width: side, height: side))
    sign.lineWidth = max((side / 7).rounded(), 1)
    let inner = sign.bounds.insetBy(dx: sign.lineWidth / 2, dy: sign.lineWidth / 2)
    var path = Path()
    switch status {
    case .ok:
      path = Path(ovalIn: sign.bounds)
    case .unknown:
      path = Path(ovalIn: inner)
    case .warning:
      path.move(to: Point(x: side / 2, y: -0.4))
      path.addLine(to: Point(x: side + 0.2, y: side))
      path.addLine(to: Point(x: -0.2, y: side))
      path.closeSubpath()
    case .error:
      for (from, to) in [(inner.minX, inner.maxX), (inner.maxX, inner.minX)] {
        path.move(to: Point(x: from, y: inner.minY))
        path.addLine(to: Point(x: to, y: inner.maxY))
      }
      sign.lineWidth = max((side / 5).rounded(), 1)
    }
    sign.path = path
    sign.lineCap = .round
    sign.fillColor = status == .ok || status == .warning ? color : nil
    sign.strokeColor = sign.fillColor == nil ? color : nil
  }

  private var color: Color {
    switch status {
    case .ok: okColor
    case .warning: warningColor
    case .error: errorColor
    case .unknown: unknownColor
    }
  }

  private func applyColors() {
    setNeedsDisplay()
    let strength = status == .unknown ? 0 : color.alpha
    lamp.backgroundColor = color.withAlphaComponent(strength)
    lamp.borderColor = color.withAlphaComponent(color.alpha - strength)
    halo.backgroundColor = color.withAlphaComponent(strength * 0.22)
  }
}
