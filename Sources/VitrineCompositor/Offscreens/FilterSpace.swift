import VitrineModel
import VitrineRaster

/// The grid of pixels in which a layer's filters work. Kernels blur and spread only along a grid's own axes.
///
/// It is the canvas's own grid where that gives the right picture, and otherwise lies along the layer's axes. Under a
/// wide blur, simple content gets a coarser grid, which takes a fraction of the time and memory.
struct FilterSpace {
  /// The transform from the layer's coordinates to the grid.
  private(set) var fromLayer: AffineTransform
  /// The variance along each axis, in the grid's pixels, that drawing coarsely and enlarging the result add to a blur.
  private var ownVariance = Size.zero

  init(for node: RenderNode, on transform: AffineTransform) {
    let filters = node.layer.style.compositing.filters
    fromLayer = transform
    if !filters.allSatisfy({ $0.staysUpright(under: transform) }) {
      fromLayer = AffineTransform(
        scaleX: Point(x: transform.a, y: transform.b).length, y: Point(x: transform.c, y: transform.d).length)
    }
    var nodesLeft = 8
    guard let blur = filters.softeningBlur, node.drawsAlikeAtAnyScale(nodesLeft: &nodesLeft) else { return }
    // With σ at least 4 in the coarse grid, enlarging is within a level of the true curve.
    func scale(forVariance variance: Double) -> Double {
      var scale = 1.0
      while scale > 1 / 256 && variance * scale * scale >= 64 { scale /= 2 }
      return scale
    }
    let variance = fromLayer.variances(of: blur)
    let coarse = AffineTransform(scaleX: scale(forVariance: variance.width), y: scale(forVariance: variance.height))
    guard coarse != .identity else { return }
    fromLayer = fromLayer.concatenating(coarse)
    ownVariance = Size(width: (1 - coarse.a * coarse.a) / 4, height: (1 - coarse.d * coarse.d) / 4)
  }

  /// Makes the grid's pixels twice as large.
  mutating func halve() { fromLayer = fromLayer.concatenating(AffineTransform(scaleX: 0.5, y: 0.5)) }

  /// The filters in fixed point, without those that plainly change nothing.
  func lower(_ filters: [Filter]) -> [PixelFilter] { filters.compactMap { lower($0) } }

  private func lower(_ filter: Filter) -> PixelFilter? {
    switch filter {
    case .gaussianBlur(let radius):
      let (across, down) = blurs(radius)
      return across.reach + down.reach == 0 ? nil : .separable(across: across.filter, down: down.filter)
    case .morphology(let radius):
      func spread(_ radius: Double) -> Int { radius.isNaN ? 0 : radius.fixed(bits: 8, limit: 256 << 8) }
      let x = spread(abs(fromLayer.a) * radius.width + abs(fromLayer.c) * radius.height)
      let y = spread(abs(fromLayer.b) * radius.width + abs(fromLayer.d) * radius.height)
      return x == 0 && y == 0 ? nil : .separable(across: .spread(radius: x), down: .spread(radius: y))
    case .innerShadow(let color, let offset, let radius):
      guard color.alpha.byte > 0 else { return nil }
      let (across, down) = blurs(Size(width: radius, height: radius))
      let x = (fromLayer.a * offset.width + fromLayer.c * offset.height).fixed(bits: 0, limit: 1024)
      let y = (fromLayer.b * offset.width + fromLayer.d * offset.height).fixed(bits: 0, limit: 1024)
      return .innerShadow(color: color.packed, x: x, y: y, across: across.filter, down: down.filter)
    case .colorMatrix(let matrix):
      guard matrix.count == 20, matrix != Filter.identityMatrix else { return nil }
      let numbers = matrix.indices.map { index in
        let isOffset = index % 5 == 4
        return Int32((matrix[index] * (isOffset ? 255 : 1)).fixed(bits: 12, limit: isOffset ? 1 << 29 : 1 << 20))
      }
      return .recolor(.matrix, numbers: numbers)
    case .colorCurves(let red, let green, let blue, let alpha):
      var numbers: [Int32] = []
      numbers.reserveCapacity(1024)
      for curve in [red, green, blue, alpha] {
        for level in 0..<256 { numbers.append(curve.isEmpty ? Int32(level) : Int32(curve.output(at: level).byte)) }
      }
      return .recolor(.tables, numbers: numbers)
    }
  }

