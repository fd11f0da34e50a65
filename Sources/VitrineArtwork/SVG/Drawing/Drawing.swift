import VitrineModel

/// A description of one layer and those inside it. It is a value, so a `use`, a pattern or a filter can repeat it for
/// free, and each screen can have layers of its own.
///
/// From the inside out: the content, `filters`, `clip`, the mask, `opacity` and `blendMode`, and `transform`.
struct Drawing {
  /// A path with its fill and stroke. Gradients are in the path's coordinates.
  struct Shape {
    var path: Path
    var fill: Paint?
    var fillRule = FillRule.nonZero
    var stroke: Paint?
    var strokeStyle = StrokeStyle()
  }

  indirect enum Content {
    case group([Drawing])
    case shape(Shape)
    case picture(Image, Rect)
    /// A shape that is not painted. It still counts towards a bounding box.
    case outline(Path)
  }

  /// What making the layers would take.
  struct Cost {
    var layers = 1
    var points = 0
    var depth = 1

    fileprivate mutating func include(_ inner: Cost) {
      // A chain of filters can double these at each step, so they stop far short of overflowing.
      layers = min(layers + inner.layers, 1 << 24)
      points = min(points + inner.points, 1 << 24)
      depth = max(depth, inner.depth + 1)
    }
  }

  final class Mask {
    let drawing: Drawing
    let mode: MaskMode

    init(_ drawing: Drawing, _ mode: MaskMode) {
      self.drawing = drawing
      self.mode = mode
    }
  }

  final class Extent {
    let drawing: Drawing

    init(_ drawing: Drawing) { self.drawing = drawing }
  }

  let content: Content
  private(set) var filters: [Filter] = []
  private(set) var clip: Rect?
  private(set) var mask: Mask?
  private(set) var opacity = 1.0
  private(set) var blendMode = BlendMode.normal
  private(set) var transform = AffineTransform.identity
  private(set) var isIsolated = false
  private(set) var cost = Cost()
  /// What has the bounding box of the element that this draws, where the content does not.
  private(set) var extent: Extent?
  /// Whether something inside blends with what lies behind this drawing.
  private var leaksBlending = false

  init(_ content: Content) {
    self.content = content
    switch content {
    case .group(let members):
      for member in members {
        cost.include(member.cost)
        leaksBlending = leaksBlending || member.leaksBlending || member.blendMode != .normal
      }
    case .shape(let shape):
      cost.points = shape.path.pointCount + (shape.fill?.colors.count ?? 0) + (shape.stroke?.colors.count ?? 0)
    case .outline(let path):
      cost.points = path.pointCount
    case .picture:
      break
    }
  }

  /// Some drawings from back to front, or nil for none.
  init?(_ members: [Drawing]) {
    guard let first = members.first else { return nil }
    self = members.count == 1 ? first : Drawing(.group(members))
  }

  init(filling rect: Rect, with color: Color) { self.init(.shape(Shape(path: Path(rect: rect), fill: .color(color)))) }

  // MARK: Effects

  // Each takes a further layer only if this one has an effect that must come after it.

  func filtered(_ filter: Filter) -> Drawing {
    var result = wrapped(if: clip != nil || mask != nil || opacity < 1)
    result.filters.append(filter)
    return result
  }

  func clipped(to rect: Rect) -> Drawing {
    // A layer's own clip comes before its filters.
    var result = wrapped(if: !filters.isEmpty || !isGroup)
    result.clip = result.clip?.intersection(rect) ?? rect
    return result
  }

  func masked(by drawing: Drawing, _ mode: MaskMode = .alpha) -> Drawing {
    var result = wrapped(if: mask != nil)
    result.mask = Mask(drawing.isolated(), mode)
    result.cost.include(result.mask?.drawing.cost ?? Cost())
    return result
  }

  func faded(to share: Double) -> Drawing {
    guard share < 1 else { return self }
    var result = isolated()
    result.opacity *= share
    return result
  }

  func blended(_ mode: BlendMode) -> Drawing {
    guard mode != .normal else { return self }
    var result = isolated()
    result.blendMode = mode
    return result
  }

  /// The drawing as one picture, so that nothing in it blends with what lies behind.
  func isolated() -> Drawing {
    var result = blendMode == .normal ? self : Drawing(.group([self]))
    result.isIsolated = result.isIsolated || result.leaksBlending
    result.leaksBlending = false
    return result
  }

  func transformed(_ outer: AffineTransform) -> Drawing {
    var result = self
    result.transform = transform.concatenating(outer)
    return result
  }

  /// The same drawing, with the bounding box of another. Filters and patterns do not change an element's box.
  func measured(as other: Drawing) -> Drawing {
    var result = transform == .identity ? self : Drawing(.group([self]))
    result.extent = Extent(other)
    result.cost.points = max(result.cost.points, other.cost.points)
    return result
  }

  func measured(as path: Path) -> Drawing { measured(as: Drawing(.outline(path))) }

  private var isGroup: Bool { if case .group = content { true } else { false } }

  private func wrapped(if isNeeded: Bool) -> Drawing {
    (isNeeded || transform != .identity ? Drawing(.group([self])) : self).isolated()
  }
}

extension Paint {
  var colors: [Color] {
    switch self {
    case .color(let color): [color]
    case .gradient(let gradient): gradient.colors
    }
  }
}
