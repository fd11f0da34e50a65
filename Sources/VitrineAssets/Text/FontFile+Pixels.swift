// Glyphs come to be made of pixels in three ways: a font stores them so, it draws them as outlines round squares, or
// its outlines are hinted for a screen with no greys. All three end as a face with `pixelsPerEm`.

import CHarfBuzz
import VitrineModel
import VitrineSystem

extension FontFile {
  /// Glyphs of pixels that stand in for a face's outlines at one size.
  struct Fitting {
    let glyphs: PixelGlyphs
    /// The size, in the screen's pixels.
    let em: Int
    /// The side of a glyph's pixel, in ems.
    let pixel: Double
    /// This is nil where the outlines' own measures hold, rounded.
    let extents: (ascent: Double, descent: Double)?
  }

  /// Larger text loses nothing by being cut at half coverage.
  private static var largestHintedEm: Int { 48 }

  /// The face to use at `em` pixels of the screen, which may be this one.
  func fitted(toEm em: Int, isHinted: Bool) -> FontFile {
    var source = PixelGlyphs.Source.hinted(em)
    var multiple = 1
    if let stored = storedSize(for: em) {
      source = .stored(stored.index)
      multiple = stored.multiple
    } else if !isHinted || hasColors || em > Self.largestHintedEm || pixelsPerEm.map({ em.isMultiple(of: $0) }) == true
    {
      return self
    }
    // Without FreeType the outlines are used as they are. `FontList` says so.
    guard let glyphs = try? PixelGlyphs(face, variedAs: font, from: source) else { return self }
    let extents: (ascent: Double, descent: Double)? = if case .stored = source { glyphs.storedExtents } else { nil }
    return fitted(Fitting(glyphs: glyphs, em: em, pixel: Double(multiple) / Double(em), extents: extents))
  }

  /// The stored size and its whole multiple that come nearest to `em` from below, or else the smallest. A font that also
  /// has outlines takes only an exact one.
  private func storedSize(for em: Int) -> (index: Int, multiple: Int)? {
    let choices = storedSizes.enumerated().map { (index: $0, size: $1, multiple: max(em / $1, 1)) }
    func rank(_ choice: (index: Int, size: Int, multiple: Int)) -> (Int, Int) {
      (choice.size > em ? choice.size : em - choice.size * choice.multiple, choice.multiple)
    }
    guard let best = choices.min(by: { rank($0) < rank($1) }), !hasOutlines || rank(best).0 == 0 else { return nil }
    return (best.index, best.multiple)
  }

  /// The sizes of the pixels that a pixel font stores. Those of other fonts were meant for screens that could not smooth.
  func readStoredSizes() throws(VitrineError) -> [Int] {
    // A BDF table marks outlines that were traced from the pixels.
    guard face.hasTable("EBLC"), !hasOutlines || face.hasTable("BDF ") else { return [] }
    do { return try PixelGlyphs(face).storedSizes } catch {
      if hasOutlines { return [] }
      throw error
    }
  }

  /// The coarsest grid that the corners and advances of these glyphs all lie on. An ordinary font fails at its first.
  func findPixelGrid(of glyphs: some Sequence<UInt32>) -> Int? {
    // Corners are rounded to the font's units, which is allowed for where a pixel has many of them.
    func fits(_ length: Double, _ grid: Int) -> Bool {
      let unit = emsPerUnit * Double(grid)
      return abs(length * Double(grid) - (length * Double(grid)).rounded()) <= (unit < 0.05 ? 1.01 * unit : 1e-6)
    }
    var grids = face.axes.isEmpty && hasOutlines && !hasColors ? Array(4...64) : []
    for glyph in glyphs {
      guard !grids.isEmpty else { break }
      let points = outline(ofGlyph: glyph).points
      grids.removeAll { grid in
        !fits(advance(ofGlyph: glyph), grid) || !points.allSatisfy { fits($0.x, grid) && fits($0.y, grid) }
      }
    }
    return grids.first
  }

  /// A length in ems, moved to the nearest line of the grid if there is one.
  func snapped(_ length: Double) -> Double {
    pixelsPerEm.map { (length * Double($0)).rounded() / Double($0) } ?? length
  }

  /// The advance of a glyph of pixels that shaping has given `shaped`. Kerning of less than a pixel is dropped, since
  /// rounding it up would join letters.
  func snapped(advance shaped: Double, ofGlyph glyph: UInt32) -> Double {
    guard let grid = pixelsPerEm.map({ Double($0) }), shaped != 0 else { return shaped }
    let kerning = shaped - Double(hb_font_get_glyph_h_advance(font, glyph)) * emsPerUnit
    return advance(ofGlyph: glyph) + (kerning * grid * 1.01).rounded(.towardZero) / grid
  }
}
