// The paths of a shape layer. Trims and dashes show where each starts and which way it runs, so that is kept.

import VitrineModel
import VitrineSystem

/// One path of a shape layer, as the modifiers so far have left it.
struct Outline {
  private(set) var path: Varying<Path>
  /// The same figure in a form that is quicker to draw, but that starts elsewhere. A modifier drops it.
  private(set) var figure: Varying<Path>?
  /// About how many vertices it has at most.
  let vertexCount: Int
  private(set) var modifierCount = 0
  /// To the coordinates of the group that is being read.
  var transform = Varying.always(AffineTransform.identity)

  init(_ path: Varying<Path>, vertexCount: Int, figure: Varying<Path>? = nil) {
    self.path = path
    self.vertexCount = vertexCount
    self.figure = figure
  }

  mutating func modify(to path: Varying<Path>) {
    self.path = path
    figure = nil
    modifierCount += 1
  }
}

/// A corner of a path, whose handles are measured from it.
private struct Vertex {
  var point: Point
  var arriving = Point.zero
  var leaving = Point.zero
}

extension [Vertex] {
  fileprivate init(_ shape: JSON) {
    // In a keyframe, the shape is in a list of one.
    let shape = shape.kind == .list ? shape[0] : shape
    var arriving = shape["i"].elements
    var leaving = shape["o"].elements
    self = shape["v"].elements.map {
      Vertex(
        point: $0.point ?? .zero, arriving: arriving.next()?.point ?? .zero, leaving: leaving.next()?.point ?? .zero)
    }
  }

  fileprivate func isStraight(after index: Int) -> Bool {
    self[index].leaving == .zero && self[(index + 1) % count].arriving == .zero
  }

  /// `isLine` says which sides, counted from the first vertex, are lines and not curves.
  fileprivate func path(isClosed: Bool, isLine: (Int) -> Bool) -> Path {
    var path = Path()
    guard let first else { return path }
    path.move(to: first.point)
    for index in 0..<(isClosed ? count : count - 1) {
      let (from, to) = (self[index], self[(index + 1) % count])
      if isLine(index) {
        path.addLine(to: to.point)
      } else {
        path.addCurve(to: to.point, control1: from.point + from.leaving, control2: to.point + to.arriving)
      }
    }
    if isClosed { path.closeSubpath() }
    return path
  }

  fileprivate func loop(isReversed: Bool) -> Path {
    let path = path(isClosed: true, isLine: isStraight)
    return isReversed ? path.reversed() : path
  }
}

extension LottieReader {
  /// The length of the handles of a quarter circle of radius 1.
  private static var handle: Double { 0.5522847498307936 }

  /// A path of vertices. The oldest files say outside it whether it is closed.
  func bezier(_ property: JSON, isClosed stated: Bool? = nil) -> Outline {
    var linked: Outline?
    if let target = link(of: property) { following(target) { linked = bezier(target.json, isClosed: stated) } }
    if let linked { return linked }
    guard refusal == nil else { return Outline(.always(Path()), vertexCount: 0) }
    let keys = keyframes(of: property)
    let shapes = keys.isEmpty ? [stillValue(of: property)] : keys.flatMap { [$0["s"], $0["e"]] }.filter { $0.exists }
    let isClosed = stated ?? shapes.first.map { ($0.kind == .list ? $0[0] : $0)["c"].isSet } ?? false
    // Paths blend only if they are made of the same steps, so a side is a line only if it is straight in them all.
    var isLine: [Bool] = []
    let read = shapes.map { [Vertex]($0) }
    guard spend(vertices: read.reduce(0) { $0 + $1.count } / 2) else { return Outline(.always(Path()), vertexCount: 0) }
    for vertices in read {
      isLine += repeatElement(true, count: max(0, vertices.count - isLine.count))
      for index in vertices.indices where !vertices.isStraight(after: index) { isLine[index] = false }
    }
    let path = varying(property, or: Path()) { shape in
      shape.exists ? (keys.isEmpty ? read[0] : [Vertex](shape)).path(isClosed: isClosed) { isLine[$0] } : nil
    }
    return Outline(path, vertexCount: isLine.count)
  }

