import VitrineKernels

/// A row of pixels with each 8-bit channel in a 16-bit lane, which leaves room for a product.
struct Channels {
  var blueRed: Halves
  var greenAlpha: Halves

  @inline(__always) init(blueRed: Halves, greenAlpha: Halves) {
    self.blueRed = blueRed
    self.greenAlpha = greenAlpha
  }

  @inline(__always) init(_ pixels: Lanes) {
    self.init(blueRed: pixels.halves & Halves(255), greenAlpha: pixels.halves >> 8)
  }

  @inline(__always) var pixels: Lanes { (blueRed | (greenAlpha << 8)).lanes }

  /// Each channel times `factor` / 255.
  @inline(__always) func scaled(by factor: Halves) -> Channels {
    Channels(blueRed: (blueRed * factor).dividedBy255, greenAlpha: (greenAlpha * factor).dividedBy255)
  }

  /// Each channel `weight` / 256 of the way to `other`.
  @inline(__always) func interpolated(to other: Channels, weight: Halves) -> Channels {
    Channels(
      blueRed: blueRed.interpolated(to: other.blueRed, weight: weight),
      greenAlpha: greenAlpha.interpolated(to: other.greenAlpha, weight: weight))
  }
}

extension Lanes {
  /// Each lane's value, which fits 16 bits, in both of its halves.
  @inline(__always) var doubled: Halves { (self | (self << 16)).halves }

  /// Each pixel's alpha, in both of its halves.
  @inline(__always) var alphas: Halves { upperHalvesDoubled >> 8 }

  /// The byte of each pixel that starts at bit `shift`.
  @inline(__always) func channel(at shift: Int) -> Lanes { unsignedShiftRight(shift) & Lanes(255) }

  /// Coverage out of 256 as a byte.
  @inline(__always) var coverageBytes: Bytes {
    #if arch(arm64) || arch(arm)
      Shorts(saturating: self).saturatedBytes
    #else
      clamped(0, 255).lowBytes
    #endif
  }
}

extension Ramp {
  /// The values along one row of a tile, and the step to the next row. The first saturates at ±`limit`.
  @inline(__always) func row(x: Int, y: Int, limit: Int) -> (values: Lanes, step: Lanes) {
    let across = Lanes.indices * Lanes(bits: (perColumn &+ 0x8000) &>> 16)
    return (Lanes(value(x: x, y: y, limit: limit)) + across, Lanes(bits: (perRow &+ 0x8000) &>> 16))
  }
}

/// One tile of 32-bit values, on the stack.
struct Square {
  private var rows: InlineArray<16, Lanes>

  /// The zeros are a literal, because `init(repeating:)` is not inlined.
  @inline(__always) init() {
    let zero = Lanes(0)
    rows = [zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero]
  }

  @inline(__always) subscript(row: Int) -> Lanes {
    get { rows[unchecked: row] }
    set { rows[unchecked: row] = newValue }
  }
}

/// Writes each column of one tile of lanes as a row of another.
@inline(never) func transpose(_ source: Plane, into output: Plane) {
  #if arch(arm64) || arch(arm)
    // A whole tile would take 64 registers.
    repeating(4) { group in
      let columns = Neon.columns(from: 4 &* group, of: source)
      columns.0.store(to: output[0, 4 &* group])
      columns.1.store(to: output[0, 4 &* group &+ 1])
      columns.2.store(to: output[0, 4 &* group &+ 2])
      columns.3.store(to: output[0, 4 &* group &+ 3])
    }
  #else
    // Each round rotates the bits of a value's index by one, and four exchange its halves.
    @inline(__always) func unshuffled(_ square: Square) -> Square {
      var result = Square()
      for pair in 0..<8 {
        (result[pair], result[pair &+ 8]) = square[2 &* pair].deinterleaved(with: square[2 &* pair &+ 1])
      }
      return result
    }
    var square = Square()
    repeating(Tile.side) { square[$0] = Lanes(loading: source[0, $0]) }
    square = unshuffled(unshuffled(unshuffled(unshuffled(square))))
    repeating(Tile.side) { square[$0].store(to: output[0, $0]) }
  #endif
}

/// Lends `body` room on the stack for some values, of up to 1 KB in all. Unlike a variable, it is never cleared or copied.
@_transparent func withRoom<Value>(for count: Int, of type: Value.Type, _ body: (UnsafeMutablePointer<Value>) -> Void) {
  withUnsafeTemporaryAllocation(of: type, capacity: count) { body($0.baseAddress.unsafelyUnwrapped) }
}

/// Calls `body` with 0, 1 ... `count` − 1, without a range's checks.
@_transparent func repeating(_ count: Int, _ body: (Int) -> Void) {
  var index = 0
  while index < count {
    body(index)
    index &+= 1
  }
}
