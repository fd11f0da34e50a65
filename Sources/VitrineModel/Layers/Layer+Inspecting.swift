extension Layer {
  /// The presentation value of every animatable property that this layer has: built-in ones, then custom ones by name.
  package final var shownProperties: [(name: String, value: AnimatedValue)] {
    catchUpIfConcealed()
    var custom = customValues
    for (key, value) in shownValues.entries where key.field == .custom { custom.set(value, for: key) }
    let keys =
      PropertyKey.Field.allCases.filter { $0 != .custom }.map { PropertyKey($0) }
      + custom.entries.map { $0.key }.sorted { $0.name < $1.name }
    return keys.compactMap { key in shownValue(of: key).map { (key.name, $0) } }
  }
}
