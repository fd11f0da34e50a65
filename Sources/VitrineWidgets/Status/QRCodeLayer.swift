import VitrineModel

/// A QR code in the middle of a white layer. Its squares are whole pixels, so that cameras find sharp edges.
public final class QRCodeLayer: Layer {
  /// The code's rows from the top, in which true is dark. `QRCode` in VitrineAssets makes them from text.
  public var modules: [[Bool]] = [] {
    didSet {
      guard modules != oldValue else { return }
      outline = Self.outline(of: modules)
      setNeedsDisplay()
    }
  }

  /// The colour of the dark squares. The light ones are `backgroundColor`.
  public var foregroundColor = Color.black { didSet { setNeedsDisplay() } }
  /// The least margin, in squares. The standard asks for four.
  public var quietZone = 4 { didSet { setNeedsDisplay() } }

  let squares = ShapeLayer()
  /// The dark squares as a path, in which each is one unit wide.
  private var outline = Path()

  public override init() {
    super.init()
    backgroundColor = .white
    addSublayer(squares)
  }

  public override func display() {
    let count = Double(modules.count)
    let exact = min(bounds.width, bounds.height) / max(1, count + 2 * Double(quietZone))
    let unit = exact < 1 ? exact : exact.rounded(.down)
    let side = unit * count
    squares.frame = Rect(
      x: (bounds.midX - side / 2).rounded(), y: (bounds.midY - side / 2).rounded(), width: side, height: side)
    squares.path = outline.applying(AffineTransform(scaleX: unit, y: unit))
    squares.fillColor = foregroundColor
  }

  private static func outline(of modules: [[Bool]]) -> Path {
    var path = Path()
    for (y, row) in modules.enumerated() {
      for run in row.split(separator: false) {
        path.addRect(Rect(x: Double(run.startIndex), y: Double(y), width: Double(run.count), height: 1))
      }
    }
    return path
  }
}
