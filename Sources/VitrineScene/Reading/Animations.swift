import VitrineModel

/// Reads one animation, for the type of layer that its reader is at.
struct AnimationReader {
  enum Form { case basic, spring, keyframe, group }

  /// What a key path names, and the kind of its values.
  private typealias Target = (property: Property<AnimatedValue>, kind: Kind<AnimatedValue>)

  private let fields: Fields

  static func keys(of form: Form) -> [String] {
    let timing = [
      "type", "duration", "beginTime delay", "timingFunction", "repeatCount", "repeatDuration", "autoreverses", "speed",
      "timeOffset", "fillMode", "isRemovedOnCompletion removedOnCompletion",
    ]
    let property = ["keyPath", "isAdditive additive", "isCumulative cumulative"]
    let ends = ["fromValue from", "toValue to", "byValue by"]
    return switch form {
    case .basic: timing + property + ends
    case .spring: timing + property + ends + springKeys
    case .keyframe:
      timing + property + ["values", "keyTimes", "timingFunctions", "calculationMode", "path", "rotationMode"]
    case .group: timing + ["animations"]
    }
  }

  private static var springKeys: [String] { ["mass", "stiffness", "damping", "initialVelocity"] }

  static func read(_ value: Value, _ reader: Reader) throws(Problem) -> Responsive<Animation> {
    let form = try form(of: value, reader)
    let parts = AnimationReader(fields: try Fields(value, of: "an animation", keys: keys(of: form), reader))
    let animation: Responsive<Animation> =
      form == .group
      ? try parts.fields.require("animations", .animations).map { AnimationGroup($0) } : try parts.readProperty(form)
    return animation.map(parts.readTiming())
  }

  private static func form(of value: Value, _ reader: Reader) throws(Problem) -> Form {
    if let type = value["type"] {
      let forms: [(String, Form)] = [
        ("basic BasicAnimation CABasicAnimation", .basic), ("spring SpringAnimation CASpringAnimation", .spring),
        ("keyframe KeyframeAnimation CAKeyframeAnimation", .keyframe),
        ("group AnimationGroup CAAnimationGroup", .group),
      ]
      return try Kind.choice(forms).readFixed(type, reader)
    }
    if value["animations"] != nil { return .group }
    if value["values"] != nil || value["path"] != nil { return .keyframe }
    return springKeys.contains { value[$0] != nil } ? .spring : .basic
  }

  /// Returns what gives an animation its timing.
  private func readTiming() -> (Animation) -> Animation {
    let modes: [(String, FillMode)] = [
      ("removed", .removed), ("forwards", .forwards), ("backwards", .backwards), ("both", .both),
    ]
    let duration = fields.fixed("duration", .duration)
    let beginTime = fields.fixed("beginTime", .time)
    let repeatCount = fields.fixed("repeatCount", .repeatCount)
    let repeatDuration = fields.fixed("repeatDuration", .duration)
    let autoreverses = fields.fixed("autoreverses", .flag)
    let speed = fields.fixed("speed", .number)
    let timeOffset = fields.fixed("timeOffset", .time)
    let isRemovedOnCompletion = fields.fixed("isRemovedOnCompletion", .flag)
    let timingFunction = fields.fixed("timingFunction", .curve)
    let fillMode = fields["fillMode"] == nil ? nil : fields.fixed("fillMode", .choice(modes))
    return { animation in
      animation.duration = duration ?? animation.duration
      animation.beginTime = beginTime ?? 0
      animation.repeatCount = repeatCount ?? 0
      animation.repeatDuration = repeatDuration ?? 0
      animation.autoreverses = autoreverses ?? false
      animation.speed = speed ?? 1
      animation.timeOffset = timeOffset ?? 0
      animation.isRemovedOnCompletion = isRemovedOnCompletion ?? true
      animation.timingFunction = timingFunction
      animation.fillMode = fillMode ?? .removed
      return animation
    }
  }

  private func readProperty(_ form: Form) throws(Problem) -> Responsive<Animation> {
    let target = try target(named: fields.require("keyPath"))
    let animation = form == .keyframe ? try readKeyframes(of: target) : try readEnds(of: target, form)
    let isAdditive = fields.fixed("isAdditive", .flag) ?? false
    let isCumulative = fields.fixed("isCumulative", .flag) ?? false
    return animation.map { animation in
      animation.isAdditive = isAdditive
      animation.isCumulative = isCumulative
      return animation
    }
  }

  private func readEnds(of target: Target, _ form: Form) throws(Problem) -> Responsive<PropertyAnimation> {
    let names = ["fromValue", "toValue", "byValue"]
    guard (1...2).contains(names.count { fields[$0] != nil }) else {
      throw fields.record.problem("an animation needs one or two of fromValue, toValue and byValue, or else values")
    }
    let ends = names.map { fields.get($0, target.kind) }
    let spring = Self.springKeys.map { fields.fixed($0, .number) }
    let property = target.property
    return Responsive(isFixed: ends.allSatisfy { $0?.isFixed != false }) { metrics in
      let animation = form == .spring ? SpringAnimation(property) : BasicAnimation(property)
      animation.fromValue = ends[0]?(metrics)
      animation.toValue = ends[1]?(metrics)
      animation.byValue = ends[2]?(metrics)
      if let animation = animation as? SpringAnimation<AnimatedValue> {
        animation.mass = spring[0] ?? animation.mass
        animation.stiffness = spring[1] ?? animation.stiffness
        animation.damping = spring[2] ?? animation.damping
        animation.initialVelocity = spring[3] ?? animation.initialVelocity
      }
      return animation
    }
  }

