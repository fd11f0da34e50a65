import VitrineSystem

/// Finds fonts by name in a list of folders, with no fontconfig.
public struct FontFinder: Sendable {
  /// One face of one file.
  public struct Location: Hashable, Sendable {
    /// The path of a `.ttf`, `.otf`, `.ttc` or `.otb` file.
    public var path: String
    /// Which face it is, counted from 0, in a collection (`.ttc`).
    public var faceIndex: Int
    /// One of a variable font's named styles, counted from 0. Nil gives regular weight.
    public var instance: Int?

    /// Names a face. The file is not looked at until a `FontFile` is made from it.
    public init(path: String, faceIndex: Int = 0, instance: Int? = nil) {
      self.path = path
      self.faceIndex = faceIndex
      self.instance = instance
    }
  }

  /// Where packages, administrators and the user install fonts.
  public static var standardFolders: [String] {
    ["/usr/share/fonts", "/usr/local/share/fonts"]
      + (Environment["HOME"].map { [$0 + "/.local/share/fonts", $0 + "/.fonts"] } ?? [])
  }

  /// These are searched in order, with their subfolders.
  public var folders: [String]

  /// Makes a finder that looks in `folders`.
  public init(folders: [String] = FontFinder.standardFolders) { self.folders = folders }

  /// Finds a font by its path (which has a slash), its file name, or its family with any style, as in
  /// "DejaVu Sans Bold". A family alone gives its most regular face.
  ///
  /// Case, spaces and hyphens in a name do not matter. `#2` after a file picks a collection's face.
  public func locate(_ name: String) throws(AssetError) -> Location {
    var location = Location(path: name)
    if let mark = name.lastIndex(of: "#"), let index = Int(String(name[mark...].dropFirst())) {
      location = Location(path: String(name[..<mark]), faceIndex: index)
    }
    if location.path.contains(where: { $0 == "/" }) { return location }

    let isFileName = FontFinder.isFontFile(location.path)
    let generic = ["sansserif": "dejavusans", "serif": "dejavuserif", "monospace": "dejavusansmono"]
    let wanted = generic[FontFinder.key(location.path)] ?? FontFinder.key(location.path)
    let spellings = [wanted, wanted + "regular", wanted + "book"]
    let files = folders.flatMap { FontFinder.fontFiles(in: $0, depth: 4) }
    for path in files {
      let key = FontFinder.key(FilePath.name(of: path))
      guard isFileName ? key == wanted : spellings.contains(String(key.dropLast(".ttf".count))) else { continue }
      return Location(path: path, faceIndex: location.faceIndex)
    }
    var nearest: (location: Location, distance: Double)?
    for path in files where !isFileName {
      for (index, face) in FontFinder.faces(in: path).enumerated() {
        let match = face.fullNames.first { spellings.contains(FontFinder.key($0.text)) }
        let found = Location(path: path, faceIndex: index, instance: match?.instance)
        // Some italic faces give their family's bare name as their full name, so that alone decides nothing.
        if face.familyNames.contains(where: { FontFinder.key($0) == wanted }) {
          let distance = face.distanceFromRegular
          if distance == 0 { return found }
          if distance < nearest?.distance ?? .infinity { nearest = (found, distance) }
        } else if match != nil {
          return found
        }
      }
    }
    if let nearest { return nearest.location }
    throw AssetError(path: name, cause: "No such font in " + folders.joined(separator: ", "))
  }

  /// One face for each other weight that `file`'s family has in its folder, with the same width and slant.
  static func otherWeights(of file: FontFile) -> [Location] {
    let family = file.face.family
    let style = file.face.style
    var weights: Set = [style.weight]
    return fontFiles(in: FilePath.folder(of: file.location.path), depth: 0).flatMap { path in
      faces(in: path).enumerated().compactMap { index, face in
        guard face.family.contains(where: family.contains), case let other = face.style, other.width == style.width,
          other.isItalic == style.isItalic, weights.insert(other.weight).inserted
        else { return nil }
        return Location(path: path, faceIndex: index)
      }
    }
  }

  private static func key(_ name: String) -> String {
    String(decoding: name.lowercased().utf8.filter { !" -_".utf8.contains($0) }, as: UTF8.self)
  }

  private static func isFontFile(_ name: String) -> Bool {
    ["ttf", "otf", "ttc", "otc", "otb"].contains(name.fileExtension)
  }

  /// The depth is limited because links may form loops.
  private static func fontFiles(in folder: String, depth: Int) -> [String] {
    guard depth >= 0, let names = try? Files.list(folder) else { return [] }
    return names.flatMap { name in
      isFontFile(name) ? [FilePath.join(folder, name)] : fontFiles(in: FilePath.join(folder, name), depth: depth - 1)
    }
  }

  /// An unreadable file has none.
  private static func faces(in path: String) -> [FontFace] {
    FontData(mapping: path).map { data in data.faceIndices.map { FontFace($0, of: data) } } ?? []
  }
}
