import VitrineModel

/// How a change is eased. What is nil is left to the next rule.
struct Easing {
  var duration: Double?
  var curve: TimingFunction?

  static var keys: [String] { ["duration", "timingFunction"] }

  func falling(backOn other: Easing) -> Easing {
    Easing(duration: duration ?? other.duration, curve: curve ?? other.curve)
  }
}

extension Easing {
  init(_ fields: Fields) {
    self.init(duration: fields.fixed("duration", .duration), curve: fields.fixed("timingFunction", .curve))
  }
}

/// What a value remembers for the keys that show its past.
enum History {
  /// Each number that it has been given, repeats included, since a chart's width is time.
  case samples
  /// Each text that it has been given. Reading the same text from a source again is no news.
  case lines
}

/// What a file says about one of its named values. What the value is now lies in a `Scope`.
final class Declaration {
  let name: String
  let initial: Value
  /// Its place in a `Scope`.
  var index = 0

  var isNumber = false
  /// Whether it takes lists and records, as JSON. It does if its default is one, or if the scene reads its parts.
  var takesJSON = false
  /// Whether it is the record or the position of a list's member. It is stale but in that member's own scope.
  var isItem = false
  var range = -Double.infinity...Double.infinity
  /// The only texts that it may have, if there are any.
  var options: [String] = []
  var format: NumberFormat?
  var easing = Easing()
  /// What it follows until it is set.
  var formula: Expression?
  var source: SourceDeclaration?
  /// How long each of its options lasts, if it goes through them by itself.
  var cycle: Nanoseconds?
  var staleAfter: Nanoseconds?
  var staleValue: Value?
  /// Whether the file gives `initial`.
  var hasDefault = false
  /// How many of each it remembers: the most that any key shows.
  var sampleLimit = 0
  var lineLimit = 0

  init(name: String, initial: Value) {
    self.name = name
    self.initial = initial
    takesJSON = !initial.isScalar
  }

  var isFreeText: Bool { !isNumber && options.isEmpty }

  /// Its state before anything has been set or read.
  var startingState: ValueState {
    ValueState(value: initial.withColorsRead, isStale: source != nil || isItem || awaitsData)
  }

  /// Whether a default of null means that there is no reading yet. For plain text it means that there is no text.
  var awaitsData: Bool { initial.isExplicitNull && (isNumber || staleAfter != nil) }

  /// What keys other than text get while it is stale.
  var standIn: Value {
    staleValue
      ?? (isNumber || isItem || awaitsData || formula != nil || (!hasDefault && options.isEmpty)
        ? .unknown(at: initial.place) : initial)
  }

  /// Refuses what the declaration rules out.
  func check(_ value: Value) throws(Problem) {
    try value.checkTextLength()
    if isNumber && value.number == nil { throw value.expected("a number or a percentage") }
    if range.upperBound == 1, let whole = Int(value.text), (10...100).contains(whole) {
      throw value.problem("the whole is 1; did you mean \(whole)%?")
    }
    if !options.isEmpty && !options.contains(value.text) {
      throw value.expected("one of " + options.joined(separator: ", "))
    }
  }

  /// The option that `text` spells, or else `text`.
  func option(for text: String) -> String {
    options.isEmpty || options.contains(text) ? text : options.first { $0.folded == text.folded } ?? text
  }

  /// The value that `text` gives it. Paths in it start from `origin`, or else from where the default was written.
  func value(of text: String, from origin: Origin? = nil) throws(Problem) -> Value {
    let place = Place(origin: origin ?? initial.place.origin, line: initial.place.line, column: initial.place.column)
    let json = takesJSON ? try Value(json: text, at: place) : nil
    let value = json ?? Value(option(for: text.withoutTerminalCodes), at: place)
    try check(value)
    return value.withColorsRead
  }
}

/// All that can change about a named value.
struct ValueState {
  var value: Value
  /// Once it has been set, it no longer follows its formula or its source.
  var isSet = false
  var isStale = false
  /// Both are oldest first.
  var samples: [Value] = []
  var lines: [Value] = []

  mutating func take(_ new: Value, for declaration: Declaration, isReading: Bool = false) {
    value = new
    isStale = false
    guard !new.isNull, !new.text.isEmpty else { return }
    samples.append(new, keepingLast: declaration.sampleLimit)
    if !isReading || lines.last?.text != new.text { lines.append(new, keepingLast: declaration.lineLimit) }
  }
}

extension [Value] {
  fileprivate mutating func append(_ value: Value, keepingLast limit: Int) {
    guard limit > 0 else { return }
    if count >= limit { removeFirst() }
    append(value)
  }
}
