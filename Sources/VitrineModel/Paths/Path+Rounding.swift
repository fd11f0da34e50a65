extension Path {
  /// The path with each corner between two straight lines replaced by a curve.
  ///
  /// The curve leaves each line `radius` from the corner, or half way along if that is nearer. At a right angle it is
  /// a quarter circle. A curve counts as straight at an end where it has no handle.
  public func roundingCorners(radius: Double) -> Path {
    guard radius > 0 else { return self }
    var result = Path()
    for subpath in subpaths where isDrawable(subpath) {
      var sides: [Cubic] = []
      let origin = points[subpath.points.lowerBound]
      func addLine(to end: Point) {
        let pen = sides.last?.end ?? origin
        sides.append(Cubic(start: pen, control1: pen, control2: end, end: end))
      }
      forEachSegment(of: subpath, line: addLine) { sides.append($0) }
      if subpath.isClosed && sides.last?.end != origin { addLine(to: origin) }
      result.addRounded(sides, isClosed: subpath.isClosed, radius: radius)
    }
    return result
  }

  private mutating func addRounded(_ sides: [Cubic], isClosed: Bool, radius: Double) {
    func cut(_ corner: Point, towards other: Point) -> Point {
      let length = (other - corner).norm
      return length > 0 ? corner.mixed(with: other, min(0.5, radius / length)) : corner
    }
    /// Where the curve round the start of a side begins and ends; nil if there is no sharp corner.
    func rounding(before index: Int) -> (entry: Point, exit: Point)? {
      guard isClosed || (index > 0 && index < sides.count) else { return nil }
      let arriving = sides[(index + sides.count - 1) % sides.count]
      let leaving = sides[index % sides.count]
      guard arriving.control2 == arriving.end, leaving.control1 == leaving.start else { return nil }
      return (cut(leaving.start, towards: arriving.start), cut(leaving.start, towards: leaving.end))
    }
    for (index, side) in sides.enumerated() {
      var rest = side
      if let (entry, exit) = rounding(before: index) {
        if index == 0 { move(to: entry) }
        addCurve(
          to: exit, control1: entry.mixed(with: side.start, Path.quarterCircleHandle),
          control2: exit.mixed(with: side.start, Path.quarterCircleHandle))
        rest.start = exit
        rest.control1 = exit
      } else if index == 0 {
        move(to: side.start)
      }
      if let (entry, _) = rounding(before: index + 1) {
        rest.control2 = entry
        rest.end = entry
      }
      if rest.control1 == rest.start && rest.control2 == rest.end {
        addLine(to: rest.end)
      } else {
        addCurve(to: rest.end, control1: rest.control1, control2: rest.control2)
      }
    }
    if isClosed && !sides.isEmpty { closeSubpath() }
  }
}
