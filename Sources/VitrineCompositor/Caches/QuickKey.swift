/// An object and a number, as the key of a dictionary that every frame looks into.
///
/// The standard hash takes over a hundred instructions, to withstand keys that an attacker has chosen. Nobody chooses
/// these, so one multiplication will do.
struct QuickKey: Hashable {
  private let object: ObjectIdentifier
  private let number: Int64

  init(_ object: ObjectIdentifier, _ number: Int64 = 0) {
    self.object = object
    self.number = number
  }

  /// Dictionaries call this, and use its lowest bits.
  // swift-format-ignore: NoLeadingUnderscores
  func _rawHashValue(seed: Int) -> Int {
    let word = UInt64(UInt(bitPattern: object)) ^ UInt64(truncatingIfNeeded: number)
    // The factor is 2⁶⁴ over the golden ratio. It carries every bit into the product's upper half.
    return Int(truncatingIfNeeded: ((word ^ word >> 29) &* 0x9E37_79B9_7F4A_7C15) >> 32) ^ seed
  }
}
