import VitrineAssets
import VitrineModel
import VitrineSystem

/// Turns the JSON of one animation into plans. Its extensions read the parts, and this file keeps the accounts.
///
/// Real files bend the format in many ways, so a part that is missing or of the wrong type has its default. Only a
/// limit refuses a file. Reading then winds up quickly, and the result is thrown away.
final class LottieReader {
  let frameRate: Double
  let source: ArtworkSource
  let archive: LottieArchive?
  /// Before version 4.1.9, the colours of fills and strokes ran to 255.
  let colorScale: Double
  let root: JSON
  private(set) var assets: [String: JSON] = [:]
  /// Properties that stand apart from their users, so that they can be replaced by name.
  private(set) var slots: [String: JSON] = [:]
  var precompositions: [String: [LayerPlan]] = [:]
  var pictures: [String: Image?] = [:]
  var pixelCount = 0
  var fonts: [String: LottieFont] = [:]

  /// The layer that is being read, which messages name.
  var layer: JSON
  /// The list that it is in, and the size of that composition if it is known.
  var siblings: JSON
  var compositionSize: Size?
  /// How far expressions have led from the property that is being read: through properties, and through their syntax.
  var linkCount = 0
  var formulaDepth = 0
  private(set) var omissions: [Omission] = []
  private(set) var refusal: String?
  private var knownOmissions: Set<Omission> = []
  private var depth = 0
  private var partCount = 0
  private var vertexCount = 0

  init(_ root: JSON, frameRate: Double, source: ArtworkSource, archive: LottieArchive?) {
    self.root = root
    self.frameRate = frameRate
    self.source = source
    self.archive = archive
    layer = root
    siblings = root["layers"]
    let version = (root["v"].utf8 ?? []).split(separator: UInt8(ascii: ".")).compactMap { Int($0.text) }
    colorScale = version.count == 3 && version.lexicographicallyPrecedes([4, 1, 9]) ? 1 / 255 : 1
    for asset in root["assets"].elements { assets[asset["id"].identifier] = asset }
    for (name, slot) in root["slots"].members { slots[name.identifier] = slot["p"] }
  }

  /// The time of a frame, in seconds.
  func time(_ frame: Double) -> Double { frame / frameRate }

  /// The time for something that happens all at once in a frame. It is a little early, so that it has happened when
  /// that frame is drawn, however its time was rounded.
  func threshold(_ frame: Double) -> Double { time(frame - 0.002) }

  /// Notes that something in the present layer is not drawn as it was meant.
  func omit(_ message: String) {
    let name = layer["nm"].string.map { "\"\($0)\"" } ?? "\(layer["ind"].integer ?? 0)"
    let omission = Omission("layer \(name): \(message)")
    if knownOmissions.insert(omission).inserted { omissions.append(omission) }
  }

  /// Refuses the file unless `count` is within `limit`. Returns whether reading may go on.
  @discardableResult func check(_ count: Int, atMost limit: Int, _ what: String) -> Bool {
    if count > limit && refusal == nil { refusal = "The animation has more than \(limit) \(what)" }
    return refusal == nil
  }

  /// Counts work towards the limits before it is done. Returns whether reading may go on.
  func spend(parts: Int = 1, vertices: Int = 0) -> Bool {
    guard refusal == nil else { return false }
    partCount += parts
    vertexCount += vertices
    // Several parts of the file make one layer.
    return check(partCount / 8, atMost: LottieLimits.layerCount, Self.layersInWords)
      && check(vertexCount, atMost: LottieLimits.vertexCount, Self.verticesInWords)
  }

  /// Reads something that lies within what is being read. Past the limit it does nothing.
  func nested(_ read: () -> Void) {
    depth += 1
    if checkNesting(depth) { read() }
    depth -= 1
  }

  @discardableResult func checkNesting(_ depth: Int) -> Bool {
    check(depth, atMost: LottieLimits.nesting, "levels of precompositions, groups, masks or modifiers")
  }

  /// Returns whether reading may go on.
  @discardableResult func checkSize(of plan: LayerPlan) -> Bool {
    // One level of the file takes up to three of the model.
    checkNesting((plan.extent.depth + 2) / 3)
      && check(plan.extent.layerCount, atMost: LottieLimits.layerCount, Self.layersInWords)
      && check(plan.extent.vertexCount, atMost: LottieLimits.vertexCount, Self.verticesInWords)
  }

  private static var layersInWords: String { "layers and shapes, counting repeats" }
  private static var verticesInWords: String { "vertices, counting repeats" }
}

/// The format's loose notation.
extension JSON {
  /// A number, alone or as the first of a list. It is kept to a range in which products stay finite.
  var scalar: Double? { (kind == .list ? self[0].number : number)?.clamped(to: -1e9...1e9) }

  var integer: Int? { scalar.map { Int($0) } }

  /// Whether it is `true` or 1.
  var isSet: Bool { flag ?? (number == 1) }

  /// A name that may be written as a number.
  var identifier: String { string ?? numberText ?? "" }

  /// The first two of a list of numbers. A lone number stands for both.
  var point: Point? {
    var parts = elements
    guard let x = (parts.next() ?? self).scalar else { return nil }
    return Point(x: x, y: parts.next()?.scalar ?? x)
  }

  /// Red, green and blue. Players ignore a fourth number, and files count on that.
  func color(scale: Double = 1) -> Color? {
    var parts = elements
    guard let red = parts.next()?.scalar, let green = parts.next()?.scalar, let blue = parts.next()?.scalar else {
      return nil
    }
    return Color(red: red * scale, green: green * scale, blue: blue * scale)
  }
}
