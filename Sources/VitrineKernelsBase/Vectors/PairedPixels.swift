// The layout for every processor but ARM's: blue and red share a lane, and so do green and alpha.

#if !(arch(arm64) || arch(arm))
  /// A row of premultiplied pixels. It holds two forms of them, and the compiler drops whichever goes unused.
  struct Pixels {
    private var packed: Lanes
    private var channels: Channels

    @inline(__always) init(_ packed: Lanes) {
      self.packed = packed
      channels = Channels(packed)
    }

    @inline(__always) private init(_ channels: Channels) {
      packed = channels.pixels
      self.channels = channels
    }

    @inline(__always) init(loading address: UnsafeRawPointer) { self.init(Lanes(loading: address)) }
    @inline(__always) func store(to address: UnsafeMutableRawPointer) { packed.store(to: address) }

    /// The pixel at each index, and the pixel after it. The indices are below 31 and rise by at most 2. All 32 pixels
    /// may be read.
    @inline(__always) static func nearPairs(at indices: Lanes, from pixels: UnsafeRawPointer) -> (Pixels, Pixels) {
      #if (AVX2 || AVX512) && arch(x86_64)
        let (left, right) = indices.gatherNearPairs(from: pixels)
      #else
        let (left, right) = indices.gatherPairs(from: pixels)
      #endif
      return (Pixels(left), Pixels(right))
    }

    @inline(__always) var alphas: Shares { Shares(halves: packed.alphas) }
    @inline(__always) var reversed: Pixels { Pixels(packed.reversed) }
    /// The same pixels, which must be opaque. Knowing that can save work on their alpha.
    @inline(__always) var knownOpaque: Pixels { self }
    /// Clears the pixels whose lanes are 0. The other lanes have all bits set.
    @inline(__always) func masked(by mask: Lanes) -> Pixels { Pixels(packed & mask) }

    /// The sum of each channel, which stops at 255.
    @inline(__always) func plus(_ other: Pixels) -> Pixels { Pixels(packed.plusEachByte(other.packed)) }
    @inline(__always) func scaled(by shares: Shares) -> Pixels { Pixels(channels.scaled(by: shares.halves)) }
    @inline(__always) func multiplied(by factors: Levels) -> Levels {
      Levels(channels.blueRed * factors.blueRed, channels.greenAlpha * factors.greenAlpha)
    }
    @inline(__always) func interpolated(to other: Pixels, weights: Weights) -> Pixels {
      Pixels(channels.interpolated(to: other.channels, weight: weights.halves))
    }
  }

  /// A share of each pixel, out of 255.
  struct Shares {
    fileprivate var halves: Halves

    @inline(__always) fileprivate init(halves: Halves) { self.halves = halves }
    @inline(__always) init(_ value: Int) { halves = Halves(value) }
    @inline(__always) init(_ bytes: Bytes) { halves = (Lanes(bytes) << 16).upperHalvesDoubled }

    @inline(__always) var rest: Shares { Shares(halves: Halves(255) - halves) }
    /// The limit changes no value. It stops LLVM merging the division with a later shift, which takes a dozen
    /// instructions.
    @inline(__always) func scaled(by other: Shares) -> Shares {
      Shares(halves: (halves * other.halves).dividedBy255.min(Halves(255)))
    }
  }

  /// How far each pixel goes towards another, out of 256.
  struct Weights {
    fileprivate var halves: Halves

    /// `value` is below 256.
    @inline(__always) init(_ value: Int) { halves = Halves(value) }
    @inline(__always) init(_ lanes: Lanes) { halves = lanes.doubled }
    /// Adding the top bit turns a share out of 255 into one out of 256.
    @inline(__always) init(_ shares: Shares) { halves = shares.halves + (shares.halves >> 7) }
  }

  /// A row of pixels with 16 bits for each channel.
  struct Levels {
    /// One value for each pixel.
    typealias Part = Halves

    fileprivate var blueRed, greenAlpha: Halves

    @inline(__always) fileprivate init(_ blueRed: Halves, _ greenAlpha: Halves) {
      self.blueRed = blueRed
      self.greenAlpha = greenAlpha
    }
    /// The same values for every pixel, with the first of each pair in the lower half.
    @inline(__always) init(blueRed: UInt32, greenAlpha: UInt32) {
      self.init(Lanes(bits: blueRed).halves, Lanes(bits: greenAlpha).halves)
    }
    /// The same value in each channel of a pixel.
    @inline(__always) init(_ part: Part) { self.init(part, part) }
    @inline(__always) init(_ shares: Shares) { self.init(shares.halves) }

    /// Whether the second factor of `highProduct` has to be read from memory for each use.
    @inline(__always) static var needsFreshFactors: Bool { true }

    @inline(__always) func combined(with other: Levels, _ combine: (Part, Part) -> Part) -> Levels {
      Levels(combine(blueRed, other.blueRed), combine(greenAlpha, other.greenAlpha))
    }
    @inline(__always) func highProduct(_ other: Levels) -> Levels { combined(with: other) { $0.highProduct($1) } }

    /// Takes `other` for the pixels whose lane of `values` is at least that of `bound`.
    @inline(__always) func replaced(by other: Levels, where values: Lanes, reach bound: Lanes) -> Levels {
      combined(with: other) { values.whereBelow(bound, $0.lanes, $1.lanes).halves }
    }

    /// Each pixel's alpha, in all its channels.
    @inline(__always) var alphas: Levels { Levels(greenAlpha.lanes.upperHalvesDoubled) }
    @inline(__always) var colors: (red: Lanes, green: Lanes, blue: Lanes) {
      (blueRed.lanes.unsignedShiftRight(16), greenAlpha.lanes & Lanes(0xFFFF), blueRed.lanes & Lanes(0xFFFF))
    }
    @inline(__always) var highBytes: Pixels { Pixels(((blueRed >> 8) | (greenAlpha & Halves(0xFF00))).lanes) }
    /// Does what `packed` does, for words of 16 bits.
    @inline(__always) func packedInShorts(_ fields: Fields) -> Shorts { Shorts(lowerHalvesOf: packed(fields)) }
    @inline(__always) var rgb565: Shorts { packedInShorts(Fields(shifts: (11, 5, 0), bits: (5, 6, 5))) }
  }

  extension Halves {
    @inline(__always) init(lowerHalvesOf lanes: Lanes) { self = (lanes << 16).upperHalvesDoubled }
    @inline(__always) init(upperHalvesOf lanes: Lanes) { self = lanes.upperHalvesDoubled }
  }
#endif
