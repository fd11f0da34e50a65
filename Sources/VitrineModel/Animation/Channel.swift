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

  init(key: PropertyKey, motion: Motion, isAdditive: Bool, isCumulative: Bool) {
    self.key = key
    self.motion = motion
    self.isAdditive = isAdditive
    self.isCumulative = isCumulative
  }

  func captureStartValue(from layer: Layer) {
    guard case .between(let ends, let spring) = motion, ends.from == nil, ends.to == nil, ends.by == nil else { return }
    guard let model = layer.exchangeSilently(key, for: nil), let shown = layer.shownValue(of: key) else { return }
    let before = key.part.read(from: isAdditive ? layer.committedValues[key] ?? model : shown)
    motion = .between(
      Endpoints(from: isAdditive ? before.adding(key.part.read(from: model), times: -1) : before), spring)
  }

  func apply(to layer: Layer, at phase: Timeline.Phase) -> Stillness {
    guard let whole = layer.shownValue(of: key) else { return .forever }
    let current = key.part.read(from: whole)
    var value: AnimatedValue
    var stillness = Stillness.moving
    let last: AnimatedValue
    switch motion {
    case .between(let ends, let spring):
      // An additive animation's values are offsets, so its missing end is no offset.
      let (from, to) = ends.resolved(current: isAdditive ? current.zero : current)
      value = from.interpolated(to: to, progress: spring?.progress(after: phase.easedTime.inSeconds) ?? phase.progress)
      last = to
      if from == to { stillness = .forever }
    case .through(let keyframes):
      (value, stillness) = keyframes.sample(at: phase.easedTime)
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
    layer.shownValues.set(key.part.writing(value, into: whole), for: key)
    return stillness
  }

  private func turn(_ layer: Layer, to heading: Point) {
    let key = PropertyKey(.transform)
    guard case .transform(let own) = layer.shownValue(of: key) else { return }
    layer.shownValues.set(.transform(own.concatenating(AffineTransform(rotationAngle: heading.angle))), for: key)
  }
}
