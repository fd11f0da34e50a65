/// A value, when it is reached, and how it goes on to the next.
public struct Keyframe<Value: Animatable> {
  /// What the property is at `time`.
  public var value: Value
  /// The layer's time, in seconds. A time before the last keyframe's counts as that one.
  public var time: Double
  /// The easing towards the next keyframe. With `.hold` the value stays until then.
  public var timingFunction: TimingFunction
  /// For a point, the way to the next keyframe. The easing gives the share of its length. Nil is a straight line.
  public var route: Path?

  /// Makes a keyframe at a time in seconds.
  @inlinable public init(_ value: Value, at time: Double, timingFunction: TimingFunction = .linear, route: Path? = nil)
  {
    self.value = value
    self.time = time
    self.timingFunction = timingFunction
    self.route = route
  }
}

/// What a value does before its first keyframe, or after its last.
///
/// A `period` is how many seconds at that end are played again; nil means all.
public enum Extrapolation: Equatable, Sendable {
  /// It stays as it is.
  case hold
  /// It starts again.
  case cycle(period: Double? = nil)
  /// It plays backwards and forwards in turn.
  case pingPong(period: Double? = nil)
  /// It starts again from where it has got to.
  case accumulate(period: Double? = nil)
  /// It goes on at the speed that it has there.
  case drift
}

extension Varying where Value: Animatable {
  /// The value that passes through `keyframes`, of which there must be at least one.
  @inlinable public init(_ keyframes: [Keyframe<Value>], before: Extrapolation = .hold, after: Extrapolation = .hold) {
    let first = keyframes[0].value
    guard keyframes.contains(where: { $0.value != first || $0.route != nil }) else {
      self = .always(first)
      return
    }
    let untyped = keyframes.map {
      Keyframe($0.value.animatedValue, at: $0.time, timingFunction: $0.timingFunction, route: $0.route)
    }
    let course = KeyframeCourse(untyped, before: before, after: after)
    self.init { Value.unwrapping(course.value(at: &$0)) ?? first }
  }
}

/// Keyframes, carried on to all times.
@usableFromInline final class KeyframeCourse {
  private let keyframes: Keyframes
  private let before: Extrapolation
  private let after: Extrapolation

  @usableFromInline init(_ keyframes: [Keyframe<AnimatedValue>], before: Extrapolation, after: Extrapolation) {
    self.keyframes = Keyframes(keyframes)
    let hasLength = self.keyframes.start < self.keyframes.end
    self.before = hasLength ? before : .hold
    self.after = hasLength ? after : .hold
  }

  @usableFromInline func value(at moment: inout Moment) -> AnimatedValue {
    let isBefore = before != .hold && !moment.hasReached(keyframes.start.inSeconds)
    let isAfter = after != .hold && moment.hasReached(keyframes.end.inSeconds)
    let (value, span) =
      isBefore || isAfter ? extrapolate(to: moment.time, isAfter: isAfter) : keyframes.sample(at: moment.time)
    moment.span = moment.span.intersection(span)
    return value
  }

  private func extrapolate(to time: Nanoseconds, isAfter: Bool) -> (value: AnimatedValue, span: SteadySpan) {
    let rule = isAfter ? after : before
    let whole = keyframes.end - keyframes.start
    let length: Nanoseconds =
      switch rule {
      case .cycle(let period), .pingPong(let period), .accumulate(let period):
        period.map { max(1, min(Nanoseconds(saturatingSeconds: $0), whole)) } ?? whole
      // A drift has the mean speed of the last millisecond.
      case .hold, .drift: min(whole, 1_000_000)
      }
    let start = isAfter ? keyframes.end - length : keyframes.start
    var (pass, offset) = time.plus(-start).quotientAndRemainder(dividingBy: length)
    if offset < 0 {
      pass -= 1
      offset += length
    }
    var ends: (first: AnimatedValue, last: AnimatedValue) {
      (keyframes.sample(at: start).value, keyframes.sample(at: start + length).value)
    }
    if rule == .drift {
      let (first, last) = ends
      return (first.interpolated(to: last, progress: Double(pass) + Double(offset) / Double(length)), .moving)
    }
    var isReturn = false
    if case .pingPong = rule { isReturn = !pass.isMultiple(of: 2) }
    var (value, span) = keyframes.sample(at: start + (isReturn ? length - offset : offset))
    if case .accumulate = rule {
      let (first, last) = ends
      value = value.adding(last.adding(first, times: -1), times: Double(pass))
    }
    return (
      value, span.lasting(atSpeed: isReturn ? -1 : 1).intersection(SteadySpan(at: offset, from: 0, until: length))
    )
  }
}
