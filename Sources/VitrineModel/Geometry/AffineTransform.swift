/// A 2D transform with the layout of `CGAffineTransform`: x′ = a·x + c·y + tx and y′ = b·x + d·y + ty.
public struct AffineTransform: Hashable, Sendable {
  /// The matrix's entries. `tx` and `ty` are the translation, in pixels.
  public var a, b, c, d, tx, ty: Double

  /// Makes a transform from its entries.
  @inlinable public init(a: Double, b: Double, c: Double, d: Double, tx: Double, ty: Double) {
    self.a = a
    self.b = b
    self.c = c
    self.d = d
    self.tx = tx
    self.ty = ty
  }

  /// A translation.
  @inlinable public init(translationX x: Double, y: Double) { self.init(a: 1, b: 0, c: 0, d: 1, tx: x, ty: y) }

  /// A scaling about the origin.
  @inlinable public init(scaleX x: Double, y: Double) { self.init(a: x, b: 0, c: 0, d: y, tx: 0, ty: 0) }

  /// A rotation in radians, clockwise on screen.
  public init(rotationAngle angle: Double) {
    let unit = Point(angle: angle)
    self.init(a: unit.x, b: unit.y, c: -unit.y, d: unit.x, tx: 0, ty: 0)
  }

  /// The transform that changes nothing.
  @inlinable public static var identity: AffineTransform { AffineTransform(translationX: 0, y: 0) }

  /// The factor by which areas grow; negative for a reflection.
  @inlinable public var determinant: Double { a * d - b * c }

  /// This transform followed by `next`.
  @inlinable public func concatenating(_ next: AffineTransform) -> AffineTransform {
    AffineTransform(
      a: a * next.a + b * next.c, b: a * next.b + b * next.d,
      c: c * next.a + d * next.c, d: c * next.b + d * next.d,
      tx: tx * next.a + ty * next.c + next.tx, ty: tx * next.b + ty * next.d + next.ty)
  }

  /// The transform that undoes this one, or nil if this one flattens the plane or is not finite.
  public func inverted() -> AffineTransform? {
    let scale = 1 / determinant
    let inverse = AffineTransform(
      a: d * scale, b: -b * scale, c: -c * scale, d: a * scale,
      tx: (c * ty - d * tx) * scale, ty: (b * tx - a * ty) * scale)
    return scale != 0 && (inverse.a + inverse.b + inverse.c + inverse.d + inverse.tx + inverse.ty).isFinite
      ? inverse : nil
  }

  /// A translation followed by this transform.
  @inlinable public func translatedBy(x: Double, y: Double) -> AffineTransform {
    AffineTransform(translationX: x, y: y).concatenating(self)
  }

  /// A scaling followed by this transform.
  @inlinable public func scaledBy(x: Double, y: Double) -> AffineTransform {
    AffineTransform(scaleX: x, y: y).concatenating(self)
  }

  /// A rotation followed by this transform.
  public func rotated(by angle: Double) -> AffineTransform { AffineTransform(rotationAngle: angle).concatenating(self) }
}

extension AffineTransform {
  package func differsOnlyInTranslation(from other: AffineTransform) -> Bool {
    a == other.a && b == other.b && c == other.c && d == other.d
  }
}
