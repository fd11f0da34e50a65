import VitrineModel

/// Font files in order of preference. Each character, with its marks, comes from the first file that has it.
///
/// The first file alone sets the line height and baseline, so that changing text never moves. Use a list from one
/// thread at a time.
public final class FontList: Font {
  /// The font of Debian's `fonts-dejavu-core` package.
  public static var defaultName: String { "DejaVu Sans" }

  /// The files, of which there is at least one.
  public let files: [FontFile]
  private var typesetter: Typesetter

  /// A list of files that are already loaded, and may be shared with other lists.
  public init(_ first: FontFile, fallbacks: [FontFile] = []) {
    files = [first] + fallbacks
    typesetter = Typesetter(faces: files)
  }

  /// Finds and loads each of `names`, which `FontFinder.locate(_:)` describes. No names give the default font.
  public convenience init(names: [String] = [], finder: FontFinder = FontFinder()) throws(AssetError) {
    let first = try FontFile(finder.locate(names.first ?? FontList.defaultName))
    var fallbacks: [FontFile] = []
    for name in names.dropFirst() { fallbacks.append(try FontFile(finder.locate(name))) }
    self.init(first, fallbacks: fallbacks)
  }

  /// Shapes, wraps, truncates and aligns `text`. Either side of `box` may be infinite.
  public func layOut(_ text: String, style: TextStyle, in box: Size) -> TextLayout {
    typesetter.layOut(text, style: style, in: box)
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
}
