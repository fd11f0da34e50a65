/// A component of a point, size, rectangle or transform. A transform's `origin`, `x` and `y` are its translation.
enum ValuePart {
  case whole, x, y, width, height, origin, size, rotation, scale, scaleX, scaleY

  /// The part that the rest of a key path, with its leading dot, names in a value like `whole`.
  init?(suffix: String, of whole: AnimatedValue) {
    switch (whole, suffix) {
    case (_, ""): self = .whole
    case (.point, ".x"), (.rect, ".origin.x"), (.transform, ".translation.x"): self = .x
    case (.point, ".y"), (.rect, ".origin.y"), (.transform, ".translation.y"): self = .y
    case (.size, ".width"), (.rect, ".size.width"): self = .width
    case (.size, ".height"), (.rect, ".size.height"): self = .height
    case (.rect, ".origin"), (.transform, ".translation"): self = .origin
    case (.rect, ".size"): self = .size
    case (.transform, ".rotation"), (.transform, ".rotation.z"): self = .rotation
    case (.transform, ".scale"): self = .scale
    case (.transform, ".scale.x"): self = .scaleX
    case (.transform, ".scale.y"): self = .scaleY
    default: return nil
    }
  }

  func read(from whole: AnimatedValue) -> AnimatedValue {
    switch (self, whole) {
    case (.whole, _): whole
    case (.x, .point(let point)): .number(point.x)
    case (.y, .point(let point)): .number(point.y)
    case (.width, .size(let size)): .number(size.width)
    case (.height, .size(let size)): .number(size.height)
    case (.origin, .rect(let rect)): .point(rect.origin)
    case (.size, .rect(let rect)): .size(rect.size)
    case (.origin, .transform(let transform)): .point(Point(x: transform.tx, y: transform.ty))
    case (.rotation, .transform(let transform)): .number(TransformParts(transform).rotation)
    case (.scale, .transform(let transform)): .number(TransformParts(transform).meanScale)
    case (.scaleX, .transform(let transform)): .number(TransformParts(transform).scaleX)
    case (.scaleY, .transform(let transform)): .number(TransformParts(transform).scaleY)
    case (.x, .rect), (.y, .rect), (.x, .transform), (.y, .transform): read(from: ValuePart.origin.read(from: whole))
    case (.width, .rect), (.height, .rect): read(from: ValuePart.size.read(from: whole))
    default: .absent
    }
  }

  /// `whole` with this part replaced, or unchanged if `value` has the wrong type.
  func writing(_ value: AnimatedValue, into whole: AnimatedValue) -> AnimatedValue {
    switch (self, whole, value) {
    case (.whole, _, _): return value
    case (.x, .point(let point), .number(let x)): return .point(Point(x: x, y: point.y))
    case (.y, .point(let point), .number(let y)): return .point(Point(x: point.x, y: y))
    case (.width, .size(let size), .number(let width)): return .size(Size(width: width, height: size.height))
    case (.height, .size(let size), .number(let height)): return .size(Size(width: size.width, height: height))
    case (.origin, .rect(let rect), .point(let origin)): return .rect(Rect(origin: origin, size: rect.size))
    case (.size, .rect(let rect), .size(let size)): return .rect(Rect(origin: rect.origin, size: size))
    case (.origin, .transform(var transform), .point(let offset)):
      transform.tx = offset.x
      transform.ty = offset.y
      return .transform(transform)
    case (.x, .rect, _), (.y, .rect, _), (.x, .transform, _), (.y, .transform, _):
      return ValuePart.origin.writing(writing(value, into: ValuePart.origin.read(from: whole)), into: whole)
    case (.width, .rect, _), (.height, .rect, _):
      return ValuePart.size.writing(writing(value, into: ValuePart.size.read(from: whole)), into: whole)
    case (_, .transform(let transform), .number(let number)):
      var parts = TransformParts(transform)
      if self == .rotation { parts.rotation = number }
      if self == .scale || self == .scaleX { parts.scaleX = number }
      if self == .scale || self == .scaleY { parts.scaleY = number }
      return .transform(parts.transform)
    default: return whole
    }
  }
}
