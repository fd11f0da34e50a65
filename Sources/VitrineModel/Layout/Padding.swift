/// Space inside each edge of a layer. Shares of the parent are here shares of the layer's own size.
public struct Padding: Equatable, Sendable {
  /// The room that is kept clear inside each edge.
  public var top, left, bottom, right: Length

  /// A side that is left out has no padding.
  public init(top: Length = 0, left: Length = 0, bottom: Length = 0, right: Length = 0) {
    self.top = top
    self.left = left
    self.bottom = bottom
    self.right = right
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
