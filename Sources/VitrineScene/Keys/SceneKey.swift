import VitrineModel

/// A value that has been read and checked, ready to be given to a layer or to a `Draft`. Giving it cannot fail.
struct Setter {
  /// Whether it does the same whatever the sizes of the screen and the layers are.
  let isFixed: Bool
  let apply: (_ target: AnyObject, Metrics) -> Void
}

/// One property of a type of layer, as scene files spell it.
final class SceneKey {
  /// What `$name` gives the key.
  enum Feed: Equatable {
    case value
    /// The value as text, which is never taken for anything else.
    case text
    /// The value, or while that is stale nothing at all, and not its default.
    case reading
    /// The list of what the value has been.
    case history(History)
  }

  /// What the compiler must know about a key, beyond how to read it.
  struct Traits: OptionSet {
    let rawValue: UInt16

    /// It tells the parent how to place the layer, so the root and the layers that a widget arranges cannot have it.
    static var places: Traits { Traits(rawValue: 1 << 0) }
    /// A widget that arranges the layer sets this itself.
    static var isSetByArranger: Traits { Traits(rawValue: 1 << 1) }
    /// It starts with a point of the parent, which takes the layer out of a stack's run.
    static var pins: Traits { Traits(rawValue: 1 << 2) }
    /// It gives the layer something that needs a size to show.
    static var needsSize: Traits { Traits(rawValue: 1 << 3) }
    /// It stretches the layer with its parent.
    static var stretches: Traits { Traits(rawValue: 1 << 4) }
    /// It is how many times the sublayers are drawn.
    static var countsCopies: Traits { Traits(rawValue: 1 << 5) }
    /// It is how much history the layer shows.
    static var limitsHistory: Traits { Traits(rawValue: 1 << 6) }
    /// It is the layer's font, which is the document's when it is left out.
    static var isFont: Traits { Traits(rawValue: 1 << 7) }
    /// It asks the layer's font for a weight, or a place on other axes.
    static var variesFont: Traits { Traits(rawValue: 1 << 15) }
    /// It is text that is drawn in the layer's font.
    static var isDrawnText: Traits { Traits(rawValue: 1 << 8) }
    /// It makes the layer draw text, so its key `font` is the document's when it is left out.
    static var needsFont: Traits { Traits(rawValue: 1 << 9) }
    /// It is the items of a list.
    static var listsItems: Traits { Traits(rawValue: 1 << 14) }
  }

  /// What the parts of an animatable value are, such as `position.x`.
  enum Parts {
    case numbers, distances
    case lengths(ShareAxes)
  }

  /// Its name, and then other spellings.
  let names: [String]
  /// The name of its kind of value.
  let kindName: String
  let read: (Value, Reader) throws(Problem) -> Setter
  private(set) var feed = Feed.value
  private(set) var traits: Traits = []
  /// For a key that animations can name, the model's property and how to read its values.
  private(set) var animation: (property: Property<AnimatedValue>, kind: Kind<AnimatedValue>, parts: Parts)?
  /// What it shares with other keys. Such a key is given to a `Draft`, and not to the layer.
  fileprivate(set) var storage: SharedStorage?
  /// For a key with storage of its own, notes what a layer has now, and returns what gives it that again.
  fileprivate(set) var save: ((Layer) -> Setter)?

  var name: String { names[0] }

  fileprivate init<Result>(_ names: String, _ kind: Kind<Result>, set: @escaping (AnyObject, Result, Metrics) -> Void) {
    self.names = names.words()
    kindName = kind.name
    read = { [read = kind.read] value, reader throws(Problem) in
      switch try read(value, reader) {
      case .fixed(let result): Setter(isFixed: true) { set($0, result, $1) }
      case .varying(let resolve): Setter(isFixed: false) { set($0, resolve($1), $1) }
      }
    }
  }

  @discardableResult func with(_ traits: Traits) -> SceneKey {
    self.traits.formUnion(traits)
    return self
  }

  @discardableResult func taking(_ feed: Feed) -> SceneKey {
    self.feed = feed
    return self
  }

  /// Lets animations name this key.
  @discardableResult
  func animating<Result: Animatable>(_ property: PropertyKey, _ kind: Kind<Result>, parts: Parts = .distances)
    -> SceneKey
  {
    animation = (Property(property), kind.animated, parts)
    return self
  }
}

/// Collects the keys of one class of layer. After a space in a key's `names` come its other spellings.
struct KeyTable<Target: Layer> {
  private(set) var keys: [SceneKey] = []

  /// Adds a key with storage of its own. `get` finds the default, for when only `when` gives the key.
  @discardableResult mutating func add<Result>(
    _ names: String, _ kind: Kind<Result>, get: @escaping (Target) -> Result, set: @escaping (Target, Result) -> Void
  ) -> SceneKey {
    add(names, kind, get: get, change: { layer, result, _ in set(layer, result) })
  }

  /// Adds a key that needs to know whether the change should be seen to happen.
  @discardableResult mutating func add<Result>(
    _ names: String, _ kind: Kind<Result>, get: @escaping (Target) -> Result,
    change: @escaping (Target, Result, _ isAnimated: Bool) -> Void
  ) -> SceneKey {
    // A layer type lists only the keys of the class that it makes, and of its superclasses.
    let set = { (layer: AnyObject, result: Result, metrics: Metrics) in
      change(unsafeDowncast(layer, to: Target.self), result, metrics.isAnimated)
    }
    let key = SceneKey(names, kind, set: set)
    key.save = { layer in
      let saved = get(unsafeDowncast(layer, to: Target.self))
      return Setter(isFixed: true) { set($0, saved, $1) }
    }
    keys.append(key)
    return key
  }

  /// Adds a key that is one of the model's animatable properties. `keyPath` defaults to its name.
  @discardableResult mutating func animatable<Result: Animatable>(
    _ names: String, _ kind: Kind<Result>, keyPath: String? = nil
  ) -> SceneKey {
    let key = SceneKey(names, kind.animated, keyPath: keyPath)
    keys.append(key)
    return key
  }

  /// Adds a key that shares its storage with others.
  @discardableResult mutating func add<Result, Shared: Draft>(
    _ names: String, _ kind: Kind<Result>, to draft: DraftType<Shared>, set: @escaping (Shared, Result) -> Void
  ) -> SceneKey {
    let key = SceneKey(names, kind) { target, result, _ in set(unsafeDowncast(target, to: Shared.self), result) }
    key.storage = draft.storage
    keys.append(key)
    return key
  }
}

extension SceneKey {
  fileprivate convenience init(_ names: String, _ kind: Kind<AnimatedValue>, keyPath: String?) {
    guard let key = PropertyKey(keyPath: keyPath ?? names.words()[0]) else { preconditionFailure("no such property") }
    let property = Property(key)
    self.init(names, kind) { layer, value, _ in unsafeDowncast(layer, to: Layer.self).setValue(value, for: property) }
    animation = (property, kind, .distances)
    save = { layer in
      let saved = layer.value(of: property) ?? .absent
      return Setter(isFixed: true) { layer, _ in unsafeDowncast(layer, to: Layer.self).setValue(saved, for: property) }
    }
  }
}

extension Setter {
  /// One that is given a layer.
  @inline(__always)
  static func layer<Target: Layer>(isFixed: Bool = true, _ apply: @escaping (Target, Metrics) -> Void) -> Setter {
    Setter(isFixed: isFixed) { apply(unsafeDowncast($0, to: Target.self), $1) }
  }
}
