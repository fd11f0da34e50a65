import VitrineModel

/// Reads one animation of the layer type that its reader is at.
struct AnimationReader {
  enum Sort { case basic, spring, keyframe, group }

  let reader: Reader

  static func keys(of sort: Sort) -> [String] {
    let timing = [
      "type", "duration", "beginTime delay", "timingFunction", "repeatCount", "repeatDuration", "autoreverses", "speed",
      "timeOffset", "fillMode", "isRemovedOnCompletion removedOnCompletion",
    ]
    let property = ["keyPath", "isAdditive additive", "isCumulative cumulative"]
    let ends = ["fromValue from", "toValue to", "byValue by"]
    return switch sort {
    case .basic: timing + property + ends
    case .spring: timing + property + ends + springKeys
    case .keyframe:
      timing + property + ["values", "keyTimes", "timingFunctions", "calculationMode", "path", "rotationMode"]
    case .group: timing + ["animations"]
    }
  }

  private static var springKeys: [String] { ["mass", "stiffness", "damping", "initialVelocity"] }

  func read(_ node: Node) throws(Problem) -> Animation {
    let sort = try sort(of: node)
    let fields = try Fields(node, of: "an animation", keys: Self.keys(of: sort), reader)
    let animation =
      sort == .group ? AnimationGroup(try fields.require("animations", .animations)) : try readProperty(fields, sort)
    fields.read("duration", .duration, into: &animation.duration)
    fields.read("beginTime", .time, into: &animation.beginTime)
    fields.read("repeatCount", .repeatCount, into: &animation.repeatCount)
    fields.read("repeatDuration", .duration, into: &animation.repeatDuration)
    fields.read("autoreverses", .flag, into: &animation.autoreverses)
    fields.read("speed", .number, into: &animation.speed)
    fields.read("timeOffset", .time, into: &animation.timeOffset)
    fields.read("isRemovedOnCompletion", .flag, into: &animation.isRemovedOnCompletion)
    animation.timingFunction = fields.get("timingFunction", .curve)
    if fields["fillMode"] != nil {
      let modes: [(String, FillMode)] = [
        ("removed", .removed), ("forwards", .forwards), ("backwards", .backwards), ("both", .both),
      ]
      fields.read("fillMode", .choice(modes), into: &animation.fillMode)
    }
    return animation
  }

  private func sort(of node: Node) throws(Problem) -> Sort {
    if let type = node["type"] {
      let sorts: [(String, Sort)] = [
        ("basic BasicAnimation CABasicAnimation", .basic), ("spring SpringAnimation CASpringAnimation", .spring),
        ("keyframe KeyframeAnimation CAKeyframeAnimation", .keyframe),
        ("group AnimationGroup CAAnimationGroup", .group),
      ]
      return try Kind.choice(sorts).read(type, reader)
    }
    if node["animations"] != nil { return .group }
    if node["values"] != nil || node["path"] != nil { return .keyframe }
    return Self.springKeys.contains { node[$0] != nil } ? .spring : .basic
  }

  private func readProperty(_ fields: Fields, _ sort: Sort) throws(Problem) -> Animation {
    let (property, kind) = try fields.require("keyPath", Kind("key path", read: Self.target))
    let animation: PropertyAnimation
    if sort == .keyframe {
      animation = try readKeyframes(fields, property, kind)
    } else {
      let basic = sort == .spring ? readSpring(fields, property) : BasicAnimation(property)
      guard (1...2).contains(["fromValue", "toValue", "byValue"].count { fields[$0] != nil }) else {
        throw fields.node.problem("an animation needs one or two of fromValue, toValue and byValue, or else values")
      }
      basic.fromValue = fields.get("fromValue", kind)
      basic.toValue = fields.get("toValue", kind)
      basic.byValue = fields.get("byValue", kind)
      animation = basic
    }
    fields.read("isAdditive", .flag, into: &animation.isAdditive)
    fields.read("isCumulative", .flag, into: &animation.isCumulative)
    return animation
  }

  private func readSpring(_ fields: Fields, _ property: Property<AnimatedValue>) -> BasicAnimation<AnimatedValue> {
    let spring = SpringAnimation(property)
    fields.read("mass", .number, into: &spring.mass)
    fields.read("stiffness", .number, into: &spring.stiffness)
    fields.read("damping", .number, into: &spring.damping)
    fields.read("initialVelocity", .number, into: &spring.initialVelocity)
    return spring
  }

