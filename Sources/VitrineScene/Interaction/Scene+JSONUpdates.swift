import VitrineControl
import VitrineSystem

extension Scene {
  /// What a document says about this scene's values, for `set`. That may be nothing.
  package func assignments(for update: JSONUpdate) throws(VitrineError) -> [Assignment] {
    let document = update.document
    switch update.target {
    case .values: return assignments(from: document, under: nil)
    case .value(let name):
      // Unlike a stray member, a name that was typed must be right.
      if !valueNames.contains(where: { $0.hasPrefix(name + ".") }) { _ = try declaration(named: name) }
      return assignments(from: document, under: name)
    case .topic(let topic):
      for name in Self.names(forTopic: topic) {
        // An object at a topic such as pump/state holds values, and is not itself the state.
        let found = assignments(from: document, under: name).filter {
          document.kind != .record || $0.name != name || program[name]?.takesJSON == true
        }
        if !found.isEmpty { return found }
      }
      return assignments(from: document, under: nil)
    }
  }

  /// The names that the topic's last levels make, from the longest to the shortest.
  private static func names(forTopic topic: String) -> [String] {
    let levels = topic.words(separatedBy: "/").suffix(8).map { level in
      level.utf8.map { $0.isInName ? $0 : UInt8(ascii: "_") }[...].text
    }
    return levels.indices.flatMap { start in [".", "_"].map { levels[start...].joined(separator: $0) } }
  }
}
