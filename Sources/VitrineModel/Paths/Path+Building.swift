extension Path {
  /// One step of a path. Quadratic curves and arcs are stored as cubic curves.
  public enum Element: Hashable, Sendable {
    case move(to: Point)
    case line(to: Point)
    case curve(to: Point, control1: Point, control2: Point)
    case closeSubpath
  }

  /// The steps of the path, in order.
  public var elements: [Element] {
    var end = 0
    return verbs.map { verb in
      end += verb.pointCount
      return switch verb {
      case .move: .move(to: points[end - 1])
      case .line: .line(to: points[end - 1])
      case .curve: .curve(to: points[end - 1], control1: points[end - 3], control2: points[end - 2])
      case .close: .closeSubpath
      }
    }
  }

  /// Where the next line or curve would start; nil for an empty path.
  public var currentPoint: Point? {
    guard verbs.last == .close else { return points.last }
    var start = points.count - 1
    for verb in verbs.reversed() {
      if verb == .move { break }
      start -= verb.pointCount
    }
    return points[start]
  }

  /// Starts a new subpath. One that was started and left empty is replaced.
  public mutating func move(to point: Point) {
    primitive = nil
    if verbs.last == .move {
      points[points.count - 1] = point
    } else {
      verbs.append(.move)
      points.append(point)
    }
  }

  /// Adds a straight line. On an empty path it only moves.
  public mutating func addLine(to point: Point) {
    guard !isEmpty else { return move(to: point) }
    begin(.line, orStartAt: point)
    points.append(point)
  }

  /// Adds a new subpath of straight lines through `corners`.
  public mutating func addLines(_ corners: [Point]) {
    guard let first = corners.first else { return }
    if isEmpty {
      verbs = Array(repeating: .line, count: corners.count)
      verbs[0] = .move
      points = corners
    } else {
      move(to: first)
      verbs.append(contentsOf: repeatElement(.line, count: corners.count - 1))
      points.append(contentsOf: corners.dropFirst())
    }
  }

  /// Adds a cubic Bézier curve. On an empty path it starts at `control1`.
  public mutating func addCurve(to end: Point, control1: Point, control2: Point) {
    begin(.curve, orStartAt: control1)
    points.append(control1)
    points.append(control2)
    points.append(end)
  }

  /// Adds a quadratic Bézier curve. On an empty path it starts at `control`.
  public mutating func addQuadCurve(to end: Point, control: Point) {
    let start = currentPoint ?? control
    addCurve(to: end, control1: start.mixed(with: control, 2 / 3), control2: end.mixed(with: control, 2 / 3))
  }

  /// Joins the end of the current subpath to its start.
  public mutating func closeSubpath() {
    guard let last = verbs.last, last != .close else { return }
    verbs.append(.close)
    if case .arc(let center, let radius, let startAngle, let sweep, _) = primitive, abs(sweep) == 2 * .pi {
      primitive = .arc(center: center, radius: radius, startAngle: startAngle, sweep: sweep, isClosed: true)
    } else {
      primitive = nil
    }
  }

  /// Adds the subpaths of `other`.
  public mutating func append(_ other: Path) {
    guard !other.isEmpty else { return }
    if isEmpty {
      self = other
    } else {
      move(to: other.points[0])
      verbs.append(contentsOf: other.verbs.dropFirst())
      points.append(contentsOf: other.points.dropFirst())
    }
  }

  /// Makes room for so many more verbs and points.
  mutating func reserve(verbs verbCount: Int, points pointCount: Int) {
    // On a path that is already growing, exact reservations would defeat the arrays' doubling.
    guard verbs.count < 2 else { return }
    verbs.reserveCapacity(verbs.count + verbCount)
    points.reserveCapacity(points.count + pointCount)
  }

  /// Records a drawing verb, first opening a subpath if none is open.
  private mutating func begin(_ verb: Verb, orStartAt start: Point) {
    if isEmpty || verbs.last == .close { move(to: currentPoint ?? start) }
    primitive = nil
    verbs.append(verb)
  }
}

extension Path.Verb {
  /// How many points the verb takes.
  package var pointCount: Int {
    switch self {
    case .move, .line: 1
    case .curve: 3
    case .close: 0
    }
  }
}
