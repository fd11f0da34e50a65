extension Path {
  /// The path as straight segments that stray at most `tolerance` from it, to be filled.
  ///
  /// The fill is right only inside `visible`. Subpaths that are not finite are left out.
  package func flattened(tolerance: Double, visible: Rect?) -> Polylines {
    flattened(Precision(tolerance: tolerance, visible: visible))
  }

  func flattened(_ precision: Precision) -> Polylines {
    var result = Polylines()
    if !verbs.contains(.curve), let only = subpaths.first(where: { $0.points.count == points.count }) {
      guard isDrawable(only) else { return result }
      result.points = points
      result.endContour(isClosed: only.isClosed)
      return result
    }
    result.points.reserveCapacity(4 * points.count)
    for subpath in subpaths where isDrawable(subpath) {
      result.points.append(points[subpath.points.lowerBound])
      forEachSegment(of: subpath) {
        result.points.append($0)
      } curve: {
        result.add($0, tolerance: precision.tolerance(forSize: $0.hull.size), visible: precision.visible, depth: 0)
      }
      result.endContour(isClosed: subpath.isClosed)
    }
    return result
  }

  /// Whether filling the path would cover `point`. Open subpaths count as closed.
  public func contains(_ point: Point, using rule: FillRule = .nonZero) -> Bool {
    guard point.isFinite else { return false }
    var winding = 0
    flattened(tolerance: 1e-9, visible: Rect(origin: point, size: .zero)).forEachContour { corners, _ in
      var from = corners[corners.endIndex - 1]
      for to in corners {
        if (from.y <= point.y) != (to.y <= point.y),
          Point.x(atY: point.y, between: from, to) > point.x
        {
          winding += to.y > from.y ? 1 : -1
        }
        from = to
      }
    }
    return rule == .nonZero ? winding != 0 : !winding.isMultiple(of: 2)
  }
}

extension Polylines {
  /// Adds the points of `curve` after its start.
  fileprivate mutating func add(_ curve: Cubic, tolerance: Double, visible: BoundingBox, depth: Int) {
    guard visible.overlaps(curve.hull), depth < Precision.depthLimit, points.count < Precision.partLimit else {
      return points.append(curve.end)
    }
    // A chord over a step h of the parameter strays at most h² / 8 times the largest second derivative.
    let middle = curve.control2 - curve.control1
    let bend = max((middle - (curve.control1 - curve.start)).norm, (curve.end - curve.control2 - middle).norm)
    let steps = (0.75 * bend / tolerance).squareRoot()
    if steps < 24 {
      let count = Int(steps) + 1
      let step = 1 / Double(count)
      for index in 1..<count { points.append(curve.point(at: Double(index) * step)) }
      points.append(curve.end)
    } else {
      let (first, second) = curve.split(at: 0.5)
      add(first, tolerance: tolerance, visible: visible, depth: depth + 1)
      add(second, tolerance: tolerance, visible: visible, depth: depth + 1)
    }
  }
}
