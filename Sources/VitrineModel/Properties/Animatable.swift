/// A type that an animatable property can have. To add your own, convert it to and from `AnimatedValue.numbers`.
public protocol Animatable: Equatable {
  /// What `value` holds, or nil if that is of another type.
  static func unwrapping(_ value: AnimatedValue) -> Self?
  var animatedValue: AnimatedValue { get }
}

/// A type whose arrays animate element by element.
public protocol AnimatableElement: Equatable {
  static func elements(of value: AnimatedValue) -> [Self]?
  static func value(of elements: [Self]) -> AnimatedValue
}

extension AnimatedValue: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> AnimatedValue? { value }
  public var animatedValue: AnimatedValue { self }
}

extension Optional: Animatable where Wrapped: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Wrapped?? {
    if case .absent = value { .some(nil) } else { Wrapped.unwrapping(value).map { .some($0) } }
  }
  public var animatedValue: AnimatedValue { self?.animatedValue ?? .absent }
}

extension Array: Animatable where Element: AnimatableElement {
  public static func unwrapping(_ value: AnimatedValue) -> [Element]? { Element.elements(of: value) }
  public var animatedValue: AnimatedValue { Element.value(of: self) }
}

extension Double: AnimatableElement {
  public static func elements(of value: AnimatedValue) -> [Double]? {
    if case .numbers(let elements) = value { elements } else { nil }
  }
  public static func value(of elements: [Double]) -> AnimatedValue { .numbers(elements) }
}

extension Color: AnimatableElement {
  public static func elements(of value: AnimatedValue) -> [Color]? {
    if case .colors(let elements) = value { elements } else { nil }
  }
  public static func value(of elements: [Color]) -> AnimatedValue { .colors(elements) }
}

extension Filter: AnimatableElement {
  public static func elements(of value: AnimatedValue) -> [Filter]? {
    if case .filters(let elements) = value { elements } else { nil }
  }
  public static func value(of elements: [Filter]) -> AnimatedValue { .filters(elements) }
}

extension Bool: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Bool? { if case .flag(let own) = value { own } else { nil } }
  public var animatedValue: AnimatedValue { .flag(self) }
}

extension Double: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Double? {
    if case .number(let own) = value { own } else { nil }
  }
  public var animatedValue: AnimatedValue { .number(self) }
}

extension Point: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Point? {
    if case .point(let own) = value { own } else { nil }
  }
  public var animatedValue: AnimatedValue { .point(self) }
}

extension Size: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Size? { if case .size(let own) = value { own } else { nil } }
  public var animatedValue: AnimatedValue { .size(self) }
}

extension Rect: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Rect? { if case .rect(let own) = value { own } else { nil } }
  public var animatedValue: AnimatedValue { .rect(self) }
}

extension Color: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Color? {
    if case .color(let own) = value { own } else { nil }
  }
  public var animatedValue: AnimatedValue { .color(self) }
}

extension AffineTransform: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> AffineTransform? {
    if case .transform(let own) = value { own } else { nil }
  }
  public var animatedValue: AnimatedValue { .transform(self) }
}

extension Path: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Path? { if case .path(let own) = value { own } else { nil } }
  public var animatedValue: AnimatedValue { .path(self) }
}

extension Gradient: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Gradient? {
    if case .gradient(let own) = value { own } else { nil }
  }
  public var animatedValue: AnimatedValue { .gradient(self) }
}

extension Image: Animatable {
  public static func unwrapping(_ value: AnimatedValue) -> Image? {
    if case .image(let own) = value { own } else { nil }
  }
  public var animatedValue: AnimatedValue { .image(self) }
}
