/// A path reduced to straight segments, ready to be filled or measured.
package struct Polylines: Sendable {
  /// One run of connected points. It starts where the previous contour ends.
  package struct Contour: Sendable {
    /// The index after its last point.
    package var end: Int
    /// Whether a segment leads from the last point back to the first.
    package var isClosed: Bool
  }

  /// The points are always finite.
  package var points: [Point] = []
  package var contours: [Contour] = []

  package init() {}
}

extension Polylines {
  /// The index of the first point of the contour being built.
  private var openStart: Int { contours.last?.end ?? 0 }

  /// Ends the contour being built, dropping points that repeat the one before.
  mutating func endContour(isClosed: Bool) {
    let start = openStart
    guard points.count > start else { return }
    var end = start + 1
    while end < points.count && points[end] != points[end - 1] { end += 1 }
    for index in end..<points.count where points[index] != points[end - 1] {
      points[end] = points[index]
      end += 1
    }
    if isClosed && end > start + 1 && points[end - 1] == points[start] { end -= 1 }
    if end < points.count { points.removeLast(points.count - end) }
    contours.append(Contour(end: end, isClosed: isClosed))
  }

  /// Visits the points of each contour.
  package func forEachContour(_ visit: (_ points: ArraySlice<Point>, _ isClosed: Bool) -> Void) {
    var start = 0
    for contour in contours {
      visit(points[start..<contour.end], contour.isClosed)
      start = contour.end
    }
  }
}
