import VitrineModel
import VitrineSystem

extension LottieReader {
  func shapes(of json: JSON) -> [LayerPlan] {
    let shapes = ShapeReader(self)
    return shapes.plans(for: shapes.read(json["shapes"], within: [].adding(nameOf: json)))
  }
}

/// Reads the items of one shape layer.
///
/// A fill or a stroke paints all the paths before it in its group, those of subgroups included. A modifier changes
/// those same paths, and for every fill and stroke, even one that came before it. So paths are gathered in one list, in
/// which each group is a range, and plans are made only at the end.
final class ShapeReader {
  /// What a group draws.
  enum Item {
    /// Paths from the index `first` on, with the transform of each.
    case paint(Style, first: Int, transforms: [Varying<AffineTransform>])
    /// Items from front to back.
    case group([Item], transform: Varying<AffineTransform>, opacity: Varying<Double>, blendMode: BlendMode)
  }

  struct Style {
    var fill: PaintPlan?
    var fillRule = FillRule.nonZero
    var stroke: StrokePlan?
    var blendMode: BlendMode
  }

  let reader: LottieReader
  var outlines: [Outline] = []

  init(_ reader: LottieReader) { self.reader = reader }

  /// Reads the items of a group, and returns what they draw, from front to back.
  func read(_ list: JSON, within names: [String]) -> [Item] {
    let first = outlines.count
    var items: [Item] = []
    for item in list.elements where !item["hd"].isSet && reader.spend() {
      let kind = item["ty"].string ?? ""
      switch kind {
      case "gr": reader.nested { items.append(group(item, within: names.adding(nameOf: item))) }
      case "sh": outlines.append(reader.bezier(item["ks"], isClosed: item["closed"].flag))
      case "el": outlines.append(reader.ellipse(item))
      case "rc": outlines.append(reader.rectangle(item))
      case "sr": outlines.append(reader.star(item))
      case "fl", "gf", "st", "gs":
        add(style(item, isFill: kind == "fl" || kind == "gf", within: names), from: first, to: &items)
      case "tm": trim(first..<outlines.count, by: item)
      case "rd": roundCorners(of: first..<outlines.count, by: item)
      case "rp": items = repeated(items, from: first, by: item)
      // Paths that are only joined are painted together anyway.
      case "mm": if (item["mm"].integer ?? 1) != 1 { reader.omit("merged paths are joined, not combined") }
      case "tr", "no": break
      default: reader.omit("the shape or modifier \"\(item["nm"].string ?? kind)\" is not drawn")
      }
    }
    return items
  }

  private func group(_ json: JSON, within names: [String]) -> Item {
    let first = outlines.count
    let items = read(json["it"], within: names)
    let parts = json["it"].elements.reduce(json["tr"]) { $1["ty"].equals("tr") ? $1 : $0 }
    let transform = reader.transform(parts)
    if reader.spend(parts: (outlines.count - first) / 16) {
      for index in first..<outlines.count {
        outlines[index].transform = outlines[index].transform.followed(by: transform)
      }
    }
    return .group(items, transform: transform, opacity: reader.share(parts["o"]), blendMode: reader.blendMode(of: json))
  }

  private func style(_ item: JSON, isFill: Bool, within names: [String]) -> Style {
    var style = Style(blendMode: reader.blendMode(of: item))
    if isFill {
      style.fill = reader.paint(item, within: names)
      style.fillRule = item["r"].integer == 2 ? .evenOdd : .nonZero
    } else {
      style.stroke = reader.stroke(item, within: names)
    }
    return style
  }

  private func add(_ style: Style, from first: Int, to items: inout [Item]) {
    let isClear = style.fill?.isClear ?? (style.stroke?.paint.isClear == true || style.stroke?.width.constant == 0)
    guard first < outlines.count, !isClear, reader.spend(vertices: outlines.count - first) else { return }
    var style = style
    // One layer draws a fill and the stroke in front of it.
    if case .paint(let front, first, let transforms) = items.last, transforms.count == outlines.count - first,
      front.fill == nil, style.stroke == nil, front.blendMode == .normal, style.blendMode == .normal
    {
      style.stroke = front.stroke
      items.removeLast()
    }
    items.append(.paint(style, first: first, transforms: outlines[first...].map { $0.transform }))
  }

  /// The plans for items, from back to front.
  func plans(for items: [Item]) -> [LayerPlan] {
    var plans: [LayerPlan] = []
    for item in items.reversed() where reader.spend() {
      switch item {
      case .group(let members, let transform, let opacity, let blendMode):
        plans += self.plans(for: members).grouped(transform: transform, opacity: opacity).blended(blendMode)
      case .paint(let style, let first, let transforms):
        let painted = outlines[first..<first + transforms.count]
        let vertexCount = painted.reduce(0) { min($0 + $1.vertexCount, LottieLimits.vertexCount + 1) }
        guard reader.spend(vertices: vertexCount) else { return [] }
        let path = path(joining: painted, transforms: transforms, keepsStart: style.stroke?.dashes != nil)
        let shape = ShapePlan(path: path, vertexCount: vertexCount, fill: style.fill, stroke: style.stroke)
        shape.fillRule = style.fillRule
        plans += [LayerPlan(.shape(shape))].blended(style.blendMode)
      }
    }
    return plans
  }

  private func path(joining outlines: ArraySlice<Outline>, transforms: [Varying<AffineTransform>], keepsStart: Bool)
    -> Varying<Path>
  {
    // Among others, a path's direction decides whether it is a hole.
    let mayUseFigure = outlines.count == 1 && !keepsStart
    let parts = zip(outlines, transforms).map { outline, transform in
      let path = (mayUseFigure ? outline.figure : nil) ?? outline.path
      return transform.constant == .identity ? path : Varying { path.value(at: &$0).applying(transform.value(at: &$0)) }
    }
    if parts.count == 1 { return parts[0] }
    return Varying { moment in parts.reduce(into: Path()) { $0.append($1.value(at: &moment)) } }
  }
}
