/// Where text stands between the top and bottom of its layer.
public enum VerticalAlignment: Sendable {
  case top, center, bottom
}

/// A layer that draws plain text in its bounds. The text has the defaults of `TextStyle`.
open class TextLayer: Layer {
  /// Plain text, in which a newline starts a line.
  public final var string = "" {
    didSet {
      guard didSetFixed(.string, from: oldValue, to: string) else { return }
      marquee.follow(changeFrom: oldValue, to: string)
      invalidateText()
    }
  }
  /// The typefaces to draw in. Nil takes the tree's `defaultFont`.
  public final var font: (any Font)? { didSet { if font !== oldValue { invalidateText() } } }
  /// The size of the em.
  public final var fontSize = TextStyle().fontSize {
    didSet { if didSet(.fontSize, from: oldValue, to: fontSize) { invalidatePreferredSize() } }
  }
  /// A length that keeps `fontSize` in proportion to the screen. Every share is of the screen's shorter side.
  public final var relativeFontSize: Length? { didSet { if relativeFontSize != oldValue { adaptToScreen() } } }
  /// The colour of the text. Nil draws nothing.
  public final var foregroundColor: Color? = .white {
    didSet { didSet(.foregroundColor, from: oldValue, to: foregroundColor) }
  }
  /// Where each line stands between the left and right of the bounds.
  public final var alignmentMode = TextStyle().alignment {
    didSet { didSetFixed(.alignmentMode, from: oldValue, to: alignmentMode) }
  }
  /// Where the lines stand between the top and bottom of the bounds.
  public final var verticalAlignment = VerticalAlignment.top {
    didSet { didSetFixed(.verticalAlignment, from: oldValue, to: verticalAlignment) }
  }
  /// Whether lines break to fit the width.
  public final var isWrapped = TextStyle().isWrapped {
    didSet { if didSetFixed(.isWrapped, from: oldValue, to: isWrapped) { invalidateText() } }
  }
  /// Where an ellipsis replaces text that does not fit. By default such text overflows the bounds.
  public final var truncationMode = TextStyle().truncation {
    didSet { if didSetFixed(.truncationMode, from: oldValue, to: truncationMode) { invalidateText() } }
  }
  /// Whether all digits have one width, so that a changing number does not jitter.
  public final var usesTabularDigits = TextStyle().usesTabularDigits {
    didSet { if didSetFixed(.usesTabularDigits, from: oldValue, to: usesTabularDigits) { invalidateText() } }
  }

  /// What is added between letters, as in `2` or `.ems(0.05)`. It may be negative.
  public final var letterSpacing = TextStyle().letterSpacing {
    didSet { if didSet(.letterSpacing, from: oldValue, to: letterSpacing) { invalidatePreferredSize() } }
  }
  /// The distance from one baseline to the next, as in `.ems(1.4)`. Nil takes the font's own.
  public final var lineHeight = TextStyle().lineHeight {
    didSet { if didSet(.lineHeight, from: oldValue, to: lineHeight) { invalidatePreferredSize() } }
  }
  /// From 1 to 1000, where 400 is regular and 700 is bold. Nil leaves the font as it is.
  public final var fontWeight: Double? {
    didSet { if didSet(.fontWeight, from: oldValue, to: fontWeight) { invalidatePreferredSize() } }
  }
  /// Places on a variable font's axes, by their four-letter names, as in `["wdth": 80]`. `fontWeight` wins over `wght`.
  public final var fontVariations = TextStyle().variations {
    didSet { if didSetFixed(.fontVariations, from: oldValue, to: fontVariations) { invalidateText() } }
  }
  /// The direction of every paragraph.
  public final var writingDirection = TextStyle().direction {
    didSet { if didSetFixed(.writingDirection, from: oldValue, to: writingDirection) { invalidateText() } }
  }
  /// Whether text that is not wrapped, and is wider than the bounds, moves through them again and again. Text that
  /// fits needs no frames. On a still screen the text is truncated instead.
  public final var scrolls = false {
    didSet {
      guard didSetFixed(.scrolls, from: oldValue, to: scrolls) else { return }
      marquee.restart()
      // `display()` is not needed for it, so a transparent layer may sleep.
      follow(
        scrolls ? { [unowned(unsafe) self] in .number(distanceScrolled(at: &$0)) } : nil, for: Self.scrollOffset.key,
        revealsFrom: .visible)
      invalidateText()
    }
  }
  /// How fast the text scrolls, in ems a second.
  public final var scrollSpeed = 2.5 { didSet { didSetFixed(.scrollSpeed, from: oldValue, to: scrollSpeed) } }

  /// A layout of the string, and what it was made for.
  private final class ShapedText {
    let style: TextStyle
    let box: Size
    let layout: TextLayout

    init(style: TextStyle, box: Size, layout: TextLayout) {
      self.style = style
      self.box = box
      self.layout = layout
    }
  }

  // Measuring and drawing use different boxes, so each remembers its own result.
  private final var measured: ShapedText?
  private final var drawn: ShapedText?
  private final var marquee = Marquee()

