import VitrineModel

/// Lays text out in a box. It works in ems, and keeps its buffers from one text to the next.
///
/// Each paragraph is first shaped whole, which is all that most need. If it does not fit, `LineFitter` picks the breaks
/// from those widths, and each line is shaped again alone, since glyphs at a break may differ.
final class Typesetter {
  private struct PlacedLine {
    var glyphs: Range<Int>
    var width: Double
    var isRightToLeft: Bool
  }

  /// This margin, in ems, lets text fit a box of its own measured size, whatever the rounding.
  private static var slack: Double { 1e-6 }

  private let faces: [FontFile]
  private let typefaces: [any Typeface]
  private var paragraph = Paragraph()
  private var line: ShapedLine
  private var lines: [PlacedLine] = []
  private var glyphs: [TextLayout.Glyph] = []
  private var style = TextStyle()
  private var widthLimit = 0.0
  private var lineLimit = 0
  private var lineHeight = 0.0
  /// By typeface and glyph. Nil is for a plain outline.
  private var colorGlyphs: [[UInt32]: ColorGlyph?] = [:]

  init(faces: [FontFile]) {
    self.faces = faces
    typefaces = faces.map { $0 }
    line = ShapedLine(shaper: Shaper(faces: faces))
  }

  func layOut(_ text: String, style: TextStyle, in box: Size) -> TextLayout {
    let fittedEm = faces.lazy.compactMap { $0.fitting?.em }.first.map { Double($0) }
    let fontSize = (fittedEm.map { $0 / style.pixelScale } ?? style.fontSize).clamped(to: 0...1e9)
    /// Spacing of part of a pixel would set glyphs of pixels unevenly.
    func whole(_ ems: Double) -> Double { fittedEm.map { (ems * $0).rounded() / $0 } ?? ems }
    self.style = style
    self.style.fontSize = fontSize
    line.options.usesTabularDigits = style.usesTabularDigits
    let spacing = style.letterSpacing.inEms(fontSize: fontSize)
    line.options.letterSpacing = spacing.isNaN ? 0 : whole(spacing.clamped(to: -1...1e3))
    lineHeight = whole(style.lineHeight?.inEms(fontSize: fontSize).clamped(to: 0...1e3) ?? faces[0].lineHeight)
    widthLimit = box.width.isFinite ? box.width / fontSize + Typesetter.slack : .infinity
    lineLimit = .max
    if style.truncation != .none && box.height.isFinite {
      lineLimit = Int((box.height / fontSize / lineHeight + Typesetter.slack).clamped(to: 1...1e9))
    }
    lines.removeAll(keepingCapacity: true)
    glyphs.reserveCapacity(text.utf8.count)
    defer { glyphs = [] }

    var rest = text[...].unicodeScalars
    while fontSize > 0 && lines.count < lineLimit && (lines.isEmpty || !rest.isEmpty) {
      paragraph.read(from: &rest, faces: faces, direction: style.direction)
      setParagraph(isLast: rest.isEmpty)
    }
    let width = lines.reduce(0) { max($0, $1.width) } * fontSize
    align(within: box.width.isFinite ? box.width : width)
    let colored = takeColorGlyphs()
    var size = Size(width: width, height: Double(lines.count) * lineHeight * fontSize)
    if faces[0].pixelsPerEm != nil {
      // These are whole pixels but for the last digit, which would make a layer a pixel larger.
      size = Size(width: (size.width * 4096).rounded() / 4096, height: (size.height * 4096).rounded() / 4096)
    }
    return TextLayout(
      typefaces: typefaces, glyphs: glyphs, colorGlyphs: colored, fontSize: fontSize, size: size,
      firstBaseline: ascent * fontSize)
  }

  /// As in CSS, half of what a line has beyond the font's own height goes above the text.
  private var ascent: Double { faces[0].ascent + (lineHeight - faces[0].lineHeight) / 2 }

