import VitrineAssets
import VitrineControl
import VitrineModel
import VitrineScene
import VitrineSystem

/// This program and all that it needs to show a device's scenes, by their paths on the device.
///
/// Everything is read when the bundle is made, so that what is missing shows before anything is written.
package struct Bundle {
  package struct File {
    package enum Role { case program, library, font, scene, configuration }

    package let path: String
    package let role: Role
    package let contents: [UInt8]
  }

  package private(set) var files: [File] = []
  /// Messages about what is bundled, but will be passed over or will not look as it should.
  package private(set) var warnings: [String] = []
  /// Folders that hold nothing of ours, but that the scene's paths pass through, as in `art/../logo.png`.
  private(set) var folders: [String] = []
  /// The files of this machine that it was made from.
  private(set) var sourcePaths: [String] = []
  private var indexByPath: [String: Int] = [:]

  private init() {}

  /// Takes the configuration's settings and scenes. With a `replacement`, it takes that scene in place of them, and a
  /// mistake in the settings is only a warning, since that is how a broken configuration still gets a splash screen.
  package init(_ configuration: Configuration, replacement: String?) throws(VitrineError) {
    let scenes = ConfiguredScenes(configuration, values: configuration.values, replacement: replacement)
    let mistakes = configuration.problems + scenes.refusals
    let errors = scenes.failures + (replacement == nil ? mistakes : [])
    guard errors.isEmpty else { throw VitrineError(configuration.sortedByLine(errors).joined(separator: "\n")) }
    warnings = mistakes + configuration.warnings + scenes.warnings
    if configuration.settings.contains(where: { $0.key == "format" && $0.value.lowercased() == "mono" }) {
      do { try PixelGlyphs.loadLibrary() } catch { warnings.append("crisp text needs \(error.description)") }
    }
    try addProgram()
    try add(scenes, configuredBy: configuration)
  }

  /// A message for everything that would keep the configured scenes from being bundled, or from looking as they should.
  package static func problems(in configuration: Configuration, values: [ConfiguredValue], onScreenOf size: Size)
    -> [String]
  {
    let scenes = ConfiguredScenes(configuration, values: values, screenSize: size)
    var problems = scenes.failures + scenes.refusals + scenes.warnings
    var bundle = Bundle()
    do { try bundle.add(scenes, configuredBy: configuration) } catch { problems.append(error.description) }
    return problems
  }

  static func read(_ path: String) throws(VitrineError) -> [UInt8] {
    try VitrineError.wrapping { () throws(FileError) in try Files.read(path, limit: 256 << 20) }
  }

  // MARK: Gathering

  /// Call this once the scenes are loaded, and with them any `SharedLibrary` that their files need.
  private mutating func addProgram() throws(VitrineError) {
    try copy("/proc/self/exe", to: "/usr/bin/vitrine", role: .program)
    let libraries = LoadedLibraries()
    if let loader = libraries.loader { try copy(loader, to: loader, role: .library) }
    for path in libraries.others {
      try copy(path, to: FilePath.join(libraries.standardFolder, FilePath.name(of: path)), role: .library)
    }
  }

  private mutating func add(_ scenes: ConfiguredScenes, configuredBy configuration: Configuration)
    throws(VitrineError)
  {
    var settings: [Configuration.Setting] = []
    for entry in scenes.entries {
      // Scenes that share a key may have different files of one name.
      let earlier = settings.count { $0.key == entry.key }
      let folder = "/usr/share/vitrine/" + entry.key + (earlier > 0 ? "-\(earlier + 1)" : "")
      let name = try addFiles(of: entry, to: folder)
      if !entry.isImplied { settings.append(Configuration.Setting(key: entry.key, value: name, source: .file)) }
    }
    settings += configuration.settings.filter { !Configuration.sceneKeys.contains($0.key) }
    // The built-in prompt, and the scene that stands in for a broken one, use the default font.
    let font = try VitrineError.wrapping { () throws(AssetError) in try FontFinder().locate(FontList.defaultName) }
    try copyFont(font.path)
    sourcePaths.append(configuration.path)
    try add(settings.flatMap { $0.line.utf8 }, as: Configuration.defaultPath, role: .configuration)
  }

  /// Puts each file of a scene where the device will look for it, and returns what the device calls the scene.
  private mutating func addFiles(of entry: ConfiguredScenes.Entry, to sceneFolder: String) throws(VitrineError)
    -> String
  {
    let home = FilePath.folder(of: entry.name)
    let sources = entry.scene.sourceFiles
    // A scene that reaches above its folder keeps as many of the folders above it as that takes.
    let climb = sources.filter { $0.origin == .scene }.map { Self.levelsClimbed(by: $0.path.parts(below: home)) }.max()
    let keptFolders = FilePath.parts(of: Files.resolve(home) ?? "").suffix(climb ?? 0)
    let newHome = keptFolders.reduce(sceneFolder, FilePath.join)
    for file in sources {
      switch file.origin {
      case .scene: try copy(file.path, from: home, into: newHome, role: .scene)
      case .folder(let folder):
        try copy(file.path, from: folder, into: FilePath.folder(of: Configuration.defaultPath), role: .scene)
      case .absolute: try copy(file.path, to: file.path, role: .scene)
      case .fontFolders: try copyFont(file.path)
      }
    }
    return Scene.locate(Scene.themes.contains(entry.name) ? entry.name : FilePath.name(of: entry.name), from: newHome)
  }

  /// Copies a font that was found by its name into the first folder that the device searches.
  private mutating func copyFont(_ path: String) throws(VitrineError) {
    let folder = FontFinder.standardFolders.first { FilePath.parts(of: path).starts(with: FilePath.parts(of: $0)) }
    try copy(path, from: folder ?? FilePath.folder(of: path), into: FontFinder.standardFolders[0], role: .font)
  }

  /// Copies a file so that the way to it from `newFolder` is what it was from `folder`.
  private mutating func copy(_ path: String, from folder: String, into newFolder: String, role: File.Role)
    throws(VitrineError)
  {
    try copy(path, to: path.parts(below: folder).reduce(newFolder, FilePath.join), role: role)
  }

  private mutating func copy(_ path: String, to newPath: String, role: File.Role) throws(VitrineError) {
    sourcePaths.append(path)
    try add(Self.read(path), as: newPath, role: role)
  }

  private mutating func add(_ contents: [UInt8], as path: String, role: File.Role) throws(VitrineError) {
    guard !path.utf8.contains(UInt8(ascii: "\n")) else { throw VitrineError("\(path): a name with a line break") }
    var plain = "/"
    for part in FilePath.parts(of: path) {
      if part == ".." { folders.append(plain) }
      plain = part == ".." ? FilePath.folder(of: plain) : FilePath.join(plain, part)
    }
    if let index = indexByPath[plain] {
      guard files[index].contents == contents else { throw VitrineError("two different files would become \(plain)") }
    } else {
      indexByPath[plain] = files.count
      files.append(File(path: plain, role: role, contents: contents))
    }
  }

  /// How far above its starting folder a relative path reaches.
  private static func levelsClimbed(by parts: [String]) -> Int {
    var level = 0
    var highest = 0
    for part in parts {
      level += part == ".." ? 1 : -1
      highest = max(highest, level)
    }
    return highest
  }
}

extension String {
  /// The rest of a path that was made by joining something to `folder`.
  fileprivate func parts(below folder: String) -> [String] {
    Array(FilePath.parts(of: self).dropFirst(FilePath.parts(of: folder).count))
  }
}
