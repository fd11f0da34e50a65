// Turns figures into stencils. Boxes and rings come from their equations, thin round strokes are stamped, and any other
// shape is flattened and filled as a polygon.

import VitrineModel
import VitrineRaster

extension RenderResources {
  /// How far a flattened curve may stray, in pixels.
  private static var flatness: Double { 0.04 }

  /// Replaces `stencil` with a figure's coverage.
  func draw(_ figure: Figure, into stencil: inout Stencil, within area: TileArea) {
    switch figure {
    case .box(let box):
      stencil.set(box, within: area)
    case .analytic(let shape):
      stencil.set(shape, within: area)
    case .sprite(let sprite):
      stencil.set(sprite.map, x: sprite.x, y: sprite.y, within: area)
    case .boxOutline(let box, let hole, let transform):
      var path = box.path
      if let hole { path.append(hole.path.reversed()) }
      draw(.fill(path, .nonZero, transform), into: &stencil, within: area)
    case .underlay(let shape, let border, let alpha):
      draw(shape, into: &underlay.shape, within: area)
      draw(border, into: &underlay.border, within: area)
      underlay.resolve(borderAlpha: alpha, into: &stencil)
    case .fill(let path, let rule, let transform):
      addEdges(of: path, transform, within: area)
      filler.fill(isEvenOdd: rule == .evenOdd, into: &stencil, within: area)
    case .stroke(let path, let style, let transform):
      if stampRoundStroke(path, style, transform, into: &stencil, within: area) { return }
      let (tolerance, visible) = view(of: area, through: transform)
      addEdges(of: path.strokeOutline(style, tolerance: tolerance, visible: visible), transform)
      filler.fill(isEvenOdd: false, into: &stencil, within: area)
    case .text(let layout, let transform):
      drawText(layout, transform, into: &stencil, within: area)
    }
  }

  /// A figure's coverage as plain rows.
  func alphaMap(of figure: Figure, width: Int, height: Int) -> AlphaMap {
    let map = AlphaMap(width: width, height: height)
    var stencil = Stencil()
    draw(figure, into: &stencil, within: map.area)
    map.add(stencil, kernels: kernels)
    return map
  }

  func addEdges(of path: Path, _ transform: AffineTransform, within area: TileArea) {
    let (tolerance, visible) = view(of: area, through: transform)
    addEdges(of: path.flattened(tolerance: tolerance, visible: visible), transform)
  }

  /// The flatness and the visible rectangle, in the units that `transform` starts from.
  private func view(of area: TileArea, through transform: AffineTransform) -> (tolerance: Double, visible: Rect?) {
    (Self.flatness / transform.largerScale, transform.inverted().map { area.pixels.outset(by: 1).rect.applying($0) })
  }

  private func addEdges(of polygons: Polylines, _ transform: AffineTransform) {
    polygons.forEachContour { points, _ in
      guard var previous = points.last?.applying(transform) else { return }
      var start = previous.fitsFixedPoint ? FixedPoint(previous) : nil
      for point in points {
        let next = point.applying(transform)
        let end = next.fitsFixedPoint ? FixedPoint(next) : nil
        if let start, let end { filler.addEdge(from: start, to: end) } else { addFarEdge(from: previous, to: next) }
        previous = next
        start = end
      }
    }
  }

  /// Saturating an end would change the edge's slope on screen, so it is first split where it crosses the limits.
  private func addFarEdge(from start: Point, to end: Point) {
    var crossings: [Point] = []
    for limit in [-Point.fixedPointLimit, Point.fixedPointLimit] {
      if (start.x < limit) != (end.x < limit) {
        crossings.append(Point(x: limit, y: Point.y(atX: limit, between: start, end)))
      }
      if (start.y < limit) != (end.y < limit) {
        crossings.append(Point(x: Point.x(atY: limit, between: start, end), y: limit))
      }
    }
    let across = end.x < start.x ? -1.0 : 1.0
    let down = end.y < start.y ? -1.0 : 1.0
    crossings.sort { $0.x * across + $0.y * down < $1.x * across + $1.y * down }
    var previous = FixedPoint(start)
    for point in crossings + [end] {
      filler.addEdge(from: previous, to: FixedPoint(point))
      previous = FixedPoint(point)
    }
  }

  /// A thin stroke with round caps and joins is the union of one capsule per segment, and needs no outline. Returns
  /// false for any other stroke, and for one that runs along itself.
  private func stampRoundStroke(
    _ path: Path, _ style: StrokeStyle, _ transform: AffineTransform, into stencil: inout Stencil, within area: TileArea
  ) -> Bool {
    guard style.lineCap == .round, style.lineJoin == .round, let scale = transform.uniformScale else { return false }
    guard let pen = RoundPen(radius: (style.lineWidth * scale / 2).fixed(bits: 8)) else { return false }
    let (tolerance, visible) = view(of: area, through: transform)
    var lines = path.centerLine(of: style, tolerance: tolerance, visible: visible)
    var low = Point(x: .infinity, y: .infinity)
    var high = Point(x: -.infinity, y: -.infinity)
    for index in lines.points.indices {
      let point = lines.points[index].applying(transform)
      lines.points[index] = point
      guard point.fitsFixedPoint else { return false }
      low = Point(x: min(low.x, point.x), y: min(low.y, point.y))
      high = Point(x: max(high.x, point.x), y: max(high.y, point.y))
    }
    guard !seamFinder.mayFindSeam(in: lines, width: style.lineWidth * scale) else { return false }
    let first = FixedPoint(low)
    let last = FixedPoint(high)
    let reach = pen.reach
    let bounds = TileArea(
      minX: first.x - reach, minY: first.y - reach, maxX: last.x + reach, maxY: last.y + reach, fractionBits: 8)
    stamper.begin(bounds.intersection(area))
    lines.forEachContour { points, isClosed in
      let count = isClosed || points.count == 1 ? points.count : points.count - 1
      // Neighbours overlap, and a processor stalls on reading bytes that it has only just written in another grouping.
      for phase in 0..<4 {
        for index in stride(from: points.startIndex + phase, to: points.startIndex + count, by: 4) {
          let start = points[index]
          let end = points[index + 1 < points.endIndex ? index + 1 : points.startIndex]
          let length = (end - start).length
          let direction = length > 1e-6 ? (end - start) * (Double(1 << 28) / length) : Point(x: Double(1 << 28), y: 0)
          stamper.addCapsule(
            from: FixedPoint(start), to: FixedPoint(end), direction: (Int(direction.x), Int(direction.y)), pen: pen)
        }
      }
    }
    stamper.finish(into: &stencil)
    return true
  }
}

extension Point {
  fileprivate static var fixedPointLimit: Double { Double(FixedPoint.limit >> 8) }
  fileprivate var fitsFixedPoint: Bool { abs(x) < Self.fixedPointLimit && abs(y) < Self.fixedPointLimit }
}
