import Foundation
import Testing
import VitrineAssets
import VitrineModel

func contents(ofFont name: String) throws -> [UInt8] {
  Array(try Data(contentsOf: URL(fileURLWithPath: FontFinder().locate(name).path)))
}

func integer(_ bytes: [UInt8], at offset: Int, size: Int = 4) -> Int {
  bytes[offset..<offset + size].reduce(0) { $0 << 8 | Int($1) }
}

/// Joins fonts into a `.ttc`, whose table offsets count from the start of the whole file.
private func collection(of fonts: [[UInt8]]) -> [UInt8] {
  var file = Array("ttcf".utf8) + bigEndian(0x10000) + bigEndian(fonts.count) + fonts.flatMap { _ in bigEndian(0) }
  for (index, font) in fonts.enumerated() {
    let start = file.count
    file.replaceSubrange(12 + 4 * index..<16 + 4 * index, with: bigEndian(start))
    file += font
    for table in 0..<integer(font, at: 4, size: 2) {
      let field = start + 20 + 16 * table
      file.replaceSubrange(field..<field + 4, with: bigEndian(start + integer(file, at: field)))
    }
  }
  return file
}

@Suite struct FontFileTests {
  @Test func fontsAreFoundByFileOrFamily() throws {
    let files = [
      "DejaVu Sans": "DejaVuSans.ttf", "dejavu sans bold": "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf": "DejaVuSerif.ttf",
      "Noto Sans Hebrew": "NotoSansHebrew-Regular.ttf", "Droid Sans Fallback": "DroidSansFallbackFull.ttf",
    ]
    #expect(try !FontFinder().locate("Inter").path.contains("italic"))
    for (name, file) in files { #expect(try FontFinder().locate(name).path.hasSuffix("/" + file)) }
    #expect(
      message { try FontList(names: ["Nonesuch"], finder: FontFinder(folders: ["/a", "/b"])) }
        == "Nonesuch: No such font in /a, /b")
  }

  @Test func aFamilyAloneGivesItsMostRegularFace() throws {
    let scratch = try Scratch()
    let finder = FontFinder(folders: [scratch.path])
    let italic = try scratch.write("a.ttf", contents(ofFont: "NotoSans-Italic.ttf"))
    #expect(try finder.locate("Noto Sans").path == italic)
    let boldItalic = try scratch.write("b.ttf", contents(ofFont: "NotoSans-BoldItalic.ttf"))
    let bold = try scratch.write("c.ttf", contents(ofFont: "NotoSans-Bold.ttf"))
    #expect(try finder.locate("Noto Sans").path == bold && finder.locate("NotoSans-BoldItalic").path == boldItalic)
  }

