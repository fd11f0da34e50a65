import VitrineAssets
import VitrineModel

/// A picture file of any kind, read once. It never changes, and makes fresh layers for each place where it is shown.
///
/// `Artwork.load(_:fonts:)` reads one, and an `ArtworkLayer` shows it.
open class Artwork {
  /// Its own size, which gives its proportions. Vector artwork is drawn at whatever size it is shown.
  public let size: Size
  /// What the file has that is not drawn.
  public let omissions: [Omission]
  /// The other files that were read for it.
  public let sources: Sources

  /// The paths of the files that artwork refers to.
  public struct Sources: Sendable {
    /// Pictures in the artwork's own folder or below it.
    public var pictures: [String] = []
    /// Fonts that were found by name.
    public var fonts: [String] = []

    public init() {}
  }

  /// For a subclass, which overrides `makeLayer(tint:)`.
  public init(size: Size, omissions: [Omission] = [], sources: Sources = Sources()) {
    self.size = size
    self.omissions = omissions
    self.sources = sources
  }

  /// The pixels, if the artwork is one still bitmap.
  open var image: Image? { nil }

  /// Whether it is made of shapes, and so stays sharp at any size.
  open var isScalable: Bool { false }

  /// About how many layers `makeLayer(tint:)` makes.
  open var layerCount: Int { 1 }

  /// Its colour with no tint, if it has only one to the eye.
  open var soleColor: Color? { nil }
  /// The same, found only once, since that may look at every pixel.
  private lazy var keptSoleColor = soleColor

  /// How a tint changes the artwork.
  open var tinting: Tinting { keptSoleColor == nil ? .none : .whole }

  /// White or black for artwork that would not be seen on `backdrop`, since it has only that colour. Otherwise nil.
  package func tint(toShowOn backdrop: Color) -> Color? {
    var spread = ColorSpread()
    spread.include(backdrop.withAlphaComponent(1))
    if let sample = image?.sample {
      // An opaque picture has no outline for a tint to show.
      if sample.isOpaque { return nil }
      // One pixel shows that most logos can be seen, which spares the start a look at all the others.
      let pixel = sample.withUnsafePixels { $0.first { $0 >> 24 == 255 } }
      if let pixel { spread.include(Color(hex: pixel & 0xFFFFFF)) }
    }
    guard spread.soleColor != nil, let color = keptSoleColor else { return nil }
    spread.include(color)
    return spread.soleColor.map { $0.red + $0.green + $0.blue < 1.5 ? .white : .black }
  }

  /// Makes layers that draw the artwork in the rectangle of `size` at the origin. They may draw outside it too.
  ///
  /// - Parameter tint: The colour of the parts that have none of their own, if `tinting` is `.marked`.
  open func makeLayer(tint: Color) -> Layer { Layer() }

  /// How long it plays, and its markers. It is nil for artwork that is still.
  open var timeline: Timeline? { nil }

  /// The whole names of the colours that `Substitutions` can replace.
  open var colorNames: [String] { [] }

  /// The same for its texts.
  open var textNames: [String] { [] }

  /// Changes layers that `makeLayer(tint:)` has made from one set of substitutions to another. They start with none.
  open func replace(_ old: Substitutions, by new: Substitutions, in layer: Layer) {}

  /// Whether this substitute has characters that only `Substitutions.font` can give.
  package func needsFont(toShow text: String, for key: String) -> Bool { false }

  /// Finds damage in parts that are decoded only when they show.
  package func verify() throws(AssetError) {}

  /// The ways in which artwork can take a tint.
  public enum Tinting: Sendable {
    /// It has several colours of its own, and keeps them.
    case none
    /// It has one colour, which the tint replaces.
    case whole
    /// It marks the parts that take the tint, as SVG does with `currentColor`.
    case marked
  }
}

/// A part of a file that is not drawn, or not as its author meant.
public struct Omission: Hashable, Sendable {
  /// The line of the file, from 1; or 0 if the message itself says where.
  public let line: Int
  /// What is left out, in words for the user.
  public let message: String

  public init(line: Int = 0, _ message: String) {
    self.line = line
    self.message = message
  }
}
