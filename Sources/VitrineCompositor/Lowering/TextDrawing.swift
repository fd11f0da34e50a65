// Turns laid-out text into a stencil.

import VitrineModel
import VitrineRaster

extension RenderResources {
  /// Upright text is stamped from cached glyphs, with baselines on whole pixels and pens on quarters. Any other is
  /// filled from its outlines, so it stays sharp at every scale and angle.
  func drawText(_ layout: TextLayout, _ transform: AffineTransform, into stencil: inout Stencil, within area: TileArea)
  {
    guard layout.isStamped(under: transform) else {
      let em = layout.em(under: transform)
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
    forEachSprite(of: layout, transform) { sprite in
      let tiles = sprite.rect.tiles.intersection(area)
      bounds = bounds.union(tiles)
      if !tiles.isEmpty { glyphs.placed.append(sprite) }
    }
    stamper.begin(bounds)
    for sprite in glyphs.placed { stamper.add(sprite.map, x: sprite.x, y: sprite.y) }
    stamper.finish(into: &stencil)
  }

  /// Visits the glyphs of stamped text that have ink. Their places are rounded apart from the translation, so that a move
  /// by whole pixels changes nothing else.
  @inline(__always) func forEachSprite(of layout: TextLayout, _ transform: AffineTransform, _ body: (Sprite) -> Void) {
    let em = layout.em(under: transform)
    let shift = Pen(Point(x: transform.tx, y: transform.ty), isWhole: false)
    layout.forEachGlyph { glyph, typeface in
      let pen = Pen(glyph.offset(under: transform), isWhole: typeface.hasWholePixels(at: em))
      let quarters = Int(max(-1 << 26, min(pen.quarters + shift.quarters, 1 << 26)))
      guard var sprite = glyphs.sprite(of: glyph.id, in: typeface, em: em, quarter: quarters & 3, resources: self)
      else { return }
      // `quarters & 3` above, and `quarters >> 2` here, are the remainder and the quotient by 4, rounding down.
      sprite.x += quarters >> 2
      sprite.y += Int(max(-1 << 24, min(pen.row + shift.row, 1 << 24)))
      body(sprite)
    }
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

/// Where a glyph may be stamped: at a quarter of a pixel across, and a whole one down.
private struct Pen {
  let quarters, row: Int64

  @inline(__always) init(_ point: Point, isWhole: Bool) {
    quarters = (isWhole ? point.x.nearestPixel : point.x).wideFixed(bits: 2, limit: 1 << 50)
    row = (isWhole ? point.y.nearestPixel : point.y).wideFixed(bits: 0, limit: 1 << 50)
  }
}

extension TextLayout.Glyph {
  /// The pen's distance from the text's origin, in pixels, under an upright transform.
  @inline(__always) fileprivate func offset(under transform: AffineTransform) -> Point {
    Point(x: position.x * transform.a, y: position.y * transform.d)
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
  /// Larger text is filled from its outlines each time; the em is in pixels.
  private static var largestCachedEm: Double { 192 }

  func isStamped(under transform: AffineTransform) -> Bool {
    let em = em(under: transform)
    return transform.b == 0 && transform.c == 0 && em.width > 0 && em.height > 0
      && max(em.width, em.height) <= Self.largestCachedEm
  }

  /// The transform to draw the text with. Stamped text is placed as a whole by its first glyph, so that its letters and
  /// lines keep their distances while it moves.
  func placement(near transform: AffineTransform) -> AffineTransform {
    guard isStamped(under: transform), let first = glyphs.first?.offset(under: transform) else { return transform }
    let em = em(under: transform)
    let isWhole = typefaces.contains { $0.hasWholePixels(at: em) }
    let own = Pen(first, isWhole: isWhole)
    let placed = Pen(first + Point(x: transform.tx, y: transform.ty), isWhole: isWhole)
    var result = transform
    result.tx = Double(placed.quarters - own.quarters) / 4
    result.ty = Double(placed.row - own.row)
    return result
  }

  fileprivate func em(under transform: AffineTransform) -> Size {
    Size(width: transform.a * fontSize, height: transform.d * fontSize)
  }

  @inline(__always) fileprivate func forEachGlyph(_ body: (Glyph, any Typeface) -> Void) {
    for glyph in glyphs where typefaces.indices.contains(Int(glyph.typeface)) && glyph.position.isFinite {
      body(glyph, typefaces[Int(glyph.typeface)])
    }
  }
}
