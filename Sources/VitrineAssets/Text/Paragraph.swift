import CFriBidi
import CHarfBuzz
import VitrineModel

/// The text between two newlines, with the font, script and direction of each character.
struct Paragraph {
  /// Neighbours with equal traits are shaped together.
  struct Traits: Equatable {
    /// An index into the list of fonts.
    var face: Int32 = 0
    var script = HB_SCRIPT_COMMON
    /// The bidirectional embedding level, which is odd for right-to-left text.
    var level: Int8 = 0
  }

  private(set) var scalars: [CodePoint] = []
  private(set) var traits: [Traits] = []
  private(set) var level: Int8 = 0

  /// Takes the next paragraph from `text`, and the newline after it.
  mutating func read(from text: inout Substring.UnicodeScalarView, faces: [FontFile], direction: WritingDirection) {
    scalars.removeAll(keepingCapacity: true)
    var index = text.startIndex
    while index < text.endIndex {
      let scalar = text[index].value
      text.formIndex(after: &index)
      if scalar.endsParagraph {
        if scalar == .carriageReturn && index < text.endIndex && text[index] == "\n" { text.formIndex(after: &index) }
        break
      }
      scalars.append(scalar.isControl ? .wordJoiner : scalar)
    }
    text = text[index...]
    chooseFacesAndScripts(faces)
    resolveLevels(direction)
  }

  /// Adds an ellipsis after the text, and returns where it is.
  mutating func appendEllipsis(level: Int8, faces: [FontFile]) -> Range<Int> {
    let start = scalars.count
    let face = faces.index(covering: .ellipsis)
    scalars += face == nil ? [.fullStop, .fullStop, .fullStop] : [.ellipsis]
    traits += repeatElement(Traits(face: Int32(face ?? 0), level: level), count: scalars.count - start)
    return start..<scalars.count
  }

  /// Makes the soft hyphen at `index` visible, as a line ends there.
  mutating func showHyphen(at index: Int, faces: [FontFile]) {
    scalars[index] = .hyphen
    traits[index].face = Int32(faces.index(covering: .hyphen) ?? 0)
  }

  /// The end of the stretch from `start` that can be shaped as one. A tab stands alone.
  func endOfRun(from start: Int, limit: Int) -> Int {
    var end = start + 1
    var marks = 0
    while end < limit && traits[end] == traits[start] && scalars[end] != .tab && scalars[start] != .tab {
      // HarfBuzz takes quadratic time over a pile of marks. No language stacks this many.
      marks = scalars[end].extendsCluster ? marks + 1 : 0
      if marks > 32 { break }
      end += 1
    }
    return end
  }

  private mutating func chooseFacesAndScripts(_ faces: [FontFile]) {
    traits.removeAll(keepingCapacity: true)
    var current = Traits()
    for scalar in scalars where current.script == HB_SCRIPT_COMMON { current.script = scalar.script ?? current.script }
    while traits.count < scalars.count {
      let start = traits.count
      var end = start + 1
      while end < scalars.count && continuesCluster(at: end) { end += 1 }
      current.script = scalars[start].script ?? current.script
      if faces.count > 1 {
        current.face = Int32(face(for: start..<end, in: faces) ?? face(for: start..<start + 1, in: faces) ?? 0)
      }
      for _ in start..<end { traits.append(current) }
    }
  }

  private func continuesCluster(at index: Int) -> Bool {
    scalars[index].extendsCluster || (scalars[index - 1] == .zeroWidthJoiner && scalars[index].isPictograph)
  }

  /// Many text fonts have plain emoji, and emoji fonts have digits, so the kind of font comes before the order.
  private func face(for cluster: Range<Int>, in faces: [FontFile]) -> Int? {
    let characters = scalars[cluster]
    let isEmoji = !characters.contains(.textSelector) && characters.contains { $0.prefersEmoji || $0 == .emojiSelector }
    func covers(_ face: FontFile) -> Bool { characters.allSatisfy { face.glyph(for: $0) != nil || $0.isInvisible } }
    return faces.firstIndex { $0.isForEmoji == isEmoji && covers($0) } ?? faces.firstIndex(where: covers)
  }

  private mutating func resolveLevels(_ wanted: WritingDirection) {
    level = wanted == .rightToLeft ? 1 : 0
    guard scalars.contains(where: { level == 1 || $0.mayNeedReordering }) else { return }
    let count = FriBidiStrIndex(scalars.count)
    var types = [FriBidiCharType](repeating: FRIBIDI_TYPE_ON, count: scalars.count)
    var brackets = [FriBidiBracketType](repeating: 0, count: scalars.count)
    var levels = [FriBidiLevel](repeating: 0, count: scalars.count)
    fribidi_get_bidi_types(scalars, count, &types)
    // FriBidi 1.0.8 uses freed memory once isolates nest past its 125 levels, of which each control may take two.
    for index in scalars.indices.filter({ scalars[$0].startsEmbedding }).dropFirst(60) {
      types[index] = FRIBIDI_TYPE_BN
    }
    fribidi_get_bracket_types(scalars, count, types, &brackets)
    // FriBidi takes quadratic time over pairs of brackets, and a stack frame for each. The rest stay unpaired.
    for index in brackets.indices.filter({ brackets[$0] != 0 }).dropFirst(1000) { brackets[index] = 0 }
    // With a neutral direction, the first strong letter decides.
    var direction = wanted == .natural ? FRIBIDI_PAR_ON : level == 1 ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR
    guard fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, &levels) != 0 else { return }
    level = direction == FRIBIDI_PAR_RTL ? 1 : 0
    for index in traits.indices { traits[index].level = levels[index] }
  }
}
