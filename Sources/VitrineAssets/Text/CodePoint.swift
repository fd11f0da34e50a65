import CHarfBuzz

/// A Unicode code point, as HarfBuzz and FriBidi take it.
typealias CodePoint = UInt32

extension CodePoint {
  static var tab: CodePoint { 9 }
  static var carriageReturn: CodePoint { 0x0D }
  static var space: CodePoint { 0x20 }
  static var hyphen: CodePoint { 0x2D }
  static var fullStop: CodePoint { 0x2E }
  static var softHyphen: CodePoint { 0xAD }
  static var ellipsis: CodePoint { 0x2026 }
  static var zeroWidthJoiner: CodePoint { 0x200D }
  /// These two ask for the character before them as plain text, and as an emoji.
  static var textSelector: CodePoint { 0xFE0E }
  static var emojiSelector: CodePoint { 0xFE0F }
  /// This character draws nothing, and neither allows a break nor affects its neighbours.
  static var wordJoiner: CodePoint { 0x2060 }

  var isDigit: Bool { (0x30...0x39).contains(self) }

  var endsParagraph: Bool { (0x0A...0x0D).contains(self) || self == 0x85 || self == 0x2028 || self == 0x2029 }

  var isControl: Bool { (self < 0x20 && self != .tab) || (0x7F...0x9F).contains(self) }

  /// Whether it is a space at which a line may break.
  var isBreakingSpace: Bool {
    switch self {
    case .tab, 0x20, 0x1680, 0x2000...0x2006, 0x2008...0x200B, 0x205F, 0x3000: true
    default: false
    }
  }

  /// Whether it needs no glyph: Unicode's default ignorable characters.
  var isInvisible: Bool {
    switch self {
    case 0xAD, 0x34F, 0x61C, 0x180B...0x180F, 0x200B...0x200F, 0x202A...0x202E, 0x2060...0x206F, 0xFE00...0xFE0F,
      0xFEFF, 0xE0000...0xE0FFF:
      true
    default: false
    }
  }

  /// Whether it belongs with the character before it, and so must come from the same font.
  var extendsCluster: Bool {
    guard self >= 0xAD else { return false }
    return isInvisible || (0x1F3FB...0x1F3FF).contains(self)  // Skin tones.
      || category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK
      || category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK
      || category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK
  }

  /// Whether it is an emoji with no selector after it. Past U+1F000, any that an emoji font has is taken for one.
  var prefersEmoji: Bool {
    switch self {
    case 0x231A, 0x231B, 0x23E9...0x23EC, 0x23F0, 0x23F3, 0x25FD, 0x25FE, 0x2614, 0x2615, 0x2648...0x2653, 0x267F,
      0x2693,
      0x26A1, 0x26AA, 0x26AB, 0x26BD, 0x26BE, 0x26C4, 0x26C5, 0x26CE, 0x26D4, 0x26EA, 0x26F2, 0x26F3, 0x26F5, 0x26FA,
      0x26FD, 0x2705, 0x270A, 0x270B, 0x2728, 0x274C, 0x274E, 0x2753...0x2755, 0x2757, 0x2795...0x2797, 0x27B0, 0x27BF,
      0x2B1B, 0x2B1C, 0x2B50, 0x2B55, 0x1F000...0x1FAFF:
      true
    default: false
    }
  }

  /// Whether a joiner before it makes it part of a longer emoji.
  var isPictograph: Bool { (0x2190...0x2BFF).contains(self) || (0x1F000...0x1FAFF).contains(self) }

  /// Whether it lies in a block with right-to-left letters, Arabic digits or direction controls.
  var mayNeedReordering: Bool {
    switch self {
    case 0x590...0x8FF, 0x200F, 0x202A...0x202E, 0x2066...0x2069, 0xFB1D...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF:
      true
    default: false
    }
  }

  /// Whether it is a direction control that starts an embedding, an override or an isolate.
  var startsEmbedding: Bool { ((0x202A...0x202E).contains(self) && self != 0x202C) || (0x2066...0x2068).contains(self) }

  /// Nil for spaces, digits, punctuation and marks, which take the script of the text around them.
  var script: hb_script_t? {
    guard self >= 0x80 else {
      return (0x41...0x5A).contains(self) || (0x61...0x7A).contains(self) ? HB_SCRIPT_LATIN : nil
    }
    let script = hb_unicode_script(hb_unicode_funcs_get_default(), self)
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? nil : script
  }

  var category: hb_unicode_general_category_t { hb_unicode_general_category(hb_unicode_funcs_get_default(), self) }
}
