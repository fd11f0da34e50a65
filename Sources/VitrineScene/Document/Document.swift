import VitrineArtwork
import VitrineAssets
import VitrineControl
import VitrineSystem

/// A scene file laid over those that it extends. It lives only until the scene has been compiled.
struct Document {
  /// The root layer's keys and the scene's own, but for `values` and `overrides`.
  private(set) var root: Value
  /// The `values` of each file, starting with the furthest ancestor.
  private(set) var values: [Value] = []
  /// The `overrides` of each file, in the same order.
  private(set) var overrides: [Value] = []

  /// The keys of a document that are not those of a layer.
  static var keys: [String] {
    """
    vitrine extends values keys states transition overrides definitions font designSize designFit pixelShift locale \
    $schema
    """.words()
  }

  /// Reads a theme, a scene file or a picture.
  init(_ nameOrPath: String, _ reader: Reader) throws(Problem) {
    if Theme(rawValue: nameOrPath) == nil && Artwork.isArtwork(at: nameOrPath) {
      let theme = FilePath.join(nameOrPath, FilePath.name(of: nameOrPath) + ".plymouth")
      guard Files.kind(at: theme) == nil else {
        throw Problem(file: nameOrPath, "this is the folder of a Plymouth theme; the scene is \(theme)")
      }
      self.init(picture: nameOrPath, reader)
    } else {
      try self.init(SourceFile(path: nameOrPath, origin: .scene), wantedBy: nil, depth: 0, reader)
    }
  }

  private init(root: Value) { self.root = root }

  private init(picture path: String, _ reader: Reader) {
    let place = Place(origin: reader.assets.keep(Origin(file: path)), line: 0, column: 0)
    let name = Value(FilePath.name(of: path), at: place)
    var fields = [name.field("type", Value("image", at: place)), name.field("contents", name)]
    // Pixels are only ever shrunk. Vector artwork has none to keep sharp, and its own size is often that of an icon.
    if let artwork = try? reader.assets.artwork(name, report: reader.report), artwork.isScalable {
      fields += ["width", "height"].map { name.field($0, Value("100%", .plain, at: place)) }
    }
    let picture = Value(record: fields, at: place)
    root = Value(record: [name.field("sublayers", picture)], at: place)
    // Scripts written for the themes can drive a picture too, to no effect.
    let standard = [("progress", "0"), ("message", ""), ("state", ValueTable.standardStates[0])]
    values = [Value(record: standard.map { name.field($0, Value($1, .plain, at: place)) }, at: place)]
  }

  private init(_ file: SourceFile, wantedBy site: Value?, depth: Int, _ reader: Reader) throws(Problem) {
    let outcome = Result { () throws(Problem) in try Self.parse(file, wantedBy: site, reader) }
    if (try? outcome.get())?.isRecord != true, let cause = FileKind(at: file.path)?.refusal(expecting: "a scene") {
      throw site?.problem("\(file.path): \(cause)") ?? Problem(file: file.path, cause)
    }
    let top = try outcome.get()
    guard top.isRecord else { throw top.expected("a scene: keys and values, starting with `vitrine: 1`") }
    if let version = top["vitrine"], version.quantity?.number != 1 {
      throw version.expected("format version 1, the only one that this program reads")
    }
    if let parent = top["extends"] {
      guard parent.isScalar, !parent.text.isEmpty else { throw parent.expected("a theme's name or a scene file") }
      guard depth < Limits.chain else {
        throw parent.problem("scenes extend each other in a circle, or more than \(Limits.chain) deep")
      }
      self = try Document(parent.file, wantedBy: parent, depth: depth + 1, reader)
      root = root.overlaid(with: top)
    } else {
      self = Document(root: top)
    }
    if let own = top["values"] { values.append(own) }
    if let own = top["overrides"] { overrides.append(own) }
  }

  /// A theme's name wins over a file's.
  private static func parse(_ file: SourceFile, wantedBy site: Value?, _ reader: Reader) throws(Problem) -> Value {
    let name = site?.text ?? file.path
    if let theme = Theme(rawValue: name) {
      let origin = reader.assets.keep(Origin(name: name, folder: ".", reach: .folder(".")))
      return try YAMLParser.parse(theme.text, from: origin, report: reader.report)
    }
    let bytes: [UInt8]
    do { bytes = try Files.read(file.path, limit: Limits.fileSize) } catch {
      let couldBeTheme = error.isMissing && name.utf8.allSatisfy { $0.isInName }
      let cause = couldBeTheme ? "no such file or theme" + name.advice(among: Scene.themes) : error.cause
      throw site?.problem("\(file.path): \(cause)") ?? Problem(file: file.path, cause)
    }
    reader.assets.noteReading(of: file)
    let origin = reader.assets.keep(Origin(file: file.path, reach: file.origin))
    guard let keys = KeyFile(plymouthTheme: bytes) else {
      return try YAMLParser.parse(bytes, from: origin, report: reader.report)
    }
    var theme = PlymouthTheme(keys: keys, folder: origin.folder, fontFinder: reader.assets.fontFinder)
    let text: String
    do { text = try theme.translate() } catch { throw Problem(file: file.path, error.description) }
    for warning in theme.warnings { reader.report.warn(Problem(file: file.path, warning)) }
    return try YAMLParser.parse(Array(text.utf8), from: origin, report: reader.report)
  }
}
