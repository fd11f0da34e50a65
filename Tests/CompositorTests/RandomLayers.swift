import TestSupport
import VitrineAssets
import VitrineModel
import VitrineWidgets

/// Makes and edits random layers. Every feature that can change a pixel belongs here.
struct RandomLayers {
  var random: Seeded
  let size: Size
  /// The share of numbers that are huge, tiny, infinite or NaN.
  var hostility = 0.0
  /// Whether edits reach the layers that widgets are made of, which the widgets set again whenever they display.
  var editsWidgetParts = true
  private let fonts = Result {
    let emoji = try RandomLayers.emoji.get()
    return try ["DejaVu Sans", "Inter.var.ttf"].map {
      FontList(try FontFile(FontFinder().locate($0)), fallbacks: [emoji])
    }
  }
  nonisolated(unsafe) private static let emoji = Result { try FontFile(FontFinder().locate("NotoColorEmoji.ttf")) }
  private static let frames = movingSquare(width: 70, height: 45, frameCount: 6)

  init(seed: Int, size: Size) {
    random = Seeded(state: UInt64(seed))
    self.size = size
  }

  /// Often whole, because whole numbers take other paths.
  mutating func number(_ range: ClosedRange<Double>) -> Double {
    if random.chance(hostility) {
      return random.pick([
        .nan, .infinity, .greatestFiniteMagnitude, 1e300, 1e18, 4e9, 3e6, 40_000, 1e-9, .leastNonzeroMagnitude, 0,
      ]) * random.pick([1, 1, -1])
    }
    return random.chance(0.4) ? random.number(range).rounded() : random.number(range)
  }

  mutating func point() -> Point { Point(x: number(-20...size.width), y: number(-20...size.height)) }
  mutating func unitPoint() -> Point {
    random.chance(0.5) ? Point(x: random.pick([0, 0.5, 1]), y: 0.5) : Point(x: number(0...1), y: number(0...1))
  }
  mutating func box() -> Rect {
    Rect(origin: point() * 0.6, size: Size(width: number(0...size.width), height: number(0...size.height)))
  }

  mutating func color() -> Color {
    Color(red: number(0...1), green: number(0...1), blue: number(0...1), alpha: random.chance(0.5) ? 1 : number(0...1))
  }

  mutating func gradient() -> Gradient {
    let count = random.chance(0.9) ? random.whole(2...4) : 30
    return Gradient(
      type: random.pick([.axial, .axial, .radial, .conic]), colors: (0..<count).map { _ in color() },
      locations: random.chance(0.5) ? nil : (0..<count).map { _ in number(-0.5...1.5) }.sorted(),
      startPoint: unitPoint(), endPoint: unitPoint(), startAngle: number(-3...3), endAngle: number(-3...12),
      transform: random.chance(0.7) ? .identity : transform(), focalPoint: random.chance(0.5) ? nil : unitPoint(),
      focalRadius: random.chance(0.7) ? 0 : number(0...1.5), spread: random.pick([.pad, .pad, .reflect, .repeat]),
      interpolation: random.pick([.premultiplied, .straight]))
  }

  mutating func path() -> Path {
    var path = Path()
    let radius = number(0...60)
    switch random.whole(0...5) {
    case 0: return Path(roundedRect: box(), cornerRadius: radius / 2)
    case 1: return Path(ovalIn: Rect(origin: point() * 0.5, size: Size(width: 2 * radius, height: 2 * radius)))
    case 2:
      path.addArc(
        center: point(), radius: radius, startAngle: number(-4...4), endAngle: number(-4...8),
        clockwise: random.chance(0.5))
    case 3: path.addLines((0..<random.whole(1...8)).map { _ in point() })
    default:
      path.move(to: point())
      for _ in 0..<random.whole(1...3) { path.addCurve(to: point(), control1: point(), control2: point()) }
      if random.chance(0.5) { path.closeSubpath() }
    }
    return path
  }

