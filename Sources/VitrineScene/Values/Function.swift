import VitrineControl
import VitrineModel

/// What an expression can call.
enum Function: String, CaseIterable {
  case abs, round, floor, ceil, min, max, sum, count, format, stale, until

  var argumentCounts: ClosedRange<Int> {
    switch self {
    case .abs, .floor, .ceil, .count, .stale, .until: 1...1
    case .round: 1...2
    case .format: 2...2
    case .min, .max, .sum: 1...Limits.tokens
    }
  }

  /// `until` is given the time now as a second argument.
  func apply(to arguments: [Operand], in scope: Scope, at place: Place) throws(Problem) -> Operand {
    if self == .stale { return .flag(arguments[0].isStale) }
    guard !arguments.contains(where: { $0.isStale }) else { return .stale }
    switch self {
    case .count:
      let whole = arguments[0].value(at: place)
      guard arguments[0].isWrittenText || (arguments[0].data != nil && !whole.isTypedNumber) else {
        throw whole.expected("a list, a record or text, to count")
      }
      return Operand(Double(whole.isRecord ? whole.fields.count : whole.isList ? whole.items.count : whole.text.count))
    case .format:
      let pattern = arguments[1].value(at: place)
      guard let format = NumberFormat(pattern.text) else { throw pattern.expected("a format such as '0.0'") }
      return .text(try arguments[0].text(in: scope, format: format, at: place))
    case .until:
      let target = arguments[0].value(at: place)
      guard !target.shownText.isEmpty else { return .stale }
      let isLocal = scope.locale.usesDeviceZone
      let now = try Instant(arguments[1].value(at: place), usesDeviceZone: isLocal).seconds
      return Operand(try Instant(target, near: now, usesDeviceZone: isLocal).seconds - now)
    default:
      var numbers: [Double] = []
      for argument in arguments {
        let takesList = argumentCounts.upperBound > 2 && argument.data?.isList == true
        for operand in takesList ? argument.value(at: place).items.map({ Operand($0) }) : [argument] {
          // One bad record must not refuse the rest of its list.
          guard let number = try takesList ? (try? operand.number(at: place)) : operand.number(at: place) else {
            return .stale
          }
          numbers.append(number)
        }
      }
      return Operand(apply(to: numbers))
    }
  }

  private func apply(to numbers: [Double]) -> Double {
    switch self {
    case .abs: return Swift.abs(numbers[0])
    case .floor: return numbers[0].withoutBinaryError.rounded(.down)
    case .ceil: return numbers[0].withoutBinaryError.rounded(.up)
    case .round:
      let decimals = numbers.count > 1 ? Int(numbers[1].clamped(to: 0...9)) : 0
      let scale = (0..<decimals).reduce(1.0) { product, _ in product * 10 }
      return (numbers[0] * scale).withoutBinaryError.rounded() / scale
    case .min: return numbers.min() ?? .nan
    case .max: return numbers.max() ?? .nan
    default: return numbers.reduce(0, +)
    }
  }
}
