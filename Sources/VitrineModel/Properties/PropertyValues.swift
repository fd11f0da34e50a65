/// Whole values for a few of one layer's properties.
struct PropertyValues {
  var entries: [(key: PropertyKey, value: AnimatedValue)] = []

  func index(of key: PropertyKey) -> Int? { entries.indices.first { entries[$0].key.sharesStorage(with: key) } }

  subscript(key: PropertyKey) -> AnimatedValue? { index(of: key).map { entries[$0].value } }

  mutating func set(_ value: AnimatedValue, for key: PropertyKey) {
    if let index = index(of: key) { entries[index].value = value } else { entries.append((key, value)) }
  }

  mutating func setIfMissing(_ value: AnimatedValue, for key: PropertyKey) {
    if index(of: key) == nil { entries.append((key, value)) }
  }

  mutating func removeAll() { entries.empty() }
}
