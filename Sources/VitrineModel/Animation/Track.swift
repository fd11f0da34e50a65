/// The copy of an animation that a layer plays.
final class Track {
  enum Effect {
    case channel(Channel)
    case group([Track])
  }

  let timeline: Timeline
  private let effect: Effect
  /// How far out of sight a layer may be for this animation still to be able to bring it into view.
  let revealsFrom: VisibilityState

  init(_ animation: Animation, inheritedDuration: Double, within groups: [AnimationGroup] = []) {
    let duration = animation.duration > 0 ? animation.duration : animation.naturalDuration(inherited: inheritedDuration)
    timeline = Timeline(animation, duration: duration)
    effect = animation.effect(duration: duration, within: groups)
    switch effect {
    case .channel(let channel):
      revealsFrom = VisibilityState(revealedBy: channel.key)
    case .group(let members): revealsFrom = members.reduce(.visible) { max($0, $1.revealsFrom) }
    }
  }

  /// The property's values, unless this is a group.
  var channel: Channel? { if case .channel(let channel) = effect { channel } else { nil } }

  /// Gives the animations that have no values of their own the layer's presentation values to start from.
  func captureStartValues(from layer: Layer) {
    switch effect {
    case .channel(let channel): channel.captureStartValue(from: layer)
    case .group(let members): for member in members { member.captureStartValues(from: layer) }
    }
  }

  /// Applies the animation, `time` after its start, to the layer's presentation values.
  func apply(to layer: Layer, at time: Nanoseconds, includesEnd: Bool = false) -> SteadySpan {
    timeline.sample(at: time, includesEnd: includesEnd) { phase in
      switch effect {
      case .channel(let channel): channel.apply(to: layer, at: phase)
      case .group(let members):
        members.reduce(.forever) {
          $0.intersection($1.apply(to: layer, at: phase.easedTime, includesEnd: phase.easedTime == timeline.duration))
        }
      }
    }
  }
}
