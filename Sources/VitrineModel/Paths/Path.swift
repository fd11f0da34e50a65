/// Subpaths of lines and cubic curves.
public struct Path: Hashable, Sendable {
  /// One step. `move` and `line` take one point, `curve` three and `close` none.
  package enum Verb: UInt8, Sendable {
    case move, line, curve, close
  }

  /// A figure that the compositor can draw from its equation, with no flattening.
  package enum Primitive: Hashable, Sendable {
    /// A closed rectangle with circular corners. The radius is at most half the shorter side.
    case roundedRect(Rect, radius: Double)
    /// Part of a circle; `sweep` is positive clockwise, and may be over a turn. Only a whole circle is closed.
    case arc(center: Point, radius: Double, startAngle: Double, sweep: Double, isClosed: Bool)
  }

  /// Every subpath starts with `move`.
  package internal(set) var verbs: [Verb] = []
  package internal(set) var points: [Point] = []
  /// This is set while the whole path is exactly one primitive.
  package internal(set) var primitive: Primitive?

  /// An empty path.
  public init() {}

  /// How many points the path has, control points included.
  public var pointCount: Int { points.count }

  /// Whether the path has no points.
  public var isEmpty: Bool { verbs.isEmpty }
}
