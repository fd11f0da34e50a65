/// A distance in a layout: pixels, plus a share of the parent, plus a share of the screen. A literal is pixels.
public struct Length: Equatable, Sendable, ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
  public var pixels: Double
  /// Of the room inside the superlayer's padding, along the same axis; 1 is all of it.
  public var parentShare: Double
  /// Of the root layer's shorter side; 1 is all of it.
  public var screenShare: Double

  public init(pixels: Double = 0, parentShare: Double = 0, screenShare: Double = 0) {
    (self.pixels, self.parentShare, self.screenShare) = (pixels, parentShare, screenShare)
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

/// Space inside each edge of a layer. Shares of the parent are here shares of the layer's own size.
public struct Padding: Equatable, Sendable {
  public var top, left, bottom, right: Length

  public init(top: Length = 0, left: Length = 0, bottom: Length = 0, right: Length = 0) {
    (self.top, self.left, self.bottom, self.right) = (top, left, bottom, right)
  }

  /// The same on every side.
  public init(_ all: Length) { self.init(top: all, left: all, bottom: all, right: all) }

  /// Where the room inside begins, and how much of `size` the padding takes.
  func resolved(in size: Size, screen: Double) -> (origin: Point, total: Size) {
    let origin = Point(
      x: left.resolved(parent: size.width, screen: screen), y: top.resolved(parent: size.height, screen: screen))
    let width = origin.x + right.resolved(parent: size.width, screen: screen)
    return (origin, Size(width: width, height: origin.y + bottom.resolved(parent: size.height, screen: screen)))
  }
}

/// Where something stands in a larger space: the share of the spare room that lies to its left, and above it.
public struct Alignment: Equatable, Sendable {
  public var x: Double
  public var y: Double

  public init(x: Double, y: Double) { (self.x, self.y) = (x, y) }

  public static var topLeft: Alignment { Alignment(x: 0, y: 0) }
  public static var top: Alignment { Alignment(x: 0.5, y: 0) }
  public static var topRight: Alignment { Alignment(x: 1, y: 0) }
  public static var left: Alignment { Alignment(x: 0, y: 0.5) }
  public static var center: Alignment { Alignment(x: 0.5, y: 0.5) }
  public static var right: Alignment { Alignment(x: 1, y: 0.5) }
  public static var bottomLeft: Alignment { Alignment(x: 0, y: 1) }
  public static var bottom: Alignment { Alignment(x: 0.5, y: 1) }
  public static var bottomRight: Alignment { Alignment(x: 1, y: 1) }

  func offset(of size: Size, in room: Size) -> Point {
    Point(x: (room.width - size.width) * x, y: (room.height - size.height) * y)
  }
}
