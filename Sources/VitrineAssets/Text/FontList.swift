import CHarfBuzz
import VitrineModel
import VitrineSystem

/// Font files in order of preference. Each character, with its marks, comes from the first file that has it. An emoji
/// comes from a colour emoji font, wherever that stands.
///
/// The first file alone sets the line height and baseline, so that changing text never moves. Use a list from one
/// thread at a time.
public final class FontList: Font {
  /// The font of Debian's `fonts-dejavu-core` package.
  public static var defaultName: String { "DejaVu Sans" }

  /// The files, of which there is at least one.
  public let files: [FontFile]
  /// The first file's other weights, once `loadWeights()` has been called.
  private var otherWeights: [FontFile]?
  private var loadsWeightsOnDemand = false
  private let plain: Typesetter
  /// Those for the variants that were last asked for. An animation asks for new ones in every frame.
  private var varied: [Variant: Typesetter] = [:]
  private var hasLookedForHinter = false

  /// What makes the faces differ from the files.
  private struct Variant: Hashable {
    var variations: [String: Double]
    /// The size in whole pixels of the screen, if the glyphs may depend on it.
    var em: Int?
    var isHinted: Bool
  }

  /// A list of files that are already loaded, and may be shared with other lists. It reads nothing more by itself.
  public init(_ first: FontFile, fallbacks: [FontFile] = []) {
    files = [first] + fallbacks
    plain = Typesetter(faces: files)
  }

  /// Finds and loads each of `names`, which `FontFinder.locate(_:)` describes. No names give the default font.
  ///
  /// The list calls `loadWeights()` itself, if it is ever asked for a weight.
  public convenience init(names: [String] = [], finder: FontFinder = FontFinder()) throws(AssetError) {
    let first = try FontFile(finder.locate(names.first ?? FontList.defaultName))
    var fallbacks: [FontFile] = []
    for name in names.dropFirst() { fallbacks.append(try FontFile(finder.locate(name))) }
    self.init(first, fallbacks: fallbacks)
    loadsWeightsOnDemand = true
  }

  /// If the first file has one weight only, loads the others of its family from the same folder, so that the nearest
  /// can stand in for it. Returns those files.
  @discardableResult public func loadWeights() -> [FontFile] {
    if let otherWeights { return otherWeights }
    let found =
      files[0].axes.contains("wght") ? [] : FontFinder.otherWeights(of: files[0]).compactMap { try? FontFile($0) }
    otherWeights = found
    varied = [:]
    return found
  }

  /// Shapes, wraps, truncates and aligns `text`. Either side of `box` may be infinite.
  public func layOut(_ text: String, style: TextStyle, in box: Size) -> TextLayout {
    typesetter(for: style).layOut(text, style: style, in: box)
  }

  /// The characters of `text` that no file has, which would show as boxes. Each is listed once.
  public func missingCharacters(in text: String) -> [Unicode.Scalar] {
    var seen = Set<CodePoint>()
    let unmapped = text.unicodeScalars.filter { character in
      let scalar = character.value
      return seen.insert(scalar).inserted && !scalar.isControl && !scalar.endsParagraph && !scalar.isInvisible
        && !scalar.isBreakingSpace && files.index(covering: scalar) == nil
    }
    guard !unmapped.isEmpty else { return [] }
    // HarfBuzz makes some characters out of others: no-break spaces and hyphens, and letters with accents.
    let layout = layOut(text, style: TextStyle(), in: Size(width: .infinity, height: .infinity))
    return layout.glyphs.contains { $0.id == 0 } ? Array(unmapped) : []
  }

  /// The weight in which the first font shows when it is asked for `weight`.
  public func nearestWeight(to weight: Double) -> Double {
    let axis = files[0].face.axes.first { $0.tag == .weight }
    return axis.map { min(max(weight, Double($0.min_value)), Double($0.max_value)) } ?? first(forWeight: weight).weight
  }

  /// As in CSS, a tie goes to the lighter of two weights up to 500, and to the heavier above.
  private func first(forWeight weight: Double) -> FontFile {
    if loadsWeightsOnDemand { loadWeights() }
    let aim = weight + (weight <= 500 ? -0.5 : 0.5)
    return (otherWeights ?? []).reduce(files[0]) { abs($1.weight - aim) < abs($0.weight - aim) ? $1 : $0 }
  }

  private func typesetter(for style: TextStyle) -> Typesetter {
    let dependsOnSize = style.isHinted || files.contains { !$0.storedSizes.isEmpty }
    guard dependsOnSize || !style.variations.isEmpty else { return plain }
    let pixels = style.fontSize * style.pixelScale
    let em = dependsOnSize && pixels > 0 && style.pixelScale > 0 ? Int(pixels.clamped(to: 1...1e5).rounded()) : nil
    let variant = Variant(variations: style.variations.filter { !$0.value.isNaN }, em: em, isHinted: style.isHinted)
    if let known = varied[variant] { return known }
    if style.isHinted { lookForHinter() }
    let first = variant.variations["wght"].map(first(forWeight:)) ?? files[0]
    let faces = ([first] + files.dropFirst()).map { $0.varied(by: variant.variations) }
    let typesetter = Typesetter(
      faces: faces.map { face in em.map { face.fitted(toEm: $0, isHinted: style.isHinted) } ?? face })
    if varied.count >= 16 { varied = [:] }
    varied[variant] = typesetter
    return typesetter
  }

  private func lookForHinter() {
    guard !hasLookedForHinter else { return }
    hasLookedForHinter = true
    do { try PixelGlyphs.loadLibrary() } catch { Log.write("crisp text in black and white needs \(error.description)") }
  }
}
