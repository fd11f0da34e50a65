/// The room that a layer offers its sublayers, in which it measures and places them.
struct Room {
  /// Inside the padding, in the layer's coordinates. When a stack is being measured, its sides may be infinite.
  let rect: Rect
  let padding: Size
  let screen: Double
  private let nesting: Int16

  init(in layer: Layer, size: Size) {
    screen = layer.screenSide
    nesting = layer.layoutState.nesting + 1
    let (origin, total) = layer.padding.resolved(in: size, screen: screen)
    padding = total
    rect = Rect(
      x: layer.bounds.minX + origin.x, y: layer.bounds.minY + origin.y, width: max(0, size.width - total.width),
      height: max(0, size.height - total.height))
  }

  /// The size of `layer` given at most `offer`. `width` and `height` override the layer's own.
  func measure(_ layer: Layer, offer: Size, width: Double? = nil, height: Double? = nil) -> Size {
    let rule = layer.placement ?? Placement()
    let widths = limits(rule.minWidth, rule.maxWidth, of: rect.width)
    let heights = limits(rule.minHeight, rule.maxHeight, of: rect.height)
    let width = (width ?? resolve(rule.width, of: rect.width))?.clamped(to: widths)
    let height = (height ?? resolve(rule.height, of: rect.height))?.clamped(to: heights)
    var box = Size(width: width ?? offer.width.clamped(to: widths), height: height ?? offer.height.clamped(to: heights))

    // A picture with one side given keeps its proportions.
    let pictureRatio = (width == nil) != (height == nil) ? layer.contentsSize.map { $0.width / $0.height } : nil
    if let ratio = rule.aspectRatio ?? pictureRatio, ratio > 0, ratio.isFinite {
      if width != nil && height == nil { box.height = (rect.height > 0 ? rect.height : .infinity).clamped(to: heights) }
      if height != nil && width == nil { box.width = (rect.width > 0 ? rect.width : .infinity).clamped(to: widths) }
      let fitted = min(box.height, box.width / ratio)
      return fitted.isFinite ? Size(width: fitted * ratio, height: fitted) : .zero
    }
    let natural = (width == nil || height == nil ? preferredSize(of: layer, fitting: box) : nil) ?? box
    func side(_ length: Double, _ limits: ClosedRange<Double>) -> Double {
      (length.isFinite ? length : 0).clamped(to: limits)
    }
    return Size(width: side(width ?? natural.width, widths), height: side(height ?? natural.height, heights))
  }

  /// Gives `layer` a frame of `size` aligned in `slot`, with its edges on whole pixels so that they are sharp.
  func place(_ layer: Layer, size: Size, in slot: Rect, alignment: Alignment) {
    let rule = layer.placement ?? Placement()
    let shift = Point(
      x: rule.x.resolved(parent: rect.width, screen: screen), y: rule.y.resolved(parent: rect.height, screen: screen))
    let origin = slot.origin + (rule.alignment ?? alignment).offset(of: size, in: slot.size) + shift
    func snapped(_ edge: Double) -> Double { (edge + 0.5).rounded(.down) }
    var frame = Rect(
      minX: snapped(origin.x), minY: snapped(origin.y), maxX: snapped(origin.x + size.width),
      maxY: snapped(origin.y + size.height))
    // Rounding the edges would make a square oblong, and would wear away a size that the layer was given by hand.
    if rule.aspectRatio != nil { frame.size = Size(width: snapped(size.width), height: snapped(size.height)) }
    if layer.placement == nil { frame.size = size }
    let easing = layer.layoutState.details?.placementEasing
    layer.layoutState.details?.placementEasing = nil
    if frame.isFinite { layer.withEasing(easing) { layer.untransformedFrame = frame } }
  }

  /// Places a layer in the whole room, if it has a placement.
  func applyPlacement(of layer: Layer) {
    guard layer.placement != nil else { return }
    place(layer, size: measure(layer, offer: rect.size), in: rect, alignment: .center)
  }

  private func preferredSize(of layer: Layer, fitting box: Size) -> Size? {
    let preferred = layer.nested(at: nesting) { layer.preferredSize(fitting: box) }
    return preferred ?? (layer.placement == nil ? layer.untransformedFrame.size : nil)
  }

  private func resolve(_ length: Length?, of parent: Double) -> Double? {
    length?.resolved(parent: parent, screen: screen)
  }

  private func limits(_ least: Length?, _ most: Length?, of parent: Double) -> ClosedRange<Double> {
    let least = max(0, resolve(least, of: parent) ?? 0)
    return least...max(least, resolve(most, of: parent) ?? .infinity)
  }
}