  private func blurs(_ radius: Size) -> (across: Blur, down: Blur) {
    func blur(variance: Double) -> Blur {
      Blur(sigma: max(0, variance.squareRoot().fixed(bits: 8, limit: Blur.maximumSigma)))
    }
    let variance = fromLayer.variances(of: radius)
    return (blur(variance: variance.width - ownVariance.width), blur(variance: variance.height - ownVariance.height))
  }
}

extension [PixelFilter] {
  /// How far away the inputs to one pixel of the last filter may lie.
  var reach: (x: Int, y: Int) { reduce((0, 0)) { ($0.0 + $1.reach.x, $0.1 + $1.reach.y) } }
}

extension Filter {
  /// How far the filter spreads content outwards, in the layer's coordinates.
  var spread: Size {
    switch self {
    case .gaussianBlur(let radius): Size(width: 3 * max(0, radius.width), height: 3 * max(0, radius.height))
    case .morphology(let radius): Size(width: max(0, radius.width), height: max(0, radius.height))
    case .colorMatrix, .colorCurves, .innerShadow: .zero
    }
  }

  /// Whether the filter, once transformed, still acts along the two axes separately.
  fileprivate func staysUpright(under transform: AffineTransform) -> Bool {
    func isUpright(blur radius: Size) -> Bool {
      let squares = radius.squares
      let covariance = transform.a * transform.b * squares.width + transform.c * transform.d * squares.height
      let variance = transform.variances(of: radius)
      return abs(covariance) <= 0.01 * (variance.width * variance.height).squareRoot() + 0.001
    }
    return switch self {
    case .gaussianBlur(let radius): isUpright(blur: radius)
    case .innerShadow(_, _, let radius): isUpright(blur: Size(width: radius, height: radius))
    case .morphology:
      abs(transform.a * transform.b) + abs(transform.c * transform.d) <= 1e-6 * abs(transform.determinant)
    case .colorMatrix, .colorCurves: true
    }
  }
}

extension [Filter] {
  /// The radius of the list's one blur, if nothing else in the list can make an edge sharper or wider.
  fileprivate var softeningBlur: Size? {
    var blur: Size?
    for filter in self {
      switch filter {
      case .gaussianBlur(let radius) where blur == nil: blur = radius
      case .colorMatrix(let m)
      where m.count == 20 && m[15] == 0 && m[16] == 0 && m[17] == 0 && m[18] <= 1 && m[19] == 0:
        continue
      case .colorCurves(_, _, _, let alpha) where alpha.isEmpty: continue
      default: return nil
      }
    }
    return blur
  }
}

extension RenderNode {
  /// Whether drawing the subtree smaller is as good as shrinking its picture. Text, shadows and kept pictures snap to
  /// pixels, filters need detail, and many shapes would leave seams.
  fileprivate func drawsAlikeAtAnyScale(nodesLeft: inout Int) -> Bool {
    nodesLeft -= 1
    if case .text = layer.content { return false }
    var next = branches?.firstChild
    while let child = next {
      guard nodesLeft > 0, child.isSimple(nodesLeft: &nodesLeft) else { return false }
      next = child.next
    }
    return true
  }

  private func isSimple(nodesLeft: inout Int) -> Bool {
    // The animations of a layer that does not show sleep, so nothing more about it may count.
    guard !layer.style.isHidden && layer.style.opacity > 0 else { return true }
    let effects = EffectList(of: self, isMonochrome: false)
    return mask == nil && !effects.contains(.picture) && !effects.contains(.shadow) && !effects.contains(.filter)
      && drawsAlikeAtAnyScale(nodesLeft: &nodesLeft)
  }
}

extension AffineTransform {
  /// The variances along x and y of a blur with these standard deviations, once it is transformed.
  fileprivate func variances(of radius: Size) -> Size {
    let squares = radius.squares
    return Size(
      width: a * a * squares.width + c * c * squares.height, height: b * b * squares.width + d * d * squares.height)
  }
}

extension Size {
  /// The square of each side. One that is negative or no number counts as 0.
  fileprivate var squares: Size {
    let x = width.clamped(to: 0...1e12)
    let y = height.clamped(to: 0...1e12)
    return Size(width: x * x, height: y * y)
  }
}

extension [Double] {
  /// What a curve with at least one number gives for an input out of 255.
  fileprivate func output(at level: Int) -> Double {
    let (index, rest) = (level * (count - 1)).quotientAndRemainder(dividingBy: 255)
    return rest == 0 ? self[index] : self[index] + (self[index + 1] - self[index]) * Double(rest) / 255
  }
}
