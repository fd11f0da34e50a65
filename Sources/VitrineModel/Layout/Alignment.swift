/// Where something stands in a larger space: the share of the spare room that lies to its left, and above it.
public struct Alignment: Equatable, Sendable {
  /// From 0 at the left to 1 at the right.
  public var x: Double
  /// From 0 at the top to 1 at the bottom.
  public var y: Double

  /// Makes an alignment from its two shares.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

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
