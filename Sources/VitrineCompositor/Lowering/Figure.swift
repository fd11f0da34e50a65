import VitrineModel
import VitrineRaster

/// The region that an element covers. Transforms lead to canvas pixels. Large cases are indirect, so that the common
/// small ones are cheap to pass around.
enum Figure: Equatable {
  case box(RoundedBox)
  indirect case analytic(AnalyticShape)
  /// A box, less a hole, that has no analytic form. Its path is made only if it has to be drawn again.
  indirect case boxOutline(Box, hole: Box?, AffineTransform)
  /// What a background covers, if the border in front of it does not hide its edge.
  indirect case underlay(Figure, border: Figure, borderAlpha: UInt8)
  indirect case fill(Path, FillRule, AffineTransform)
  indirect case stroke(Path, StrokeStyle, AffineTransform)
  /// The transform is from `TextLayout.placement(near:)`.
  indirect case text(TextLayout, AffineTransform)
  case sprite(Sprite)
}

/// Ready-made coverage, and where its top left pixel goes.
struct Sprite: Equatable {
  var map: AlphaMap
  var x, y: Int

  var rect: PixelRect { PixelRect(x: x, y: y, width: map.width, height: map.height) }

  static func == (a: Sprite, b: Sprite) -> Bool { a.map === b.map && a.x == b.x && a.y == b.y }
}

/// A rectangle with a layer's corners.
struct Box: Hashable {
  var rect: Rect
  /// The radius is at most half the shorter side.
  var radius: Double
  var curve: CornerCurve

  init(_ rect: Rect, radius: Double = 0, curve: CornerCurve = .circular) {
    self.rect = rect
    self.radius = radius > 0 ? min(radius, rect.width / 2, rect.height / 2) : 0
    self.curve = self.radius > 0 ? curve : .circular
  }

  var path: Path { Path(roundedRect: rect, cornerRadius: radius, curve: curve) }

  /// The box `distance` further in, with concentric corners; nil if nothing is left.
  func inset(by distance: Double) -> Box? {
    let inner = rect.insetBy(dx: distance, dy: distance)
    return inner.isEmpty ? nil : Box(inner, radius: radius - distance, curve: curve)
  }
}

/// Describes shapes as figures on one canvas, choosing the analytic form wherever there is one.
struct Projection {
  var transform: AffineTransform
  /// The canvas's size in pixels.
  var width, height: Int

  /// `box` less `hole`, which lies inside it.
  func figure(_ box: Box, hole: Box? = nil) -> Figure {
    if hole == nil, let rounded = roundedBox(box) { return .box(rounded) }
    if hole != nil, let shape = analytic(box, hole: hole) { return .analytic(shape) }
    return .boxOutline(box, hole: hole, transform)
  }

  func figure(filling path: Path, rule: FillRule) -> Figure {
    let rounded: RoundedBox? =
      switch path.primitive {
      case .roundedRect(let rect, let radius): roundedBox(Box(rect, radius: radius))
      case .arc(let center, let radius, _, let sweep, _) where abs(sweep) == 2 * .pi: circle(center, radius: radius)
      default: nil
      }
    return rounded.map { .box($0) } ?? .fill(path, rule, transform)
  }

  func figure(stroking path: Path, style: StrokeStyle) -> Figure {
    var shape: AnalyticShape?
    let start = style.start.clamped(to: 0...1)
    let end = style.end.clamped(to: 0...1)
    let half = style.lineWidth / 2
    switch style.dashPattern.isEmpty && start < end ? path.primitive : nil {
    case .roundedRect(let rect, let radius) where start == 0 && end == 1 && !rect.isEmpty:
      let isSharp = radius == 0 && style.lineJoin == .miter && style.miterLimit >= 1.5
      guard isSharp || radius > 0 || style.lineJoin == .round else { break }
      let outer = Box(rect.insetBy(dx: -half, dy: -half), radius: isSharp ? 0 : radius + half)
      shape = analytic(outer, hole: Box(rect, radius: radius).inset(by: half))
    case .arc(let center, let radius, let angle, let sweep, let isClosed) where radius > 0:
      let isWhole = abs(sweep) * (end - start) >= 2 * .pi
      guard isWhole && isClosed || style.lineCap != .square && half < radius else { break }
      shape = ring(center, radius: radius, halfWidth: half)
      if !isWhole, let ring = shape {
        let span = (from: angle + sweep * start, to: angle + sweep * end)
        shape = cut(ring, center: center, radius: radius, span: span, capRadius: style.lineCap == .round ? half : nil)
      }
    default: break
    }
    return shape.map { .analytic($0) } ?? .stroke(path, style, transform)
  }

