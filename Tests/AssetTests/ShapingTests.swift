import Foundation
import Testing
import VitrineAssets
import VitrineModel

let unbounded = Size(width: .infinity, height: .infinity)

extension FontList {
  func layOut(_ text: String, in box: Size = unbounded, _ configure: (inout TextStyle) -> Void = { _ in }) -> TextLayout
  {
    var style = TextStyle()
    configure(&style)
    return layOut(text, style: style, in: box)
  }
}

@Suite struct ShapingTests {
  @Test(arguments: [
    ("DejaVu Sans", "AVATAR office e\u{301}x\u{323}\u{302}"), ("Noto Naskh Arabic", "السَّلَامُ عَلَيْكُمْ"),
    ("Noto Sans Hebrew", "שָׁלוֹם עולם"), ("Noto Sans Devanagari", "क्षत्रिय हिन्दी कि र्क क्\u{200D}ष"),
    ("Droid Sans Fallback", "正在启动、システム"),
  ])
  func glyphsAgreeWithHarfBuzzsOwnTool(name: String, text: String) throws {
    let font = try FontList(names: [name])
    let json = try output(of: [
      "hb-shape", "--output-format=json", "--no-glyph-names", "--font-size=10000", "--remove-default-ignorables",
      "--language=und", font.files[0].location.path, text,
    ])
    let expected = try JSONDecoder().decode([[String: Double]].self, from: Data(json.utf8))
    let layout = font.layOut(text) { $0.fontSize = 10000 }
    #expect(layout.glyphs.map { Double($0.id) } == expected.map { $0["g"] })
    var pen = 0.0
    for (glyph, wanted) in zip(layout.glyphs, expected) {
      let place = Point(x: pen + wanted["dx"]!, y: layout.firstBaseline - wanted["dy"]!)
      // The tool rounds each advance to a ten-thousandth of an em.
      #expect((glyph.position - place).length < 10 && glyph.id != 0)
      pen += wanted["ax"]!
    }
  }

  @Test func eachClusterComesFromTheFirstFontThatHasAllOfIt() throws {
    let font = try FontList(names: ["DejaVu Sans", "Noto Sans Devanagari", "Droid Sans Fallback"])
    #expect(font.layOut("a中 कि1").glyphs.map(\.typeface) == [0, 2, 0, 1, 1, 0])
    // DejaVu has the dotted circle, but not the vowel sign on it.
    #expect(font.layOut("◌◌\u{93E}").glyphs.map(\.typeface) == [0, 1, 1])
  }

  @Test func eachScriptIsShapedByItsOwnRules() throws {
    let font = try FontList(names: ["Noto Sans Devanagari", "Noto Sans"])
    let word = font.layOut("हिन्दी").glyphs.map(\.id)
    #expect(font.layOut("Hindi 1 हिन्दी").glyphs.map(\.id).suffix(word.count) == word)
  }

  @Test func missingCharactersAreListedOnce() throws {
    let text = "Ω 中\u{200D}\u{FE0F}\r\n\t中क"
    #expect(try FontList().missingCharacters(in: text) == ["中", "क"])
    #expect(try FontList(names: ["DejaVu Sans", "Droid Sans Fallback"]).missingCharacters(in: text) == ["क"])
  }

  /// The font has the space and the hyphen, but neither of these forms of them.
  @Test func charactersThatHarfBuzzCanMakeAreNotMissing() throws {
    #expect(try FontList(names: ["Noto Sans Hebrew"]).missingCharacters(in: "א\u{202F}ב\u{2011}ג").isEmpty)
  }

  @Test(arguments: ["DejaVu Sans", "Noto Sans", "Noto Serif Display", "Noto Sans Thai"])
  func tabularDigitsNeverMoveWhatFollows(name: String) throws {
    let font = try FontList(names: [name, "DejaVu Sans"])
    let widths = ["11.1%", "74.7%", "00.0%", "47.4%"].map { font.layOut($0) { $0.usesTabularDigits = true }.size.width }
    #expect(widths.max()! - widths.min()! < 1e-9)
  }

  /// In DejaVu Sans's 2048-unit em, H spans 201...1339 and rises to 1493.
  @Test func outlinesAreInEmsWithYDown() throws {
    let font = try FontList()
    let glyphs = font.layOut("Ho ").glyphs.map { font.files[0].outline(ofGlyph: $0.id) }
    #expect(
      glyphs[0].boundingBox.applying(AffineTransform(scaleX: 2048, y: 2048))
        == Rect(minX: 201, minY: -1493, maxX: 1339, maxY: 0))
    let ring = glyphs[1].boundingBox
    #expect(!glyphs[1].contains(ring.center) && glyphs[1].contains(Point(x: ring.minX + 0.03, y: ring.midY)))
    #expect(glyphs[2].isEmpty && font.files[0].outline(ofGlyph: .max).isEmpty)
  }
}
