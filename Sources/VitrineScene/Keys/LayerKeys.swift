import VitrineArtwork
import VitrineAssets
import VitrineModel

/// The keys of the model's layers. A key is declared here, once; a test checks its line in the manual.
enum LayerKeys {
  static func common() -> [SceneKey] { geometry() + transform() + appearance() + time() }

  /// What `visibleIn` sets. It multiplies the opacity, and so holds whatever animates that.
  static func visibility() -> SceneKey {
    var table = KeyTable<Layer>()
    return table.animatable("visibility", .number)
  }

  /// What reads an expression in `when`. It gives the layer nothing.
  static func condition() -> SceneKey {
    var table = KeyTable<Layer>()
    return table.add("when", .flag, get: { _ in false }, set: { _, _ in })
  }

  private static var color: Kind<Color?> { Kind<Color>.color.optional }

  static var gravity: Kind<ContentsGravity> {
    .choice([
      ("resize", .resize), ("resizeAspect", .resizeAspect), ("resizeAspectFill", .resizeAspectFill),
      ("center", .center), ("top", .top), ("bottom", .bottom), ("left", .left), ("right", .right),
      ("topLeft", .topLeft), ("topRight", .topRight), ("bottomLeft", .bottomLeft), ("bottomRight", .bottomRight),
    ])
  }

  private static func geometry() -> [SceneKey] {
    var table = KeyTable<Layer>()
    table.add("name", .text, get: { $0.name ?? "" }, set: { $0.name = $1 }).taking(.text)
    table.add("anchorPoint", .unitPoint, to: .geometry) { $0.anchorPoint = $1 }
      .animating(Property.anchorPoint.key, .unitPoint, parts: .numbers)
    table.add("bounds", .rect, to: .geometry) { $0.bounds = $1 }
      .animating(Property.bounds.key, ShareAxes.parent.rect, parts: .lengths(.parent)).with(.isSetByArranger)
    table.add("frame", .lengths(Value.rectParts), to: .geometry) { $0.frame = $1 }.with([.places, .pins])
    table.add("position", .lengths(Value.pointParts), to: .geometry) { $0.position = $1 }
      .animating(Property.position.key, ShareAxes.parent.point, parts: .lengths(.parent))
      .with([.isSetByArranger, .pins])
    let length = Kind<Length>.length.optional
    table.placing("width", length, noting: { $0.givenSides += 1 }, set: { $0.width = $1 })
    table.placing("height", length, noting: { $0.givenSides += 1 }, set: { $0.height = $1 })
    table.placing("minWidth", length, set: { $0.minWidth = $1 })
    table.placing("maxWidth", length, set: { $0.maxWidth = $1 })
    table.placing("minHeight", length, set: { $0.minHeight = $1 })
    table.placing("maxHeight", length, set: { $0.maxHeight = $1 })
    table.placing("aspectRatio", Kind<Double>.number.optional, set: { $0.aspectRatio = $1 })
    table.placing("align", .alignment, set: { $0.alignment = $1 })
    table.placing("offsetX", .length, set: { $0.x = $1 })
    table.placing("offsetY", .length, set: { $0.y = $1 })
    table.placing("flex", Kind<Double>.number.optional, noting: { $0.givesFlex = true }, set: { $0.flex = $1 })
    table.add("padding", .padding, get: { $0.padding }, set: { $0.padding = $1 })
    let springs: [(String, AutoresizingMask)] = [
      ("flexibleWidth", .flexibleWidth), ("flexibleHeight", .flexibleHeight),
      ("flexibleLeftMargin", .flexibleLeftMargin), ("flexibleRightMargin", .flexibleRightMargin),
      ("flexibleTopMargin", .flexibleTopMargin), ("flexibleBottomMargin", .flexibleBottomMargin),
    ]
    table.add("autoresizingMask", Kind.choice(springs).list, to: .geometry) {
      $0.autoresizingMask = AutoresizingMask($1)
    }
    .with(.stretches)
    return table.keys
  }

