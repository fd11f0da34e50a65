/// Which regions of a self-crossing path are inside.
public enum FillRule: Sendable {
  case nonZero, evenOdd
}

/// The shape of an open stroke's ends.
public enum LineCap: Sendable {
  case butt, round, square
}

/// The shape of a stroke's corners.
public enum LineJoin: Sendable {
  case miter, round, bevel
}

/// The shape of a rounded rectangle's corners.
public enum CornerCurve: Sendable {
  /// Quarter circles.
  case circular
  /// Curves whose curvature rises gradually, as on iOS.
  case continuous
}

/// How a path is stroked. The defaults are Core Animation's.
public struct StrokeStyle: Equatable, Sendable {
  /// The line is centred on the path.
  public var lineWidth: Double
  /// The shape of each open end, and of the ends of dashes.
  public var lineCap: LineCap
  /// The shape of each corner.
  public var lineJoin: LineJoin
  /// The longest miter, in line widths, that is not bevelled.
  public var miterLimit: Double
  /// Alternating drawn and skipped lengths; empty for a solid line.
  public var dashPattern: [Double]
  /// How far into the pattern each subpath starts.
  public var dashPhase: Double
  /// The share of the path's length at which the stroke starts.
  public var start: Double
  /// The share of the path's length at which the stroke ends.
  public var end: Double

  /// By default it is a solid line, one pixel wide, along the whole path.
  public init(
    lineWidth: Double = 1, lineCap: LineCap = .butt, lineJoin: LineJoin = .miter, miterLimit: Double = 10,
    dashPattern: [Double] = [], dashPhase: Double = 0, start: Double = 0, end: Double = 1
  ) {
    self.lineWidth = lineWidth
    self.lineCap = lineCap
    self.lineJoin = lineJoin
    self.miterLimit = miterLimit
    self.dashPattern = dashPattern
    self.dashPhase = dashPhase
    self.start = start
    self.end = end
  }
}
