import VitrineAssets
import VitrineModel
import VitrineSystem

/// A list of layers while it is read. They refer to one another as parents and as mattes.
private final class Composition {
  let layers: [JSON]
  let size: Size
  /// The frames outside which the composition is never shown, if they are known.
  let frames: ClosedRange<Double>?
  private var positions: [Int: Int] = [:]
  /// Each layer's transform to the composition's coordinates, once it has been read, and how many layers make it up.
  var transforms: [(value: Varying<AffineTransform>, length: Int)?]
  var mattes: [LayerPlan?]

  init(_ list: JSON, size: Size, frames: ClosedRange<Double>?) {
    layers = Array(list.elements)
    self.size = size
    self.frames = frames
    transforms = Array(repeating: nil, count: layers.count)
    mattes = Array(repeating: nil, count: layers.count)
    for position in layers.indices.reversed() {
      if let index = layers[position]["ind"].integer { positions[index] = position }
    }
  }

  /// Where in `layers` the one is that `reference` numbers.
  func position(of reference: JSON) -> Int? { reference.integer.flatMap { positions[$0] } }
}

extension LottieReader {
  /// The plans for a list of layers, whose first is in front.
  func composition(_ list: JSON, size: Size, shownDuring frames: ClosedRange<Double>? = nil) -> [LayerPlan] {
    let composition = Composition(list, size: size, frames: frames)
    let outer = (siblings, compositionSize)
    defer { (siblings, compositionSize) = outer }
    siblings = list
    compositionSize = size == .zero ? nil : size
    var plans: [LayerPlan] = []
    for (position, layer) in composition.layers.enumerated() where !layer["td"].isSet && !layer["hd"].isSet {
      plans += mattedLayer(at: position, in: composition).blended(blendMode(of: layer)).reversed()
    }
    return plans.reversed()
  }

  func blendMode(of item: JSON) -> BlendMode {
    let modes: [BlendMode] = [
      .normal, .multiply, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight, .softLight,
      .difference, .exclusion, .hue, .saturation, .color, .luminosity, .plusLighter,
    ]
    let number = item["bm"].integer ?? 0
    if modes.indices.contains(number) { return modes[number] }
    omit("its blend mode is drawn as Normal")
    return .normal
  }

  /// A layer as its matte lets it through. The matte is the layer that it names, or else the one in front.
  private func mattedLayer(at position: Int, in composition: Composition) -> [LayerPlan] {
    let json = composition.layers[position]
    layer = json
    defer { layer = json }
    let plans = placedLayer(at: position, in: composition)
    let modes: [MaskMode] = [.alpha, .invertedAlpha, .luminance, .invertedLuminance]
    guard let kind = json["tt"].integer, (1...4).contains(kind), !plans.isEmpty else { return plans }
    guard let source = json["tp"].exists ? composition.position(of: json["tp"]) : position - 1, source >= 0,
      source != position
    else {
      omit("its matte is missing")
      return plans
    }
    if composition.mattes[source] == nil {
      nested { composition.mattes[source] = mattedLayer(at: source, in: composition).joined }
    }
    guard let matte = composition.mattes[source], checkSize(of: matte) else { return [] }
    // The matte sleeps while the layer is out of its time.
    return [LayerPlan(sublayers: plans, mask: matte, mode: modes[kind - 1])]
      .grouped(transform: .always(.identity), opacity: presence(of: json, in: composition))
  }

  /// A layer with its effects, masks, transform and opacity.
  private func placedLayer(at position: Int, in composition: Composition) -> [LayerPlan] {
    let json = composition.layers[position]
    guard spend() else { return [] }
    if !json["sy"].elements.isEmpty { omit("layer styles are not drawn") }
    let transform = json["ty"].integer == 0 ? self.transform(at: position, in: composition) : nil
    let content = content(of: json, overhangs: { !fills(composition, with: $0, under: transform) })
    guard !content.isEmpty else { return [] }
    return masked(withEffects(content, of: json), by: json["masksProperties"]).grouped(
      transform: self.transform(at: position, in: composition),
      opacity: presence(of: json, in: composition).times(share(json["ks"]["o"])))
  }

  /// Whether a box covers the whole of the outermost composition, which is clipped already.
  private func fills(_ composition: Composition, with size: Size, under transform: Varying<AffineTransform>?) -> Bool {
    guard composition.frames != nil, let inverse = transform?.constant?.inverted() else { return false }
    let seen = Rect(origin: .zero, size: composition.size).applying(inverse)
    return seen.minX >= 0 && seen.minY >= 0 && seen.maxX <= size.width && seen.maxY <= size.height
  }

  /// One from the layer's in point up to its out point, and zero at other times.
  private func presence(of json: JSON, in composition: Composition) -> Varying<Double> {
    let first = json["ip"].scalar ?? -1e9
    let end = json["op"].scalar ?? 1e9
    let start = threshold(first)
    let stop = threshold(end)
    if let frames = composition.frames {
      if start <= time(frames.lowerBound) && end >= frames.upperBound { return .always(1) }
      if first >= frames.upperBound || end <= frames.lowerBound { return .always(0) }
    }
    return Varying { $0.hasReached(start) && !$0.hasReached(stop) ? 1 : 0 }
  }

