// What the shading kernel takes. A *location* is a place along a gradient, with 20 fraction bits.

/// The stretch of a gradient between two stops.
public struct GradientBand: BitwiseCopyable {
  /// Blue, green, red and alpha, as levels up to 255 with 8 fraction bits.
  public typealias Shade = SIMD4<UInt16>

  /// How two channels change, with one in each half of a word. A channel is `low` + `range` · weight / 2¹⁶, where the
  /// weight's bits are flipped for one that falls. That takes one unsigned product.
  public struct Slopes: BitwiseCopyable {
    public var low: UInt32 = 0
    public var range: UInt32 = 0
    public var flip: UInt32 = 0

    @inlinable init(from: Shade, to: Shade, channels: (Int, Int)) {
      func add(_ from: UInt16, _ to: UInt16, shift: UInt32) {
        low |= UInt32(min(from, to)) << shift
        // The weight stops one short of 2¹⁶, and the extra 1 makes up for that.
        range |= (UInt32(max(from, to) - min(from, to)) + 1) << shift
        flip |= (to < from ? 0xFFFF : 0) << shift
      }
      add(from[channels.0], to[channels.0], shift: 0)
      add(from[channels.1], to[channels.1], shift: 16)
    }
  }

  public let start: Int32
  /// The distance from `start` at which the weight is full. It is the length, or up to one part in 2,000 more.
  public let reach: Int32
  /// The upper half of a distance times this is the weight.
  public let weightPerLocation: UInt32
  public let blueRed, greenAlpha: Slopes

  /// `length` is from 1 to 2²¹.
  @inlinable public init(start: Int, length: Int, from: Shade, to: Shade) {
    self.start = Int32(start)
    weightPerLocation = UInt32.max / UInt32(length)
    reach = Int32(UInt32.max / weightPerLocation)
    blueRed = Slopes(from: from, to: to, channels: (0, 2))
    greenAlpha = Slopes(from: from, to: to, channels: (1, 3))
  }
}

/// The circles of a radial gradient. The one at location t has the centre (t · `distance`, 0) and the radius
/// `radius` + t · `growth`. These three are within ±1, with 28 fraction bits.
public struct GradientCone {
  public var distance, radius, growth: Int64
  /// This is `distance`² − `growth`², with 32 fraction bits. Unless it is negative, the circles leave some of the plane
  /// unpainted.
  public var opening: Int64

  @inlinable public init(distance: Int64, radius: Int64, growth: Int64, opening: Int64) {
    self.distance = distance
    self.radius = radius
    self.growth = growth
    self.opening = opening
  }
}

/// A gradient in canvas space. The first and last bands extend outwards.
public struct GradientField {
  /// How a pixel's `u` and `v` give its location.
  public enum Kind {
    /// The location is `u`.
    case linear
    /// The location is the length of (`u`, `v`) times `radialGain`, plus `lean` if there is one. Leaning moves the
    /// circles apart, which is a quick way to a focus that is well inside them.
    case radial(lean: Ramp?)
    /// The location is the direction of (`u`, `v`), in turns from +u towards +v.
    case conic
    /// The location is that of the last of the cone's circles that passes through (`u`, `v`), times `period` / 2²⁰.
    case focal(GradientCone)
  }

  /// How locations outside 0...`period` are brought back into it.
  public enum Wrap {
    case never, repeating, reflecting
  }

  /// What the bands' colours are.
  public enum Alpha {
    /// Every pixel has alpha 255.
    case opaque
    case premultiplied
    /// The colours are multiplied by their alpha after they have been mixed.
    case straight
  }

  /// The factor by which CORDIC lengthens a vector, with 30 fraction bits.
  @inlinable public static var radialGain: Int { 1_768_195_363 }
  /// `u`, `v` and a lean saturate here.
  @inlinable public static var limit: Int { 1 << 28 }

  public var kind: Kind
  /// These have 20 fraction bits, and their steps are at most 2²³ a pixel.
  public var u, v: Ramp
  /// The bands are in order of `start`.
  public var bands: UnsafePointer<GradientBand>
  public var bandCount: Int
  public var alpha: Alpha
  public var wrap = Wrap.never
  /// This is at most 2²⁰, and a power of two if locations wrap.
  public var period = 1 << 20
  /// Whether colours are rounded by a pattern that is the same in every tile, and not to the nearest level.
  public var isDithered = false

  @inlinable public init(
    kind: Kind, u: Ramp, v: Ramp, bands: UnsafePointer<GradientBand>, bandCount: Int, alpha: Alpha
  ) {
    self.kind = kind
    self.u = u
    self.v = v
    self.bands = bands
    self.bandCount = bandCount
    self.alpha = alpha
  }
}
