/// Where text stands between the top and bottom of its layer.
public enum VerticalAlignment: Sendable {
  case top, center, bottom
}

/// A layer that draws plain text in its bounds.
open class TextLayer: Layer {
  /// Plain text, in which a newline starts a line.
  public final var string = "" { didSet { if string != oldValue { invalidateText() } } }
  /// With no font, nothing is drawn.
  public final var font: (any Font)? { didSet { if font !== oldValue { invalidateText() } } }
  /// The size of the em.
  public final var fontSize = 36.0 {
    didSet { if didSet(.fontSize, from: oldValue, to: fontSize) { invalidatePreferredSize() } }
  }
  /// Keeps `fontSize` in proportion to the screen. Every share is of the screen's shorter side.
  public final var relativeFontSize: Length? { didSet { if relativeFontSize != oldValue { adaptToScreen() } } }
  /// Nil draws nothing.
  public final var foregroundColor: Color? = .white {
    didSet { didSet(.foregroundColor, from: oldValue, to: foregroundColor) }
  }
  /// Where each line stands between the left and right of the bounds.
  public final var alignmentMode = TextAlignment.natural {
    didSet { if alignmentMode != oldValue { setNeedsDisplay() } }
  }
  /// Where the lines stand between the top and bottom of the bounds.
  public final var verticalAlignment = VerticalAlignment.top {
    didSet { if verticalAlignment != oldValue { setNeedsDisplay() } }
  }
  /// Whether lines break to fit the width.
  public final var isWrapped = false { didSet { if isWrapped != oldValue { invalidateText() } } }
  /// Where an ellipsis replaces text that does not fit. By default such text overflows the bounds.
  public final var truncationMode = TextTruncation.none {
    didSet { if truncationMode != oldValue { invalidateText() } }
  }
  /// Whether all digits have one width, so that a changing number does not jitter.
  public final var usesTabularDigits = false { didSet { if usesTabularDigits != oldValue { invalidateText() } } }

  private typealias Shaped = (style: TextStyle, box: Size, layout: TextLayout)
  // Measuring and drawing use different boxes, so each remembers its own result.
  private final var measured: Shaped?
  private final var drawn: Shaped?

  open override func preferredSize(fitting available: Size) -> Size? {
    measured = shaped(in: isConfined ? available : Size(width: .infinity, height: .infinity), reusing: measured)
    guard let size = measured?.layout.size else { return .zero }
    return Size(width: size.width.rounded(.up), height: size.height.rounded(.up))
  }

  package override func presentedContent() -> PresentedLayer.Content {
    guard !string.isEmpty, let foregroundColor, bounds.isFinite else { return .none }
    drawn = shaped(in: Size(width: bounds.width, height: bounds.height), reusing: drawn)
    guard let layout = drawn?.layout else { return .none }
    let spare = bounds.height - layout.size.height
    // Whole pixels keep the baseline as sharp as it is at the top.
    let drop = verticalAlignment == .top ? 0 : (verticalAlignment == .center ? spare / 2 : spare).rounded(.down)
    let origin = Point(x: bounds.minX, y: bounds.minY + drop)
    return .text(PresentedLayer.Text(layout: layout, origin: origin, color: foregroundColor))
  }

  package override func adaptToScreen() {
    guard let relativeFontSize, tree != nil else { return }
    fontSize = relativeFontSize.resolved(parent: screenSide, screen: screenSide)
  }

  package override func appetite(inRow isRow: Bool) -> Appetite { isConfined ? .adaptable : .fixed }

  private final var isConfined: Bool { isWrapped || truncationMode != .none }

  private final func shaped(in box: Size, reusing last: Shaped?) -> Shaped? {
    guard let font, fontSize > 0, fontSize.isFinite else { return nil }
    var style = TextStyle()
    style.fontSize = fontSize
    style.alignment = alignmentMode
    style.isWrapped = isWrapped
    style.truncation = truncationMode
    style.usesTabularDigits = usesTabularDigits
    if let last, last.style == style, last.box == box { return last }
    return (style, box, font.layOut(string, style: style, in: box))
  }

  private final func invalidateText() {
    (measured, drawn) = (nil, nil)
    setNeedsDisplay()
    invalidatePreferredSize()
  }

  package override func accessOwn(_ key: PropertyKey, with visitor: inout PropertyVisitor) {
    switch key.field {
    case .fontSize: visitor.visit(&fontSize)
    case .foregroundColor: visitor.visit(&foregroundColor)
    default: break
    }
  }
}
