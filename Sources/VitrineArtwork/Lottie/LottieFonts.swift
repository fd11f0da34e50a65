import VitrineAssets
import VitrineModel
import VitrineSystem

/// One character or glyph, at an em of 1.
struct Letter {
  let path: Path
  let advance: Double
  let vertexCount: Int

  var isSpace: Bool { path.isEmpty }
}

/// A font of the file: the outlines that it carries, and an installed font for any other text.
final class LottieFont {
  let family: String
  let style: String
  /// The distance from the top of a text box to the first baseline, in ems.
  let ascent: Double
  var letters: [String: Letter] = [:]
  var installed: FontList?

  init(_ json: JSON) {
    family = json["fFamily"].string ?? ""
    style = json["fStyle"].string ?? ""
    ascent = (json["ascent"].scalar ?? 75) / 100
  }

  /// Whether the file carries outlines for all of `text`.
  func covers(_ text: String) -> Bool { text.allSatisfy { $0.endsLine || $0 == " " || !outlines(of: $0).isEmpty } }

  /// Whether the outlines or the installed font have all of `text`.
  func canSet(_ text: String) -> Bool { covers(text) || installed?.missingCharacters(in: text).isEmpty == true }

  /// A letter and its marks may have one outline together, or one each.
  private func outlines(of character: Character) -> [Letter] {
    letters[String(character)].map { [$0] } ?? character.unicodeScalars.compactMap { letters[String($0)] }
  }

  /// The letters of each line of `text`. It is set in one font throughout, where there is one that has it all.
  func lines(of text: String, fallback: (any Font)?) -> [[Letter]] {
    let candidates: [(any Font)?] = fallback == nil || canSet(text) ? [installed, fallback] : [fallback]
    let font = covers(text) && !letters.isEmpty ? nil : candidates.compactMap { $0 }.first
    return text.split(omittingEmptySubsequences: false) { $0.endsLine }.map { line in
      if let font { return Self.shape(String(line), in: font) }
      return line.flatMap { character in
        let known = outlines(of: character)
        return known.isEmpty && character == " " ? [Letter(path: Path(), advance: 0.3, vertexCount: 0)] : known
      }
    }
  }

  private static func shape(_ line: String, in font: any Font) -> [Letter] {
    // The em is large, so that rounding to whole pixels loses nothing.
    var style = TextStyle()
    style.fontSize = 1000
    style.alignment = .left
    let layout = font.layOut(line, style: style, in: Size(width: .infinity, height: .infinity))
    return layout.glyphs.enumerated().map { index, glyph in
      let end = index + 1 < layout.glyphs.count ? layout.glyphs[index + 1].position.x : layout.size.width
      let drop = AffineTransform(translationX: 0, y: (glyph.position.y - layout.firstBaseline) / style.fontSize)
      let path = layout.typefaces[Int(glyph.typeface)].outline(ofGlyph: glyph.id).applying(drop)
      return Letter(path: path, advance: (end - glyph.position.x) / style.fontSize, vertexCount: 32)
    }
  }
}

extension Character {
  /// After Effects writes U+0003 for a break within a paragraph.
  fileprivate var endsLine: Bool { utf8.first == 0x0D || utf8.first == 0x0A || utf8.first == 0x03 }
}

extension LottieReader {
  /// The font that a text names, made ready to set `text`.
  func font(named name: String, for text: String) -> LottieFont {
    let font = fonts[name] ?? readFont(named: name)
    fonts[name] = font
    guard !font.covers(text), refusal == nil else { return font }
    if font.installed == nil { install(font, named: name) }
    if let missing = font.installed?.missingCharacters(in: String(text.prefix(TextPlan.maximumLength))).first {
      omit("neither the file nor the installed font has the character \(Character(missing))")
    }
    return font
  }

  private func install(_ font: LottieFont, named name: String) {
    let wanted = findInstalled(font, named: name)
    font.installed = (wanted ?? source.font(named: FontList.defaultName)).map { FontList($0) }
    if font.installed == nil {
      omit("its text is left out: the file has no outlines for it, and the font \"\(name)\" is not installed")
    } else if wanted == nil {
      omit("the font \"\(name)\" is not installed, so \(FontList.defaultName) stands in")
    }
  }

  private func findInstalled(_ font: LottieFont, named name: String) -> FontFile? {
    for candidate in [name, font.family + " " + font.style, font.family] where !candidate.isEmpty {
      if let file = source.font(named: candidate) { return file }
    }
    return nil
  }

  private func readFont(named name: String) -> LottieFont {
    let list = root["fonts"]["list"]
    let font = LottieFont(list.elements.first { $0["fName"].string == name } ?? list[0])
    guard check(fonts.count + 1, atMost: LottieLimits.nesting, "fonts") else { return font }
    for glyph in root["chars"].elements
    where glyph["fFamily"].identifier == font.family && glyph["style"].identifier == font.style {
      if glyph["data"]["refId"].exists { omit("characters that are precompositions are not drawn") }
      var path = Path()
      var vertexCount = 0
      for item in glyph["data"]["shapes"].elements.flatMap({ $0["it"].elements }) where item["ty"].equals("sh") {
        let outline = bezier(item["ks"], isClosed: true)
        path.append(outline.path.value(atTime: 0))
        vertexCount += outline.vertexCount
      }
      // Outlines are at an em of 100, whatever size they state.
      font.letters[glyph["ch"].identifier] = Letter(
        path: path.applying(AffineTransform(scaleX: 0.01, y: 0.01)), advance: (glyph["w"].scalar ?? 0) / 100,
        vertexCount: vertexCount)
    }
    return font
  }
}
