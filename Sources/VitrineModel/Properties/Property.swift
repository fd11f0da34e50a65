/// An animatable property of a layer, with the type of its values: `.opacity`, `.boundsWidth`, `.rotation`.
public struct Property<Value: Animatable>: Sendable {
  /// The same property without its type, as `Layer.action(forKey:)` is given it.
  public let key: PropertyKey

  /// A property of your own, which any layer can store. See `Layer.display()`.
  public init(custom name: String) { key = PropertyKey(custom: name) }

  /// The built-in property with a Core Animation key path such as `bounds.size.width`, if its values are `Value`s.
  /// `Property<AnimatedValue>` accepts every type.
  public init?(keyPath: String) {
    guard let key = PropertyKey(keyPath: keyPath), Value.unwrapping(key.exampleValue) != nil else { return nil }
    self.key = key
  }

  private init(_ builtIn: BuiltInProperty, _ part: ValuePart = .whole) { key = PropertyKey(builtIn, part) }
}

extension Property<AnimatedValue> {
  /// The same property, with its type checked at run time: values of another type have no effect.
  public init(_ key: PropertyKey) { self.key = key }
}

extension Property<Rect> {
  public static var bounds: Self { Self(.bounds) }
}

extension Property<Point> {
  public static var position: Self { Self(.position) }
  public static var anchorPoint: Self { Self(.anchorPoint) }
  public static var startPoint: Self { Self(.startPoint) }
  public static var endPoint: Self { Self(.endPoint) }
  public static var focalPoint: Self { Self(.focalPoint) }
  /// The key path `bounds.origin`.
  public static var boundsOrigin: Self { Self(.bounds, .origin) }
  /// The transform's `tx` and `ty`.
  public static var translation: Self { Self(.transform, .origin) }
}

extension Property<Double> {
  public static var zPosition: Self { Self(.zPosition) }
  public static var opacity: Self { Self(.opacity) }
  package static var visibility: Self { Self(.visibility) }
  static var presence: Self { Self(.presence) }
  public static var cornerRadius: Self { Self(.cornerRadius) }
  public static var borderWidth: Self { Self(.borderWidth) }
  public static var shadowOpacity: Self { Self(.shadowOpacity) }
  public static var shadowRadius: Self { Self(.shadowRadius) }
  public static var startAngle: Self { Self(.startAngle) }
  public static var endAngle: Self { Self(.endAngle) }
  public static var focalRadius: Self { Self(.focalRadius) }
  public static var strokeStart: Self { Self(.strokeStart) }
  public static var strokeEnd: Self { Self(.strokeEnd) }
  public static var lineWidth: Self { Self(.lineWidth) }
  public static var miterLimit: Self { Self(.miterLimit) }
  public static var lineDashPhase: Self { Self(.lineDashPhase) }
  public static var fontSize: Self { Self(.fontSize) }
  public static var fontWeight: Self { Self(.fontWeight) }
  public static var instanceRedOffset: Self { Self(.instanceRedOffset) }
  public static var instanceGreenOffset: Self { Self(.instanceGreenOffset) }
  public static var instanceBlueOffset: Self { Self(.instanceBlueOffset) }
  public static var instanceAlphaOffset: Self { Self(.instanceAlphaOffset) }
  /// The key path `position.x`.
  public static var positionX: Self { Self(.position, .x) }
  /// The key path `position.y`.
  public static var positionY: Self { Self(.position, .y) }
  /// The key path `bounds.origin.x`.
  public static var boundsX: Self { Self(.bounds, .x) }
  /// The key path `bounds.origin.y`.
  public static var boundsY: Self { Self(.bounds, .y) }
  /// The key path `bounds.size.width`.
  public static var boundsWidth: Self { Self(.bounds, .width) }
  /// The key path `bounds.size.height`.
  public static var boundsHeight: Self { Self(.bounds, .height) }
  /// The transform's rotation, in radians clockwise. An animation of it may pass a whole turn.
  public static var rotation: Self { Self(.transform, .rotation) }
  /// Both of the transform's scales. It reads as their mean.
  public static var scale: Self { Self(.transform, .scale) }
  /// The key path `transform.scale.x`.
  public static var scaleX: Self { Self(.transform, .scaleX) }
  /// The key path `transform.scale.y`.
  public static var scaleY: Self { Self(.transform, .scaleY) }
  /// The key path `transform.translation.x`.
  public static var translationX: Self { Self(.transform, .x) }
  /// The key path `transform.translation.y`.
  public static var translationY: Self { Self(.transform, .y) }
}

extension Property<AffineTransform> {
  public static var transform: Self { Self(.transform) }
  public static var gradientTransform: Self { Self(.gradientTransform) }
  public static var instanceTransform: Self { Self(.instanceTransform) }
}

extension Property<Bool> {
  public static var isHidden: Self { Self(.isHidden) }
}

extension Property<Color> {
  public static var backgroundColor: Self { Self(.backgroundColor) }
  public static var borderColor: Self { Self(.borderColor) }
  public static var shadowColor: Self { Self(.shadowColor) }
  public static var fillColor: Self { Self(.fillColor) }
  public static var strokeColor: Self { Self(.strokeColor) }
  public static var foregroundColor: Self { Self(.foregroundColor) }
  public static var instanceColor: Self { Self(.instanceColor) }
}

extension Property<Size> {
  public static var shadowOffset: Self { Self(.shadowOffset) }
  /// The key path `bounds.size`.
  public static var boundsSize: Self { Self(.bounds, .size) }
}

extension Property<TextLength> {
  public static var letterSpacing: Self { Self(.letterSpacing) }
  public static var lineHeight: Self { Self(.lineHeight) }
}

extension Property<Path> {
  public static var shadowPath: Self { Self(.shadowPath) }
  public static var path: Self { Self(.path) }
}

extension Property<Image> {
  public static var contents: Self { Self(.contents) }
}

extension Property<[Color]> {
  public static var colors: Self { Self(.colors) }
}

extension Property<[Filter]> {
  public static var filters: Self { Self(.filters) }
}

extension Property<[Double]> {
  public static var locations: Self { Self(.locations) }
  public static var lineDashPattern: Self { Self(.lineDashPattern) }
}

extension Property<Gradient> {
  public static var fillGradient: Self { Self(.fillGradient) }
  public static var strokeGradient: Self { Self(.strokeGradient) }
}
