// The `text` element. Its glyphs become outlines, so they can be stroked, filled with gradients and used as clips.

import VitrineAssets
import VitrineModel
import VitrineSystem

/// Characters that are shaped together, and what is said of where they start.
private struct TextRun {
  let element: SVGElement
  let style: SVGStyle
  var text: [UInt8] = []
  var x, y: Double?
  var shift = Point.zero
}

/// The positions that an element lists for its characters, and how many of those have been set.
private struct Positions {
  let x, y, dx, dy: [Double]
  var used = 0
}

extension SVGConverter {
  func text(of element: SVGElement, _ style: SVGStyle) -> Drawing? {
    var runs: [TextRun] = []
    var positions: [Positions] = []
    gather(element, style, into: &runs, positions: &positions)
    if let last = runs.last, !last.style.text.keepsSpaces, last.text.last == 0x20 {
      runs[runs.count - 1].text.removeLast()
    }

    var outlines: [Path] = []
    var pen = Point.zero
    // A chunk is the runs from one stated position to the next. It is anchored as a whole.
    var chunk = (first: 0, start: 0.0)
    for (index, run) in runs.enumerated() where document.failure == nil {
      pen = Point(x: run.x ?? pen.x, y: run.y ?? pen.y)
      if index == 0 || run.x != nil || run.y != nil { chunk = (index, pen.x) }
      pen = pen + run.shift
      outlines.append(outline(of: run, advancing: &pen))
      guard index == runs.count - 1 || runs[index + 1].x != nil || runs[index + 1].y != nil else { continue }
      let shift = AffineTransform(translationX: (chunk.start - pen.x) * runs[chunk.first].style.text.anchor, y: 0)
      for member in chunk.first...index { outlines[member] = outlines[member].applying(shift) }
    }

    let box = Drawing(outlines.filter { !$0.isEmpty }.map { Drawing(.outline($0)) })?.boundingBox ?? .zero
    return Drawing(
      zip(runs, outlines).compactMap { run, path in
        path.isEmpty ? nil : painted(path, of: run.element, run.style) { box }
      })
  }

  private func gather(
    _ element: SVGElement, _ style: SVGStyle, into runs: inout [TextRun], positions: inout [Positions]
  ) {
    func list(_ name: SVGName, _ resolve: (SVGLength?) -> Double?) -> [Double] {
      element[name]?.lengths.compactMap(resolve) ?? []
    }
    positions.append(
      Positions(
        x: list(.x, style.across), y: list(.y, style.down), dx: list(.dx, style.across), dy: list(.dy, style.down)))
    defer { positions.removeLast() }
    noteUndrawnProperties(of: element)

    for child in element.children where document.spend(400 + 400 * child.characters.count, at: element) {
      if child.tag == .characters {
        add(child.characters, of: element, style, to: &runs, positions: &positions)
      } else if child.tag == .unknown && isDisplayed(child) {
        document.omit("<\(child.name)> is not drawn", at: child)
      } else if (child.tag == .tspan || child.tag == .a) && isDisplayed(child) {
        gather(child, style.inherited(by: child, in: document), into: &runs, positions: &positions)
      }
    }
  }

  private func noteUndrawnProperties(of element: SVGElement) {
    for name in [SVGName.rotate, .textLength, .textDecoration, .writingMode] {
      guard let value = element[name], !value.equals("none"), !value.equals("0") else { continue }
      if name == .writingMode && !value.prefix(2).equals("tb") && !value.prefix(8).equals("vertical") { continue }
      document.omit("the text is drawn without its \(name.rawValue)", at: element)
    }
  }

