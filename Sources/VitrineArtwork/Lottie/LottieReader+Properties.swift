// A property is a value or a list of keyframes, under `k`. Its flag `a` is often missing, so the shape of `k` decides.

import VitrineModel
import VitrineSystem

extension LottieReader {
  /// A number, divided by `divisor`. `fallback` is in the result's unit.
  func number(_ property: JSON, or fallback: Double = 0, divisor: Double = 1, runsExpression: Bool = true) -> Varying<
    Double
  > {
    if runsExpression, let formula = formula(of: property) { return formula.map { $0.number / divisor } }
    return varying(property, or: fallback) { $0.scalar.map { $0 / divisor } }
  }

  /// A percentage, as a share.
  func share(_ property: JSON, or fallback: Double = 1) -> Varying<Double> {
    number(property, or: fallback, divisor: 100)
  }

  /// Degrees, as radians.
  func angle(_ property: JSON) -> Varying<Double> { number(property, divisor: 180).map { $0 * .pi } }

  func color(_ property: JSON, scale: Double = 1, runsExpression: Bool = true) -> Varying<Color> {
    if runsExpression, let formula = formula(of: property) {
      return formula.map { Color(red: $0[0], green: $0[1], blue: $0[2]) }
    }
    return varying(property, or: .black) { $0.color(scale: scale) }
  }

  /// A point, whose coordinates may each have keyframes or easing of their own. `divisor` is 100 for percentages.
  func point(_ property: JSON, or fallback: Point = .zero, divisor: Double = 1, runsExpression: Bool = true) -> Varying<
    Point
  > {
    if runsExpression, let formula = formula(of: property) {
      return formula.map { Point(x: $0[0] / divisor, y: $0[1] / divisor) }
    }
    func read(_ value: JSON) -> Point? { value.point.map { Point(x: $0.x / divisor, y: $0.y / divisor) } }
    let x: Varying<Double>
    let y: Varying<Double>
    if property["s"].isSet {
      x = number(property["x"])
      y = number(property["y"])
    } else if keyframes(of: property).contains(where: { easing(of: $0, axis: 0) != easing(of: $0, axis: 1) }) {
      x = varying(property, or: fallback.x, axis: 0) { read($0)?.x }
      y = varying(property, or: fallback.y, axis: 1) { read($0)?.y }
    } else {
      return varying(property, or: fallback, read: read)
    }
    return Varying { Point(x: x.value(at: &$0), y: y.value(at: &$0)) }
  }

  /// The keyframes of a property, of which a still one has none.
  func keyframes(of property: JSON) -> JSON.Elements {
    let keys = resolved(property)["k"]
    return (keys[0]["t"].exists ? keys : keys["t"]).elements
  }

  /// What a property without keyframes holds. The oldest files have the value in place of the property.
  func stillValue(of property: JSON) -> JSON {
    let property = resolved(property)
    let value = property["k"]
    return value.exists ? value : property
  }

  /// The keyframes of a property of any type, each of whose values `read` makes. Of expressions, only loops count.
  func varying<Value: Animatable>(_ property: JSON, or fallback: Value, axis: Int = 0, read: (JSON) -> Value?)
    -> Varying<Value>
  {
    guard property.exists, refusal == nil else { return .always(fallback) }
    let loops = property["x"].utf8.flatMap { LoopExpression($0) }
    let keys = keyframes(of: property)
    guard !keys.isEmpty else { return .always(read(stillValue(of: property)) ?? fallback) }

    var keyframes: [Keyframe<Value>] = []
    var previous: JSON?
    // Slots and links let many properties share one list, so each reading counts.
    for key in keys where spend(parts: 0, vertices: 1) || keyframes.isEmpty {
      // Older files end each keyframe with `e`, and leave the last one without a value.
      let value = read(key["s"]) ?? previous.flatMap { read($0["e"]) } ?? keyframes.last?.value ?? fallback
      let frame = key["t"].scalar ?? 0
      var isSudden = loops != nil
      if let previous, let last = keyframes.last {
        isSudden = isSudden || last.timingFunction == .hold
        keyframes[keyframes.count - 1].route = route(
          of: previous, from: last.value.animatedValue, to: value.animatedValue)
      }
      keyframes.append(
        Keyframe(value, at: isSudden ? threshold(frame) : time(frame), timingFunction: easing(of: key, axis: axis)))
      previous = key
    }
    guard let loops else { return Varying(keyframes) }
    let times = keyframes.map { $0.time }
    return Varying(
      keyframes, before: loops.before?.extrapolation(keyTimes: times) ?? .hold,
      after: loops.after?.extrapolation(keyTimes: times.reversed()) ?? .hold)
  }

  private func resolved(_ property: JSON) -> JSON {
    slots.isEmpty ? property : property["sid"].string.flatMap { slots[$0] } ?? property
  }

  private func easing(of key: JSON, axis: Int) -> TimingFunction {
    if key["h"].isSet { return .hold }
    func handle(_ handle: JSON) -> Point? {
      func coordinate(_ value: JSON) -> Double? { (axis > 0 ? value[axis].scalar : nil) ?? value.scalar }
      guard let x = coordinate(handle["x"]), let y = coordinate(handle["y"]) else { return nil }
      return Point(x: x, y: y)
    }
    guard let first = handle(key["o"]), let second = handle(key["i"]) else { return .linear }
    return TimingFunction(controlPoints: first.x, first.y, second.x, second.y)
  }

  /// The curve along which a point leaves a keyframe. A straight one is no route, so that easing can overshoot it.
  private func route(of key: JSON, from: AnimatedValue, to: AnimatedValue) -> Path? {
    guard case .point(let start) = from, case .point(let end) = to, let leaving = key["to"].point,
      let arriving = key["ti"].point
    else { return nil }
    let chord = end - start
    func isAlongChord(_ handle: Point) -> Bool {
      start == end ? handle == .zero : abs(chord.x * handle.y - chord.y * handle.x) < 0.001
    }
    if isAlongChord(leaving) && isAlongChord(arriving) { return nil }
    var route = Path()
    route.move(to: start)
    route.addCurve(to: end, control1: start + leaving, control2: end + arriving)
    return route
  }
}
