/// A file that a scene has read.
public struct SourceFile: Equatable, Sendable {
  /// How the scene found a file, which decides where a copy of the scene needs it.
  public enum Origin: Equatable, Sendable {
    /// It is the scene file, or is named by a path that starts from that file, directly or through `extends`.
    case scene
    /// A starting value names it by a path that starts from this folder.
    case folder(String)
    /// It is named by an absolute path, or by a path that starts from a file that is.
    case absolute
    /// It is a font that was found by its name.
    case fontFolders
  }

  /// As it was opened, with any `..` in it.
  public let path: String
  /// How it was found.
  public let origin: Origin
}
