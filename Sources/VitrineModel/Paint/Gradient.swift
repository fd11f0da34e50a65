/// Colours that vary over a layer's bounds. Points are in unit space: (0, 0) is the top left corner of the bounds and
/// (1, 1) the bottom right.
public struct Gradient: Equatable, Sendable {
  /// How a position maps to a location along the gradient.
  public enum Kind: Sendable {
    /// Locations run from `startPoint` to `endPoint`.
    case axial
    /// Locations run outwards from `startPoint`, to the ellipse whose radii are the distances to `endPoint` along each
    /// axis.
    case radial
    /// Locations run clockwise about `startPoint`, from `startAngle` to `endAngle`.
    case conic
  }

  /// How a position maps to a location.
  public var type: Kind
  /// Fewer than two colours draw nothing. They are interpolated with straight alpha.
  public var colors: [Color]
  /// Where each colour stands; nil spaces them evenly over 0...1. Values outside 0...1 are not clamped.
  public var locations: [Double]?
  /// Location 0 of an axial gradient, and the centre of the others.
  public var startPoint: Point
  /// Location 1 of an axial gradient. `Kind` says what it means to the others.
  public var endPoint: Point
  /// For a conic gradient, the angle of location 0 in radians, clockwise from the direction of `endPoint`.
  public var startAngle: Double
  /// For a conic gradient, the angle of location 1. Where the span is less than a turn, each end's colour fills its
  /// half of the gap. Where it is more, the last turn shows.
  public var endAngle: Double

  /// By default the colours run evenly from top to bottom.
  public init(
    type: Kind = .axial, colors: [Color], locations: [Double]? = nil, startPoint: Point = Point(x: 0.5, y: 0),
    endPoint: Point = Point(x: 0.5, y: 1), startAngle: Double = 0, endAngle: Double = 2 * .pi
  ) {
    self.type = type
    self.colors = colors
    self.locations = locations
    self.startPoint = startPoint
    self.endPoint = endPoint
    self.startAngle = startAngle
    self.endAngle = endAngle
  }
}

/// What fills or strokes a shape.
public enum Paint: Equatable, Sendable {
  case color(Color)
  case gradient(Gradient)
}
