import VitrineControl
import VitrineModel
import VitrineSystem

/// Reads a `Term` from the start of some text, and leaves what follows it.
struct TermParser {
  private(set) var rest: ArraySlice<UInt8>

  private let table: ValueTable
  private let reader: Reader
  /// The scalar that holds the text.
  private let site: Value
  private var tokenCount = 0

  /// The operators of each level, from the loosest. Longer spellings come first.
  private static var levels: [[(spelling: String, sign: Term.Operator)]] {
    let comparisons: [Term.Operator] = [.equal, .unequal, .atMost, .atLeast, .less, .greater]
    return [[("or", .or), ("||", .or)], [("and", .and), ("&&", .and)]]
      + [comparisons, [.plus, .minus], [.times, .over, .remainder]].map { $0.map { ($0.rawValue, $0) } }
  }
  private static var comparisonLevel: Int { 2 }
  private let levels = Self.levels

  init(_ text: ArraySlice<UInt8>, in site: Value, table: ValueTable, reader: Reader) {
    rest = text
    self.site = site
    self.table = table
    self.reader = reader
  }

  /// Reads all of the text as one term.
  mutating func wholeTerm() throws(Problem) -> Term {
    let whole = try term()
    guard rest.trimmed.isEmpty else { throw expected("an operator") }
    return whole
  }

  mutating func term() throws(Problem) -> Term {
    let test = try operation(at: 0)
    guard take("?") else { return test }
    let result = try term()
    try require(":")
    return .choice(if: test, result, else: try term())
  }

  /// Reads what follows a `$` with no braces. Dots lead on only into a record, so that `$host.local` stays text.
  mutating func bareName() throws(Problem) -> Term {
    var term = Term.value(try declaration())
    guard case .value(let whole) = term, whole.isItem || whole.initial.isRecord else { return term }
    while rest.first == UInt8(ascii: "."), rest.dropFirst().first?.startsName == true {
      rest.removeFirst()
      term = try part(of: term, .constant(.text(takeWord())))
    }
    return term
  }

  func expected(_ what: String) -> Problem {
    let found = rest.trimmed
    let hint = found.first == UInt8(ascii: "=") ? "; to compare, write ==" : ""
    return site.problem(
      "in an expression, expected \(what), found \(found.isEmpty ? "the end" : found.text.quoted)" + hint)
  }

  private mutating func operation(at level: Int) throws(Problem) -> Term {
    guard level < levels.count else { return try signed() }
    if level == Self.comparisonLevel, table["not"] == nil, take("not") {
      try countToken()
      return .not(try operation(at: level))
    }
    var left = try operation(at: level + 1)
    var isChained = false
    while let sign = levels[level].first(where: { take($0.spelling) })?.sign {
      if isChained { throw site.problem("comparisons cannot be chained; join them with `and`") }
      isChained = level == Self.comparisonLevel
      left = .operation(left, sign, try operation(at: level + 1))
    }
    return left
  }

  private mutating func signed() throws(Problem) -> Term {
    try countToken()
    if take("-") { return .operation(.constant(.number(0)), .minus, try signed()) }
    if take("!") { return .not(try signed()) }
    _ = take("+")
    var term = try primary()
    while true {
      if rest.first == UInt8(ascii: ".") {
        rest.removeFirst()
        let name = takeWord()
        guard !name.isEmpty else { throw expected("the name of a field") }
        term = try part(of: term, .constant(Int(name).map { .number(Double($0)) } ?? .text(name)))
      } else if take("[") {
        term = try part(of: term, self.term())
        try require("]")
      } else {
        return term
      }
    }
  }

  private mutating func primary() throws(Problem) -> Term {
    for (open, close) in [("(", ")"), ("${", "}")] where take(open) {
      let inner = try term()
      try require(close)
      return inner
    }
    _ = take("$")
    guard let first = rest.first else { throw expected("a number, a name or text in quotes") }
    if first == UInt8(ascii: "'") || first == UInt8(ascii: "\"") {
      guard let end = rest.dropFirst().firstIndex(of: first) else { throw expected("a closing quote") }
      defer { rest = rest[(end + 1)...] }
      return .constant(.text(rest[..<end].dropFirst().text))
    }
    if first.isDigit || first == UInt8(ascii: ".") { return .constant(Operand(try number())) }
    guard first.startsName else { throw expected("a number, a name or text in quotes") }
    let word = rest.prefix { $0.isInName }
    if rest[word.endIndex...].trimmed.first == UInt8(ascii: "(") { return try call() }
    guard word.text == "true" || word.text == "false", table[word.text] == nil else { return .value(try declaration()) }
    return .constant(.flag(takeWord() == "true"))
  }

