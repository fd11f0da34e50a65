import Testing
import VitrineAssets
import VitrineModel

@Suite struct TextLayoutTests {
  /// Every character of the first font is 1233/2048 em wide, so widths can be counted in columns.
  let font: FontList
  let column = 36.0 * 1233 / 2048
  let lineHeight = 36.0 * (1901 + 483) / 2048

  init() throws {
    font = try FontList(names: ["DejaVu Sans Mono", "DejaVu Sans", "Droid Sans Fallback", "Noto Sans Thai"])
  }

  /// The characters of each line from left to right, found by looking the glyphs up again.
  private func shown(
    _ text: String, columns: Double = .infinity, rows: Double = .infinity, wraps: Bool = false,
    _ truncation: TextTruncation = .none
  ) -> [String] {
    var characters: [[Int]: String] = [:]
    for scalar in (text + "…()-").unicodeScalars {
      for glyph in font.layOut(String(scalar)).glyphs {
        characters[[Int(glyph.typeface), Int(glyph.id)]] = String(scalar)
      }
    }
    let layout = font.layOut(text, in: Size(width: columns * column, height: rows * lineHeight)) {
      $0.isWrapped = wraps
      $0.truncation = truncation
    }
    var lines = [String](repeating: "", count: Int((layout.size.height / lineHeight).rounded()))
    for glyph in layout.glyphs {
      lines[Int(glyph.position.y / lineHeight)] += characters[[Int(glyph.typeface), Int(glyph.id)]] ?? "?"
    }
    return lines
  }

  @Test func newlines() {
    #expect(shown("a\nb\r\nc\rd\u{2028}e\n\nf\n") == ["a", "b", "c", "d", "e", "", "f"])
    #expect(shown("") == [""] && shown("\u{FEFF}a\u{1B}\0b") == ["ab"])
  }

