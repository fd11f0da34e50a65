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
  private(set) var ascent: Double
  /// The distance from one baseline to the next.
  private(set) var lineHeight: Double
  let face: FontFace
  /// HarfBuzz's `hb_font_t`, which measures in the font's own units.
  let font: OpaquePointer?
  let emsPerUnit: Double
  /// Whether any glyph has colours of its own.
  let hasColors: Bool
  /// Such a font has digits and a space too, but only as parts of emoji.
  var isForEmoji: Bool { hasColors && glyph(for: 0x41) == nil }
  package var weight: Double { face.style.weight }
  package var isItalic: Bool { face.style.isItalic }
  /// For glyphs that are made of square pixels, how many of those span the em.
  public private(set) var pixelsPerEm: Int?
  private(set) var hasOutlines = true
  /// The pixels to the em of each set of glyphs that a pixel font stores.
  private(set) var storedSizes: [Int] = []
  private(set) var fitting: Fitting?
  private let variations: [hb_variation_t]

  /// Reads and checks a `.ttf`, `.otf`, `.ttc` or `.otb` file.
  public convenience init(_ location: FontFinder.Location) throws(AssetError) {
    func error(_ cause: String) -> AssetError { AssetError(path: location.path, cause: cause) }
    let face = try Self.readFace(at: location)
    self.init(face, at: location, variations: [])
    let characters = hb_set_create()
    defer { hb_set_destroy(characters) }
    hb_face_collect_unicodes(face.face, characters)
    guard lineHeight > 0, hb_set_is_empty(characters) == 0 else {
      throw error("Damaged font: its metrics or its character map cannot be read")
    }
    // HarfBuzz draws nothing, and reports nothing, for a kind of glyph that it lacks and for outlines that it has rejected.
    hasOutlines = !hasColors && glyphs(of: characters).contains { !outline(ofGlyph: $0).isEmpty }
    do { storedSizes = try readStoredSizes() } catch let cause {
      throw error("Reading a bitmap font needs \(cause.description)")
    }
    guard hasColors || hasOutlines || !storedSizes.isEmpty else {
      throw error(
        "No glyphs that can be drawn: they must be outlines, bitmaps, COLRv0 layers or PNG pictures, not COLRv1 or SVG")
    }
    pixelsPerEm = findPixelGrid(of: glyphs(of: characters, from: 0x20).prefix(95))
  }

  private init(_ face: FontFace, at location: FontFinder.Location, variations: [hb_variation_t]) {
    self.location = location
    self.face = face
    self.variations = variations
    font = hb_font_create(face.face)
    emsPerUnit = 1 / Double(hb_face_get_upem(face.face))
    hasColors = hb_ot_color_has_layers(face.face) != 0 || hb_ot_color_has_png(face.face) != 0
    let named = face.variations(ofInstance: location.instance)
    hb_font_set_variations(font, named, UInt32(named.count))
    // These come before the other variations, so that lines stay where they are while a weight is animated.
    var extents = hb_font_extents_t()
    let hasExtents = hb_font_get_h_extents(font, &extents) != 0 && extents.ascender > extents.descender
    let gap = Double(max(extents.line_gap, 0))
    ascent = (Double(extents.ascender) + gap / 2) * emsPerUnit
    lineHeight = hasExtents ? (Double(extents.ascender) - Double(extents.descender) + gap) * emsPerUnit : 0
    if !variations.isEmpty { hb_font_set_variations(font, named + variations, UInt32(named.count + variations.count)) }
  }

  deinit { hb_font_destroy(font) }

  /// The four-letter names of a variable font's axes, such as `wght` and `wdth`.
  public var axes: [String] {
    face.axes.map { axis in withUnsafeBytes(of: axis.tag.bigEndian) { String(decoding: $0, as: UTF8.self) } }
  }

  /// The same face at another place on its axes. Axes that it lacks are ignored, and values are kept within range.
  public func varied(by variations: [String: Double]) -> FontFile {
    let own = axes.compactMap { name in variations[name].map { hb_variation_t(tag: .tag(name), value: Float($0)) } }
    return own.isEmpty ? self : FontFile(face, at: location, variations: own)
  }

  /// The same face with glyphs of pixels, and lines of whole pixels.
  func fitted(_ fitting: Fitting) -> FontFile {
    let file = FontFile(face, at: location, variations: variations)
    file.fitting = fitting
    file.pixelsPerEm = fitting.em
    let stored = fitting.extents.flatMap { $0.ascent > 0 ? $0 : nil }
    file.ascent = stored.map { $0.ascent * fitting.pixel } ?? file.snapped(ascent)
    file.lineHeight = file.ascent + (stored.map { $0.descent * fitting.pixel } ?? file.snapped(lineHeight - ascent))
    file.lineHeight = max(file.lineHeight, fitting.pixel)
    return file
  }

  /// The outline in ems from the pen, with y down. It is empty for a glyph that the font lacks.
  public func outline(ofGlyph glyph: UInt32) -> Path {
    if let fitting, let pixels = fitting.glyphs[glyph] {
      return pixels.outline.applying(AffineTransform(scaleX: fitting.pixel, y: fitting.pixel))
    }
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
    outline = outline.applying(AffineTransform(scaleX: emsPerUnit, y: -emsPerUnit))
    return pixelsPerEm == nil ? outline : outline.movingPoints { Point(x: snapped($0.x), y: snapped($0.y)) }
  }

  /// The glyph that the character map gives, before any shaping.
  func glyph(for scalar: CodePoint) -> UInt32? {
    var glyph: UInt32 = 0
    return hb_font_get_nominal_glyph(font, scalar, &glyph) != 0 ? glyph : nil
  }

  /// How far a glyph moves the pen, before any kerning.
  func advance(ofGlyph glyph: UInt32) -> Double {
    if let fitting, let pixels = fitting.glyphs[glyph] { return pixels.advance * fitting.pixel }
    return snapped(Double(hb_font_get_glyph_h_advance(font, glyph)) * emsPerUnit)
  }

  /// The glyphs of a HarfBuzz set of characters, in the characters' order.
  private func glyphs(of characters: OpaquePointer?, from first: CodePoint = 0) -> UnfoldSequence<UInt32, CodePoint> {
    // One before zero is HB_SET_VALUE_INVALID, which asks for the first.
    sequence(state: first &- 1) { hb_set_next(characters, &$0) != 0 ? self.glyph(for: $0) ?? 0 : nil }
  }

  private static func readFace(at location: FontFinder.Location) throws(AssetError) -> FontFace {
    func error(_ cause: String) -> AssetError { AssetError(path: location.path, cause: cause) }
    let bytes = try AssetError.wrapping { () throws(FileError) in try Files.read(location.path, limit: maximumFileSize)
    }
    let kind = FileKind(of: bytes)
    guard let kind, kind.isFont else {
      throw error(kind?.refusal(expecting: "a font") ?? "Not a TrueType or OpenType font")
    }
    let data = FontData(bytes)
    let last = data.faceIndices.upperBound - 1
    guard last < 0 || data.faceIndices.contains(location.faceIndex) else {
      throw error("No face #\(location.faceIndex); the last is #\(last)")
    }
    guard last >= 0, hasWholeTables(bytes, faceIndex: location.faceIndex) else {
      throw error("Damaged font: the file ends too soon")
    }
    let face = FontFace(location.faceIndex, of: data)
    for name in ["cmap", "head", "hhea", "hmtx", "maxp"] where !face.hasTable(name) {
      throw error("Damaged font: no \(name) table")
    }
    return face
  }

  /// HarfBuzz silently shortens a table that runs past the end of the file, so the directory is read here.
  private static func hasWholeTables(_ bytes: [UInt8], faceIndex: Int) -> Bool {
    func field(_ offset: Int, size: Int = 4) -> Int { bytes.integer(at: offset, size: size) ?? 0 }
    let directory = bytes.has("ttcf", at: 0) ? field(12 + 4 * faceIndex) : 0
    return (0..<field(directory + 4, size: 2)).allSatisfy { table in
      field(directory + 20 + 16 * table) <= bytes.count - field(directory + 24 + 16 * table)
    }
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
