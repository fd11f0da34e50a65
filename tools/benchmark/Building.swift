import VitrineModel

/// Shorthand for building the workloads' trees. Each call adds a sublayer and returns it.
extension Layer {
  @discardableResult func adding<Kind: Layer>(_ layer: Kind, _ frame: Rect, _ configure: (Kind) -> Void = { _ in })
    -> Kind
  {
    layer.frame = frame
    configure(layer)
    addSublayer(layer)
    return layer
  }

  @discardableResult func addBox(_ frame: Rect, radius: Double = 0, color: Color?) -> Layer {
    adding(Layer(), frame) {
      $0.cornerRadius = radius
      $0.backgroundColor = color
    }
  }

  @discardableResult func addGradient(_ frame: Rect, _ colors: UInt32...) -> GradientLayer {
    adding(GradientLayer(), frame) { $0.colors = colors.map { Color(hex: $0) } }
  }

  @discardableResult func addStroke(_ frame: Rect, width: Double, color: Color?, path: Path? = nil) -> ShapeLayer {
    adding(ShapeLayer(), frame) {
      $0.path = path
      $0.fillColor = nil
      $0.strokeColor = color
      $0.lineWidth = width
      $0.lineCap = .round
      $0.lineJoin = .round
    }
  }

  /// (`x`, `y`) is the start of the baseline, or its middle.
  @discardableResult func addText(
    _ text: String, font: any Font, size: Double, color: UInt32, x: Double, y: Double, isCentered: Bool = false
  ) -> TextLayer {
    var style = TextStyle()
    style.fontSize = size
    let line = font.layOut("0", style: style, in: Size(width: .infinity, height: .infinity))
    let frame = Rect(x: isCentered ? x - 186 : x, y: y - line.firstBaseline, width: 372, height: line.size.height)
    return adding(TextLayer(), frame) {
      $0.string = text
      $0.font = font
      $0.fontSize = size
      $0.foregroundColor = Color(hex: color)
      $0.alignmentMode = isCentered ? .center : .left
    }
  }

  func setShadow(_ color: Color, sigma: Double, drop: Double) {
    shadowColor = color
    shadowOpacity = 1
    shadowRadius = sigma
    shadowOffset = Size(width: 0, height: drop)
  }
}

func rect(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> Rect {
  Rect(x: x, y: y, width: width, height: height)
}

func circle(about center: Point, radius: Double) -> Path {
  Path(ovalIn: rect(center.x - radius, center.y - radius, 2 * radius, 2 * radius))
}
