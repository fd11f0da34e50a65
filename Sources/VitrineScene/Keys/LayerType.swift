import VitrineModel

/// What `type:` can name: a class of layer, with its keys and its traits.
final class LayerType {
  /// How a type differs from others in the layout of a scene.
  struct Traits: OptionSet {
    let rawValue: UInt16

    /// With only a `position`, it is an origin for its path or its sublayers, and needs no size.
    static var canBePoint: Traits { Traits(rawValue: 1 << 0) }
    /// What it draws starts at its origin, so it never grows to fill the room about a `position`.
    static var drawsFromOrigin: Traits { Traits(rawValue: 1 << 1) }
    /// One side is enough to make it square.
    static var isRound: Traits { Traits(rawValue: 1 << 2) }
    /// It is square unless both sides are given.
    static var isSquare: Traits { Traits(rawValue: 1 << 3) }
    /// Given no height, it would otherwise swell to take a share of a column.
    static var isThinInStack: Traits { Traits(rawValue: 1 << 4) }
    /// It has a placement even if its frame is in pixels.
    static var isAlwaysPlaced: Traits { Traits(rawValue: 1 << 5) }
    /// It is a `StackLayer`.
    static var isStack: Traits { Traits(rawValue: 1 << 6) }
    /// As the root, it goes on filling the screen while a `designSize` scales its sublayers.
    static var isBackdrop: Traits { Traits(rawValue: 1 << 7) }
    /// It has a preferred size, as text does.
    static var hasOwnSize: Traits { Traits(rawValue: 1 << 8) }
    /// It makes its members from a template, and takes `LayerType.listKeys`.
    static var isList: Traits { Traits(rawValue: 1 << 14) }
  }

  /// The layers that a widget holds besides its `sublayers` and its `mask`.
  struct Members {
    let key: String
    /// If the widget sets their frames itself, the only type that they may have.
    var arrangedType: String?
    let adopt: (_ widget: Layer, _ member: Layer) -> Void
  }

  /// All that it takes to add a type.
  struct Definition {
    /// Its name, and then other spellings.
    let names: [String]
    let traits: Traits
    let make: () -> Layer
    let ownKeys: () -> [SceneKey]
    let members: Members?

    init(
      _ names: String, _ traits: Traits = [], make: @escaping () -> Layer, keys: @escaping () -> [SceneKey] = { [] },
      members: Members? = nil
    ) {
      self.names = names.words()
      self.traits = traits
      self.make = make
      self.members = members
      ownKeys = keys
    }
  }

  /// What a word means among a layer's keys.
  enum Meaning {
    /// An index into `keys`.
    case property(Int)
    case type, sublayers, mask, members, placement, when, visibleIn, list
  }

  /// The keys of every layer that are not properties.
  static var structuralKeys: [(name: String, meaning: Meaning)] {
    [
      ("type", .type), ("sublayers", .sublayers), ("mask", .mask), ("placement", .placement), ("when", .when),
      ("visibleIn", .visibleIn),
    ]
  }

  /// The keys of a list that are not properties.
  static var listKeys: [String] { ["template", "key", "as"] }

  let definition: Definition
  /// Where keys share storage, a later one has the last word.
  let keys: [SceneKey]
  /// The index of the key with the trait `isFont`, if there is one.
  let fontIndex: Int?
  /// How many layers the tree counts for one of this type, with the parts that a widget is made of.
  private(set) lazy var partCount = definition.make().layerCountWithCopies

  /// A scene uses few of the keys, so each is found when it is first asked for.
  private var storageIndices: [Int?]
  /// The words that have been looked up.
  private var meanings: [String: Meaning] = [:]

  init(_ definition: Definition, commonKeys: [SceneKey]) {
    let keys = commonKeys + definition.ownKeys()
    self.definition = definition
    self.keys = keys
    storageIndices = Array(repeating: nil, count: keys.count)
    fontIndex = keys.firstIndex { $0.traits.contains(.isFont) }
  }

  var name: String { definition.names[0] }
  var traits: Traits { definition.traits }

  /// Every word that has a meaning.
  var spellings: [String] {
    keys.flatMap { $0.names } + Self.structuralKeys.map { $0.name } + (definition.members.map { [$0.key] } ?? [])
      + (traits.contains(.isList) ? Self.listKeys : [])
  }

  /// The index of the first key that has the same storage as the one at `index`.
  func storageIndex(of index: Int) -> Int {
    let first = storageIndices[index] ?? keys[..<index].firstIndex { $0.sharesStorage(with: keys[index]) } ?? index
    storageIndices[index] = first
    return first
  }

  func meaning(of word: String) -> Meaning? {
    if let known = meanings[word] { return known }
    if traits.contains(.isList) && Self.listKeys.contains(word) { return .list }
    // A type's own spelling wins over a common one.
    let meaning =
      word == definition.members?.key
      ? .members
      : Self.structuralKeys.first { $0.name == word }?.meaning
        ?? keys.lastIndex { $0.names.contains(word) }.map { .property($0) }
    meanings[word] = meaning
    return meaning
  }

  func key(named name: String) -> SceneKey? {
    if case .property(let index)? = meaning(of: name) { keys[index] } else { nil }
  }
}

extension SceneKey {
  fileprivate func sharesStorage(with other: SceneKey) -> Bool {
    if storage != nil || other.storage != nil { return storage == other.storage }
    guard let own = animation?.property.key else { return false }
    return own == other.animation?.property.key
  }
}
