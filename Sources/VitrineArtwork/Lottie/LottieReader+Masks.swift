// A layer's masks apply in turn, each to what the earlier ones have left. The model has one mask for each layer, but a
// mask can be a group, and can be masked itself.

import VitrineModel
import VitrineSystem

extension LottieReader {
  /// `content` as a list of masks lets it through.
  func masked(_ content: [LayerPlan], by list: JSON) -> [LayerPlan] {
    // What the masks so far let through. It is nil before the first.
    var through: [LayerPlan]?
    // Whether `through` is what they keep out instead, which saves a mask that covers everything.
    var isInverted = false
    for mask in list.elements where !mask["mode"].equals("n") && spend() {
      let mode = mask["mode"]
      let opacity = share(mask["o"])
      var subtracts = mode.equals("s")
      var intersects = mode.equals("i") || mode.equals("d")
      var shape = shape(of: mask)
      var inverts = mask["inv"].isSet
      if inverts && opacity.constant == 1 && (through == nil || subtracts || intersects) {
        // Keeping the outside is taking away the inside, and the other way round.
        intersects = subtracts
        subtracts = !subtracts
        inverts = false
      }
      if inverts { shape = everything(but: [shape]) }
      shape.opacity = opacity

      guard var earlier = through else {
        through = [shape]
        isInverted = subtracts
        continue
      }
      if isInverted && !subtracts {
        earlier = [everything(but: earlier)]
        isInverted = false
      }
      if mode.equals("f") {
        through = [
          LayerPlan(sublayers: earlier, mask: shape, mode: .invertedAlpha),
          LayerPlan(sublayers: [shape], mask: earlier.joined, mode: .invertedAlpha),
        ]
      } else if intersects || (subtracts && !isInverted) {
        through = [LayerPlan(sublayers: earlier, mask: shape, mode: intersects ? .alpha : .invertedAlpha)]
      } else {
        through = earlier + [shape]
      }
      if let first = through?.first { checkSize(of: first) }
      check(through?.count ?? 0, atMost: LottieLimits.copyCount, "masks on one layer")
    }
    guard let through else { return content }
    return [LayerPlan(sublayers: content, mask: through.joined, mode: isInverted ? .invertedAlpha : .alpha)]
  }

  /// The inside of one mask, expanded.
  private func shape(of mask: JSON) -> LayerPlan {
    if point(mask["f"]).constant != .zero { omit("masks are not feathered") }
    let outline = bezier(mask["pt"], isClosed: mask["cl"].flag)
    let paint = PaintPlan(.color(Varying.always(.white)))
    let shape = ShapePlan(path: outline.path, vertexCount: outline.vertexCount, fill: paint)
    let expansion = number(mask["x"])
    guard expansion.constant != 0 else { return LayerPlan(.shape(shape)) }
    func margin(_ sign: Double) -> StrokePlan {
      let stroke = StrokePlan(paint, width: expansion.map { max(0, 2 * sign * $0) })
      stroke.join = .round
      return stroke
    }
    shape.stroke = margin(1)
    let inward = ShapePlan(path: outline.path, vertexCount: outline.vertexCount, stroke: margin(-1))
    return LayerPlan(sublayers: [LayerPlan(.shape(shape))], mask: LayerPlan(.shape(inward)), mode: .invertedAlpha)
  }

  private func everything(but holes: [LayerPlan]) -> LayerPlan {
    let path = Path(rect: Rect.zero.insetBy(dx: -1e6, dy: -1e6))
    let paint = PaintPlan(.color(Varying.always(.white)))
    let plane = LayerPlan(.shape(ShapePlan(path: .always(path), vertexCount: 4, fill: paint)))
    return LayerPlan(sublayers: [plane], mask: holes.joined, mode: .invertedAlpha)
  }
}