  /// A number may have a unit of time, or a percent sign that no operand follows.
  private mutating func number() throws(Problem) -> Double {
    var end = rest.startIndex
    guard let number = DecimalScanner.scan(rest, at: &end) else { throw expected("a number") }
    rest = rest[end...]
    if let after = rest.after("%")?.trimmed {
      let word = after.prefix { $0.isInName }.text
      let isRemainder = word.isEmpty ? after.first.map("($".utf8.contains) == true : word != "and" && word != "or"
      guard !isRemainder else { return number }
      rest.removeFirst()
      return number / 100
    }
    let unit = takeWord()
    guard let seconds = Quantity(number: number, unit: unit).seconds else {
      throw site.problem("a number in an expression cannot have the unit \(unit.quoted); write it after the }")
    }
    return seconds
  }

  private mutating func call() throws(Problem) -> Term {
    let name = Value(takeWord(), at: site.place)
    guard let function = Function(rawValue: name.text) else {
      throw name.unknown("function", among: Function.allCases.map { $0.rawValue })
    }
    try require("(")
    var arguments = [try term()]
    while take(",") { arguments.append(try term()) }
    try require(")")
    guard function.argumentCounts.contains(arguments.count) else {
      throw site.problem("\(name.text) cannot take \(arguments.count) argument\(arguments.count == 1 ? "" : "s")")
    }
    if function == .until { arguments.append(.value(try table.value(named: Instant.clockName, at: site))) }
    if [.count, .sum].contains(function), arguments.count == 1, case .value(let whole) = arguments[0],
      whole.initial.isNull
    {
      whole.takesJSON = true
    }
    return .call(function, arguments)
  }

  /// Takes the longest name that the scene declares, since names may have dots.
  private mutating func declaration() throws(Problem) -> Declaration {
    var name = rest.prefix { $0.isInName || $0 == UInt8(ascii: ".") }.prefix(Limits.tokens)
    while !table.declares(name.text), let dot = name.lastIndex(of: UInt8(ascii: ".")) { name = name[..<dot] }
    if !name.contains(UInt8(ascii: ".")) { name = rest.prefix { $0.isInName } }
    rest = rest[name.endIndex...]
    return try table.value(named: name.text, at: site)
  }

  private mutating func part(of whole: Term, _ name: Term) throws(Problem) -> Term {
    try countToken()
    if case .value(let declaration) = whole { try table.noteReadingParts(of: declaration, at: site) }
    if case .constant(.text(let field)) = name {
      // Data may have fields that its default lacks, so only a likely slip is worth a word.
      let known = samples(of: whole).flatMap { $0.fields.map { $0.key.text } }
      if !known.contains(field), let meant = field.slip(among: known) {
        reader.report.warn(site.problem("the default has no field \(field.quoted); did you mean \(meant.quoted)?"))
      }
    }
    return .part(of: whole, name)
  }

  /// The records that `term` comes to with the file's defaults.
  private func samples(of term: Term) -> [Value] {
    switch term {
    case .value(let declaration): Array(declaration.initial.asList.prefix(Limits.members))
    case .part(let whole, .constant(.text(let field))): samples(of: whole).flatMap { $0[field]?.asList ?? [] }
    case .part(let whole, _): samples(of: whole)
    default: []
    }
  }

  /// The count also bounds how deep reading and evaluating go.
  private mutating func countToken() throws(Problem) {
    tokenCount += 1
    if tokenCount > Limits.tokens { throw site.problem("an expression is over the limit of \(Limits.tokens) parts") }
  }

  /// Takes a sign, or a whole word, after any white space.
  private mutating func take(_ token: String) -> Bool {
    rest = rest.drop { $0.isSpace }
    guard let after = rest.after(token), token.utf8.last?.isLetter != true || after.first?.isInName != true else {
      return false
    }
    rest = after
    return true
  }

  private mutating func require(_ token: String) throws(Problem) {
    if !take(token) { throw expected(token) }
  }

  private mutating func takeWord() -> String {
    let word = rest.prefix { $0.isInName }
    rest = rest[word.endIndex...]
    return word.text
  }
}