  private func analytic(_ box: Box, hole: Box?) -> AnalyticShape? {
    guard let outer = roundedBox(box) else { return nil }
    guard let hole else { return AnalyticShape(outer: outer) }
    return roundedBox(hole).map { AnalyticShape(outer: outer, hole: $0) }
  }

  private func roundedBox(_ box: Box) -> RoundedBox? {
    guard box.curve == .circular else { return nil }
    if box.radius * 2 == box.rect.width && box.radius * 2 == box.rect.height {
      return circle(box.rect.center, radius: box.radius)
    }
    guard transform.keepsAxes, let scale = box.radius == 0 ? 1 : transform.uniformScale else { return nil }
    let rect = box.rect.applying(transform)
    let radius = (box.radius * scale).fixed(bits: 8)
    guard rect.isFinite, radius <= RoundedBox.maximumRadius else { return nil }
    // An edge can move in from far off screen without changing a visible pixel. A square box that ends with the canvas
    // moves out instead, so that the canvas's last, incomplete tiles count as full.
    let margin = 2 * radius + 32 * 256
    func edge(_ value: Double, size: Int) -> Int {
      let position = value.fixed(bits: 8)
      let end = 256 * size
      let isPastEnd = position >= (radius == 0 ? end : end + margin)
      return isPastEnd ? end + margin : max(position, -margin)
    }
    let left = edge(rect.minX, size: width)
    let right = edge(rect.maxX, size: width)
    let top = edge(rect.minY, size: height)
    let bottom = edge(rect.maxY, size: height)
    let fitted = min(radius, (right - left) / 2, (bottom - top) / 2)
    guard fitted == 0 || fitted >= RoundedBox.minimumRadius else { return nil }
    return RoundedBox(minX: left, minY: top, maxX: right, maxY: bottom, radius: fitted)
  }

  private func circle(_ center: Point, radius: Double) -> RoundedBox? {
    guard let scale = transform.uniformScale else { return nil }
    let center = FixedPoint(center.applying(transform))
    let radius = (radius * scale).fixed(bits: 8)
    let isInRange =
      radius >= RoundedBox.minimumRadius && max(radius, abs(center.x), abs(center.y)) <= RoundedBox.maximumRadius
    return isInRange ? RoundedBox(centerX: center.x, centerY: center.y, radius: radius) : nil
  }

  private func ring(_ center: Point, radius: Double, halfWidth: Double) -> AnalyticShape? {
    guard let outer = circle(center, radius: radius + halfWidth) else { return nil }
    guard halfWidth < radius else { return AnalyticShape(outer: outer) }
    return circle(center, radius: radius - halfWidth).map { AnalyticShape(outer: outer, hole: $0) }
  }

  private func cut(
    _ ring: AnalyticShape, center: Point, radius: Double, span: (from: Double, to: Double), capRadius: Double?
  ) -> AnalyticShape? {
    var shape = ring
    var ends = (center + Point(angle: span.from) * radius, center + Point(angle: span.to) * radius)
    if (span.to < span.from) != (transform.determinant < 0) { swap(&ends.0, &ends.1) }
    guard ends.0.isFinite && ends.1.isFinite else { return nil }
    let origin = center.applying(transform)
    /// The distance clockwise from the line through the centre and `end`, times `sign`.
    func side(_ end: Point, sign: Double) -> Ramp {
      let ray = end.applying(transform) - origin
      let normal = Point(x: -ray.y, y: ray.x) * (sign / ray.length)
      return Ramp(x: normal.x, y: normal.y, constant: -(normal.x * origin.x + normal.y * origin.y), bits: 8)
    }
    let rightAngles = min(3, (abs(span.to - span.from) / (.pi / 2)).floored())
    shape.wedge = Wedge(rightAngles: rightAngles, first: side(ends.0, sign: 1), second: side(ends.1, sign: -1))
    guard let capRadius else { return shape }
    shape.startCap = circle(ends.0, radius: capRadius)
    shape.endCap = circle(ends.1, radius: capRadius)
    return shape.startCap == nil || shape.endCap == nil ? nil : shape
  }
}
