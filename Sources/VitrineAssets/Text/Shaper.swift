import CHarfBuzz
import VitrineModel

/// Turns characters of one font, script and direction into glyphs.
final class Shaper {
  /// Measures are in ems.
  struct Glyph {
    var id: UInt32
    /// The index of the first character that the glyph stands for.
    var cluster: Int
    var advance: Double
    /// Where it stands from the pen, with y down.
    var offset: Point
    /// The part of the advance that is letter spacing.
    var gap = 0.0
  }

  struct Options {
    var usesTabularDigits = false
    /// In ems.
    var letterSpacing = 0.0
  }

  let faces: [FontFile]
  private let buffer = hb_buffer_create()
  /// Only OpenType's rules are allowed. HarfBuzz prefers Graphite's if it is built with them, and the device binary's is not.
  private let shapers = [UnsafeRawPointer(("ot" as StaticString).utf8Start).assumingMemoryBound(to: CChar.self), nil]
  /// The width of each face's widest digit, once it has been needed.
  private var digitWidths: [Double?]

  init(faces: [FontFile]) {
    self.faces = faces
    digitWidths = faces.map { _ in nil }
  }

  deinit { hb_buffer_destroy(buffer) }

  /// Appends the glyphs for a range of `scalars`, from left to right. The rest of `scalars` is context for joining.
  func shape(
    _ scalars: [CodePoint], _ range: Range<Int>, traits: Paragraph.Traits, options: Options, into glyphs: inout [Glyph]
  ) {
    let first = glyphs.count
    // As in CSS, letters that join are never parted, and those that are spaced form no optional ligatures.
    let isSpaced = options.letterSpacing != 0 && !traits.script.joinsLetters
    let features = (options.usesTabularDigits ? Self.tabularFigures : []) + (isSpaced ? Self.noLigatures : [])
    runHarfBuzz(scalars, range, traits: traits, features: features, into: &glyphs)
    if options.usesTabularDigits { evenOutDigits(in: &glyphs, from: first, scalars: scalars, traits: traits) }
    guard isSpaced else { return }
    for index in first..<glyphs.count
    where index + 1 == glyphs.count || glyphs[index + 1].cluster != glyphs[index].cluster {
      glyphs[index].gap = options.letterSpacing
      glyphs[index].advance += options.letterSpacing
    }
  }

  private static var tabularFigures: [hb_feature_t] { [hb_feature_t(tag: .tag("tnum"), value: 1, start: 0, end: .max)] }

  private static var noLigatures: [hb_feature_t] {
    ["liga", "clig"].map { hb_feature_t(tag: .tag($0), value: 0, start: 0, end: .max) }
  }

  private func evenOutDigits(in glyphs: inout [Glyph], from first: Int, scalars: [CodePoint], traits: Paragraph.Traits)
  {
    let face = faces[Int(traits.face)]
    // Not every font has tabular figures, and some kern them, so the equal widths are enforced here.
    let width = digitWidth(ofFace: traits.face)
    func isLoneDigit(_ index: Int) -> Bool {
      index < glyphs.count && scalars[glyphs[index].cluster].isDigit
        && (index == first || glyphs[index - 1].cluster != glyphs[index].cluster)
        && (index + 1 == glyphs.count || glyphs[index + 1].cluster != glyphs[index].cluster)
    }
    for index in first..<glyphs.count {
      if isLoneDigit(index) && !face.isForEmoji {
        glyphs[index].advance = width
        glyphs[index].offset.x = (width - face.advance(ofGlyph: glyphs[index].id)) / 2
      } else if glyphs[index].advance > 0 && isLoneDigit(index + 1)
        && face.glyph(for: scalars[glyphs[index].cluster]) != nil
      {
        glyphs[index].advance = face.advance(ofGlyph: glyphs[index].id)
      }
    }
  }

  private func digitWidth(ofFace face: Int32) -> Double {
    if let width = digitWidths[Int(face)] { return width }
    var digits: [Glyph] = []
    for digit: CodePoint in 0x30...0x39 {
      runHarfBuzz([digit], 0..<1, traits: Paragraph.Traits(face: face), features: Self.tabularFigures, into: &digits)
    }
    let width = digits.reduce(0) { max($0, $1.advance) }
    digitWidths[Int(face)] = width
    return width
  }

  private func runHarfBuzz(
    _ scalars: [CodePoint], _ range: Range<Int>, traits: Paragraph.Traits, features: [hb_feature_t],
    into glyphs: inout [Glyph]
  ) {
    let face = faces[Int(traits.face)]
    hb_buffer_clear_contents(buffer)
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES)
    // No language is set: HarfBuzz would take it from the locale, and pictures would differ between machines.
    hb_buffer_set_script(buffer, traits.script)
    hb_buffer_set_direction(buffer, traits.level & 1 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL)
    hb_buffer_add_codepoints(buffer, scalars, Int32(scalars.count), UInt32(range.lowerBound), Int32(range.count))
    // Out of memory, or past its limit on the glyphs that a font may make, it leaves characters among the glyphs.
    guard hb_shape_full(face.font, buffer, features, UInt32(features.count), shapers) != 0,
      hb_buffer_allocation_successful(buffer) != 0
    else {
      glyphs += range.map { Glyph(id: 0, cluster: $0, advance: face.advance(ofGlyph: 0), offset: .zero) }
      return
    }

    var count: UInt32 = 0
    guard let infos = hb_buffer_get_glyph_infos(buffer, &count), let places = hb_buffer_get_glyph_positions(buffer, nil)
    else { return }
    let scale = face.emsPerUnit
    for index in 0..<Int(count) {
      let place = places[index]
      var glyph = Glyph(
        id: infos[index].codepoint, cluster: Int(infos[index].cluster), advance: Double(place.x_advance) * scale,
        offset: Point(x: Double(place.x_offset), y: -Double(place.y_offset)) * scale)
      if face.pixelsPerEm != nil {
        glyph.advance = face.snapped(advance: glyph.advance, ofGlyph: glyph.id)
        glyph.offset = Point(x: face.snapped(glyph.offset.x), y: face.snapped(glyph.offset.y))
      }
      glyphs.append(glyph)
    }
  }
}

extension hb_script_t {
  fileprivate var joinsLetters: Bool {
    switch self {
    case HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_MONGOLIAN, HB_SCRIPT_NKO, HB_SCRIPT_MANDAIC, HB_SCRIPT_PHAGS_PA,
      HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_ADLAM:
      true
    // The letters of a word hang from one line.
    case HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI, HB_SCRIPT_SYLOTI_NAGRI, HB_SCRIPT_TIRHUTA,
      HB_SCRIPT_MODI, HB_SCRIPT_OGHAM:
      true
    default: false
    }
  }
}
