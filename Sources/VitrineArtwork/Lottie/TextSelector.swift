import VitrineModel
import VitrineSystem

/// What a text is counted in.
enum TextUnit {
  case letter, letterButSpace, word, line

  struct Numbers {
    /// The unit that each letter belongs to, from zero.
    var ofLetters: [Int] = []
    var count = 0
  }

  func numbers(of letters: [PlacedLetter]) -> Numbers {
    var numbers = Numbers()
    for (index, letter) in letters.enumerated() {
      let startsLine = index == 0 || letters[index - 1].line != letter.line
      let startsUnit =
        switch self {
        case .letter: true
        case .letterButSpace: index == 0 || !letter.letter.isSpace
        case .word: startsLine || (letters[index - 1].letter.isSpace && !letter.letter.isSpace)
        case .line: startsLine
        }
      if startsUnit { numbers.count += 1 }
      numbers.ofLetters.append(numbers.count - 1)
    }
    return numbers
  }
}

/// The range of a text that an animator acts on, and how strongly across it.
struct TextSelector {
  private enum Shape: Int {
    case square = 1
    case rampUp, rampDown, triangle, round, smooth
  }

  let unit: TextUnit
  private let shape: Shape
  /// Whether the range is in units, and not in hundredths of the text.
  private let isInUnits: Bool
  private let start, offset, amount, smoothness, easeLow, easeHigh: Varying<Double>
  private let end: Varying<Double>?

  init(_ json: JSON, _ reader: LottieReader) {
    let basis = json["b"].integer
    unit = basis == 2 ? .letterButSpace : basis == 3 ? .word : basis == 4 ? .line : .letter
    shape = json["sh"].integer.flatMap { Shape(rawValue: $0) } ?? .square
    isInUnits = json["r"].integer == 2
    start = reader.number(json["s"])
    end = json["e"].exists ? reader.number(json["e"]) : nil
    offset = reader.number(json["o"])
    amount = reader.share(json["a"])
    smoothness = reader.share(json["sm"])
    easeLow = reader.share(json["ne"], or: 0)
    easeHigh = reader.share(json["xe"], or: 0)
    if json["t"].isSet { reader.omitExpression() }
    if json["rn"].isSet { reader.omit("its letters animate in order, not at random") }
  }

  /// How much of the animator's change the unit `number` takes.
  func share(of number: Int, among count: Int, at moment: inout Moment) -> Double {
    let scale = isInUnits ? 1 : Double(count) / 100
    let shift = offset.value(at: &moment) * scale
    let one = start.value(at: &moment) * scale + shift
    let other = (end.map { $0.value(at: &moment) * scale } ?? Double(count)) + shift
    let (low, high) = (min(one, other), max(one, other))
    let place = Double(number)
    let across = ((place + 0.5 - low) / (high - low)).clamped(to: 0...1)
    var share =
      switch shape {
      case .square: min(high, place + 1) - max(low, place)
      case .rampUp: across
      case .rampDown: 1 - across
      case .triangle: 1 - abs(2 * across - 1)
      case .round: (1 - (2 * across - 1) * (2 * across - 1)).squareRoot()
      case .smooth: (1 - Point(angle: 2 * .pi * across).x) / 2
      }
    let (atLow, atHigh) = (easeLow.value(at: &moment), easeHigh.value(at: &moment))
    share = TimingFunction(controlPoints: max(atLow, 0), max(-atLow, 0), 1 - max(atHigh, 0), 1 + min(atHigh, 0))
      .progress(at: share)
    // Less smoothness squeezes the change into the middle of each unit.
    let width = smoothness.value(at: &moment)
    if shape == .square && width < 1 { share = ((share - 0.5) / max(width, 1e-8) + 0.5).clamped(to: 0...1) }
    return share * amount.value(at: &moment)
  }
}
