import CSystem
import VitrineModel
import VitrineSystem

extension Image {
  /// Reads the files that `framePaths(inFolder:)` lists, which may have `memoryLimit` bytes together. Each is decoded
  /// when it shows, as those of a `FrameSequence` are.
  public static func loadFrames(inFolder folder: String, memoryLimit: Int = 256 << 20) throws(AssetError) -> [Image] {
    try FrameSequence(folder: folder, memoryLimit: memoryLimit).frames
  }

  /// The files that `FrameSequence(folder:memoryLimit:)` reads, in order. There is at least one.
  public static func framePaths(inFolder folder: String) throws(AssetError) -> [String] {
    try FrameFolder(folder).paths
  }
}

/// The choice and the order of a folder's frames.
package struct FrameFolder {
  private(set) var paths: [String] = []
  /// Each subfolder's name, and the indices of its frames.
  private(set) var parts: [(name: String, frames: Range<Int>)] = []
  /// Where the choice may not be what was meant.
  private(set) var remarks: [String] = []

  /// Whether `path` is a folder, or a pattern for the files of one.
  package static func isNamed(by path: String) -> Bool { Files.kind(at: path) == .folder || isPattern(path) }

  init(_ path: String) throws(AssetError) {
    let pattern = Self.isPattern(path) ? FilePath.name(of: path) : nil
    let folder = pattern == nil ? path : FilePath.folder(of: path)
    let names = try Self.names(in: folder)
    if let pattern {
      paths = names.filter { PictureFormat.isPictureName($0) && fnmatch(pattern, $0, 0) == 0 }.map {
        FilePath.join(folder, $0)
      }
    } else {
      // A preview often lies beside the parts, and a folder of originals beside plain frames.
      if !names.contains(where: { ["intro", "loop", "outro"].contains($0.lowercased()) }) {
        addFrames(among: names, in: folder)
      }
      if paths.isEmpty { try addParts(among: names, in: folder) }
      if paths.isEmpty { addFrames(among: names, in: folder) }
      if !parts.isEmpty, let loose = names.first(where: PictureFormat.isPictureName) {
        remarks.append("\(loose) is in none of the subfolders, and is not played")
      }
    }
    guard !paths.isEmpty else {
      let which = pattern.map { " match \($0)" } ?? ""
      throw AssetError(path: folder, cause: "No \(PictureFormat.namesInWords) files in the folder" + which)
    }
  }

  private static func isPattern(_ path: String) -> Bool {
    FilePath.name(of: path).utf8.contains { "*?[".utf8.contains($0) } && Files.kind(at: path) == nil
  }

  /// Themes keep other pictures beside their frames, so among numbered files, one with no digit in its name is no frame.
  private mutating func addFrames(among names: [String], in folder: String) {
    let pictures = names.filter(PictureFormat.isPictureName)
    let numbered = pictures.filter { $0.utf8.contains(where: Self.digits.contains) }
    let chosen = numbered.count > 1 ? numbered : pictures
    paths += chosen.map { FilePath.join(folder, $0) }
    guard let sample = numbered.last, numbered.count > 1 else { return }
    func stem(_ name: String) -> String { Array(name.utf8.prefix { !Self.digits.contains($0) })[...].text }
    let advice = "; a pattern such as \(stem(sample))*.\(sample.fileExtension) picks the frames"
    if let other = numbered.first(where: { stem($0).lowercased() != stem(sample).lowercased() }) {
      remarks.append("\(other) and \(sample) are played as one sequence" + advice)
    } else if let other = pictures.first(where: { !$0.utf8.contains(where: Self.digits.contains) }) {
      remarks.append("\(other) has no number, and is not played" + advice)
    }
  }

  /// The intro comes first and the outro last, so that whatever else there is lies between them.
  private mutating func addParts(among names: [String], in folder: String) throws(AssetError) {
    func rank(_ name: String) -> Int { name.lowercased() == "intro" ? 0 : name.lowercased() == "outro" ? 2 : 1 }
    for name in (0...2).flatMap({ turn in names.filter { rank($0) == turn } }) {
      let subfolder = FilePath.join(folder, name)
      guard Files.kind(at: subfolder) == .folder else { continue }
      let start = paths.count
      addFrames(among: try Self.names(in: subfolder), in: subfolder)
      if paths.count > start { parts.append((name: name, frames: start..<paths.count)) }
    }
  }

  /// Those that are not hidden, in natural order.
  private static func names(in folder: String) throws(AssetError) -> [String] {
    try AssetError.wrapping { () throws(FileError) in try Files.list(folder) }
      .filter { $0.first != "." && !Files.isPlaceholder(at: FilePath.join(folder, $0)) }
      .map { (name: $0, key: naturalKey($0)) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }
      .map { $0.name }
  }

  private static var digits: ClosedRange<UInt8> { UInt8(ascii: "0")...UInt8(ascii: "9") }

  /// Sorts without regard to case, and numbers by value: each has its count of significant digits put before it.
  private static func naturalKey(_ name: String) -> [Int] {
    var key: [Int] = []
    var rest = Array(name.lowercased().utf8)[...]
    while let byte = rest.first {
      let number = rest.prefix { digits.contains($0) }
      let significant = number.drop { $0 == digits.lowerBound }
      key += number.isEmpty ? [Int(byte)] : [Int(digits.lowerBound), significant.count] + significant.map { Int($0) }
      rest = rest.dropFirst(max(number.count, 1))
    }
    return key
  }
}