  /// A parent passes on its transform and nothing else, so it need not be a superlayer.
  private func transform(at position: Int, in composition: Composition) -> Varying<AffineTransform> {
    var unread: [Int] = []
    var next: Int? = position
    while let member = next, composition.transforms[member] == nil, !unread.contains(member),
      unread.count <= LottieLimits.ancestorCount
    {
      unread.append(member)
      next = composition.position(of: composition.layers[member]["parent"])
    }
    if let next, unread.contains(next) { omit("it is among its own parents") }
    var result = next.flatMap { composition.transforms[$0] } ?? (value: .always(.identity), length: 0)
    guard check(result.length + unread.count, atMost: LottieLimits.ancestorCount, "parents above one layer") else {
      return result.value
    }
    let reading = layer
    defer { layer = reading }
    for member in unread.reversed() {
      layer = composition.layers[member]
      let own = transform(layer["ks"], orientsAlongPath: layer["ao"].isSet)
      result = (own.followed(by: result.value), result.length + 1)
      composition.transforms[member] = result
    }
    return result.value
  }

  /// What a layer draws, in its own coordinates. `overhangs` says whether content that leaves a box could be seen.
  private func content(of json: JSON, overhangs: (Size) -> Bool) -> [LayerPlan] {
    switch json["ty"].integer {
    case 0: return precomposition(json, overhangs: overhangs)
    case 1: return [solid(json)]
    case 2: return picture(json)
    case 4: return shapes(of: json)
    case 5: return text(of: json)
    // Null layers, and those of sound, guides and data, draw nothing.
    case 3, 6, 11, 15: return []
    case 13: omit("cameras are ignored, and 3D layers are drawn flat")
    default: omit("this kind of layer is not drawn")
    }
    return []
  }

  private func precomposition(_ json: JSON, overhangs: (Size) -> Bool) -> [LayerPlan] {
    let name = json["refId"].identifier
    guard let list = assets[name]?["layers"] else {
      omit("its precomposition is missing")
      return []
    }
    let size = Size(width: json["w"].scalar ?? 0, height: json["h"].scalar ?? 0)
    if precompositions[name] == nil { nested { precompositions[name] = composition(list, size: size) } }
    layer = json
    let plan = LayerPlan(sublayers: precompositions[name] ?? [])
    guard !plan.sublayers.isEmpty, checkSize(of: plan) else { return [] }
    plan.isPrecomposition = true
    plan.name = json["nm"].string
    if json["w"].exists && json["h"].exists {
      plan.size = size
      plan.masksToBounds = overhangs(size)
    }
    if json["tm"].exists {
      // A remapping often ends on the out point, where the designer saw the last frame.
      let end = json["op"].scalar.map { time($0) }
      let frame = time(1)
      plan.sublayerTiming = number(json["tm"]).map { LayerTiming(stoppedAt: $0 == end ? $0 - frame : $0) }
    } else {
      let stretch = json["sr"].scalar ?? 1
      let timing = LayerTiming(speed: stretch == 0 ? 1 : 1 / stretch, beginTime: time(json["st"].scalar ?? 0))
      if timing != LayerTiming() { plan.sublayerTiming = Varying.always(timing) }
    }
    return [plan]
  }

  private func solid(_ json: JSON) -> LayerPlan {
    let digits = json["sc"].utf8?.drop { $0 == UInt8(ascii: "#") } ?? []
    let full = digits.count == 3 ? digits.flatMap { [$0, $0] }[...] : digits
    let alpha = UInt8(full.dropFirst(6).text, radix: 16).map { Double($0) / 255 } ?? 1
    let color = Color(hex: UInt32(full.prefix(6).text, radix: 16) ?? 0, alpha: alpha)
    let path = Path(rect: Rect(x: 0, y: 0, width: json["sw"].scalar ?? 0, height: json["sh"].scalar ?? 0))
    let fill = PaintPlan(.color(Varying.always(color)), names: [].adding(nameOf: json))
    return LayerPlan(.shape(ShapePlan(path: .always(path), vertexCount: 4, fill: fill)))
  }

  private func picture(_ json: JSON) -> [LayerPlan] {
    let name = json["refId"].identifier
    guard var asset = assets[name] else {
      omit("its picture is missing")
      return []
    }
    if let slot = asset["sid"].string.flatMap({ slots[$0] }) { asset = slot }
    let image = pictures[name] ?? decodePicture(asset)
    pictures[name] = .some(image)
    guard let image else { return [] }
    let plan = LayerPlan(.picture(image))
    plan.size = Size(width: asset["w"].scalar ?? image.size.width, height: asset["h"].scalar ?? image.size.height)
    return [plan]
  }

  private func decodePicture(_ asset: JSON) -> Image? {
    let file = asset["p"].utf8 ?? []
    let isEmbedded = file.after("data:") != nil
    // Exporters start the folder with a slash, but mean one beside the animation.
    let address = isEmbedded ? file : (asset["u"].utf8 ?? []).drop { $0 == UInt8(ascii: "/") } + file
    do throws(VitrineError) {
      let bytes =
        if let archive, !isEmbedded { try archive.picture(named: file.text) } else { try source.bytes(at: address) }
      let image: Image
      do { image = try Image.decode(bytes, name: "") } catch { throw VitrineError(error.cause) }
      pixelCount += image.width * image.height
      check(pixelCount, atMost: LottieLimits.pixelCount, "pixels of pictures")
      return image
    } catch {
      omit("its picture \(isEmbedded ? "" : address.text + " ")is left out: \(error.description)")
      return nil
    }
  }
}

extension [String] {
  /// These names, and then that of a layer or a shape if it has one.
  func adding(nameOf item: JSON) -> [String] { item["nm"].string.map { self + [$0] } ?? self }
}
