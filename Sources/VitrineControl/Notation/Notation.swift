import VitrineModel
import VitrineSystem

/// How people write one kind of value. Options, scripts, scenes and the configuration all read through these, so a
/// spelling that works in one works in the others.
package struct Notation<Value> {
  /// What to write, in words that can follow "expected" or "takes".
  package let expectation: String
  /// Returns nil for text that is not in this notation.
  package let parse: (String) -> Value?

  package init(_ expectation: String, parse: @escaping (String) -> Value?) {
    self.expectation = expectation
    self.parse = parse
  }
}

extension Notation<Bool> {
  /// Reads `yes`, `true`, `on` or `1` and their opposites, in either case.
  package static var flag: Notation {
    Notation("yes or no") { text in
      switch Array(text.utf8)[...].trimmed.lowercasedText {
      case "yes", "true", "on", "1": true
      case "no", "false", "off", "0": false
      default: nil
      }
    }
  }
}

extension Notation<Int> {
  package static func wholeNumber(in range: ClosedRange<Int>) -> Notation {
    Notation("a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
      Int(text).flatMap { range.contains($0) ? $0 : nil }
    }
  }
}

extension Notation<Nanoseconds> {
  /// Reads `1.5`, `1.5s`, `1500ms`, `2min` or `1h`, from zero up to `limit` seconds.
  package static func time(atMost limit: Int) -> Notation {
    Notation("seconds from 0 to \(limit), such as 1.5, 1500ms or 2min") { text in
      guard let seconds = Quantity(text)?.seconds, (0...Double(limit)).contains(seconds) else { return nil }
      return Nanoseconds((seconds * 1e9).rounded())
    }
  }
}

extension Notation<PixelSize> {
  /// Reads `800x480`, within the limits for a screen.
  package static var size: Notation {
    let limits = "at most \(Image.maximumSide) a side and \(Image.maximumPixelCount >> 20) megapixels"
    return Notation("WIDTHxHEIGHT, " + limits) { text in
      guard let sides = text.sidesOfSize, let width = Int(sides.width), let height = Int(sides.height),
        Image.allows(width: width, height: height)
      else { return nil }
      return PixelSize(width: width, height: height)
    }
  }
}

extension Notation<PixelRect> {
  /// Reads `100x20+10+5`: the size, and then the left and top edges.
  package static var region: Notation {
    Notation("WIDTHxHEIGHT+X+Y, such as 100x20+10+5") { text in
      let parts = text.split(separator: "+", omittingEmptySubsequences: false).map { String($0) }
      let edge = Notation<Int>.wholeNumber(in: 0...Image.maximumSide - 1)
      guard parts.count == 3, let size = Notation<PixelSize>.size.parse(parts[0]), let x = edge.parse(parts[1]),
        let y = edge.parse(parts[2])
      else { return nil }
      return PixelRect(x: x, y: y, width: size.width, height: size.height)
    }
  }
}

extension Notation<Rotation> {
  package static var rotation: Notation {
    Notation("0, 90, 180 or 270") { text in Int(text).flatMap { Rotation(rawValue: $0) } }
  }
}

extension Notation<Assignment> {
  /// Reads `NAME=VALUE`. The value is taken as it is, quotes and all.
  package static var assignment: Notation {
    Notation("NAME=VALUE") { text in
      text.splitAtEquals.flatMap { Request.isName($0.before) ? ($0.before, $0.after) : nil }
    }
  }
}

extension Notation where Value: CaseIterable & RawRepresentable<String> {
  /// Reads one of an enumeration's names, in either case.
  package static var choice: Notation {
    Notation("one of " + Value.allCases.map { $0.rawValue }.joined(separator: ", ")) {
      Value(rawValue: $0.lowercased())
    }
  }
}

extension String {
  /// The texts on either side of the sign in a size such as `800x480` or `800 × 480`.
  package var sidesOfSize: (width: String, height: String)? {
    let sides = split(omittingEmptySubsequences: false) { $0 == "x" || $0 == "X" || $0 == "×" }
      .map { Array($0.utf8)[...].trimmed.text }
    return sides.count == 2 ? (sides[0], sides[1]) : nil
  }
}
