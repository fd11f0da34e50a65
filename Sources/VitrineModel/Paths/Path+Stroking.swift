// A path is stroked in four steps: it is trimmed, divided into a `CenterLine`, cut by a `Dasher` and traced by a
// `Stroker`.

extension Path {
  /// The outline of the path's stroke, to be filled by the non-zero rule. Its curves are short straight lines.
  public func stroked(_ style: StrokeStyle) -> Path {
    var result = Path()
    strokeOutline(style, tolerance: min(style.lineWidth / 200, 0.01), visible: nil).forEachContour { corners, _ in
      result.addLines(Array(corners))
      result.closeSubpath()
    }
    return result
  }

  /// Closed contours whose non-zero fill is the stroke, within `tolerance` and inside `visible`.
  ///
  /// The winding number is never negative, and along the edges is one except where the stroke runs over itself.
  package func strokeOutline(_ style: StrokeStyle, tolerance: Double, visible: Rect?) -> Polylines {
    let precision = Precision(tolerance: tolerance, visible: visible)
    let halfWidth = style.halfWidth(for: precision)
    guard halfWidth > 0 else { return Polylines() }
    let around = precision.expanded(by: style.reach(halfWidth: halfWidth))
    let dasher = Dasher(style, precision: around)
    let line = CenterLine(trimmed(by: style), halfWidth: halfWidth, precision: around, isMeasured: dasher != nil)
    return Stroker(style, halfWidth: halfWidth, precision: precision).outline(of: dasher?.dashes(of: line) ?? line)
  }

  /// The middle of the stroke: the path trimmed, then dashed, as straight segments.
  ///
  /// No point repeats the one before, so a subpath or dash of no length is a contour of one point. The result is right
  /// wherever the stroke could reach `visible`.
  package func centerLine(of style: StrokeStyle, tolerance: Double, visible: Rect?) -> Polylines {
    let precision = Precision(tolerance: tolerance, visible: visible)
    let around = precision.expanded(by: style.reach(halfWidth: style.halfWidth(for: precision)))
    guard let dasher = Dasher(style, precision: around) else { return trimmed(by: style).flattened(around) }
    let dashes = dasher.dashes(of: CenterLine(trimmed(by: style), halfWidth: 0, precision: around, isMeasured: true))
    var result = Polylines()
    result.points.reserveCapacity(dashes.pieces.count + dashes.contours.count)
    for dash in dashes.contours {
      result.points.append(dashes.pieces[dash.pieces.lowerBound].start)
      for index in dash.pieces { result.points.append(dashes.pieces[index].end) }
      result.endContour(isClosed: dash.isClosed)
    }
    return result
  }

  private func trimmed(by style: StrokeStyle) -> Path {
    style.start <= 0 && style.end >= 1 ? self : PathMeasure(self).path(from: style.start, to: style.end)
  }
}

extension StrokeStyle {
  /// The miter limit, kept to a range in which a miter stays finite.
  var usableMiterLimit: Double { miterLimit.clamped(to: 1...1e6) }

  /// Half the width; zero if that is negative or NaN. Past the limit, rounding would move caps by the tolerance.
  fileprivate func halfWidth(for precision: Precision) -> Double {
    (lineWidth / 2).clamped(to: 0...precision.tolerance * 1e13)
  }

  /// The furthest that paint can lie from the path.
  fileprivate func reach(halfWidth: Double) -> Double {
    halfWidth * max(lineJoin == .miter ? usableMiterLimit : 1, lineCap == .square ? 1.5 : 1)
  }
}
