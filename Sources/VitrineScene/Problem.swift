/// Something wrong with a scene, and where it is.
public struct Problem: Error, Hashable, Sendable, CustomStringConvertible {
  /// A path, or a theme's name.
  public let file: String
  /// Both count from 1. They are 0 for a problem with the file as a whole.
  public let line, column: Int
  /// What is wrong, without the place.
  public let message: String

  /// `FILE:LINE:COLUMN: message`.
  public var description: String { line == 0 ? "\(file): \(message)" : "\(file):\(line):\(column): \(message)" }

  package func hasSamePlace(as other: Problem) -> Bool {
    line == other.line && column == other.column && file == other.file
  }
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
