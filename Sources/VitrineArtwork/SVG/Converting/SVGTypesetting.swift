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

  /// These bytes start the characters of Hebrew, Arabic and their neighbours.
  var isRightToLeft: Bool { text.contains { (0xD7...0xDF).contains($0) } }
}

/// The positions that an element lists for its characters, and how many of those have been set.
private struct Positions {
  let x, y, dx, dy: [Double]
  var used = 0
}

/// A run's glyphs in their places.
private struct ShapedRun {
  var outline = Path()
  /// The glyphs that have colours of their own, such as emoji.
  var colored: [Drawing] = []

  mutating func move(by shift: AffineTransform) {
    outline = outline.applying(shift)
    colored = colored.map { $0.transformed(shift) }
  }
}

extension SVGConverter {
  func text(of element: SVGElement, _ style: SVGStyle) -> Drawing? {
    var runs: [TextRun] = []
    var positions: [Positions] = []
    gather(element, style, into: &runs, positions: &positions)
    if let last = runs.last, !last.style.text.keepsSpaces, last.text.last == 0x20 {
      runs[runs.count - 1].text.removeLast()
    }

    var shaped: [ShapedRun] = []
    var pen = Point.zero
    // A chunk is the runs from one stated position to the next. It is anchored as a whole.
    var chunk = (first: 0, start: 0.0)
    for (index, run) in runs.enumerated() where document.failure == nil {
      pen = Point(x: run.x ?? pen.x, y: run.y ?? pen.y)
      if index == 0 || run.x != nil || run.y != nil { chunk = (index, pen.x) }
      if index > chunk.first && run.isRightToLeft && runs[index - 1].isRightToLeft {
        document.omit("the parts of text that runs from right to left are drawn from left to right", at: run.element)
      }
      pen = pen + run.shift
      shaped.append(shape(run, advancing: &pen))
      guard index == runs.count - 1 || runs[index + 1].x != nil || runs[index + 1].y != nil else { continue }
      let shift = AffineTransform(translationX: (chunk.start - pen.x) * runs[chunk.first].style.text.anchor, y: 0)
      for member in chunk.first...index { shaped[member].move(by: shift) }
    }

    let box = Drawing(shaped.filter { !$0.outline.isEmpty }.map { Drawing(.outline($0.outline)) })?.boundingBox ?? .zero
    var drawings: [Drawing] = []
    for (run, glyphs) in zip(runs, shaped) {
      if !glyphs.outline.isEmpty, let letters = painted(glyphs.outline, of: run.element, run.style, box: { box }) {
        drawings.append(letters)
      }
      if run.style.isVisible { drawings += glyphs.colored }
    }
    return Drawing(drawings)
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
    let stated = [SVGName.rotate, .textLength].filter { element[$0].map { !$0.equals("0") } ?? false }
    for name in stated + style.text.undrawn {
      document.omit("the text is drawn without its \(name.rawValue)", at: element)
    }

    for child in element.children where document.spend(1 + child.characters.count, stepsEach: 400, at: element) {
      if child.tag == .characters {
        add(child.characters, of: element, style, to: &runs, positions: &positions)
      } else if child.tag == .unknown && isDisplayed(child) {
        document.omit("<\(child.name)> is not drawn", at: child)
      } else if (child.tag == .tspan || child.tag == .a) && isDisplayed(child) {
        gather(child, style.inherited(by: child, in: document), into: &runs, positions: &positions)
      }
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

  private func shape(_ run: TextRun, advancing pen: inout Point) -> ShapedRun {
    let size = run.style.text.size
    guard size > 0, !run.text.isEmpty, let font = font(for: run) else { return ShapedRun() }
    // Text is laid out large and then scaled, so that nothing is rounded to the file's units, which may be any size.
    var style = TextStyle()
    style.fontSize = 1024
    style.alignment = .left
    let scale = size / style.fontSize
    style.letterSpacing = TextLength(ems: run.style.text.letterSpacing.resolved(of: size, em: size) / size)
    if font.files[0].axes.contains("wght") { style.variations["wght"] = run.style.text.weight }
    let string = run.text[...].text
    let layout = font.layOut(string, style: style, in: Size(width: .infinity, height: .infinity))
    if !font.missingCharacters(in: string).isEmpty {
      document.omit("no font that is named has all the characters of \(run.text[...].excerpt)", at: run.element)
    }

    let corner = pen + Point(x: 0, y: run.style.text.drop * size - run.style.text.rise - layout.firstBaseline * scale)
    func placement(at position: Point) -> AffineTransform {
      AffineTransform(
        a: size, b: 0, c: 0, d: size, tx: corner.x + position.x * scale, ty: corner.y + position.y * scale)
    }
    var shaped = ShapedRun()
    for glyph in layout.glyphs {
      let outline = layout.typefaces[Int(glyph.typeface)].outline(ofGlyph: glyph.id)
      shaped.outline.append(outline.applying(placement(at: glyph.position)))
    }
    for (glyph, position) in layout.colorGlyphs {
      shaped.colored.append(Drawing(glyph: glyph).transformed(placement(at: position)))
    }
    pen.x += layout.size.width * scale
    return shaped
  }

  /// As many of the run's installed families, and then the default one, as it takes to cover its characters.
  private func font(for run: TextRun) -> FontList? {
    let text = run.style.text
    let names = [" Thin", " ExtraLight", " Light", "", " Medium", " SemiBold", " Bold", " ExtraBold", " Black"]
    let weights = [names[Int((text.weight / 100).rounded().clamped(to: 1...9)) - 1], text.weight >= 600 ? " Bold" : ""]
    var suffixes: [String] = []
    for weight in weights {
      suffixes += (text.isItalic ? [" Italic", " Oblique", ""] : [""]).map { weight + $0 }
    }
    func file(named name: String) -> FontFile? {
      // A search that fails reads every installed font's names.
      guard document.source.hasLookedForFont(named: name) || document.spend(500_000, at: run.element) else {
        return nil
      }
      return document.source.font(named: name)
    }
    func file(of family: String) -> FontFile? {
      guard let regular = file(named: family) else { return nil }
      for suffix in suffixes {
        if let styled = file(named: family + suffix) { return styled }
      }
      return regular
    }
    let families = text.families.parts(separatedBy: ",").map { $0.unquoted }
    let string = run.text[...].text
    var files: [FontFile] = []
    func list() -> FontList? { files.first.map { FontList($0, fallbacks: Array(files.dropFirst())) } }
    func add(_ family: String) {
      if list()?.missingCharacters(in: string).isEmpty != true, let found = file(of: family) { files.append(found) }
    }
    let wanted = families.map(Self.installedName) + [FontList.defaultName]
    wanted.forEach(add)
    if file(named: wanted[0]) == nil {
      let standIn = wanted.first { file(named: $0) != nil }
      let outcome = standIn.map { "the text is drawn in \($0)" } ?? "the text is not drawn"
      let name = families.first?.excerpt ?? FontList.defaultName
      document.omit("the font \(name) is not installed, so \(outcome)", at: run.element)
    } else if let first = files.first {
      let isLight = text.weight >= 600 && first.weight < 600 && !first.axes.contains("wght")
      if isLight || (text.isItalic && !first.isItalic) {
        document.omit("the font \(wanted[0]) is not installed in \(isLight ? "bold" : "italic")", at: run.element)
      }
    }
    return list()
  }

  private static func installedName(of family: SVGText) -> String {
    if family.equals("sans-serif") || family.equals("sans") || family.equals("system-ui") { return "DejaVu Sans" }
    return family.equals("serif") ? "DejaVu Serif" : family.equals("monospace") ? "DejaVu Sans Mono" : family.text
  }
}

extension Drawing {
  /// A glyph whose em is 1. Its parts that have no colour are black.
  fileprivate init(glyph: ColorGlyph) {
    switch glyph {
    case .picture(let image, let rect): self.init(.picture(image, rect))
    case .shapes(let parts):
      self.init(.group(parts.map { Drawing(.shape(Shape(path: $0.outline, fill: .color($0.color ?? .black)))) }))
    }
  }
}
