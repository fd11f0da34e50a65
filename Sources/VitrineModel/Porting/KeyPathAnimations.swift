// Animations that name their property by a string, and take values of any type. The device binary has no `Any`.

#if !hasFeature(Embedded)
  /// The value of an animation that was made from a key path. Its type is checked when it is set.
  public struct AnyValue: Animatable {
    /// The value as the model holds it.
    public let animatedValue: AnimatedValue

    /// Wraps a value of any type.
    public static func unwrapping(_ value: AnimatedValue) -> AnyValue? { AnyValue(animatedValue: value) }
  }

  extension BasicAnimation where Value == AnyValue {
    /// Animates the property with a Core Animation key path, such as `bounds.size.width`.
    ///
    /// Any other plain name is that of a custom property. The program stops at a path that Vitrine lacks, or at a value of
    /// the wrong type.
    public convenience init(keyPath: String) { self.init(Property(anyKeyPath: keyPath)) }

    /// The value at the start.
    public var fromValue: Any? {
      get { ends.from?.content }
      set { ends.from = newValue.map { AnyValue($0, for: key) } }
    }
    /// The value at the end.
    public var toValue: Any? {
      get { ends.to?.content }
      set { ends.to = newValue.map { AnyValue($0, for: key) } }
    }
    /// The difference from the start to the end.
    public var byValue: Any? {
      get { ends.by?.content }
      set { ends.by = newValue.map { AnyValue($0, for: key) } }
    }
  }

  extension KeyframeAnimation where Value == AnyValue {
    /// Animates the property with a Core Animation key path, as a `BasicAnimation` does.
    public convenience init(keyPath: String) { self.init(Property(anyKeyPath: keyPath)) }

    /// The values in order.
    public var values: [Any] {
      get { typedValues.compactMap { $0.content } }
      set { typedValues = newValue.map { AnyValue($0, for: key) } }
    }
  }

  // Where the value's type is open, these names still mean the stored properties.

  extension BasicAnimation {
    fileprivate var ends: (from: Value?, to: Value?, by: Value?) {
      get { (fromValue, toValue, byValue) }
      set { (fromValue, toValue, byValue) = newValue }
    }
  }

  extension KeyframeAnimation {
    fileprivate var typedValues: [Value] {
      get { values }
      set { values = newValue }
    }
  }

  extension Property<AnyValue> {
    fileprivate init(anyKeyPath path: String) {
      if let builtIn = Property(keyPath: path) {
        self = builtIn
      } else if path.contains(".") {
        fatalError("there is no key path \(path); docs/reference/core-animation.md lists them")
      } else {
        self.init(custom: path)
      }
    }
  }

  extension AnyValue {
    fileprivate init(_ content: Any, for key: PropertyKey) {
      func number(_ content: Any) -> Double? {
        (content as? any BinaryInteger).map { Double($0) } ?? (content as? any BinaryFloatingPoint).map { Double($0) }
      }
      func kind(of value: AnimatedValue) -> String? { Mirror(reflecting: value).children.first?.label }
      var value = number(content).map(AnimatedValue.number) ?? (content as? any Animatable)?.animatedValue
      if value == nil, let list = content as? [Any] {
        let numbers = list.compactMap(number)
        value = numbers.count == list.count ? .numbers(numbers) : (list as? [Color])?.animatedValue
      }
      let wanted = kind(of: key.exampleValue)
      guard let value, wanted == nil || wanted == kind(of: value) else {
        fatalError(
          "an animation of \(key.name) takes a value of the kind \(wanted ?? "Animatable"), and not \(content)")
      }
      animatedValue = value
    }

    fileprivate var content: Any? { Mirror(reflecting: animatedValue).children.first?.value }
  }
#endif
