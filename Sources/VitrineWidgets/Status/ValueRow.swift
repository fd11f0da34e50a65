import VitrineModel

/// A label at the left and its value at the right. A value that does not fit loses its middle.
public final class ValueRow: Layer {
  /// The text at the left.
  public let label = TextLayer()
  /// The text at the right.
  public let value = TextLayer()

  /// The font of both texts.
  public var font: (any Font)? { didSet { applyFont() } }
  /// The size of the em of both texts.
  public var fontSize = 24.0 { didSet { applyFont() } }

  private let row = StackLayer(.horizontal)

  public override init() {
    super.init()
    label.foregroundColor = StatusPalette.secondaryText
    value.alignmentMode = .right
    value.truncationMode = .middle
    value.usesTabularDigits = true
    value.placement = Placement(flex: 1)
    row.sublayers = [label, value]
    row.placement = Placement(width: .percent(100))
    addSublayer(row)
    applyFont()
  }

  /// A row is as wide as there is room for, and one line high.
  public override func preferredSize(fitting available: Size) -> Size? { row.preferredSize(fitting: available) }

  private func applyFont() {
    for text in [label, value] {
      text.font = font
      text.fontSize = fontSize
    }
    row.spacing = Length(pixels: fontSize / 2)
    invalidatePreferredSize()
  }
}
