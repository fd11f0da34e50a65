import Foundation
import Testing
import VitrineAssets
import VitrineModel

/// DejaVu Sans with more tables.
private func font(adding tables: [String: [UInt8]]) throws -> [UInt8] {
  let plain = try contents(ofFont: "DejaVu Sans")
  var all = tables
  for entry in stride(from: 12, to: 12 + 16 * integer(plain, at: 4, size: 2), by: 16) {
    let name = String(decoding: plain[entry..<entry + 4], as: UTF8.self)
    all[name] = Array(plain[integer(plain, at: entry + 8)...].prefix(integer(plain, at: entry + 12)))
  }
  var directory = bigEndian(0x10000) + bigEndian(all.count << 16) + bigEndian(0)
  var data: [UInt8] = []
  for (name, table) in all.sorted(by: { $0.key < $1.key }) {
    directory += Array(name.utf8) + bigEndian(0) + bigEndian(12 + 16 * all.count + data.count) + bigEndian(table.count)
    data += table + repeatElement(0, count: -table.count & 3)
  }
  return directory + data
}

@Suite struct TypographyTests {
  private let column = 36.0 * 1233 / 2048

  private func starts(_ layout: TextLayout) -> [Double] { layout.glyphs.map { ($0.position.x * 100).rounded() / 100 } }

