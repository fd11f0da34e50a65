/// One side of a polygon, which is never upright.
struct PolygonEdge: BitwiseCopyable {
  var top, bottom: FixedPoint
  /// This is −1 if the edge was given bottom first, and otherwise 1.
  var sign: Int32
  /// The next edge in the same strip, or −1.
  var next: Int32 = -1

  @inline(__always) init(from start: FixedPoint, to end: FixedPoint) {
    (top, bottom, sign) = start.y <= end.y ? (start, end, 1) : (end, start, -1)
  }

  @inline(__always) var left: FixedPoint { top.x < bottom.x ? top : bottom }
  @inline(__always) var right: FixedPoint { top.x < bottom.x ? bottom : top }
  /// What the edge adds to the winding below it: 1 if it was given from left to right, and otherwise −1.
  @inline(__always) var winding: Int { top.x < bottom.x ? Int(sign) : 0 &- Int(sign) }

  @inline(__always) func x(atY y: Int) -> Int {
    if y <= top.y { return top.x }
    return y >= bottom.y ? bottom.x : top.x &+ (bottom.x &- top.x).scaled(by: y &- top.y, over: bottom.y &- top.y)
  }

  /// `x` lies between the ends.
  @inline(__always) func y(atX x: Int) -> Int {
    top.y &+ (bottom.y &- top.y).scaled(by: x &- top.x, over: bottom.x &- top.x)
  }
}