  private func readKeyframes(_ fields: Fields, _ property: Property<AnimatedValue>, _ kind: Kind<AnimatedValue>)
    throws(Problem) -> PropertyAnimation
  {
    let animation = KeyframeAnimation(property)
    if let path = fields["path"] {
      guard case .point = property.key.exampleValue, fields["values"] == nil else {
        throw path.problem("a path takes the place of the values of a point, such as position")
      }
      if let pacing = fields["keyTimes"] ?? fields["timingFunctions"] {
        throw pacing.problem("a path is followed at a constant speed; ease it with timingFunction, or list values")
      }
      animation.path = fields.get("path", .path)
    } else {
      animation.values = try fields.require("values", kind.list)
    }
    if let times = fields["keyTimes"], let values = fields["values"], times.items.count < values.items.count {
      throw times.expected("a time from 0 to 1 for each of the \(values.items.count) values")
    }
    animation.keyTimes = fields.get("keyTimes", Kind<Double>.number.list)
    animation.timingFunctions = fields.get("timingFunctions", Kind<TimingFunction>.curve.list)
    let modes: [(String, CalculationMode)] = [
      ("linear", .linear), ("discrete", .discrete), ("paced", .paced), ("cubic", .cubic), ("cubicPaced", .cubicPaced),
    ]
    fields.read("calculationMode", .choice(modes), into: &animation.calculationMode)
    let turns: [(String, RotationMode)] = [("rotateAuto auto", .rotateAuto), ("rotateAutoReverse", .rotateAutoReverse)]
    animation.rotationMode = fields.get("rotationMode", .choice(turns))
    return animation
  }

  /// The property that a key path names, and the kind of its values, which the layer type's own key gives.
  private static func target(_ node: Node, _ reader: Reader) throws(Problem) -> (
    Property<AnimatedValue>, Kind<AnimatedValue>
  ) {
    let keys = reader.layerType?.keys ?? []
    if let key = reader.layerType?.key(named: node.text), let kind = key.animatedKind, let property = key.property {
      return (property, kind)
    }
    let whole = node.text.words(separatedBy: ".").first.flatMap { reader.layerType?.key(named: $0) }
    guard let whole, let key = PropertyKey(keyPath: node.text) else {
      let parts = "position.x position.y bounds.size bounds.size.width bounds.size.height transform.rotation.z "
      let known = keys.filter { $0.property != nil }.map { $0.name } + (parts + "transform.scale").words()
      throw node.unknown("animatable property", among: known)
    }
    return (Property(key), kind(ofPart: key, at: node.text, of: whole))
  }

  private static func kind(ofPart part: PropertyKey, at keyPath: String, of whole: Key) -> Kind<AnimatedValue> {
    if part == Property.rotation.key { return Kind<Double>.angle.animated }
    if keyPath.hasPrefix("transform.scale") || whole.kind == Kind<Point>.unitPoint.name {
      return Kind<Double>.number.animated
    }
    guard ["position", "bounds", "transform"].contains(whole.name) else { return Kind<Double>.distance.animated }
    let yardsticks: Yardsticks = whole.name == "transform" ? .own : .parent
    let isHorizontal = keyPath.hasSuffix(".x") || keyPath.hasSuffix(".width")
    return switch part.exampleValue {
    case .point: yardsticks.point.animated
    case .size: yardsticks.size.animated
    default: Kind<Double>.length(of: isHorizontal ? yardsticks.horizontal : yardsticks.vertical).animated
    }
  }
}

extension Kind where Value: Animatable {
  var animated: Kind<AnimatedValue> {
    Kind<AnimatedValue>(name) { node, reader throws(Problem) in try read(node, reader).animatedValue }
  }
}

extension Kind<[Animation]> {
  /// A list of animations, one alone, or a mapping from names to animations.
  static var animations: Kind {
    Kind("list of animation") { node, reader throws(Problem) in
      let isNamed = node.form == .mapping && node.entries.allSatisfy { $0.value.form == .mapping }
      let items = isNamed ? node.entries.map { $0.value } : node.isNone ? [] : node.asList
      guard items.count <= Limits.members else {
        throw node.problem("the animations of one layer or group are over the limit of \(Limits.members)")
      }
      return items.compactMap { item in
        reader.report.attempt { () throws(Problem) in try AnimationReader(reader: reader).read(item) }
      }
    }
  }
}

extension Kind<KeyframeAnimation<Image>> {
  static var keys: [String] { ["folder", "fps", "repeatCount"] }

  /// The pictures of a folder, in turn.
  static var frames: Kind {
    Kind("frames") { node, reader throws(Problem) in
      let full = node.isScalar ? Node(mapping: [node.entry("folder", node)], at: node.place) : node
      let fields = try Fields(full, of: "a folder", keys: keys, reader)
      let folder = Kind<[Image]>("folder") { node, reader throws(Problem) in
        try reader.assets.pictures(node, isFolder: true)
      }
      let animation = KeyframeAnimation(.contents, values: try fields.require("folder", folder))
      let rate = fields.get("fps", Kind<Double>.number.requiring("a rate above zero") { $0 > 0 }) ?? 30
      animation.duration = Double(animation.values.count) / rate
      animation.calculationMode = .discrete
      animation.repeatCount = fields.get("repeatCount", .repeatCount) ?? .infinity
      return animation
    }
  }
}
