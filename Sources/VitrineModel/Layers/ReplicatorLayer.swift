/// A layer that draws its sublayers several times, each time further transformed, delayed and tinted.
open class ReplicatorLayer: Layer {
  /// Copies stop being made once a tree has this many layers, copies included.
  public static var maximumLayerCount: Int { 100_000 }

  /// How many times the sublayers are drawn, the original included.
  public final var instanceCount = 1 { didSet { if instanceCount != oldValue { setNeedsRestructuring() } } }
  /// The seconds by which each instance's animations lag the one before.
  public final var instanceDelay = 0.0 { didSet { if instanceDelay != oldValue { setNeedsRestructuring() } } }
  /// From each instance to the next, about the centre of the bounds.
  public final var instanceTransform = AffineTransform.identity {
    didSet { didSet(.instanceTransform, from: oldValue, to: instanceTransform) }
  }
  /// Multiplies the colours of the first instance.
  public final var instanceColor: Color? = .white {
    didSet { didSet(.instanceColor, from: oldValue, to: instanceColor) }
  }
  /// Added to the multiplier's red for each further instance.
  public final var instanceRedOffset = 0.0 {
    didSet { didSet(.instanceRedOffset, from: oldValue, to: instanceRedOffset) }
  }
  /// Added to the multiplier's green for each further instance.
  public final var instanceGreenOffset = 0.0 {
    didSet { didSet(.instanceGreenOffset, from: oldValue, to: instanceGreenOffset) }
  }
  /// Added to the multiplier's blue for each further instance.
  public final var instanceBlueOffset = 0.0 {
    didSet { didSet(.instanceBlueOffset, from: oldValue, to: instanceBlueOffset) }
  }
  /// Added to the multiplier's alpha for each further instance.
  public final var instanceAlphaOffset = 0.0 {
    didSet { didSet(.instanceAlphaOffset, from: oldValue, to: instanceAlphaOffset) }
  }

  /// Places and tints the instances, which are the children of one of this layer's presented layers.
  final func showInstances(_ instances: [PresentedLayer], in presentation: Presentation) {
    let center = bounds.center
    let step = AffineTransform(translationX: -center.x, y: -center.y).concatenating(instanceTransform)
      .concatenating(AffineTransform(translationX: center.x, y: center.y))
    let first = instanceColor ?? .white
    var style = PresentedLayer.Style()
    for (index, instance) in instances.enumerated() {
      func component(_ start: Double, _ offset: Double) -> Double {
        (start + Double(index) * offset).clamped(to: 0...1)
      }
      style.tint = Color(
        red: component(first.red, instanceRedOffset), green: component(first.green, instanceGreenOffset),
        blue: component(first.blue, instanceBlueOffset), alpha: component(first.alpha, instanceAlphaOffset))
      if instance.style != style {
        instance.style = style
        presentation.noteChange(of: instance)
      }
      style.toParent = style.toParent.concatenating(step)
    }
  }

  package override var asReplicator: ReplicatorLayer? { self }

  package override func accessOwn(_ key: PropertyKey, with visitor: inout PropertyVisitor) {
    switch key.field {
    case .instanceTransform: visitor.visit(&instanceTransform)
    case .instanceColor: visitor.visit(&instanceColor)
    case .instanceRedOffset: visitor.visit(&instanceRedOffset)
    case .instanceGreenOffset: visitor.visit(&instanceGreenOffset)
    case .instanceBlueOffset: visitor.visit(&instanceBlueOffset)
    case .instanceAlphaOffset: visitor.visit(&instanceAlphaOffset)
    default: break
    }
  }
}
