import VitrineAssets
import VitrineControl
import VitrineModel
import VitrineScene
import VitrineSystem

/// This program and all that it needs to show one scene, by their paths on the device.
package struct Bundle {
  package typealias Setting = (key: String, value: String)

  package struct File {
    package enum Role { case program, library, font, scene, configuration }

    package let path: String
    package let role: Role
    package let contents: [UInt8]
  }

  package private(set) var files: [File] = []
  /// Folders that hold nothing of ours, but that the scene's paths pass through, as in `art/../logo.png`.
  private(set) var folders: [String] = []
  /// The files of this machine that it was made from.
  private(set) var sourcePaths: [String] = []

  /// Reads everything, so that what is missing shows before anything is written.
  /// `scenes` are themes or files, by their keys in the configuration, and `settings` are the rest of that.
  package init(scenes: [Setting], settings: [Setting]) throws(VitrineError) {
    try addProgram()
    var lines = ""
    for (key, source) in scenes {
      lines += Self.line(key, try addScene(source, under: "/usr/share/vitrine/" + key))
    }
    for (key, value) in settings { lines += Self.line(key, value) }
    try add(Array(lines.utf8), as: Configuration.defaultPath, role: .configuration)
  }

  private mutating func add(_ contents: [UInt8], as path: String, role: File.Role) throws(VitrineError) {
    guard !path.utf8.contains(UInt8(ascii: "\n")) else { throw VitrineError("\(path): a name with a line break") }
    let (normal, passed) = Self.normalize(path)
    folders += passed
    if let other = files.first(where: { $0.path == normal }) {
      guard other.contents == contents else { throw VitrineError("two different files would become \(normal)") }
    } else {
      files.append(File(path: normal, role: role, contents: contents))
    }
  }

  static func read(_ path: String) throws(VitrineError) -> [UInt8] {
    try VitrineError.wrapping { () throws(FileError) in try Files.read(path, limit: 256 << 20) }
  }

  private mutating func addProgram() throws(VitrineError) {
    try add(Self.read("/proc/self/exe"), as: "/usr/bin/vitrine", role: .program)
    let libraries = LoadedLibraries()
    if let loader = libraries.loader { try add(Self.read(loader), as: loader, role: .library) }
    for path in libraries.others {
      try add(Self.read(path), as: FilePath.join(libraries.standardFolder, FilePath.name(of: path)), role: .library)
    }
  }

  /// Files that the scene names relative to itself move with it, fonts that it names go where the device looks for
  /// them, and absolute paths stay. To tell them apart, the scene's and the fonts' folders are spelled with a mark.
  /// Returns what the device calls the scene.
  private mutating func addScene(_ source: String, under folder: String) throws(VitrineError) -> String {
    _ = try Self.load(source, options: Scene.Options())  // Its errors name the files as the user does.
    let mark = "/./"
    let isTheme = Scene.themes.contains(source)
    let home = Files.resolve(FilePath.folder(of: source)) ?? ""
    var options = Scene.Options()
    options.fontFinder.folders = options.fontFinder.folders.map { $0 + mark }
    var paths = try Self.load(isTheme ? source : home + mark + FilePath.name(of: source), options: options).sourceFiles
      .map { $0.path }
    // The built-in prompt, and the scene that stands in for a broken one, use the default font.
    do { paths.append(try options.fontFinder.locate(FontList.defaultName).path) } catch {
      throw VitrineError(error.description)
    }

    let climb = paths.compactMap { $0.path(below: home + mark) }.map(Self.levelsClimbed).max() ?? 0
    let newHome = FilePath.parts(of: home).suffix(climb).reduce(folder, FilePath.join)
    for path in paths {
      let font = options.fontFinder.folders.compactMap { path.path(below: $0) }.first
      let moved = font.map { "/usr/share/fonts/" + $0 } ?? path.path(below: home + mark).map { newHome + "/" + $0 }
      sourcePaths.append(path)
      try add(Self.read(path), as: moved ?? path, role: font == nil ? .scene : .font)
    }
    return isTheme ? source : FilePath.join(newHome, FilePath.name(of: source))
  }

  /// A line of the configuration, with quotes if the value would not be read back as it is.
  private static func line(_ key: String, _ value: String) -> String {
    let lines = ["", "\"", "'"].map { quote in "\(key) = \(quote)\(value)\(quote)\n" }
    return lines.first { Configuration(file: Array($0.utf8), path: "", kernelCommandLine: "")[key]?.value == value }
      ?? lines[0]
  }

  private static func load(_ source: String, options: Scene.Options) throws(VitrineError) -> Scene {
    do { return try Scene.load(source, options: options) } catch { throw VitrineError(error.description) }
  }

  /// How far above its starting folder a relative path reaches.
  private static func levelsClimbed(by path: String) -> Int {
    var (level, highest) = (0, 0)
    for part in FilePath.parts(of: path) {
      level += part == ".." ? 1 : -1
      highest = max(highest, level)
    }
    return highest
  }

  /// An absolute path without `..`, and the folders that those left.
  private static func normalize(_ path: String) -> (path: String, passed: [String]) {
    var (result, passed) = ("/", [String]())
    for part in FilePath.parts(of: path) {
      if part == ".." { passed.append(result) }
      result = part == ".." ? FilePath.folder(of: result) : FilePath.join(result, part)
    }
    return (result, passed)
  }
}

extension String {
  fileprivate func path(below prefix: String) -> String? {
    utf8.starts(with: prefix.utf8) ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
  }
}
