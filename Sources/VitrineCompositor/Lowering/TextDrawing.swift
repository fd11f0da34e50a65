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
        var placed = transform.translatedBy(x: glyph.position.x, y: glyph.position.y).scaledBy(
          x: layout.fontSize, y: layout.fontSize)
        if typeface.hasWholePixels(at: em) {
          placed.tx = placed.tx.nearestPixel
          placed.ty = placed.ty.nearestPixel
        }
        if !outline.bounds.applying(placed).intersection(visible).isEmpty {
          addEdges(of: outline.path, placed, within: area)
        }
      }
      return filler.fill(isEvenOdd: false, into: &stencil, within: area)
    }
    var bounds = TileArea.empty
    glyphs.placed.removeAll(keepingCapacity: true)
    layout.forEachGlyph { glyph, typeface in
      var pen = glyph.position.applying(transform)
      if typeface.hasWholePixels(at: em) { pen = Point(x: pen.x.nearestPixel, y: pen.y.nearestPixel) }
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

extension Typeface {
  /// Whether its glyphs are made of pixels, each of which covers whole ones of the screen at this size.
  fileprivate func hasWholePixels(at em: Size) -> Bool {
    guard let grid = pixelsPerEm else { return false }
    let multiple = em.height / Double(grid)
    return multiple > 0.5 && abs(multiple - multiple.rounded()) < 1e-3
  }
}

extension Double {
  /// Centred text often lies just between two pixels. The bias sends all its glyphs the same way.
  fileprivate var nearestPixel: Double { (self + 0.49).rounded(.down) }
}

extension TextLayout {
  @inline(__always) fileprivate func forEachGlyph(_ body: (Glyph, any Typeface) -> Void) {
    for glyph in glyphs where typefaces.indices.contains(Int(glyph.typeface)) && glyph.position.isFinite {
      body(glyph, typefaces[Int(glyph.typeface)])
    }
  }
}
