import VitrineModel

/// The glyphs of one line, built up in reading order. Measures are in ems.
struct ShapedLine {
  /// Glyphs of one font and direction, from left to right. A tab has none.
  private struct Run {
    var glyphs: Range<Int>
    var traits: Paragraph.Traits
    var width: Double
  }

  let shaper: Shaper
  let tabStops: TabStops
  var options = Shaper.Options()
  private(set) var glyphs: [Shaper.Glyph] = []
  /// How far the pen has moved.
  private(set) var advance = 0.0
  private var runs: [Run] = []

  init(shaper: Shaper) {
    self.shaper = shaper
    let first = shaper.faces[0]
    tabStops = TabStops(spacing: max(8 * first.advance(ofGlyph: first.glyph(for: .space) ?? 0), 0.5))
  }

  /// The letter spacing after the last glyph is left out, so that spaced text is centred as it looks.
  var width: Double { max(advance - (glyphs.last?.gap ?? 0), 0) }

  mutating func clear() {
    glyphs.removeAll(keepingCapacity: true)
    runs.removeAll(keepingCapacity: true)
    advance = 0
  }

  mutating func append(_ range: Range<Int>, of paragraph: Paragraph) {
    var start = range.lowerBound
    while start < range.upperBound {
      let end = paragraph.endOfRun(from: start, limit: range.upperBound)
      let first = glyphs.count
      var run = Run(glyphs: first..<first, traits: paragraph.traits[start], width: 0)
      if paragraph.scalars[start] == .tab {
        run.width = tabStops.next(after: advance) - advance
      } else {
        shaper.shape(
          paragraph.scalars, start..<end, traits: run.traits, options: options, into: &glyphs)
        run.glyphs = first..<glyphs.count
        for index in run.glyphs { run.width += glyphs[index].advance }
      }
      runs.append(run)
      advance += run.width
      start = end
    }
  }

  /// Appends the glyphs as they stand on screen, starting from x = 0. `baseline` is in ems.
  mutating func place(baseline: Double, fontSize: Double, into placed: inout [TextLayout.Glyph]) {
    reorderRuns()
    var pen = Point(x: 0, y: baseline)
    for run in runs {
      let end = pen.x + run.width
      for index in run.glyphs {
        let glyph = glyphs[index]
        placed.append(
          TextLayout.Glyph(typeface: run.traits.face, id: glyph.id, position: (pen + glyph.offset) * fontSize))
        pen.x += glyph.advance
      }
      pen.x = end
    }
  }

  /// Rule L2 of the bidirectional algorithm: from the highest level down to 1, reverse each stretch at or above it.
  private mutating func reorderRuns() {
    for level in stride(from: runs.reduce(0) { max($0, $1.traits.level) }, to: 0, by: -1) {
      var start = 0
      for end in 0...runs.count where end == runs.count || runs[end].traits.level < level {
        if end > start + 1 { runs[start..<end].reverse() }
        start = end + 1
      }
    }
  }
}

/// Evenly spaced tab stops, counted from where a line starts.
struct TabStops {
  let spacing: Double

  func next(after position: Double) -> Double { ((position / spacing + 1e-9).rounded(.down) + 1) * spacing }
}
