import CSystem
import VitrineSystem

/// Changes many files of a root tree at one instant, so that a full disk or a power cut leaves the old set or the new.
///
/// A file system can change only one name at a time, so for a moment every file is reached through one link:
///
/// 1. The paths are listed in a journal. Each file gets a hidden `old` and a hidden `new` version beside it.
/// 2. Each file becomes a link to `current/N` in the journal, and `current` leads to the old versions. The link of a
///    file that only the other set has leads nowhere.
/// 3. One rename makes `current` lead to the new versions.
/// 4. The versions that `current` leads to take the place of the links, and all else is removed.
///
/// After any step the tree has the whole of one set, and no file of the other but under a hidden name. Step 4 also undoes
/// an update that has failed, and tidies up after a power cut.
struct TreeUpdate {
  struct Change {
    /// The path from the root, with no links in it.
    let path: String
    /// The new contents, or nil to remove the file.
    let contents: [UInt8]?
    var isExecutable = false
  }

  private enum Version: String, CaseIterable { case old, new }

  private let tree: RootTree
  /// The journal's folder, as a path from the root.
  private let journal: String
  private var paths: [String] = []

  private var listPlace: String { tree.place(of: journal + "/paths") }
  private var currentPlace: String { tree.place(of: journal + "/current") }

  /// Ends any update of `tree` that was cut short.
  init(of tree: RootTree) throws(VitrineError) {
    self.tree = tree
    journal = try tree.resolve("/usr/share/vitrine/" + Files.journalName)
    guard Files.kind(at: tree.place(of: journal)) != nil else { return }
    if Files.kind(at: listPlace) != nil {
      for line in try Bundle.read(listPlace).split(separator: UInt8(ascii: "\n")) {
        paths.append(FilePath.join(try tree.resolve(FilePath.folder(of: line.text)), FilePath.name(of: line.text)))
      }
    }
    try VitrineError.wrapping { () throws(FileError) in try settle() }
  }

  /// Makes all the changes or none. `folders` are empty ones that the tree needs too.
  mutating func apply(_ changes: [Change], folders: [String]) throws(FileError) {
    let hold = SignalHold()
    paths = changes.map { $0.path }
    let needed = folders + paths.map(FilePath.folder) + Version.allCases.map { journal + "/" + $0.rawValue }
    let missing = withAncestors(needed).filter { Files.kind(at: tree.place(of: $0)) == nil }
    do throws(FileError) {
      for folder in missing { try Files.makeFolder(tree.place(of: folder)) }
      try writeVersions(changes)
      try redirect()
      try replace(currentPlace, byLinkTo: Version.new.rawValue)
    } catch {
      try? settle()
      for folder in missing.reversed() { rmdir(tree.place(of: folder)) }
      throw error
    }
    try settle()
    hold.end()
  }

  // MARK: The steps

  private func writeVersions(_ changes: [Change]) throws(FileError) {
    let list = Array(paths.joined(separator: "\n").utf8)
    try Files.write(list, to: listPlace)
    synchronize()
    for (index, change) in changes.enumerated() {
      let place = tree.place(of: change.path)
      if Files.kind(at: place) != nil { try hardLink(place, as: tree.place(of: path(of: .old, index))) }
      guard let contents = change.contents else { continue }
      do throws(FileError) {
        let file = try OutputFile(path: tree.place(of: path(of: .new, index)), format: "", sparing: InputFiles([]))
        try file.write(contents)
        if change.isExecutable { try file.makeExecutable() }
        try file.commit()
      } catch {
        throw FileError(path: place, reason: error.reason)
      }
    }
  }

  private func redirect() throws(FileError) {
    for version in Version.allCases {
      for index in paths.indices {
        let entry = journal + "/\(version.rawValue)/\(index)"
        try makeLink(tree.place(of: entry), to: Self.route(from: entry, to: path(of: version, index)))
      }
    }
    try makeLink(currentPlace, to: Version.old.rawValue)
    synchronize()
    for index in paths.indices { try replace(tree.place(of: paths[index]), byLinkTo: routeToCurrent(index)) }
    synchronize()
  }

  /// Carries out step 4, which needs no room on the disk, and may be repeated from the start if it is cut short.
  private func settle() throws(FileError) {
    let kept: Version = Files.linkTarget(at: currentPlace) == Version.new.rawValue ? .new : .old
    synchronize()
    for index in paths.indices {
      let place = tree.place(of: paths[index])
      let keptPlace = tree.place(of: path(of: kept, index))
      if Files.kind(at: keptPlace) != nil {
        try move(keptPlace, to: place)
      } else if Files.linkTarget(at: place) == routeToCurrent(index) {
        try Files.remove(place)
      }
    }
    synchronize()
    for index in paths.indices {
      unlink(Self.temporaryName(for: tree.place(of: paths[index])))
      for version in Version.allCases { unlink(tree.place(of: path(of: version, index))) }
    }
    synchronize()
    Self.removeAll(at: tree.place(of: journal))
  }

  // MARK: Names and links

  /// A version lies beside its file, since the tree may span several file systems.
  private func path(of version: Version, _ index: Int) -> String {
    FilePath.join(FilePath.folder(of: paths[index]), ".vitrine-\(version.rawValue)-\(index)")
  }

  private func routeToCurrent(_ index: Int) -> String {
    Self.route(from: paths[index], to: journal + "/current/\(index)")
  }

  private static func temporaryName(for place: String) -> String {
    FilePath.join(FilePath.folder(of: place), ".vitrine-link")
  }

  /// The text for a link at `link` that leads to `target`, both on this machine and on the device.
  private static func route(from link: String, to target: String) -> String {
    String(repeating: "../", count: FilePath.parts(of: link).count - 1)
      + FilePath.parts(of: target).joined(separator: "/")
  }

  /// These folders and all above them, with each before those within it.
  private func withAncestors(_ folders: [String]) -> [String] {
    var all: Set = ["/"]
    for var folder in folders {
      while all.insert(folder).inserted { folder = FilePath.folder(of: folder) }
    }
    return all.sorted()
  }

  /// Waits until the disk has every name so far, so that no later step can reach it first.
  private func synchronize() {
    let folders = paths.map(FilePath.folder) + Version.allCases.map { journal + "/" + $0.rawValue }
    for folder in withAncestors(folders) { Files.synchronizeFolder(tree.place(of: folder)) }
  }

  private func replace(_ place: String, byLinkTo target: String) throws(FileError) {
    try makeLink(Self.temporaryName(for: place), to: target)
    try move(Self.temporaryName(for: place), to: place)
  }

  private func makeLink(_ place: String, to target: String) throws(FileError) {
    try Files.naming(place) { () throws(Errno) in _ = try systemCall { symlink(target, place) } }
  }

  private func hardLink(_ place: String, as other: String) throws(FileError) {
    try Files.naming(other) { () throws(Errno) in _ = try systemCall { link(place, other) } }
  }

  private func move(_ place: String, to other: String) throws(FileError) {
    try Files.naming(other) { () throws(Errno) in _ = try systemCall { rename(place, other) } }
  }

  /// Removes a folder and what is in it, and follows no link.
  private static func removeAll(at place: String) {
    guard unlink(place) != 0 else { return }
    for name in (try? Files.list(place)) ?? [] { removeAll(at: FilePath.join(place, name)) }
    rmdir(place)
  }
}