  private static func transform() -> [SceneKey] {
    var table = KeyTable<Layer>()
    table.add("transform affineTransform", .transform, to: .transform) { $0.scratch.transform = $1 }
      .animating(Property.transform.key, .transform, parts: .lengths(.own))
    table.add("rotation", .angle, to: .transform) { $0.scratch.setValue($1, for: .rotation) }
      .animating(Property.rotation.key, .angle)
    table.add("scale", .number, to: .transform) { $0.scratch.setValue($1, for: .scale) }
      .animating(Property.scale.key, .number)
    table.add("translation", ShareAxes.own.point, to: .transform) { $0.scratch.setValue($1, for: .translation) }
      .animating(Property.translation.key, ShareAxes.own.point)
    table.animatable("zPosition", .number)
    return table.keys
  }

  private static func appearance() -> [SceneKey] {
    var table = KeyTable<Layer>()
    table.animatable("opacity", .share)
    table.animatable("isHidden hidden", .flag)
    table.animatable("backgroundColor", color)
    table.animatable("cornerRadius", .cornerRadius)
    let curves: [(String, CornerCurve)] = [("circular", .circular), ("continuous", .continuous)]
    table.add("cornerCurve", .choice(curves), get: { $0.cornerCurve }, set: { $0.cornerCurve = $1 })
    table.animatable("borderWidth", .breadth)
    table.animatable("borderColor", color)
    table.add("masksToBounds clipsToBounds", .flag, get: { $0.masksToBounds }, set: { $0.masksToBounds = $1 })
    table.add("shouldRasterize", .flag, get: { $0.shouldRasterize }, set: { $0.shouldRasterize = $1 })
    table.add("keepsPixels", .flag, get: { $0.keepsPixels }, set: { $0.keepsPixels = $1 })
    table.add("maskMode", .maskMode, get: { $0.maskMode }, set: { $0.maskMode = $1 })
    table.add("compositingFilter", .blendMode, get: { $0.compositingFilter }, set: { $0.compositingFilter = $1 })
    table.add("isIsolated", .flag, get: { $0.isIsolated }, set: { $0.isIsolated = $1 })
    table.animatable("filters", Kind<Filter>.filter.list)
    table.animatable("shadowColor", color)
    table.animatable("shadowOpacity", .share)
    table.animatable("shadowOffset", .size)
    table.animatable("shadowRadius", .breadth)
    table.animatable("shadowPath", Kind<Path>.path.optional)
    table.add("contents image", Kind<Artwork>.picture.optional, to: .picture) { $0.artwork = $1 }
      .animating(Property.contents.key, Kind<Image>.bitmap.optional).with(.needsSize)
    table.add("tintColor", color.named, to: .picture) { $0.tint = $1 }
    table.add("legibleOn", color, to: .picture) { $0.backdrop = $1 }
    table.add("contentsGravity", gravity, get: { $0.contentsGravity }, set: { $0.contentsGravity = $1 })
    table.add(
      "magnificationFilter", .choice([("linear", ContentsFilter.linear), ("nearest", .nearest)]),
      get: { $0.magnificationFilter }, set: { $0.magnificationFilter = $1 })
    table.add("frames", .frames, to: .picture) { $0.frames = $1 }.with(.needsSize)
    return table.keys
  }

  private static func time() -> [SceneKey] {
    var table = KeyTable<Layer>()
    table.add("speed", .number, get: { $0.speed }, set: { $0.speed = $1 })
    table.add("timeOffset", .time, get: { $0.timeOffset }, set: { $0.timeOffset = $1 })
    table.add("beginTime", .time, get: { $0.beginTime }, set: { $0.beginTime = $1 })
    table.add("disablesActions", .flag, get: { $0.disablesActions }, set: { $0.disablesActions = $1 })
    table.add("animations animation", .animations, get: { _ in [] }, set: { $0.play($1) })
    return table.keys
  }