  /// Moves out of `glyphs` those that have colours of their own.
  private func takeColorGlyphs() -> [(glyph: ColorGlyph, position: Point)] {
    guard faces.contains(where: { $0.hasColors }) else { return [] }
    // A picture takes about 70 KiB.
    if colorGlyphs.count > 64 { colorGlyphs = [:] }
    var taken: [(glyph: ColorGlyph, position: Point)] = []
    glyphs = glyphs.filter { glyph in
      let face = faces[Int(glyph.typeface)]
      guard face.hasColors else { return true }
      let key = [UInt32(glyph.typeface), glyph.id]
      let colored = colorGlyphs[key] ?? face.colorGlyph(glyph.id)
      colorGlyphs[key] = .some(colored)
      if let colored { taken.append((colored, glyph.position)) }
      return colored == nil
    }
    return taken
  }

  private var isOnLastLine: Bool { lines.count + 1 == lineLimit }

  private func setParagraph(isLast: Bool) {
    let end = paragraph.scalars.count
    shapeLine(0..<end)
    let mayOverflow = !style.isWrapped && style.truncation == .none
    if (line.width <= widthLimit || mayOverflow) && (isLast || !isOnLastLine) { return placeLine() }

    let fitter = LineFitter(paragraph, shapedAs: line)
    let breaks = style.isWrapped ? LineBreaks(in: paragraph.scalars) : nil
    var start = 0
    repeat {
      let next =
        breaks.flatMap { isOnLastLine ? nil : fitter.nextLine(after: start, width: widthLimit, breaks: $0) } ?? end
      let content = fitter.trimmed(start..<next)
      if isOnLastLine && !isLast {
        shapeTruncatedLine(from: start, .end, fitter: fitter)
      } else if (isOnLastLine || !style.isWrapped)
        && fitter.endOfFit(from: start, width: widthLimit) < content.upperBound
      {
        shapeTruncatedLine(from: start, style.truncation, fitter: fitter)
      } else {
        if next < end && paragraph.scalars[next - 1] == .softHyphen { paragraph.showHyphen(at: next - 1, faces: faces) }
        shapeLine(content)
      }
      placeLine()
      start = next
    } while start < end
  }

  private func shapeLine(_ range: Range<Int>) {
    line.clear()
    line.append(range, of: paragraph)
  }

  /// Shapes what fits of the paragraph from `start` on, with an ellipsis in place of the rest.
  private func shapeTruncatedLine(from start: Int, _ truncation: TextTruncation, fitter: LineFitter) {
    let end = paragraph.scalars.count
    var ellipsis = paragraph.appendEllipsis(level: paragraph.level, faces: faces)
    shapeLine(ellipsis)
    let room = widthLimit - line.advance
    var head = start..<start
    if truncation != .start {
      head = fitter.trimmed(start..<fitter.endOfFit(from: start, width: truncation == .middle ? room / 2 : room))
    }
    shapeLine(head)
    let tail = truncation == .end ? end : fitter.startOfEnding(notBefore: head.upperBound, width: room - line.width)
    // Inside a phrase that runs the other way, the ellipsis must not split the phrase in two.
    if !head.isEmpty && tail < end {
      let level = min(paragraph.traits[head.upperBound - 1].level, paragraph.traits[tail].level)
      ellipsis = paragraph.appendEllipsis(level: level, faces: faces)
    }
    line.append(ellipsis, of: paragraph)
    line.append(tail..<end, of: paragraph)
  }

  private func placeLine() {
    let first = glyphs.count
    let baseline = ascent + Double(lines.count) * lineHeight
    line.place(baseline: baseline, fontSize: style.fontSize, into: &glyphs)
    lines.append(PlacedLine(glyphs: first..<glyphs.count, width: line.width, isRightToLeft: paragraph.level == 1))
  }

  private func align(within width: Double) {
    for line in lines {
      let share =
        switch style.alignment {
        case .natural: line.isRightToLeft ? 1.0 : 0
        case .left: 0.0
        case .center: 0.5
        case .right: 1.0
        }
      let shift = (width - line.width * style.fontSize) * share
      for index in line.glyphs { glyphs[index].position.x += shift }
    }
  }
}
