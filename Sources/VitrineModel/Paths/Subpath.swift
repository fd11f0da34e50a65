extension Path {
  /// Where one subpath lies in a path's arrays.
  struct Subpath {
    /// Its lines and curves in `verbs`, without the move before them or any close after them.
    var segments: Range<Int>
    var points: Range<Int>
    var isClosed: Bool
  }

  /// Walks a path's subpaths in order.
  struct Subpaths: Sequence, IteratorProtocol {
    let verbs: [Verb]
    var verb = 0
    var point = 0

    mutating func next() -> Subpath? {
      guard verb < verbs.count else { return nil }
      let firstSegment = verb + 1
      let firstPoint = point
      repeat {
        point += verbs[verb].pointCount
        verb += 1
      } while verb < verbs.count && (verbs[verb] == .line || verbs[verb] == .curve)
      let isClosed = verb < verbs.count && verbs[verb] == .close
      defer { if isClosed { verb += 1 } }
      return Subpath(segments: firstSegment..<verb, points: firstPoint..<point, isClosed: isClosed)
    }
  }

  var subpaths: Subpaths { Subpaths(verbs: verbs) }

  /// Whether the subpath is more than a move, and has no coordinate that is NaN or so large that sums could overflow.
  func isDrawable(_ subpath: Subpath) -> Bool {
    (subpath.isClosed || !subpath.segments.isEmpty)
      && subpath.points.allSatisfy { abs(points[$0].x) < 1e302 && abs(points[$0].y) < 1e302 }
  }

  /// Visits each line's end and each curve. The line that closes the subpath is not visited.
  @inline(__always)
  func forEachSegment(of subpath: Subpath, line: (Point) -> Void, curve: (Cubic) -> Void) {
    var index = subpath.points.lowerBound
    for verb in subpath.segments {
      if verbs[verb] == .line {
        index += 1
        line(points[index])
      } else {
        curve(
          Cubic(start: points[index], control1: points[index + 1], control2: points[index + 2], end: points[index + 3]))
        index += 3
      }
    }
  }
}
