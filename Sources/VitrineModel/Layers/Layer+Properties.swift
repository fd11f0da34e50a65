/// What setting an animatable property means at the moment.
enum WriteMode {
  /// A change to the model.
  case model
  /// A change for one frame, from `display()`. The stored properties hold presentation values, and `shownValues` the
  /// model values that they displaced.
  case presentation
  /// The layer's own bookkeeping, which nothing observes.
  case silent
}

/// Reads a stored property of any animatable type, and may replace it.
package struct PropertyVisitor {
  var replacement: AnimatedValue?
  private(set) var found: AnimatedValue?

  @inline(__always) mutating func visit<Value: Animatable>(_ property: inout Value) {
    found = property.animatedValue
    if let replacement, let value = Value.unwrapping(replacement) { property = value }
  }
}

extension Layer {
  /// The model value of a property. It is nil if the value is, if a custom property has never been set, or if this
  /// kind of layer lacks the property.
  public final func value<Value>(of property: Property<Value>) -> Value? {
    exchangeSilently(property.key, for: nil).flatMap { Value.unwrapping(property.key.part.read(from: $0)) }
  }

  /// Sets a property, or one part of it, as assigning to it would.
  public final func setValue<Value>(_ value: Value, for property: Property<Value>) {
    let key = property.key
    guard let old = exchangeSilently(key, for: nil) else { return }
    let new = key.part.writing(value.animatedValue, into: old)
    guard new != old else { return }
    _ = exchange(key, for: new)
    if key.field == .custom { noteChange(of: key, from: old) }
  }

  /// The value on screen at the last `LayerTree.advance(to:)`; nil before the layer has been committed.
  public final func presentationValue<Value>(of property: Property<Value>) -> Value? {
    if writeMode == .presentation { return value(of: property) }
    guard membership.isCommitted else { return nil }
    catchUpIfConcealed()
    return shownValue(of: property.key).flatMap { Value.unwrapping(property.key.part.read(from: $0)) }
  }

  /// Asks for `display()` to run before the next frame. Changing any property of `Layer` does so already.
  public final func setNeedsDisplay() {
    if writeMode == .model { schedule(.display) }
  }

  /// The presentation value of the whole property, or nil if this kind of layer lacks it.
  final func shownValue(of key: PropertyKey) -> AnimatedValue? {
    shownValues[key] ?? committedValues[key] ?? exchangeSilently(key, for: nil)
  }

  /// Returns the stored value of the whole property, after storing `replacement` if there is one.
  final func exchangeSilently(_ key: PropertyKey, for replacement: AnimatedValue?) -> AnimatedValue? {
    let mode = writeMode
    writeMode = .silent
    defer { writeMode = mode }
    return exchange(key, for: replacement)
  }

  private func exchange(_ key: PropertyKey, for replacement: AnimatedValue?) -> AnimatedValue? {
    if key.field == .custom {
      let old = customValues[key] ?? .absent
      if let replacement { customValues.set(replacement, for: key) }
      return old
    }
    var visitor = PropertyVisitor(replacement: replacement)
    access(key, with: &visitor)
    return visitor.found
  }

  /// The observer of every built-in animatable property. Returns whether the model has changed.
  @discardableResult @inline(__always)
  final func didSet<Value: Animatable>(_ field: PropertyKey.Field, from old: Value, to new: Value) -> Bool {
    guard writeMode != .silent, old != new else { return false }
    noteChange(of: PropertyKey(field), from: old.animatedValue)
    return writeMode == .model
  }

  private func noteChange(of key: PropertyKey, from old: AnimatedValue) {
    guard writeMode == .model else { return shownValues.setIfMissing(old, for: key) }
    guard membership.isCommitted else { return }
    committedValues.setIfMissing(old, for: key)
    schedule(.display)
    if allowsActions, let action = action(forKey: key) { addAction(action, forKey: key.name) }
  }

  /// Whether setting a property now would look for an implicit animation.
  final var allowsActions: Bool {
    membership.isCommitted && !disablesActions && tree?.settings.disablesActions == false
  }
}