  @Test func facesOfACollection() throws {
    let scratch = try Scratch()
    let names = ["DejaVu Sans", "Noto Sans Hebrew"]
    let path = try scratch.write("deep/er/both.ttc", collection(of: names.map(contents)))
    try #require(mkfifo(scratch.path + "/a-pipe.ttf", 0o600) == 0 && symlink(".", scratch.path + "/loop") == 0)
    let expected = try FontList(names: [names[1]]).layOut("שלום").glyphs
    for name in [path + "#1", "both.ttc#1", names[1]] {
      #expect(
        try FontList(names: [name], finder: FontFinder(folders: [scratch.path])).layOut("שלום").glyphs == expected)
    }
    #expect(message { try FontList(names: [path + "#2"]) } == "\(path): No face #2; the last is #1")
  }

  @Test func stylesOfAVariableFont() throws {
    let scratch = try Scratch()
    var bytes = try contents(ofFont: "Inter.var.ttf")
    let path = try scratch.write("variable.ttf", bytes)
    func width(_ name: String) throws -> Double {
      try FontList(names: [name], finder: FontFinder(folders: [scratch.path])).layOut("m") { $0.fontSize = 10000 }.size
        .width
    }
    func expected(weight: Int) throws -> Double {
      let json = try output(of: [
        "hb-shape", "-O", "json", "--no-glyph-names", "--font-size=10000", "--variations=wght=\(weight)", path, "m",
      ])
      return try JSONDecoder().decode([[String: Double]].self, from: Data(json.utf8))[0]["ax"]!
    }
    for (name, weight) in [("Inter", 400), ("Inter Thin", 100), ("Inter Bold", 700)] {
      #expect(try abs(width(name) - expected(weight: weight)) < 5, "\(name)")
    }
    // Calling its default weight 100 makes 400 a bolder one.
    let regular = try width(path)
    let axis = try #require(bytes.firstRange(of: "wght".utf8 + bigEndian(100 << 16) + bigEndian(400 << 16)))
    bytes.replaceSubrange(axis.suffix(4), with: bigEndian(100 << 16))
    try scratch.write("variable.ttf", bytes)
    #expect(try width(path) > regular + 50 && abs(width(path) - expected(weight: 400)) < 5)
  }

  @Test func damageIsReported() throws {
    let scratch = try Scratch()
    let good = try contents(ofFont: "Noto Sans Hebrew")
    func entry(_ tag: String) -> Int { good.firstRange(of: Array(tag.utf8))!.lowerBound }
    func overwriting(_ offset: Int) -> [UInt8] { good[..<offset] + [0x7F, 0x7F, 0x7F, 0x7F] + good[(offset + 4)...] }
    // A COLRv1 font has the tables for outlines, but its characters' glyphs are empty.
    var blank = good
    let places = integer(good, at: entry("loca") + 8)
    for index in 0..<integer(good, at: entry("loca") + 12) { blank[places + index] = 0 }
    let noOutlines =
      "No glyphs that can be drawn: they must be outlines, bitmaps, COLRv0 layers or PNG pictures, not COLRv1 or SVG"
    let cases: [([UInt8], String)] = [
      ([], "Not a TrueType or OpenType font"),
      (Array("wOF2....".utf8), "This is a WOFF2 font, which cannot be read; use the font's .ttf or .otf file"),
      (Array(good[..<30]), "Damaged font: the file ends too soon"),
      (good.dropLast(100), "Damaged font: the file ends too soon"),
      (overwriting(entry("hmtx")), "Damaged font: no hmtx table"),
      (overwriting(entry("glyf")), noOutlines), (blank, noOutlines),
      (
        overwriting(integer(good, at: entry("cmap") + 8)),
        "Damaged font: its metrics or its character map cannot be read"
      ),
    ]
    for (bytes, cause) in cases {
      let path = try scratch.write("font.ttf", bytes)
      #expect(message { try FontList(names: [path]) } == "\(path): \(cause)")
    }
  }

  @Test func textThatHarfBuzzGivesUpOnShowsAsBoxes() throws {
    var bytes = try contents(ofFont: "DejaVu Sans Mono")
    let a = Int(try FontList(names: ["DejaVu Sans Mono"]).layOut("a").glyphs[0].id)
    func words(_ numbers: [Int]) -> [UInt8] { numbers.flatMap { bigEndian($0, size: 2) } }
    // One script, one feature and one lookup, which turns "a" into more glyphs than HarfBuzz allows.
    let parts = [
      words([1, 0, 10, 30, 44]), words([1]) + "DFLT".utf8, words([8, 4, 0, 0, 0xFFFF, 1, 0]),
      words([1]) + "ccmp".utf8, words([8, 0, 1, 0]), words([1, 4, 2, 0, 1, 8]), words([1, 8, 1, 14, 1, 1, a, 20_000]),
      words(Array(repeating: a, count: 20_000)),
    ]
    let table = parts.flatMap { $0 }
    let entry = try #require(bytes.firstRange(of: "GSUB".utf8)).lowerBound
    bytes.replaceSubrange(entry + 8..<entry + 16, with: bigEndian(bytes.count) + bigEndian(table.count))
    let scratch = try Scratch()
    let font = try FontList(names: [scratch.write("font.ttf", bytes + table)])
    #expect(font.layOut("ab").glyphs.map(\.id) == [0, 0])
    #expect(font.layOut("b").glyphs.map(\.id) == [UInt32(a + 1)])
  }

  @Test func aLoadedFontOutlivesItsFile() throws {
    let scratch = try Scratch()
    let path = try scratch.write("font.ttf", contents(ofFont: "DejaVu Sans"))
    let font = try FontList(names: [path])
    try #require(truncate(path, 0) == 0)
    #expect(try font.layOut("fine").glyphs == FontList().layOut("fine").glyphs)
  }
}
