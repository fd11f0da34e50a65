/// Writes JSON from parts that are JSON already.
package enum JSONText {
  package static func record(_ members: [(name: String, value: String)]) -> String {
    "{" + members.map { "\($0.name.jsonQuoted): \($0.value)" }.joined(separator: ", ") + "}"
  }

  package static func list(_ elements: [String]) -> String { "[" + elements.joined(separator: ", ") + "]" }
}
