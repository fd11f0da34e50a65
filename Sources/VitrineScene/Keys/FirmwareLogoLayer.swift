import VitrineAssets
import VitrineModel

/// Fills the screen, and shows the firmware's logo on the very pixels that the firmware drew it on.
final class FirmwareLogoLayer: Layer {
  static var typeName: String { "firmwareLogo" }

  static var members: LayerType.Members {
    LayerType.Members(key: "fallback") { owner, layer in (owner as? FirmwareLogoLayer)?.fallback.addSublayer(layer) }
  }

  /// What shows while there is no logo.
  private let fallback = Layer()
  /// The screen in the logo's coordinates.
  private let firmwareScreen = Layer()
  private let picture = Layer()
  private var logo: FirmwareLogo?
  /// Clockwise, from the scene's coordinates to the logo's.
  private var turn = Rotation.upright

  override init() {
    super.init()
    firmwareScreen.addSublayer(picture)
    addSublayer(firmwareScreen)
    addSublayer(fallback)
  }

  /// `rotation` is how the output turns the whole scene, which the logo must not follow.
  func show(_ logo: FirmwareLogo, onOutputTurnedBy rotation: Rotation) {
    self.logo = logo
    turn = Rotation(rawValue: (360 + logo.rotation.rawValue - rotation.rawValue) % 360) ?? .upright
    picture.contents = logo.image
    fallback.isHidden = true
    setNeedsDisplay()
  }

  override func display() {
    fallback.frame = bounds
    guard let logo else { return }
    let size = turn.swapsAxes ? Size(width: bounds.height, height: bounds.width) : bounds.size
    // Computed sines are not exact, and would blur the picture.
    let sines: [Double] = [0, 1, 0, -1, 0]
    let sine = sines[turn.rawValue / 90]
    let cosine = sines[turn.rawValue / 90 + 1]
    firmwareScreen.transform = AffineTransform(a: cosine, b: sine, c: -sine, d: cosine, tx: 0, ty: 0)
    firmwareScreen.bounds.size = size
    firmwareScreen.position = bounds.center
    picture.frame = logo.frame(on: size)
  }
}
