import CSystem
import VitrineAssets
import VitrineSystem

/// A scene file laid over those that it extends.
struct Document {
  /// The root layer's keys and the scene's own, but for `values` and `overrides`.
  private(set) var root: Node
  /// The `values` of each file, starting with the furthest ancestor.
  private(set) var values: [Node] = []
  /// Likewise, the `overrides`.
  private(set) var overrides: [Node] = []
  /// The files that were read. Themes are not among them.
  private(set) var files: [String] = []

  /// The keys of a document that are not those of a layer.
  static var keys: [String] {
    "vitrine extends values states transition overrides definitions font designSize designFit pixelShift".words()
  }

  /// Reads a theme, a scene file or a picture.
  init(_ nameOrPath: String, report: Report) throws(Problem) {
    if Theme(rawValue: nameOrPath) == nil && Self.isPicture(nameOrPath) {
      self.init(picture: nameOrPath)
    } else {
      try self.init(nameOrPath, wantedBy: nil, depth: 0, report: report)
    }
  }

  private init(root: Node) { self.root = root }

  private init(picture path: String) {
    let place = Node.Place(file: path, line: 0, column: 0)
    let name = Node(FilePath.name(of: path), at: place)
    let picture = Node(
      mapping: [name.entry("type", Node("image", at: place)), name.entry("contents", name)], at: place)
    root = Node(mapping: [name.entry("sublayers", picture)], at: place)
    // Scripts written for the themes can drive a picture too, to no effect.
    let standard = [("progress", "0"), ("message", ""), ("state", ValueTable.standardStates[0])]
    values = [Node(mapping: standard.map { name.entry($0, Node($1, .plain, at: place)) }, at: place)]
  }

  private init(_ source: String, wantedBy site: Node?, depth: Int, report: Report) throws(Problem) {
    let theme = Theme(rawValue: site?.text ?? source)
    let bytes: [UInt8]
    do {
      if let theme { bytes = theme.text } else { bytes = try Files.read(source, limit: Limits.fileSize) }
    } catch {
      let name = site?.text ?? source
      let couldBeTheme = error.isMissing && name.utf8.allSatisfy { $0.isInName }
      let cause = couldBeTheme ? "no such file or theme" + name.advice(among: Scene.themes) : error.cause
      throw site?.problem("\(source): \(cause)") ?? Problem(file: source, cause)
    }
    let top = try YAMLParser.parse(bytes, file: theme == nil ? source : site?.text ?? source, report: report)
    guard top.form == .mapping else { throw top.expected("a scene: keys and values, starting with `vitrine: 1`") }
    if let version = top["vitrine"], Quantity(version.text)?.number != 1 {
      throw version.expected("format version 1, the only one that this program reads")
    }

    if let parent = top["extends"] {
      guard parent.isScalar, !parent.text.isEmpty else { throw parent.expected("a theme's name or a scene file") }
      guard depth < Limits.chain else {
        throw parent.problem("scenes extend each other in a circle, or more than \(Limits.chain) deep")
      }
      self = try Document(parent.path, wantedBy: parent, depth: depth + 1, report: report)
      root = root.overlaid(with: top)
    } else {
      self = Document(root: top)
    }
    if theme == nil { files.insert(source, at: 0) }
    values += top["values"].map { [$0] } ?? []
    overrides += top["overrides"].map { [$0] } ?? []
  }

  private static func isPicture(_ path: String) -> Bool {
    guard Files.kind(at: path) == .regular, let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK),
      let start = try? file.read(upTo: 8)
    else { return false }
    return PictureFormat(of: start) != nil
  }
}

extension Node {
  /// The file that this scalar names, relative to the scene file in which it stands.
  var path: String { FilePath.join(FilePath.folder(of: place.file), text) }
}