  mutating func transform() -> AffineTransform {
    switch random.whole(0...5) {
    case 0: .init(rotationAngle: random.chance(0.3) ? .pi / 2 : number(-3...3))
    case 1: .init(scaleX: number(-1.5...2), y: number(0.2...2))
    case 2: .init(a: number(0.5...1.5), b: number(-1...1), c: number(-1...1), d: number(0.5...1.5), tx: 0, ty: 0)
    case 3: { AffineTransform(scaleX: $0, y: $0) }(number(0.3...2))
    case 4: .init(translationX: number(-30...30), y: number(-30...30))
    default: .identity
    }
  }

  mutating func filter() -> Filter {
    func size(_ range: ClosedRange<Double>) -> Size {
      let width = number(range)
      return Size(width: width, height: random.chance(0.5) ? width : number(range))
    }
    func curve() -> [Double] { (0..<random.whole(0...3)).map { _ in number(0...1) } }
    switch random.whole(0...5) {
    case 0: return .gaussianBlur(radius: size(0...3))
    case 1: return .gaussianBlur(radius: size(0...20))
    case 2: return .colorMatrix(Filter.identityMatrix.map { random.chance(0.6) ? $0 : number(-1...1) })
    case 3: return .colorCurves(red: curve(), green: curve(), blue: curve(), alpha: curve())
    case 4: return .morphology(radius: size(-4...9))
    default: return .innerShadow(color: color(), offset: size(-20...20), radius: number(0...5))
    }
  }

  mutating func image() -> Image {
    if random.chance(0.4) { return random.pick(Self.frames) }
    let width = random.pick([1, 5, 32, 70])
    let height = random.pick([1, 16, 45])
    let isOpaque = random.chance(0.5)
    return Image(
      width: width, height: height,
      pixels: (0..<width * height).map { index in
        let alpha = isOpaque ? 255 : UInt32(index * 37 % 256)
        return alpha << 24 | (alpha * UInt32(index % 7) / 6) << 16 | (alpha * UInt32(index % 11) / 10) << 8 | alpha / 2
      })
  }

  mutating func layer(depth: Int = 0) -> Layer {
    let kinds: [() -> Layer] = [
      Layer.init, Layer.init, Layer.init, GradientLayer.init, GradientLayer.init, ShapeLayer.init, ShapeLayer.init,
      ShapeLayer.init, TextLayer.init, ReplicatorLayer.init,
    ]
    let widgets: [() -> Layer] = [
      RetroProgressBar.init, CircularLoader.init, { ActivityRings(count: 2, diameter: 90) },
    ]
    let layer = random.pick(random.chance(0.1) ? widgets : kinds)()
    layer.name = "random"
    layer.frame = box()
    if type(of: layer) == Layer.self && random.chance(0.8) { layer.backgroundColor = color() }
    (layer as? ShapeLayer)?.path = path()
    (layer as? ShapeLayer)?.strokeColor = color()
    (layer as? GradientLayer)?.colors = gradient().colors
    if let text = layer as? TextLayer, let fonts = try? fonts.get() { text.font = random.pick(fonts) }
    for _ in 0..<3 { editContent(of: layer) }
    for _ in 0..<random.whole(0...3) { editStyle(of: layer, depth: depth) }
    for _ in 0..<(depth < 3 ? random.whole(0...3 - depth) : 0) { layer.addSublayer(self.layer(depth: depth + 1)) }
    return layer
  }

  mutating func edit(_ root: Layer) {
    func descendants(_ layer: Layer) -> [Layer] {
      (layer.sublayers + [layer.mask].compactMap { $0 }).flatMap { [$0] + descendants($0) }
    }
    let all = descendants(root).filter { editsWidgetParts || $0.name != nil }
    guard all.count > 2 else { return root.addSublayer(layer()) }
    let target = random.pick(all)
    switch random.whole(0...15) {
    case 0: target.removeFromSuperlayer()
    case 1: random.pick(all + [root]).insertSublayer(layer(depth: 2), at: 0)
    case 2:
      let parent = random.pick(all + [root])
      // A widget holds its own parts, so putting it inside one that had been moved out would be a reference cycle.
      if target.name != nil { parent.addSublayer(target) }
    case 3: animate(target)
    case 4...9: editContent(of: target)
    default: editStyle(of: target, depth: 2)
    }
  }

