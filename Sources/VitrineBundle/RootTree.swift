import CSystem
import VitrineSystem

/// A folder that will be some system's root. Its links are followed as that system will follow them, so that an
/// absolute one never leads out to this machine's own files.
///
/// A path is as that system sees it, and a place is where that is on this machine.
struct RootTree {
  let folder: String

  /// The kernel follows at most this many links in one path.
  private static var linkLimit: Int { 40 }

  /// The same path with no links in it. Its last parts need not exist yet.
  func resolve(_ path: String) throws(VitrineError) -> String {
    var reached = "/"
    var ahead = Array(FilePath.parts(of: path).reversed())
    var linksLeft = Self.linkLimit
    while let part = ahead.popLast() {
      let next = FilePath.join(reached, part)
      if part == ".." {
        reached = FilePath.folder(of: reached)
      } else if let target = Files.linkTarget(at: place(of: next)) {
        linksLeft -= 1
        guard linksLeft >= 0 else { throw VitrineError("\(place(of: next)): \(Errno(ELOOP).description)") }
        if FilePath.isAbsolute(target) { reached = "/" }
        ahead += FilePath.parts(of: target).reversed()
      } else {
        guard Files.kind(at: place(of: reached)) ?? .folder == .folder else {
          throw VitrineError("\(place(of: reached)) is not a folder")
        }
        reached = next
      }
    }
    return reached
  }

  /// The place of a path that has been resolved.
  func place(of path: String) -> String { FilePath.parts(of: path).reduce(folder, FilePath.join) }

  /// Waits for any other bundle that is being written here, and keeps the next out while the result is held.
  func lock() -> FileDescriptor? {
    let root = try? FileDescriptor(path: folder, flags: O_DIRECTORY)
    if let root { flock(root.number, LOCK_EX) }
    return root
  }
}
