/// What an animation shows outside its active time.
public enum FillMode: Sendable {
  /// It shows nothing.
  case removed
  /// It shows its last value once it has ended. Set `isRemovedOnCompletion` to false as well.
  case forwards
  /// It shows its first value during its delay.
  case backwards
  case both
}

/// The timing that all animations share. Times are in seconds. Adding an animation to a layer copies it.
public class Animation {
  /// The delay: from the commit that starts the animation, or from the start of its group.
  public final var beginTime = 0.0
  /// The length of one pass. Zero means the group's duration, or else the transaction's.
  public final var duration = 0.0
  /// How fast the animation runs. Zero holds it at `timeOffset`, and a negative speed plays it backwards.
  public final var speed = 1.0
  /// How far into its cycle the animation starts. It wraps round, and does not shorten the animation.
  public final var timeOffset = 0.0
  /// How many cycles to play; it may be fractional or `.infinity`. Zero means one.
  public final var repeatCount = 0.0
  /// How long to repeat for. When above zero, it overrides `repeatCount`.
  public final var repeatDuration = 0.0
  /// Whether each cycle plays forwards and then backwards.
  public final var autoreverses = false
  /// What shows before the animation begins and after it ends.
  public final var fillMode = FillMode.removed
  /// The easing of each pass; nil is linear.
  public final var timingFunction: TimingFunction?
  /// Make it false, with a `fillMode` of `forwards`, to stay at the last value.
  public final var isRemovedOnCompletion = true
  /// `LayerTree.deliverCompletions()` calls this once: with true if the animation reached its end, and with false if
  /// it was removed or replaced first. Members of a group are not called.
  public final var animationDidStop: ((_ finished: Bool) -> Void)?
  /// Is told when the animation starts and stops. As in Core Animation, the animation keeps its delegate alive.
  public final var delegate: (any AnimationDelegate)?

  init() {}

  /// The duration to use when none is set.
  func naturalDuration(inherited: Double) -> Double { inherited }

  /// What the animation does in one pass of `duration` seconds. `groups` are those that it lies within.
  func effect(duration: Double, within groups: [AnimationGroup]) -> Track.Effect { .group([]) }
}

/// Hears of the start and the end of an animation, from `LayerTree.deliverCompletions()`.
public protocol AnimationDelegate: AnyObject {
  /// Is called after the frame that commits the animation.
  func animationDidStart(_ animation: Animation)
  /// Is called once. `finished` is false if the animation was removed or replaced before its end.
  func animationDidStop(_ animation: Animation, finished: Bool)
}

extension AnimationDelegate {
  /// Does nothing.
  public func animationDidStart(_ animation: Animation) {}
  /// Does nothing.
  public func animationDidStop(_ animation: Animation, finished: Bool) {}
}

/// Animations that share one clock. The group cuts off members that outlast it.
public final class AnimationGroup: Animation {
  /// The members. Later ones apply on top of earlier ones.
  public var animations: [Animation]

  /// Groups `animations`, which are copied when the group is added to a layer.
  public init(_ animations: [Animation] = []) { self.animations = animations }

  private static var maximumNesting: Int { 64 }

  override func effect(duration: Double, within groups: [AnimationGroup]) -> Track.Effect {
    guard groups.count < Self.maximumNesting, !groups.contains(where: { $0 === self }) else { return .group([]) }
    return .group(animations.map { Track($0, inheritedDuration: duration, within: groups + [self]) })
  }
}

/// An animation of one property.
public class PropertyAnimation: Animation {
  /// The property, or the part of one, that it animates.
  public final let key: PropertyKey
  /// Whether the animation's value is added to the property's, instead of replacing it.
  public final var isAdditive = false
  /// Whether each repeat starts from where the last one ended.
  public final var isCumulative = false

  init(key: PropertyKey) { self.key = key }

  final func effect(_ motion: Channel.Motion) -> Track.Effect {
    .channel(Channel(key: key, motion: motion, isAdditive: isAdditive, isCumulative: isCumulative && !autoreverses))
  }
}

/// Moves a property between two values.
///
/// Give at most two of the three values; the property's own value stands in for a missing end. With none, the
/// animation runs from what is on screen to the property's own value, so it takes over smoothly from any other.
/// If it is additive as well, it eases in the change that was made to the property in the same commit.
public class BasicAnimation<Value: Animatable>: PropertyAnimation {
  /// The value at the start.
  public final var fromValue: Value?
  /// The value at the end.
  public final var toValue: Value?
  /// The difference from the start to the end.
  public final var byValue: Value?

  /// Makes an animation that takes its duration from the transaction in which it is added.
  public init(_ property: Property<Value>, from: Value? = nil, to: Value? = nil, by: Value? = nil) {
    fromValue = from
    toValue = to
    byValue = by
    super.init(key: property.key)
  }

  var spring: Spring? { nil }

  override func effect(duration: Double, within groups: [AnimationGroup]) -> Track.Effect {
    let ends = Endpoints(
      from: fromValue.map { $0.animatedValue }, to: toValue.map { $0.animatedValue },
      by: byValue.map { $0.animatedValue })
    return effect(.between(ends, spring))
  }
}
