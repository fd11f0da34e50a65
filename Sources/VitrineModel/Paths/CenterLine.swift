/// The centre line of a stroke, divided into pieces that are nearly straight. It is dashed and then outlined.
struct CenterLine {
  /// A nearly straight piece of a stroke's centre line, which keeps the true direction of the path at both ends.
  /// Offsetting along those directions puts the edges and caps of even a wide stroke where they belong.
  struct Piece {
    var start, end: Point
    /// The directions at the ends, as unit vectors.
    var startTangent, endTangent: Point
    /// The length along the path, which is not always the distance between the ends.
    var length: Double
    /// Whether a turn at the start is a corner of the path, which takes the style's join, or part of a curve.
    var startsAtCorner: Bool

    var isCurved: Bool { startTangent != endTangent }

    /// The part between two distances from the start.
    func part(from: Double, to: Double) -> Piece {
      func tangent(at distance: Double) -> Point {
        isCurved ? startTangent.mixed(with: endTangent, distance / length).direction ?? startTangent : startTangent
      }
      var part = self
      if from > 0 {
        part.start = start.mixed(with: end, from / length)
        part.startTangent = tangent(at: from)
      }
      if to < length {
        part.end = start.mixed(with: end, to / length)
        part.endTangent = tangent(at: to)
      }
      part.length = to - from
      return part
    }
  }

  /// The pieces of one subpath or dash. There is at least one, though it may have no length.
  struct Contour {
    var pieces: Range<Int>
    var isClosed: Bool
  }

  var pieces: [Piece] = []
  var contours: [Contour] = []

  /// The index of the first piece of the contour being built.
  var openStart: Int { contours.last?.pieces.upperBound ?? 0 }

  /// Ends the contour being built, if it has any pieces.
  mutating func endContour(isClosed: Bool) {
    if pieces.count > openStart { contours.append(Contour(pieces: openStart..<pieces.count, isClosed: isClosed)) }
  }
}

extension CenterLine.Piece {
  init(from start: Point, to end: Point, along tangent: Point, length: Double, startsAtCorner: Bool) {
    self.init(
      start: start, end: end, startTangent: tangent, endTangent: tangent, length: length, startsAtCorner: startsAtCorner
    )
  }
}

extension CenterLine {
  /// Divides `path` finely enough for edges `halfWidth` from it. `isMeasured` makes the lengths of hidden pieces exact.
  init(_ path: Path, halfWidth: Double, precision: Precision, isMeasured: Bool) {
    pieces.reserveCapacity(2 * path.points.count)
    for subpath in path.subpaths where path.isDrawable(subpath) {
      let origin = path.points[subpath.points.lowerBound]
      var pen = origin
      func addLine(to end: Point) {
        guard !pen.coincides(with: end) else { return }
        let chord = end - pen
        let length = (end - pen).norm
        let tangent = Point(x: chord.x / length, y: chord.y / length)
        pieces.append(Piece(from: pen, to: end, along: tangent, length: length, startsAtCorner: true))
        pen = end
      }
      path.forEachSegment(of: subpath, line: addLine) { curve in
        let divider = CurveDivider(
          halfWidth: halfWidth, tolerance: precision.tolerance(forSize: curve.hull.size + halfWidth),
          visible: precision.visible, isMeasured: isMeasured)
        let first = pieces.count
        divider.divide(curve, into: &pieces, depth: 0)
        if pieces.count > first { pieces[first].startsAtCorner = true }
        pen = curve.end
      }
      if subpath.isClosed { addLine(to: origin) }
      let isDot = pieces.count == openStart
      if isDot {
        pieces.append(Piece(from: origin, to: origin, along: Point(x: 1, y: 0), length: 0, startsAtCorner: true))
      }
      endContour(isClosed: subpath.isClosed && !isDot)
    }
  }
}

/// Halves a curve until each piece can be a piece.
private struct CurveDivider {
  let halfWidth: Double
  let tolerance: Double
  let visible: BoundingBox
  let isMeasured: Bool

  func divide(_ curve: Cubic, into pieces: inout [CenterLine.Piece], depth: Int) {
    guard let first = curve.startTangent, let last = curve.endTangent else { return }
    let hull = curve.hull
    let chord = curve.end - curve.start
    let along = chord.direction ?? first
    let chordLength = chord.norm
    let entry = curve.control1 - curve.start
    let middle = curve.control2 - curve.control1
    let exit = curve.end - curve.control2

    // The centre strays from the chord by at most 3/4 of its handles' distance, and an edge by its own sagitta more.
    let sagitta = 1 - min(first.dot(along), last.dot(along))
    let error = 0.75 * max(abs(along.cross(entry)), abs(along.cross(exit))) + halfWidth * sagitta
    if error <= tolerance && sagitta < 0.04 && middle.dot(along) >= 0 {
      // The mean of the chord and the control polygon is very close to the length of a flat curve.
      let length = (chordLength + entry.norm + middle.norm + exit.norm) / 2
      pieces.append(
        CenterLine.Piece(
          start: curve.start, end: curve.end, startTangent: first, endTangent: last, length: length,
          startsAtCorner: false))
    } else if hull.size > tolerance / 16 && visible.overlaps(hull) && depth < Precision.depthLimit
      && pieces.count < Precision.partLimit
    {
      let halves = curve.split(at: 0.5)
      divide(halves.0, into: &pieces, depth: depth + 1)
      divide(halves.1, into: &pieces, depth: depth + 1)
    } else {
      // At a cusp, or out of sight, the line turns on the spot, goes straight, and turns again.
      let length = isMeasured && !visible.overlaps(hull) ? curve.length() : chordLength
      pieces.append(
        CenterLine.Piece(from: curve.start, to: curve.start, along: first, length: 0, startsAtCorner: false))
      pieces.append(
        CenterLine.Piece(from: curve.start, to: curve.end, along: along, length: length, startsAtCorner: false))
      pieces.append(CenterLine.Piece(from: curve.end, to: curve.end, along: last, length: 0, startsAtCorner: false))
    }
  }
}
