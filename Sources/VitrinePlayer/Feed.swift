import VitrineScene
import VitrineSystem

/// A source that is attached to one of a scene's values, and what it last delivered.
final class Feed {
  let source: any ValueSource
  /// Why the value is stale, if that is a fault.
  private(set) var problem: String?
  private(set) var latest: Reading?
  private let name: String
  private var loggedProblems: Set<String> = []

  /// A problem may quote the reading, and so be new each time. Only this many are logged for one value.
  private static var loggedProblemLimit: Int { 4 }

  init(name: String, source: any ValueSource) {
    self.name = name
    self.source = source
  }

  deinit { source.stop() }

  func pass(_ reading: Reading, to scene: Scene) {
    latest = reading
    do {
      switch reading {
      case .text(let text):
        problem = nil
        try scene.take(reading: text, for: name)
      case .missing(let cause):
        problem = cause.map { "\(name): \($0)" }
        try scene.take(reading: nil, for: name)
      }
    } catch {
      problem = error.description
    }
    guard let problem, loggedProblems.count < Self.loggedProblemLimit else { return }
    if loggedProblems.insert(problem).inserted { Log.write("no reading for \(problem)") }
  }
}
