import VitrineSystem

/// Why a picture or a font could not be read or written.
public struct AssetError: Error, Equatable, Sendable, CustomStringConvertible {
  /// The file or folder, or the name of a font that was not found.
  public let path: String
  /// The reason in words, without the path.
  public let cause: String

  package init(path: String, cause: String) {
    self.path = path
    self.cause = cause
  }

  /// `PATH: cause`.
  public var description: String { "\(path): \(cause)" }
}

extension AssetError {
  /// Runs a file operation, and turns its failure into ours.
  package static func wrapping<Result>(_ body: () throws(FileError) -> Result) throws(AssetError) -> Result {
    do { return try body() } catch { throw AssetError(path: error.path, cause: error.cause) }
  }
}
