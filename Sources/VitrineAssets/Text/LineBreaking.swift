import CHarfBuzz

/// The part of Unicode's line breaking that messages need. Each `index` has a character on both sides.
extension [CodePoint] {
  /// Whether a line may end here: after spaces, hyphens and slashes, and between Chinese or Japanese characters.
  func allowsBreak(before index: Int) -> Bool {
    let previous = self[index - 1]
    let next = self[index]
    if next.isBreakingSpace || next.isGlue || previous.isGlue { return false }
    if previous.isBreakingSpace {
      return !next.endsPhrase && self[..<index].last { !$0.isBreakingSpace }?.startsPhrase != true
    }
    guard allowsCut(before: index) else { return false }
    if previous.joinsWords {
      // There is no break in "-5" or "1/2", nor at the start of "--help" or "/etc".
      return !next.isDigit && self[..<index].last { !$0.joinsWords }?.isBreakingSpace == false
    }
    return previous == .softHyphen || previous.isIdeographic || next.isIdeographic
  }

  /// Whether a word that is wider than the line may be cut here without stranding punctuation or a vowel.
  func allowsCut(before index: Int) -> Bool { !self[index - 1].mayNotEndLine && !self[index].mayNotStartLine }
}

extension CodePoint {
  fileprivate var isGlue: Bool { isAmong("\u{A0}\u{2007}\u{2011}\u{202F}\u{2060}\u{FEFF}") }

  /// Hyphens, dashes, the slash, and what Tibetan and Ethiopic put between syllables or words.
  fileprivate var joinsWords: Bool { isAmong("-/\u{2010}\u{2013}\u{2014}\u{F0B}\u{1361}") }

  /// Han, kana and their punctuation. Korean is written with spaces, and breaks at them.
  fileprivate var isIdeographic: Bool {
    switch self {
    case 0x2E80...0x312F, 0x3190...0x9FFF, 0xF900...0xFAFF, 0xFE30...0xFE4F, 0xFF00...0xFF9F, 0x20000...0x3FFFF: true
    default: false
    }
  }

  /// These two stay with their phrase even across a space, as in French.
  fileprivate var startsPhrase: Bool { category == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION || isAmong("«") }
  fileprivate var endsPhrase: Bool { category == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION || isAmong("!?:;»%ๆໆ") }

  /// Opening marks, currency signs, and the Thai and Lao vowels that are written before their consonant.
  fileprivate var mayNotEndLine: Bool { startsPhrase || isAmong("‘“¿¡$£¥＄￡￥เแโใไເແໂໃໄ") }

  /// Closing marks, units, small kana, and the Thai and Lao vowels that are written after their consonant.
  fileprivate var mayNotStartLine: Bool {
    endsPhrase || joinsWords || isAmong(",.…‥’”°℃％、。，．：；！？・｡､･〜～々〻ーｰﾞﾟゝゞヽヾ")
      || isAmong("ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶะาำๅฯະາຳ")
  }

  private func isAmong(_ characters: String) -> Bool { characters.unicodeScalars.contains { $0.value == self } }
}
