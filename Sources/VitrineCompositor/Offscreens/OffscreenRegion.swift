// Decides which pixels each kind of offscreen holds. That follows from the tree and the screen's size alone, and never
// from how much memory is free.

import VitrineModel
import VitrineRaster

/// An offscreen's size and place, and what is done with its pixels.
struct OffscreenRegion {
  /// The size, in whole tiles.
  let width, height: Int
  /// The transform from the layer to the offscreen's pixels.
  let transform: AffineTransform
  /// The transform from the offscreen's pixels to those of the canvas that shows it.
  let placement: AffineTransform
  let margin: Margin
  var filters: [PixelFilter] = []
  var shadow: ShadowGeometry?

  /// `pixels` are in the space that `toSpace` leads to from the layer, and `toCanvas` leads on from there.
  init?(_ pixels: PixelRect, toSpace: AffineTransform, toCanvas: AffineTransform = .identity, margin: Margin) {
    guard !pixels.isEmpty else { return nil }
    width = Tile.roundedUp(pixels.width)
    height = Tile.roundedUp(pixels.height)
    transform = toSpace.moved(x: -Double(pixels.minX), y: -Double(pixels.minY))
    placement = toCanvas.translatedBy(x: Double(pixels.minX), y: Double(pixels.minY))
    self.margin = margin
  }
}

/// How far nested offscreens have grown past the screen, in pixels, for content that blurs or casts a shadow onto it.
///
/// If each level had all it asked for, the work would grow with the cube of the depth. Nested blurs add up only as the
/// root of their number, so the total stops at 64 pixels more than four times the largest request.
struct Margin: Equatable {
  private var total: Int32 = 0
  private var largest: Int32 = 0

  /// Returns how much of `wanted` there is room for.
  mutating func grow(by wanted: Int) -> Int {
    largest = max(largest, Int32(min(wanted, 2048)))
    let granted = min(wanted, Int(min(64 + 4 * largest, 2048) - total))
    total += Int32(granted)
    return granted
  }
}

extension Lowering {
  /// The region for `shouldRasterize` or `keepsPixels`, which may move `context` to a whole pixel.
  func pictureRegion(of node: RenderNode, in context: inout DrawingContext) -> OffscreenRegion? {
    node.layer.style.shouldRasterize ? rasterRegion(of: node, in: context) : keptRegion(of: node, in: &context)
  }

  /// The layer is flattened at its parent's scale, so that its own transform only moves the pixels. There is no region
  /// where that would take far more memory than the screen does; the layer is then drawn directly.
  private func rasterRegion(of node: RenderNode, in context: DrawingContext) -> OffscreenRegion? {
    // The scale is rounded, because the quotient varies in its last digits as the layer's own scale changes.
    let scale = Double((context.transform.meanScale / node.layer.toParent.meanScale).fixed(bits: 16)) / 65536
    let toSpace = AffineTransform(scaleX: scale, y: scale)
    guard scale > 0, let bounds = node.wholeBounds(resources: resources) else { return nil }
    // The margin is for blurs, and leaves the edge transparent for sampling.
    let pixels = PixelRect(enclosing: bounds.applying(toSpace)).outset(by: 4)
    guard resources.offscreens.allows(pixels) else { return nil }
    return OffscreenRegion(pixels, toSpace: toSpace, toCanvas: context.transform(from: toSpace), margin: Margin())
  }

