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
  /// Moves the gradient within unit space, and leaves the layer where it is. It is `Gradient.transform`.
  public final var gradientTransform = Gradient(colors: []).transform {
    didSet { didSet(.gradientTransform, from: oldValue, to: gradientTransform) }
  }
  /// For a radial gradient, the centre of location 0; nil for `startPoint`.
  public final var focalPoint: Point? { didSet { didSet(.focalPoint, from: oldValue, to: focalPoint) } }
  /// For a radial gradient, the size of the ellipse at location 0, as a share of the one at location 1.
  public final var focalRadius = Gradient(colors: []).focalRadius {
    didSet { didSet(.focalRadius, from: oldValue, to: focalRadius) }
  }
  /// What shows outside the locations 0...1.
  public final var spread = Gradient(colors: []).spread { didSet { didSetFixed(.spread, from: oldValue, to: spread) } }
  /// How colours of different alphas mix.
  public final var interpolation = Gradient(colors: []).interpolation {
    didSet { didSetFixed(.interpolation, from: oldValue, to: interpolation) }
  }

  package override func presentedContent() -> PresentedLayer.Content {
    guard colors.count >= 2, (locations?.count ?? .max) >= colors.count else { return .none }
    return .gradient(
      Gradient(
        type: type, colors: colors, locations: locations, startPoint: startPoint, endPoint: endPoint,
        startAngle: startAngle, endAngle: endAngle, transform: gradientTransform, focalPoint: focalPoint,
        focalRadius: focalRadius, spread: spread, interpolation: interpolation))
  }
}
