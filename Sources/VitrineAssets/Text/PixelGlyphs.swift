import CFreeType
import CHarfBuzz
import VitrineModel
import VitrineSystem

/// The glyphs of one face as black and white pixels, at one size. FreeType reads those that the font stores, or runs the
/// font's own instructions for fitting its outlines to pixels.
///
/// Each comes back as an outline round its pixels, so the rest of the way is that of any text. Measures are in pixels.
package final class PixelGlyphs {
  enum Source {
    /// One of `storedSizes`, by its index.
    case stored(Int)
    /// Outlines, with this many pixels to the em.
    case hinted(Int)
  }

  struct Glyph {
    var outline = Path()
    var advance = 0.0
  }

  private let freeType: LibFreeType
  private var library: FT_Library?
  private var reader: FT_Face?
  /// FreeType reads from its bytes.
  private let face: FontFace
  private var loadFlags = FREETYPE_LOAD_STORED_PIXELS
  private var known: [UInt32: Glyph] = [:]

  /// A damaged font may claim a glyph of any size.
  private static var largestSide: UInt32 { 1024 }

  /// Loads FreeType, so that a bundle takes it along.
  package static func loadLibrary() throws(VitrineError) {
    let _: LibFreeType = try SharedLibrary.functions(LibFreeType_names())
  }

  /// Opens a face at no size yet. An error's words complete "Reading the glyphs needs …".
  init(_ face: FontFace) throws(VitrineError) {
    self.face = face
    freeType = try SharedLibrary.functions(LibFreeType_names())
    let blob = hb_face_reference_blob(face.face)
    defer { hb_blob_destroy(blob) }
    var count: UInt32 = 0
    let bytes = UnsafeRawPointer(hb_blob_get_data(blob, &count))?.assumingMemoryBound(to: FT_Byte.self)
    guard freeType.FT_Init_FreeType(&library) == 0,
      freeType.FT_New_Memory_Face(library, bytes, FT_Long(count), FT_Long(hb_face_get_index(face.face)), &reader) == 0
    else { throw VitrineError("a font that is not damaged") }
  }

  /// `font` is HarfBuzz's, and gives the place on a variable font's axes.
  convenience init(_ face: FontFace, variedAs font: OpaquePointer?, from source: Source) throws(VitrineError) {
    try self.init(face)
    var count: UInt32 = 0
    if let places = hb_font_get_var_coords_normalized(font, &count), count > 0 {
      // HarfBuzz's have 14 fraction bits, and FreeType's 16.
      var coordinates = UnsafeBufferPointer(start: places, count: Int(count)).map { FT_Fixed($0) * 4 }
      _ = freeType.FT_Set_Var_Blend_Coordinates(reader, count, &coordinates)
    }
    let failure: FT_Error
    switch source {
    case .stored(let index):
      failure = freeType.FT_Select_Size(reader, FT_Int(index))
    case .hinted(let em):
      loadFlags = FREETYPE_LOAD_HINTED_PIXELS
      failure = freeType.FT_Set_Pixel_Sizes(reader, 0, FT_UInt(em))
    }
    guard failure == 0 else { throw VitrineError("a font that is not damaged") }
  }

  deinit { if library != nil { _ = freeType.FT_Done_FreeType(library) } }

  /// The pixels to the em of each set of glyphs that the font stores.
  var storedSizes: [Int] {
    guard let reader = reader?.pointee else { return [] }
    return UnsafeBufferPointer(start: reader.available_sizes, count: Int(reader.num_fixed_sizes)).map {
      max(Int($0.y_ppem / 64), 1)
    }
  }

  /// How far a line of stored glyphs reaches above and below its baseline.
  var storedExtents: (ascent: Double, descent: Double) {
    guard let metrics = reader?.pointee.size?.pointee.metrics else { return (0, 0) }
    return (Double(metrics.ascender / 64), abs(Double(metrics.descender / 64)))
  }

  /// It is nil for a glyph that cannot be read at this size.
  subscript(id: UInt32) -> Glyph? {
    if let glyph = known[id] { return glyph }
    guard freeType.FT_Load_Glyph(reader, id, loadFlags) == 0, let slot = reader?.pointee.glyph?.pointee,
      max(slot.bitmap.width, slot.bitmap.rows) <= Self.largestSide
    else { return nil }
    let glyph = Glyph(outline: Self.outline(of: slot), advance: (Double(slot.advance.x) / 64).rounded())
    if known.count >= 1024 { known = [:] }
    known[id] = glyph
    return glyph
  }

  /// One rectangle for each stretch of ink in a row.
  private static func outline(of slot: FT_GlyphSlotRec) -> Path {
    let bitmap = slot.bitmap
    let depths = [(FT_PIXEL_MODE_MONO, 1), (FT_PIXEL_MODE_GRAY2, 2), (FT_PIXEL_MODE_GRAY4, 4), (FT_PIXEL_MODE_GRAY, 8)]
    var path = Path()
    guard let depth = depths.first(where: { $0.0.rawValue == UInt32(bitmap.pixel_mode) })?.1,
      let rows = bitmap.buffer, bitmap.pitch > 0
    else { return path }
    let width = Int(bitmap.width)
    for y in 0..<Int(bitmap.rows) {
      // Of a grey pixel, the highest bit decides.
      func isInk(_ x: Int) -> Bool {
        x < width && rows[y * Int(bitmap.pitch) + x * depth / 8] & (128 >> (x * depth % 8)) != 0
      }
      var start = 0
      for x in 0...width where !isInk(x) {
        if x > start {
          let origin = Point(x: Double(Int(slot.bitmap_left) + start), y: Double(y - Int(slot.bitmap_top)))
          path.append(Path(rect: Rect(origin: origin, size: Size(width: Double(x - start), height: 1))))
        }
        start = x + 1
      }
    }
    return path
  }
}