  private func readKeyframes(of target: Target) throws(Problem) -> Responsive<PropertyAnimation> {
    let property = target.property
    if let path = fields["path"] {
      guard case .point = property.key.exampleValue, fields["values"] == nil else {
        throw path.problem("a path takes the place of the values of a point, such as position")
      }
      if let pacing = fields["keyTimes"] ?? fields["timingFunctions"] {
        throw pacing.problem("a path is followed at a constant speed; ease it with timingFunction, or list values")
      }
    }
    let path = fields.get("path", .path)
    let values = fields["path"] == nil ? try fields.require("values", target.kind.list) : .fixed([])
    if let times = fields["keyTimes"], let count = fields["values"]?.items.count, times.items.count < count {
      throw times.expected("a time from 0 to 1 for each of the \(count) values")
    }
    let modes: [(String, CalculationMode)] = [
      ("linear", .linear), ("discrete", .discrete), ("paced", .paced), ("cubic", .cubic), ("cubicPaced", .cubicPaced),
    ]
    let turns: [(String, RotationMode)] = [("rotateAuto", .rotateAuto), ("rotateAutoReverse", .rotateAutoReverse)]
    let keyTimes = fields.fixed("keyTimes", Kind<Double>.number.list)
    let timingFunctions = fields.fixed("timingFunctions", Kind<TimingFunction>.curve.list)
    let calculationMode = fields.fixed("calculationMode", .choice(modes))
    let rotationMode = fields.fixed("rotationMode", .choice(turns))
    return Responsive(isFixed: values.isFixed && path?.isFixed != false) { metrics in
      let animation = KeyframeAnimation(property, values: values(metrics))
      animation.path = path?(metrics)
      animation.keyTimes = keyTimes
      animation.timingFunctions = timingFunctions
      animation.calculationMode = calculationMode ?? .linear
      animation.rotationMode = rotationMode
      return animation
    }
  }

  /// A key path is one of the layer type's animatable keys, or a part of one.
  private func target(named keyPath: Value) throws(Problem) -> Target {
    let type = fields.reader.layerType
    if let whole = type?.key(named: keyPath.text)?.animation { return (whole.property, whole.kind) }
    let whole = keyPath.text.words(separatedBy: ".").first.flatMap { type?.key(named: $0)?.animation }
    guard let whole, let part = PropertyKey(keyPath: keyPath.text) else {
      let parts = "position.x position.y bounds.size bounds.size.width bounds.size.height transform.rotation.z"
      let keys = type?.keys.filter { $0.animation != nil }.map { $0.name } ?? []
      throw keyPath.unknown("animatable property", among: keys + parts.words() + ["transform.scale"])
    }
    return (Property(part), Self.kind(ofPart: part, whole.parts))
  }

  private static func kind(ofPart part: PropertyKey, _ parts: SceneKey.Parts) -> Kind<AnimatedValue> {
    if part == Property.rotation.key { return Kind<Double>.angle.animated }
    if [Property.scale, .scaleX, .scaleY].contains(where: { $0.key == part }) { return Kind<Double>.number.animated }
    switch parts {
    case .numbers: return Kind<Double>.number.animated
    case .distances: return Kind<Double>.distance.animated
    case .lengths(let axes):
      let isHorizontal = [Property.positionX, .boundsX, .boundsWidth, .translationX].contains { $0.key == part }
      return switch part.exampleValue {
      case .point: axes.point.animated
      case .size: axes.size.animated
      default: Kind<Double>.length(sharing: isHorizontal ? axes.horizontal : axes.vertical).animated
      }
    }
  }
}

extension Kind where Result: Animatable {
  var animated: Kind<AnimatedValue> { map { $0.animatedValue } }
}

extension Kind<[Animation]> {
  /// A list of animations, one alone, or a record of named ones.
  static var animations: Kind { Kind("list of animation", responsive: readAnimations) }

  private static func readAnimations(_ value: Value, _ reader: Reader) throws(Problem) -> Responsive<[Animation]> {
    if value.isNone || Guesses.takes(value, for: "none", reader) { return .fixed([]) }
    let isNamed = value.isRecord && value.fields.allSatisfy { $0.value.isRecord }
    let items = isNamed ? value.fields.map { $0.value } : value.asList
    guard items.count <= Limits.members else {
      throw value.problem("the animations of one layer or group are over the limit of \(Limits.members)")
    }
    return Responsive.all(
      items.compactMap { item in reader.report.attempt { () throws(Problem) in try AnimationReader.read(item, reader) }
      })
  }
}
