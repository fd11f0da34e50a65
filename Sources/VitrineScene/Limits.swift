import VitrineModel

/// What a scene may not exceed.
enum Limits {
  static var fileSize: Int { 8 << 20 }
  /// Of a document with its aliases written out, in bytes as `YAMLParser` reckons them.
  static var expandedSize: Int { 48 << 20 }
  /// Of layers in layers.
  static var nesting: Int { 128 }
  static var layers: Int { ReplicatorLayer.maximumLayerCount }
  /// Of the layers that artwork makes, counted for each key that names it.
  static var artworkLayers: Int { 400_000 }
  /// In bytes.
  static var text: Int { 64 << 10 }
  /// Of the JSON that one value is given, in bytes.
  static var data: Int { 8 << 20 }
  /// The names, numbers and brackets of one expression.
  static var tokens: Int { 100 }
  /// Of scenes that extend scenes, and of values that follow values.
  static var chain: Int { 16 }
  /// The values that one value may read, directly or through others.
  static var references: Int { 1000 }
  /// The samples or lines that a value remembers.
  static var history: Int { 1000 }
  /// The results of one binding, the options of one value, and the animations or rings of one layer.
  static var members: Int { 256 }
  static var problems: Int { 200 }
}
