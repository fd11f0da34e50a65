import Foundation
import Testing
import VitrineAssets
import VitrineModel

private func contents(ofFont name: String) throws -> [UInt8] {
  Array(try Data(contentsOf: URL(fileURLWithPath: FontFinder().locate(name).path)))
}

private func integer(_ bytes: [UInt8], at offset: Int, size: Int = 4) -> Int {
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
    for (name, file) in files { #expect(try FontFinder().locate(name).path.hasSuffix("/" + file)) }
    #expect(
      message { try FontList(names: ["Nonesuch"], finder: FontFinder(folders: ["/a", "/b"])) }
        == "Nonesuch: No such font in /a, /b")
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

  @Test func damageIsReported() throws {
    let (scratch, good) = (try Scratch(), try contents(ofFont: "Noto Sans Hebrew"))
    func entry(_ tag: String) -> Int { good.firstRange(of: Array(tag.utf8))!.lowerBound }
    func overwriting(_ offset: Int) -> [UInt8] { good[..<offset] + [0x7F, 0x7F, 0x7F, 0x7F] + good[(offset + 4)...] }
    let cases: [([UInt8], String)] = [
      ([], "Not a TrueType or OpenType font"), (Array("wOF2....".utf8), "Not a TrueType or OpenType font"),
      (Array(good[..<30]), "Damaged font: the file ends too soon"),
      (good.dropLast(100), "Damaged font: the file ends too soon"),
      (overwriting(entry("hmtx")), "Damaged font: no hmtx table"),
      (overwriting(entry("glyf")), "The font has no outlines, and bitmap fonts are not supported"),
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

  @Test func aLoadedFontOutlivesItsFile() throws {
    let scratch = try Scratch()
    let path = try scratch.write("font.ttf", contents(ofFont: "DejaVu Sans"))
    let font = try FontList(names: [path])
    try #require(truncate(path, 0) == 0)
    #expect(try font.layOut("fine").glyphs == FontList().layOut("fine").glyphs)
  }
}
