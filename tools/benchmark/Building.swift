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
    adding(Layer(), frame) { ($0.cornerRadius, $0.backgroundColor) = (radius, color) }
  }

  @discardableResult func addGradient(_ frame: Rect, _ colors: UInt32...) -> GradientLayer {
    adding(GradientLayer(), frame) { $0.colors = colors.map { Color(hex: $0) } }
  }

  @discardableResult func addStroke(_ frame: Rect, width: Double, color: Color?, path: Path? = nil) -> ShapeLayer {
    adding(ShapeLayer(), frame) {
      ($0.path, $0.fillColor, $0.strokeColor, $0.lineWidth) = (path, nil, color, width)
      ($0.lineCap, $0.lineJoin) = (.round, .round)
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
      ($0.string, $0.font, $0.fontSize, $0.foregroundColor) = (text, font, size, Color(hex: color))
      $0.alignmentMode = isCentered ? .center : .left
    }
  }

  func setShadow(_ color: Color, sigma: Double, drop: Double) {
    (shadowColor, shadowOpacity, shadowRadius, shadowOffset) = (color, 1, sigma, Size(width: 0, height: drop))
  }
}

func rect(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> Rect {
  Rect(x: x, y: y, width: width, height: height)
}

func circle(about center: Point, radius: Double) -> Path {
  Path(ovalIn: rect(center.x - radius, center.y - radius, 2 * radius, 2 * radius))
}
