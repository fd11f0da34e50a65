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
        if document.kind != .record, let edit = assignment(of: document, toField: name) { return [edit] }
      }
      return assignments(from: document, under: nil)
    }
  }

  /// Changes one field of a record, if `path` leads to one that the record's default has.
  private func assignment(of document: JSON, toField path: String) -> Assignment? {
    let names = path.words(separatedBy: ".")
    guard names.count > 1, let declaration = program[names[0]],
      names.dropFirst().reduce(declaration.initial, { (whole: Value?, name) in whole?[name] }) != nil
    else { return nil }
    let place = declaration.initial.place
    let state = scope[declaration]
    let record = state.isStale ? Value(record: [], at: place) : state.value
    return (names[0], record.setting(names.dropFirst(), to: Value(document, at: place)).dataText)
  }

  /// The names that the topic's last levels make, from the longest to the shortest.
  private static func names(forTopic topic: String) -> [String] {
    let levels = topic.words(separatedBy: "/").suffix(8).map { level in
      level.utf8.map { $0.isInName ? $0 : UInt8(ascii: "_") }[...].text
    }
    return levels.indices.flatMap { start in [".", "_"].map { levels[start...].joined(separator: $0) } }
  }
}

extension Value {
  fileprivate func setting(_ path: ArraySlice<String>, to new: Value) -> Value {
    guard let name = path.first else { return new }
    let inner = (self[name] ?? Value(record: [], at: place)).setting(path.dropFirst(), to: new)
    return Value(record: fields.filter { $0.key.text != name } + [field(name, inner)], at: place)
  }
}
