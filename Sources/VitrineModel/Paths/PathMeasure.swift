/// Finds places on a path by the distance along it. Subpaths share one total length; the moves between them are free.
public struct PathMeasure: Sendable {
  /// A line or curve of some length. A line's control points are its ends.
  private struct Segment {
    var curve: Cubic
    var isLine: Bool
    var start: Double
    var length: Double

    var end: Double { start + length }

    /// The part between two distances along the whole path.
    func part(from: Double, to: Double) -> Cubic {
      if isLine {
        let first = from > start ? curve.start.mixed(with: curve.end, (from - start) / length) : curve.start
        let last = to < end ? curve.start.mixed(with: curve.end, (to - start) / length) : curve.end
        return Cubic(start: first, control1: first, control2: last, end: last)
      }
      var part = curve
      let last = to < end ? curve.parameter(atDistance: to - start, of: length) : 1
      if last < 1 { part = part.split(at: last).0 }
      if from > start && last > 0 {
        part = part.split(at: min(curve.parameter(atDistance: from - start, of: length) / last, 1)).1
      }
      return part
    }
  }

  private struct Contour {
    var origin: Point
    var segments: Range<Int>
    var start: Double
    var end: Double
    var isClosed: Bool
  }

  private var segments: [Segment] = []
  private var contours: [Contour] = []
  private let primitive: Path.Primitive?

  /// The length of the whole path, including the lines that close its subpaths.
  public private(set) var length = 0.0

  /// Measures `path`, leaving out subpaths that are not finite.
  public init(_ path: Path) {
    primitive = path.primitive
    segments.reserveCapacity(path.verbs.count)
    for subpath in path.subpaths where path.isDrawable(subpath) {
      let origin = path.points[subpath.points.lowerBound]
      let firstSegment = segments.count
      let start = length
      var pen = origin
      func add(_ curve: Cubic, isLine: Bool) {
        pen = curve.end
        let size = isLine ? (curve.end - curve.start).norm : curve.length()
        guard curve.startTangent != nil, (length + size).isFinite else { return }
        segments.append(Segment(curve: curve, isLine: isLine, start: length, length: size))
        length += size
      }
      func addLine(to end: Point) { add(Cubic(start: pen, control1: pen, control2: end, end: end), isLine: true) }
      path.forEachSegment(of: subpath, line: addLine) { add($0, isLine: false) }
      if subpath.isClosed { addLine(to: origin) }
      contours.append(
        Contour(
          origin: origin, segments: firstSegment..<segments.count, start: start, end: length, isClosed: subpath.isClosed
        ))
    }
  }

  /// The point `fraction` of the way along; nil if the path has no lines or curves. The fraction is kept to 0...1.
  public func point(at fraction: Double) -> Point? {
    guard let (segment, distance) = locate(fraction) else { return contours.first?.origin }
    return segment.part(from: 0, to: distance).end
  }

  /// The unit vector along the path `fraction` of the way along; nil if the path has no length.
  public func tangent(at fraction: Double) -> Point? {
    guard let (segment, distance) = locate(fraction) else { return nil }
    if segment.isLine { return segment.curve.startTangent }
    return distance - segment.start > segment.length / 2
      ? segment.part(from: 0, to: distance).endTangent : segment.part(from: distance, to: .infinity).startTangent
  }

  /// The part of the path between two fractions of its length. A subpath stays closed only if all of it is kept.
  public func path(from startFraction: Double, to endFraction: Double) -> Path {
    var result = Path()
    addPart(from: startFraction.clamped(to: 0...1), to: endFraction.clamped(to: 0...1), to: &result)
    return result
  }

  /// The part between two fractions, moved along by the fraction `offset`.
  ///
  /// What passes the end goes on from the start, and on a path that is one closed loop it does so without a break. Part
  /// of a circle stays an arc, which is the cheapest to draw.
  public func path(from startFraction: Double, to endFraction: Double, offset: Double) -> Path {
    var result = Path()
    let share = endFraction.clamped(to: 0...1) - startFraction.clamped(to: 0...1)
    guard share > 0 else { return result }
    let isLoop = contours.count == 1 && contours[0].isClosed
    let moved = startFraction.clamped(to: 0...1) + (offset.isFinite && share < 1 ? offset : 0)
    let first = moved - moved.rounded(.down)
    if case .arc(let center, let radius, let angle, let sweep, _) = primitive, isLoop || first + share <= 1 {
      result.addArc(
        center: center, radius: radius, startAngle: angle + sweep * first, endAngle: angle + sweep * (first + share),
        clockwise: sweep > 0)
      if isLoop && share == 1 { result.closeSubpath() }
      return result
    }
    addPart(from: first, to: min(first + share, 1), to: &result)
    addPart(from: 0, to: first + share - 1, to: &result, continuing: isLoop && !result.isEmpty)
    return result
  }

  /// With `continuing`, the part goes on from the end of `result`.
  private func addPart(from first: Double, to last: Double, to result: inout Path, continuing: Bool = false) {
    guard first < last else { return }
    let from = first * length
    let to = last * length
    result.reserve(verbs: segments.count + 2, points: 3 * segments.count + 1)
    for contour in contours {
      let isWhole = contour.start >= from && contour.end <= to
      if isWhole && contour.segments.isEmpty {
        result.move(to: contour.origin)
        result.addLine(to: contour.origin)
      }
      var hasStarted = continuing
      for segment in segments[contour.segments] where isWhole || (segment.end > from && segment.start < to) {
        let part = segment.part(from: from, to: isWhole ? .infinity : to)
        if !hasStarted { result.move(to: part.start) }
        hasStarted = true
        if segment.isLine {
          result.addLine(to: part.end)
        } else {
          result.addCurve(to: part.end, control1: part.control1, control2: part.control2)
        }
      }
      if isWhole && contour.isClosed { result.closeSubpath() }
    }
  }

  private func locate(_ fraction: Double) -> (Segment, distance: Double)? {
    guard !segments.isEmpty else { return nil }
    let distance = fraction.clamped(to: 0...1) * length
    return (segments[min(segments.partitionPoint { $0.end > distance }, segments.count - 1)], distance)
  }
}
