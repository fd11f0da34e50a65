import VitrineModel

/// What one layer of the model is to be. All uses of a precomposition share its plans, and so do all screens.
final class LayerPlan {
  enum Content {
    case none
    case shape(ShapePlan)
    /// A picture that fills `size`.
    case picture(Image)
    case text(TextPlan)
  }

  struct Shadow {
    let color: Varying<Color>
    let offset: Varying<Size>
    let radius: Varying<Double>
  }

  /// What `sublayers` and all their descendants amount to.
  struct Extent {
    var layerCount = 1
    var vertexCount = 0
    var depth = 1
    var hasBlending = false
  }

  let content: Content
  /// From back to front.
  let sublayers: [LayerPlan]
  /// The name of a precomposition's layer, which starts the names of all that is in it.
  var name: String?
  /// From the layer's own coordinates to its superlayer's.
  var transform = Varying.always(AffineTransform.identity)
  var opacity = Varying.always(1.0)
  /// A gradient's unit space is the bounds, so with this size it is the layer's own coordinates.
  var size = Size(width: 1, height: 1)
  var masksToBounds = false
  var isPrecomposition = false
  var blendMode = BlendMode.normal
  var filters: Varying<[Filter]>?
  /// The effect that `filters` are made from, if it is this one.
  var fill: Fill?
  var shadow: Shadow?
  var sublayerTiming: Varying<LayerTiming>?
  private(set) var mask: LayerPlan?
  private var maskMode = MaskMode.alpha
  private(set) var extent = Extent()

  init(_ content: Content = .none, sublayers: [LayerPlan] = []) {
    self.content = content
    self.sublayers = sublayers
    if case .shape(let shape) = content { extent.vertexCount = shape.vertexCount }
    for sublayer in sublayers { include(sublayer) }
  }

  /// The colour of all that it ever shows, if that has only one. A matte's colours do not show.
  var soleColor: Color? {
    var spread = ColorSpread()
    func matches(_ plan: LayerPlan) -> Bool {
      if case .picture = plan.content { return false }
      guard plan.filters == nil, plan.shadow == nil, plan.blendMode == .normal else { return false }
      if case .shape(let shape) = plan.content {
        for case let paint? in [shape.fill, shape.stroke?.paint] where !paint.isClear {
          guard let color = paint.soleColor else { return false }
          spread.include(color)
        }
      }
      return plan.sublayers.allSatisfy(matches)
    }
    return matches(self) ? spread.soleColor : nil
  }

  /// A plan for `sublayers` as `mask` lets them through.
  convenience init(sublayers: [LayerPlan], mask: LayerPlan, mode: MaskMode) {
    self.init(sublayers: sublayers)
    self.mask = mask
    maskMode = mode
    include(mask)
  }

  /// The counts stop just past their limits, since shared plans can double them at each level.
  private func include(_ child: LayerPlan) {
    extent.layerCount = min(extent.layerCount + child.extent.layerCount, LottieLimits.layerCount + 1)
    extent.vertexCount = min(extent.vertexCount + child.extent.vertexCount, LottieLimits.vertexCount + 1)
    extent.hasBlending = extent.hasBlending || child.blendMode != .normal || child.extent.hasBlending
    extent.depth = max(extent.depth, child.extent.depth + 1)
  }

  func makeLayer() -> Layer {
    let layer: Layer
    switch content {
    case .none, .text:
      layer = Layer()
    case .shape(let shape):
      layer = shape.makeLayer()
    case .picture(let image):
      layer = Layer()
      layer.contents = image
    }
    layer.disablesActions = true
    layer.anchorPoint = .zero
    layer.bounds.size = size
    layer.masksToBounds = masksToBounds
    layer.animate(.transform, with: transform)
    layer.animate(.opacity, with: opacity)
    if blendMode != .normal { layer.compositingFilter = blendMode }
    if extent.hasBlending { layer.isIsolated = isPrecomposition || mask != nil || opacity.constant != 1 }
    if let filters { layer.animate(.filters, with: filters) }
    if let shadow {
      layer.shadowOpacity = 1
      layer.animate(.shadowColor, with: shadow.color)
      layer.animate(.shadowOffset, with: shadow.offset)
      layer.animate(.shadowRadius, with: shadow.radius)
    }
    if let sublayerTiming { layer.sublayerTiming = sublayerTiming }
    if let mask {
      layer.mask = mask.makeLayer()
      layer.maskMode = maskMode
    }
    for sublayer in sublayers { layer.addSublayer(sublayer.makeLayer()) }
    return layer
  }
}

extension [LayerPlan] {
  /// The same picture, transformed and faded as a whole. The plans, which nothing else may hold, take that over where
  /// they can, since every layer costs time to make and to draw.
  func grouped(transform: Varying<AffineTransform>, opacity: Varying<Double>) -> [LayerPlan] {
    guard !isEmpty, opacity.constant != 0 else { return [] }
    let plans = count == 1 || (opacity.constant == 1 && transform.constant != nil) ? self : [LayerPlan(sublayers: self)]
    for plan in plans {
      plan.transform = plan.transform.followed(by: transform)
      plan.opacity = opacity.times(plan.opacity)
    }
    return plans
  }

  /// One plan that draws all of these.
  var joined: LayerPlan { count == 1 ? self[0] : LayerPlan(sublayers: self) }

  /// The same picture, blended as a whole.
  func blended(_ mode: BlendMode) -> [LayerPlan] {
    guard mode != .normal, !isEmpty else { return self }
    let plan = count == 1 && self[0].blendMode == .normal ? self[0] : LayerPlan(sublayers: self)
    plan.blendMode = mode
    return [plan]
  }
}

extension Varying<AffineTransform> {
  func followed(by next: Self) -> Self {
    if next.constant == .identity { return self }
    if constant == .identity { return next }
    return Varying { value(at: &$0).concatenating(next.value(at: &$0)) }
  }
}

extension Varying<Double> {
  /// While this is zero, the product stands still whatever `factor` does.
  func times(_ factor: Self) -> Self {
    if factor.constant == 1 { return self }
    if constant == 1 { return factor }
    return Varying { moment in
      let own = value(at: &moment)
      return own == 0 ? 0 : own * factor.value(at: &moment)
    }
  }
}
