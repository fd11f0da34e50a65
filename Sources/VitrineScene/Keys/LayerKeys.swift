import VitrineAssets
import VitrineModel

/// The keys of the model's layers. A property is declared here, once; its line in docs/scenes.md is checked by a test.
enum LayerKeys {
  static func common() -> [Key] { geometry() + appearance() }

  private static var color: Kind<Color?> { Kind<Color>.color.optional }

  private static func geometry() -> [Key] {
    var keys = Keys<Layer>()
    keys.add("name", .text, feed: .text) { $0.name = $1 }
    keys.animatable("anchorPoint", .unitPoint)
    keys.animatable("bounds", .rect)
    keys.markAnimatable(Property.bounds.key, Yardsticks.parent.rect)
    keys.add("frame", lengths("x y width height"), setFrame)
    keys.add("position", lengths("x y"), setPosition)
    keys.markAnimatable(Property.position.key, Yardsticks.parent.point)
    let length = Kind<Length>.length.optional
    keys.placing("width", length) { $0.width = $1 }
    keys.placing("height", length) { $0.height = $1 }
    keys.placing("minWidth", length) { $0.minWidth = $1 }
    keys.placing("maxWidth", length) { $0.maxWidth = $1 }
    keys.placing("minHeight", length) { $0.minHeight = $1 }
    keys.placing("maxHeight", length) { $0.maxHeight = $1 }
    keys.placing("aspectRatio", Kind<Double>.number.optional) { $0.aspectRatio = $1 }
    keys.placing("align", .alignment) { $0.alignment = $1 }
    keys.placing("offsetX", .length) { $0.x = $1 }
    keys.placing("offsetY", .length) { $0.y = $1 }
    keys.placing("flex", Kind<Double>.number.optional) { $0.flex = $1 }
    keys.add("padding", .padding) { $0.padding = $1 }
    let springs: [(String, AutoresizingMask)] = [
      ("flexibleWidth", .flexibleWidth), ("flexibleHeight", .flexibleHeight),
      ("flexibleLeftMargin", .flexibleLeftMargin), ("flexibleRightMargin", .flexibleRightMargin),
      ("flexibleTopMargin", .flexibleTopMargin), ("flexibleBottomMargin", .flexibleBottomMargin),
    ]
    keys.add("autoresizingMask", Kind.choice(springs).list) { $0.autoresizingMask = AutoresizingMask($1) }
    keys.animatable("transform affineTransform", .transform)
    keys.animatable("rotation", .angle, keyPath: "transform.rotation")
    keys.animatable("scale", .number, keyPath: "transform.scale")
    keys.animatable("translation", Yardsticks.own.point, keyPath: "transform.translation")
    keys.animatable("zPosition", .number)
    return keys.all
  }

  private static func appearance() -> [Key] {
    var keys = Keys<Layer>()
    keys.animatable("opacity", .share)
    keys.animatable("isHidden hidden", .flag)
    keys.animatable("backgroundColor", color)
    keys.animatable("cornerRadius", .cornerRadius)
    keys.add("cornerCurve", .choice([("circular", CornerCurve.circular), ("continuous", .continuous)])) {
      $0.cornerCurve = $1
    }
    keys.animatable("borderWidth", .extent)
    keys.animatable("borderColor", color)
    keys.add("masksToBounds clipsToBounds", .flag) { $0.masksToBounds = $1 }
    keys.add("shouldRasterize", .flag) { $0.shouldRasterize = $1 }
    keys.animatable("shadowColor", color)
    keys.animatable("shadowOpacity", .share)
    keys.animatable("shadowOffset", .size)
    keys.animatable("shadowRadius", .extent)
    keys.animatable("shadowPath", Kind<Path>.path.optional)
    keys.animatable("contents image", Kind<Image>.picture.optional)
    keys.add("contentsGravity", gravity) { $0.contentsGravity = $1 }
    keys.add("frames", .frames) { layer, animation in
      layer.contents = animation.values.last
      layer.add(animation, forKey: "frames")
    }
    keys.add("speed", .number) { $0.speed = $1 }
    keys.add("timeOffset", .time) { $0.timeOffset = $1 }
    keys.add("beginTime", .time) { $0.beginTime = $1 }
    keys.add("disablesActions", .flag) { $0.disablesActions = $1 }
    keys.add("animations animation", .animations) { $0.play($1) }
    return keys.all
  }

  static var gravity: Kind<ContentsGravity> {
    .choice([
      ("resize", .resize), ("resizeAspect", .resizeAspect), ("resizeAspectFill", .resizeAspectFill),
      ("center", .center), ("top", .top), ("bottom", .bottom), ("left", .left), ("right", .right),
      ("topLeft", .topLeft), ("topRight", .topRight), ("bottomLeft", .bottomLeft), ("bottomRight", .bottomRight),
    ])
  }

  static func gradient() -> [Key] {
    var keys = Keys<GradientLayer>()
    keys.add("gradientType", .gradientType) { layer, type in
      // Core Animation's default points draw nothing of a radial gradient.
      let hasDefaultPoints = layer.startPoint == Point(x: 0.5, y: 0) && layer.endPoint == Point(x: 0.5, y: 1)
      if type != .axial && hasDefaultPoints { (layer.startPoint, layer.endPoint) = type.centeredPoints }
      layer.type = type
    }
    keys.animatable("colors", .ramp)
    keys.animatable("locations", Kind<Double>.share.list)
    keys.animatable("startPoint", .unitPoint)
    keys.animatable("endPoint", .unitPoint)
    keys.animatable("startAngle", .angle)
    keys.animatable("endAngle", .angle)
    return keys.all
  }

