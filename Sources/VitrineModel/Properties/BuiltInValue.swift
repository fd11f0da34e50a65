/// The type of a built-in animatable property.
package protocol BuiltInValue: Animatable {
  /// Some value of this type. Key-path lookup and scene files learn a property's type from it.
  static var example: Self { get }
}

extension Optional: BuiltInValue where Wrapped: BuiltInValue {
  package static var example: Wrapped? { Wrapped.example }
}

extension Array: BuiltInValue where Element: AnimatableElement {
  package static var example: [Element] { [] }
}

extension Bool: BuiltInValue { package static var example: Bool { false } }
extension Double: BuiltInValue { package static var example: Double { 0 } }
extension Point: BuiltInValue { package static var example: Point { .zero } }
extension Size: BuiltInValue { package static var example: Size { .zero } }
extension Rect: BuiltInValue { package static var example: Rect { .zero } }
extension Color: BuiltInValue { package static var example: Color { .clear } }
extension AffineTransform: BuiltInValue { package static var example: AffineTransform { .identity } }
extension Path: BuiltInValue { package static var example: Path { Path() } }
extension Gradient: BuiltInValue { package static var example: Gradient { Gradient(colors: []) } }
extension Image: BuiltInValue { package static var example: Image { Image(width: 1, height: 1, pixels: [0]) } }
