import VitrineModel
import VitrineRaster

extension Lowering {
  /// Draws what a layer has of its own: background, gradient, picture, shape or text, and border.
  func drawContent(of node: RenderNode, in context: DrawingContext, opacity: Double) {
    let layer = node.layer
    let projection = context.projection
    let opacity = min(opacity, 1)
    let boxManner = context.manner(of: layer.style.bounds)
    draw(.background, of: node, color: layer.style.backgroundColor, opacity: opacity, manner: boxManner, in: context) {
      backgroundFigure(of: layer, in: context)
    }
    if layer.style.hasBorder {
      let border = layer.style.border
      draw(
        .border, of: node, color: border.color, opacity: opacity, manner: context.manner(ofWidth: border.width),
        in: context
      ) {
        borderFigure(of: layer, in: context)
      }
    } else {
      node.empty(.border)
    }
    drawPicture(of: node, in: context, opacity: opacity)

    drawPlate(of: node, in: context)

    switch layer.content {
    case .none:
      node.empty(.gradient)
      node.empty(.fill)
      node.empty(.stroke)
    case .gradient(let gradient):
      draw(.gradient, of: node, paint: .gradient(gradient), opacity: opacity, manner: boxManner, in: context) {
        backgroundFigure(of: layer, in: context)
      }
      node.empty(.fill)
      node.empty(.stroke)
    case .shape(let shape):
      node.empty(.gradient)
      draw(
        .fill, of: node, paint: shape.fill, opacity: opacity, manner: context.manner(filling: shape.path), in: context
      ) {
        shape.path.isEmpty ? nil : projection.figure(filling: shape.path, rule: shape.fillRule)
      }
      let strokeManner = context.manner(ofWidth: shape.strokeStyle.lineWidth)
      draw(.stroke, of: node, paint: shape.stroke, opacity: opacity, manner: strokeManner, in: context) {
        shape.path.isEmpty || !(shape.strokeStyle.lineWidth > 0)
          ? nil : context.figure(stroking: shape.path, style: shape.strokeStyle)
      }
    case .text(let text):
      node.empty(.gradient)
      draw(.fill, of: node, color: text.color, opacity: opacity, manner: .text, in: context) {
        .text(
          text.layout,
          text.layout.placement(near: projection.transform.translatedBy(x: text.origin.x, y: text.origin.y)))
      }
      node.empty(.stroke)
    }
  }

  /// Letters would be lost among the dots of a pattern, so it is cleared behind them.
  private func drawPlate(of node: RenderNode, in context: DrawingContext) {
    guard context.isMonochrome, case .text(let text) = node.layer.content else { return node.empty(.plate) }
    draw(.plate, of: node, color: text.color, opacity: 1, manner: .plate, in: context) {
      guard let ink = resources.inkBounds(of: text.layout), ink.isFinite else { return nil }
      let margin = context.wholePixels(0)
      let plate = ink.offsetBy(dx: text.origin.x, dy: text.origin.y).insetBy(dx: -margin, dy: -margin)
      return context.projection.figure(Box(context.onWholePixels(plate)))
    }
  }

  private func outline(of layer: PresentedLayer, inset: Double = 0, hole: Box? = nil, in context: DrawingContext)
    -> Figure?
  {
    guard !layer.style.bounds.isEmpty && layer.style.bounds.isFinite else { return nil }
    let projection = context.projection
    guard layer.style.masksToBounds else {
      let box = context.aligned(layer.style.box)
      return (inset > 0 ? box.inset(by: inset) : box).map { projection.figure($0, hole: hole) }
    }
    // The clip draws this edge. Drawing it here too would square its coverage.
    let margin = 2 * projection.transform.largerScale / abs(projection.transform.determinant)
    return projection.figure(Box(layer.style.bounds.insetBy(dx: -margin, dy: -margin)), hole: hole)
  }

  private func borderFigure(of layer: PresentedLayer, in context: DrawingContext) -> Figure? {
    let hole = context.aligned(layer.style.box).inset(by: context.aligned(width: layer.style.border.width))
    return outline(of: layer, hole: hole, in: context)
  }

  /// A background that simply shared its soft edge with the border would show through there as a fringe.
  private func backgroundFigure(of layer: PresentedLayer, in context: DrawingContext) -> Figure? {
    guard layer.style.hasBorder && !layer.style.masksToBounds else { return outline(of: layer, in: context) }
    let width = context.aligned(width: layer.style.border.width)
    let alpha = ((layer.style.border.color?.alpha ?? 0) * context.tint.alpha).byte
    // With hard edges there is no fringe, and the border should stand out from what is round the layer.
    if context.isMonochrome { return outline(of: layer, inset: alpha == 255 ? width : 0, in: context) }
    let pixel = context.transform.largerScale / abs(context.transform.determinant)
    if alpha == 255 && width > 1.99 * pixel {
      return outline(of: layer, inset: min(width / 2, 1.5 * pixel), in: context)
    }
    guard let shape = outline(of: layer, in: context) else { return nil }
    if case .box(let box) = shape, box.radius == 0, (box.minX | box.minY | box.maxX | box.maxY) & 255 == 0 {
      return shape
    }
    return borderFigure(of: layer, in: context).map { .underlay(shape, border: $0, borderAlpha: alpha) }
  }

  private func drawPicture(of node: RenderNode, in context: DrawingContext, opacity: Double) {
    guard node.layer.style.contents != nil, let picture = node.layer.picture, !picture.rect.isEmpty,
      picture.rect.isFinite
    else {
      return node.empty(.picture)
    }
    let scale = context.transform.stretching(picture.image.size, over: picture.rect).meanScale
    let filter = scale > 0.999 ? node.layer.style.magnificationFilter : .linear
    let rect = filter == .nearest ? context.onWholePixels(picture.rect) : context.aligned(picture.rect)
    let image = resources.feeds.pixels(
      of: picture.image, under: context.transform.stretching(picture.image.size, over: rect), for: node)
    let transform = context.transform.stretching(image.size, over: rect)
    draw(
      .picture, of: node, figure: context.projection.figure(Box(rect)),
      ink: .picture(image, fromPixels: transform, tint: context.tint.packed & 0xFFFFFF, filter),
      alpha: (context.tint.alpha.clamped(to: 0...1) * opacity).byte, in: context)
  }
}
