import VitrineModel
import VitrineSystem

/// A finite number and the unit written after it, in lower case.
struct Quantity {
  let number: Double
  let unit: String

  init?(_ text: String) {
    let bytes = text.utf8
    var index = bytes.firstIndex { !$0.isSpace } ?? bytes.endIndex
    guard let number = DecimalScanner.scan(bytes, at: &index), number.isFinite else { return nil }
    self.number = number
    unit = index == bytes.endIndex ? "" : bytes[index...].map { $0.lowercased }[...].trimmed.text
  }

  /// The number, or a percentage as a share of 1.
  var fraction: Double? { unit.isEmpty ? number : unit == "%" ? number / 100 : nil }

  var seconds: Double? {
    switch unit {
    case "", "s": number
    case "ms": number / 1000
    case "m", "min": number * 60
    case "h": number * 3600
    default: nil
    }
  }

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
  static var number: Kind { Kind("number", expecting: "a number or a percentage") { Quantity($0)?.fraction } }
  static var angle: Kind {
    Kind("angle", expecting: "an angle such as 90deg, 0.25turn or 1.57") { Quantity($0)?.radians }
      .suspecting("deg", since: "an angle with no unit is in radians")
  }
  /// A number that is usually from 0 to 1.
  static var share: Kind { number.suspecting("%", since: "the whole is 1") }
  /// In seconds. It may be negative.
  static var time: Kind { Kind("time", expecting: "a time such as 1.5s or 1500ms") { Quantity($0)?.seconds } }
  static var duration: Kind { time.requiring("a time of zero or more") { $0 >= 0 } }
  /// Of something that recurs.
  static var interval: Kind { time.requiring("a time from 0.1s to 10000h") { (0.1...36e6).contains($0) } }
  static var repeatCount: Kind {
    Kind("number or infinity", expecting: "a number of zero or more, or infinity") { text in
      ["infinity", ".infinity", "infinite", "inf", ".inf", "forever"].contains(text.folded)
        ? .infinity : Quantity(text)?.fraction.flatMap { $0 >= 0 ? $0 : nil }
    }
  }

  /// The same kind, with a warning where a file has a whole number so large that its `unit` must have been left off.
  private func suspecting(_ unit: String, since reason: String) -> Kind {
    Kind(name) { node, reader throws(Problem) in
      let value = try read(node, reader)
      if abs(value) >= 10, node.form == .plain, Int(node.text) != nil {
        reader.report.warn(node.problem("\(reason); did you mean \(node.text)\(unit)? If not, write \(node.text).0"))
      }
      return value
    }
  }
}

extension Kind<Int> {
  static func count(_ range: ClosedRange<Int>) -> Kind {
    Kind("count", expecting: "a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
      Quantity(text)?.fraction.flatMap { Int(exactly: $0) }.flatMap { range.contains($0) ? $0 : nil }
    }
  }
}

extension Kind<Bool> {
  static var flag: Kind {
    Kind("flag", expecting: "true or false") { text in
      switch text.folded {
      case "true", "yes", "on", "1": true
      case "false", "no", "off", "0": false
      default: nil
      }
    }
  }
}

extension Kind<String> {
  static var text: Kind {
    Kind("text") { node, _ throws(Problem) in
      guard node.isScalar else { throw node.expected("text") }
      guard node.text.utf8.count <= Limits.text else { throw node.textTooLong }
      return node.isNull ? "" : node.text
    }
  }
}

extension Node {
  var textTooLong: Problem { problem("the text is over the limit of \(Limits.text >> 10) KiB") }
}

extension Kind<TimingFunction> {
  static var curve: Kind {
    let named = Kind.choice([
      ("linear", .linear), ("easeIn", .easeIn), ("easeOut", .easeOut), ("easeInEaseOut easeInOut", .easeInEaseOut),
      ("default ease", .default),
    ])
    return Kind("curve") { node, reader throws(Problem) in
      guard node.form == .list else { return try named.read(node, reader) }
      let points = try node.parts("x1 y1 x2 y2", .number, reader)
      return TimingFunction(controlPoints: points[0], points[1], points[2], points[3])
    }
  }
}

extension Nanoseconds {
  /// For a time that its kind has limited.
  init(seconds: Double) { self.init((seconds * 1e9).rounded()) }
}
