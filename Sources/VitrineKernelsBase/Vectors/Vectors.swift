// Only this folder uses `Builtin`, which is not a stable interface. The standard library's SIMD types can be hundreds of
// times slower at these widths. LLVM splits each vector to fit the instruction set. All arithmetic wraps.
import Builtin

/// Asks for a cache line that is about to be written. Any address will do, and uncached memory ignores it.
@inline(__always) func prepareToWrite(_ address: UnsafeMutableRawPointer) {
  Builtin.int_prefetch_RawPointer(address._rawValue, Int32(1)._value, Int32(3)._value, Int32(1)._value)
}

/// Asks for a cache line that is about to be read. Any address will do. On ARM this costs up to a sixth more
/// instructions, and no board has been timed to show a gain.
@inline(__always) func prepareToRead(_ address: UnsafeRawPointer) {
  #if arch(x86_64)
    Builtin.int_prefetch_RawPointer(address._rawValue, Int32(0)._value, Int32(3)._value, Int32(1)._value)
  #endif
}

/// Sixteen 32-bit lanes: one row of a tile.
struct Lanes {
  var raw: Builtin.Vec16xInt32

  @inline(__always) init(raw: Builtin.Vec16xInt32) { self.raw = raw }
  @inline(__always) init(_ vector: SIMD16<Int32>) { raw = vector._storage._value }
  @inline(__always) var vector: SIMD16<Int32> {
    var vector = SIMD16<Int32>()
    vector._storage._value = raw
    return vector
  }

  /// The low 32 bits of `value` in every lane.
  @inline(__always) init(_ value: Int) {
    let x = Int32(truncatingIfNeeded: value)
    self.init(SIMD16(x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x))
  }
  /// The same for a value that may not fit an `Int` of 32 bits.
  @inline(__always) init(bits value: some FixedWidthInteger) { self.init(Int(truncatingIfNeeded: value)) }
  @inline(__always) init(loading address: UnsafeRawPointer) { self.init(address.loadUnaligned(as: SIMD16<Int32>.self)) }
  @inline(__always) init(repeatingValueAt address: UnsafeRawPointer) { self.init(Int(address.load(as: Int32.self))) }
  @inline(__always) init(_ bytes: Bytes) { raw = Builtin.zext_Vec16xInt8_Vec16xInt32(bytes.raw) }
  /// The lanes 0, 1, 2 ... 15.
  @inline(__always) static var indices: Lanes { Lanes(SIMD16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) }

  @inline(__always) func store(to address: UnsafeMutableRawPointer) {
    address.storeBytes(of: vector, as: SIMD16<Int32>.self)
  }
  @inline(__always) subscript(lane: Int) -> Int {
    get { Int(vector._storage[lane & 15]) }
    set {
      var lanes = vector
      lanes._storage[lane & 15] = Int32(truncatingIfNeeded: newValue)
      self = Lanes(lanes)
    }
  }
  @inline(__always) var lowBytes: Bytes { Bytes(raw: Builtin.trunc_Vec16xInt32_Vec16xInt8(raw)) }
  @inline(__always) var halves: Halves { Halves(raw: Builtin.bitcast_Vec16xInt32_Vec32xInt16(raw)) }

