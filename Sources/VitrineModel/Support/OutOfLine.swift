/// A value that most layers leave at its default.
protocol RarelySet {
  static var defaultValue: Self { get }
  var isDefault: Bool { get }
}

extension RarelySet where Self: Equatable {
  var isDefault: Bool { self == Self.defaultValue }
}

/// Stores a large value in one word for as long as it has its default, and on the heap after that.
///
/// A tree may have 100,000 layers, and few of them have a shadow, a border or a placement. Copies share the heap
/// storage, which never changes, so this behaves as a plain stored property does.
@propertyWrapper struct OutOfLine<Value: RarelySet> {
  private var box: OutOfLineBox<Value>?

  init() {}

  /// Whether the value differs from its default.
  @inline(__always) var isSet: Bool { box != nil }

  var wrappedValue: Value {
    @inline(__always) get { box?.value ?? Value.defaultValue }
    set { box = newValue.isDefault ? nil : OutOfLineBox(newValue) }
  }
}

extension OutOfLine: Equatable where Value: Equatable {
  static func == (a: OutOfLine, b: OutOfLine) -> Bool { a.box === b.box || a.wrappedValue == b.wrappedValue }
}

private final class OutOfLineBox<Value> {
  let value: Value

  init(_ value: Value) { self.value = value }
}

extension Optional: RarelySet {
  static var defaultValue: Wrapped? { nil }
  var isDefault: Bool { if case .none = self { true } else { false } }
}