  private mutating func editStyle(of layer: Layer, depth: Int) {
    switch random.whole(0...25) {
    case 0: layer.position = layer.position + Point(x: number(-20...20), y: number(-3...3))
    case 1: layer.frame.size.width += number(-20...20)
    case 2: layer.frame.size.height += number(-20...20)
    case 3:
      layer.transform = transform()
      layer.alignsToPixels = random.chance(0.5)
    case 4, 5: layer.opacity = random.chance(0.3) ? 1 : number(0...1)
    case 6: layer.isHidden = random.chance(0.3)
    case 7: layer.backgroundColor = random.chance(0.2) ? nil : color()
    case 8:
      layer.cornerRadius = number(0...30)
      layer.cornerCurve = random.pick([.circular, .circular, .continuous])
    case 9:
      layer.borderWidth = number(0...8)
      layer.borderColor = color()
    case 10, 11: layer.masksToBounds.toggle()
    case 12: layer.mask = depth > 2 || layer.mask != nil ? nil : self.layer(depth: depth + 2)
    case 13, 14:
      layer.shadowOpacity = number(0...1)
      layer.shadowRadius = number(0...8)
      layer.shadowColor = color()
      layer.shadowOffset = Size(width: number(-15...15), height: number(-15...15))
    case 15:
      layer.shadowPath = random.chance(0.3) ? nil : path()
      layer.shadowOpacity = 1
    case 16: layer.shouldRasterize.toggle()
    case 17:
      layer.contents = random.chance(0.2) ? nil : image()
      layer.contentsGravity = random.pick(ContentsGravity.allCases)
      layer.magnificationFilter = random.pick([.linear, .nearest])
    case 18: layer.zPosition = number(-2...2)
    case 19, 20: layer.filters = (0..<random.whole(0...2)).map { _ in filter() }
    case 21: layer.compositingFilter = random.pick(BlendMode.allCases)
    case 22: layer.isIsolated.toggle()
    case 23:
      layer.maskMode = random.pick(MaskMode.allCases)
      if depth <= 2 && layer.mask == nil { layer.mask = self.layer(depth: depth + 2) }
      if random.chance(0.3) { layer.mask?.backgroundColor = .white }
    case 24: layer.keepsPixels.toggle()
    default: layer.bounds.origin = Point(x: number(-9...9), y: number(-9...9))
    }
  }

