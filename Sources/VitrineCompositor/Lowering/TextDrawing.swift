// Turns laid-out text into a stencil.

import VitrineModel
import VitrineRaster

extension RenderResources {
  /// Larger text is filled from its outlines each time; the em is in pixels.
  private static var largestCachedEm: Double { 192 }

  /// Upright text is stamped from cached glyphs, with baselines on whole pixels and pens on quarters. Any other is
  /// filled from its outlines, so it stays sharp at every scale and angle.
  func drawText(_ layout: TextLayout, _ transform: AffineTransform, into stencil: inout Stencil, within area: TileArea)
  {
    let em = Size(width: transform.a * layout.fontSize, height: transform.d * layout.fontSize)
    guard transform.b == 0, transform.c == 0, em.width > 0, em.height > 0,
      max(em.width, em.height) <= Self.largestCachedEm
    else {
      let visible = area.pixels.rect
      layout.forEachGlyph { glyph, typeface in
        let outline = glyphs.outline(of: glyph.id, in: typeface)
        let placed = transform.translatedBy(x: glyph.position.x, y: glyph.position.y).scaledBy(
          x: layout.fontSize, y: layout.fontSize)
        if !outline.bounds.applying(placed).intersection(visible).isEmpty {
          addEdges(of: outline.path, placed, within: area)
        }
      }
      return filler.fill(isEvenOdd: false, into: &stencil, within: area)
    }
    var bounds = TileArea.empty
    glyphs.placed.removeAll(keepingCapacity: true)
    layout.forEachGlyph { glyph, typeface in
      let pen = glyph.position.applying(transform)
      let quarters = pen.x.fixed(bits: 2)
      guard var sprite = glyphs.sprite(of: glyph.id, in: typeface, em: em, quarter: quarters & 3, resources: self)
      else {
        return
      }
      // `quarters & 3` above, and `quarters >> 2` here, are the remainder and the quotient by 4, rounding down.
      sprite.x += quarters >> 2
      sprite.y += pen.y.fixed(bits: 0)
      let tiles = PixelRect(x: sprite.x, y: sprite.y, width: sprite.map.width, height: sprite.map.height).tiles
        .intersection(area)
      bounds = bounds.union(tiles)
      if !tiles.isEmpty { glyphs.placed.append(sprite) }
    }
    stamper.begin(bounds)
    for sprite in glyphs.placed { stamper.add(sprite.map, x: sprite.x, y: sprite.y) }
    stamper.finish(into: &stencil)
  }

  /// The box around a layout's outlines, in its own coordinates.
  func inkBounds(of layout: TextLayout) -> Rect? {
    var bounds: Rect?
    layout.forEachGlyph { glyph, typeface in
      let placed = AffineTransform(
        a: layout.fontSize, b: 0, c: 0, d: layout.fontSize, tx: glyph.position.x, ty: glyph.position.y)
      let box = glyphs.outline(of: glyph.id, in: typeface).bounds.applying(placed)
      if !box.isEmpty { bounds = bounds?.union(box) ?? box }
    }
    return bounds
  }
}

extension TextLayout {
  @inline(__always) fileprivate func forEachGlyph(_ body: (Glyph, any Typeface) -> Void) {
    for glyph in glyphs where typefaces.indices.contains(Int(glyph.typeface)) && glyph.position.isFinite {
      body(glyph, typefaces[Int(glyph.typeface)])
    }
  }
}
