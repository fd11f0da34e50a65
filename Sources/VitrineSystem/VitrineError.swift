/// Why something could not be done, in words for the user.
public struct VitrineError: Error, Equatable, Sendable, CustomStringConvertible {
  /// The message, for a person to read.
  public let description: String

  public init(_ description: String) { self.description = description }

  /// Runs a step that fails with another kind of error, and keeps that error's words.
  package static func wrapping<Result, Failure: Error & CustomStringConvertible>(
    _ step: () throws(Failure) -> Result
  ) throws(VitrineError) -> Result {
    do { return try step() } catch { throw VitrineError(error.description) }
  }
}
