import VitrineModel

/// How a change is eased. What is nil is left to the next rule.
struct Easing: Equatable {
  var duration: Double?
  var curve: TimingFunction?

  static var keys: [String] { ["duration", "timingFunction"] }

  func falling(backOn other: Easing) -> Easing {
    Easing(duration: duration ?? other.duration, curve: curve ?? other.curve)
  }
}

extension Easing {
  init(_ fields: Fields) {
    self.init(duration: fields.get("duration", .duration), curve: fields.get("timingFunction", .curve))
  }
}

/// One of a scene's values: how it is declared, and what it is now.
final class NamedValue {
  /// All that setting it changes, so that a refused change can be taken back.
  struct State {
    var node: Node
    /// Once it has been set, it no longer follows its formula or its source.
    var isSet = false
    var isStale = false
    /// Oldest first.
    var history: [Node] = []
  }

  /// What a stale value shows in text.
  static var unknownText: String { "--" }

  let name: String
  let initial: Node
  var state: State

  var isNumber = false
  var range = -Double.infinity...Double.infinity
  /// The only texts that it may have, if there are any.
  var options: [String] = []
  var format: NumberFormat?
  var easing = Easing()
  var formula: Expression?
  var source: SourceDeclaration?
  var staleAfter: Nanoseconds?
  var staleValue: Node?
  var historyLimit = 0

  /// The settings that read it, directly or through formulas, in the order in which they apply.
  var dependents: [Setting] = []
  /// Marks the values of the change that is being made.
  var isChanging = false

  init(name: String, initial: Node) { (self.name, self.initial, state) = (name, initial, State(node: initial)) }

  private var activeFormula: Expression? { state.isSet ? nil : formula }

  var isFreeText: Bool { !isNumber && options.isEmpty }

  var isStale: Bool { state.isStale || activeFormula?.isStale == true }

  /// What a property gets. `branch` is as for `Expression.evaluate`.
  func node(branch: Int? = nil) throws(Problem) -> Node {
    if isStale { return staleValue ?? (isNumber || activeFormula != nil ? Node("0", at: initial.place) : initial) }
    let node = try activeFormula?.evaluate(branch: branch) ?? state.node
    guard isNumber, let number = Quantity(node.text)?.fraction, !range.contains(number) else { return node }
    return Node("\(number.clamped(to: range))", at: node.place)
  }

  /// What text gets.
  func text(format: NumberFormat?, branch: Int? = nil) throws(Problem) -> String {
    if isStale { return staleValue?.text ?? Self.unknownText }
    if format == nil, self.format == nil, case .reference(let followed)? = activeFormula {
      return try followed.text(format: nil, branch: branch)
    }
    let node = try node(branch: branch)
    guard let format = format ?? self.format else { return node.listedText }
    guard let number = Quantity(node.text)?.fraction else { throw node.expected("a number, to be formatted") }
    return format.text(for: number)
  }

  /// As `vitrine status` lists it: what was given, before any format.
  var listedText: String {
    isStale ? staleValue?.text ?? Self.unknownText : ((try? activeFormula?.evaluate()) ?? state.node).listedText
  }

  /// Refuses what its declaration rules out.
  func check(_ node: Node) throws(Problem) {
    guard node.text.utf8.count <= Limits.text else { throw node.textTooLong }
    if isNumber && Quantity(node.text)?.fraction == nil { throw node.expected("a number or a percentage") }
    if range.upperBound == 1, let whole = Int(node.text), (10...100).contains(whole) {
      throw node.problem("the whole is 1; did you mean \(whole)%?")
    }
    if !options.isEmpty && !options.contains(node.text) {
      throw node.expected("one of " + options.joined(separator: ", "))
    }
  }

  func assign(_ text: String) throws(Problem) {
    let option = options.contains(text) ? nil : options.first { $0.folded == text.folded }
    let node = Node(option ?? text, at: initial.place)
    try check(node)
    (state.node, state.isStale) = (node, false)
    remember(node)
  }

  func remember(_ node: Node) {
    guard historyLimit > 0, !node.isNull, !node.text.isEmpty else { return }
    if state.history.count >= historyLimit { state.history.removeFirst() }
    state.history.append(node)
  }
}

extension Node {
  fileprivate var listedText: String {
    if isScalar { return isNull ? "" : text }
    if form == .list { return items.map { $0.listedText }.joined(separator: ", ") }
    return "{" + entries.map { $0.key.text + ": " + $0.value.listedText }.joined(separator: ", ") + "}"
  }
}