  /// An ellipse starts at the top.
  func ellipse(_ item: JSON) -> Outline {
    let center = point(item["p"])
    let size = point(item["s"])
    let isReversed = item["d"].integer == 3
    let path = Varying { moment in
      let center = center.value(at: &moment)
      let radii = size.value(at: &moment) * 0.5
      var path = Path()
      if radii.x == radii.y && radii.x > 0 {
        let end = -.pi / 2 + (isReversed ? -2 : 2) * Double.pi
        path.addArc(center: center, radius: radii.x, startAngle: -.pi / 2, endAngle: end, clockwise: !isReversed)
        path.closeSubpath()
      } else {
        let spokes = [
          Point(x: 0, y: -radii.y), Point(x: radii.x, y: 0), Point(x: 0, y: radii.y), Point(x: -radii.x, y: 0),
        ]
        path = spokes.indices.map { index in
          let along = spokes[(index + 1) % 4] * Self.handle
          return Vertex(point: center + spokes[index], arriving: along * -1, leaving: along)
        }.loop(isReversed: isReversed)
      }
      return path
    }
    return Outline(path, vertexCount: 4)
  }

  /// A rectangle starts at the top of its right side.
  func rectangle(_ item: JSON) -> Outline {
    let center = point(item["p"])
    let size = point(item["s"])
    let roundness = number(item["r"])
    let isReversed = item["d"].integer == 3
    let box = Varying { moment in
      let size = size.value(at: &moment)
      let rect = Rect(origin: center.value(at: &moment) - size * 0.5, size: Size(width: size.x, height: size.y))
      return (rect: rect, radius: roundness.value(at: &moment).clamped(to: 0...min(rect.width, rect.height) / 2))
    }
    let path = box.map { rect, radius in
      var vertices: [Vertex] = []
      var along = Point(x: 0, y: 1)
      for side in 0..<4 {
        let start = Point(x: side < 2 ? rect.maxX : rect.minX, y: side == 0 || side == 3 ? rect.minY : rect.maxY)
        let length = side.isMultiple(of: 2) ? rect.height : rect.width
        let handle = along * (radius * Self.handle)
        vertices.append(Vertex(point: start + along * radius, arriving: handle * -1))
        if radius > 0 { vertices.append(Vertex(point: start + along * (length - radius), leaving: handle)) }
        along = Point(x: -along.y, y: along.x)
      }
      return vertices.loop(isReversed: isReversed)
    }
    let figure = box.map { $0.radius > 0 ? Path(roundedRect: $0.rect, cornerRadius: $0.radius) : Path(rect: $0.rect) }
    return Outline(path, vertexCount: 8, figure: figure)
  }

  /// A star or a regular polygon, which starts at the top.
  func star(_ item: JSON) -> Outline {
    let center = point(item["p"])
    let pointCount = number(item["pt"])
    let rotation = angle(item["r"])
    let outer = (radius: number(item["or"]), roundness: share(item["os"], or: 0))
    let inner = (radius: number(item["ir"]), roundness: share(item["is"], or: 0))
    let rings = item["sy"].integer == 2 ? [outer] : [outer, inner]
    let direction = item["d"].integer == 3 ? -1.0 : 1.0
    let most = greatestCount(of: item["pt"], "points in one star")
    let path = Varying { moment in
      let points = Int(pointCount.value(at: &moment).clamped(to: 0...Double(most)))
      let count = points * rings.count
      return (0..<count).map { index in
        let ring = rings[index % rings.count]
        let turn = rotation.value(at: &moment) - .pi / 2 + direction * 2 * .pi * Double(index) / Double(count)
        let spoke = Point(angle: turn) * ring.radius.value(at: &moment)
        let handle = Point(x: -spoke.y, y: spoke.x) * (direction * ring.roundness.value(at: &moment) * .pi / 2)
        return Vertex(
          point: center.value(at: &moment) + spoke, arriving: handle * (-1 / Double(points)),
          leaving: handle * (1 / Double(points)))
      }.loop(isReversed: false)
    }
    return Outline(path, vertexCount: most * rings.count)
  }

  /// The highest value of a property that counts something, rounded up. It is zero if that is past the limit.
  func greatestCount(of property: JSON, _ what: String) -> Int {
    let values = keyframes(of: property).flatMap { [$0["s"], $0["e"]] } + [stillValue(of: property)]
    var highest = values.reduce(0) { max($0, $1.scalar ?? 0) }
    if let formula = formula(of: property) {
      // A formula can only be tried, at times throughout the animation.
      let end = time(root["op"].scalar ?? 0)
      highest = (0...256).reduce(0) { max($0, formula.value(atTime: end * Double($1) / 256).number) }
    }
    let most = Int(highest.rounded(.up))
    return check(most, atMost: LottieLimits.copyCount, what) ? most : 0
  }
}
