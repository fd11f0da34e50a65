import VitrineAssets
import VitrineModel

/// A class of layer of your own, which scene files can name after `type:`. Give it to `Scene.Options.widgets`.
///
///     WidgetType("battery", make: { Battery() }, keys: [.number("charge", \.charge), .color("tint", \.tint)])
///
/// Its keys work as the built-in ones do, with values, expressions and `when`. It also takes the keys of every layer. The
/// picture must follow from the properties, whatever the order in which they are set.
public struct WidgetType {
  let definition: LayerType.Definition

  /// - Parameters:
  ///   - name: What follows `type:`. It hides a built-in type of the same name.
  ///   - make: Makes a layer with the keys' defaults.
  ///   - keys: Its own keys.
  public init<Widget: Layer>(_ name: String, make: @escaping () -> Widget, keys: [WidgetKey<Widget>] = []) {
    let hasOwnSize = make().preferredSize(fitting: Size(width: .infinity, height: .infinity)) != nil
    func ownKeys() -> [SceneKey] {
      var table = KeyTable<Widget>()
      for key in keys { key.add(&table) }
      return table.keys
    }
    definition = LayerType.Definition(name, hasOwnSize ? .hasOwnSize : [], make: make, keys: ownKeys)
  }
}

/// One key of a ``WidgetType``, and the property that it sets.
public struct WidgetKey<Widget: Layer> {
  fileprivate let add: (inout KeyTable<Widget>) -> Void
}

// The device binary has no key paths.
#if !hasFeature(Embedded)
  extension WidgetKey {
    /// A property of the widget.
    public typealias Target<Value> = ReferenceWritableKeyPath<Widget, Value>

    /// A number, or a percentage as a share of 1.
    public static func number(_ name: String, _ property: Target<Double>) -> Self { Self(name, .number, property) }

    /// Pixels, or a share of the screen such as `4vmin`.
    public static func distance(_ name: String, _ property: Target<Double>) -> Self { Self(name, .breadth, property) }

    /// A time such as `250ms`, in seconds.
    public static func time(_ name: String, _ property: Target<Double>) -> Self { Self(name, .duration, property) }

    /// An angle such as `90deg`, in radians.
    public static func angle(_ name: String, _ property: Target<Double>) -> Self { Self(name, .angle, property) }

    /// A whole number within a range.
    public static func count(_ name: String, _ property: Target<Int>, in range: ClosedRange<Int>) -> Self {
      Self(name, .count(range), property)
    }

    /// `true` or `false`.
    public static func flag(_ name: String, _ property: Target<Bool>) -> Self { Self(name, .flag, property) }

    /// A colour.
    public static func color(_ name: String, _ property: Target<Color>) -> Self { Self(name, .color, property) }

    /// One of some words, each of which stands for a value.
    public static func choice<Value>(_ name: String, _ property: Target<Value>, _ words: KeyValuePairs<String, Value>)
      -> Self
    {
      Self(name, .choice(words.map { ($0.key, $0.value) }), property)
    }

    /// Any text.
    public static func text(_ name: String, _ property: Target<String>) -> Self {
      Self(name, .text, property) { $0.taking(.text) }
    }

    /// The key `font`, which is the document's font when it is left out.
    public static func font(_ property: Target<(any Font)?>) -> Self {
      Self("font", Kind<FontList?>.font.map { $0 as (any Font)? }, property) { $0.with(.isFont) }
    }

    private init<Value>(
      _ name: String, _ kind: Kind<Value>, _ property: Target<Value>, finish: @escaping (SceneKey) -> Void = { _ in }
    ) {
      add = { finish($0.add(name, kind, get: { $0[keyPath: property] }, set: { $0[keyPath: property] = $1 })) }
    }
  }
#endif
