import VitrineAssets
import VitrineModel
import VitrineSystem

/// A scene's pictures and fonts. Each is read once, and none once the scene is showing.
final class Assets {
  /// Every file that was read.
  private(set) var files: [String] = []
  /// Set when the scene starts to show. The file system may be another one by the time a value changes.
  var isSealed = false

  private let options: Scene.Options
  private let report: Report
  private var pictures: [String: Result<[Image], AssetError>] = [:]
  private var fontFiles: [String: Result<FontFile, AssetError>] = [:]
  private var fontLists: [[String]: FontList] = [:]

  init(options: Scene.Options, report: Report) { (self.options, self.report) = (options, report) }

  /// The picture that `node` names, or with `isFolder` the frames.
  func pictures(_ node: Node, isFolder: Bool) throws(Problem) -> [Image] {
    guard node.isScalar, !node.text.isEmpty else { throw node.expected(isFolder ? "a folder" : "a PNG or JPEG file") }
    let path = node.path
    let key = isFolder ? path + "/" : path
    if pictures[key] == nil {
      try checkUnsealed(node)
      pictures[key] = Result { () throws(AssetError) in
        let images = isFolder ? try Image.loadFrames(inFolder: path) : [try Image.load(path)]
        files += isFolder ? try Image.framePaths(inFolder: path) : [path]
        return images
      }
      if case .failure(let error)? = pictures[key] { report.unreadFiles.append(error.path) }
    }
    do { return try pictures[key]?.get() ?? [] } catch {
      throw node.problem(error.path == node.place.file ? error.cause : error.description)
    }
  }

  /// The fonts that `node` lists. Nil if none could be read, and the options allow that.
  func font(_ node: Node) throws(Problem) -> FontList? {
    var names: [(node: Node, name: String)] = []
    for item in node.asList {
      guard item.isScalar, !item.text.isEmpty else { throw item.expected("a font's name or file") }
      names.append((item, isFontBesideScene(item) ? FilePath.join("./", item.path) : item.text))
    }
    guard !names.isEmpty else { throw node.expected("a font's name or file") }
    let key = names.map { $0.name }
    if let list = fontLists[key] { return list }

    var found: [FontFile] = []
    for (item, name) in names { found += try fontFile(name, for: item).map { [$0] } ?? [] }
    if found.isEmpty && options.toleratesMissingFonts {
      found += try fontFile(FontList.defaultName, for: node).map { [$0] } ?? []
    }
    fontLists[key] = found.first.map { FontList($0, fallbacks: Array(found.dropFirst())) }
    return fontLists[key]
  }

  /// A bare file name is looked for beside the scene before the font folders.
  private func isFontBesideScene(_ node: Node) -> Bool {
    if node.text.utf8.contains(UInt8(ascii: "/")) { return true }
    guard node.text.utf8.contains(UInt8(ascii: ".")) else { return false }
    if fontFiles[FilePath.join("./", node.path)] != nil { return true }
    return !isSealed && fontFiles[node.text] == nil && Files.kind(at: node.path) == .regular
  }

  private func fontFile(_ name: String, for node: Node) throws(Problem) -> FontFile? {
    if fontFiles[name] == nil {
      try checkUnsealed(node)
      fontFiles[name] = Result { () throws(AssetError) in
        let file = try FontFile(options.fontFinder.locate(name))
        if !files.contains(file.location.path) { files.append(file.location.path) }
        return file
      }
    }
    do { return try fontFiles[name]?.get() } catch {
      let problem = node.problem(error.description)
      if options.toleratesMissingFonts { report.warn(problem) } else { report.add(problem) }
      return nil
    }
  }

  private func checkUnsealed(_ node: Node) throws(Problem) {
    guard isSealed else { return }
    throw node.problem("files are read only at the start, and nothing then named \(node.text.quoted)")
  }
}

extension Kind<Image> {
  static var picture: Kind {
    Kind("picture") { node, reader throws(Problem) in try reader.assets.pictures(node, isFolder: false)[0] }
  }
}

extension Kind<FontList?> {
  static var font: Kind { Kind("font") { node, reader throws(Problem) in try reader.assets.font(node) } }
}