  @inline(__always) static func + (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: Builtin.add_Vec16xInt32(a.raw, b.raw)) }
  @inline(__always) static func - (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: Builtin.sub_Vec16xInt32(a.raw, b.raw)) }
  @inline(__always) static func * (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: Builtin.mul_Vec16xInt32(a.raw, b.raw)) }
  @inline(__always) static func & (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: Builtin.and_Vec16xInt32(a.raw, b.raw)) }
  @inline(__always) static func | (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: Builtin.or_Vec16xInt32(a.raw, b.raw)) }
  @inline(__always) static func ^ (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: Builtin.xor_Vec16xInt32(a.raw, b.raw)) }
  @inline(__always) static func << (a: Lanes, n: Int) -> Lanes {
    Lanes(raw: Builtin.shl_Vec16xInt32(a.raw, Lanes(n).raw))
  }
  /// This shift keeps the sign.
  @inline(__always) static func >> (a: Lanes, n: Int) -> Lanes {
    Lanes(raw: Builtin.ashr_Vec16xInt32(a.raw, Lanes(n).raw))
  }
  @inline(__always) func unsignedShiftRight(_ n: Int) -> Lanes {
    Lanes(raw: Builtin.lshr_Vec16xInt32(raw, Lanes(n).raw))
  }

  @inline(__always) func min(_ other: Lanes) -> Lanes { Lanes(raw: Builtin.int_smin_Vec16xInt32(raw, other.raw)) }
  @inline(__always) func max(_ other: Lanes) -> Lanes { Lanes(raw: Builtin.int_smax_Vec16xInt32(raw, other.raw)) }
  @inline(__always) func clamped(_ low: Int, _ high: Int) -> Lanes { max(Lanes(low)).min(Lanes(high)) }
  @inline(__always) var magnitude: Lanes { max(Lanes(0) - self) }
  @inline(__always) var smallest: Int { Int(Int32(Builtin.int_vector_reduce_smin_Vec16xInt32(raw))) }
  @inline(__always) var largest: Int { Int(Int32(Builtin.int_vector_reduce_smax_Vec16xInt32(raw))) }

  @inline(__always) var isAllZero: Bool { Int32(Builtin.int_vector_reduce_or_Vec16xInt32(raw)) == 0 }

  /// The entry of `table` at each of these indices.
  @inline(__always) func lookedUp(in table: UnsafePointer<Int32>) -> Lanes {
    let index = vector
    @inline(__always) func at(_ lane: Int) -> Int32 { table[Int(truncatingIfNeeded: index[lane])] }
    return Lanes(
      SIMD16(
        at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8), at(9), at(10), at(11), at(12), at(13), at(14),
        at(15)))
  }

  /// Takes `less` in the lanes that are below `bound`, and `otherwise` in the rest.
  @inline(__always) func whereBelow(_ bound: Lanes, _ less: Lanes, _ otherwise: Lanes) -> Lanes {
    Lanes(
      raw: Builtin.select_Vec16xInt1_Vec16xInt32(Builtin.cmp_slt_Vec16xInt32(raw, bound.raw), less.raw, otherwise.raw))
  }

  /// The sum, with `other` negated in the lanes where `sign` is negative.
  @inline(__always) func plus(_ other: Lanes, withSignOf sign: Lanes) -> Lanes {
    #if arch(arm64) || arch(arm)
      self + other * ((sign >> 31) | Lanes(1))
    #else
      sign.whereBelow(Lanes(0), self - other, self + other)
    #endif
  }

  /// The difference, with `other` negated in the lanes where `sign` is negative.
  @inline(__always) func minus(_ other: Lanes, withSignOf sign: Lanes) -> Lanes {
    #if arch(arm64) || arch(arm)
      self - other * ((sign >> 31) | Lanes(1))
    #else
      sign.whereBelow(Lanes(0), self + other, self - other)
    #endif
  }

  /// The sum of each byte, which stops at 255.
  @inline(__always) func plusEachByte(_ other: Lanes) -> Lanes {
    let sum = Builtin.int_uadd_sat_Vec64xInt8(
      Builtin.bitcast_Vec16xInt32_Vec64xInt8(raw), Builtin.bitcast_Vec16xInt32_Vec64xInt8(other.raw))
    return Lanes(raw: Builtin.bitcast_Vec64xInt8_Vec16xInt32(sum))
  }

  /// The product over 2³¹, rounded down, of numbers that are not negative.
  @inline(__always) func fractionProduct(_ other: Lanes) -> Lanes {
    #if arch(arm64) || arch(arm)
      return Neon.fractionProduct(self, other)
    #else
      let product = Builtin.mul_Vec16xInt64(
        Builtin.zext_Vec16xInt32_Vec16xInt64(raw), Builtin.zext_Vec16xInt32_Vec16xInt64(other.raw))
      let shifted = Builtin.lshr_Vec16xInt64(product, Builtin.zext_Vec16xInt32_Vec16xInt64(Lanes(31).raw))
      return Lanes(raw: Builtin.trunc_Vec16xInt64_Vec16xInt32(shifted))
    #endif
  }

  @inline(__always) var reversed: Lanes {
    let v = vector
    return Lanes(
      SIMD16(v[15], v[14], v[13], v[12], v[11], v[10], v[9], v[8], v[7], v[6], v[5], v[4], v[3], v[2], v[1], v[0]))
  }

  /// Each lane takes the next one's value, and the last the first's.
  @inline(__always) var movedLeft: Lanes {
    let v = vector
    return Lanes(
      SIMD16(v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], v[9], v[10], v[11], v[12], v[13], v[14], v[15], v[0]))
  }

  /// The upper half of each lane, in both of its halves.
  @inline(__always) var upperHalvesDoubled: Halves {
    let (_, upper) = Builtin.deinterleave_Vec32xInt16(halves.raw, halves.raw)
    return Halves(raw: Builtin.interleave_Vec32xInt16(upper, upper).0)
  }

  /// The even and the odd lanes of this vector followed by `next`.
  @inline(__always) func deinterleaved(with next: Lanes) -> (even: Lanes, odd: Lanes) {
    let (even, odd) = Builtin.deinterleave_Vec16xInt32(raw, next.raw)
    return (Lanes(raw: even), Lanes(raw: odd))
  }

  /// The pixel at each of these indices into `pixels`, and the pixel after it.
  @inline(__always) func gatherPairs(from pixels: UnsafeRawPointer) -> (left: Lanes, right: Lanes) {
    let index = vector
    @inline(__always) func pair(_ lane: Int) -> UInt64 {
      let offset = 4 &* Int(truncatingIfNeeded: UInt32(truncatingIfNeeded: index[lane]))
      return pixels.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
    }
    @inline(__always) func eight(from n: Int) -> Lanes {
      let pairs = SIMD8(
        pair(n), pair(n + 1), pair(n + 2), pair(n + 3), pair(n + 4), pair(n + 5), pair(n + 6), pair(n + 7))
      return Lanes(raw: Builtin.bitcast_Vec8xInt64_Vec16xInt32(pairs._storage._value))
    }
    let (left, right) = eight(from: 0).deinterleaved(with: eight(from: 8))
    return (left, right)
  }
}

