import VitrineModel
import VitrineRaster

/// How the pixels of a canvas lead to positions along a gradient. A position is one of the kernel's locations as a real
/// number. A stop stands at its location · `scale` + `lead`, which is within ±1 wherever it can be seen.
struct GradientGeometry {
  /// The fraction bits of the kernel's locations.
  static var bits: Int { 20 }

  private(set) var kind = GradientField.Kind.linear
  /// This leads from pixels to (u, v).
  private(set) var plane: AffineTransform
  private(set) var scale = 1.0
  private(set) var lead = 0.0
  private(set) var wrap: GradientField.Wrap
  /// Roughly how many pixels lie between the stops' locations 0 and 1, where they are farthest apart.
  private(set) var length = 0.0
  /// The canvas, with the margin in which the kernel takes samples.
  private let extent: Rect
  /// The largest scale that keeps all stops within ±1.
  private let scaleOfStops: Double

  /// Returns nil for a gradient that draws nothing. `farthestStop` is the largest magnitude of a stop's location.
  init?(_ gradient: Gradient, farthestStop: Double, fromUnitSquare transform: AffineTransform, on canvas: PixelRect) {
    let toPixels = gradient.transform.concatenating(transform)
    guard gradient.startPoint.isFinite, gradient.endPoint.isFinite, let inverse = toPixels.inverted() else {
      return nil
    }
    plane = inverse.moved(x: -gradient.startPoint.x, y: -gradient.startPoint.y)
    wrap = gradient.spread == .pad || gradient.type == .conic ? .never : .repeating
    if wrap != .never && gradient.spread == .reflect { wrap = .reflecting }
    extent = canvas.outset(by: 2 * Tile.side).rect
    scaleOfStops = 1 / max(1, farthestStop)

    let axis = gradient.endPoint - gradient.startPoint
    switch gradient.type {
    case .axial:
      becomeLinear(along: axis)
    case .radial:
      let focus = (gradient.focalPoint ?? gradient.startPoint) - gradient.startPoint
      guard focus.isFinite && gradient.focalRadius.isFinite else { return nil }
      becomeRadial(radii: axis, focus: focus, focalRadius: max(0, gradient.focalRadius))
    case .conic:
      let span = gradient.endAngle - gradient.startAngle
      guard span.isFinite else { return nil }
      becomeConic(from: axis.angle + gradient.startAngle, span: span)
      length = abs(span) * toPixels.largerScale / 2
    }
    if !(plane.a + plane.b + plane.c + plane.d + plane.tx + plane.ty).isFinite {
      // A gradient of no length is past its end everywhere.
      kind = .linear
      plane = AffineTransform(a: 0, b: 0, c: 0, d: 0, tx: 2, ty: 0)
      scale = 0
      lead = 0
      wrap = .never
      length = 0
    }
  }

  private mutating func becomeLinear(along axis: Point) {
    let along = axis * (1 / (axis.x * axis.x + axis.y * axis.y))
    plane = plane.concatenating(AffineTransform(a: along.x, b: 0, c: along.y, d: 0, tx: 0, ty: 0))
    length = 1 / Point(x: plane.a, y: plane.c).length
    if wrap != .never { plane.tx -= 2 * (plane.tx / 2).rounded() }
    chooseScale(maySaturate: wrap == .never)
    stretch(x: scale, y: scale)
  }

  /// `focus` is measured from the centre.
  private mutating func becomeRadial(radii: Point, focus: Point, focalRadius: Double) {
    // The outer ellipse becomes a circle of radius 1 about (distance, 0), with the focus at the origin.
    plane = plane.moved(x: -focus.x, y: -focus.y)
    stretch(x: 1 / radii.x, y: 1 / radii.y)
    let center = Point(x: -focus.x / radii.x, y: -focus.y / radii.y)
    let distance = center.length
    if distance > 0 { plane = plane.concatenating(AffineTransform(rotationAngle: -center.angle)) }
    let growth = 1 - focalRadius
    length = (plane.inverted()?.largerScale ?? 0) * (distance + abs(growth))
    // Nearer to the edge, a length and a lean would cancel each other's precision.
    guard distance < 0.95 * growth else { return becomeCone(distance: distance, radius: focalRadius) }

    // Seen from the point at which the circles have no radius, the one of radius r is centred on (e·r, 0). Solving for r
    // gives |(u, v)| − e·u, where u = x / (1 − e²) and v = y / √(1 − e²).
    let eccentricity = distance / growth
    let squeeze = 1 - eccentricity * eccentricity
    plane = plane.moved(x: eccentricity * focalRadius, y: 0)
    stretch(x: 1 / (squeeze * growth), y: 1 / (squeeze.squareRoot() * growth))
    let leans = distance > 0 || focalRadius > 0
    chooseScale(maySaturate: wrap == .never && !leans)
    let slope = -eccentricity * scale
    let lean = Ramp(
      x: slope * plane.a, y: slope * plane.c, constant: slope * plane.tx - scale * focalRadius / growth, bits: Self.bits
    )
    kind = .radial(lean: leans ? lean : nil)
    let gain = Double(GradientField.radialGain) / Double(1 << 30)
    stretch(x: scale / gain, y: scale / gain)
  }

  private mutating func becomeCone(distance: Double, radius: Double) {
    // A location stays the same when the plane and the circles shrink together.
    chooseScale(maySaturate: false)
    let shrinking = min(1 / max(1, distance, radius), 250 / reach)
    stretch(x: shrinking, y: shrinking)
    let growth = 1 - radius
    func fixed(_ length: Double) -> Int64 { (length * shrinking).wideFixed(bits: 28, limit: 1 << 28) }
    let opening = (distance - growth) * shrinking * (distance + growth) * shrinking
    kind = .focal(
      GradientCone(
        distance: fixed(distance), radius: fixed(radius), growth: fixed(growth),
        opening: opening.wideFixed(bits: 32, limit: 1 << 32)))
  }

  private mutating func becomeConic(from start: Double, span: Double) {
    let gap = 2 * .pi - abs(span)
    let direction = span < 0 ? -1.0 : 1.0
    kind = .conic
    scale = abs(span) / (2 * .pi)
    lead = (gap > 0 ? gap / 2 : gap) / (2 * .pi)
    plane = plane.concatenating(AffineTransform(rotationAngle: -(start - direction * lead * 2 * .pi)))
    stretch(x: 1, y: direction)
    // Only the direction counts, so the plane is scaled to use all the range that there is.
    let zoom = min(250 / reach, 0.0625 / plane.largerScale)
    stretch(x: zoom, y: zoom)
  }

  /// Picks a scale that keeps the kernel's steps in range, and the whole canvas too unless all that is far away has one
  /// colour.
  private mutating func chooseScale(maySaturate: Bool) {
    scale = min(1, maySaturate ? 4 / plane.largerScale : 120 / reach)
    scale = wrap == .never ? min(scale, scaleOfStops) : scale.clamped(to: 0x1p-16...1).binade
  }

  /// The largest magnitude of u or v on the canvas.
  private var reach: Double {
    let range = extent.applying(plane)
    return max(-range.minX, range.maxX, -range.minY, range.maxY)
  }

  private mutating func stretch(x: Double, y: Double) { plane = plane.concatenating(AffineTransform(scaleX: x, y: y)) }
}
