import CSystem
import VitrineSystem

/// A folder that will be some system's root. Its links are followed as that system will follow them, so that an
/// absolute one never leads out to this machine's own files.
struct RootTree {
  let folder: String

  /// Where a path of that system lies on this machine, with no links below the root.
  func locate(_ path: String) throws(VitrineError) -> String {
    var (reached, ahead) = ([String](), Array(FilePath.parts(of: path).reversed()))
    var linksLeft = 40  // The kernel's limit.
    while let part = ahead.popLast() {
      if part == ".." {
        _ = reached.popLast()
      } else if let target = Files.linkTarget(at: hostPath(reached + [part])) {
        linksLeft -= 1
        guard linksLeft >= 0 else { throw VitrineError("\(hostPath(reached + [part])): \(Errno(ELOOP).description)") }
        if FilePath.isAbsolute(target) { reached = [] }
        ahead += FilePath.parts(of: target).reversed()
      } else {
        if let kind = Files.kind(at: hostPath(reached)), kind != .folder {
          throw VitrineError("\(hostPath(reached)) is not a folder")
        }
        reached.append(part)
      }
    }
    return hostPath(reached)
  }

  private func hostPath(_ parts: [String]) -> String { parts.reduce(folder, FilePath.join) }
}
