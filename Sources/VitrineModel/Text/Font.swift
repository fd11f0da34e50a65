/// Typefaces in order of preference, and the shaping that turns text into their glyphs.
public protocol Font: AnyObject {
  /// Shapes `text` and fits it to `box`. Either side of the box may be infinite, to measure the text.
  func layOut(_ text: String, style: TextStyle, in box: Size) -> TextLayout
}

/// Where lines stand between the left and right edges of their box.
public enum TextAlignment: Sendable {
  /// Left for left-to-right text, right for right-to-left text.
  case natural
  case left, center, right
}

/// Which part of text that does not fit is replaced by an ellipsis.
public enum TextTruncation: Sendable {
  case none, start, middle, end
}

/// The direction of a paragraph, which orders its phrases and places its punctuation.
public enum WritingDirection: Sendable {
  /// That of its first letter.
  case natural
  case leftToRight, rightToLeft
}

/// Everything but the font that decides the glyphs and where they go.
public struct TextStyle: Hashable, Sendable {
  /// The size of the em.
  public var fontSize = 36.0
  /// Where each line lies within the width.
  public var alignment = TextAlignment.natural
  /// Whether lines break to fit the width.
  public var isWrapped = false
  /// Where an ellipsis stands for text that does not fit.
  public var truncation = TextTruncation.none
  /// Whether all digits have one width, so that a changing number does not jitter.
  public var usesTabularDigits = false
  /// What is added between letters. It may be negative.
  public var letterSpacing = TextLength()
  /// The distance from one baseline to the next. Nil takes the font's own.
  public var lineHeight: TextLength?
  /// The direction in which a paragraph runs.
  public var direction = WritingDirection.natural
  /// Places on a variable font's axes, by their four-letter names, such as `["wght": 600]`.
  public var variations: [String: Double] = [:]
  /// How many of the screen's pixels one unit of `fontSize` covers. Glyphs that are made of pixels are chosen by it.
  public var pixelScale = 1.0
  /// Whether outlines are fitted to the screen's pixels, for a screen that has no greys to smooth them with.
  public var isHinted = false

  /// One line of 36 pixels, with the font's own spacing.
  public init() {}
}