/// Thirty-two unsigned 16-bit lanes: two channels of each pixel in a row.
struct Halves {
  var raw: Builtin.Vec32xInt16

  @inline(__always) init(raw: Builtin.Vec32xInt16) { self.raw = raw }
  /// The low 16 bits of `value` in every half. Multiplying by 0x10001 copies them to the upper half of a lane.
  @inline(__always) init(_ value: Int) { self = Lanes((value & 0xFFFF) &* 0x10001).halves }
  @inline(__always) var lanes: Lanes { Lanes(raw: Builtin.bitcast_Vec32xInt16_Vec16xInt32(raw)) }

  @inline(__always) static func + (a: Halves, b: Halves) -> Halves {
    Halves(raw: Builtin.add_Vec32xInt16(a.raw, b.raw))
  }
  @inline(__always) static func - (a: Halves, b: Halves) -> Halves {
    Halves(raw: Builtin.sub_Vec32xInt16(a.raw, b.raw))
  }
  @inline(__always) static func * (a: Halves, b: Halves) -> Halves {
    Halves(raw: Builtin.mul_Vec32xInt16(a.raw, b.raw))
  }
  @inline(__always) static func & (a: Halves, b: Halves) -> Halves {
    Halves(raw: Builtin.and_Vec32xInt16(a.raw, b.raw))
  }
  @inline(__always) static func | (a: Halves, b: Halves) -> Halves { Halves(raw: Builtin.or_Vec32xInt16(a.raw, b.raw)) }
  @inline(__always) static func ^ (a: Halves, b: Halves) -> Halves { (a.lanes ^ b.lanes).halves }
  @inline(__always) static func << (a: Halves, n: Int) -> Halves {
    Halves(raw: Builtin.shl_Vec32xInt16(a.raw, Halves(n).raw))
  }
  @inline(__always) static func >> (a: Halves, n: Int) -> Halves {
    Halves(raw: Builtin.lshr_Vec32xInt16(a.raw, Halves(n).raw))
  }

