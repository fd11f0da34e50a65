// The `filter` property. A graph of primitives becomes nested layers with the model's filters, masks and blend modes.

import VitrineModel
import VitrineSystem

extension SVGConverter {
  /// Applies a list of references and CSS filter functions. One that cannot be drawn is skipped.
  func filtered(_ content: Drawing, by list: SVGText, of user: SVGElement, _ style: SVGStyle, box: () -> Rect)
    -> Drawing?
  {
    var drawing: Drawing? = content.isolated()
    var rest = list
    while let current = checked(drawing, at: user), !rest.isEmpty {
      guard document.spend(400 + 8 * current.cost.layers, at: user) else { return nil }
      let palette = current.palette
      let source = FilterPicture(drawing: current, soleColor: palette.soleColor, isSolid: palette.isSolid)
      let text = rest
      let call = rest.takeCall()
      if call?.name.equals("url") == true {
        guard let filter = element(.filter, namedBy: text, of: user) else { continue }
        drawing = inside(filter) { apply(filter, to: source, style, box: box) }
      } else if let call, let result = apply(function: call.name, call.arguments, to: source, style) {
        drawing = result.drawing
      } else {
        document.omit("the filter \(text.excerpt) is left out", at: user)
        if call == nil { break }
      }
    }
    return drawing?.measured(as: content)
  }

  private func apply(function: SVGText, _ arguments: SVGText, to source: FilterPicture, _ style: SVGStyle)
    -> FilterPicture?
  {
    let words = arguments.parts(separatedBy: " ")
    let lengths = words.compactMap { $0.length }.map(style.breadth)
    let amount = arguments.number ?? 1
    func linear(_ slope: Double, _ intercept: Double) -> [Double] {
      [slope, 0, 0, 0, intercept, 0, slope, 0, 0, intercept, 0, 0, slope, 0, intercept, 0, 0, 0, 1, 0]
    }
    let matrix: [Double]
    switch function.text {
    case "blur":
      return source.blurred(by: Size(width: lengths.first ?? 0, height: lengths.first ?? 0), inLinearLight: false)
    case "drop-shadow" where lengths.count >= 2:
      let color = words.compactMap { Color(css: $0.text) }.first ?? currentColor(in: style)
      let radius = lengths.count > 2 ? lengths[2] : 0
      return source.withShadow(
        color, offset: Size(width: lengths[0], height: lengths[1]), radius: Size(width: radius, height: radius),
        inLinearLight: false)
    case "opacity": return source.changed(staysSolid: false) { $0.faded(to: max(0, amount)) }
    case "saturate": matrix = FilterGraph.hueMatrix(cosine: amount, sine: 0)
    case "grayscale": matrix = FilterGraph.hueMatrix(cosine: 1 - min(1, amount), sine: 0)
    case "hue-rotate": matrix = FilterGraph.hueMatrix(degrees: arguments.number ?? 0)
    case "brightness": matrix = linear(amount, 0)
    case "contrast": matrix = linear(amount, (1 - amount) / 2)
    case "invert": matrix = linear(1 - 2 * min(1, amount), min(1, amount))
    default: return nil
    }
    return source.applying(matrix: matrix, inLinearLight: false)
  }

  private func apply(_ filter: SVGElement, to source: FilterPicture, _ style: SVGStyle, box: () -> Rect) -> Drawing? {
    guard let region = region(of: filter, units: .filterUnits, style, box: box) else { return nil }
    let usesBox = filter[.primitiveUnits]?.equals("objectBoundingBox") == true
    var graph = FilterGraph(
      converter: self, source: source, region: region, style: style, box: usesBox ? box() : nil)
    let inherited = ownStyle(of: filter)
    for primitive in filter.children where primitive.tag != .title && primitive.tag != .desc {
      guard document.spend(4000, at: primitive) else { return nil }
      let inLinearLight = inherited.inherited(by: primitive, in: document).filtersInLinearLight
      guard graph.add(primitive, inLinearLight: inLinearLight) else {
        document.omit("a filter with this <\(primitive.name)> is left out", at: primitive)
        return source.drawing
      }
      _ = checked(graph.last?.drawing, at: primitive)
    }
    return graph.last?.converted(toLinear: false).drawing?.clipped(to: region)
  }
}