  private mutating func editContent(of layer: Layer) {
    if layer.contents?.deferred != nil && random.chance(0.7) {
      layer.contents = random.pick(Self.frames)
      return
    }
    switch (layer, random.whole(0...8)) {
    case (let shape as ShapeLayer, 0): shape.path = path()
    case (let shape as ShapeLayer, 1):
      shape.fillColor = random.chance(0.6) ? nil : color()
      shape.fillRule = random.pick([.nonZero, .evenOdd])
    case (let shape as ShapeLayer, 2): shape.lineWidth = number(0...30)
    case (let shape as ShapeLayer, 3):
      shape.lineCap = .round
      shape.lineJoin = .round
      shape.lineWidth = number(1...14)
    case (let shape as ShapeLayer, 4):
      shape.lineCap = random.pick([.butt, .square])
      shape.lineJoin = random.pick([.miter, .bevel])
    case (let shape as ShapeLayer, 5):
      shape.lineDashPattern = random.chance(0.5) ? nil : [number(0...20), number(1...9)]
      shape.lineDashPhase = number(0...9)
    case (let shape as ShapeLayer, 6):
      (shape.fillGradient, shape.strokeGradient) = random.chance(0.5) ? (gradient(), nil) : (nil, gradient())
    case (let shape as ShapeLayer, _):
      shape.strokeStart = random.chance(0.7) ? 0 : number(0...0.5)
      shape.strokeEnd = number(0.3...1)
    case (let layer as GradientLayer, let choice):
      let new = gradient()
      if choice < 3 {
        layer.colors = new.colors
        layer.locations = new.locations
      }
      if choice == 3 {
        layer.colors = [.clear, color(), .clear]
        layer.locations = { [$0, $0 + 0.1, $0 + 0.3] }(number(-0.3...1))
      }
      if choice > 3 {
        layer.type = new.type
        layer.startPoint = new.startPoint
        layer.endPoint = new.endPoint
        layer.endAngle = new.endAngle
        layer.gradientTransform = new.transform
        layer.focalPoint = new.focalPoint
        layer.focalRadius = new.focalRadius
        layer.spread = new.spread
        layer.interpolation = new.interpolation
      }
    case (let text as TextLayer, 0): text.fontSize = number(6...220)
    case (let text as TextLayer, 1):
      text.letterSpacing = TextLength(pixels: number(-2...6), ems: number(0...0.1))
      text.lineHeight = random.chance(0.3) ? nil : .ems(number(0.5...2))
    case (let text as TextLayer, 2):
      text.fontWeight = random.chance(0.3) ? nil : number(100...900)
      text.fontVariations = ["slnt": number(-10...0)]
      text.writingDirection = random.pick([.natural, .leftToRight, .rightToLeft])
    case (let text as TextLayer, _):
      text.string = "Wäg \(random.whole(8...12)) jé" + random.pick(["", "", "✅", "🎉 ✅"])
      text.isWrapped = random.chance(0.3)
      text.scrolls = random.chance(0.2)
    case (let copies as ReplicatorLayer, _):
      copies.instanceCount = random.whole(0...3)
      copies.instanceTransform = transform()
      copies.instanceDelay = number(0...0.1)
      copies.instanceColor = color()
      copies.instanceAlphaOffset = number(-0.3...0)
    case (let bar as RetroProgressBar, _):
      bar.setValueWithAnimation(number(0...1), duration: 0.2, animationType: .linear)
    case (let loader as CircularLoader, 0...2):
      loader.image = image()
      loader.reveal()
    case (let loader as CircularLoader, _): loader.progress = number(0...1)
    case (let rings as ActivityRings, _): random.pick(rings.rings).progress = number(0...2)
    default: layer.position.x += number(-5...5)
    }
  }

  private mutating func animate(_ layer: Layer) {
    let choices: [Animation] = [
      BasicAnimation(.opacity, from: number(0...1)), BasicAnimation(.rotation, by: number(-2...2)),
      BasicAnimation(.boundsWidth, by: number(-40...40)), BasicAnimation(.shadowRadius, to: number(0...6)),
      SpringAnimation(.scale, from: number(0...2)), KeyframeAnimation(.position, values: [point(), point(), point()]),
      BasicAnimation(.strokeEnd, from: 0), BasicAnimation(.path, to: path()),
      BasicAnimation(.filters, to: [filter()]),
    ]
    let animation = random.chance(0.2) ? AnimationGroup(Array(choices.prefix(3))) : random.pick(choices)
    animation.duration = number(0.05...0.5)
    animation.repeatCount = random.pick([0, 2, .infinity])
    animation.autoreverses = random.chance(0.3)
    layer.add(animation, forKey: random.pick(["a", "b"]))
  }
}

/// The frames of an APNG in which a small square crosses a slope of colours.
func movingSquare(width: Int, height: Int, frameCount: Int) -> [Image] {
  var file: [UInt8] = []
  for frame in 0..<frameCount {
    let picture = Image(width: width, height: height) { pixels in
      for y in 0..<height { pixels[y * width..<(y + 1) * width].initialize(repeating: 0xFF00_0000 | UInt32(y & 255)) }
      for y in 16..<20 { pixels[y * width + 8 * frame..<y * width + 8 * frame + 8].update(repeating: 0x8080_4000) }
    }
    let png = picture.pngData()
    let chunks = PNGChunks(of: png, types: ["IDAT"]).all
    // The signature and the header.
    if frame == 0 { file = png[..<33] + PNGChunks.chunk("acTL", PNGChunks.words([frameCount, 0])) }
    file += PNGChunks.chunk("fcTL", PNGChunks.words([0, width, height, 0, 0, 1 << 16 | 10]) + [0, 0])
    file += PNGChunks.chunk(
      frame == 0 ? "IDAT" : "fdAT", (frame == 0 ? [] : [0, 0, 0, 0]) + chunks.flatMap { $0.data })
  }
  return (try? FrameSequence(decoding: file, name: "square"))?.frames ?? []
}
