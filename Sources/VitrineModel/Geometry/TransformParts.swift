/// An affine transform as a scaling, then a shear, a rotation and a translation. Animations blend these.
struct TransformParts {
  var scaleX, scaleY, shear, rotation: Double
  var translation: Point

  init(_ transform: AffineTransform) {
    let across = Point(x: transform.a, y: transform.b)
    let down = Point(x: transform.c, y: transform.d)
    // A reflection is put on the axis that needs the smaller rotation.
    scaleX = transform.determinant < 0 && transform.a < transform.d ? -across.length : across.length
    let heading = scaleX != 0 ? across * (scaleX < 0 ? -1 : 1) : Point(x: down.y, y: -down.x)
    let axis =
      heading == .zero ? Point(x: 1, y: 0) : Point(x: heading.x / heading.length, y: heading.y / heading.length)
    rotation = axis.angle
    scaleY = axis.x * down.y - axis.y * down.x
    shear = scaleY == 0 ? 0 : (axis.x * down.x + axis.y * down.y) / scaleY
    translation = Point(x: transform.tx, y: transform.ty)
  }

  var meanScale: Double { (scaleX + scaleY) / 2 }

  var transform: AffineTransform {
    let axis = Point(angle: rotation)
    return AffineTransform(
      a: axis.x * scaleX, b: axis.y * scaleX, c: (axis.x * shear - axis.y) * scaleY,
      d: (axis.y * shear + axis.x) * scaleY, tx: translation.x, ty: translation.y)
  }
}

extension AffineTransform {
  /// The transform `progress` of the way to `end`, turning the shorter way round.
  func interpolated(to end: AffineTransform, progress: Double) -> AffineTransform {
    if progress == 1 { return end }
    var parts = TransformParts(self)
    let target = TransformParts(end)
    var turn = target.rotation - parts.rotation
    if abs(turn) > .pi { turn -= turn > 0 ? 2 * .pi : -2 * .pi }
    parts.rotation += turn * progress
    parts.scaleX += (target.scaleX - parts.scaleX) * progress
    parts.scaleY += (target.scaleY - parts.scaleY) * progress
    parts.shear += (target.shear - parts.shear) * progress
    parts.translation = parts.translation + (target.translation - parts.translation) * progress
    return parts.transform
  }
}
