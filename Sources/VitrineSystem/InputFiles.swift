import CSystem

/// The files that a command reads, and so must neither replace nor delete.
///
/// Files are told apart by device and inode, so that no link, hard link or other spelling of a path hides one.
package final class InputFiles {
  private let paths: () -> [String]
  private lazy var identities = Set(paths().compactMap { FileIdentity(ofRegularFile: $0) })

  /// `paths` is evaluated only when an existing file is about to be lost, as it may take loading many scenes.
  package init(_ paths: @autoclosure @escaping () -> [String]) { self.paths = paths }

  package func contains(_ path: String) -> Bool {
    FileIdentity(ofRegularFile: path).map { identities.contains($0) } ?? false
  }

  /// Refuses to replace an input, or a file whose name says that it holds someone's work in another format. The second
  /// catches a slip such as `show --record scene.yaml`, where the scene was meant to be an input.
  ///
  /// `format` is the usual ending for the new contents, such as `png`.
  package func checkReplacing(_ path: String, by format: String) throws(FileError) {
    guard Files.kind(at: path) == .regular else { return }
    if contains(path) { throw FileError(path: path, reason: .isInput) }
    let endings = [path, Files.resolve(path) ?? path].map { FilePath.ending(of: $0) }
    if let ending = endings.first(where: { $0 != format && Self.sourceEndings.contains($0) }) {
      throw FileError(path: path, reason: .holdsOtherFormat(ending))
    }
  }

  /// The endings of scenes, scripts, configurations, pictures and fonts.
  private static var sourceEndings: [String] {
    [
      "yaml", "yml", "json", "script", "conf", "png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "ttf", "otf", "ttc",
      "otc",
    ]
  }
}

/// What all the names of one file have in common.
package struct FileIdentity: Hashable {
  private let device: dev_t
  private let inode: ino_t

  /// Follows links, and fails unless they lead to a regular file.
  package init?(ofRegularFile path: String) {
    var status = stat()
    guard stat(path, &status) == 0, status.st_mode & mode_t(S_IFMT) == mode_t(S_IFREG) else { return nil }
    device = status.st_dev
    inode = status.st_ino
  }
}

extension FilePath {
  /// What follows the last dot of the name, in lower case. It is empty if there is no dot.
  package static func ending(of path: String) -> String {
    let bytes = Array(name(of: path).utf8)
    return bytes.lastIndex(of: UInt8(ascii: ".")).map { bytes[($0 + 1)...].text.lowercased() } ?? ""
  }
}
