/// The ends of a basic animation. A missing end is the value that the property would have without the animation.
struct Endpoints {
  var from: AnimatedValue?
  var to: AnimatedValue?
  var by: AnimatedValue?

  func resolved(current: AnimatedValue) -> (from: AnimatedValue, to: AnimatedValue) {
    guard let by else { return (from ?? current, to ?? current) }
    if let to { return (from ?? to.adding(by, times: -1), to) }
    return (from ?? current, (from ?? current).adding(by))
  }
}

/// The values that one property takes during one pass.
final class Channel {
  enum Motion {
    case between(Endpoints, Spring?)
    case through(Keyframes)
    case along(PathMeasure, RotationMode?)
  }

  let key: PropertyKey
  private var motion: Motion
  private let isAdditive: Bool
  private let isCumulative: Bool
  /// The ends, if it simply goes from one given number to another. Most animations do, and need not copy general values.
  private var numbers: (from: Double, to: Double)?

  init(key: PropertyKey, motion: Motion, isAdditive: Bool, isCumulative: Bool) {
    self.key = key
    self.motion = motion
    self.isAdditive = isAdditive
    self.isCumulative = isCumulative
    if case .between(let ends, nil) = motion, case .number(let from) = ends.from, case .number(let to) = ends.to,
      !isAdditive && !isCumulative
    {
      numbers = (from, to)
    }
  }

  /// The offset that an additive animation eases out of, if that is all that this one does.
  var fadingOffset: AnimatedValue? {
    guard isAdditive, case .between(let ends, nil) = motion, ends.to == nil, ends.by == nil else { return nil }
    return ends.from
  }

  /// Makes this channel ease out of `offset` as well as its own `fadingOffset`.
  func addFadingOffset(_ offset: AnimatedValue) {
    if let fadingOffset { motion = .between(Endpoints(from: fadingOffset.adding(offset)), nil) }
  }

  /// Gives a basic animation that has no values the layer's presentation value to start from.
  func captureStartValue(from layer: Layer) {
    guard case .between(let ends, let spring) = motion, ends.from == nil, ends.to == nil, ends.by == nil else { return }
    guard let model = layer.storedValue(of: key), let shown = layer.shownValue(of: key) else { return }
    let before = key.part.read(from: isAdditive ? layer.values.committed[key] ?? model : shown)
    motion = .between(
      Endpoints(from: isAdditive ? before.adding(key.part.read(from: model), times: -1) : before), spring)
  }

  /// Changes the layer's presentation value. The span that it returns is in eased time.
  func apply(to layer: Layer, at phase: Timeline.Phase) -> SteadySpan {
    guard let stored = layer.shownValue(of: key) else { return .forever }
    guard let (from, to) = numbers else { return apply(to: layer, over: stored, at: phase) }
    let progress = phase.progress
    let value = progress == 0 ? from : progress == 1 ? to : from + (to - from) * progress
    layer.values.shown.set(key.part.writing(.number(value), into: spelledOut(stored, in: layer)), for: key)
    return from == to ? .forever : .moving
  }

  @inline(never) private func apply(to layer: Layer, over stored: AnimatedValue, at phase: Timeline.Phase) -> SteadySpan
  {
    let whole = spelledOut(stored, in: layer)
    let current = key.part.read(from: whole)
    var value: AnimatedValue
    var span = SteadySpan.moving
    let last: AnimatedValue
    switch motion {
    case .between(let ends, let spring):
      // An additive animation's values are offsets, so its missing end is no offset.
      let (from, to) = ends.resolved(current: isAdditive ? current.zero : current)
      let progress = spring?.progress(after: phase.easedTime.inSeconds) ?? phase.progress
      value =
        isAdditive
        ? from.interpolatedOffset(to: to, progress: progress)
        : spelledOut(from, in: layer).interpolated(to: to, progress: progress)
      last = to
      if from == to { span = .forever }
    case .through(let keyframes):
      (value, span) = keyframes.sample(at: phase.easedTime)
      last = keyframes.values[keyframes.values.count - 1]
    case .along(let route, let rotationMode):
      value = route.point(at: phase.progress).map { .point($0) } ?? current
      last = isCumulative ? route.point(at: 1).animatedValue : .absent
      if let rotationMode, let tangent = route.tangent(at: phase.progress) {
        turn(layer, to: tangent * (rotationMode == .rotateAuto ? 1 : -1))
      }
    }
    if isCumulative && phase.pass != 0 { value = value.adding(last, times: Double(phase.pass)) }
    if isAdditive { value = current.adding(value) }
    layer.values.shown.set(key.part.writing(value, into: whole), for: key)
    return span
  }

  /// A focal point that is nil lies at the gradient's centre, so that is where it moves from or to.
  @inline(__always) private func spelledOut(_ value: AnimatedValue, in layer: Layer) -> AnimatedValue {
    guard case .absent = value, key.builtIn == .focalPoint else { return value }
    return layer.shownValue(of: PropertyKey(.startPoint)) ?? value
  }

  private func turn(_ layer: Layer, to heading: Point) {
    let key = PropertyKey(.transform)
    guard case .transform(let own) = layer.shownValue(of: key) else { return }
    layer.values.shown.set(.transform(own.concatenating(AffineTransform(rotationAngle: heading.angle))), for: key)
  }
}
