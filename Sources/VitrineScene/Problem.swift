/// Something wrong with a scene, and where it is.
public struct Problem: Error, Hashable, Sendable, CustomStringConvertible {
  public let file: String
  /// Both count from 1. They are 0 for a problem with the file as a whole.
  public let line, column: Int
  public let message: String

  /// `FILE:LINE:COLUMN: message`.
  public var description: String { line == 0 ? "\(file): \(message)" : "\(file):\(line):\(column): \(message)" }
}

extension Problem {
  init(file: String, _ message: String) { self.init(file: file, line: 0, column: 0, message: message) }
}

/// Why a scene could not be loaded.
public struct SceneError: Error, Sendable, CustomStringConvertible {
  /// In the order of their places, warnings included.
  public let problems: [Problem]
  /// The pictures that could not be read.
  package var unreadFiles: [String] = []

  /// One problem a line.
  public var description: String { problems.map { $0.description }.joined(separator: "\n") }
}

/// Why values could not be set.
public struct ValueError: Error, Sendable, CustomStringConvertible {
  public let description: String
}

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

  /// Forgets the errors, and returns the first.
  func takeError() -> Problem? {
    defer { errors = [] }
    return errors.first
  }

  var failure: SceneError {
    func place(_ problem: Problem) -> (String, Int, Int) {
      (problem.file, problem.line == 0 ? .max : problem.line, problem.column)
    }
    return SceneError(problems: (errors + warnings).sorted { place($0) < place($1) }, unreadFiles: unreadFiles)
  }
}

/// What a scene may not exceed.
enum Limits {
  static var fileSize: Int { 8 << 20 }
  /// Of a document with its aliases written out, by `Node.weight`.
  static var expandedSize: Int { 48 << 20 }
  /// Of layers in layers.
  static var nesting: Int { 128 }
  static var layers: Int { 100_000 }
  /// In bytes.
  static var text: Int { 64 << 10 }
  /// Of scenes that extend scenes, and of values that follow values.
  static var chain: Int { 16 }
  /// The values that one value may read, directly or through others.
  static var references: Int { 1000 }
  static var history: Int { 1000 }
  /// The results of one binding, and the animations or rings of one layer.
  static var members: Int { 256 }
  static var problems: Int { 200 }
}
