// Instructions of AVX2 and AVX-512 that LLVM does not find by itself.
import Builtin

#if AVX512 && arch(x86_64)
  extension Lanes {
    /// Does what `gatherPairs` does, for indices below 31, where all 32 pixels may be read.
    @inline(__always) func gatherNearPairs(from pixels: UnsafeRawPointer) -> (left: Lanes, right: Lanes) {
      let low = Lanes(loading: pixels).raw
      let high = Lanes(loading: pixels + 64).raw
      return (
        Lanes(raw: Builtin.int_x86_avx512_vpermi2var_d_512(low, raw, high)),
        Lanes(raw: Builtin.int_x86_avx512_vpermi2var_d_512(low, (self + Lanes(1)).raw, high))
      )
    }
  }
#elseif AVX2 && arch(x86_64)
  extension Lanes {
    /// Does what `gatherPairs` does, for indices below 31 that rise by at most 2, where all 32 pixels may be read.
    ///
    /// Each four pairs then lie within eight pixels, and byte shuffles pick them from the first four and from the last.
    @inline(__always) func gatherNearPairs(from pixels: UnsafeRawPointer) -> (left: Lanes, right: Lanes) {
      let v = min(Lanes(24)).vector
      let starts = Lanes(
        SIMD16(v[0], v[0], v[0], v[0], v[4], v[4], v[4], v[4], v[8], v[8], v[8], v[8], v[12], v[12], v[12], v[12]))
      @inline(__always) func fours(_ offset: Int) -> Lanes {
        @inline(__always) func four(_ lane: Int) -> SIMD4<Int32> {
          pixels.loadUnaligned(fromByteOffset: 4 &* (starts[lane] &+ offset), as: SIMD4<Int32>.self)
        }
        let (a, b, c, d) = (four(0), four(4), four(8), four(12))
        return Lanes(SIMD16(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w))
      }
      @inline(__always) func picked(_ indices: Lanes) -> Lanes {
        // Adding 0x70 sets the top bit of each byte's number from 16 on. The exclusive or sets it for the others.
        let first = (indices - starts) * Lanes(0x0404_0404) + Lanes(0x7372_7170)
        let last = first ^ Lanes(0xF0F0_F0F0)
        return fours(0).shufflingBytes(by: first) | fours(4).shufflingBytes(by: last)
      }
      return (picked(self), picked(self + Lanes(1)))
    }

    /// Each byte of `numbers` picks one of the 16 bytes of its own four lanes, or gives zero if its top bit is set.
    @inline(__always) private func shufflingBytes(by numbers: Lanes) -> Lanes {
      let (a, b) = unsafeBitCast(self, to: (Builtin.Vec32xInt8, Builtin.Vec32xInt8).self)
      let (c, d) = unsafeBitCast(numbers, to: (Builtin.Vec32xInt8, Builtin.Vec32xInt8).self)
      return unsafeBitCast((Builtin.int_x86_avx2_pshuf_b(a, c), Builtin.int_x86_avx2_pshuf_b(b, d)), to: Lanes.self)
    }
  }

  extension Halves {
    /// The signed product over 2¹⁵, rounded to nearest.
    @inline(__always) func roundedProduct(_ other: Halves) -> Halves {
      let (a, b) = unsafeBitCast(self, to: (Builtin.Vec16xInt16, Builtin.Vec16xInt16).self)
      let (c, d) = unsafeBitCast(other, to: (Builtin.Vec16xInt16, Builtin.Vec16xInt16).self)
      return unsafeBitCast(
        (Builtin.int_x86_avx2_pmul_hr_sw(a, c), Builtin.int_x86_avx2_pmul_hr_sw(b, d)), to: Halves.self)
    }
  }
#endif
