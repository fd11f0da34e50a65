// Colours, gradients and patterns.

import VitrineModel
import VitrineSystem

/// A paint that is ready for one shape.
enum ResolvedPaint {
  case plain(Paint)
  case pattern(Pattern)

  /// One tile, which repeats in both directions.
  struct Pattern {
    /// It starts at the origin.
    let content: Drawing
    let size: Size
    /// From the first tile's coordinates to the shape's.
    let transform: AffineTransform
  }
}

/// A gradient or a pattern, and then those that it inherits from through `href`.
private struct Lineage {
  let elements: [SVGElement]

  subscript(name: SVGName) -> SVGText? { elements.first { $0[name] != nil }?[name] }
}

extension SVGConverter {
  func paint(_ paint: SVGPaint, opacity: Double, of user: SVGElement, _ style: SVGStyle, box: () -> Rect)
    -> ResolvedPaint?
  {
    switch paint {
    case .none:
      return nil
    case .color(let color):
      return color.alpha * opacity > 0 ? .plain(.color(color.faded(to: opacity))) : nil
    case .currentColor:
      return .plain(.color(currentColor(in: style).faded(to: opacity)))
    case .server(let address, let fallback):
      let server = document.element(at: address, for: user)
      switch server?.tag {
      case .linearGradient, .radialGradient:
        return server.flatMap { gradient(lineage(of: $0), opacity: opacity, style, box: box) }.map { .plain($0) }
      case .pattern:
        return server.flatMap { pattern(lineage(of: $0), opacity: opacity, style, box: box) }.map { .pattern($0) }
      default:
        if let server { document.omit("<\(server.name)> is not drawn", at: server) }
        return self.paint(fallback, opacity: opacity, of: user, style, box: box)
      }
    }
  }

  /// The colour that a stop or a flood has from its two properties.
  func color(of element: SVGElement, _ colorName: SVGName, _ opacityName: SVGName) -> Color {
    var color = Color.black
    for declaration in element.declarations where declaration.name == colorName {
      document.spend(declaration.value.count, at: element)
      switch SVGPaint(declaration.value) {
      case .color(let stated): color = stated
      case .currentColor: color = currentColor(in: ownStyle(of: element))
      default: document.omit("the colour \(declaration.value.excerpt) is not understood", at: element)
      }
    }
    return color.faded(to: element.number(opacityName)?.clamped(to: 0...1) ?? 1)
  }

  private func lineage(of server: SVGElement) -> Lineage {
    var elements = [server]
    while elements.count < SVGLimits.nesting, let last = elements.last, let address = last[.href],
      let next = document.element(at: address, for: last), !elements.contains(where: { $0 === next })
    {
      elements.append(next)
    }
    for element in elements {
      document.spend(element.declarations.reduce(64) { $0 + 16 + $1.value.count }, at: element)
    }
    return Lineage(elements: elements)
  }

  // MARK: Gradients

  private func gradient(_ server: Lineage, opacity: Double, _ style: SVGStyle, box: () -> Rect) -> Paint? {
    var colors: [Color] = []
    var locations: [Double] = []
    let owner = server.elements.first { $0.children.contains { $0.tag == .stop } }
    for stop in owner?.children ?? [] where document.spend(64, at: stop) && stop.tag == .stop {
      colors.append(color(of: stop, .stopColor, .stopOpacity).faded(to: opacity))
      locations.append((stop.number(.offset) ?? 0).clamped(to: (locations.last ?? 0)...1))
    }
    guard let last = colors.last else { return nil }
    guard colors.count > 1 else { return .color(last) }

    if server[.colorInterpolation]?.equals("linearRGB") == true {
      document.omit("the gradient is blended in sRGB, and not in linearRGB", at: server.elements[0])
    }
    var gradient = Gradient(colors: colors, locations: locations, interpolation: .straight)
    gradient.transform = server[.gradientTransform]?.transform ?? .identity
    if let method = server[.spreadMethod] {
      gradient.spread = method.equals("reflect") ? .reflect : method.equals("repeat") ? .repeat : .pad
    }
    var space = style
    if server[.gradientUnits]?.equals("userSpaceOnUse") != true {
      let box = box()
      guard !box.isEmpty else { return nil }
      space = style.inUnitSquare
      gradient.transform = gradient.transform.concatenating(AffineTransform(unitSquareTo: box))
    }
    func point(_ x: SVGName, _ y: SVGName, or fallback: Point) -> Point {
      Point(x: space.across(server[x]?.length) ?? fallback.x, y: space.down(server[y]?.length) ?? fallback.y)
    }

    if server.elements[0].tag == .linearGradient {
      gradient.startPoint = point(.x1, .y1, or: .zero)
      gradient.endPoint = point(.x2, .y2, or: Point(x: space.viewport.width, y: 0))
      return gradient.startPoint == gradient.endPoint ? .color(last) : .gradient(gradient)
    }
    let radius = space.breadth(server[.r]?.length ?? SVGLength(value: 0.5, unit: .percent))
    guard radius > 0 else { return .color(last) }
    let center = point(.cx, .cy, or: Point(x: space.viewport.width, y: space.viewport.height) * 0.5)
    let focus = point(.fx, .fy, or: center)
    gradient.type = .radial
    gradient.startPoint = center
    gradient.endPoint = center + Point(x: radius, y: radius)
    gradient.focalPoint = focus == center ? nil : focus
    gradient.focalRadius = max(0, server[.fr]?.length.map(space.breadth) ?? 0) / radius
    return .gradient(gradient)
  }

