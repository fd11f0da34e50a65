// Reading and setting a layer's properties by key, and what follows when one is set.

/// The values that a layer keeps beside its stored properties. Each table lists only the properties that it has to.
struct LayerValues {
  /// The stored values of custom properties.
  var custom = PropertyValues()
  /// For the properties that have been set since the last commit, the values that they had then.
  var committed = PropertyValues()
  /// The presentation values that animations or `display()` have made differ from the committed ones.
  var shown = PropertyValues()
  /// While the layer `isPresenting`, the model values that presentation values have displaced.
  var displaced = PropertyValues()
}

extension Layer {
  /// The model value of a property. It is nil if the value is, if a custom property has never been set, or if this
  /// kind of layer lacks the property.
  public final func value<Value>(of property: Property<Value>) -> Value? {
    storedValue(of: property.key).flatMap { Value.unwrapping(property.key.part.read(from: $0)) }
  }

  /// Sets a property, or one part of it, as assigning to it would.
  public final func setValue<Value>(_ value: Value, for property: Property<Value>) {
    let key = property.key
    guard let old = storedValue(of: key) else { return }
    store(key.part.writing(value.animatedValue, into: old), for: key)
  }

  /// The value on screen at the last `LayerTree.advance(to:)`; nil before the layer has been committed.
  public final func presentationValue<Value>(of property: Property<Value>) -> Value? {
    if isPresenting { return value(of: property) }
    guard membership.isCommitted else { return nil }
    catchUpIfInvisible()
    return shownValue(of: property.key).flatMap { Value.unwrapping(property.key.part.read(from: $0)) }
  }

  /// Asks for `display()` to run before the next frame. Changing any property of `Layer` does so already.
  public final func setNeedsDisplay() {
    if !isPresenting { schedule(.display) }
  }

  /// The presentation value of every animatable property that this layer has: built-in ones, then custom ones by name.
  /// `visibility` and `presence` are not public, so they show as factors of the opacity.
  package final var shownProperties: [(name: String, value: AnimatedValue)] {
    catchUpIfInvisible()
    var custom = values.custom
    for (key, value) in values.shown.entries where key.builtIn == nil { custom.set(value, for: key) }
    let builtIn = BuiltInProperty.allCases.filter { $0 != .visibility && $0 != .presence }.map { PropertyKey($0) }
    return (builtIn + custom.entries.map { $0.key }.sorted { $0.name < $1.name }).compactMap { key in
      guard let value = shownValue(of: key) else { return nil }
      guard key.builtIn == .opacity, case .number(let opacity) = value else { return (key.name, value) }
      let factor = (presentationValue(of: .visibility) ?? visibility) * (presentationValue(of: .presence) ?? presence)
      return (key.name, .number(opacity * factor))
    }
  }

  /// The presentation value of the whole property, or nil if this kind of layer lacks it.
  final func shownValue(of key: PropertyKey) -> AnimatedValue? {
    values.shown[key] ?? values.committed[key] ?? storedValue(of: key)
  }

  /// What the whole property reads as now, or nil if this kind of layer lacks it.
  final func storedValue(of key: PropertyKey) -> AnimatedValue? {
    guard let builtIn = key.builtIn else { return values.custom[key] ?? .absent }
    var reader = ValueReader()
    builtIn.visit(in: self, with: &reader)
    return reader.value
  }

  /// Assigns to the whole property. A built-in property ignores a value of another type.
  final func store(_ value: AnimatedValue, for key: PropertyKey) {
    if let builtIn = key.builtIn {
      var writer = ValueWriter(value: value)
      return builtIn.visit(in: self, with: &writer)
    }
    let old = values.custom[key] ?? .absent
    guard value != old else { return }
    values.custom.set(value, for: key)
    noteChange(of: key, from: old)
  }

  // MARK: Observers

  /// Every built-in animatable property calls this once it has been set. Returns whether the model has changed.
  @discardableResult @inline(__always)
  final func didSet<Value>(_ property: Property<Value>, from old: Value, to new: Value) -> Bool {
    guard old != new else { return false }
    noteChange(of: property.key, from: old.animatedValue)
    return !isPresenting
  }

  /// The same for a property that may be nil.
  @discardableResult @inline(__always)
  final func didSet<Value>(_ property: Property<Value>, from old: Value?, to new: Value?) -> Bool {
    guard old != new else { return false }
    noteChange(of: property.key, from: old.animatedValue)
    return !isPresenting
  }

  /// The same for a property that cannot be animated. Asking for its case makes sure that it is in the table.
  @discardableResult @inline(__always)
  final func didSetFixed<Value: Equatable>(_: BuiltInProperty, from old: Value, to new: Value) -> Bool {
    guard old != new else { return false }
    setNeedsDisplay()
    return true
  }

  private func noteChange(of key: PropertyKey, from old: AnimatedValue) {
    if isPresenting { return values.displaced.setIfMissing(old, for: key) }
    guard membership.isCommitted else { return }
    values.committed.setIfMissing(old, for: key)
    schedule(.display)
    if allowsActions, let action = action(forKey: key) { addAction(action, forKey: key.name) }
  }

  /// Whether setting a property now would look for an implicit animation.
  package final var allowsActions: Bool {
    membership.isCommitted && !disablesActions && tree?.settings.disablesActions == false
  }
}

private struct ValueReader: PropertyVisitor {
  var value: AnimatedValue?

  @inline(__always) mutating func animatable<Owner, Value: BuiltInValue>(
    _ owner: Owner?, _ get: (Owner) -> Value, _ set: (Owner, Value) -> Void
  ) {
    if let owner { value = get(owner).animatedValue }
  }
}

private struct ValueWriter: PropertyVisitor {
  let value: AnimatedValue

  @inline(__always) func animatable<Owner, Value: BuiltInValue>(
    _ owner: Owner?, _ get: (Owner) -> Value, _ set: (Owner, Value) -> Void
  ) {
    if let owner, let value = Value.unwrapping(value) { set(owner, value) }
  }
}
