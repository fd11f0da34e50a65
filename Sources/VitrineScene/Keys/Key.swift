import VitrineModel

/// One property of a type of layer, as scene files spell it.
struct Key {
  /// What `$name` gives the key.
  enum Feed {
    case value
    /// The value as text, which is never taken for anything else.
    case text
    /// Like `text`, and drawn in the layer's font.
    case shownText
    /// The list of the values that it has had.
    case history
  }

  /// Its name, and then other spellings.
  let names: [String]
  /// The name of its kind of value.
  let kind: String
  var feed = Feed.value
  /// Whether it takes part in the layer's `placement`.
  var isPlacement = false
  /// For an animatable key, the model's property and how to read a value of it.
  var property: Property<AnimatedValue>?
  var animatedKind: Kind<AnimatedValue>?
  /// Reads a node, and gives its value to the layer if there is one.
  let apply: (Node, Layer?, Reader) throws(Problem) -> Void

  var name: String { names[0] }
}

/// Collects the keys of one class of layer.
struct Keys<Target: Layer> {
  private(set) var all: [Key] = []

  /// After a space in `names` come other spellings.
  mutating func add<Value>(
    _ names: String, _ kind: Kind<Value>, feed: Key.Feed = .value, _ set: @escaping (Target, Value) -> Void
  ) {
    add(names, kind, feed: feed) { layer, value, _ in set(layer, value) }
  }

  mutating func add<Value>(
    _ names: String, _ kind: Kind<Value>, feed: Key.Feed = .value, _ set: @escaping (Target, Value, Reader) -> Void
  ) {
    let key = Key(names: names.words(), kind: kind.name, feed: feed) { node, layer, reader throws(Problem) in
      let value = try kind.read(node, reader)
      // A layer type lists only the keys of the class that it makes, and of its superclasses.
      if let layer { set(unsafeDowncast(layer, to: Target.self), value, reader) }
    }
    all.append(key)
  }

  /// A key that is one of the model's animatable properties. `keyPath` defaults to its name.
  mutating func animatable<Value: Animatable>(_ names: String, _ kind: Kind<Value>, keyPath: String? = nil) {
    guard let key = PropertyKey(keyPath: keyPath ?? names.words()[0]) else { preconditionFailure("no such property") }
    add(names, kind) { $0.setValue($1.animatedValue, for: Property(key)) }
    markAnimatable(key, kind)
  }

  /// Lets animations name the last key that was added.
  mutating func markAnimatable<Value: Animatable>(_ property: PropertyKey, _ kind: Kind<Value>) {
    all[all.count - 1].property = Property(property)
    all[all.count - 1].animatedKind = kind.animated
  }

  /// A key that is one part of `placement`.
  mutating func placing<Value>(_ names: String, _ kind: Kind<Value>, _ set: @escaping (inout Placement, Value) -> Void)
  {
    add(names, kind) { layer, value, reader in
      var placement = layer.placement ?? Placement()
      set(&placement, value)
      reader.placements.place(layer, by: placement)
    }
    all[all.count - 1].isPlacement = true
  }
}
