import VitrineSystem

/// The inherited properties that only text reads, but for `size`, which is also the em of any length.
struct SVGTextStyle {
  /// The list as it is written.
  var families: SVGText = []
  var size = 16.0
  var weight = 400.0
  var isItalic = false
  var letterSpacing = SVGLength(value: 0)
  /// The share of a line's width that lies before its position.
  var anchor = 0.0
  /// How far the alphabetic baseline lies below the position, in ems.
  var drop = 0.0
  /// How far the baseline is raised, in user units.
  var rise = 0.0
  var keepsSpaces = false
  /// The properties that are set, and that text is drawn without.
  var undrawn: [SVGName] = []

  /// Returns false for a value that is not valid. Names that are not about text are ignored.
  mutating func take(_ value: SVGText, for name: SVGName, parent: SVGTextStyle) -> Bool {
    switch name {
    case .fontFamily: families = value
    case .fontSize: return assign(Self.size(value, parent: parent), to: &size)
    case .fontWeight: weight = value.number ?? (value.prefix(4).equals("bold") ? 700 : 400)
    case .fontStyle: isItalic = !value.equals("normal")
    case .font: return takeShorthand(value, parent: parent)
    case .letterSpacing: letterSpacing = value.length ?? SVGLength(value: 0)
    case .textAnchor: anchor = value.equals("middle") ? 0.5 : value.equals("end") ? 1 : 0
    case .space: keepsSpaces = value.equals("preserve")
    case .whiteSpace: keepsSpaces = value.equals("pre") || value.equals("pre-wrap")
    case .baselineShift:
      let share = value.equals("super") ? 0.33 : value.equals("sub") ? -0.2 : 0
      rise = parent.rise + (value.length?.resolved(of: parent.size, em: parent.size) ?? share * parent.size)
    case .textDecoration, .direction, .fontStretch, .fontVariant, .fontVariantCaps, .fontFeatureSettings,
      .fontVariationSettings, .textTransform, .wordSpacing:
      let isPlain = value.equals("none") || value.equals("normal") || value.equals("ltr") || value.length?.value == 0
      note(name, isSet: !isPlain)
    case .writingMode: note(name, isSet: value.prefix(2).equals("tb") || value.prefix(8).equals("vertical"))
    case .alignmentBaseline where value.equals("auto") || value.equals("baseline"): break
    case .dominantBaseline, .alignmentBaseline:
      // These are the baselines of a typical Latin font.
      let drops = [
        ("middle", 0.26), ("central", 0.35), ("hanging", 0.72), ("text-before-edge", 0.9), ("text-after-edge", -0.21),
      ]
      drop = drops.first { $0.0 == value.text }?.1 ?? 0
    default: break
    }
    return true
  }

  private mutating func note(_ name: SVGName, isSet: Bool) {
    if !undrawn.isEmpty { undrawn.removeAll { $0 == name } }
    if isSet { undrawn.append(name) }
  }

  /// Reads a `font` such as `italic bold 12px/1.2 Inter, sans-serif`.
  private mutating func takeShorthand(_ value: SVGText, parent: SVGTextStyle) -> Bool {
    weight = 400
    isItalic = false
    for word in value.split(whereSeparator: { $0.isSpace }) {
      if word.equals("italic") || word.equals("oblique") {
        isItalic = true
      } else if word.equals("bold") || word.count == 3 && word.dropFirst().equals("00") {
        weight = word.number ?? 700
      } else if assign(Self.size(word.prefix { $0 != UInt8(ascii: "/") }, parent: parent), to: &size) {
        families = value[word.endIndex...].trimmed
        return true
      }
    }
    return false
  }

  private static func size(_ value: SVGText, parent: SVGTextStyle) -> Double? {
    if let length = value.length { return max(0, length.resolved(of: parent.size, em: parent.size)) }
    let sizes = [
      ("xx-small", 9), ("x-small", 10), ("small", 13), ("medium", 16), ("large", 18), ("x-large", 24), ("xx-large", 32),
      ("smaller", parent.size / 1.2), ("larger", parent.size * 1.2),
    ]
    return sizes.first { $0.0 == value.text }?.1
  }
}
