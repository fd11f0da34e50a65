/// A distance within text: so many pixels, and so many times the font's size. A bare number is pixels.
public struct TextLength: Animatable, Hashable, Sendable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// The part that is the same at every size.
  public var pixels: Double
  /// The part that grows with the font's size.
  public var ems: Double

  /// The two parts add up.
  public init(pixels: Double = 0, ems: Double = 0) {
    self.pixels = pixels
    self.ems = ems
  }

  public init(integerLiteral pixels: Int) { self.init(pixels: Double(pixels)) }
  public init(floatLiteral pixels: Double) { self.init(pixels: pixels) }

  /// So many times the font's size.
  public static func ems(_ count: Double) -> TextLength { TextLength(ems: count) }

  /// The whole distance, in ems of a font of this size.
  public func inEms(fontSize: Double) -> Double { ems + pixels / fontSize }
}

extension TextLength: BuiltInValue {
  package static var example: TextLength { TextLength() }

  public static func unwrapping(_ value: AnimatedValue) -> TextLength? {
    Point.unwrapping(value).map { TextLength(pixels: $0.x, ems: $0.y) }
  }

  public var animatedValue: AnimatedValue { .point(Point(x: pixels, y: ems)) }
}
