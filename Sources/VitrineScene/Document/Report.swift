/// The problems found so far. Each is kept once, however many aliases lead to it.
final class Report {
  private(set) var errors: [Problem] = []
  private(set) var warnings: [Problem] = []
  var unreadFiles: [String] = []

  /// Whether there are so many errors that looking for more would only waste time.
  var isFull: Bool { errors.count >= Limits.problems }

  func add(_ problem: Problem) {
    guard !isFull, !errors.contains(problem) else { return }
    errors.append(problem)
    if isFull { errors.append(Problem(file: problem.file, "stopped after \(Limits.problems) problems")) }
  }

  func warn(_ problem: Problem) {
    if warnings.count < Limits.problems && !warnings.contains(problem) { warnings.append(problem) }
  }

  /// Runs `body`, and notes its failure so that the search for problems can go on.
  @discardableResult
  func attempt<Result>(_ body: () throws(Problem) -> Result) -> Result? {
    do { return try body() } catch { add(error) }
    return nil
  }

  var failure: SceneError {
    func place(_ problem: Problem) -> (String, Int, Int) {
      (problem.file, problem.line == 0 ? .max : problem.line, problem.column)
    }
    return SceneError(problems: (errors + warnings).sorted { place($0) < place($1) }, unreadFiles: unreadFiles)
  }
}
