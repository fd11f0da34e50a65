// The layout for ARM: a register for each channel. NEON parts the channels as it loads and joins them as it stores, and
// widens and narrows as it computes. PairedPixels.swift describes the operations.

#if arch(arm64) || arch(arm)
  import Builtin

  struct Pixels {
    fileprivate var blue, green, red, alpha: Bytes

    @inline(__always) fileprivate init(_ planes: Neon.Planes) { (blue, green, red, alpha) = planes }

    @inline(__always) init(_ packed: Lanes) {
      typealias Registers = (Builtin.Vec16xInt8, Builtin.Vec16xInt8, Builtin.Vec16xInt8, Builtin.Vec16xInt8)
      let (a, b, c, d) = unsafeBitCast(packed, to: Registers.self)
      let first = Builtin.deinterleave_Vec16xInt8(a, b)
      let second = Builtin.deinterleave_Vec16xInt8(c, d)
      let (blue, red) = Builtin.deinterleave_Vec16xInt8(first.0, second.0)
      let (green, alpha) = Builtin.deinterleave_Vec16xInt8(first.1, second.1)
      self.init((Bytes(raw: blue), Bytes(raw: green), Bytes(raw: red), Bytes(raw: alpha)))
    }

    @inline(__always) init(loading address: UnsafeRawPointer) { self.init(Neon.loadPlanes(from: address)) }
    @inline(__always) func store(to address: UnsafeMutableRawPointer) {
      Neon.store((blue, green, red, alpha), to: address)
    }

    @inline(__always) static func nearPairs(at indices: Lanes, from pixels: UnsafeRawPointer) -> (Pixels, Pixels) {
      let low = Pixels(loading: pixels)
      let high = Pixels(loading: pixels + 64)
      let left = indices.lowBytes
      let right = left.plus(Bytes(1))
      return (
        low.combined(with: high) { Neon.lookUp(left, in: $0, $1) },
        low.combined(with: high) { Neon.lookUp(right, in: $0, $1) }
      )
    }

    @inline(__always) private func combined(with other: Pixels, _ combine: (Bytes, Bytes) -> Bytes) -> Pixels {
      Pixels(
        (combine(blue, other.blue), combine(green, other.green), combine(red, other.red), combine(alpha, other.alpha)))
    }
    @inline(__always) private func map(_ change: (Bytes) -> Bytes) -> Pixels {
      Pixels((change(blue), change(green), change(red), change(alpha)))
    }

    @inline(__always) var alphas: Shares { Shares(alpha) }
    @inline(__always) var reversed: Pixels { map { Lanes($0).reversed.lowBytes } }
    @inline(__always) var knownOpaque: Pixels { Pixels((blue, green, red, Bytes(255))) }
    @inline(__always) func masked(by mask: Lanes) -> Pixels { map { $0.min(mask.lowBytes) } }

    @inline(__always) func plus(_ other: Pixels) -> Pixels { combined(with: other) { $0.plus($1) } }
    @inline(__always) func scaled(by shares: Shares) -> Pixels { map { Shares($0).scaled(by: shares).bytes } }

    @inline(__always) func multiplied(by factors: Levels) -> Levels {
      Levels(RegisterPair(blue), RegisterPair(green), RegisterPair(red), RegisterPair(alpha)).combined(with: factors) {
        $0 * $1
      }
    }

    @inline(__always) func interpolated(to other: Pixels, weights: Weights) -> Pixels {
      combined(with: other) {
        let change = Neon.roundedFractionProduct(Shorts($1) - Shorts($0), weights.fractions)
        return Bytes(raw: Builtin.add_Vec16xInt8($0.raw, change.lowBytes.raw))
      }
    }
  }

  struct Shares {
    fileprivate var bytes: Bytes

    @inline(__always) init(_ value: Int) { bytes = Bytes(value) }
    @inline(__always) init(_ bytes: Bytes) { self.bytes = bytes }

    @inline(__always) var rest: Shares { Shares(Bytes(255).less(bytes)) }
    @inline(__always) func scaled(by other: Shares) -> Shares {
      Shares(Neon.dividedBy255(Neon.product(bytes, other.bytes)))
    }
  }

  struct Weights {
    /// The weights with 15 fraction bits. A whole one saturates, which changes no product with a difference of bytes.
    fileprivate var fractions: Shorts

    @inline(__always) init(_ value: Int) { fractions = Shorts(value &<< 7) }
    @inline(__always) init(_ lanes: Lanes) { fractions = Neon.saturatingShift(Shorts(lowerHalvesOf: lanes), left: 7) }
    @inline(__always) init(_ shares: Shares) {
      let topBits = Bytes(raw: Builtin.lshr_Vec16xInt8(shares.bytes.raw, Bytes(7).raw))
      fractions = Neon.saturatingShift(Neon.sum(shares.bytes, topBits), left: 7)
    }
  }

  struct Levels {
    typealias Part = RegisterPair

    private var blue, green, red, alpha: Part

    @inline(__always) fileprivate init(_ blue: Part, _ green: Part, _ red: Part, _ alpha: Part) {
      self.blue = blue
      self.green = green
      self.red = red
      self.alpha = alpha
    }
    @inline(__always) init(blueRed: UInt32, greenAlpha: UInt32) {
      @inline(__always) func lower(_ pair: UInt32) -> Part { Part(Int(truncatingIfNeeded: pair)) }
      self.init(lower(blueRed), lower(greenAlpha), lower(blueRed &>> 16), lower(greenAlpha &>> 16))
    }
    @inline(__always) init(_ part: Part) { self.init(part, part, part, part) }
    @inline(__always) init(_ shares: Shares) { self.init(Part(shares.bytes)) }

    @inline(__always) static var needsFreshFactors: Bool { false }

    @inline(__always) func combined(with other: Levels, _ combine: (Part, Part) -> Part) -> Levels {
      Levels(
        combine(blue, other.blue), combine(green, other.green), combine(red, other.red), combine(alpha, other.alpha))
    }
    @inline(__always) func highProduct(_ other: Levels) -> Levels { combined(with: other) { $0.highProduct($1) } }

    @inline(__always) func replaced(by other: Levels, where values: Lanes, reach bound: Lanes) -> Levels {
      let kept = Part(lowerHalvesOf: values.whereBelow(bound, Lanes(-1), Lanes(0)))
      return combined(with: other) { $1 ^ (($0 ^ $1) & kept) }
    }

    @inline(__always) var alphas: Levels { Levels(alpha) }
    @inline(__always) var colors: (red: Lanes, green: Lanes, blue: Lanes) {
      (red.shorts.lanes, green.shorts.lanes, blue.shorts.lanes)
    }
    @inline(__always) var highBytes: Pixels {
      Pixels((blue.highBytes, green.highBytes, red.highBytes, alpha.highBytes))
    }

    @inline(__always) func packedInShorts(_ fields: Fields) -> Shorts {
      @inline(__always) func field(_ values: Part, bits: Int, shift: Int) -> Part {
        (values >> (16 &- bits &- shift)) & Part(((1 &<< bits) &- 1) &<< shift)
      }
      let words =
        field(red, bits: fields.bits.0, shift: fields.shifts.0)
        | field(green, bits: fields.bits.1, shift: fields.shifts.1)
        | field(blue, bits: fields.bits.2, shift: fields.shifts.2) | Part(fields.unusedBits)
      return words.shorts
    }
    @inline(__always) var rgb565: Shorts { Neon.rgb565(red.shorts, green.shorts, blue.shorts) }
  }
#endif
