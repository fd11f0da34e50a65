/// The value of an animatable property, whatever its type. Scene files use these; Swift code uses typed properties.
public enum AnimatedValue: Equatable, Sendable {
  /// The value of an optional property that is nil, or of a custom one that has never been set.
  case absent
  case flag(Bool)
  case number(Double)
  case point(Point)
  case size(Size)
  case rect(Rect)
  case color(Color)
  case transform(AffineTransform)
  case numbers([Double])
  case colors([Color])
  case filters([Filter])
  case image(Image)
  // These two are boxed because they would make every value slow to copy.
  indirect case path(Path)
  indirect case gradient(Gradient)
}

extension AnimatedValue {
  /// The value `progress` of the way to `end`. Values that cannot be blended switch half way.
  package func interpolated(to end: AnimatedValue, progress: Double) -> AnimatedValue {
    if progress == 0 { return self }
    if progress == 1 { return end }
    switch (self, end) {
    case (.transform(let a), .transform(let b)): return .transform(a.interpolated(to: b, progress: progress))
    case (.path(let a), .path(let b)): return .path(a.interpolated(to: b, progress: progress))
    case (.color(let a), .color(let b)): return .color(a.mixed(with: b, progress: progress))
    case (.colors(let a), .colors(let b)) where a.count == b.count: return .colors(a.mixed(with: b, progress: progress))
    case (.gradient(let a), .gradient(let b)):
      guard case .gradient(var mixed)? = combined(with: end, { $0 + ($1 - $0) * progress }) else {
        return progress < 0.5 ? self : end
      }
      if a.transform != b.transform { mixed.transform = a.transform.interpolated(to: b.transform, progress: progress) }
      if a.interpolation == .premultiplied { mixed.colors = a.colors.mixed(with: b.colors, progress: progress) }
      return .gradient(mixed)
    default: return combined(with: end) { $0 + ($1 - $0) * progress } ?? (progress < 0.5 ? self : end)
    }
  }

  /// The same for an additive animation's offsets. Those of colours are differences, whose alphas are no weights.
  func interpolatedOffset(to end: AnimatedValue, progress: Double) -> AnimatedValue {
    switch self {
    case .color, .colors, .gradient:
      combined(with: end) { $0 + ($1 - $0) * progress } ?? interpolated(to: end, progress: progress)
    default: interpolated(to: end, progress: progress)
    }
  }

  /// This value plus `times` × `other`. Transforms concatenate; what cannot be added is replaced.
  func adding(_ other: AnimatedValue, times: Double = 1) -> AnimatedValue {
    if case (.transform(let a), .transform(let b)) = (self, other) {
      return .transform(AffineTransform.identity.interpolated(to: b, progress: times).concatenating(a))
    }
    return combined(with: other) { $0 + $1 * times } ?? other
  }

  /// The value of this type whose addition changes nothing.
  var zero: AnimatedValue {
    if case .transform = self { .transform(.identity) } else { combined(with: self) { _, _ in 0 } ?? self }
  }

  /// How far apart two values are, for pacing. Values that have no distance are one apart.
  func distance(to other: AnimatedValue) -> Double {
    var squares = 0.0
    let difference = combined(with: other) {
      squares += ($1 - $0) * ($1 - $0)
      return 0
    }
    return difference == nil ? 1 : squares.squareRoot()
  }

  /// What stands in for `absent` beside this value: zero, or the same colour made transparent.
  private var blank: AnimatedValue? {
    switch self {
    case .color(let color): .color(color.withAlphaComponent(0))
    case .number: .number(0)
    case .point: .point(.zero)
    case .size: .size(.zero)
    case .rect: .rect(.zero)
    default: nil
    }
  }

  /// Applies `operation` to each pair of components, or returns nil if the values differ in shape.
  @inline(__always)
  private func combined(with other: AnimatedValue, _ operation: (Double, Double) -> Double) -> AnimatedValue? {
    func point(_ a: Point, _ b: Point) -> Point { Point(x: operation(a.x, b.x), y: operation(a.y, b.y)) }
    func size(_ a: Size, _ b: Size) -> Size {
      Size(width: operation(a.width, b.width), height: operation(a.height, b.height))
    }
    func color(_ a: Color, _ b: Color) -> Color {
      Color(
        red: operation(a.red, b.red), green: operation(a.green, b.green), blue: operation(a.blue, b.blue),
        alpha: operation(a.alpha, b.alpha))
    }
    func numbers(_ a: [Double], _ b: [Double]) -> [Double] { a.indices.map { operation(a[$0], b[$0]) } }
    func colors(_ a: [Color], _ b: [Color]) -> [Color] { a.indices.map { color(a[$0], b[$0]) } }

    var first = self
    var second = other
    if case .absent = first, let blank = second.blank { first = blank }
    if case .absent = second, let blank = first.blank { second = blank }
    switch (first, second) {
    case (.number(let a), .number(let b)): return .number(operation(a, b))
    case (.point(let a), .point(let b)): return .point(point(a, b))
    case (.size(let a), .size(let b)): return .size(size(a, b))
    case (.rect(let a), .rect(let b)): return .rect(Rect(origin: point(a.origin, b.origin), size: size(a.size, b.size)))
    case (.color(let a), .color(let b)): return .color(color(a, b))
    case (.numbers(let a), .numbers(let b)) where a.count == b.count: return .numbers(numbers(a, b))
    case (.colors(let a), .colors(let b)) where a.count == b.count: return .colors(colors(a, b))
    case (.filters(let a), .filters(let b)): return a.combined(with: b, operation).map { .filters($0) }
    case (.gradient(let a), .gradient(let b))
    where a.type == b.type && a.spread == b.spread && a.interpolation == b.interpolation
      && a.colors.count == b.colors.count && a.locations?.count == b.locations?.count:
      let (s, t) = (a.transform, b.transform)
      let hasFocus = a.focalPoint != nil || b.focalPoint != nil
      return .gradient(
        Gradient(
          type: a.type, colors: colors(a.colors, b.colors),
          locations: a.locations.map { numbers($0, b.locations ?? []) },
          startPoint: point(a.startPoint, b.startPoint), endPoint: point(a.endPoint, b.endPoint),
          startAngle: operation(a.startAngle, b.startAngle), endAngle: operation(a.endAngle, b.endAngle),
          transform: AffineTransform(
            a: operation(s.a, t.a), b: operation(s.b, t.b), c: operation(s.c, t.c), d: operation(s.d, t.d),
            tx: operation(s.tx, t.tx), ty: operation(s.ty, t.ty)),
          focalPoint: hasFocus ? point(a.focalPoint ?? a.startPoint, b.focalPoint ?? b.startPoint) : nil,
          focalRadius: operation(a.focalRadius, b.focalRadius), spread: a.spread, interpolation: a.interpolation))
    default: return nil
    }
  }
}