  private func add(
    _ characters: [UInt8], of element: SVGElement, _ style: SVGStyle, to runs: inout [TextRun],
    positions: inout [Positions]
  ) {
    var isInRun = false
    for stated in characters {
      let byte = stated.isSpace ? 0x20 : stated
      if byte == 0x20 && !style.text.keepsSpaces && runs.last?.text.last ?? 0x20 == 0x20 { continue }
      let startsCharacter = byte & 0xC0 != 0x80
      if startsCharacter {
        // The innermost element that lists a position for this character gives it.
        func next(_ list: (Positions) -> [Double]) -> Double? {
          positions.last { $0.used < list($0).count }.map { list($0)[$0.used] }
        }
        let shift = Point(x: next { $0.dx } ?? 0, y: next { $0.dy } ?? 0)
        let run = TextRun(element: element, style: style, x: next { $0.x }, y: next { $0.y }, shift: shift)
        if !isInRun || run.x != nil || run.y != nil || shift != .zero { runs.append(run) }
        isInRun = true
        for index in positions.indices { positions[index].used += 1 }
      }
      if isInRun { runs[runs.count - 1].text.append(byte) }
    }
  }

  private func outline(of run: TextRun, advancing pen: inout Point) -> Path {
    let size = run.style.text.size
    guard size > 0, !run.text.isEmpty, let font = font(for: run) else { return Path() }
    // Text is laid out large and then scaled, so that nothing is rounded to the file's units, which may be any size.
    var style = TextStyle()
    style.fontSize = 1024
    style.alignment = .left
    let scale = size / style.fontSize
    let string = run.text[...].text
    let layout = font.layOut(string, style: style, in: Size(width: .infinity, height: .infinity))
    if !font.missingCharacters(in: string).isEmpty {
      document.omit("no font that is named has all the characters of \(run.text[...].excerpt)", at: run.element)
    }

    let spacing = run.style.text.letterSpacing.resolved(of: size, em: size)
    let corner = pen + Point(x: 0, y: run.style.text.drop * size - layout.firstBaseline * scale)
    var path = Path()
    for (index, glyph) in layout.glyphs.enumerated() {
      let origin = corner + glyph.position * scale + Point(x: Double(index) * spacing, y: 0)
      let shape = layout.typefaces[Int(glyph.typeface)].outline(ofGlyph: glyph.id)
      path.append(shape.applying(AffineTransform(a: size, b: 0, c: 0, d: size, tx: origin.x, ty: origin.y)))
    }
    pen.x += layout.size.width * scale + Double(layout.glyphs.count) * spacing
    return path
  }

  /// The installed fonts among the run's families, and then the default one.
  private func font(for run: TextRun) -> FontList? {
    let text = run.style.text
    let suffixes =
      switch (text.weight >= 600, text.isItalic) {
      case (true, true): [" Bold Italic", " Bold Oblique", " Bold", ""]
      case (true, false): [" Bold", ""]
      case (false, true): [" Italic", " Oblique", ""]
      case (false, false): [""]
      }
    func file(of family: String) -> FontFile? {
      for suffix in suffixes {
        // A search that fails reads every installed font's names.
        if document.source.hasLookedForFont(named: family + suffix) || document.spend(500_000, at: run.element),
          let file = document.source.font(named: family + suffix)
        {
          return file
        }
      }
      return nil
    }
    let families = text.families.parts(separatedBy: ",").map { $0.unquoted }
    var wanted: FontFile?
    for family in families where wanted == nil { wanted = file(of: Self.installedName(of: family)) }
    let standard = file(of: FontList.defaultName)
    if wanted == nil && (standard == nil || !families.isEmpty) {
      let outcome = standard == nil ? "the text is not drawn" : "the text is drawn in \(FontList.defaultName)"
      let name = families.first?.excerpt ?? FontList.defaultName
      document.omit("the font \(name) is not installed, so \(outcome)", at: run.element)
    }
    return (wanted ?? standard).map { FontList($0, fallbacks: wanted == nil ? [] : [standard].compactMap { $0 }) }
  }

  private static func installedName(of family: SVGText) -> String {
    if family.equals("sans-serif") || family.equals("sans") || family.equals("system-ui") { return "DejaVu Sans" }
    return family.equals("serif") ? "DejaVu Serif" : family.equals("monospace") ? "DejaVu Sans Mono" : family.text
  }
}
