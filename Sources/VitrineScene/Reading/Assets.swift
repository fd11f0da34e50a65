import VitrineArtwork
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
  private var artworks: [String: Result<Artwork, AssetError>] = [:]
  private var artworkLayerCount = 0
  private var fontFiles: [String: Result<FontFile, AssetError>] = [:]
  private var fontLists: [[String]: FontList] = [:]

  init(options: Scene.Options) { self.options = options }

  /// Keeps `origin` alive for the places that refer to it, unless an equal one is kept already, and returns that one.
  func keep(_ origin: Origin) -> Origin {
    let kept = origins.first { $0.name == origin.name && $0.folder == origin.folder && $0.reach == origin.reach }
    if kept == nil { origins.append(origin) }
    return kept ?? origin
  }

  var fontFinder: FontFinder { options.fontFinder }
  var widgets: [WidgetType] { options.widgets }

  /// Whether the scene reads the device, and so may use its time zone.
  var isLive: Bool { !options.usesSamples }

  func noteReading(of file: SourceFile) { files.append(file) }

  /// The artwork that `value` names. What it leaves undrawn is a warning.
  func artwork(_ value: Value, report: Report) throws(Problem) -> Artwork {
    guard value.isScalar, !value.text.isEmpty else { throw value.expected("a picture file") }
    let file = value.file
    if artworks[file.path] == nil { try checkUnsealed(value) }
    let result = artworks[file.path] ?? Result { () throws(AssetError) in try load(file, report: report) }
    artworks[file.path] = result
    let artwork: Artwork
    do { artwork = try result.get() } catch {
      if !report.unreadFiles.contains(error.path) { report.unreadFiles.append(error.path) }
      throw value.problem(error.path == value.place.origin.name ? error.cause : error.description)
    }
    if !isSealed { artworkLayerCount += artwork.layerCount }
    guard artworkLayerCount <= Limits.artworkLayers else {
      throw value.problem("the scene's artwork comes to more than \(Limits.artworkLayers) layers")
    }
    return artwork
  }

  private func load(_ file: SourceFile, report: Report) throws(AssetError) -> Artwork {
    let artwork = try Artwork.load(file.path, fonts: options.fontFinder)
    let own = FrameFolder.isNamed(by: file.path) ? [] : [file.path]
    files += (own + artwork.sources.pictures).map { SourceFile(path: $0, origin: file.origin) }
    files += artwork.sources.fonts.map { SourceFile(path: $0, origin: .fontFolders) }.filter { !files.contains($0) }
    for omission in artwork.omissions {
      report.warn(
        Problem(file: file.path, line: omission.line, column: min(omission.line, 1), message: omission.message))
    }
    return artwork
  }

  /// Decodes every frame of every animation, which loading does not. Returns a message for each that is damaged.
  func findDamagedFrames() -> [String] {
    artworks.values.compactMap { artwork in
      do throws(AssetError) { try (try? artwork.get())?.verify() } catch { return error.description }
      return nil
    }.sorted()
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

  /// Reads the other weights of a font that has a file for each.
  func loadWeights(of font: FontList) {
    guard !isSealed, let origin = files.first(where: { $0.path == font.files[0].location.path })?.origin else { return }
    files += font.loadWeights().map { SourceFile(path: $0.location.path, origin: origin) }.filter {
      !files.contains($0)
    }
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
    throw value.problem("name \(value.text.quoted) in the scene or with --set, since files are read only at the start")
  }
}

extension Kind<Artwork> {
  static var picture: Kind {
    Kind("picture", fixed: { value, reader throws(Problem) in try reader.assets.artwork(value, report: reader.report) })
  }
}

extension Kind<Image> {
  /// For the values of an animation, which switches pixels and not layers.
  static var bitmap: Kind {
    Kind(
      "picture",
      fixed: { value, reader throws(Problem) in
        guard let image = try reader.assets.artwork(value, report: reader.report).image else {
          throw value.expected("a still picture of pixels, such as a PNG: an animation cannot switch other artwork")
        }
        return image
      })
  }
}

extension Kind<FontList?> {
  static var font: Kind {
    Kind("font", fixed: { value, reader throws(Problem) in try reader.assets.font(value, report: reader.report) })
  }
}

/// What `frames` gives.
struct TimedFrames {
  let flipbook: Flipbook
  let loops: Bool
}

extension Kind<TimedFrames> {
  static var keys: [String] { ["folder", "fps", "repeatCount"] }

  /// The pictures of a folder or an animated file, in turn.
  static var frames: Kind { Kind("frames", fixed: readFrames) }

  private static func readFrames(_ value: Value, _ reader: Reader) throws(Problem) -> TimedFrames {
    let fields = try Fields(value.expanded(asShortFor: "folder"), of: "a folder", keys: keys, reader)
    let folder = try fields.require("folder")
    guard folder.isScalar, !folder.text.isEmpty,
      let flipbook = try reader.assets.artwork(folder, report: reader.report) as? Flipbook
    else { throw folder.expected("a folder") }
    let rate = fields.fixed("fps", Kind<Double>.number.requiring("a rate above zero") { $0 > 0 })
    let count = fields.fixed("repeatCount", .repeatCount) ?? .infinity
    // As for an animation, a count of zero plays once.
    let timed = Flipbook(flipbook.sequence, framesPerSecond: rate, repeatCount: count > 0 && count.isFinite ? count : 1)
    return TimedFrames(flipbook: timed, loops: !count.isFinite)
  }
}