  static func gradient() -> [SceneKey] {
    var table = KeyTable<GradientLayer>()
    table.add("gradientType", .gradientType, to: .gradientShape) { $0.type = $1 }
    table.animatable("colors", .ramp)
    table.animatable("locations", Kind<Double>.share.list)
    table.add("startPoint", .unitPoint, to: .gradientShape) { $0.startPoint = $1 }
      .animating(Property.startPoint.key, .unitPoint, parts: .numbers)
    table.add("endPoint", .unitPoint, to: .gradientShape) { $0.endPoint = $1 }
      .animating(Property.endPoint.key, .unitPoint, parts: .numbers)
    table.animatable("startAngle", .angle)
    table.animatable("endAngle", .angle)
    table.animatable("gradientTransform", .transform)
    table.animatable("focalPoint", Kind<Point>.unitPoint.optional)
    table.animatable("focalRadius", .share)
    table.add("spread", .spread, get: { $0.spread }, set: { $0.spread = $1 })
    table.add("interpolation", .interpolation, get: { $0.interpolation }, set: { $0.interpolation = $1 })
    return table.keys
  }

  static func shape() -> [SceneKey] {
    var table = KeyTable<ViewBoxShapeLayer>()
    let rules: [(String, FillRule)] = [("nonZero", .nonZero), ("evenOdd", .evenOdd)]
    let caps: [(String, LineCap)] = [("butt", .butt), ("round", .round), ("square", .square)]
    let joins: [(String, LineJoin)] = [("miter", .miter), ("round", .round), ("bevel", .bevel)]
    table.animatable("path", Kind<Path>.path.optional)
    table.add("viewBox", Kind<Rect>.viewBox.optional, get: { $0.viewBox }, set: { $0.viewBox = $1 }).with(.needsSize)
    table.animatable("fillColor", color)
    table.animatable("fillGradient", Kind<Gradient>.gradient.optional)
    table.add("fillRule", .choice(rules), get: { $0.fillRule }, set: { $0.fillRule = $1 })
    table.animatable("strokeColor", color)
    table.animatable("strokeGradient", Kind<Gradient>.gradient.optional)
    table.animatable("strokeStart", .share)
    table.animatable("strokeEnd", .share)
    table.animatable("lineWidth", .breadth)
    table.add("lineCap", .choice(caps), get: { $0.lineCap }, set: { $0.lineCap = $1 })
    table.add("lineJoin", .choice(joins), get: { $0.lineJoin }, set: { $0.lineJoin = $1 })
    table.animatable("miterLimit", .number)
    table.animatable("lineDashPattern", Kind<Double>.breadth.list.optional)
    table.animatable("lineDashPhase", .distance)
    return table.keys
  }

  static func text() -> [SceneKey] {
    var table = KeyTable<TextLayer>()
    let alignments: [(String, TextAlignment)] = [
      ("natural", .natural), ("left", .left), ("center", .center), ("right", .right),
    ]
    let heights: [(String, VerticalAlignment)] = [("top", .top), ("center", .center), ("bottom", .bottom)]
    let cuts: [(String, TextTruncation)] = [("none", .none), ("start", .start), ("middle", .middle), ("end", .end)]
    table.add("text string", .text, get: { $0.string }, set: { $0.string = $1 }).taking(.text).with(.isDrawnText)
    table.add("font", .font, get: { _ in nil }, set: { $0.font = $1 }).with(.isFont)
    table.animatable("fontSize", .fontSize)
    table.animatable("fontWeight", Kind<Double>.fontWeight.optional).with(.variesFont)
    table.add("fontVariations", .fontVariations, get: { $0.fontVariations }, set: { $0.fontVariations = $1 }).with(
      .variesFont)
    table.animatable("letterSpacing", .letterSpacing)
    table.animatable("lineHeight", Kind<TextLength>.lineHeight.optional)
    table.animatable("foregroundColor color textColor", color)
    table.add(
      "alignmentMode alignment textAlignment", .choice(alignments), get: { $0.alignmentMode },
      set: { $0.alignmentMode = $1 })
    table.add("verticalAlignment", .choice(heights), get: { $0.verticalAlignment }, set: { $0.verticalAlignment = $1 })
    let directions: [(String, WritingDirection)] = [
      ("natural", .natural), ("leftToRight ltr", .leftToRight), ("rightToLeft rtl", .rightToLeft),
    ]
    table.add(
      "writingDirection direction", .choice(directions), get: { $0.writingDirection }, set: { $0.writingDirection = $1 }
    )
    table.add("isWrapped wrapped", .flag, to: .textFlow) { $0.isWrapped = $1 }
    table.add("truncationMode", .choice(cuts), to: .textFlow) { $0.truncation = $1 }
    table.add("usesTabularDigits", .flag, get: { $0.usesTabularDigits }, set: { $0.usesTabularDigits = $1 })
    table.add("scrolls", .flag, get: { $0.scrolls }, set: { $0.scrolls = $1 })
    table.add("scrollSpeed", .number, get: { $0.scrollSpeed }, set: { $0.scrollSpeed = $1 })
    return table.keys
  }

