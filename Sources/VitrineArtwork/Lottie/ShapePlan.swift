import VitrineModel

/// What a `ShapeLayer` is to draw.
final class ShapePlan {
  let path: Varying<Path>
  /// About how many vertices the path has at most.
  let vertexCount: Int
  var fill: PaintPlan?
  var fillRule = FillRule.nonZero
  var stroke: StrokePlan?

  init(path: Varying<Path>, vertexCount: Int, fill: PaintPlan? = nil, stroke: StrokePlan? = nil) {
    self.path = path
    self.vertexCount = vertexCount
    self.fill = fill
    self.stroke = stroke
  }

  func makeLayer() -> ShapeLayer {
    let layer = ShapeLayer()
    layer.animate(.path, with: path)
    layer.fillColor = nil
    layer.fillRule = fillRule
    fill?.apply(to: layer, asStroke: false)
    guard let stroke else { return layer }
    stroke.paint.apply(to: layer, asStroke: true)
    layer.animate(.lineWidth, with: stroke.width)
    layer.lineCap = stroke.cap
    layer.lineJoin = stroke.join
    layer.miterLimit = stroke.miterLimit
    if let dashes = stroke.dashes {
      layer.animate(.lineDashPattern, with: dashes.pattern)
      layer.animate(.lineDashPhase, with: dashes.phase)
    }
    return layer
  }
}

/// The colour or gradient of a fill or a stroke.
final class PaintPlan {
  enum Ink {
    case color(Varying<Color>)
    case gradient(Varying<Gradient>)
  }

  private let ink: Ink
  private let opacity: Varying<Double>
  /// The names of its layer, its groups and itself, by which its colour can be replaced.
  let names: [String]

  init(_ ink: Ink, opacity: Varying<Double> = Varying.always(1), names: [String] = []) {
    self.ink = ink
    self.opacity = opacity
    self.names = names
  }

  var isClear: Bool { opacity.constant == 0 }

  /// Its colour made opaque, if it has only one and that never changes.
  var soleColor: Color? { if case .color(let color) = ink { color.constant?.withAlphaComponent(1) } else { nil } }

  /// With a `substitute`, that is painted in place of the ink, at the same opacity.
  func apply(to layer: ShapeLayer, asStroke isStroke: Bool, substitute: Color? = nil) {
    let gradientProperty: Property<Gradient> = isStroke ? .strokeGradient : .fillGradient
    let opacity = opacity
    switch substitute.map({ .color(Varying.always($0)) }) ?? ink {
    case .color(let color):
      let faded = opacity.constant == 1 ? color : Varying { color.value(at: &$0).faded(by: opacity.value(at: &$0)) }
      layer.animate(isStroke ? .strokeColor : .fillColor, with: faded)
      if case .gradient = ink { layer.animate(Property(gradientProperty.key), with: .always(.absent)) }
    case .gradient(let gradient):
      let faded = Varying { moment in
        var result = gradient.value(at: &moment)
        let share = opacity.value(at: &moment)
        if share != 1 { result.colors = result.colors.map { $0.faded(by: share) } }
        return result
      }
      layer.animate(gradientProperty, with: faded)
    }
  }
}

final class StrokePlan {
  let paint: PaintPlan
  let width: Varying<Double>
  var cap = LineCap.butt
  var join = LineJoin.miter
  var miterLimit = 4.0
  var dashes: (pattern: Varying<[Double]>, phase: Varying<Double>)?

  init(_ paint: PaintPlan, width: Varying<Double>) {
    self.paint = paint
    self.width = width
  }
}

extension Color {
  fileprivate func faded(by share: Double) -> Color { withAlphaComponent(alpha * share.clamped(to: 0...1)) }

  /// The colour `share` of the way to `other`.
  func blended(with other: Color, _ share: Double) -> Color {
    Color(
      red: red + (other.red - red) * share, green: green + (other.green - green) * share,
      blue: blue + (other.blue - blue) * share, alpha: alpha + (other.alpha - alpha) * share)
  }
}
