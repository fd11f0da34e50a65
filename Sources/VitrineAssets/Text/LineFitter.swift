/// Decides how much of a paragraph fits a width. Positions are indices of characters, and widths are in ems.
struct LineFitter {
  private let scalars: [CodePoint]
  private let tabStops: TabStops
  private let hyphenWidth: Double
  /// The width of the glyphs that start at each character; nil inside a cluster or ligature, which cannot be cut.
  private var widths: [Double?]
  /// The letter spacing within each of those widths, which needs no room at the end of a line.
  private var gaps: [Double]

  /// `line` holds all of `paragraph`.
  init(_ paragraph: Paragraph, shapedAs line: ShapedLine) {
    scalars = paragraph.scalars
    tabStops = line.tabStops
    let face = line.shaper.faces[line.shaper.faces.index(covering: .hyphen) ?? 0]
    hyphenWidth = face.advance(ofGlyph: face.glyph(for: .hyphen) ?? 0) + line.options.letterSpacing
    // Spaces are listed even where they leave no glyph.
    widths = scalars.map { $0.isBreakingSpace ? 0 : nil }
    gaps = scalars.map { _ in 0 }
    for glyph in line.glyphs {
      widths[glyph.cluster] = (widths[glyph.cluster] ?? 0) + glyph.advance
      gaps[glyph.cluster] += glyph.gap
    }
  }

  /// Where the line after the one from `start` begins. Spaces may overhang, and an overlong word is cut.
  func nextLine(after start: Int, width: Double, breaks: LineBreaks) -> Int {
    var end = endOfFit(from: start, width: width)
    while end < scalars.count && (end == start || widths[end] == nil || scalars[end].isBreakingSpace) { end += 1 }
    guard end < scalars.count else { return end }
    let firstWord = (start..<end).first { !scalars[$0].isBreakingSpace } ?? end - 1
    let lastHyphenation = endOfFit(from: start, width: width - hyphenWidth)
    let cuts = (firstWord + 1...end).reversed().lazy.filter {
      widths[$0] != nil && (scalars[$0 - 1] != .softHyphen || $0 <= lastHyphenation)
    }
    return cuts.first { breaks.allowsBreak(before: $0) } ?? cuts.first { breaks.allowsCut(before: $0) } ?? end
  }

  /// The end of the longest stretch from `start` that fits.
  func endOfFit(from start: Int, width: Double) -> Int {
    var used = 0.0
    for index in start..<scalars.count {
      guard let advance = widths[index] else { continue }
      used = scalars[index] == .tab ? tabStops.next(after: used) : used + advance
      if used - gaps[index] > width { return index }
    }
    return scalars.count
  }

  /// The start of the longest ending that fits, begins with no space, and begins no earlier than `earliest`.
  func startOfEnding(notBefore earliest: Int, width: Double) -> Int {
    var used = 0.0
    var start = scalars.count
    for index in (earliest..<scalars.count).reversed() {
      guard let advance = widths[index] else { continue }
      used += scalars[index] == .tab ? tabStops.spacing : advance
      if used > width { break }
      if !scalars[index].isBreakingSpace { start = index }
    }
    return start
  }

  /// `range` without the spaces at its end.
  func trimmed(_ range: Range<Int>) -> Range<Int> {
    range.lowerBound..<(range.reversed().first { !scalars[$0].isBreakingSpace }.map { $0 + 1 } ?? range.lowerBound)
  }
}
