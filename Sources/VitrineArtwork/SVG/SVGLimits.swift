/// What an SVG file may not exceed. docs/reference/svg.md states each.
enum SVGLimits {
  /// In bytes, of the file, and of its text once entities and variables are written out.
  static var size: Int { 32 << 20 }
  /// How many times its own size entities may make a file, once that is over 8 MiB.
  static var entityGrowth: Float { 4 }
  /// Of the elements in the file.
  static var elements: Int { 200_000 }
  /// Of elements in elements, with each reference counted as one more level.
  static var nesting: Int { 64 }
  /// Of layers in layers. The rest of the model's depth is left for the scene.
  static var layerNesting: Int { 120 }
  /// Of the layers made, with every `use`, pattern tile and filter input written out.
  static var layers: Int { 50_000 }
  /// Of the points of those layers' paths, and the stops of their gradients.
  static var points: Int { 4_000_000 }
  /// Of the steps taken to match selectors, follow references and read values. A step is about one byte's reading.
  static var work: Int { 100_000_000 }
  /// Of the tiles that one pattern is drawn with.
  static var patternTiles: Int { 4096 }
  /// Of the omissions that are listed.
  static var omissions: Int { 100 }
}
