import VitrineModel

/// A round lamp in a halo. While its status is unknown it is hollow, so that it differs by more than colour.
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
  }

  private func applyColors() {
    let color =
      switch status {
      case .ok: okColor
      case .warning: warningColor
      case .error: errorColor
      case .unknown: unknownColor
      }
    let strength = status == .unknown ? 0 : color.alpha
    lamp.backgroundColor = color.withAlphaComponent(strength)
    lamp.borderColor = color.withAlphaComponent(color.alpha - strength)
    halo.backgroundColor = color.withAlphaComponent(strength * 0.22)
  }
}
