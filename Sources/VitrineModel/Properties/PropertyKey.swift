/// Names an animatable property, or one part of it, without its type.
public struct PropertyKey: Equatable, Sendable {
  /// This is nil for a custom property.
  let builtIn: BuiltInProperty?
  let part: ValuePart
  private let customName: String

  init(_ builtIn: BuiltInProperty, _ part: ValuePart = .whole) {
    self.builtIn = builtIn
    self.part = part
    customName = ""
  }

  init(custom name: String) {
    builtIn = nil
    part = .whole
    customName = name
  }

  /// The built-in property with a Core Animation key path: `opacity`, `position.x`, `transform.rotation.z`.
  public init?(keyPath: String) {
    let dot = keyPath.utf8.firstIndex(of: UInt8(ascii: "."))
    let name = dot.map { String(keyPath[..<$0]) } ?? keyPath
    guard let builtIn = name == "hidden" ? .isHidden : BuiltInProperty(rawValue: name), let example = builtIn.example,
      let part = ValuePart(suffix: dot.map { String(keyPath[$0...]) } ?? "", of: example)
    else { return nil }
    self.init(builtIn, part)
  }

  /// The name of the whole property, which is also the key of its implicit animation.
  public var name: String { builtIn?.rawValue ?? customName }

  /// Some value of this property's type, to tell a parser what to expect. It is `absent` for a custom property.
  public var exampleValue: AnimatedValue { part.read(from: builtIn?.example ?? .absent) }

  /// Whether setting the property eases it in. Flags, paths, dashes and pictures do not blend well, so they change at
  /// once.
  var hasImplicitAnimation: Bool {
    if builtIn == .lineDashPattern { return false }
    return switch builtIn?.example ?? .absent {
    case .flag, .path, .image: false
    case .absent, .number, .point, .size, .rect, .color, .transform, .numbers, .colors, .filters, .gradient: true
    }
  }

  /// Whether the property places or fades a layer as a whole.
  var movesOrFades: Bool {
    switch builtIn {
    case .position, .transform, .bounds, .anchorPoint, .opacity, .visibility, .presence: true
    default: false
    }
  }

  /// Whether both keys name the same stored property, or parts of it.
  func sharesStorage(with other: PropertyKey) -> Bool {
    builtIn == other.builtIn && (builtIn != nil || customName == other.customName)
  }
}

extension BuiltInProperty {
  /// Some value of the property's type, or nil if the property cannot be animated.
  fileprivate var example: AnimatedValue? {
    var reader = ExampleReader()
    visit(in: nil, with: &reader)
    return reader.example
  }
}

private struct ExampleReader: PropertyVisitor {
  var example: AnimatedValue?

  @inline(__always) mutating func animatable<Owner, Value: BuiltInValue>(
    _ owner: Owner?, _ get: (Owner) -> Value, _ set: (Owner, Value) -> Void
  ) {
    example = Value.example.animatedValue
  }
}
