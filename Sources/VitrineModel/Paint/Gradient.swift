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

  /// What an axial or radial gradient shows outside the locations 0...1.
  public enum Spread: Sendable {
    /// The first and last colours go on for ever.
    case pad
    /// The locations 0...1 run backwards and forwards in turn.
    case reflect
    /// The locations 0...1 start again.
    case `repeat`
  }

  /// How colours of different alphas mix between two stops.
  public enum Interpolation: Sendable {
    /// Each colour counts in proportion to its alpha, as in CSS. A fade to `.clear` keeps its hue.
    case premultiplied
    /// Red, green, blue and alpha each run evenly, as in SVG and Lottie. A fade to `.clear` passes through grey.
    case straight
  }

  /// How a position maps to a location.
  public var type: Kind
  /// Fewer than two colours draw nothing.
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
  /// Moves the whole gradient within unit space, before that is stretched over the bounds.
  public var transform: AffineTransform
  /// For a radial gradient, the centre of location 0; nil for `startPoint`. If the focal ellipse is not inside the outer
  /// one, only the cone that touches both is painted, as in SVG 2.
  public var focalPoint: Point?
  /// For a radial gradient, the size of the ellipse at location 0, as a share of the one at location 1.
  public var focalRadius: Double
  /// What shows outside the locations 0...1. A conic gradient is always padded.
  public var spread: Spread
  /// How colours of different alphas mix.
  public var interpolation: Interpolation

  /// By default the colours run evenly from top to bottom.
  public init(
    type: Kind = .axial, colors: [Color], locations: [Double]? = nil, startPoint: Point = Point(x: 0.5, y: 0),
    endPoint: Point = Point(x: 0.5, y: 1), startAngle: Double = 0, endAngle: Double = 2 * .pi,
    transform: AffineTransform = .identity, focalPoint: Point? = nil, focalRadius: Double = 0, spread: Spread = .pad,
    interpolation: Interpolation = .premultiplied
  ) {
    self.type = type
    self.colors = colors
    self.locations = locations
    self.startPoint = startPoint
    self.endPoint = endPoint
    self.startAngle = startAngle
    self.endAngle = endAngle
    self.transform = transform
    self.focalPoint = focalPoint
    self.focalRadius = focalRadius
    self.spread = spread
    self.interpolation = interpolation
  }
}

/// What fills or strokes a shape.
public enum Paint: Equatable, Sendable {
  case color(Color)
  // It is boxed because it would make every shape slow to copy.
  indirect case gradient(Gradient)
}
