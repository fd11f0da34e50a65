/// The glyph outlines of one font file.
public protocol Typeface: AnyObject {
  /// The outline of a glyph, to be filled by the non-zero rule. The em is 1 unit, the origin is the pen's position on
  /// the baseline, and y points down.
  func outline(ofGlyph glyph: UInt32) -> Path

  /// For glyphs that are made of square pixels, how many of those span the em. At a multiple of that size, they are put
  /// on whole pixels of the screen.
  var pixelsPerEm: Int? { get }
}

extension Typeface {
  /// Most glyphs are free outlines.
  public var pixelsPerEm: Int? { nil }
}

/// A glyph with colours of its own, such as an emoji. It is measured as an outline is.
public enum ColorGlyph {
  /// A picture, and the rectangle that it fills.
  case picture(Image, Rect)
  /// Outlines from back to front. One with no colour has the text's.
  case shapes([(outline: Path, color: Color?)])
}

/// Text that has been shaped and broken into lines. Layouts are equal only if they are the same object.
public final class TextLayout: Equatable {
  /// One glyph and the position of its pen, measured from the top left corner of the text's box.
  public struct Glyph: Equatable, Sendable {
    /// An index into `typefaces`.
    public var typeface: Int32
    /// The glyph's number in its typeface.
    public var id: UInt32
    /// Where the pen is on the baseline, in pixels.
    public var position: Point

    public init(typeface: Int32, id: UInt32, position: Point) {
      self.typeface = typeface
      self.id = id
      self.position = position
    }
  }

  /// The typefaces that the glyphs come from.
  public let typefaces: [any Typeface]
  /// The glyphs of all the lines, but for those in colour.
  public let glyphs: [Glyph]
  /// The glyphs in colour, each with the position of its pen.
  public let colorGlyphs: [(glyph: ColorGlyph, position: Point)]
  /// The size of the em.
  public let fontSize: Double
  /// The width of the longest line, and the height of all the lines.
  public let size: Size
  /// The distance from the top of the box to the first baseline.
  public let firstBaseline: Double

  /// Makes a layout. A `Font` does this when it is given text.
  public init(
    typefaces: [any Typeface], glyphs: [Glyph], colorGlyphs: [(glyph: ColorGlyph, position: Point)] = [],
    fontSize: Double, size: Size, firstBaseline: Double
  ) {
    self.typefaces = typefaces
    self.glyphs = glyphs
    self.colorGlyphs = colorGlyphs
    self.fontSize = fontSize
    self.size = size
    self.firstBaseline = firstBaseline
  }

  public static func == (a: TextLayout, b: TextLayout) -> Bool { a === b }
}
