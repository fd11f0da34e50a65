import VitrineControl
import VitrineModel
import VitrineSystem

/// A piece of data with its type: what a file gives a key, what `set` gives a value, and what an expression comes to.
///
/// A scalar keeps its spelling, so that `007` shows in text as it was given and still counts as 7. Every value knows
/// where it was written, for messages and for the paths that it names.
struct Value {
  typealias Field = (key: Value, value: Value)

  enum Content {
    case null
    case text
    case number(Double)
    /// A number with a unit, such as `50%` or `90deg`.
    indirect case quantity(Quantity)
    indirect case color(Color)
    case list([Value])
    case record([Field])
    /// A list or a record that came as JSON. Its parts become values only when they are asked for.
    indirect case json(JSON)
  }

  /// How a scalar was written.
  enum Style {
    /// In a file, without quotes.
    case plain
    case quoted
    /// Not in a file, so a `$` in it is just a character.
    case literal
    /// An empty scalar where an unquoted colour was taken for a comment.
    case commentedColor
    /// A number by its type and not only by its looks, so that text may write it in the scene's locale.
    case number
    /// It stands for something stale.
    case unknown
    /// A text, a list or a record with something stale in it.
    case partlyUnknown
  }

  let place: Place
  /// A scalar's spelling. It is empty for a list, a record and a colour that was worked out.
  let text: String
  let content: Content
  let style: Style
  /// Whether a file has a `$` anywhere in it, which makes it an expression.
  let mentionsValues: Bool

  /// A scalar, which is a number if it reads as one.
  init(_ text: String, _ style: Style = .literal, at place: Place) {
    var copy = text
    self = copy.withUTF8 { Value(utf8: $0, style, at: place) }
  }

  /// The same from UTF-8, in which a large file's many scalars are quicker to look through.
  init(utf8 bytes: UnsafeBufferPointer<UInt8>, _ style: Style, at place: Place) {
    self.place = place
    self.style = style
    text = String(decoding: bytes, as: UTF8.self)
    mentionsValues = (style == .plain || style == .quoted) && bytes.contains(UInt8(ascii: "$"))
    var end = 0
    if let number = DecimalScanner.scan(bytes, at: &end), end == bytes.count, number.isFinite {
      content = .number(number)
    } else if end > 0 || bytes.first?.isSpace == true, let quantity = Quantity(text) {
      content = quantity.unit.isEmpty ? .number(quantity.number) : .quantity(quantity)
    } else {
      content = style == .plain && (bytes.isEmpty || text.equals("~") || text.equals("null")) ? .null : .text
    }
  }

  /// `mentionsValues` is for a list or a record that a file gives.
  init(
    _ content: Content, spelled text: String = "", _ style: Style = .literal, at place: Place,
    mentionsValues: Bool = false
  ) {
    self.place = place
    self.text = text
    self.content = content
    self.mentionsValues = mentionsValues
    self.style = style
  }

  init(number: Double, unit: String = "", at place: Place) {
    let content: Content = unit.isEmpty ? .number(number) : .quantity(Quantity(number: number, unit: unit))
    self.init(content, spelled: "\(number)" + unit, at: place)
  }

  init(list items: [Value], at place: Place) {
    self.init(.list(items), at: place, mentionsValues: items.contains { $0.mentionsValues })
  }

  init(record fields: [Field], at place: Place) {
    self.init(.record(fields), at: place, mentionsValues: fields.contains { $0.value.mentionsValues })
  }

  /// What a stale value is when nothing stands in for it: `--` in text, and 0 as a number.
  static func unknown(at place: Place) -> Value { Value(.number(0), spelled: unknownText, .unknown, at: place) }

  static var unknownText: String { "--" }
}

// MARK: - Reading it as one type

extension Value {
  var json: JSON? { if case .json(let json) = content { json } else { nil } }
  var isList: Bool { if case .list = content { true } else { json?.kind == .list } }
  var isRecord: Bool { if case .record = content { true } else { json?.kind == .record } }
  var isUnknown: Bool { style == .unknown }
  /// Whether JSON, YAML or a calculation has made it a number. Text such as `1.10` only looks like one.
  var isTypedNumber: Bool { quantity != nil && (style == .number || style == .plain) }
  var hasUnknown: Bool { style == .unknown || style == .partlyUnknown }
  var isNull: Bool { if case .null = content { true } else { false } }
  var isScalar: Bool { !isList && !isRecord }

  /// Whether it says that there is nothing, as opposed to being left empty.
  var isNone: Bool { isExplicitNull || (text.utf8.count == 4 && text.isWord("none")) }
  /// Whether it is a null that was written out, and not just left empty.
  var isExplicitNull: Bool { isNull && !text.isEmpty }

  var quantity: Quantity? {
    switch content {
    case .number(let number): Quantity(number: number, unit: "")
    case .quantity(let quantity): quantity
    default: nil
    }
  }

