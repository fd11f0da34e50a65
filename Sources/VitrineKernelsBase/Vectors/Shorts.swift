import Builtin

/// Sixteen 16-bit lanes: one value for each pixel in a row. They are unsigned unless an operation says otherwise.
struct Shorts {
  var raw: Builtin.Vec16xInt16

  @inline(__always) init(raw: Builtin.Vec16xInt16) { self.raw = raw }
  /// The low 16 bits of `value` in every lane.
  @inline(__always) init(_ value: Int) {
    let x = Int16(truncatingIfNeeded: value)
    raw = SIMD16(x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x)._storage._value
  }
  @inline(__always) init(repeatingValueAt address: UnsafeRawPointer) { self.init(Int(address.load(as: Int16.self))) }
  @inline(__always) init(_ bytes: Bytes) { raw = Builtin.zext_Vec16xInt8_Vec16xInt16(bytes.raw) }
  @inline(__always) init(lowerHalvesOf lanes: Lanes) { raw = Builtin.trunc_Vec16xInt32_Vec16xInt16(lanes.raw) }
  @inline(__always) init(upperHalvesOf lanes: Lanes) { self.init(lowerHalvesOf: lanes.unsignedShiftRight(16)) }

  /// The lanes, held to the range of a signed short.
  @inline(__always) init(saturating lanes: Lanes) {
    #if arch(arm64) || arch(arm)
      self = Neon.narrowed(lanes)
    #else
      self.init(lowerHalvesOf: lanes.clamped(-0x8000, 0x7FFF))
    #endif
  }

  @inline(__always) func store(to address: UnsafeMutableRawPointer) {
    var vector = SIMD16<UInt16>()
    vector._storage._value = raw
    address.storeBytes(of: vector, as: SIMD16<UInt16>.self)
  }

  @inline(__always) var lanes: Lanes { Lanes(raw: Builtin.zext_Vec16xInt16_Vec16xInt32(raw)) }
  @inline(__always) var lowBytes: Bytes { Bytes(raw: Builtin.trunc_Vec16xInt16_Vec16xInt8(raw)) }
  /// Signed values, held to 0...255.
  @inline(__always) var saturatedBytes: Bytes {
    #if arch(arm64) || arch(arm)
      Neon.narrowed(self)
    #else
      clamped(0, 255).lowBytes
    #endif
  }

  @inline(__always) static func + (a: Shorts, b: Shorts) -> Shorts {
    Shorts(raw: Builtin.add_Vec16xInt16(a.raw, b.raw))
  }
  @inline(__always) static func - (a: Shorts, b: Shorts) -> Shorts {
    Shorts(raw: Builtin.sub_Vec16xInt16(a.raw, b.raw))
  }
  @inline(__always) static func * (a: Shorts, b: Shorts) -> Shorts {
    Shorts(raw: Builtin.mul_Vec16xInt16(a.raw, b.raw))
  }
  @inline(__always) static func >> (a: Shorts, n: Int) -> Shorts {
    Shorts(raw: Builtin.lshr_Vec16xInt16(a.raw, Shorts(n).raw))
  }

  /// The difference, which stops at zero.
  @inline(__always) func less(_ other: Shorts) -> Shorts {
    Shorts(raw: Builtin.int_usub_sat_Vec16xInt16(raw, other.raw))
  }

  /// The quotient, rounded to nearest, for values up to 255².
  @inline(__always) var dividedBy255: Bytes {
    #if arch(arm64) || arch(arm)
      Neon.dividedBy255(self)
    #else
      Shorts(upperHalvesOf: (self + Shorts(128)).lanes * Lanes(257)).saturatedBytes
    #endif
  }

  // MARK: Signed

  @inline(__always) func min(_ other: Shorts) -> Shorts { Shorts(raw: Builtin.int_smin_Vec16xInt16(raw, other.raw)) }
  @inline(__always) func max(_ other: Shorts) -> Shorts { Shorts(raw: Builtin.int_smax_Vec16xInt16(raw, other.raw)) }
  @inline(__always) func clamped(_ low: Int, _ high: Int) -> Shorts { max(Shorts(low)).min(Shorts(high)) }
  /// The signed difference, which stops at the ends of the range.
  @inline(__always) func minus(_ other: Shorts) -> Shorts {
    Shorts(raw: Builtin.int_ssub_sat_Vec16xInt16(raw, other.raw))
  }

  /// The upper 16 bits of the square of a signed value. For −2¹⁵ it may be 1 too low.
  @inline(__always) var highSquare: Shorts {
    #if arch(arm64) || arch(arm)
      return Neon.fractionProduct(self, self) >> 1
    #else
      let wide = Lanes(raw: Builtin.sext_Vec16xInt16_Vec16xInt32(raw))
      return Shorts(upperHalvesOf: wide * wide)
    #endif
  }
}
