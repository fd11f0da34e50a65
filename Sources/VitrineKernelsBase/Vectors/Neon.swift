// NEON's instructions that LLVM does not find by itself, under one name for arm64 and for ARMv7. Each takes whole rows,
// and is issued once for each register of them.

#if arch(arm64) || arch(arm)
  import Builtin
  import VitrineKernels
  import _Builtin_intrinsics.arm.neon

  enum Neon {
    /// Four channels, in the order in which a pixel's bytes are in memory.
    typealias Planes = (Bytes, Bytes, Bytes, Bytes)
    private typealias Quarters = (int32x4_t, int32x4_t, int32x4_t, int32x4_t)

    @inline(__always) static func loadPlanes(from address: UnsafeRawPointer) -> Planes {
      #if arch(arm64)
        let (a, b, c, d) = Builtin.int_aarch64_neon_ld4_Vec16xInt8_RawPointer(address._rawValue)
      #else
        let (a, b, c, d) = Builtin.int_arm_neon_vld4_Vec16xInt8_RawPointer(address._rawValue, Int32(1)._value)
      #endif
      return (Bytes(raw: a), Bytes(raw: b), Bytes(raw: c), Bytes(raw: d))
    }

    @inline(__always) static func store(_ planes: Planes, to address: UnsafeMutableRawPointer) {
      let (a, b, c, d) = (planes.0.raw, planes.1.raw, planes.2.raw, planes.3.raw)
      #if arch(arm64)
        Builtin.int_aarch64_neon_st4_Vec16xInt8_RawPointer(a, b, c, d, address._rawValue)
      #else
        Builtin.int_arm_neon_vst4_RawPointer_Vec16xInt8(address._rawValue, a, b, c, d, Int32(1)._value)
      #endif
    }

    /// The byte at each index into `low` followed by `high`.
    @inline(__always) static func lookUp(_ indices: Bytes, in low: Bytes, _ high: Bytes) -> Bytes {
      #if arch(arm64)
        return Bytes(raw: Builtin.int_aarch64_neon_tbl2_Vec16xInt8(low.raw, high.raw, indices.raw))
      #else
        let table = unsafeBitCast((low, high), to: uint8x8x4_t.self)
        return join(vtbl4_u8(table, split(indices).0), vtbl4_u8(table, split(indices).1))
      #endif
    }

    @inline(__always) static func product(_ a: Bytes, _ b: Bytes) -> Shorts {
      join(vmull_u8(split(a).0, split(b).0), vmull_u8(split(a).1, split(b).1))
    }

    @inline(__always) static func sum(_ a: Bytes, _ b: Bytes) -> Shorts {
      join(vaddl_u8(split(a).0, split(b).0), vaddl_u8(split(a).1, split(b).1))
    }

    /// Signed shorts, which stop at the ends of their range.
    @inline(__always) static func saturatingShift(_ values: Shorts, left: Int16) -> Shorts {
      each(values, values) { x, _ in vreinterpretq_u16_s16(vqshlq_s16(vreinterpretq_s16_u16(x), vdupq_n_s16(left))) }
    }

    /// The signed product over 2³¹, rounded down.
    @inline(__always) static func fractionProduct(_ a: Lanes, _ b: Lanes) -> Lanes {
      let x = unsafeBitCast(a, to: Quarters.self)
      let y = unsafeBitCast(b, to: Quarters.self)
      let products = (vqdmulhq_s32(x.0, y.0), vqdmulhq_s32(x.1, y.1), vqdmulhq_s32(x.2, y.2), vqdmulhq_s32(x.3, y.3))
      return unsafeBitCast(products, to: Lanes.self)
    }

    /// Columns `first` to `first` + 3 of sixteen rows of lanes.
    @inline(__always) static func columns(from first: Int, of rows: Plane) -> (Lanes, Lanes, Lanes, Lanes) {
      @inline(__always) func block(top: Int) -> Quarters {
        @inline(__always) func load(_ index: Int) -> int32x4_t {
          rows[0, top &+ index].loadUnaligned(fromByteOffset: 4 &* first, as: int32x4_t.self)
        }
        let even = vzipq_s32(load(0), load(2)).val
        let odd = vzipq_s32(load(1), load(3)).val
        let left = vzipq_s32(even.0, odd.0).val
        let right = vzipq_s32(even.1, odd.1).val
        return (left.0, left.1, right.0, right.1)
      }
      @inline(__always) func lanes(_ quarters: Quarters) -> Lanes { unsafeBitCast(quarters, to: Lanes.self) }
      let (a, b, c, d) = (block(top: 0), block(top: 4), block(top: 8), block(top: 12))
      return (
        lanes((a.0, b.0, c.0, d.0)), lanes((a.1, b.1, c.1, d.1)), lanes((a.2, b.2, c.2, d.2)),
        lanes((a.3, b.3, c.3, d.3))
      )
    }

    /// The signed product over 2¹⁵, rounded down.
    @inline(__always) static func fractionProduct(_ a: Shorts, _ b: Shorts) -> Shorts {
      each(a, b) { vreinterpretq_u16_s16(vqdmulhq_s16(vreinterpretq_s16_u16($0), vreinterpretq_s16_u16($1))) }
    }

    /// The signed product over 2¹⁵, rounded to nearest, with halves going up.
    @inline(__always) static func roundedFractionProduct(_ a: Shorts, _ b: Shorts) -> Shorts {
      each(a, b) { vreinterpretq_u16_s16(vqrdmulhq_s16(vreinterpretq_s16_u16($0), vreinterpretq_s16_u16($1))) }
    }

    /// The quotient, rounded to nearest, for values up to 255². It is (x + (x + 128) / 256 + 128) / 256.
    @inline(__always) static func dividedBy255(_ values: Shorts) -> Bytes {
      let (low, high) = split(values)
      let right = vdupq_n_s16(-8)
      return join(vraddhn_u16(low, vrshlq_u16(low, right)), vraddhn_u16(high, vrshlq_u16(high, right)))
    }

    /// The upper 5, 6 and 5 bits of the three, side by side. Each step shifts one in below the bits that are kept.
    @inline(__always) static func rgb565(_ red: Shorts, _ green: Shorts, _ blue: Shorts) -> Shorts {
      @_transparent func insert(_ new: uint16x8_t, into old: uint16x8_t, keeping bits: Int32) -> uint16x8_t {
        var result = old
        #if arch(arm64)
          result._storage._value = Builtin.int_aarch64_neon_vsri_Vec8xInt16(
            old._storage._value, new._storage._value, bits._value)
        #else
          let shifts = vdupq_n_s16(Int16(truncatingIfNeeded: 0 &- bits))
          result._storage._value = Builtin.int_arm_neon_vshiftins_Vec8xInt16(
            old._storage._value, new._storage._value, shifts._storage._value)
        #endif
        return result
      }
      return each(each(red, green) { insert($1, into: $0, keeping: 5) }, blue) { insert($1, into: $0, keeping: 11) }
    }

    /// The lanes, held to the range of a signed short.
    @inline(__always) static func narrowed(_ lanes: Lanes) -> Shorts {
      let (a, b, c, d) = unsafeBitCast(lanes, to: Quarters.self)
      let halves = (vcombine_s16(vqmovn_s32(a), vqmovn_s32(b)), vcombine_s16(vqmovn_s32(c), vqmovn_s32(d)))
      return unsafeBitCast(halves, to: Shorts.self)
    }

    /// The signed shorts, held to 0...255.
    @inline(__always) static func narrowed(_ shorts: Shorts) -> Bytes {
      let (low, high) = unsafeBitCast(shorts, to: (int16x8_t, int16x8_t).self)
      return join(vqmovun_s16(low), vqmovun_s16(high))
    }

    @inline(__always) private static func each(_ a: Shorts, _ b: Shorts, _ body: (uint16x8_t, uint16x8_t) -> uint16x8_t)
      -> Shorts
    {
      join(body(split(a).0, split(b).0), body(split(a).1, split(b).1))
    }
    @inline(__always) private static func split(_ bytes: Bytes) -> (uint8x8_t, uint8x8_t) {
      let whole = unsafeBitCast(bytes, to: uint8x16_t.self)
      return (vget_low_u8(whole), vget_high_u8(whole))
    }
    @inline(__always) private static func split(_ shorts: Shorts) -> (uint16x8_t, uint16x8_t) {
      unsafeBitCast(shorts, to: (uint16x8_t, uint16x8_t).self)
    }
    @inline(__always) private static func join(_ low: uint8x8_t, _ high: uint8x8_t) -> Bytes {
      unsafeBitCast(vcombine_u8(low, high), to: Bytes.self)
    }
    @inline(__always) private static func join(_ low: uint16x8_t, _ high: uint16x8_t) -> Shorts {
      unsafeBitCast((low, high), to: Shorts.self)
    }
  }
#endif
