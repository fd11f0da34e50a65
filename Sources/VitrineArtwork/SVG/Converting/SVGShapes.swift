// The outlines of paths and basic shapes, and their fills and strokes.

import VitrineModel
import VitrineSystem

extension SVGConverter {
  func shape(of element: SVGElement, _ style: SVGStyle) -> Drawing? {
    guard let path = outline(of: element, style), !path.isEmpty else { return nil }
    if style.hasMarkers && element.tag != .rect && element.tag != .circle && element.tag != .ellipse {
      document.omit("markers are not drawn", at: element)
    }
    return painted(path, of: element, style) { path.boundingBox }
  }

  /// Fills and strokes a path. `box` gives the bounding box that a gradient or a pattern may be laid over.
  func painted(_ path: Path, of element: SVGElement, _ style: SVGStyle, box: () -> Rect) -> Drawing? {
    if isClipping {
      return style.isVisible ? Drawing(.shape(.init(path: path, fill: .color(.white), fillRule: style.clipRule))) : nil
    }
    guard style.isVisible else { return Drawing(.outline(path)) }
    let line = strokeStyle(of: element, style, along: path)
    let fill = paint(style.fill, opacity: style.fillOpacity, of: element, style, box: box)
    let stroke = line.flatMap { _ in paint(style.stroke, opacity: style.strokeOpacity, of: element, style, box: box) }
    var shape = Drawing.Shape(path: path, fillRule: style.fillRule, strokeStyle: line ?? StrokeStyle())

    switch (fill, stroke) {
    case (nil, nil):
      return Drawing(.outline(path))
    case (.plain(let paint), nil):
      shape.fill = paint
    case (nil, .plain(let paint)):
      shape.stroke = paint
    case (.plain(let inside), .plain(let edge)) where !style.strokesFirst:
      shape.fill = inside
      shape.stroke = edge
    default:
      let inside = fill.flatMap { part(of: shape, isStroke: false, in: $0, of: element) }
      let edge = stroke.flatMap { part(of: shape, isStroke: true, in: $0, of: element) }
      return Drawing((style.strokesFirst ? [edge, inside] : [inside, edge]).compactMap { $0 })
    }
    return Drawing(.shape(shape))
  }

  /// A shape's fill or its stroke alone.
  private func part(of bare: Drawing.Shape, isStroke: Bool, in paint: ResolvedPaint, of element: SVGElement) -> Drawing?
  {
    func shape(_ paint: Paint) -> Drawing.Shape {
      var shape = bare
      if isStroke { shape.stroke = paint } else { shape.fill = paint }
      return shape
    }
    switch paint {
    case .plain(let paint):
      return Drawing(.shape(shape(paint)))
    case .pattern(let pattern):
      let stencil = shape(.color(.white))
      return tiles(of: pattern, over: stencil.paintedBox, for: element)?.masked(by: Drawing(.shape(stencil)))
        .measured(as: bare.path)
    }
  }

  private func strokeStyle(of element: SVGElement, _ style: SVGStyle, along path: Path) -> StrokeStyle? {
    if case .none = style.stroke { return nil }
    let width = style.breadth(style.strokeWidth)
    guard width > 0 else { return nil }
    if element[.vectorEffect]?.equals("non-scaling-stroke") == true {
      document.omit("a non-scaling stroke is scaled with the picture", at: element)
    }
    var line = StrokeStyle(
      lineWidth: width, lineCap: style.lineCap, lineJoin: style.lineJoin, miterLimit: style.miterLimit)
    guard document.spend(8 * style.dashes.count, at: element) else { return nil }
    let dashes = style.dashes.map(style.breadth)
    guard dashes.allSatisfy({ $0 >= 0 }), dashes.contains(where: { $0 > 0 }) else { return line }
    // Dashes are measured against the length that the author claims for the path.
    let claimed = element.number(.pathLength).flatMap { $0 > 0 ? $0 : nil }
    guard claimed == nil || document.spend(path.pointCount, stepsEach: 16, at: element) else { return nil }
    let scale = claimed.map { PathMeasure(path).length / $0 } ?? 1
    line.dashPattern = (dashes.count.isMultiple(of: 2) ? dashes : dashes + dashes).map { $0 * scale }
    line.dashPhase = style.breadth(style.dashOffset) * scale
    return line
  }

  // MARK: Outlines

  private func outline(of element: SVGElement, _ style: SVGStyle) -> Path? {
    if let known = element.path { return known }
    switch element.tag {
    case .path:
      var data = element[.d] ?? []
      // A style wraps the data in `path("…")`.
      if data.prefix(5).equals("path(") { data = data.takeCall()?.arguments.unquoted ?? [] }
      let (path, mistake) = Path.readingSVG(data)
      if let mistake { document.omit("the path is drawn only up to a mistake: \(mistake.description)", at: element) }
      element.path = path
      return path
    case .polyline, .polygon:
      let numbers = element[.points]?.numbers ?? []
      var path = Path()
      path.addLines((0..<numbers.count / 2).map { Point(x: numbers[2 * $0], y: numbers[2 * $0 + 1]) })
      if element.tag == .polygon { path.closeSubpath() }
      element.path = numbers.count < 4 ? Path() : path
      return element.path
    case .line:
      var path = Path()
      path.addLines([style.point(.x1, .y1, of: element), style.point(.x2, .y2, of: element)])
      return path
    case .rect:
      guard let width = style.across(element.length(.width)), let height = style.down(element.length(.height)),
        width > 0, height > 0
      else { return nil }
      let rect = Rect(origin: style.point(.x, .y, of: element), size: Size(width: width, height: height))
      let radii = radii(of: element, style)
      return Path(rect, radii: Size(width: min(radii.width, width / 2), height: min(radii.height, height / 2)))
    default:
      let radius = element.length(.r).map(style.breadth) ?? 0
      let radii = element.tag == .circle ? Size(width: radius, height: radius) : radii(of: element, style)
      guard radii.width > 0, radii.height > 0 else { return nil }
      let center = Rect(origin: style.point(.cx, .cy, of: element), size: .zero)
      return Path(ovalIn: center.insetBy(dx: -radii.width, dy: -radii.height))
    }
  }

  /// Where only one of `rx` and `ry` is given, it stands for both.
  private func radii(of element: SVGElement, _ style: SVGStyle) -> Size {
    let across = style.across(element.length(.rx)).flatMap { $0 < 0 ? nil : $0 }
    let down = style.down(element.length(.ry)).flatMap { $0 < 0 ? nil : $0 }
    return Size(width: across ?? down ?? 0, height: down ?? across ?? 0)
  }
}

extension Path {
  /// A rectangle whose corners are quarters of an ellipse.
  fileprivate init(_ rect: Rect, radii: Size) {
    guard radii.width > 0, radii.height > 0 else {
      self.init(rect: rect)
      return
    }
    let stretch = radii.height / radii.width
    let squeezed = Rect(x: rect.minX, y: rect.minY / stretch, width: rect.width, height: rect.height / stretch)
    self = Path(roundedRect: squeezed, cornerRadius: radii.width).applying(AffineTransform(scaleX: 1, y: stretch))
  }
}
