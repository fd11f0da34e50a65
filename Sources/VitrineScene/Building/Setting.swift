import VitrineModel

/// What decides between the variants of a setting.
struct Circumstances {
  var state: String
  var screen: Size
}

/// A key of `when`: alternatives between commas, each of which is words that must all hold.
struct Condition {
  private enum Term {
    case state(String)
    case portrait, landscape, small
  }

  private var alternatives: [[Term]] = []
  private let isNegated: Bool
  /// The value `state`, if the condition names any state.
  private(set) var state: NamedValue?

  /// A screen whose shorter side is less than this is `small`.
  private static var smallSide: Double { 400 }

  init(_ nodes: [Node], isNegated: Bool = false, table: ValueTable) throws(Problem) {
    self.isNegated = isNegated
    for node in nodes {
      guard !node.text.words(separatedBy: ", ").isEmpty else {
        throw node.expected("a state, portrait, landscape or small")
      }
      for alternative in node.text.words(separatedBy: ",") {
        var terms: [Term] = []
        for word in alternative.words() { terms.append(try term(Node(word, at: node.place), table: table)) }
        if !terms.isEmpty { alternatives.append(terms) }
      }
    }
  }

  private mutating func term(_ word: Node, table: ValueTable) throws(Problem) -> Term {
    let shapes: [(name: String, term: Term)] = [("portrait", .portrait), ("landscape", .landscape), ("small", .small)]
    if let shape = shapes.first(where: { $0.name == word.text }) { return shape.term }
    let state = try table.value(named: "state", at: word)
    guard state.options.contains(word.text) else {
      if state.options.isEmpty { throw word.problem("list the scene's states under `states`") }
      throw word.unknown("state", among: state.options + shapes.map { $0.name })
    }
    self.state = state
    return .state(word.text)
  }

  func holds(in now: Circumstances) -> Bool {
    let matches = alternatives.contains { terms in
      terms.allSatisfy { term in
        switch term {
        case .state(let name): name == now.state
        case .portrait: now.screen.height > now.screen.width
        case .landscape: now.screen.height <= now.screen.width
        case .small: min(now.screen.width, now.screen.height) < Self.smallSide
        }
      }
    }
    return matches != isNegated
  }
}

/// One key of one layer, with every value that `when` gives it.
final class Setting {
  struct Variant {
    var condition: Condition?
    /// With its values filled in. Nil stands for the property's default.
    var node: Node?
    var binding: Binding?
    /// Whether `node` has lengths that depend on the screen.
    var usesScreen = false
  }

  /// How a variant follows values.
  final class Binding {
    let expression: Expression
    let inputs: [NamedValue]
    let branchCount: Int
    let easing: Easing

    init(_ expression: Expression, easing: Easing) {
      (self.expression, inputs, self.easing) = (expression, expression.inputs, easing)
      branchCount = expression.branchCount
    }
  }

  /// Settings apply in the order of their numbers.
  let number: Int
  /// An index into the blueprint's layers.
  let layer: Int
  let type: LayerType
  private let keyIndex: Int
  /// The first has no condition. Of the others, the last that holds wins.
  var variants: [Variant] = []

  init(number: Int, layer: Int, type: LayerType, keyIndex: Int) {
    (self.number, self.layer, self.type, self.keyIndex) = (number, layer, type, keyIndex)
  }

  var key: Key { type.keys[keyIndex] }

  /// For the key of that name, the most that any variant gives.
  var instanceCount: Int {
    let counts = variants.compactMap { $0.node.flatMap { Quantity($0.text)?.number } }
    return Int((counts.max() ?? 1).clamped(to: 1...Double(Limits.layers)))
  }

  func choice(in circumstances: Circumstances) -> Int {
    variants.count == 1 ? 0 : variants.lastIndex { $0.condition?.holds(in: circumstances) ?? true } ?? 0
  }

  /// Reads `node` as this key's value, only to find problems. Returns whether it depends on the screen.
  func check(_ node: Node, _ reader: Reader) -> Bool {
    reader.hasUsedScreen = false
    apply(node, to: nil, reader)
    return reader.hasUsedScreen
  }

  func checkEveryBranch(of binding: Binding, _ reader: Reader) throws(Problem) {
    for branch in 0..<binding.branchCount { _ = check(try binding.expression.evaluate(branch: branch), reader) }
  }

  /// Returns the lengths that its shares depend on.
  func apply(variant: Int, to layer: Layer, _ reader: Reader) -> Measurements {
    (reader.layer, reader.measurements) = (layer, [:])
    defer { reader.layer = nil }
    if let node = variants[variant].node {
      apply(node, to: layer, reader)
    } else if let property = key.property {
      layer.setValue(type.entry.make().value(of: property) ?? .absent, for: property)
    }
    return reader.measurements
  }

  private func apply(_ node: Node, to layer: Layer?, _ reader: Reader) {
    reader.layerType = type
    do { try type.keys[keyIndex].apply(node, layer, reader) } catch { reader.report.add(error) }
  }
}
