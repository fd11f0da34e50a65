/// Seeded numbers that are the same whatever the width of `Int`.
struct Dice {
  var state: UInt64

  /// This is SplitMix64.
  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  mutating func wide(_ low: Int64, _ high: Int64) -> Int64 { low + Int64(next() % UInt64(high - low + 1)) }
  mutating func whole(_ low: Int, _ high: Int) -> Int { Int(wide(Int64(low), Int64(high))) }
  mutating func flip() -> Bool { next() & 1 == 1 }
  mutating func pick<Value>(_ choices: Value...) -> Value { choices[whole(0, choices.count - 1)] }

  /// A number of either sign and of up to `bits` bits. Small ones are as likely as large ones.
  mutating func signed(bits: Int) -> Int64 {
    let limit = Int64(1) << whole(bits / 2, bits)
    return wide(-limit, limit)
  }

  /// Often 0 or 255, where kernels must be exact.
  mutating func level() -> UInt32 {
    let bits = UInt32(truncatingIfNeeded: next())
    return bits & 0x300 != 0 ? bits & 255 : (bits & 1) * 255
  }

  mutating func premultipliedPixel() -> UInt32 {
    let alpha = level()
    return alpha << 24 | (level() * alpha / 255) << 16 | (level() * alpha / 255) << 8 | level() * alpha / 255
  }
}
