/// Why the harness could not do what was asked, in words for the user.
public struct HarnessError: Error, Equatable, Sendable, CustomStringConvertible {
  public let description: String

  package init(_ description: String) { self.description = description }

  /// Runs a step of another module, and turns its failure into ours.
  package static func wrapping<Result, Failure: Error & CustomStringConvertible>(
    _ step: () throws(Failure) -> Result
  ) throws(HarnessError) -> Result {
    do { return try step() } catch { throw HarnessError(error.description) }
  }
}
