import VitrineAssets
import VitrineModel
import VitrineSystem

/// The files of a scene. Each is read once, and none once the scene is showing.
final class Assets {
  /// Every file that was read, in order.
  private(set) var files: [SourceFile] = []
  /// Set when the scene starts to show. The file system may be another one by the time a value changes.
  var isSealed = false
  /// It is no file of the scene's, as it belongs to the machine.
  private(set) var firmwareLogo: FirmwareLogo?

  private let options: Scene.Options
  private var origins: [Origin] = []
  private var pictures: [String: Result<[Image], AssetError>] = [:]
  private var fontFiles: [String: Result<FontFile, AssetError>] = [:]
  private var fontLists: [[String]: FontList] = [:]

  init(options: Scene.Options) { self.options = options }

  /// Keeps `origin` alive for the places that refer to it, unless an equal one is kept already, and returns that one.
  func keep(_ origin: Origin) -> Origin {
    let kept = origins.first { $0.name == origin.name && $0.folder == origin.folder && $0.reach == origin.reach }
    if kept == nil { origins.append(origin) }
    return kept ?? origin
  }

  func noteReading(of file: SourceFile) { files.append(file) }

  /// The picture that `value` names, or with `isFolder` the frames.
  func pictures(_ value: Value, isFolder: Bool, report: Report) throws(Problem) -> [Image] {
    guard value.isScalar, !value.text.isEmpty else {
      throw value.expected(isFolder ? "a folder" : "a \(PictureFormat.namesInWords) file")
    }
    let file = value.file
    let key = isFolder ? file.path + "/" : file.path
    if pictures[key] == nil {
      try checkUnsealed(value)
      pictures[key] = Result { () throws(AssetError) in
        let images = isFolder ? try Image.loadFrames(inFolder: file.path) : [try Image.load(file.path)]
        let paths = isFolder ? try Image.framePaths(inFolder: file.path) : [file.path]
        files += paths.map { SourceFile(path: $0, origin: file.origin) }
        return images
      }
      if case .failure(let error)? = pictures[key] { report.unreadFiles.append(error.path) }
    }
    do { return try pictures[key]?.get() ?? [] } catch {
      throw value.problem(error.path == value.place.origin.name ? error.cause : error.description)
    }
  }

  /// Firmware is often faulty, which must not keep a scene from showing.
  func readFirmwareLogo(for site: Value, report: Report) {
    guard let sysfs = options.sysfsFolder, firmwareLogo == nil else { return }
    do { firmwareLogo = try FirmwareLogo.read(inSysfs: sysfs) } catch { report.warn(site.problem(error.description)) }
  }

  /// The fonts that `value` lists. Nil if none could be read, and the options allow that.
  func font(_ value: Value, report: Report) throws(Problem) -> FontList? {
    let wanted = try value.asList.map { item throws(Problem) in
      guard item.isScalar, !item.text.isEmpty else { throw item.expected("a font's name or file") }
      return (site: item, font: locateFont(item))
    }
    guard !wanted.isEmpty else { throw value.expected("a font's name or file") }
    let key = wanted.map { $0.font.path }
    if let list = fontLists[key] { return list }

    var found: [FontFile] = []
    for (site, font) in wanted {
      if let file = try fontFile(font, for: site, report: report) { found.append(file) }
    }
    if found.isEmpty && options.toleratesMissingFonts {
      let standIn = SourceFile(path: FontList.defaultName, origin: .fontFolders)
      if let file = try fontFile(standIn, for: value, report: report) { found.append(file) }
    }
    let list = found.first.map { FontList($0, fallbacks: Array(found.dropFirst())) }
    // A list with a missing font is not kept unless that is allowed, so that it is refused each time that it is given.
    if found.count == wanted.count || options.toleratesMissingFonts { fontLists[key] = list }
    return list
  }

  /// What to ask the font finder for: a path with a slash in it, or a name. A bare file name is looked for beside the
  /// scene before the font folders.
  private func locateFont(_ value: Value) -> SourceFile {
    let byName = SourceFile(path: value.text, origin: .fontFolders)
    let hasSlash = value.text.utf8.contains(UInt8(ascii: "/"))
    guard hasSlash || value.text.utf8.contains(UInt8(ascii: ".")) else { return byName }
    let file = value.file
    let byPath = SourceFile(path: FilePath.join("./", file.path), origin: file.origin)
    if hasSlash || fontFiles[byPath.path] != nil { return byPath }
    return !isSealed && fontFiles[value.text] == nil && Files.kind(at: file.path) == .regular ? byPath : byName
  }

  private func fontFile(_ font: SourceFile, for site: Value, report: Report) throws(Problem) -> FontFile? {
    if fontFiles[font.path] == nil {
      try checkUnsealed(site)
      fontFiles[font.path] = Result { () throws(AssetError) in
        let file = try FontFile(options.fontFinder.locate(font.path))
        let read = SourceFile(path: file.location.path, origin: font.origin)
        if !files.contains(read) { files.append(read) }
        return file
      }
    }
    do { return try fontFiles[font.path]?.get() } catch {
      let problem = site.problem(error.description)
      if options.toleratesMissingFonts { report.warn(problem) } else { report.add(problem) }
      return nil
    }
  }

  private func checkUnsealed(_ value: Value) throws(Problem) {
    guard isSealed else { return }
    throw value.problem("files are read only at the start, and nothing then named \(value.text.quoted)")
  }
}

extension Kind<Image> {
  static var picture: Kind {
    Kind(
      "picture",
      fixed: { value, reader throws(Problem) in
        try reader.assets.pictures(value, isFolder: false, report: reader.report)[0]
      })
  }
}

extension Kind<FontList?> {
  static var font: Kind {
    Kind("font", fixed: { value, reader throws(Problem) in try reader.assets.font(value, report: reader.report) })
  }
}

extension Kind<KeyframeAnimation<Image>> {
  static var keys: [String] { ["folder", "fps", "repeatCount"] }

  /// The pictures of a folder, in turn.
  static var frames: Kind { Kind("frames", fixed: readFrames) }

  private static func readFrames(_ value: Value, _ reader: Reader) throws(Problem) -> KeyframeAnimation<Image> {
    let fields = try Fields(value.expanded(asShortFor: "folder"), of: "a folder", keys: keys, reader)
    let pictures = try reader.assets.pictures(fields.require("folder"), isFolder: true, report: reader.report)
    let rate = fields.fixed("fps", Kind<Double>.number.requiring("a rate above zero") { $0 > 0 }) ?? 30
    let animation = KeyframeAnimation(.contents, values: pictures)
    // Rounded down to a nanosecond, so that frame N never starts after N / rate, even in a later loop.
    animation.duration = (Double(pictures.count) * 1e9 / rate).rounded(.down) / 1e9
    animation.calculationMode = .discrete
    animation.repeatCount = fields.fixed("repeatCount", .repeatCount) ?? .infinity
    return animation
  }
}
