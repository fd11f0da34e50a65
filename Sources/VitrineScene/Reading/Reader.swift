import VitrineModel

/// What it takes to turn a node into a property's value.
///
/// A node is read once when the scene is loaded, to find problems, and again for each screen.
final class Reader {
  let assets: Assets
  let report: Report
  /// What `vw`, `vh` and `vmin` are shares of.
  var screen = Size(width: 1920, height: 1080)
  /// Set by reading a length that depends on `screen`.
  var hasUsedScreen = false
  /// The type of the layer whose key is being read.
  var layerType: LayerType?
  /// The layer that is being given the value; nil while looking for problems.
  var layer: Layer?
  /// Filled in by reading shares that depend on `layer`.
  var measurements = Measurements()
  /// Whether the change that is being made should be seen to happen.
  var isAnimated = false
  let placements = PlacementBatch()

  init(assets: Assets, report: Report) { (self.assets, self.report) = (assets, report) }
}

/// A kind of value, and how to read it.
struct Kind<Value> {
  /// As the reference calls it.
  let name: String
  let read: (Node, Reader) throws(Problem) -> Value

  init(_ name: String, read: @escaping (Node, Reader) throws(Problem) -> Value) {
    (self.name, self.read) = (name, read)
  }

  /// A kind of scalar. `parse` returns nil for text that is not `expectation`.
  init(_ name: String, expecting expectation: String, parse: @escaping (String) -> Value?) {
    self.init(name) { node, _ throws(Problem) in
      guard node.isScalar, let value = parse(node.text) else { throw node.expected(expectation) }
      return value
    }
  }

  /// One of some words, in any case and with or without hyphens. After a space come other spellings.
  static func choice(_ options: [(String, Value)]) -> Kind {
    let names = options.map { $0.0.words()[0] }
    return Kind(names.joined(separator: ", ")) { node, _ throws(Problem) in
      let word = node.text.folded
      if let match = options.first(where: { $0.0.words().contains { $0.folded == word } }) { return match.1 }
      throw node.expected("one of " + names.joined(separator: ", "))
    }
  }

  /// This kind, or `none`.
  var optional: Kind<Value?> {
    Kind<Value?>(name + " or none") { node, reader throws(Problem) in
      node.isNone ? nil : try read(node, reader)
    }
  }

  /// A list of this kind. Every bad item is reported.
  var list: Kind<[Value]> {
    Kind<[Value]>("list of " + name) { node, reader throws(Problem) in
      guard node.form == .list else { throw node.expected("a list in [ ]") }
      return node.items.compactMap { item in reader.report.attempt { () throws(Problem) in try read(item, reader) } }
    }
  }

  /// The same kind, refusing values that are not `expectation`.
  func requiring(_ expectation: String, _ isValid: @escaping (Value) -> Bool) -> Kind {
    Kind(name) { node, reader throws(Problem) in
      let value = try read(node, reader)
      guard isValid(value) else { throw node.expected(expectation) }
      return value
    }
  }
}

extension Node {
  /// Whether it says that there is nothing, as opposed to being left empty.
  var isNone: Bool { (isNull && !text.isEmpty) || text == "nil" || (text.utf8.count == 4 && text.folded == "none") }
}

/// The entries of a mapping whose keys are known. Unknown keys and bad values are reported, and read as absent.
struct Fields {
  let node: Node
  private let reader: Reader
  private var found: [(name: String, value: Node)] = []

  /// After a space in one of `keys` come its other spellings.
  init(_ node: Node, of what: String, keys: [String], _ reader: Reader) throws(Problem) {
    guard node.form == .mapping else { throw node.expected(what) }
    (self.node, self.reader) = (node, reader)
    let spellings = keys.map { $0.words() }
    for (key, value) in node.entries where !reader.report.isFull {
      if let name = spellings.first(where: { $0.contains(key.text) })?[0] {
        if self[name] != nil { reader.report.add(key.problem("the key \(name.quoted) is given twice")) }
        found.append((name, value))
      } else {
        reader.report.add(key.unknown("key", among: spellings.flatMap { $0 }))
      }
    }
  }

  subscript(name: String) -> Node? { found.first { $0.name == name }?.value }

  func get<Value>(_ name: String, _ kind: Kind<Value>) -> Value? {
    self[name].flatMap { value in reader.report.attempt { () throws(Problem) in try kind.read(value, reader) } }
  }

  func require<Value>(_ name: String, _ kind: Kind<Value>) throws(Problem) -> Value {
    guard let value = self[name] else { throw node.problem("the key \(name.quoted) is missing") }
    return try kind.read(value, reader)
  }

  /// Stores the value of a key in `target`, if it is given.
  func read<Value>(_ name: String, _ kind: Kind<Value>, into target: inout Value) {
    if let value = get(name, kind) { target = value }
  }
}