  /// The layer is flattened about the corner of its bounds, so that nothing inside depends on where that is.
  private func keptRegion(of node: RenderNode, in context: inout DrawingContext) -> OffscreenRegion? {
    // Pixels of a size that lasts for one frame would never be used again.
    guard context.transform.b == 0 && context.transform.c == 0 && context.motion != .reshaping else { return nil }
    let corner = node.layer.style.bounds.origin
    let shown = corner.applying(context.transform)
    guard max(abs(shown.x), abs(shown.y)) < 1e6, shown.isFinite else { return nil }
    let toSpace = AffineTransform(scaleX: context.transform.a, y: context.transform.d)
      .translatedBy(x: -corner.x, y: -corner.y)
    let toCanvas = AffineTransform(translationX: Double(shown.x.fixed(bits: 0)), y: Double(shown.y.fixed(bits: 0)))
    context.transform = toSpace.moved(x: toCanvas.tx, y: toCanvas.ty)
    // At rest it is painted once for each buffer, and flattening it first would nearly double that work.
    guard context.motion == .moving, let bounds = node.wholeBounds(resources: resources) else { return nil }
    // Glyphs and blurs can pass their bounds by a pixel or two.
    let pixels = PixelRect(enclosing: bounds.applying(toSpace)).outset(by: node.layer.style.masksToBounds ? 0 : 2)
    guard resources.offscreens.allows(pixels) else { return nil }
    return OffscreenRegion(pixels, toSpace: toSpace, toCanvas: toCanvas, margin: Margin())
  }

  /// The content that is on the canvas, or that casts its shadow there.
  func shadowRegion(of node: RenderNode, shadow: ShadowGeometry, in context: DrawingContext) -> OffscreenRegion? {
    guard let bounds = node.filteredBounds(resources: resources) else { return nil }
    let canvas = context.list.canvas.bounds
    let dx = shadow.offset.x.fixed(bits: 0)
    let dy = shadow.offset.y.fixed(bits: 0)
    var margin = context.margin
    let room = canvas.outset(by: margin.grow(by: max(abs(dx), abs(dy)) + shadow.blur.reach))
    let casting = canvas.offsetBy(dx: -dx, dy: -dy).outset(by: shadow.blur.reach).intersection(room)
    let pixels = PixelRect(enclosing: bounds.applying(context.transform)).outset(by: 1)
    var region = OffscreenRegion(pixels.intersection(canvas.union(casting)), toSpace: context.transform, margin: margin)
    region?.shadow = shadow
    return region
  }

  /// The content that is on the canvas or within the filters' reach of it, with room for what they spread.
  func filterRegion(of node: RenderNode, in context: DrawingContext) -> OffscreenRegion? {
    guard let bounds = node.contentBounds(resources: resources) else { return nil }
    var space = FilterSpace(for: node, on: context.transform)
    // A canvas is far larger than it looks in the axes of a strongly skewed layer, which is then drawn coarser.
    for _ in 0..<32 {
      let isCanvas = space.fromLayer == context.transform
      let toCanvas = context.transform(from: space.fromLayer)
      guard let fromCanvas = toCanvas.inverted() else { return nil }
      let canvas = context.list.canvas.bounds
      let visible = isCanvas ? canvas : PixelRect(enclosing: canvas.rect.applying(fromCanvas)).outset(by: 1)
      let content = PixelRect(enclosing: bounds.applying(space.fromLayer)).outset(by: 1)
      let filters = space.lower(node.layer.style.compositing.filters)
      guard !filters.isEmpty else { return nil }
      let reach = filters.reach
      let spread = content.outset(x: reach.x, y: reach.y)
      guard isCanvas || resources.offscreens.allows(spread.intersection(visible)) else {
        space.halve()
        continue
      }
      var margin = context.margin
      let granted = margin.grow(by: max(reach.x, reach.y))
      guard !spread.intersection(visible).isEmpty else { return nil }
      let pixels = spread.intersection(visible.outset(x: min(reach.x, granted), y: min(reach.y, granted)))
      var region = OffscreenRegion(pixels, toSpace: space.fromLayer, toCanvas: toCanvas, margin: margin)
      region?.filters = filters
      return region
    }
    return nil
  }
}

extension DrawingContext {
  /// The transform to the canvas from the space that `toSpace` leads to from the layer.
  fileprivate func transform(from toSpace: AffineTransform) -> AffineTransform {
    toSpace == transform ? .identity : toSpace.inverted()?.concatenating(transform) ?? .identity
  }
}
