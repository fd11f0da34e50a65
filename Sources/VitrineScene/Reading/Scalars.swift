import VitrineControl
import VitrineModel

extension Quantity {
  var radians: Double? {
    switch unit {
    case "", "rad": number
    case "deg", "°": number / 180 * .pi
    case "turn": number * 2 * .pi
    default: nil
    }
  }
}

extension Kind<Double> {
  static var number: Kind { Kind("number", expecting: "a number or a percentage") { $0.number } }
  static var angle: Kind {
    Kind("angle", expecting: "an angle such as 90deg, 0.25turn or 1.57") { $0.quantity?.radians }
      .suspecting("deg", since: "an angle with no unit is in radians")
  }
  /// A number that is usually from 0 to 1.
  static var share: Kind { number.suspecting("%", since: "the whole is 1") }
  /// In seconds. It may be negative.
  static var time: Kind { Kind("time", expecting: "a time such as 1.5s or 1500ms") { $0.quantity?.seconds } }
  static var duration: Kind { time.requiring("a time of zero or more") { $0 >= 0 } }
  /// The time between the turns of something that recurs.
  static var interval: Kind { time.requiring("a time from 0.1s to 10000h") { (0.1...36e6).contains($0) } }
  static var repeatCount: Kind {
    Kind(
      "number or infinity",
      fixed: { value, reader throws(Problem) in
        if let count = value.number, count >= 0 { return count }
        if value.text.folded == "infinity" || Guesses.takes(value, for: "infinity", reader) { return .infinity }
        throw value.expected("a number of zero or more, or infinity")
      })
  }

  /// The same kind, with a warning where a file has a whole number so large that its `unit` must have been left off.
  private func suspecting(_ unit: String, since reason: String) -> Kind {
    Kind(
      name,
      fixed: { value, reader throws(Problem) in
        let number = try readFixed(value, reader)
        if abs(number) >= 10, value.style == .plain, Int(value.text) != nil {
          reader.report.warn(
            value.problem("\(reason); did you mean \(value.text)\(unit)? If not, write \(value.text).0"))
        }
        return number
      })
  }
}

extension Kind<Int> {
  static func count(_ range: ClosedRange<Int>) -> Kind {
    Kind("count", expecting: "a whole number from \(range.lowerBound) to \(range.upperBound)") { value in
      value.number.flatMap { Int(exactly: $0) }.flatMap { range.contains($0) ? $0 : nil }
    }
  }
}

extension Kind<Bool> {
  static var flag: Kind { Kind("flag", expecting: "true or false") { Notation.flag.parse($0.text) } }
}

extension Kind<String> {
  static var text: Kind {
    Kind(
      "text",
      fixed: { value, _ throws(Problem) in
        guard value.isScalar else { throw value.expected("text") }
        try value.checkTextLength()
        return value.shownText
      })
  }
}

extension Kind<TimingFunction> {
  static var curve: Kind {
    let named = Kind.choice([
      ("linear", .linear), ("easeIn", .easeIn), ("easeOut", .easeOut), ("easeInEaseOut", .easeInEaseOut),
      ("default", .default),
    ])
    return Kind(
      "curve",
      fixed: { value, reader throws(Problem) in
        guard value.isList else { return try named.readFixed(value, reader) }
        let points = try value.numbers(["x1", "y1", "x2", "y2"], reader)
        return TimingFunction(controlPoints: points[0], points[1], points[2], points[3])
      })
  }
}
