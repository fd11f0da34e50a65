/// A layer that fills its rounded bounds with a gradient. `Gradient` describes the geometry of each type.
open class GradientLayer: Layer {
  /// Whether the colours run along a line, outwards, or round a point.
  public final var type = Gradient.Kind.axial { didSet { didSetFixed(.type, from: oldValue, to: type) } }
  /// Fewer than two colours draw nothing.
  public final var colors: [Color] = [] { didSet { didSet(.colors, from: oldValue, to: colors) } }
  /// Where each colour stands; nil spaces them evenly. Values outside 0...1 are not clamped.
  public final var locations: [Double]? { didSet { didSet(.locations, from: oldValue, to: locations) } }
  /// Where an axial gradient starts, and the centre of the others, in unit space.
  public final var startPoint = Point(x: 0.5, y: 0) { didSet { didSet(.startPoint, from: oldValue, to: startPoint) } }
  /// Where the gradient ends, in unit space.
  public final var endPoint = Point(x: 0.5, y: 1) { didSet { didSet(.endPoint, from: oldValue, to: endPoint) } }
  /// For a conic gradient, the angle of location 0, clockwise from the direction of `endPoint`.
  public final var startAngle = 0.0 { didSet { didSet(.startAngle, from: oldValue, to: startAngle) } }
  /// For a conic gradient, the angle of location 1.
  public final var endAngle = 2 * Double.pi { didSet { didSet(.endAngle, from: oldValue, to: endAngle) } }

  package override func presentedContent() -> PresentedLayer.Content {
    guard colors.count >= 2, (locations?.count ?? .max) >= colors.count else { return .none }
    return .gradient(
      Gradient(
        type: type, colors: colors, locations: locations, startPoint: startPoint, endPoint: endPoint,
        startAngle: startAngle, endAngle: endAngle))
  }
}