  static func replicator() -> [SceneKey] {
    var table = KeyTable<ReplicatorLayer>()
    table.add("instanceCount", .count(0...Limits.layers), get: { $0.instanceCount }, set: { $0.instanceCount = $1 })
      .with(.countsCopies)
    table.add("instanceDelay", .time, get: { $0.instanceDelay }, set: { $0.instanceDelay = $1 })
    table.animatable("instanceTransform", .transform)
    table.animatable("instanceColor", color)
    for channel in ["Red", "Green", "Blue", "Alpha"] { table.animatable("instance\(channel)Offset", .number) }
    return table.keys
  }

  static func stack() -> [SceneKey] {
    var table = KeyTable<StackLayer>()
    let axes: [(String, StackLayer.Axis)] = [
      ("vertical", .vertical), ("horizontal", .horizontal), ("overlay", .overlay),
    ]
    table.add("axis", .choice(axes), get: { $0.axis }, set: { $0.axis = $1 })
    table.add("spacing", .length, get: { $0.spacing }, set: { $0.spacing = $1 })
    table.add("alignment", .alignment, get: { $0.alignment }, set: { $0.alignment = $1 })
    return table.keys
  }

  static func list() -> [SceneKey] {
    var table = KeyTable<RecordList>()
    let items = Kind<[Value]>(
      "items",
      fixed: { value, _ throws(Problem) in
        if value.isList || value.isUnknown || (value.isScalar && value.shownText.isEmpty) { return value.items }
        throw value.expected("a list in [ ]")
      })
    table.add("items", items, get: { $0.items }, set: { $0.items = $1 }).taking(.reading).with(.listsItems)
    table.add("alignsColumns", .flag, get: { $0.alignsColumns }, set: { $0.alignsColumns = $1 })
    table.add("pageInterval", Kind<Double>.interval.optional, get: { $0.pageInterval }, set: { $0.pageInterval = $1 })
    return stack() + table.keys
  }
}

extension KeyTable {
  /// Adds a key that is one part of `placement`. `note` tells the draft that the key has been given.
  fileprivate mutating func placing<Result>(
    _ names: String, _ kind: Kind<Result>, noting note: ((GeometryDraft) -> Void)? = nil,
    set: @escaping (inout Placement, Result) -> Void
  ) {
    let key = add(names, kind, to: .geometry) { draft, result in
      draft.placementEdits.append { set(&$0, result) }
      note?(draft)
    }
    key.with(.places)
  }
}

extension Layer {
  /// Plays `animations` in place of those that the scene gave this layer before.
  fileprivate func play(_ animations: [Animation]) {
    for key in animationKeys() where key.hasPrefix("scene.") { removeAnimation(forKey: key) }
    // One with no duration would otherwise take that of the change which happens to start it.
    transaction(duration: LayerTree.defaultDuration) {
      for (index, animation) in animations.enumerated() { add(animation, forKey: "scene.\(index)") }
    }
  }
}
