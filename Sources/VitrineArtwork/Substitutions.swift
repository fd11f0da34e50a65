import VitrineModel

/// Colours and texts that take the place of those in some artwork.
///
/// `Artwork.colorNames` and `textNames` list the whole names, such as `Ring/Ellipse 1/Stroke 1`. A key is any of a
/// name's parts, or several in their order: `Ring` or `Ring/Stroke 1`. Of several keys that fit, the longest counts.
public struct Substitutions: Equatable {
  /// The new colours, by key.
  public var colors: [String: Color]
  /// The new texts, by key.
  public var texts: [String: String]
  /// The font for a text that needs characters which the artwork does not carry. Without one they are left out.
  public var font: (any Font)?

  /// By default nothing is replaced.
  public init(colors: [String: Color] = [:], texts: [String: String] = [:], font: (any Font)? = nil) {
    self.colors = colors
    self.texts = texts
    self.font = font
  }

  public static func == (a: Substitutions, b: Substitutions) -> Bool {
    a.colors == b.colors && a.texts == b.texts && a.font === b.font
  }

  /// Whether `key` picks what has this whole name.
  public static func key(_ key: String, fits name: String) -> Bool {
    var rest = name.utf8.split(separator: UInt8(ascii: "/"))[...]
    let parts = key.utf8.split(separator: UInt8(ascii: "/"))
    for part in parts {
      guard let found = rest.firstIndex(where: { $0.elementsEqual(part) }) else { return false }
      rest = rest[(found + 1)...]
    }
    return !parts.isEmpty
  }

  func color(for names: [String]) -> Color? { Self.best(of: Array(colors.keys), for: names).flatMap { colors[$0] } }

  func text(for names: [String]) -> String? { Self.best(of: Array(texts.keys), for: names).flatMap { texts[$0] } }

  private static func best(of keys: [String], for names: [String]) -> String? {
    let name = names.joined(separator: "/")
    return keys.filter { key($0, fits: name) }.max { ($0.utf8.count, $0) < ($1.utf8.count, $1) }
  }
}
