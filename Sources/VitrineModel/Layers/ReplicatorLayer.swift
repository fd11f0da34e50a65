/// A layer that draws its sublayers several times, each time further transformed, delayed and tinted.
open class ReplicatorLayer: Layer {
  /// The most layers that a tree may have, counting copies and the parts of widgets. Further copies are left out, and
  /// `LayerTree.isOmittingCopies` says so.
  public static var maximumLayerCount: Int { 100_000 }

  /// How many times the sublayers are drawn, the original included.
  public final var instanceCount = 1 {
    didSet { if didSetFixed(.instanceCount, from: oldValue, to: instanceCount) { setNeedsRestructuring() } }
  }
  /// The seconds by which each instance's animations lag the one before.
  public final var instanceDelay = 0.0 {
    didSet { if didSetFixed(.instanceDelay, from: oldValue, to: instanceDelay) { setNeedsRestructuring() } }
  }
  /// The transform from each instance to the next, about the centre of the bounds.
  public final var instanceTransform = AffineTransform.identity {
    didSet { didSet(.instanceTransform, from: oldValue, to: instanceTransform) }
  }
  /// The colour that multiplies those of the first instance.
  public final var instanceColor: Color? = .white {
    didSet { didSet(.instanceColor, from: oldValue, to: instanceColor) }
  }
  /// The amount added to the multiplier's red for each further instance.
  public final var instanceRedOffset = 0.0 {
    didSet { didSet(.instanceRedOffset, from: oldValue, to: instanceRedOffset) }
  }
  /// The amount added to the multiplier's green for each further instance.
  public final var instanceGreenOffset = 0.0 {
    didSet { didSet(.instanceGreenOffset, from: oldValue, to: instanceGreenOffset) }
  }
  /// The amount added to the multiplier's blue for each further instance.
  public final var instanceBlueOffset = 0.0 {
    didSet { didSet(.instanceBlueOffset, from: oldValue, to: instanceBlueOffset) }
  }
  /// The amount added to the multiplier's alpha for each further instance.
  public final var instanceAlphaOffset = 0.0 {
    didSet { didSet(.instanceAlphaOffset, from: oldValue, to: instanceAlphaOffset) }
  }

  /// Places and tints the instances, which are the children of `presented`.
  final func showInstances(of presented: PresentedLayer, in presentation: Presentation) {
    let center = bounds.center
    let step = AffineTransform(translationX: -center.x, y: -center.y).concatenating(instanceTransform)
      .concatenating(AffineTransform(translationX: center.x, y: center.y))
    let first = instanceColor ?? .white
    var toParent = AffineTransform.identity
    for (index, instance) in presented.children.enumerated() {
      func component(_ start: Double, _ offset: Double) -> Double {
        (start + Double(index) * offset).clamped(to: 0...1)
      }
      let tint = Color(
        red: component(first.red, instanceRedOffset), green: component(first.green, instanceGreenOffset),
        blue: component(first.blue, instanceBlueOffset), alpha: component(first.alpha, instanceAlphaOffset))
      if instance.tint != tint || instance.toParent != toParent {
        instance.tint = tint
        instance.toParent = toParent
        presentation.noteChange(of: instance)
      }
      toParent = toParent.concatenating(step)
    }
  }

  package override var asReplicator: ReplicatorLayer? { self }
}

extension Layer {
  /// How many layers this one and its descendants count as against `ReplicatorLayer.maximumLayerCount`. Counting stops
  /// soon after that limit.
  package final var layerCountWithCopies: Int {
    let limit = ReplicatorLayer.maximumLayerCount
    var total = 0
    var pending = [(layer: self, copies: 1)]
    while total <= limit, let (layer, copies) = pending.popLast() {
      total += copies
      let instances = max(1, layer.asReplicator?.instanceCount ?? 1)
      let sublayerCopies = instances > limit / copies ? limit + 1 : copies * instances
      for sublayer in layer.sublayerSequence { pending.append((sublayer, sublayerCopies)) }
      if let mask = layer.mask { pending.append((mask, copies)) }
    }
    return total
  }
}
