import VitrineModel

/// A node with values in it. Evaluating it gives a plain node, in which a `$` is never looked at again.
indirect enum Expression {
  enum Piece {
    case literal(String)
    case value(NamedValue, NumberFormat?)
  }

  case constant(Node)
  case reference(NamedValue)
  case history(NamedValue, site: Node)
  case text([Piece], site: Node)
  case list([Expression], site: Node)
  case mapping(keys: [Node], [Expression], site: Node)
  /// Blends between the results of the two stops on either side of a number. The stops rise.
  case range(Expression, stops: [Double], results: [Expression])
  /// The result of the last stop that a number has reached, or else the first.
  case steps(Expression, stops: [Double], results: [Expression])
  case cases(Expression, labels: [String], results: [Expression])

  /// The expressions directly within it.
  private var parts: [Expression] {
    switch self {
    case .constant, .reference, .history, .text: []
    case .list(let parts, _), .mapping(_, let parts, _): parts
    case .range(let subject, _, let results), .steps(let subject, _, let results), .cases(let subject, _, let results):
      [subject] + results
    }
  }

  /// The values that it names, as often as it names them.
  var values: [NamedValue] {
    switch self {
    case .reference(let value), .history(let value, _): [value]
    case .text(let pieces, _): pieces.compactMap { if case .value(let value, _) = $0 { value } else { nil } }
    default: parts.flatMap { $0.values }
    }
  }

  /// Those values, and all that their formulas read.
  var inputs: [NamedValue] { values.flatMap { [$0] + ($0.formula?.inputs ?? []) } }

  /// Whether it merely passes on a stale value.
  var isStale: Bool {
    switch self {
    case .reference(let value): value.isStale
    case .text(let pieces, _): pieces.count == 1 && values.first?.isStale == true
    case .range(let subject, _, _): subject.isStale
    default: false
    }
  }

  /// The most results that any choice in it has.
  var branchCount: Int {
    switch self {
    case .reference, .text: values.reduce(1) { max($0, $1.formula?.branchCount ?? 1) }
    case .range(_, _, let results), .steps(_, _, let results), .cases(_, _, let results):
      results.reduce(results.count) { max($0, $1.branchCount) }
    default: parts.reduce(1) { max($0, $1.branchCount) }
    }
  }

  /// - Parameter branch: Makes every choice take that result, whatever the values are. So loading can try them all.
  func evaluate(branch: Int? = nil) throws(Problem) -> Node {
    func all(_ parts: [Expression]) throws(Problem) -> [Node] {
      try parts.map { part throws(Problem) in try part.evaluate(branch: branch) }
    }
    func chosen(_ index: Int, of results: [Expression]) throws(Problem) -> Node {
      try results[min(branch ?? index, results.count - 1)].evaluate(branch: branch)
    }
    switch self {
    case .constant(let node): return node
    case .reference(let value): return try value.node(branch: branch)
    case .history(let value, let site): return Node(list: value.state.history, at: site.place)
    case .list(let parts, let site): return Node(list: try all(parts), at: site.place)
    case .mapping(let keys, let parts, let site):
      return Node(mapping: zip(keys, try all(parts)).map { ($0, $1) }, at: site.place)
    case .text(let pieces, let site):
      var text = ""
      for piece in pieces {
        switch piece {
        case .literal(let literal): text += literal
        case .value(let value, let format): text += try value.text(format: format, branch: branch)
        }
        guard text.utf8.count <= Limits.text else { throw site.textTooLong }
      }
      return Node(text, at: site.place)
    case .steps(let subject, let stops, let results):
      let number = try subject.number()
      return try chosen(stops.lastIndex { $0 <= number } ?? 0, of: results)
    case .range(let subject, let stops, let results):
      let number = try subject.number()
      let index = min(branch ?? stops.lastIndex { $0 <= number } ?? 0, stops.count - 2)
      let share = branch == nil ? (number - stops[index]) / (stops[index + 1] - stops[index]) : 0.5
      let ends = try all([results[index], results[index + 1]])
      return try ends[0].blended(to: ends[1], share: share.clamped(to: 0...1))
    case .cases(let subject, let labels, let results):
      let node = try subject.evaluate()
      let label = subject.isStale && labels.contains("stale") ? "stale" : node.text
      guard let index = labels.firstIndex(of: label) ?? labels.firstIndex(of: "default") else {
        throw node.problem("no case for \(label.quoted), and no default; there are " + labels.joined(separator: ", "))
      }
      return try chosen(index, of: results)
    }
  }

  private func number() throws(Problem) -> Double {
    let node = try evaluate()
    guard let number = Quantity(node.text)?.fraction else { throw node.expected("a number or a percentage") }
    return number
  }
}

extension Node {
  /// Blends numbers of one unit, colours, and lists and mappings of them.
  fileprivate func blended(to end: Node, share: Double) throws(Problem) -> Node {
    func mix(_ a: Double, _ b: Double) -> Double { a * (1 - share) + b * share }
    if let a = Quantity(text), let b = Quantity(end.text), a.unit == b.unit || a.number == 0 || b.number == 0 {
      return Node("\(mix(a.number, b.number))" + (a.number == 0 && !b.unit.isEmpty ? b.unit : a.unit), at: place)
    }
    if let a = Color(css: text), let b = Color(css: end.text) {
      let channels = [mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue), mix(a.alpha, b.alpha)]
      return Node("rgba(" + channels.map { "\($0 * 100)%" }.joined(separator: " ") + ")", at: place)
    }
    if form == .list && end.form == .list && items.count == end.items.count {
      let blends = try items.indices.map { index throws(Problem) in
        try items[index].blended(to: end.items[index], share: share)
      }
      return Node(list: blends, at: place)
    }
    guard form == .mapping, entries.count == end.entries.count else {
      throw end.expected("a number in the same unit as the result before it, or a colour after a colour")
    }
    let blends = try entries.map { entry throws(Problem) -> Entry in
      guard let other = end[entry.key.text] else { throw end.expected("the same keys as the result before it") }
      return (entry.key, try entry.value.blended(to: other, share: share))
    }
    return Node(mapping: blends, at: place)
  }
}
