/// Names an animatable property, or one part of it, without its type.
public struct PropertyKey: Equatable, Sendable {
  /// A property as a layer stores it.
  enum Field: String, CaseIterable {
    case bounds, position, zPosition, anchorPoint, transform, opacity, isHidden, backgroundColor, cornerRadius
    case borderWidth, borderColor, shadowColor, shadowOpacity, shadowOffset, shadowRadius, shadowPath, contents
    case colors, locations, startPoint, endPoint, startAngle, endAngle
    case path, fillColor, fillGradient, strokeColor, strokeGradient, strokeStart, strokeEnd, lineWidth, miterLimit
    case lineDashPhase
    case fontSize, foregroundColor
    case instanceTransform, instanceColor, instanceRedOffset, instanceGreenOffset, instanceBlueOffset
    case instanceAlphaOffset
    case custom

    // The default compares the names.
    static func == (a: Field, b: Field) -> Bool { unsafeBitCast(a, to: UInt8.self) == unsafeBitCast(b, to: UInt8.self) }
  }

  let field: Field
  let part: ValuePart
  let customName: String

  init(_ field: Field, _ part: ValuePart = .whole, customName: String = "") {
    self.field = field
    self.part = part
    self.customName = customName
  }

  /// The built-in property with a Core Animation key path: `opacity`, `position.x`, `transform.rotation.z`.
  public init?(keyPath: String) {
    let name = String(keyPath.prefix { $0 != "." })
    guard let field = name == "hidden" ? .isHidden : Field(rawValue: name), field != .custom,
      let part = ValuePart(suffix: String(keyPath.dropFirst(name.count)), of: PropertyKey(field).exampleValue)
    else { return nil }
    self.init(field, part)
  }

  /// The name of the whole property, which is also the key of its implicit animation.
  public var name: String { field == .custom ? customName : field.rawValue }

  /// Some value of this property's type, to tell a parser what to expect. It is `absent` for a custom property.
  public var exampleValue: AnimatedValue {
    let whole: AnimatedValue =
      switch field {
      case .bounds: .rect(.zero)
      case .position, .anchorPoint, .startPoint, .endPoint: .point(.zero)
      case .shadowOffset: .size(.zero)
      case .transform, .instanceTransform: .transform(.identity)
      case .isHidden: .flag(false)
      case .backgroundColor, .borderColor, .shadowColor, .fillColor, .strokeColor, .foregroundColor, .instanceColor:
        .color(.clear)
      case .path, .shadowPath: .path(Path())
      case .contents: .image(Image(width: 1, height: 1, pixels: [0]))
      case .colors: .colors([])
      case .locations: .numbers([])
      case .fillGradient, .strokeGradient: .gradient(Gradient(colors: []))
      case .custom: .absent
      default: .number(0)
      }
    return part.read(from: whole)
  }

  /// Whether both keys name the same stored property, or parts of it.
  func sharesStorage(with other: PropertyKey) -> Bool {
    field == other.field && (field != .custom || customName == other.customName)
  }
}
