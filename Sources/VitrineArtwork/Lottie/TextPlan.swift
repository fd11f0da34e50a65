import VitrineModel
import VitrineSystem

/// A text layer. Text becomes shapes, so that it scales, strokes and animates as the rest does.
final class TextPlan {
  /// The text and its style, for one stretch of time.
  struct Document {
    var text: String
    var font: LottieFont
    var size: Double
    /// The share of a line's width that lies left of its origin: 0, a half or 1.
    var justification: Double
    var tracking: Double
    var lineHeight: Double
    /// Where the first baseline starts, or for a box where its left edge meets that baseline.
    var origin: Point
    var boxWidth: Double?
    var fill: Color?
    var stroke: Color?
    var strokeWidth: Double
    var presence = Varying.always(1.0)
  }

  /// The most characters of one text. A substitute is cut off there.
  static var maximumLength: Int { 4096 }

  let names: [String]
  private let documents: [Document]
  private let animation: TextAnimation

  init(names: [String], documents: [Document], animation: TextAnimation) {
    self.names = names
    self.documents = documents
    self.animation = animation
  }

  func needsFont(toShow substitute: String) -> Bool { documents.contains { !$0.font.canSet(substitute) } }

  /// The plans for the file's own text, or for `substitute` in the same style.
  func plans(showing substitute: String? = nil, fallback: (any Font)? = nil) -> [LayerPlan] {
    documents.flatMap { plans(for: $0, showing: substitute, fallback: fallback) }
  }

  func plans(for document: Document, showing substitute: String? = nil, fallback: (any Font)? = nil) -> [LayerPlan] {
    let text = String((substitute ?? document.text).prefix(Self.maximumLength))
    let lines = document.font.lines(of: text, fallback: fallback).flatMap { document.wrapping($0) }
    let letters = document.placing(lines)
    let plans =
      animation.isEmpty ? [plan(joining: letters, document)] : animation.plans(for: letters, document, names: names)
    return plans.grouped(transform: .always(.identity), opacity: document.presence)
  }

  private func plan(joining letters: [PlacedLetter], _ document: Document) -> LayerPlan {
    var path = Path()
    for placed in letters {
      let size = document.size
      path.append(
        placed.letter.path.applying(AffineTransform(a: size, b: 0, c: 0, d: size, tx: placed.pen.x, ty: placed.pen.y)))
    }
    func paint(_ color: Color) -> PaintPlan { PaintPlan(.color(Varying.always(color)), names: names) }
    let stroke = document.stroke.map { StrokePlan(paint($0), width: .always(document.strokeWidth)) }
    stroke?.join = .round
    let vertexCount = letters.reduce(0) { min($0 + $1.letter.vertexCount, LottieLimits.vertexCount + 1) }
    return LayerPlan(
      .shape(ShapePlan(path: .always(path), vertexCount: vertexCount, fill: document.fill.map(paint), stroke: stroke)))
  }
}

/// A letter, and where it stands before any animator moves it.
struct PlacedLetter {
  let letter: Letter
  let pen: Point
  let width: Double
  let line: Int
}

extension TextPlan.Document {
  /// Breaks a line to fit the box: at a space where there is one.
  fileprivate func wrapping(_ line: [Letter]) -> [ArraySlice<Letter>] {
    guard let boxWidth else { return [line[...]] }
    var lines: [ArraySlice<Letter>] = []
    var rest = line[...]
    while true {
      var width = 0.0
      let overflow = rest.firstIndex { letter in
        defer { width += letter.advance * size + tracking }
        return width > 0 && width + letter.advance * size > boxWidth && !letter.isSpace
      }
      guard let overflow else { return lines + [rest] }
      let space = rest[..<overflow].lastIndex { $0.isSpace }
      lines.append(rest[..<(space ?? overflow)])
      rest = rest[(space.map { $0 + 1 } ?? overflow)...]
    }
  }

  fileprivate func placing(_ lines: [ArraySlice<Letter>]) -> [PlacedLetter] {
    var placed: [PlacedLetter] = []
    for (number, line) in lines.enumerated() {
      let inked = line[..<(line.lastIndex { !$0.isSpace }.map { $0 + 1 } ?? line.startIndex)]
      let width = inked.reduce(-tracking) { $0 + $1.advance * size + tracking }
      var pen = origin + Point(x: ((boxWidth ?? 0) - width) * justification, y: Double(number) * lineHeight)
      for letter in line {
        placed.append(PlacedLetter(letter: letter, pen: pen, width: letter.advance * size, line: number))
        pen.x += letter.advance * size + tracking
      }
    }
    return placed
  }
}

extension LottieReader {
  func text(of json: JSON) -> [LayerPlan] {
    let property = json["t"]["d"]
    if json["t"]["p"]["m"].exists { omit("text does not follow a path") }
    if property["x"].exists { omitExpression() }
    let keys = Array(keyframes(of: property))
    var documents = keys.isEmpty ? [document(stillValue(of: property))] : keys.map { document($0["s"]) }
    for index in keys.indices {
      let start = index == 0 ? nil : threshold(keys[index]["t"].scalar ?? 0)
      let end = index + 1 == keys.count ? nil : threshold(keys[index + 1]["t"].scalar ?? 0)
      documents[index].presence = Varying { moment in
        (start.map { moment.hasReached($0) } ?? true) && !(end.map { moment.hasReached($0) } ?? false) ? 1 : 0
      }
    }
    var names = [].adding(nameOf: json)
    if let slot = property["sid"].string { names.append(slot) }
    let animation = TextAnimation(json["t"], self)
    let text = TextPlan(names: names, documents: documents, animation: animation)
    var plans: [LayerPlan] = []
    for document in documents {
      let length = document.text.utf8.count
      let largest = document.text.reduce(0) { max($0, document.font.letters[String($1)]?.vertexCount ?? 32) }
      guard check(length, atMost: TextPlan.maximumLength, "bytes in one text"),
        check(largest, atMost: 1 << 16, "vertices in one character"),
        spend(parts: 1 + length * min(animation.animatorCount, 1 << 18), vertices: length * largest)
      else { return [] }
      plans += text.plans(for: document)
    }
    return [LayerPlan(.text(text), sublayers: plans)]
  }

  private func document(_ json: JSON) -> TextPlan.Document {
    let text = json["t"].identifier
    let font = font(named: json["f"].identifier, for: text)
    let size = json["s"].scalar ?? 0
    var origin = Point(x: 0, y: -(json["ls"].scalar ?? 0))
    if let corner = json["ps"].point { origin = origin + corner + Point(x: 0, y: font.ascent * size) }
    return TextPlan.Document(
      text: text, font: font, size: size, justification: json["j"].integer == 1 ? 1 : json["j"].integer == 2 ? 0.5 : 0,
      tracking: (json["tr"].scalar ?? 0) / 1000 * size,
      lineHeight: json["lh"].scalar.flatMap { $0 == 0 ? nil : $0 } ?? 1.2 * size,
      origin: origin, boxWidth: json["sz"].point?.x, fill: json["fc"].color(), stroke: json["sc"].color(),
      strokeWidth: json["sw"].scalar ?? 0)
  }
}
