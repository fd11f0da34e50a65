/// A distance in a layout: pixels, plus a share of the parent, plus a share of the screen. A literal is pixels.
public struct Length: Equatable, Sendable, ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
  /// The part that is the same at every size.
  public var pixels: Double
  /// Of the room inside the superlayer's padding, along the same axis; 1 is all of it.
  public var parentShare: Double
  /// Of the root layer's shorter side; 1 is all of it.
  public var screenShare: Double

  /// The sum of three parts.
  public init(pixels: Double = 0, parentShare: Double = 0, screenShare: Double = 0) {
    self.pixels = pixels
    self.parentShare = parentShare
    self.screenShare = screenShare
  }

  public init(floatLiteral pixels: Double) { self.init(pixels: pixels) }
  public init(integerLiteral pixels: Int) { self.init(pixels: Double(pixels)) }

  /// A percentage of the parent.
  public static func percent(_ percent: Double) -> Length { Length(parentShare: percent / 100) }

  /// A percentage of the screen's shorter side, which is the same in landscape and portrait.
  public static func screenPercent(_ percent: Double) -> Length { Length(screenShare: percent / 100) }

  public static func + (a: Length, b: Length) -> Length {
    Length(
      pixels: a.pixels + b.pixels, parentShare: a.parentShare + b.parentShare,
      screenShare: a.screenShare + b.screenShare)
  }

  public static func - (a: Length, b: Length) -> Length {
    a + Length(pixels: -b.pixels, parentShare: -b.parentShare, screenShare: -b.screenShare)
  }

  /// The length in pixels. A share of an unbounded parent is nothing, and so is a length that is not finite.
  public func resolved(parent: Double, screen: Double) -> Double {
    let length = pixels + (parent.isFinite ? parentShare * parent : 0) + screenShare * screen
    return length.isFinite ? length : 0
  }
}