  // MARK: Patterns

  private func pattern(_ server: Lineage, opacity: Double, _ style: SVGStyle, box: () -> Rect) -> ResolvedPaint.Pattern?
  {
    let isInUserSpace = server[.patternUnits]?.equals("userSpaceOnUse") == true
    let space = isInUserSpace ? style : style.inUnitSquare
    guard let width = space.across(server[.width]?.length), let height = space.down(server[.height]?.length), width > 0,
      height > 0, let owner = server.elements.first(where: { !$0.children.isEmpty })
    else { return nil }
    var tile = Rect(
      x: space.across(server[.x]?.length) ?? 0, y: space.down(server[.y]?.length) ?? 0, width: width, height: height)
    if !isInUserSpace { tile = tile.applying(AffineTransform(unitSquareTo: box())) }
    guard !tile.isEmpty, var content = inside(owner, { members(of: owner, ownStyle(of: owner)) }) else { return nil }

    guard document.spend(8 * content.cost.layers + content.cost.points, at: owner) else { return nil }
    let frame = Rect(origin: .zero, size: tile.size)
    if let viewBox = server.elements.compactMap({ $0.viewBox }).first {
      content = content.transformed(AffineTransform(fitting: viewBox, in: frame, rule: server[.preserveAspectRatio]))
    } else if server[.patternContentUnits]?.equals("objectBoundingBox") == true {
      content = content.transformed(AffineTransform(unitSquareTo: Rect(origin: .zero, size: box().size)))
    }
    // A clip along an edge of the content would cover that edge's pixels twice over, and leave a seam.
    if !content.liesWithin(frame.insetBy(dx: -1e-6 * frame.width, dy: -1e-6 * frame.height)) {
      content = content.clipped(to: frame)
    }
    return ResolvedPaint.Pattern(
      content: content.faded(to: opacity), size: tile.size,
      transform: (server[.patternTransform]?.transform ?? .identity).translatedBy(x: tile.minX, y: tile.minY))
  }

  /// As many tiles as it takes to cover `area`.
  func tiles(of pattern: ResolvedPaint.Pattern, over area: Rect, for element: SVGElement) -> Drawing? {
    let fromGrid = pattern.transform.scaledBy(x: pattern.size.width, y: pattern.size.height)
    // The inset keeps rounding from adding a row of tiles that only touch the area.
    guard let grid = fromGrid.inverted().map({ area.applying($0).insetBy(dx: 1e-6, dy: 1e-6) }) else { return nil }
    let first = Point(x: grid.minX.rounded(.down), y: grid.minY.rounded(.down))
    let columns = max(1, grid.maxX.rounded(.up) - first.x)
    let rows = max(1, grid.maxY.rounded(.up) - first.y)
    guard columns * rows <= Double(SVGLimits.patternTiles) else {
      document.omit("a pattern of more than \(SVGLimits.patternTiles) tiles is not drawn", at: element)
      return nil
    }
    guard document.spend(400 * Int(columns * rows), at: element) else { return nil }
    // Tiles are added, so that two halves of a pixel on their shared edge make a whole one and leave no seam.
    let tile = columns * rows > 1 ? pattern.content.blended(.plusLighter) : pattern.content
    let tiles = (0..<Int(columns * rows)).map { index in
      let place = first + Point(x: Double(index % Int(columns)), y: Double(index / Int(columns)))
      return tile.transformed(
        pattern.transform.translatedBy(x: place.x * pattern.size.width, y: place.y * pattern.size.height))
    }
    return checked(Drawing(tiles)?.isolated(), at: element)
  }
}

extension Color {
  fileprivate func faded(to share: Double) -> Color { withAlphaComponent(alpha * share) }
}
