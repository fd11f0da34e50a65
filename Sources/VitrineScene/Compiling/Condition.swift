import VitrineModel

/// What decides which conditions hold.
struct Circumstances {
  let state: String
  /// The output's size in pixels.
  let screen: Size
  var traits = ScreenTraits()
  /// What a formula has come to. In a list, that depends on the member.
  let outcome: (Formula) -> Formula.Outcome
}

/// A key of `when`: alternatives between commas, each of which is words that must all hold; or an expression.
final class Condition {
  private enum Word {
    case state(String)
    case test(Formula)
    case portrait, landscape, small, tiny, mono, epaper
  }

  /// The value `state`, if the condition names any state.
  private(set) var state: Declaration?

  private(set) var tests: [Formula] = []

  private var alternatives: [[Word]] = []
  private let isNegated: Bool

  /// A screen whose shorter side is less than this many pixels is `small`.
  private static var smallSide: Double { 400 }
  /// One that is narrower or lower than this is `tiny` too.
  private static var tinySize: Size { Size(width: 128, height: 144) }

  init(_ labels: [Value], isNegated: Bool = false, table: ValueTable, compile: (Value) throws(Problem) -> Formula)
    throws(Problem)
  {
    self.isNegated = isNegated
    for label in labels {
      if Self.isExpression(label, states: table["state"]?.options ?? []) {
        tests.append(try compile(label))
        alternatives.append([.test(tests[tests.count - 1])])
        continue
      }
      guard !label.text.words(separatedBy: ", ").isEmpty else {
        throw label.expected("a state, portrait, landscape, small, tiny, mono or epaper")
      }
      for alternative in label.text.words(separatedBy: ",") {
        var terms: [Word] = []
        for word in alternative.words() { terms.append(try term(Value(word, at: label.place), table: table)) }
        if !terms.isEmpty { alternatives.append(terms) }
      }
    }
  }

  func holds(in now: Circumstances) -> Bool {
    let matches = alternatives.contains { terms in
      terms.allSatisfy { term in
        switch term {
        case .state(let name): name == now.state
        case .test(let test): now.outcome(test).value.text.equals("true")
        case .portrait: now.screen.height > now.screen.width
        case .landscape: now.screen.height <= now.screen.width
        case .small: min(now.screen.width, now.screen.height) < Self.smallSide
        case .tiny: now.screen.width < Self.tinySize.width || now.screen.height < Self.tinySize.height
        case .mono: now.traits.isMonochrome
        case .epaper: now.traits.isStill
        }
      }
    }
    return matches != isNegated
  }

  /// The name of a state may have any signs in it.
  private static func isExpression(_ label: Value, states: [String]) -> Bool {
    label.text.words(separatedBy: ", ").contains { word in
      word.utf8.contains(where: "$<>=!.(&|".utf8.contains) && !states.contains(word)
    }
  }

  private func term(_ word: Value, table: ValueTable) throws(Problem) -> Word {
    let shapes: [(name: String, term: Word)] = [
      ("portrait", .portrait), ("landscape", .landscape), ("small", .small), ("tiny", .tiny), ("mono", .mono),
      ("epaper", .epaper),
    ]
    let isState = table["state"]?.options.contains(word.text) == true
    if !isState, let shape = shapes.first(where: { $0.name == word.text }) { return shape.term }
    let state = try table.value(named: "state", at: word)
    guard state.options.contains(word.text) else {
      if table.declares(word.text) {
        throw word.problem("\(word.text.quoted) is no state; for the value, write $\(word.text)")
      }
      if state.options.isEmpty { throw word.problem("list the scene's states under `states`") }
      throw word.unknown("state", among: state.options + shapes.map { $0.name })
    }
    self.state = state
    return .state(word.text)
  }
}

extension Scope {
  /// The state that conditions compare with. One that follows other values is refused if it comes to no state.
  func state(_ state: Declaration, branch: Int? = nil) throws(Problem) -> String {
    let text = try text(of: state, branch: branch)
    guard formula(of: state) != nil, text != Value.unknownText, !text.isEmpty else { return text }
    let option = Value(state.option(for: text), at: try value(of: state, branch: branch).place)
    try state.check(option)
    return option.text
  }
}