  static func shape() -> [Key] {
    var keys = Keys<FigureLayer>()
    keys.animatable("path", Kind<Path>.path.optional)
    keys.add("viewBox", Kind<Size>.area.optional) { $0.viewBox = $1 }
    keys.animatable("fillColor", color)
    keys.animatable("fillGradient", Kind<Gradient>.gradient.optional)
    keys.add("fillRule", .choice([("nonZero", FillRule.nonZero), ("evenOdd", .evenOdd)])) { $0.fillRule = $1 }
    keys.animatable("strokeColor", color)
    keys.animatable("strokeGradient", Kind<Gradient>.gradient.optional)
    keys.animatable("strokeStart", .share)
    keys.animatable("strokeEnd", .share)
    keys.animatable("lineWidth", .extent)
    keys.add("lineCap", .choice([("butt", LineCap.butt), ("round", .round), ("square", .square)])) { $0.lineCap = $1 }
    keys.add("lineJoin", .choice([("miter", LineJoin.miter), ("round", .round), ("bevel", .bevel)])) {
      $0.lineJoin = $1
    }
    keys.animatable("miterLimit", .number)
    keys.add("lineDashPattern", Kind<Double>.extent.list.optional) { $0.lineDashPattern = $1 }
    keys.animatable("lineDashPhase", .distance)
    return keys.all
  }

  static func text() -> [Key] {
    var keys = Keys<TextLayer>()
    keys.add("text string", .text, feed: .shownText) { $0.string = $1 }
    keys.add("font", .font) { $0.font = $1 }
    keys.animatable("fontSize", .fontSize)
    keys.animatable("foregroundColor color textColor", color)
    let alignments: [(String, TextAlignment)] = [
      ("natural", .natural), ("left", .left), ("center centre", .center), ("right", .right),
    ]
    keys.add("alignmentMode alignment textAlignment", .choice(alignments)) { $0.alignmentMode = $1 }
    let heights: [(String, VerticalAlignment)] = [
      ("top", .top), ("center centre middle", .center), ("bottom", .bottom),
    ]
    keys.add("verticalAlignment", .choice(heights)) { $0.verticalAlignment = $1 }
    keys.add("isWrapped wrapped", .flag) { $0.isWrapped = $1 }
    let cuts: [(String, TextTruncation)] = [("none", .none), ("start", .start), ("middle", .middle), ("end", .end)]
    keys.add("truncationMode", .choice(cuts)) { $0.truncationMode = $1 }
    keys.add("usesTabularDigits", .flag) { $0.usesTabularDigits = $1 }
    return keys.all
  }

  static func replicator() -> [Key] {
    var keys = Keys<ReplicatorLayer>()
    keys.add("instanceCount", .count(0...Limits.layers)) { $0.instanceCount = $1 }
    keys.add("instanceDelay", .time) { $0.instanceDelay = $1 }
    keys.animatable("instanceTransform", .transform)
    keys.animatable("instanceColor", color)
    for channel in ["Red", "Green", "Blue", "Alpha"] { keys.animatable("instance\(channel)Offset", .number) }
    return keys.all
  }

  static func stack() -> [Key] {
    var keys = Keys<StackLayer>()
    let axes: [(String, StackLayer.Axis)] = [
      ("vertical", .vertical), ("horizontal", .horizontal), ("overlay", .overlay),
    ]
    keys.add("axis", .choice(axes)) { $0.axis = $1 }
    keys.add("spacing", .length) { $0.spacing = $1 }
    keys.add("alignment", .alignment) { $0.alignment = $1 }
    return keys.all
  }

  private static func lengths(_ names: String) -> Kind<[Length]> {
    Kind("[" + names.words().joined(separator: ", ") + "]") { node, reader throws(Problem) in
      try node.parts(names, .length, reader)
    }
  }

  /// A frame in pixels is set as it is, fractions included. Shares of the parent need a placement.
  private static func setFrame(of layer: Layer, to frame: [Length], reader: Reader) {
    guard layer.placement != nil || frame.contains(where: { $0.parentShare != 0 }) else {
      let size = Size(width: frame[2].pixels, height: frame[3].pixels)
      layer.bounds.size = size
      layer.position = Point(
        x: frame[0].pixels + layer.anchorPoint.x * size.width, y: frame[1].pixels + layer.anchorPoint.y * size.height)
      return
    }
    var rule = layer.placement ?? Placement()
    (rule.x, rule.y, rule.width, rule.height, rule.alignment) = (frame[0], frame[1], frame[2], frame[3], .topLeft)
    reader.placements.place(layer, by: rule)
  }

  private static func setPosition(of layer: Layer, to position: [Length], reader: Reader) {
    guard layer.placement != nil || position.contains(where: { $0.parentShare != 0 }) else {
      layer.position = Point(x: position[0].pixels, y: position[1].pixels)
      return
    }
    let (size, anchor) = (layer.bounds.size, layer.anchorPoint)
    let sized = Placement(width: Length(pixels: size.width), height: Length(pixels: size.height))
    var rule = layer.placement ?? (size == .zero && !(layer is ShapeLayer) ? Placement() : sized)
    // Aligning by the anchor puts it at that share of the parent, from where it is moved to the position.
    rule.alignment = Alignment(x: anchor.x, y: anchor.y)
    (rule.x, rule.y) = (position[0] - Length(parentShare: anchor.x), position[1] - Length(parentShare: anchor.y))
    reader.placements.place(layer, by: rule)
  }
}

extension Layer {
  /// Plays `animations` in place of those that the scene gave this layer before.
  final func play(_ animations: [Animation]) {
    for key in animationKeys() where key.hasPrefix("scene.") { removeAnimation(forKey: key) }
    for (index, animation) in animations.enumerated() {
      add(animation, forKey: "scene.\(index)")
    }
  }
}
