/// How closely, and where, straight segments have to follow a path. Everything is in the path's units.
struct Precision {
  /// Once a result has this many parts, the remaining curves become single lines, so that its size stays bounded.
  static var partLimit: Int { 1 << 20 }
  /// How often a curve may be halved. By then a piece is straight to the last digit.
  static var depthLimit: Int { 60 }

  let tolerance: Double
  /// Outside this the result may be wrong.
  var visible: BoundingBox

  init(tolerance: Double, visible: Rect?) {
    self.tolerance = tolerance.clamped(to: 1e-12...1e100)
    self.visible = BoundingBox(visible: visible)
  }

  /// The precision for a centre line whose stroke reaches `margin` from it.
  func expanded(by margin: Double) -> Precision {
    var result = self
    result.visible = visible.expanded(by: margin)
    return result
  }

  /// The tolerance for a figure `size` across: loosened where more than a few thousand of its segments would show.
  func tolerance(forSize size: Double) -> Double { max(tolerance, min(size, visible.size) * 1e-7) }
}
