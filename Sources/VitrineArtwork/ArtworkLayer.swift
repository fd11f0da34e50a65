import VitrineModel

/// Shows artwork in its bounds, by default as large as fits in proportion. The artwork is clipped to its own box.
///
///     let logo = ArtworkLayer(try Artwork.load("logo.svg"))
///     logo.frame = Rect(x: 0, y: 0, width: 200, height: 200)
public final class ArtworkLayer: Layer {
  /// What is shown.
  public let artwork: Artwork

  /// The colour of an SVG's `currentColor`, or of the whole of artwork that has only one. Other artwork ignores it.
  /// With nil, artwork keeps its colours, and `currentColor` is black.
  public var tintColor: Color? {
    get { value(of: .tintColor) }
    set { setValue(newValue.animatedValue, for: Property(Property.tintColor.key)) }
  }

  /// It holds the drawing, and clips it.
  private let box = Layer()
  private var drawing: Layer
  /// It shows the tint through the drawing, which is then its mask.
  private var stencil: Layer?
  private var shownTint: Color?
  private lazy var tinting = artwork.tinting

  /// Makes a layer of the artwork's own size.
  public init(_ artwork: Artwork) {
    self.artwork = artwork
    drawing = artwork.makeLayer(tint: .black)
    super.init()
    frame = Rect(origin: .zero, size: artwork.size)
    contentsGravity = .resizeAspect
    box.frame = frame
    box.masksToBounds = artwork.isScalable
    box.keepsPixels = artwork.isScalable && artwork.isStill
    box.isIsolated = true
    box.addSublayer(drawing)
    contentsLayer = box
  }

  public override func display() {
    let tint = tintColor
    guard tint != shownTint else { return }
    shownTint = tint
    switch tinting {
    case .none:
      break
    case .marked:
      drawing = artwork.makeLayer(tint: tint ?? .black)
      box.sublayers = [drawing]
    case .whole:
      let stencil = stencil ?? Layer()
      self.stencil = stencil
      stencil.frame = box.bounds
      stencil.backgroundColor = tint
      stencil.mask = tint == nil ? nil : drawing
      box.sublayers = [tint == nil ? drawing : stencil]
    }
  }

  // A tint that comes or goes has no colour to ease from or to.
  public override func action(forKey key: PropertyKey) -> Animation? {
    key == Property.tintColor.key && (shownTint == nil || tintColor == nil) ? nil : super.action(forKey: key)
  }
}

extension Property<Color> {
  /// An `ArtworkLayer`'s `tintColor`.
  public static var tintColor: Self { Self(custom: "tintColor") }
}
