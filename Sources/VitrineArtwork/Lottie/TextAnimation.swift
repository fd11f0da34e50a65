import VitrineModel
import VitrineSystem

/// The animators of a text layer. Each changes the letters that its range selects, and each letter is then a layer.
final class TextAnimation {
  private var animators: [TextAnimator] = []
  /// What turns and scales as one.
  private let grouping: TextUnit
  /// Where a group's pivot lies, from the middle of its baseline: in shares of half its width, and of its height.
  private let alignment: Varying<Point>

  var animatorCount: Int { animators.count }
  var isEmpty: Bool { animators.isEmpty }

  init(_ json: JSON, _ reader: LottieReader) {
    let kind = json["m"]["g"].integer
    grouping = kind == 2 ? .word : kind == 3 || kind == 4 ? .line : .letter
    alignment = reader.point(json["m"]["a"], divisor: 100)
    for animator in json["a"].elements
    where reader.check(animators.count, atMost: LottieLimits.listLength, "animators of one text") {
      animators.append(TextAnimator(animator, reader))
    }
  }

  func plans(for letters: [PlacedLetter], _ document: TextPlan.Document, names: [String]) -> [LayerPlan] {
    let looks = looks(of: letters, document)
    return letters.indices.filter { !letters[$0].letter.isSpace }.map { index in
      let look = looks.map { $0[index] }
      let letter = letters[index].letter
      let path = letter.path.applying(AffineTransform(scaleX: document.size, y: document.size))
      let shape = ShapePlan(path: .always(path), vertexCount: letter.vertexCount)
      if document.fill != nil { shape.fill = PaintPlan(.color(look.map { $0.fill }), names: names) }
      if document.stroke != nil {
        shape.stroke = StrokePlan(
          PaintPlan(.color(look.map { $0.stroke }), names: names), width: look.map { $0.strokeWidth })
        shape.stroke?.join = .round
      }
      let plan = LayerPlan(.shape(shape))
      plan.transform = look.map { $0.pose.transform }
      plan.opacity = look.map { $0.opacity }
      return plan
    }
  }

  /// How all the letters look. They are worked out together, because tracking moves each by those before it.
  private func looks(of letters: [PlacedLetter], _ document: TextPlan.Document) -> Varying<[LetterLook]> {
    let units = animators.map { $0.selector.unit.numbers(of: letters) }
    let groups = grouping.numbers(of: letters)
    var extents = [(left: Double, right: Double)](repeating: (.infinity, -.infinity), count: groups.count)
    for (letter, group) in zip(letters, groups.ofLetters) where !letter.letter.isSpace {
      extents[group] = (min(extents[group].left, letter.pen.x), max(extents[group].right, letter.pen.x + letter.width))
    }
    let plain = LetterLook(
      fill: document.fill ?? .black, stroke: document.stroke ?? .black, strokeWidth: document.strokeWidth)
    return Varying { [animators, alignment] moment in
      var looks = Array(repeating: plain, count: letters.count)
      for (animator, units) in zip(animators, units) { animator.apply(to: &looks, units: units, at: &moment) }
      let alignment = alignment.value(at: &moment)
      var start = 0
      while start < letters.count {
        let end = letters[start...].firstIndex { $0.line != letters[start].line } ?? letters.count
        var shift = -document.justification * looks[start..<end - 1].reduce(0) { $0 + $1.tracking }
        for index in start..<end {
          let (left, right) = extents[groups.ofLetters[index]]
          let pen = letters[index].pen
          // The height of a line's capitals is about six sevenths of the em.
          let pivot = Point(
            x: (left + right + alignment.x * (right - left)) / 2 - pen.x, y: alignment.y * document.size * 6 / 7)
          looks[index].pose.anchor = looks[index].pose.anchor + pivot
          looks[index].pose.position = looks[index].pose.position + pivot + pen + Point(x: shift, y: 0)
          shift += looks[index].tracking
        }
        start = end
      }
      return looks
    }
  }
}

/// One letter at one instant.
private struct LetterLook {
  var pose = Pose()
  var opacity = 1.0
  /// The room that is added after it.
  var tracking = 0.0
  var fill: Color
  var stroke: Color
  var strokeWidth: Double
}

private final class TextAnimator {
  let selector: TextSelector
  private let anchor, position, scale: Varying<Point>
  private let rotation, skew, skewAxis, tracking, strokeWidth: Varying<Double>
  private let opacity: Varying<Double>?
  private let fill, stroke: Varying<Color>?

  init(_ json: JSON, _ reader: LottieReader) {
    selector = TextSelector(json["s"], reader)
    let parts = json["a"]
    anchor = reader.point(parts["a"])
    position = reader.point(parts["p"])
    scale = reader.point(parts["s"], or: Point(x: 1, y: 1), divisor: 100)
    rotation = reader.angle(parts["r"].exists ? parts["r"] : parts["rz"])
    skew = reader.angle(parts["sk"])
    skewAxis = reader.angle(parts["sa"])
    tracking = reader.number(parts["t"])
    strokeWidth = reader.number(parts["sw"])
    opacity = parts["o"].exists ? reader.share(parts["o"]) : nil
    fill = parts["fc"].exists ? reader.color(parts["fc"]) : nil
    stroke = parts["sc"].exists ? reader.color(parts["sc"]) : nil
    let known = ["a", "p", "s", "r", "rz", "sk", "sa", "t", "sw", "o", "fc", "sc"]
    if parts.members.contains(where: { !known.contains($0.name.identifier) }) {
      reader.omit("text animators change only transform, opacity, tracking, colours and stroke width")
    }
  }

  func apply(to looks: inout [LetterLook], units: TextUnit.Numbers, at moment: inout Moment) {
    for (index, unit) in units.ofLetters.enumerated() {
      let share = selector.share(of: unit, among: units.count, at: &moment)
      guard share != 0 else { continue }
      var look = looks[index]
      let scale = scale.value(at: &moment)
      look.pose.anchor = look.pose.anchor + anchor.value(at: &moment) * share
      look.pose.position = look.pose.position + position.value(at: &moment) * share
      look.pose.scale.x *= 1 + (scale.x - 1) * share
      look.pose.scale.y *= 1 + (scale.y - 1) * share
      look.pose.rotation += rotation.value(at: &moment) * share
      look.pose.skew += skew.value(at: &moment) * share
      look.pose.skewAxis += skewAxis.value(at: &moment) * share
      look.tracking += tracking.value(at: &moment) * share
      look.strokeWidth += strokeWidth.value(at: &moment) * share
      if let opacity { look.opacity += (opacity.value(at: &moment) - look.opacity) * share }
      if let fill { look.fill = look.fill.blended(with: fill.value(at: &moment), share) }
      if let stroke { look.stroke = look.stroke.blended(with: stroke.value(at: &moment), share) }
      looks[index] = look
    }
  }
}
