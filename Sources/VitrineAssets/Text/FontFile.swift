import CHarfBuzz
import VitrineModel
import VitrineSystem

/// One face of a font file, held in memory. Its measures are in ems.
public final class FontFile: Typeface {
  /// The largest font file, in bytes.
  public static var maximumFileSize: Int { 128 << 20 }

  /// Where it was read from.
  public let location: FontFinder.Location
  /// The distance from the baseline up to the top of a line.
  let ascent: Double
  /// The distance from one baseline to the next.
  let lineHeight: Double
  /// HarfBuzz's `hb_font_t`, which measures in the font's own units.
  let font: OpaquePointer?
  let emsPerUnit: Double

  /// Reads and checks a `.ttf`, `.otf` or `.ttc` file.
  public init(_ location: FontFinder.Location) throws(AssetError) {
    let bytes = try AssetError.wrapping { () throws(FileError) in
      try Files.read(location.path, limit: FontFile.maximumFileSize)
    }
    if let cause = FontFile.problem(with: bytes, faceIndex: location.faceIndex) {
      throw AssetError(path: location.path, cause: cause)
    }
    // HarfBuzz owns the copy, and repairs small faults in it.
    guard let blob = hb_blob_create_or_fail(bytes, UInt32(bytes.count), HB_MEMORY_MODE_DUPLICATE, nil, nil) else {
      throw AssetError(path: location.path, cause: "Not enough memory for the font")
    }
    let face = hb_face_create(blob, UInt32(location.faceIndex))
    let characters = hb_set_create()
    defer {
      hb_set_destroy(characters)
      hb_face_destroy(face)
      hb_blob_destroy(blob)
    }
    self.location = location
    font = hb_font_create(face)
    if let instance = location.instance {
      hb_font_set_var_named_instance(font, UInt32(clamping: instance))
    } else {
      // Many variable fonts are at their thinnest by default.
      hb_font_set_variations(font, [hb_variation_t(tag: 0x7767_6874, value: 400)], 1)  // "wght"
    }
    emsPerUnit = 1 / Double(hb_face_get_upem(face))
    var extents = hb_font_extents_t()
    let hasExtents = hb_font_get_h_extents(font, &extents) != 0 && extents.ascender > extents.descender
    let gap = Double(max(extents.line_gap, 0))
    ascent = (Double(extents.ascender) + gap / 2) * emsPerUnit
    lineHeight = (Double(extents.ascender) - Double(extents.descender) + gap) * emsPerUnit

    hb_face_collect_unicodes(face, characters)
    guard hasExtents, hb_set_is_empty(characters) == 0 else {
      throw AssetError(path: location.path, cause: "Damaged font: its metrics or its character map cannot be read")
    }
    guard hasOutline(forAnyOf: characters) else {
      throw AssetError(path: location.path, cause: "No readable outlines; bitmap and colour fonts are not supported")
    }
  }

  deinit { hb_font_destroy(font) }

  /// The outline in ems from the pen, with y down. It is empty for a glyph that the font lacks.
  public func outline(ofGlyph glyph: UInt32) -> Path {
    let pen = hb_draw_funcs_create()
    defer { hb_draw_funcs_destroy(pen) }
    // HarfBuzz turns quadratic curves into cubic ones for a pen that has no function for them.
    hb_draw_funcs_set_move_to_func(pen, { _, data, _, x, y, _ in path(data).pointee.move(to: point(x, y)) }, nil, nil)
    hb_draw_funcs_set_line_to_func(
      pen, { _, data, _, x, y, _ in path(data).pointee.addLine(to: point(x, y)) }, nil, nil)
    hb_draw_funcs_set_cubic_to_func(
      pen,
      { _, data, _, x1, y1, x2, y2, x, y, _ in
        path(data).pointee.addCurve(to: point(x, y), control1: point(x1, y1), control2: point(x2, y2))
      }, nil, nil)
    hb_draw_funcs_set_close_path_func(pen, { _, data, _, _ in path(data).pointee.closeSubpath() }, nil, nil)
    var outline = Path()
    withUnsafeMutablePointer(to: &outline) { hb_font_draw_glyph(font, glyph, pen, $0) }
    return outline.applying(AffineTransform(scaleX: emsPerUnit, y: -emsPerUnit))
  }

  /// The glyph that the character map gives, before any shaping.
  func glyph(for scalar: CodePoint) -> UInt32? {
    var glyph: UInt32 = 0
    return hb_font_get_nominal_glyph(font, scalar, &glyph) != 0 ? glyph : nil
  }

  /// How far a glyph moves the pen, before any kerning.
  func advance(ofGlyph glyph: UInt32) -> Double { Double(hb_font_get_glyph_h_advance(font, glyph)) * emsPerUnit }

  /// HarfBuzz draws nothing, and reports nothing, for colour glyphs and for a table of outlines that it has rejected.
  private func hasOutline(forAnyOf characters: OpaquePointer?) -> Bool {
    var character = CodePoint.max  // HB_SET_VALUE_INVALID, which asks for the first.
    while hb_set_next(characters, &character) != 0 {
      if let glyph = glyph(for: character), !outline(ofGlyph: glyph).isEmpty { return true }
    }
    return false
  }

  private static func problem(with bytes: [UInt8], faceIndex: Int) -> String? {
    func read(_ range: Range<Int>) -> [UInt8] { Array(bytes[range.clamped(to: bytes.indices)]) }
    if bytes.has("wOF", at: 0) { return "WOFF fonts are not supported; use the font's .ttf or .otf file" }
    let offsets = FontDirectory.faceOffsets(read: read)
    guard !offsets.isEmpty else { return "Not a TrueType or OpenType font" }
    guard offsets.indices.contains(faceIndex) else { return "No face #\(faceIndex); the last is #\(offsets.count - 1)" }
    guard let directory = FontDirectory(at: offsets[faceIndex], read: read) else {
      return "Damaged font: the file ends too soon"
    }
    return directory.problem(fileSize: bytes.count)
  }
}

extension [FontFile] {
  /// The first of the faces that has a character.
  func index(covering scalar: CodePoint) -> Int? { firstIndex { $0.glyph(for: scalar) != nil } }
}

private func path(_ data: UnsafeMutableRawPointer?) -> UnsafeMutablePointer<Path> {
  data!.assumingMemoryBound(to: Path.self)
}

private func point(_ x: Float, _ y: Float) -> Point { Point(x: Double(x), y: Double(y)) }
