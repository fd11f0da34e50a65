extension Path {
  /// The same subpaths, each running the other way. Under the non-zero rule a reversed subpath cuts a hole.
  public func reversed() -> Path {
    var result = self
    result.primitive = nil
    for subpath in subpaths {
      result.points[subpath.points].reverse()
      result.verbs[subpath.segments].reverse()
    }
    return result
  }

  /// The path with every point transformed.
  public func applying(_ transform: AffineTransform) -> Path {
    var result = self
    result.points = points.map { $0.applying(transform) }
    result.primitive = primitive?.applying(transform)
    return result
  }

  /// The path with each of its points, control points included, where `move` puts it.
  package func movingPoints(_ move: (Point) -> Point) -> Path {
    var result = self
    result.points = points.map(move)
    result.primitive = nil
    return result
  }

  /// The path whose points are `progress` of the way to those of `target`.
  ///
  /// Paths made of different steps cannot be mixed; the result then switches to `target` half way.
  public func interpolated(to target: Path, progress: Double) -> Path {
    guard verbs == target.verbs, progress.isFinite, progress != 0, progress != 1 else {
      return progress >= 0.5 ? target : self
    }
    var result = self
    for index in points.indices { result.points[index] = points[index].mixed(with: target.points[index], progress) }
    result.primitive = target.primitive.flatMap { primitive?.interpolated(to: $0, progress: progress) }
    return result
  }

  /// The smallest rectangle that holds the lines and curves, though not always their control points.
  ///
  /// As when drawing, lone moves and subpaths that are not finite are left out. An empty path gives zero.
  public var boundingBox: Rect {
    var box = BoundingBox.nothing
    for subpath in subpaths where isDrawable(subpath) {
      box.include(points[subpath.points.lowerBound])
      forEachSegment(of: subpath) {
        box.include($0)
      } curve: { curve in
        box.include(curve.end)
        if !box.contains(curve.hull) { curve.forEachExtreme { box.include($0) } }
      }
    }
    return box.rect
  }
}

extension Path.Primitive {
  /// This primitive, or nil if a number in it is not finite or is out of range.
  var ifValid: Self? {
    switch self {
    case .roundedRect(let rect, let radius):
      let limit = min(rect.size.width, rect.size.height) / 2
      guard rect.isFinite, radius >= 0, radius <= limit * (1 + 1e-12) else { return nil }
      return .roundedRect(rect, radius: min(radius, limit))
    case .arc(let center, let radius, _, _, _):
      return center.isFinite && radius.isFinite && radius >= 0 ? self : nil
    }
  }

  fileprivate func applying(_ transform: AffineTransform) -> Self? {
    let scale = transform.a
    guard scale > 0, transform.d == scale, transform.b == 0, transform.c == 0 else { return nil }
    switch self {
    case .roundedRect(let rect, let radius):
      return Self.roundedRect(rect.applying(transform), radius: radius * scale).ifValid
    case .arc(let center, let radius, let startAngle, let sweep, let isClosed):
      return Self.arc(
        center: center.applying(transform), radius: radius * scale, startAngle: startAngle, sweep: sweep,
        isClosed: isClosed
      ).ifValid
    }
  }

  fileprivate func interpolated(to target: Self, progress: Double) -> Self? {
    func mix(_ from: Double, _ to: Double) -> Double { from + (to - from) * progress }
    switch (self, target) {
    case (.roundedRect(let from, let fromRadius), .roundedRect(let to, let toRadius)):
      let size = Size(width: mix(from.width, to.width), height: mix(from.height, to.height))
      let rect = Rect(origin: from.origin.mixed(with: to.origin, progress), size: size)
      return Self.roundedRect(rect, radius: mix(fromRadius, toRadius)).ifValid
    case (
      .arc(let from, let radius, let start, let sweep, let isClosed),
      .arc(let to, let toRadius, let toStart, let toSweep, _)
    )
    where start == toStart && sweep == toSweep:
      return Self.arc(
        center: from.mixed(with: to, progress), radius: mix(radius, toRadius), startAngle: start, sweep: sweep,
        isClosed: isClosed
      ).ifValid
    default:
      return nil
    }
  }
}
