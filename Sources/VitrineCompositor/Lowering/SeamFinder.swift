import VitrineModel

/// Finds the strokes that cannot be stamped. A stamped pixel takes the largest coverage that any segment gives it, so
/// where the edges of two segments run side by side through the same pixels, a seam would show between them.
struct SeamFinder {
  private struct Segment {
    /// The left end comes first.
    var start, end: Point
  }

  /// Edges that meet at more than this sine share only a few pixels.
  private static var steepestSine: Double { 0.25 }

  private var segments: [Segment] = []

  /// Whether a stroke of this width may have a seam. Both are in pixels.
  mutating func mayFindSeam(in lines: Polylines, width: Double) -> Bool {
    segments.removeAll(keepingCapacity: true)
    var isSorted = true
    lines.forEachContour { points, isClosed in
      var previous = isClosed ? points[points.endIndex - 1] : points[points.startIndex]
      for point in points where point != previous {
        let segment =
          previous.x <= point.x ? Segment(start: previous, end: point) : Segment(start: point, end: previous)
        isSorted = isSorted && segments.last?.start.x ?? -.infinity <= segment.start.x
        segments.append(segment)
        previous = point
      }
    }
    if !isSorted { segments.sort { $0.start.x < $1.start.x } }

    // Past this many comparisons, an outline is quicker than finding out.
    var budget = 4096 + 64 * segments.count
    for index in segments.indices {
      let first = segments[index]
      var other = index + 1
      while other < segments.count && segments[other].start.x < first.end.x + width + 1 {
        budget -= 1
        if budget < 0 || Self.haveSeam(first, segments[other], width: width) { return true }
        other += 1
      }
    }
    return false
  }

  @inline(__always) private static func haveSeam(_ a: Segment, _ b: Segment, width: Double) -> Bool {
    let axis = a.end - a.start
    let run = b.end - b.start
    // Distances along and across `a` are left multiplied by its length, which saves a root for most pairs.
    func along(_ vector: Point) -> Double { axis.x * vector.x + axis.y * vector.y }
    func across(_ vector: Point) -> Double { axis.x * vector.y - axis.y * vector.x }
    guard abs(across(run)) < steepestSine * abs(along(run)) else { return false }
    let offset = b.start - a.start
    let first = along(offset)
    let last = first + along(run)
    let from = max(0, min(first, last))
    let to = min(along(axis), max(first, last))
    guard from < to else { return false }
    let slope = across(run) / along(run)
    let nearSide = across(offset) + slope * (from - first)
    let farSide = across(offset) + slope * (to - first)
    let closest = nearSide * farSide < 0 ? 0 : min(abs(nearSide), abs(farSide))
    let length = along(axis).squareRoot()
    return closest < (width + 1) * length && max(abs(nearSide), abs(farSide)) > (width - 1) * length
  }
}
