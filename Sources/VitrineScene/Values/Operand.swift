import VitrineControl
import VitrineModel
import VitrineSystem

/// What a `Term` comes to.
enum Operand {
  case stale
  case number(Double)
  case flag(Bool)
  /// Text that the expression itself has in quotes, or has made from such.
  case text(String)
  /// Data, with the value whose whole it is. That value's format then goes with it into text.
  case data(Value, of: Declaration?)

  /// A result that is not finite, as after a division by zero, is stale.
  init(_ number: Double) { self = number.isFinite ? .number(number + 0) : .stale }

  /// Null is stale, but a value whose default is left blank is empty text.
  init(_ value: Value?, of declaration: Declaration? = nil) {
    if let value, !value.isUnknown, !value.isNull || (declaration != nil && value.text.isEmpty) {
      self = .data(value, of: declaration)
    } else {
      self = .stale
    }
  }

  var isStale: Bool { if case .stale = self { true } else { false } }
  var isWrittenText: Bool { if case .text = self { true } else { false } }
  var data: Value? { if case .data(let value, _) = self { value } else { nil } }

  /// Zero, empty text, an empty list and the words for no are false. It is nil if stale.
  var truth: Bool? {
    switch self {
    case .stale: nil
    case .flag(let flag): flag
    case .number(let number): number != 0
    case .text(let text): !text.isEmpty
    case .data(let value, _) where !value.isScalar: value.isList ? !value.items.isEmpty : !value.fields.isEmpty
    case .data(let value, _):
      value.number.map { $0 != 0 } ?? Notation.flag.parse(value.text) ?? !value.shownText.isEmpty
    }
  }

  func value(at place: Place) -> Value {
    switch self {
    case .stale: .unknown(at: place)
    case .number(let number): Value(.number(number), spelled: number.tidyText, .number, at: place)
    case .flag(let flag): Value(.text, spelled: flag ? "true" : "false", at: place)
    case .text(let text): Value(text, at: place)
    case .data(let value, _): value
    }
  }

  func text(in scope: Scope, format: NumberFormat? = nil, at place: Place) throws(Problem) -> String {
    if case .data(_, let declaration?) = self { return try scope.text(of: declaration, format: format) }
    let value = value(at: place)
    return try scope.text(of: value, format: format, isNumber: value.isTypedNumber)
  }

  /// Nil if it is stale or empty. True counts as 1.
  func number(at place: Place) throws(Problem) -> Double? {
    if let number = plainNumber { return number }
    let value = value(at: place)
    if value.isUnknown || (value.isScalar && value.shownText.isEmpty) { return nil }
    guard let number = value.number ?? Notation.flag.parse(value.text).map({ $0 ? 1 : 0 }) else {
      throw value.expected("a number, to calculate with")
    }
    return number
  }

  /// Negative, zero or positive. Numbers go by their size, and anything else by its text.
  func order(against other: Operand, isEquality: Bool, at place: Place) throws(Problem) -> Int? {
    for case let whole? in [data, other.data] where !whole.isScalar {
      throw whole.expected("a number or text, to compare")
    }
    if case .flag(let flag) = self, isEquality { return flag == other.truth ? 0 : 1 }
    if case .flag(let flag) = other, isEquality { return flag == truth ? 0 : 1 }
    let numbers = [plainNumber, other.plainNumber].count { $0 != nil }
    guard numbers == 2 || (numbers == 1 && !isEquality) else {
      let own = value(at: place).shownText
      let others = other.value(at: place).shownText
      return own == others ? 0 : own < others ? -1 : 1
    }
    guard let a = try number(at: place), let b = try other.number(at: place) else { return nil }
    // Decimal fractions are not exact, and 0.1 + 0.2 should still equal 0.3.
    return abs(a - b) <= 4 * max(a.ulp, b.ulp) ? 0 : a < b ? -1 : 1
  }

  /// What is missing is stale.
  func part(_ name: Operand, at place: Place) -> Operand {
    guard let whole = data, !name.isStale else { return .stale }
    guard whole.isList else { return Operand(whole[name.value(at: place).text]) }
    let items = whole.items
    guard let number = name.plainNumber else {
      let field = name.value(at: place).text
      return Operand(Value(.list(items.map { Operand($0[field]).value(at: place) }), at: place))
    }
    let position = Int(exactly: number < 0 ? number + Double(items.count) : number)
    return Operand(position.flatMap { items.indices.contains($0) ? items[$0] : nil })
  }

  private var plainNumber: Double? { if case .number(let number) = self { number } else { data?.number } }
}

extension Double {
  /// To ten significant digits, which hides the errors of binary fractions, and with no trailing zeroes.
  fileprivate var tidyText: String {
    var decimals = 9
    var size = abs(self)
    while size >= 10 && decimals > 0 {
      size /= 10
      decimals -= 1
    }
    let text = decimalText(decimals: decimals)
    guard decimals > 0 else { return text }
    var digits = Array(text.utf8)[...]
    while digits.last == UInt8(ascii: "0") { digits.removeLast() }
    return (digits.last == UInt8(ascii: ".") ? digits.dropLast() : digits).text
  }
}