  private static var scrollOffset: Property<Double> { Property(custom: "scrollOffset") }

  open override func preferredSize(fitting available: Size) -> Size? {
    // A stack that has been sized to this text may have lost a fraction of a pixel when its edges were rounded.
    let room = Size(width: available.width.rounded(.up), height: available.height.rounded(.up))
    measured = shaped(textStyle, in: isConfined ? room : Size(width: .infinity, height: .infinity), reusing: measured)
    guard let size = measured?.layout.size else { return .zero }
    return Size(
      width: min(size.width.rounded(.up), mayScroll ? room.width : .infinity), height: size.height.rounded(.up))
  }

  package override func presentedContent() -> PresentedLayer.Content {
    guard let foregroundColor, let layout = layoutInBounds() else { return .none }
    let spare = bounds.height - layout.size.height
    // Whole pixels keep the baseline as sharp as it is at the top.
    let drop = verticalAlignment == .top ? 0 : (verticalAlignment == .center ? spare / 2 : spare).rounded(.down)
    var text = PresentedLayer.Text(
      layout: layout, origin: Point(x: bounds.minX, y: bounds.minY + drop), color: foregroundColor)
    if case let overflow = overflow(of: layout), overflow > 0 {
      let offset = min(value(of: Self.scrollOffset) ?? 0, overflow.rounded(.up))
      // A line that runs from right to left hangs out at the left.
      let hangsLeft = layout.glyphs.contains { $0.position.x < -overflow / 2 }
      text.origin.x += hangsLeft ? offset : -offset
      text.isClipped = true
    }
    return .text(text)
  }

  package override func adaptToScreen() {
    // The screen's traits and the scale of the design are part of the style, and the tree may supply the font.
    if font == nil { invalidateText() }
    setNeedsDisplay()
    invalidatePreferredSize()
    guard let relativeFontSize, tree != nil else { return }
    fontSize = relativeFontSize.resolved(parent: screenSide, screen: screenSide)
  }

  package override func flexibility(inRow isRow: Bool) -> Flexibility { isConfined ? .adaptable : .fixed }

  private final var isConfined: Bool { isWrapped || truncationMode != .none || scrolls }

  private final var mayScroll: Bool { scrolls && !isWrapped && !screenTraits.isStill }

  private final func layoutInBounds() -> TextLayout? {
    guard !string.isEmpty, bounds.isFinite else { return nil }
    var style = textStyle
    if mayScroll {
      // Text that is going to scroll starts with its first letter in view, however it is aligned.
      measured = shaped(style, in: measured?.box ?? Size(width: .infinity, height: .infinity), reusing: measured)
      if let natural = measured?.layout, overflow(of: natural) > 0 { style.alignment = .natural }
    }
    drawn = shaped(style, in: Size(width: bounds.width, height: bounds.height), reusing: drawn)
    return drawn?.layout
  }

  /// How far the text has to scroll. Half a pixel too much is not worth it.
  private final func overflow(of layout: TextLayout) -> Double {
    mayScroll && layout.size.width - bounds.width > 0.5 ? layout.size.width - bounds.width : 0
  }

  private final func distanceScrolled(at moment: inout Moment) -> Double {
    guard scrollSpeed > 0, let layout = layoutInBounds(), overflow(of: layout) > 0 else {
      marquee.restart()
      return 0
    }
    let rate = (scrollSpeed * fontSize).clamped(to: 0.01...100_000)
    return marquee.stepsTaken(of: min(overflow(of: layout), 1e7).rounded(.up), rate: rate, at: &moment)
  }

  /// How much the layers that scale a whole design enlarge this one.
  private final var pixelScale: Double {
    var scale = 1.0
    var next = superlayer
    while let layer = next {
      if layer.alignsToPixels { scale *= layer.transform.a }
      next = layer.superlayer
    }
    return scale
  }

  private final var textStyle: TextStyle {
    var style = TextStyle()
    style.fontSize = fontSize
    style.alignment = alignmentMode
    style.isWrapped = isWrapped
    style.truncation = mayScroll ? .none : scrolls && truncationMode == .none ? .end : truncationMode
    style.usesTabularDigits = usesTabularDigits
    style.letterSpacing = letterSpacing
    style.lineHeight = lineHeight
    style.direction = writingDirection
    style.variations = fontVariations
    if let fontWeight { style.variations["wght"] = fontWeight }
    style.pixelScale = pixelScale
    style.isHinted = screenTraits.isMonochrome
    return style
  }

  private final func shaped(_ style: TextStyle, in box: Size, reusing last: ShapedText?) -> ShapedText? {
    guard let font = font ?? tree?.defaultFont, fontSize > 0, fontSize.isFinite else { return nil }
    if let last, last.style == style, last.box == box { return last }
    return ShapedText(style: style, box: box, layout: font.layOut(string, style: style, in: box))
  }

  private final func invalidateText() {
    measured = nil
    drawn = nil
    setNeedsDisplay()
    invalidatePreferredSize()
  }
}
