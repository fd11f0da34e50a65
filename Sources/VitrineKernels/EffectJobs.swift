/// One byte of what a pixel holds.
public enum Component: UInt8 {
  case blue, green, red, alpha
  /// This is (54 red + 183 green + 19 blue) / 256, of the premultiplied colour.
  case luminance

  /// The position of a channel's lowest bit.
  @inlinable public var shift: Int { 8 &* Int(rawValue) }
}

/// A formula of W3C Compositing and Blending, by which a source's colours meet a backdrop's. The raw values are
/// those of the model's `BlendMode`, whose 0 is plain source-over.
public enum BlendFormula: UInt8 {
  case multiply = 1
  case screen, overlay, darken, lighten, colorDodge, colorBurn, hardLight, softLight, difference, exclusion
  case hue, saturation, color, luminosity, plusLighter
}

/// What is done along each column of a block of bytes. Everything outside the block counts as zero.
public enum ColumnFilter: Hashable {
  /// Three passes of a box.
  case blur(BlurBox)
  /// The highest value within a radius, or the lowest within a negative one. The radius has 8 fraction bits, and a
  /// fraction mixes the results of the whole radii on each side.
  case spread(radius: Int)

  /// How many rows beyond the block's ends one pass reads.
  @inlinable @inline(__always) public var margin: Int {
    switch self {
    case .blur(let box): box.radius &+ 1
    case .spread(let radius): (Int(truncatingIfNeeded: radius.magnitude) &+ 255) &>> 8
    }
  }

  /// The scratch that columns of this height need.
  @inlinable public func scratchBytes(height: Int) -> Int { 2 * 64 * (height + 2 * margin) }
}

/// A change to each pixel's straight colour. Pixels that are clear stay so.
public struct Recoloring {
  public enum Rule {
    /// Four rows of five numbers with 12 fraction bits, for red, green, blue and alpha. The four factors are within
    /// ±256, and the last number, in levels of 255, is within ±2¹⁷.
    case matrix
    /// The 256 outputs for each of red, green, blue and alpha.
    case tables
  }

  public var rule: Rule
  public var numbers: UnsafePointer<Int32>
  /// For each alpha, 255 / alpha with 15 fraction bits, rounded up. It is 0 for alpha 0.
  public var reciprocals: UnsafePointer<Int32>

  @inlinable public init(rule: Rule, numbers: UnsafePointer<Int32>, reciprocals: UnsafePointer<Int32>) {
    self.rule = rule
    self.numbers = numbers
    self.reciprocals = reciprocals
  }
}
