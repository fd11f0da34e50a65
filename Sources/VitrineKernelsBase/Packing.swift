// Turns the compositor's pixels into a framebuffer's words.

import VitrineKernels

@inline(never) func pack(_ block: Block, for scanout: Scanout, into output: Plane) {
  guard !scanout.isNativeFormat else {
    return block.sweep(into: output) { address, _ in
      block.isMirrored ? Lanes(loading: address).reversed : Lanes(loading: address)
    } store: {
      $0.store(to: $1)
    }
  }
  withRoom(for: 4, of: Levels.self) {
    reduce(block, for: scanout, by: Dither(in: $0, bits: scanout.bits, x: block.x, y: block.y), into: output)
  }
}

@inline(__always) private func reduce(_ block: Block, for scanout: Scanout, by dither: Dither, into output: Plane) {
  let fields = Fields(shifts: scanout.shifts, bits: scanout.bits)
  @inline(__always) func levels(at address: UnsafeRawPointer, row: Int) -> Levels {
    let pixels = Pixels(loading: address)
    return dither.levels(of: block.isMirrored ? pixels.reversed : pixels, bits: fields.bits, row: row)
  }
  let size = scanout.bytesPerPixel
  if size > 2 {
    block.sweep(into: output) {
      levels(at: $0, row: $1).packed(fields)
    } store: {
      size == 4 ? $0.store(to: $1) : $0.storeLowTriples(to: $1)
    }
  } else if fields.shifts == (11, 5, 0) && fields.bits == (5, 6, 5) && !block.isMirrored {
    // Most small panels take RGB565, so the loop is compiled once more with its numbers as constants.
    block.sweep(into: output) {
      dither.levels(of: Pixels(loading: $0), bits: (5, 6, 5), row: $1).rgb565
    } store: {
      $0.store(to: $1)
    }
  } else {
    block.sweep(into: output) {
      levels(at: $0, row: $1).packedInShorts(fields)
    } store: {
      $0.store(to: $1)
    }
  }
}

/// A channel of n bits becomes ⌊(value · (2ⁿ − 1) + threshold) / 255⌋, which leaves 8-bit channels as they are.
/// Thresholds come from the 4x4 Bayer matrix.
///
/// That equals the upper n bits of the 16 in value · factor + bias. The factor is 2¹⁶⁻ⁿ(2ⁿ − 1) / 255 and the bias is
/// 2¹⁶⁻ⁿ · threshold / 255, both rounded up. Together the roundings add less than the 2¹⁶⁻ⁿ / 255 that separates one
/// true sum from the next.
private struct Dither {
  /// The biases of four rows, from the first.
  private let biases: UnsafeMutablePointer<Levels>

  /// (`x`, `y`) is a tile's top left pixel in the framebuffer.
  @inline(__always) init(in room: UnsafeMutablePointer<Levels>, bits: (Int, Int, Int), x: Int, y: Int) {
    // A pixel's rank in the matrix, from 0 to 15, has these bits from the top: bit 0 of x ^ y, bit 0 of y, bit 1 of
    // x ^ y, and bit 1 of y. Its threshold is 16 · rank + 8, which is held here in both bytes.
    let columns = Lanes(x) + Lanes.indices
    let ranks = ((columns & Lanes(1)) << 3) | (columns & Lanes(2))
    let thresholds = Levels.Part(lowerHalvesOf: ranks * Lanes(0x1010) + Lanes(0x0808))
    let scales = Levels(red: 0x10000 &>> bits.0, green: 0x10000 &>> bits.1, blue: 0x10000 &>> bits.2)
    @inline(__always) func bias(y: Int) -> Levels {
      let flips = Levels.Part((y & 1) &* 0xC0C0 | (y & 2) &* 0x1818)
      return Levels(thresholds ^ flips).highProduct(scales) + Levels(Levels.Part(1))
    }
    repeating(4) { room[$0] = bias(y: y &+ $0) }
    biases = room
  }

  @inline(__always) func levels(of pixels: Pixels, bits: (Int, Int, Int), row: Int) -> Levels {
    let factors = Levels(red: 257 &- 256 &>> bits.0, green: 257 &- 256 &>> bits.1, blue: 257 &- 256 &>> bits.2)
    return pixels.multiplied(by: factors) + biases[row & 3]
  }
}

extension Lanes {
  /// Stores the low three bytes of each lane, with no gaps.
  @inline(__always) fileprivate func storeLowTriples(to address: UnsafeMutableRawPointer) {
    @inline(__always) func storeFour(from first: Int) {
      @inline(__always) func triple(_ lane: Int) -> UInt64 {
        UInt64(truncatingIfNeeded: self[first &+ lane] & 0xFFFFFF)
      }
      address.storeBytes(of: triple(0) | triple(1) &<< 24 | triple(2) &<< 48, toByteOffset: 3 &* first, as: UInt64.self)
      let rest = UInt32(truncatingIfNeeded: triple(2) &>> 16 | triple(3) &<< 8)
      address.storeBytes(of: rest, toByteOffset: 3 &* first &+ 8, as: UInt32.self)
    }
    storeFour(from: 0)
    storeFour(from: 4)
    storeFour(from: 8)
    storeFour(from: 12)
  }
}
