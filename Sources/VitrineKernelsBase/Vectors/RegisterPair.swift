#if arch(arm64) || arch(arm)
  import _Builtin_intrinsics.arm.neon

  /// Sixteen unsigned shorts in two of NEON's registers. Unlike in `Shorts`, LLVM sees that a value in every lane needs
  /// only one register, and a gradient has too many of those to spare a second.
  struct RegisterPair {
    private var low, high: uint16x8_t

    @inline(__always) private init(_ low: uint16x8_t, _ high: uint16x8_t) {
      self.low = low
      self.high = high
    }
    @inline(__always) init(_ value: Int) {
      let register = vdupq_n_u16(UInt16(truncatingIfNeeded: value))
      self.init(register, register)
    }
    @inline(__always) init(_ bytes: Bytes) {
      let whole = unsafeBitCast(bytes, to: uint8x16_t.self)
      self.init(vmovl_u8(vget_low_u8(whole)), vmovl_u8(vget_high_u8(whole)))
    }
    @inline(__always) init(lowerHalvesOf lanes: Lanes) {
      self = unsafeBitCast(Shorts(lowerHalvesOf: lanes), to: Self.self)
    }
    @inline(__always) init(upperHalvesOf lanes: Lanes) {
      let (a, b, c, d) = unsafeBitCast(lanes, to: (uint16x8_t, uint16x8_t, uint16x8_t, uint16x8_t).self)
      self.init(vuzpq_u16(a, b).val.1, vuzpq_u16(c, d).val.1)
    }

    @inline(__always) var shorts: Shorts { unsafeBitCast(self, to: Shorts.self) }
    @inline(__always) var highBytes: Bytes { (shorts >> 8).lowBytes }

    @inline(__always) private func combined(with other: Self, _ combine: (uint16x8_t, uint16x8_t) -> uint16x8_t) -> Self
    {
      Self(combine(low, other.low), combine(high, other.high))
    }
    @inline(__always) static func + (a: Self, b: Self) -> Self { a.combined(with: b) { vaddq_u16($0, $1) } }
    @inline(__always) static func * (a: Self, b: Self) -> Self { a.combined(with: b) { vmulq_u16($0, $1) } }
    @inline(__always) static func & (a: Self, b: Self) -> Self { a.combined(with: b) { vandq_u16($0, $1) } }
    @inline(__always) static func | (a: Self, b: Self) -> Self { a.combined(with: b) { vorrq_u16($0, $1) } }
    @inline(__always) static func ^ (a: Self, b: Self) -> Self { a.combined(with: b) { veorq_u16($0, $1) } }
    @inline(__always) static func >> (a: Self, n: Int) -> Self {
      let right = vdupq_n_s16(Int16(truncatingIfNeeded: 0 &- n))
      return Self(vshlq_u16(a.low, right), vshlq_u16(a.high, right))
    }
    @inline(__always) func min(_ other: Self) -> Self { combined(with: other) { vminq_u16($0, $1) } }

    /// The upper 16 bits of the product.
    @inline(__always) func highProduct(_ other: Self) -> Self {
      combined(with: other) {
        let first = vreinterpretq_u16_u32(vmull_u16(vget_low_u16($0), vget_low_u16($1)))
        let second = vreinterpretq_u16_u32(vmull_u16(vget_high_u16($0), vget_high_u16($1)))
        return vuzpq_u16(first, second).val.1
      }
    }
  }
#endif
