import VitrineAssets
import VitrineModel
import VitrineSystem

/// A Lottie animation. Reading turns the file into a tree of `LayerPlan`s, and the JSON is then dropped.
final class Lottie: Artwork {
  private let plan: LayerPlan
  private let ownTimeline: Timeline

  static var format: ArtworkFormat {
    ArtworkFormat(matches: startsLikeLottie) { bytes, source throws(AssetError) in
      try Lottie(bytes, source: source, archive: nil)
    }
  }

  init(_ bytes: [UInt8], source: ArtworkSource, archive: LottieArchive?) throws(AssetError) {
    guard bytes.count <= LottieLimits.fileSize else {
      throw source.error("The animation is over the limit of \(describeSize(LottieLimits.fileSize))")
    }
    let root: JSON
    do { root = try JSON(bytes) } catch { throw source.error("Not valid JSON at \(error.description)") }
    guard root["layers"].kind == .list else { throw source.error("Not a Lottie animation: it has no list of layers") }
    func required(_ name: StaticString, _ meaning: String, in range: ClosedRange<Double>) throws(AssetError) -> Double {
      guard let number = root[name].scalar, range.contains(number) else {
        throw source.error("The animation's \(meaning) is missing or out of range")
      }
      return number
    }
    let size = try Size(width: required("w", "width", in: 1...1e6), height: required("h", "height", in: 1...1e6))
    let rate = try required("fr", "frame rate", in: 0.01...1e4)
    // Exports at 29.97 frames a second have ends that are a hair away from whole frames.
    let first = try required("ip", "in point", in: -1e7...1e7).rounded()
    let end = max(first + 1, (try required("op", "out point", in: -1e7...1e7) * 1000).rounded() / 1000)

    let reader = LottieReader(root, frameRate: rate, source: source, archive: archive)
    plan = LayerPlan(sublayers: reader.composition(root["layers"], size: size, shownDuring: first...end))
    plan.sublayerTiming = Varying.always(LayerTiming(timeOffset: first / rate))
    reader.checkSize(of: plan)
    if let refusal = reader.refusal { throw source.error(refusal) }

    let markers = root["markers"].elements.compactMap { marker -> Timeline.Marker? in
      guard let name = marker["cm"].utf8?.trimmed.text, let frame = marker["tm"].scalar else { return nil }
      return Timeline.Marker(name, time: (frame - first) / rate, duration: (marker["dr"].scalar ?? 0) / rate)
    }
    ownTimeline = Timeline(duration: (end - first) / rate, frameRate: rate, firstFrame: first, markers: markers)
    super.init(size: size, omissions: (archive?.omissions ?? []) + reader.omissions, sources: source.sources)
  }

  override var isScalable: Bool { true }

  override var layerCount: Int { plan.extent.layerCount }
  override var timeline: Timeline? { ownTimeline }
  override var soleColor: Color? { plan.soleColor }
  override var colorNames: [String] { plan.names(ofTexts: false) }
  override var textNames: [String] { plan.names(ofTexts: true) }

  override func makeLayer(tint: Color) -> Layer { plan.makeLayer() }

  override func needsFont(toShow text: String, for key: String) -> Bool { plan.needsFont(toShow: text, for: key) }

  override func replace(_ old: Substitutions, by new: Substitutions, in layer: Layer) {
    plan.replace(old, by: new, in: layer)
  }

  /// A scene may be written as JSON too, so this looks for a first name, or a later one, that only Lottie has.
  private static func startsLikeLottie(_ bytes: [UInt8]) -> Bool {
    let start = bytes.prefix(ArtworkFormat.signatureLength).withoutByteOrderMark.filter { !$0.isSpace && $0 != 0 }
    // UTF-16 is recognised only so that the message can name it.
    guard let members = start[...].drop(while: { $0 >= 0xFE }).after("{\"") else { return false }
    let name = members.prefix { $0 != UInt8(ascii: "\"") }.text
    let names = "v ver fr ip op w h nm mn ddd bm assets layers meta metadata fonts chars markers slots props tgs tiny"
    return Array(names.utf8)[...].words.contains(name)
      || members.indices.contains { index in
        ["\"layers\":[", "\"ddd\":"].contains { members[index...].after($0) != nil }
      }
  }
}

/// What a Lottie file may ask for. A file that asks for more is refused.
enum LottieLimits {
  /// Bytes of JSON, and of all that is unpacked from an archive.
  static var fileSize: Int { 32 << 20 }
  /// Layers of the model, with each use of a precomposition and each copy of a repeater counted.
  static var layerCount: Int { 50_000 }
  /// Vertices of paths, counted in the same way.
  static var vertexCount: Int { 2_000_000 }
  /// Precompositions, groups, mattes and masks within one another; and modifiers of one path.
  static var nesting: Int { 64 }
  /// Parents above one layer.
  static var ancestorCount: Int { 256 }
  /// Copies of one repeater, and points of one star.
  static var copyCount: Int { 1000 }
  /// Pixels of all pictures.
  static var pixelCount: Int { 64 << 20 }
  /// Stops of one gradient, lengths of one dash pattern, effects of one layer, and animators of one text.
  static var listLength: Int { 256 }
}
