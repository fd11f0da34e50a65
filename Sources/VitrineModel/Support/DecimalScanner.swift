/// Reads decimal numbers, which Embedded Swift's `Double` cannot.
public enum DecimalScanner {
  /// The value of `text` if all of it is one number, such as `-12`, `.5`, `3.` or `+1.5e-3`.
  public static func number(_ text: some StringProtocol) -> Double? {
    let bytes = text.utf8
    var index = bytes.startIndex
    let value = scan(bytes, at: &index)
    return index == bytes.endIndex ? value : nil
  }

  /// Reads the longest number that starts at `index` and moves `index` past it. With none there, `index` stays.
  ///
  /// The result is the nearest `Double` for up to 15 digits and a power of ten within ±22, and otherwise within a few
  /// units in the last place. A number too large for `Double` gives infinity.
  @inlinable public static func scan<Bytes: Collection<UInt8>>(_ bytes: Bytes, at index: inout Bytes.Index) -> Double? {
    var cursor = index
    func take(_ character: Unicode.Scalar) -> Bool {
      guard cursor != bytes.endIndex, bytes[cursor] == UInt8(ascii: character) else { return false }
      bytes.formIndex(after: &cursor)
      return true
    }
    func takeDigit() -> Int? {
      // Bytes below "0" wrap round, so one comparison checks both ends.
      guard cursor != bytes.endIndex, bytes[cursor] &- UInt8(ascii: "0") < 10 else { return nil }
      defer { bytes.formIndex(after: &cursor) }
      return Int(bytes[cursor] - UInt8(ascii: "0"))
    }
    func takeSign() -> Int { take("+") || !take("-") ? 1 : -1 }

    let sign = takeSign()
    var significand = Int64(0)
    var exponent = 0
    var hasDigits = false
    for isFraction in [false, true] where !isFraction || take(".") {
      while let digit = takeDigit() {
        hasDigits = true
        if isFraction { exponent -= 1 }
        if significand < 100_000_000_000_000_000 {
          significand = significand * 10 + Int64(digit)
        } else {
          exponent += 1
        }
      }
    }
    guard hasDigits else { return nil }
    index = cursor

    if take("e") || take("E") {
      let exponentSign = takeSign()
      var written = 0
      while let digit = takeDigit() {
        written = min(written * 10 + digit, 100_000_000)
        index = cursor
      }
      exponent += exponentSign * written
    }
    return Double(sign) * value(of: significand, timesTenToThe: exponent)
  }

  @usableFromInline static func value(of significand: Int64, timesTenToThe exponent: Int) -> Double {
    // Nearly every number has few digits and a short fraction. Both operands are then exact, so this rounds once.
    if significand < 1 << 53 && (-22...0).contains(exponent) {
      return Double(significand) / (exponent..<0).reduce(1.0) { product, _ in product * 10 }
    }
    var significand = significand
    var exponent = exponent
    while significand != 0 && significand % 10 == 0 && exponent < 0 {
      significand = significand / 10
      exponent = exponent + 1
    }
    var value = Double(significand)
    var remaining = min(abs(exponent), 400)
    // Powers of ten up to the 22nd are exact, so each step rounds once.
    while remaining > 0 {
      let step = min(remaining, 22)
      let power = (0..<step).reduce(1.0) { product, _ in product * 10 }
      value = exponent < 0 ? value / power : value * power
      remaining -= step
    }
    return value
  }
}
