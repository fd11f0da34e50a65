/// How a keyframe animation gets from one value to the next.
public enum CalculationMode: Sendable {
  case linear
  /// Each value is held until the next. Use it for a sequence of pictures.
  case discrete
  /// The value moves in straight lines, at a constant speed. Key times and curves are ignored.
  case paced
  /// The value follows a Catmull-Rom spline.
  case cubic
  case cubicPaced
}

/// How a layer turns as it follows a path.
public enum RotationMode: Sendable {
  /// The layer's x axis points along the path.
  case rotateAuto
  /// The layer's x axis points back along the path.
  case rotateAutoReverse
}

/// Moves a property through a list of values, or a point along a path.
public final class KeyframeAnimation<Value: Animatable>: PropertyAnimation {
  /// The values in order. With none, and no `path`, the animation has no effect.
  public var values: [Value]
  /// A route for a property that is a point. It replaces `values`, and is followed at a constant speed.
  public var path: Path?
  /// The share of the duration at which each value is reached. With too few, the values are spaced evenly.
  public var keyTimes: [Double]?
  /// The easing between each value and the next.
  public var timingFunctions: [TimingFunction]?
  /// What lies between two values.
  public var calculationMode = CalculationMode.linear
  /// Turns the layer as it follows `path`; nil leaves it as it is.
  public var rotationMode: RotationMode?

  /// Makes an animation whose values are evenly spaced in time.
  public init(_ property: Property<Value>, values: [Value] = []) {
    self.values = values
    super.init(key: property.key)
  }

  override func effect(duration: Double, within groups: [AnimationGroup]) -> Track.Effect {
    if let path, !path.isEmpty { return effect(.along(PathMeasure(path), rotationMode)) }
    guard !values.isEmpty else { return .group([]) }
    let keyframes = Keyframes(
      values: values.map { $0.animatedValue }, keyTimes: keyTimes ?? [], curves: timingFunctions ?? [],
      mode: calculationMode, duration: Nanoseconds(saturatingSeconds: duration))
    return effect(.through(keyframes))
  }
}

/// At least one value, each with the time at which it is reached.
struct Keyframes {
  let values: [AnimatedValue]
  private let times: [Nanoseconds]
  private let curves: [TimingFunction]
  private let mode: CalculationMode
  /// The way from each value to the next, where it is not straight. It is empty if all are.
  private var routes: [PathMeasure?] = []

  var start: Nanoseconds { times[0] }
  var end: Nanoseconds { times[times.count - 1] }

  init(_ keyframes: [Keyframe<AnimatedValue>]) {
    // A quarter of the range keeps the difference of two times from saturating.
    var latest = -Nanoseconds.forever / 4
    times = keyframes.map {
      latest = max(latest, min(Nanoseconds(saturatingSeconds: $0.time), .forever / 4))
      return latest
    }
    values = keyframes.map { $0.value }
    curves = keyframes.map { $0.timingFunction }
    mode = .linear
    if keyframes.contains(where: { $0.route != nil }) { routes = keyframes.map { $0.route.map { PathMeasure($0) } } }
  }

  init(
    values: [AnimatedValue], keyTimes: [Double], curves: [TimingFunction], mode: CalculationMode, duration: Nanoseconds
  ) {
    let isPaced = mode == .paced || mode == .cubicPaced
    let steps = Double(mode == .discrete ? values.count : max(1, values.count - 1))
    var shares = values.indices.map { !isPaced && keyTimes.count >= values.count ? keyTimes[$0] : Double($0) / steps }
    if isPaced {
      var covered = [0.0]
      for (from, to) in zip(values, values.dropFirst()) {
        covered.append(covered[covered.count - 1] + from.distance(to: to))
      }
      if let total = covered.last, total > 0, total.isFinite { shares = covered.map { $0 / total } }
    }
    var latest = 0.0
    times = shares.map {
      latest = $0.clamped(to: latest...1)
      return duration.scaled(by: latest)
    }
    self.values = values
    self.curves = isPaced ? [] : curves
    self.mode = mode
  }

  func sample(at time: Nanoseconds) -> (value: AnimatedValue, span: SteadySpan) {
    let next = times.partitionPoint { $0 > time }
    if next == 0 { return (values[0], SteadySpan(behind: .forever, ahead: times[0] - time)) }
    let last = next - 1
    let hold = SteadySpan(at: time, from: times[last], until: next < times.count ? times[next] : .forever)
    if next == times.count || mode == .discrete || (last < curves.count && curves[last].isHold) {
      return (values[last], hold)
    }

    var progress = Double(time - times[last]) / Double(times[next] - times[last])
    if last < curves.count { progress = curves[last].progress(at: progress) }
    if last < routes.count, let point = routes[last]?.point(at: progress) { return (.point(point), .moving) }
    let straight = values[last].interpolated(to: values[next], progress: progress)
    guard mode == .cubic || mode == .cubicPaced else {
      return (straight, values[last] == values[next] ? hold : .moving)
    }
    // Barry and Goldman's form of the spline needs nothing but interpolation, so it suits every type.
    let before = values[max(last - 1, 0)].interpolated(to: values[last], progress: progress + 1)
    let after = values[next].interpolated(to: values[min(next + 1, values.count - 1)], progress: progress - 1)
    let entering = before.interpolated(to: straight, progress: (progress + 1) / 2)
    return (
      entering.interpolated(to: straight.interpolated(to: after, progress: progress / 2), progress: progress), .moving
    )
  }
}
