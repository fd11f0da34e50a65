/// A layer that fills its rounded bounds with a gradient. `Gradient` has the defaults, and describes each type.
open class GradientLayer: Layer {
  /// Whether the colours run along a line, outwards, or round a point.
  public final var type = Gradient(colors: []).type { didSet { didSetFixed(.type, from: oldValue, to: type) } }
  /// Fewer than two colours draw nothing.
  public final var colors: [Color] = [] { didSet { didSet(.colors, from: oldValue, to: colors) } }
  /// Where each colour stands; nil spaces them evenly. Values outside 0...1 are not clamped.
  public final var locations: [Double]? { didSet { didSet(.locations, from: oldValue, to: locations) } }
  /// Where an axial gradient starts, and the centre of the others, in unit space.
  public final var startPoint = Gradient(colors: []).startPoint {
    didSet { didSet(.startPoint, from: oldValue, to: startPoint) }
  }
  /// Where the gradient ends, in unit space.
  public final var endPoint = Gradient(colors: []).endPoint {
    didSet { didSet(.endPoint, from: oldValue, to: endPoint) }
  }
  /// For a conic gradient, the angle of location 0, clockwise from the direction of `endPoint`.
  public final var startAngle = Gradient(colors: []).startAngle {
    didSet { didSet(.startAngle, from: oldValue, to: startAngle) }
  }
  /// For a conic gradient, the angle of location 1.
  public final var endAngle = Gradient(colors: []).endAngle {
    didSet { didSet(.endAngle, from: oldValue, to: endAngle) }
  }

  package override func presentedContent() -> PresentedLayer.Content {
    guard colors.count >= 2, (locations?.count ?? .max) >= colors.count else { return .none }
    return .gradient(
      Gradient(
        type: type, colors: colors, locations: locations, startPoint: startPoint, endPoint: endPoint,
        startAngle: startAngle, endAngle: endAngle))
  }
}