  /// A number, or a percentage as a share of 1.
  var number: Double? {
    if case .number(let number) = content { return number }
    return quantity?.fraction
  }

  /// A word such as `red` is a colour only where one is wanted.
  var color: Color? {
    switch content {
    case .color(let color): color
    case .text, .quantity: Color(css: text)
    default: nil
    }
  }

  /// Empty unless it is a list.
  var items: [Value] {
    if case .list(let items) = content { items } else { json?.elements.map { Value($0, at: place) } ?? [] }
  }
  /// Empty unless it is a record.
  var fields: [Field] {
    if case .record(let fields) = content { return fields }
    return json?.members.map { (Value($0.name, at: place), Value($0.value, at: place)) } ?? []
  }
  /// The items of a list. Anything else stands for a list of one, and null for an empty one.
  var asList: [Value] { isList ? items : isNull ? [] : [self] }

  subscript(key: String) -> Value? {
    if let member = json?.member(named: key) { return member.exists ? Value(member, at: place) : nil }
    let fields = fields
    return fields.indices.last { fields[$0].key.text.equals(key) }.map { fields[$0].value }
  }

  /// How it shows in text.
  var shownText: String {
    switch content {
    case .null: ""
    case .color(let color) where text.isEmpty:
      "rgba(" + [color.red, color.green, color.blue, color.alpha].map { "\($0 * 100)%" }.joined(separator: " ") + ")"
    case _ where isList: items.map { $0.shownText }.joined(separator: ", ")
    case _ where isRecord: "{" + fields.map { $0.key.text + ": " + $0.value.shownText }.joined(separator: ", ") + "}"
    default: text
    }
  }

  /// The same value, typed as a colour if it can be one. That spares a value that is kept from being parsed at each use.
  var withColorsRead: Value {
    guard case .text = content, let color else { return self }
    return Value(.color(color), spelled: text, at: place)
  }

  /// Whether every key is sure to read the two alike.
  func isSame(as other: Value) -> Bool {
    guard isUnknown == other.isUnknown else { return false }
    switch (content, other.content) {
    case (.json(let own), .json(let others)): return own.isWritten(as: others) && isSpelled(as: other)
    case (.list(let own), .list(let others)):
      return own.elementsEqual(others) { $0.isSame(as: $1) }
    case (.record(let own), .record(let others)):
      return own.elementsEqual(others) { $0.key.text == $1.key.text && $0.value.isSame(as: $1.value) }
    case (.color(let own), .color(let others)): return own == others && isSpelled(as: other)
    case (.number(let own), .number(let others)): return own == others && isSpelled(as: other)
    case (.null, .null), (.text, .text), (.quantity, .quantity): return isSpelled(as: other)
    default: return false
    }
  }

  /// The same words name another file if they stand in another folder.
  private func isSpelled(as other: Value) -> Bool {
    text.utf8.elementsEqual(other.text.utf8) && place.origin === other.place.origin
  }
}

// MARK: - Making records

extension Value {
  /// A field that the file does not spell out, but which belongs to this value's place.
  func field(_ key: String, _ value: Value) -> Field { (Value(key, at: place), value) }

  /// A record as it is. Anything else is short for a record with only `key`.
  func expanded(asShortFor key: String) -> Value { isScalar ? Value(record: [field(key, self)], at: place) : self }

  /// This record with the fields of `top` in place of its own. Sublayers are added, not replaced.
  func overlaid(with top: Value) -> Value {
    let replaced = Set(top.fields.map { $0.key.text })
    let added = top.fields.map { field -> Field in
      guard field.key.text == "sublayers", let own = self["sublayers"] else { return field }
      return (field.key, Value(list: own.asList + field.value.asList, at: field.value.place))
    }
    return Value(record: fields.filter { !replaced.contains($0.key.text) } + added, at: top.place)
  }
}

// MARK: - Problems

extension Value {
  func problem(_ message: String) -> Problem {
    guard style == .commentedColor else { return place.problem(message) }
    return place.problem("an unquoted # starts a comment; put the colour in quotes, as \"\(text.excerpt)\"")
  }

  /// The problem that this is not `what`.
  func expected(_ what: String) -> Problem {
    let found =
      switch content {
      case _ where isList: "a list of \(items.count)"
      case _ where isRecord: "a mapping"
      case .color where text.isEmpty: "a colour"
      default: text.isEmpty ? "nothing" : text.quoted
      }
    return problem("expected \(what), found \(found)")
  }

  /// The problem that this scalar is none of `known`.
  func unknown(_ what: String, among known: [String]) -> Problem {
    problem("unknown \(what) \(text.quoted)" + text.advice(among: known))
  }

  func checkTextLength() throws(Problem) {
    if text.utf8.count > Limits.text { throw place.textTooLong }
  }
}

extension Place {
  var textTooLong: Problem { problem("the text is over the limit of \(Limits.text >> 10) KiB") }
}
