// Blurs sixteen columns at a time with a running sum, so the cost does not depend on the radius. The result is written
// transposed, and a second call then blurs the other way.

import VitrineKernels

func blurColumns(_ box: BlurBox, _ source: ByteBlock, _ output: ByteBlock, _ scratch: UnsafeMutableRawPointer) {
  // The scratch holds two lines of vectors, each with zeros before and after it. Values have 7 fraction bits.
  let height = source.height
  let margin = box.radius &+ 1
  let lineLength = height &+ 2 &* margin
  repeating(2 &* lineLength) { Lanes(0).store(to: scratch + 64 &* $0) }
  let first = scratch + 64 &* margin
  let second = scratch + 64 &* (lineLength &+ margin)

  @inline(__always) func pass(from input: UnsafeRawPointer, to result: UnsafeMutableRawPointer) {
    var sum = Lanes(0)
    repeating(margin) { sum = sum + Lanes(loading: input + 64 &* $0) }
    repeating(height) { row in
      let before = Lanes(loading: input + 64 &* (row &- margin))
      let after = Lanes(loading: input + 64 &* (row &+ margin))
      let total = sum * Lanes(box.weight) + (before + after) * Lanes(box.endWeight) + Lanes(1 << 15)
      total.unsignedShiftRight(16).store(to: result + 64 &* row)
      sum = sum + (after - Lanes(loading: input + 64 &* (row &- box.radius)))
    }
  }

  repeating(source.width &>> 4) { column in
    repeating(height) { row in
      (Lanes(Bytes(loading: source.base + (row &* source.pitch &+ 16 &* column))) << 7).store(to: first + 64 &* row)
    }
    pass(from: first, to: second)
    pass(from: second, to: first)
    pass(from: first, to: second)
    repeating(height &>> 4) { tile in
      var square = Square()
      repeating(Tile.side) { square[$0] = (Lanes(loading: second + 64 &* (16 &* tile &+ $0)) + Lanes(64)) >> 7 }
      square.transpose()
      repeating(Tile.side) {
        square[$0].lowBytes.store(to: output.base + ((16 &* column &+ $0) &* output.pitch &+ 16 &* tile))
      }
    }
  }
}