  @Test func letterSpacingGoesBetweenLettersOnly() throws {
    let font = try FontList(names: ["monospace"])
    for spacing in [9, .ems(0.25), TextLength(pixels: -9, ems: 0.5)] {
      let layout = font.layOut("abc", in: Size(width: 200, height: 50)) {
        $0.letterSpacing = spacing
        $0.alignment = .right
      }
      #expect(abs(layout.size.width - (3 * column + 18)) < 1e-9)
      #expect(
        zip(starts(layout), [182 - 3 * column, 191 - 2 * column, 200 - column]).allSatisfy { abs($0 - $1) < 0.01 })
    }
    func lineCount(width: Double) -> Double {
      let layout = font.layOut("a b a b", in: Size(width: width, height: .infinity)) {
        $0.letterSpacing = 9
        $0.isWrapped = true
        $0.lineHeight = 1
      }
      return layout.size.height.rounded()
    }
    #expect(lineCount(width: 3 * column + 18) == 2 && lineCount(width: 3 * column + 17) == 4)
  }

  /// These are the rules of CSS Text, under "Tracking".
  @Test func letterSpacingUndoesLigaturesButPartsNeitherMarksNorArabic() throws {
    let font = try FontList()
    func spaced(_ text: String) -> TextLayout { font.layOut(text) { $0.letterSpacing = 5 } }
    #expect(font.layOut("fi").glyphs.count == 1 && spaced("fi").glyphs.count == 2)
    for text in ["x\u{323}\u{302}", "سلام"] { #expect(spaced(text).glyphs == font.layOut(text).glyphs) }
  }

  @Test func letterSpacingLeavesAHeadlineWhole() throws {
    let font = try FontList(names: ["Noto Sans Devanagari"])
    #expect(font.layOut("कमल") { $0.letterSpacing = 5 }.glyphs == font.layOut("कमल").glyphs)
  }

  @Test func lineHeightIsSharedAboveAndBelow() throws {
    let font = try FontList()
    let natural = font.layOut("a")
    for height in [72, TextLength.ems(2)] {
      let layout = font.layOut("a\nb\nc", in: Size(width: 99, height: 150)) {
        $0.lineHeight = height
        $0.truncation = .end
      }
      #expect(abs(layout.firstBaseline - natural.firstBaseline - (72 - natural.size.height) / 2) < 1e-9)
      #expect(abs(layout.glyphs[1].position.y - layout.firstBaseline - 72) < 1e-9 && layout.size.height == 144)
    }
  }

  @Test func aDirectionOverridesTheFirstLetter() throws {
    let font = try FontList(names: ["monospace", "DejaVu Sans"])
    let box = Size(width: 300, height: 50)
    for (text, direction, mark) in [
      ("ab!", WritingDirection.rightToLeft, "\u{200F}"), ("אב!", .leftToRight, "\u{200E}"),
    ] {
      let glyphs = font.layOut(text, in: box) { $0.direction = direction }.glyphs
      #expect(glyphs == font.layOut(mark + text, in: box).glyphs && glyphs != font.layOut(text, in: box).glyphs)
    }
  }

  @Test func axesAgreeWithHarfBuzzsOwnTool() throws {
    let font = try FontList(names: ["Inter.var.ttf"])
    let path = font.files[0].location.path
    #expect(font.files[0].axes == ["wght", "slnt"])
    var outlines: [Path] = []
    for variations in [["wght": 250.0], ["wght": 640], ["wght": 640, "slnt": -10], ["wght": 5000, "none": 1]] {
      let option = "--variations=" + variations.map { "\($0)=\($1)" }.joined(separator: ",")
      let json = try output(of: ["hb-shape", "-O", "json", "--no-glyph-names", "--font-size=10000", option, path, "m"])
      let expected = try JSONDecoder().decode([[String: Double]].self, from: Data(json.utf8))[0]["ax"]!
      let layout = font.layOut("m") {
        $0.fontSize = 10000
        $0.variations = variations
      }
      #expect(abs(layout.size.width - expected) < 5, "\(variations)")
      let outline = layout.typefaces[0].outline(ofGlyph: layout.glyphs[0].id)
      #expect(!outlines.contains(outline))
      outlines.append(outline)
    }
  }

  @Test func aWeightPicksAmongTheFilesOfAFamily() throws {
    for (name, weight, expected) in [
      ("Noto Sans", 700.0, "Noto Sans Bold"), ("Noto Sans Italic", 900, "Noto Sans Bold Italic"),
      ("DejaVu Sans", 550, "DejaVu Sans Bold"), ("DejaVu Sans", 500, "DejaVu Sans"),
      ("DejaVu Sans Bold", 400, "DejaVu Sans"),
    ] {
      let found = try FontList(names: [name]).layOut("Wag") { $0.variations = ["wght": weight] }
      #expect(try found.glyphs == FontList(names: [expected]).layOut("Wag").glyphs, "\(name) at \(weight)")
    }
  }

  /// DejaVu has plain forms of most of these, and Noto's emoji font has digits and a space.
  @Test(arguments: [["DejaVu Sans", "Noto Color Emoji"], ["Noto Color Emoji", "DejaVu Sans"]])
  func emojiComeFromTheEmojiFontAndTextDoesNot(names: [String]) throws {
    let font = try FontList(names: names)
    for emoji in ["✅", "😀", "❤\u{FE0F}", "👍🏽", "🇯🇵", "1\u{FE0F}\u{20E3}", "👨‍👩‍👧", "🏃‍♀️"] {
      let layout = font.layOut(emoji)
      #expect(
        layout.colorGlyphs.count == 1 && layout.glyphs.isEmpty && font.missingCharacters(in: emoji).isEmpty, "\(emoji)")
    }
    for text in ["12 #", "❤", "☕\u{FE0E}"] {
      #expect(try starts(font.layOut(text)) == starts(FontList().layOut(text)) && font.layOut(text).colorGlyphs.isEmpty)
    }
  }

  @Test func layersOfAGlyphHaveThePalettesColorsOrTheTexts() throws {
    let plain = try FontList()
    let ids = plain.layOut("AOx").glyphs.map { Int($0.id) }
    func words(_ numbers: [Int]) -> [UInt8] { numbers.flatMap { bigEndian($0, size: 2) } }
    let layers = words([0, 1, 0, 14, 0, 20, 2]) + words([ids[0], 0, 2]) + words([ids[1], 0, ids[2], 0xFFFF])
    // Its one colour is blue, green, red and alpha.
    let palette = words([0, 1, 1, 1, 0, 14, 0]) + [0, 51, 255, 255]
    let scratch = try Scratch()
    let layout = try FontList(names: [scratch.write("a.ttf", font(adding: ["COLR": layers, "CPAL": palette]))]).layOut(
      "bA")
    guard layout.glyphs.count == 1, case .shapes(let shapes) = layout.colorGlyphs.first?.glyph else {
      Issue.record("the A has no layers")
      return
    }
    #expect(shapes.map(\.color) == [Color(hex: 0xFF3300), nil])
    #expect(shapes.map(\.outline) == ids[1...].map { plain.files[0].outline(ofGlyph: UInt32($0)) })
    #expect(layout.colorGlyphs[0].position == plain.layOut("bA").glyphs[1].position)
  }
}
