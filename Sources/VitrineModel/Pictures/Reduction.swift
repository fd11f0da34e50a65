/// How far a picture is shrunk before it is drawn, so that bilinear sampling never skips a texel.
///
/// Each step takes a third off a side, so a picture whose scale is animated needs few copies.
package struct Reduction: Hashable {
  package var stepsAcross = 0
  package var stepsDown = 0

  /// Leaves a picture as it is.
  package init() {}

  /// The least with which a screen pixel steps over fewer than 1.5 texels each way. `transform` leads from the
  /// picture's pixels to the screen's.
  package init(of size: PixelSize, under transform: AffineTransform) {
    func steps(_ full: Int, scale: Double) -> Int {
      var side = full
      var steps = 0
      while side > 2 && Double(side) >= 1.5 * Double(full) * scale {
        side = Self.side(side, after: 1)
        steps += 1
      }
      return steps
    }
    stepsAcross = steps(size.width, scale: Point(x: transform.a, y: transform.b).length)
    stepsDown = steps(size.height, scale: Point(x: transform.c, y: transform.d).length)
  }

  /// The least that keeps the proportions and leaves at most `pixelCount`, which is 4 or more.
  package init(of size: PixelSize, toFit pixelCount: Int) {
    while applied(to: size).pixelCount > pixelCount {
      stepsAcross += 1
      stepsDown += 1
    }
  }

  package func applied(to size: PixelSize) -> PixelSize {
    PixelSize(width: Self.side(size.width, after: stepsAcross), height: Self.side(size.height, after: stepsDown))
  }

  /// Whether it shrinks both sides at least as far as `other` does.
  package func includes(_ other: Reduction) -> Bool { stepsAcross >= other.stepsAcross && stepsDown >= other.stepsDown }

  private static func side(_ full: Int, after steps: Int) -> Int {
    (0..<steps).reduce(full) { side, _ in (2 * side + 2) / 3 }
  }
}
