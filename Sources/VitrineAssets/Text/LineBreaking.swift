import CUnibreak

/// Where a paragraph's lines may end, by Unicode's line breaking algorithm. Each `index` has a character on both sides.
struct LineBreaks {
  private let scalars: [CodePoint]
  /// libunibreak's verdict on the place after each character.
  private var verdicts: [CChar]

  private static let isLibraryReady: Bool = {
    init_linebreak()
    return true
  }()

  init(in scalars: [CodePoint]) {
    _ = Self.isLibraryReady
    self.scalars = scalars
    verdicts = [CChar](repeating: 0, count: scalars.count)
    set_linebreaks_utf32(Self.tailored(scalars), scalars.count, nil, &verdicts)
  }

  func allowsBreak(before index: Int) -> Bool { verdicts[index - 1] == LINEBREAK_ALLOWBREAK }

  /// Whether a word that is wider than the line may be cut here without stranding punctuation or a vowel.
  func allowsCut(before index: Int) -> Bool {
    // A line may break on either side of an ideograph, so only the other character can forbid it.
    let ideograph: CodePoint = 0x4E00
    return is_line_breakable(scalars[index - 1], ideograph, nil) == LINEBREAK_ALLOWBREAK
      && is_line_breakable(ideograph, scalars[index], nil) == LINEBREAK_ALLOWBREAK
      // Unicode leaves Thai and Lao to a dictionary. These vowels are written before their consonant, and after it.
      && !scalars[index - 1].isAmong("เแโใไເແໂໃໄ") && !scalars[index].isAmong("ะาำๅฯๆະາຳໆ")
  }

  /// Gives the library other characters in a few places, where its default rules would part what reads together.
  private static func tailored(_ scalars: [CodePoint]) -> [CodePoint] {
    let letter: Unicode.Scalar = "a"
    var startsWord = true
    return scalars.indices.map { index in
      let scalar = scalars[index]
      let endsWord = index + 1 == scalars.count || scalars[index + 1].isBreakingSpace
      let standIn: Unicode.Scalar? =
        switch scalar {
        // Korean breaks at its spaces.
        case 0xAC00...0xD7A3: letter
        // These start "--help" and "/etc".
        case _ where startsWord && !endsWord && scalar.isAmong("-/"): letter
        // French puts a space inside its quotation marks, and before a percent sign.
        case 0xAB where endsWord: "("
        case 0xBB where startsWord && (endsWord || scalars[index + 1].isAmong(".,;:!?)")), 0x25 where startsWord: ")"
        default: nil
        }
      startsWord = scalar.isBreakingSpace || (startsWord && scalar.isAmong("-/"))
      return standIn?.value ?? scalar
    }
  }
}

extension CodePoint {
  fileprivate func isAmong(_ characters: String) -> Bool { characters.unicodeScalars.contains { $0.value == self } }
}
