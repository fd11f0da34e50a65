import CHarfBuzz
import VitrineModel

extension FontFile {
  /// Real ones have up to 256 pixels a side.
  private static var largestPicture: Int { 512 * 512 }

  /// What a COLRv0, CBDT or sbix font has for the glyph. Nil if the glyph is a plain outline.
  func colorGlyph(_ glyph: UInt32) -> ColorGlyph? { shapes(ofGlyph: glyph) ?? picture(ofGlyph: glyph) }

  private func shapes(ofGlyph glyph: UInt32) -> ColorGlyph? {
    var count = min(hb_ot_color_glyph_get_layers(face.face, glyph, 0, nil, nil), 1000)
    guard count > 0 else { return nil }
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    hb_ot_color_glyph_get_layers(face.face, glyph, 0, &count, &layers)
    return .shapes(layers.map { (outline(ofGlyph: $0.glyph), paletteColor($0.color_index)) })
  }

  /// Nil for the text's own colour, whose index lies past the end of any palette.
  private func paletteColor(_ index: UInt32) -> Color? {
    var count: UInt32 = 1
    var color: hb_color_t = 0
    guard index < hb_ot_color_palette_get_colors(face.face, 0, index, &count, &color) else { return nil }
    return Color(
      red: Double(hb_color_get_red(color)) / 255, green: Double(hb_color_get_green(color)) / 255,
      blue: Double(hb_color_get_blue(color)) / 255, alpha: Double(hb_color_get_alpha(color)) / 255)
  }

  /// With no size in pixels set on the font, HarfBuzz gives the largest picture.
  private func picture(ofGlyph glyph: UInt32) -> ColorGlyph? {
    let blob = hb_ot_color_glyph_reference_png(font, glyph)
    defer { hb_blob_destroy(blob) }
    var count: UInt32 = 0
    var extents = hb_glyph_extents_t()
    guard let start = hb_blob_get_data(blob, &count), hb_font_get_glyph_extents(font, glyph, &extents) != 0 else {
      return nil
    }
    let file = PictureFile(
      Array(UnsafeRawBufferPointer(start: start, count: Int(count))), name: location.path, format: .png)
    guard let pixels = try? file.decode(reducedBy: { Reduction(of: $0, toFit: Self.largestPicture) }).finish() else {
      return nil
    }
    // HarfBuzz's y points up, so the height is negative.
    let rect = Rect(
      x: Double(extents.x_bearing), y: -Double(extents.y_bearing), width: Double(extents.width),
      height: -Double(extents.height))
    return .picture(Image(pixels), rect.applying(AffineTransform(scaleX: emsPerUnit, y: emsPerUnit)))
  }
}