  @inline(__always) func min(_ other: Halves) -> Halves { Halves(raw: Builtin.int_umin_Vec32xInt16(raw, other.raw)) }
  /// The difference, which stops at zero.
  @inline(__always) func less(_ other: Halves) -> Halves {
    Halves(raw: Builtin.int_usub_sat_Vec32xInt16(raw, other.raw))
  }

  /// The upper 16 bits of the product. `other` must be a constant or change with each use: if LLVM can widen it outside
  /// a loop, it no longer finds the single instruction.
  @inline(__always) func highProduct(_ other: Halves) -> Halves {
    let product = Builtin.mul_Vec32xInt32(
      Builtin.zext_Vec32xInt16_Vec32xInt32(raw), Builtin.zext_Vec32xInt16_Vec32xInt32(other.raw))
    let shifted = Builtin.lshr_Vec32xInt32(product, Builtin.zext_Vec32xInt16_Vec32xInt32(Halves(16).raw))
    return Halves(raw: Builtin.trunc_Vec32xInt32_Vec32xInt16(shifted))
  }

  /// Computes (a · 256 + 128 + (b − a) · weight) / 256 for bytes, which is `weight` / 256 of the way to `other`.
  @inline(__always) func interpolated(to other: Halves, weight: Halves) -> Halves {
    #if AVX2 && arch(x86_64)
      // Both factors are negated, since a weight of 256 becomes 2¹⁵, which fits only as a negative number.
      self + (self - other).roundedProduct(weight * Halves(-128))
    #else
      // The difference wraps, and the sum unwraps it.
      ((self << 8) + Halves(128) + (other - self) * weight) >> 8
    #endif
  }

  /// The quotient, rounded to nearest, for values up to 255². Both forms compute (x + 128) · 257 / 2¹⁶.
  @inline(__always) var dividedBy255: Halves {
    let biased = self + Halves(128)
    #if arch(x86_64)
      return biased.highProduct(Halves(257))
    #else
      return (biased + (biased >> 8)) >> 8
    #endif
  }
}

/// Sixteen unsigned bytes: one row of a tile's coverage.
struct Bytes {
  var raw: Builtin.Vec16xInt8

  @inline(__always) init(raw: Builtin.Vec16xInt8) { self.raw = raw }
  @inline(__always) init(_ value: Int) { self = Lanes(value).lowBytes }
  @inline(__always) init(loading address: UnsafeRawPointer) {
    raw = address.loadUnaligned(as: SIMD16<UInt8>.self)._storage._value
  }

  @inline(__always) func store(to address: UnsafeMutableRawPointer) {
    var vector = SIMD16<UInt8>()
    vector._storage._value = raw
    address.storeBytes(of: vector, as: SIMD16<UInt8>.self)
  }

  @inline(__always) func min(_ other: Bytes) -> Bytes { Bytes(raw: Builtin.int_umin_Vec16xInt8(raw, other.raw)) }
  @inline(__always) func max(_ other: Bytes) -> Bytes { Bytes(raw: Builtin.int_umax_Vec16xInt8(raw, other.raw)) }
  /// The sum, which stops at 255.
  @inline(__always) func plus(_ other: Bytes) -> Bytes { Bytes(raw: Builtin.int_uadd_sat_Vec16xInt8(raw, other.raw)) }
  /// The difference, which stops at zero.
  @inline(__always) func less(_ other: Bytes) -> Bytes { Bytes(raw: Builtin.int_usub_sat_Vec16xInt8(raw, other.raw)) }
  @inline(__always) var isAllZero: Bool { UInt8(Builtin.int_vector_reduce_or_Vec16xInt8(raw)) == 0 }
  @inline(__always) var isAll255: Bool { UInt8(Builtin.int_vector_reduce_and_Vec16xInt8(raw)) == 255 }
}
