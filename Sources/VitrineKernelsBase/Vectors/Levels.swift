// `Pixels`, `Levels`, `Shares` and `Weights` have one interface and two layouts. x86-64 is quickest with channels in
// pairs (PairedPixels.swift), and NEON with a register for each channel (PlanarPixels.swift). This file holds what
// both layouts share.

extension Levels {
  @inline(__always) static func + (a: Levels, b: Levels) -> Levels { a.combined(with: b) { $0 + $1 } }
  @inline(__always) static func ^ (a: Levels, b: Levels) -> Levels { a.combined(with: b) { $0 ^ $1 } }
  @inline(__always) static func | (a: Levels, b: Levels) -> Levels { a.combined(with: b) { $0 | $1 } }
  @inline(__always) static func >> (a: Levels, n: Int) -> Levels { a.combined(with: a) { part, _ in part >> n } }
  @inline(__always) func min(_ other: Levels) -> Levels { combined(with: other) { $0.min($1) } }

  /// The same values for every pixel.
  @inline(__always) init(red: Int, green: Int, blue: Int, alpha: Int = 0) {
    @inline(__always) func pair(_ lower: Int, _ upper: Int) -> UInt32 {
      UInt32(truncatingIfNeeded: lower) | UInt32(truncatingIfNeeded: upper) &<< 16
    }
    self.init(blueRed: pair(blue, red), greenAlpha: pair(green, alpha))
  }

  /// Makes words of the upper bits of red, green and blue. All other bits are set.
  @inline(__always) func packed(_ fields: Fields) -> Lanes {
    @inline(__always) func field(_ values: Lanes, bits: Int, shift: Int) -> Lanes {
      values.unsignedShiftRight(16 &- bits) << shift
    }
    let (red, green, blue) = colors
    return field(red, bits: fields.bits.0, shift: fields.shifts.0)
      | field(green, bits: fields.bits.1, shift: fields.shifts.1)
      | field(blue, bits: fields.bits.2, shift: fields.shifts.2) | Lanes(fields.unusedBits)
  }
}

/// Where red, green and blue lie in a framebuffer's word.
struct Fields {
  var shifts, bits: (Int, Int, Int)

  @inline(__always) var unusedBits: Int {
    @inline(__always) func mask(_ bits: Int, _ shift: Int) -> Int { ((1 &<< bits) &- 1) &<< shift }
    return ~(mask(bits.0, shifts.0) | mask(bits.1, shifts.1) | mask(bits.2, shifts.2))
  }
}
