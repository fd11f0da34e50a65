import VitrineModel
import VitrineSystem

/// The share of some paths' length that a trim keeps.
private struct Trim {
  /// Where it starts, in 0..<1.
  let start: Double
  /// It may pass the end, and go on from the beginning.
  let length: Double

  init(from: Double, to: Double, offset: Double) {
    // Exporters leave ends a hair from 0% and 100%, which would show as dots and gaps.
    let ends = [from, to].map { ($0.clamped(to: 0...1) * 1e4).rounded() / 1e4 }
    let moved = min(ends[0], ends[1]) + offset
    start = moved - moved.rounded(.down)
    length = abs(ends[1] - ends[0])
  }
}

extension ShapeReader {
  /// Trims each path by itself, or all as if they were laid end to end.
  func trim(_ range: Range<Int>, by item: JSON) {
    let from = reader.share(item["s"], or: 0)
    let to = reader.share(item["e"])
    let offset = reader.number(item["o"], divisor: 360)
    let trim = Varying { Trim(from: from.value(at: &$0), to: to.value(at: &$0), offset: offset.value(at: &$0)) }
    guard trim.constant?.length != 1, mayModify(range) else { return }
    let measures = outlines[range].map { $0.path.map { PathMeasure($0) } }
    // The distance at which each path starts, and then the whole length.
    let starts = Varying { moment in
      measures.reduce(into: [0.0]) { $0.append($0[$0.count - 1] + $1.value(at: &moment).length) }
    }
    let isSequence = item["m"].integer == 2 && range.count > 1
    for (number, measure) in measures.enumerated() {
      let whole = outlines[range.lowerBound + number].path
      let trimmed = Varying { moment in
        let trim = trim.value(at: &moment)
        guard trim.length > 0, trim.length < 1 else { return trim.length > 0 ? whole.value(at: &moment) : Path() }
        let measure = measure.value(at: &moment)
        guard isSequence else { return measure.path(from: 0, to: trim.length, offset: trim.start) }
        let starts = starts.value(at: &moment)
        guard measure.length > 0 else { return Path() }
        // The kept stretch, and that same stretch a lap earlier, in shares of this path.
        return [trim.start, trim.start - 1].reduce(into: Path()) { path, start in
          let ends = [start, start + trim.length].map {
            ($0 * starts[starts.count - 1] - starts[number]) / measure.length
          }
          path.append(measure.path(from: ends[0], to: ends[1], offset: 0))
        }
      }
      outlines[range.lowerBound + number].modify(to: trimmed)
    }
  }

  func roundCorners(of range: Range<Int>, by item: JSON) {
    let radius = reader.number(item["r"])
    guard radius.constant != 0, mayModify(range) else { return }
    for index in range {
      let path = outlines[index].path
      outlines[index].modify(to: Varying { path.value(at: &$0).roundingCorners(radius: radius.value(at: &$0)) })
    }
  }

  /// Replaces the items and paths of a group, which start at `first`, by copies. Later items see each copy's paths.
  func repeated(_ items: [Item], from first: Int, by item: JSON) -> [Item] {
    let most = reader.greatestCount(of: item["c"], "copies in one repeater")
    let count = reader.number(item["c"]).map { $0.rounded(.up) }
    let offset = reader.number(item["o"])
    let parts = item["tr"]
    let step = RepeaterStep(parts, reader)
    let firstOpacity = reader.share(parts["so"])
    let lastOpacity = reader.share(parts["eo"])
    let originals = Array(outlines[first...])
    guard !originals.isEmpty, mayModify(first..<outlines.count), reader.checkNesting(items.depth) else { return items }
    outlines.removeSubrange(first...)

    var copies: [Item] = []
    for place in 0..<most where reader.spend(parts: originals.count) {
      let index = Double(item["m"].integer == 2 ? most - 1 - place : place)
      let transform = Varying { step.transform(times: index + offset.value(at: &$0), at: &$0) }
      let opacity = Varying { moment in
        let start = firstOpacity.value(at: &moment)
        return start + (lastOpacity.value(at: &moment) - start) * index / max(1, count.value(at: &moment) - 1)
      }
      let shifted = reader.spend(parts: items.count) ? items.map { shift($0, by: outlines.count - first) } : []
      copies.append(.group(shifted, transform: transform, opacity: opacity, blendMode: .normal))
      for var outline in originals {
        let path = outline.path
        if count.constant == nil {
          outline.modify(to: Varying { index < count.value(at: &$0) ? path.value(at: &$0) : Path() })
        }
        outline.transform = outline.transform.followed(by: transform)
        outlines.append(outline)
      }
    }
    return copies
  }

  /// The same item, for paths that lie `distance` further down the list.
  private func shift(_ item: Item, by distance: Int) -> Item {
    switch item {
    case .paint(let style, let first, let transforms):
      .paint(style, first: first + distance, transforms: transforms)
    case .group(let members, let transform, let opacity, let blendMode):
      .group(
        reader.spend(parts: members.count) ? members.map { shift($0, by: distance) } : [], transform: transform,
        opacity: opacity, blendMode: blendMode)
    }
  }

  /// Counts a modifier's work towards the limits, and returns whether it is within them.
  private func mayModify(_ range: Range<Int>) -> Bool {
    outlines[range].allSatisfy { reader.spend(vertices: $0.vertexCount) && reader.checkNesting($0.modifierCount) }
  }
}

extension [ShapeReader.Item] {
  /// How many groups lie within one another.
  fileprivate var depth: Int {
    reduce(0) { if case .group(let members, _, _, _) = $1 { Swift.max($0, members.depth + 1) } else { $0 } }
  }
}

/// How each of a repeater's copies differs from the one before.
private struct RepeaterStep {
  private let anchor, position, scale: Varying<Point>
  private let rotation: Varying<Double>

  init(_ parts: JSON, _ reader: LottieReader) {
    anchor = reader.point(parts["a"])
    position = reader.point(parts["p"])
    scale = reader.point(parts["s"], or: Point(x: 1, y: 1), divisor: 100)
    rotation = reader.angle(parts["r"])
  }

  /// Each part is repeated by itself: the copies of a step that moves and turns lie in a row, not on a circle.
  func transform(times: Double, at moment: inout Moment) -> AffineTransform {
    func power(_ factor: Double) -> Double {
      let steps = min(abs(times), 1e6)
      var result = 1 + (factor - 1) * (steps - steps.rounded(.down))
      var square = factor
      for bit in 0..<20 {
        if Int(steps) >> bit & 1 == 1 { result *= square }
        square *= square
      }
      return times < 0 ? 1 / result : result
    }
    let anchor = anchor.value(at: &moment)
    let scale = scale.value(at: &moment)
    let place = anchor + position.value(at: &moment) * times
    return AffineTransform(a: power(scale.x), b: 0, c: 0, d: power(scale.y), tx: place.x, ty: place.y)
      .rotated(by: rotation.value(at: &moment) * times).translatedBy(x: -anchor.x, y: -anchor.y)
  }
}