  @Test func tabsStopEveryEightSpaces() {
    #expect(
      font.layOut("a\tbcdefghi\tj").glyphs.map { ($0.position.x / column).rounded() } == [
        0, 8, 9, 10, 11, 12, 13, 14, 15, 24,
      ])
  }

  @Test func wrapping() {
    let cases: [(String, Double, [String])] = [
      ("one two three", 7, ["one two", "three"]), ("one   two  ", 4, ["one", "two"]),
      ("a abcdefghij k", 4, ["a", "abcd", "efgh", "ij k"]), ("well-known -5", 7, ["well-", "known", "-5"]),
      ("a 10\u{A0}kg", 5, ["a", "10\u{A0}kg"]), ("ab cd ?", 6, ["ab", "cd ?"]), ("abc", 0, ["a", "b", "c"]),
      ("  abcd", 4, ["  ab", "cd"]), ("abc\u{200B}def", 5, ["abc", "def"]),
      // An ideograph is 1.66 columns wide, so three fit.
      ("正在启动系统", 5, ["正在启", "动系统"]), ("正在启。动", 5, ["正在", "启。动"]), ("正在「启」", 5, ["正在", "「启」"]),
    ]
    for (text, columns, lines) in cases { #expect(shown(text, columns: columns, wraps: true) == lines) }
    #expect(font.layOut("x\u{323}\u{302}y", in: .zero) { $0.isWrapped = true }.size.height == 2 * lineHeight)
  }

  @Test func wrappingKeepsTogetherWhatReadsTogether() {
    let cases: [(String, Double, [String])] = [
      ("see https://a.org/docs/boot", 20, ["see https://a.org/", "docs/boot"]), ("ab 1/2", 5, ["ab", "1/2"]),
      ("use --help", 8, ["use", "--help"]), ("in /etc", 5, ["in", "/etc"]),
      ("a Wi\u{2011}Fi", 5, ["a", "Wi\u{2011}Fi"]),
      ("ab « cd »", 7, ["ab", "« cd »"]), ("ab 42 %", 6, ["ab", "42 %"]), ("abcd, e", 4, ["abc", "d, e"]),
      ("正在启％", 5, ["正在", "启％"]), ("正在￥启", 5, ["正在", "￥启"]), ("正在——启", 5.5, ["正在——", "启"]),
      // These are rules LB13, LB14, LB25 and LB30 of Unicode's algorithm.
      ("aa bbbb , c", 8, ["aa", "bbbb , c"]), ("aa bbb . c", 7, ["aa", "bbb . c"]), ("aa ( bb", 5, ["aa", "( bb"]),
      ("a $(12.5)%", 8, ["a", "$(12.5)%"]), ("a item(s)", 7, ["a", "item(s)"]),
    ]
    for (text, columns, lines) in cases { #expect(shown(text, columns: columns, wraps: true) == lines) }
  }

  @Test func aSoftHyphenShowsOnlyAtTheEndOfALine() {
    let cases: [(Double, [String])] = [
      (12, ["Neustartzeit"]), (9, ["Neustart-", "zeit"]), (8, ["Neu-", "start-", "zeit"]),
    ]
    for (columns, lines) in cases {
      #expect(shown("Neu\u{AD}start\u{AD}zeit", columns: columns, wraps: true) == lines)
    }
  }

  @Test func thaiIsNotCutBetweenAVowelAndItsConsonant() {
    for columns in stride(from: 4.0, to: 12, by: 0.5) {
      let lines = shown("ระบบไฟและเวลาของโรงงาน", columns: columns, wraps: true)
      #expect(
        lines.count > 1 && lines.allSatisfy { !"ะา".contains($0.first!) && !"เแโไ".contains($0.last!) }, "\(lines)")
    }
  }

  /// FriBidi alone would overflow the stack.
  @Test func anyNumberOfBracketsCanBeReordered() {
    #expect(font.layOut("א" + String(repeating: "()", count: 300_000)).glyphs.count == 600_001)
  }

  /// Deeper isolates make FriBidi use freed memory.
  @Test func directionControlsPastTheSixtiethAreIgnored() {
    for (count, line) in [(59, "ba"), (60, "ab")] {
      #expect(shown(String(repeating: "\u{2066}", count: count) + "\u{202E}ab") == [line])
    }
  }

  @Test func truncation() {
    let cases: [(TextTruncation, Double, String)] = [
      (.end, 5, "abcd…"), (.start, 5, "…ghij"), (.middle, 5, "ab…ij"), (.middle, 6, "ab…hij"), (.end, 10, "abcdefghij"),
      (.none, 5, "abcdefghij"), (.middle, 0, "…"),
    ]
    for (mode, columns, line) in cases { #expect(shown("abcdefghij", columns: columns, mode) == [line]) }
    #expect(shown("one two three four", columns: 7, rows: 2.5, wraps: true, .end) == ["one two", "three…"])
    #expect(shown("one two three", columns: 7, rows: 2, wraps: true, .end) == ["one two", "three"])
    #expect(shown("a\nb\nc", rows: 2, .start) == ["a", "b…"] && shown("a\nb", rows: 0) == ["a", "b"])
  }

  /// The expected orders follow from the rules of Unicode's bidirectional algorithm. Capitals stand for Hebrew.
  @Test func bidirectionalText() {
    func hebrew(_ text: String) -> String {
      String(
        String.UnicodeScalarView(
          text.unicodeScalars.map { ("A"..."Z").contains($0) ? Unicode.Scalar($0.value - 65 + 0x5D0)! : $0 }))
    }
    let cases = [
      ("car is THE CAR here", "car is RAC EHT here"), ("CAR IS the car HERE.", ".EREH the car SI RAC"),
      ("AB 12.5% CD", "DC 12.5% BA"), ("a BC 12 DE f", "a ED 12 CB f"), ("AB (CD) E", "E (DC) BA"),
      ("AB c(d)", "c(d) BA"), ("a \u{202E}bcd\u{202C} e", "a dcb e"), ("\u{2067}AB\u{2069} c!", "BA c!"),
    ]
    for (logical, visual) in cases { #expect(shown(hebrew(logical)) == [hebrew(visual)], "\(logical)") }
    #expect(shown(hebrew("a BCD EFG HIJ"), columns: 9.9, wraps: true) == ["a GFE DCB", "JIH"].map(hebrew))
    #expect(shown(hebrew("BBBIIIIIBBBBB"), columns: 4, .end) == [hebrew("…BBB")])
  }

  @Test func alignment() {
    func starts(_ text: String, _ alignment: TextAlignment, width: Double) -> [Double] {
      let layout = font.layOut(text, in: Size(width: width * column, height: .infinity)) { $0.alignment = alignment }
      return layout.glyphs.map { ($0.position.x / column).rounded() }
    }
    #expect(starts("ab", .natural, width: 10) == [0, 1] && starts("\u{200F}12", .natural, width: 10) == [8, 9])
    #expect(starts("ab", .center, width: 10) == [4, 5] && starts("\u{200F}12", .left, width: 10) == [0, 1])
    #expect(starts("a\nbcd", .right, width: .infinity) == [2, 0, 1, 2])
  }

  @Test func textFitsItsOwnMeasure() throws {
    let font = try FontList()
    let text = "AVAST, ye 7 fjords"
    for size in stride(from: 7, to: 60, by: 0.37) {
      let measured = font.layOut(text) { $0.fontSize = size }
      let fitted = font.layOut(text, in: measured.size) {
        $0.fontSize = size
        $0.isWrapped = true
        $0.truncation = .end
      }
      #expect(fitted.glyphs == measured.glyphs)
    }
  }

  @Test func anyTextAndNumbersGiveAFiniteLayout() {
    let pieces = [
      "a", " ", "\t", "\n", "א", "ل", "中", "\u{301}", "\u{200B}", "\u{202E}", "\u{2067}", "(", "1", "\0", "-", "😀",
      "\u{AD}", "/",
    ]
    let numbers = [.nan, .infinity, -.infinity, -5, 0, 1e-300, 1e300, 20, 36, 36, 90, 200]
    var state: UInt32 = 1
    func pick<T>(_ choices: [T]) -> T {
      state = state &* 1_664_525 &+ 1_013_904_223
      return choices[Int(state >> 16) % choices.count]
    }
    for _ in 0..<3000 {
      let text = (0..<pick([1, 3, 12])).map { _ in pick(pieces) }.joined()
      let layout = font.layOut(text, in: Size(width: pick(numbers), height: pick(numbers))) {
        $0.fontSize = pick(numbers)
        $0.isWrapped = pick([true, false])
        $0.usesTabularDigits = pick([true, false])
        $0.truncation = pick([.none, .start, .middle, .end])
        $0.alignment = pick([.natural, .center])
      }
      #expect(
        layout.size.width.isFinite && layout.size.height.isFinite && layout.glyphs.allSatisfy(\.position.isFinite))
    }
  }

  @Test func longTextLosesNothing() {
    let layout = font.layOut(String(repeating: "word ", count: 13_000), in: Size(width: 9 * column, height: 10)) {
      $0.isWrapped = true
    }
    #expect(layout.glyphs.count == 6500 * 9 && abs(layout.size.height - 6500 * lineHeight) < 1e-6)
  }
}
