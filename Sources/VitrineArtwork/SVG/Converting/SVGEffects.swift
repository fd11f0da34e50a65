// What is done to an element once its content is drawn: filter, clip, mask, opacity, blending and transform.

import VitrineModel
import VitrineSystem

extension SVGConverter {
  /// Takes the content from the element's own coordinates to its parent's.
  func withEffects(of element: SVGElement, _ style: SVGStyle, _ content: Drawing?) -> Drawing? {
    guard let content else { return nil }
    var known: Rect?
    func box() -> Rect {
      if known == nil { known = boundingBox(of: content, at: element) }
      return known ?? .zero
    }
    func value(_ name: SVGName) -> SVGText? { element[name].flatMap { $0.isEmpty || $0.equals("none") ? nil : $0 } }

    var drawing: Drawing? = content
    if !isClipping, let filter = value(.filter) {
      drawing = filtered(content, by: filter, of: element, style, box: box)
    }
    if let clip = value(.clipPath) { drawing = drawing.flatMap { clipped($0, by: clip, of: element, box: box) } }
    if !isClipping {
      if let mask = value(.mask) { drawing = drawing.flatMap { masked($0, by: mask, of: element, style, box: box) } }
      if let opacity = element.number(.opacity) { drawing = drawing?.faded(to: max(0, opacity)) }
      if element[.isolation]?.equals("isolate") == true { drawing = drawing?.isolated() }
      if let mode = element[.mixBlendMode] { drawing = drawing?.blended(blendMode(mode, of: element)) }
      // An effect may move or hide the content, which still counts towards its parent's bounding box as it was.
      if drawing == nil { drawing = Drawing(.outline(Path(rect: box()))) }
    }
    for child in element.children where child.tag == .unknown && element.tag != .g && element.tag != .switch {
      if isDisplayed(child) { document.omit("<\(child.name)> is not drawn", at: child) }
    }
    if element.tag != .text, let angle = value(.rotate), !angle.equals("0") {
      document.omit("rotate \(angle.excerpt) is left out; write it as a transform", at: element)
    }
    if element[.shapeRendering]?.equals("crispEdges") == true {
      document.omit("edges are smoothed in spite of crispEdges, so shapes that touch may show a seam", at: element)
    }
    return element.parent == nil ? drawing : drawing?.transformed(transform(of: element, style, box: box))
  }

  func boundingBox(of drawing: Drawing, at element: SVGElement) -> Rect {
    document.spend(8 * drawing.cost.layers + drawing.cost.points, at: element) ? drawing.boundingBox ?? .zero : .zero
  }

  func blendMode(_ name: SVGText, of element: SVGElement) -> BlendMode {
    // They are in the order of the cases.
    let names = """
      normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion \
      hue saturation color luminosity plus-lighter
      """
    if let index = Array(names.utf8)[...].words.firstIndex(of: name.text) { return BlendMode.allCases[index] }
    // Figma writes this for a group that does not blend.
    if !name.equals("passthrough") { document.omit("the blend mode \(name.excerpt) is drawn as normal", at: element) }
    return .normal
  }

  /// The element that a value such as `url(#id)` names, if it is of the right kind.
  func element(_ tag: SVGTag, namedBy value: SVGText, of user: SVGElement) -> SVGElement? {
    guard let address = value.reference?.address else {
      document.omit("\(value.excerpt) is left out: only url(#id) can name a <\(tag.rawValue)>", at: user)
      return nil
    }
    guard let element = document.element(at: address, for: user) else { return nil }
    if element.tag != tag { document.omit("\(address.excerpt) is not a <\(tag.rawValue)>", at: user) }
    return element.tag == tag ? element : nil
  }

  /// The rectangle that a mask or a filter acts in. By default it reaches a tenth beyond the bounding box.
  func region(of element: SVGElement, units: SVGName, _ style: SVGStyle, box: () -> Rect) -> Rect? {
    let isInUserSpace = element[units]?.equals("userSpaceOnUse") == true
    let space = isInUserSpace ? style : style.inUnitSquare
    func length(_ name: SVGName, or share: Double) -> SVGLength {
      element.length(name) ?? SVGLength(value: share, unit: .percent)
    }
    guard let x = space.across(length(.x, or: -0.1)), let y = space.down(length(.y, or: -0.1)),
      let width = space.across(length(.width, or: 1.2)), let height = space.down(length(.height, or: 1.2)), width > 0,
      height > 0
    else { return nil }
    let stated = Rect(x: x, y: y, width: width, height: height)
    let region = isInUserSpace ? stated : stated.applying(AffineTransform(unitSquareTo: box()))
    return region.isEmpty ? nil : region
  }

  private func transform(of element: SVGElement, _ style: SVGStyle, box: () -> Rect) -> AffineTransform {
    var transform = AffineTransform.identity
    if let text = element[.transform], !assign(text.transform, to: &transform) {
      document.omit("the transform \(text.excerpt) is not understood", at: element)
    }
    let usesOwnBox = element[.transformBox].map { !$0.equals("view-box") } ?? false
    if transform != .identity && (usesOwnBox || element[.transformOrigin] != nil) {
      let frame = usesOwnBox ? box() : Rect(origin: .zero, size: style.viewport)
      transform = transform.about(origin(element[.transformOrigin] ?? [], in: frame, style))
    }
    guard element.tag == .use else { return transform }
    let offset = style.point(.x, .y, of: element)
    return transform.translatedBy(x: offset.x, y: offset.y)
  }

  /// The point that a `transform-origin` such as `left 20%` gives.
  private func origin(_ text: SVGText, in frame: Rect, _ style: SVGStyle) -> Point {
    var words = text.split { $0.isSpace }
    guard !words.isEmpty else { return frame.origin }
    if words.count == 1 { words.append(Array("center".utf8)[...]) }
    if words[0].equals("top") || words[0].equals("bottom") || words[1].equals("left") || words[1].equals("right") {
      words.swapAt(0, 1)
    }
    func offset(_ word: SVGText, along side: Double) -> Double {
      let share = word.equals("center") ? 0.5 : word.equals("right") || word.equals("bottom") ? 1 : 0
      return word.length?.resolved(of: side, em: style.text.size) ?? share * side
    }
    return frame.origin + Point(x: offset(words[0], along: frame.width), y: offset(words[1], along: frame.height))
  }

  // MARK: Clips and masks

  private func clipped(_ drawing: Drawing, by value: SVGText, of user: SVGElement, box: () -> Rect) -> Drawing? {
    guard let clip = element(.clipPath, namedBy: value, of: user) else { return drawing }
    return inside(clip) {
      let style = ownStyle(of: clip)
      var transform = transform(of: clip, style, box: box)
      if clip[.clipPathUnits]?.equals("objectBoundingBox") == true {
        transform = AffineTransform(unitSquareTo: box()).concatenating(transform)
      }
      let outlines = whileClipping { members(of: clip, style) }?.transformed(transform)
      guard let outlines else { return nil }
      let result = outlines.rectangle.map(drawing.clipped) ?? drawing.masked(by: outlines)
      guard let further = clip[.clipPath], !further.equals("none") else { return result }
      return clipped(result, by: further, of: clip, box: box)
    }
  }

  private func masked(_ drawing: Drawing, by value: SVGText, of user: SVGElement, _ style: SVGStyle, box: () -> Rect)
    -> Drawing?
  {
    guard let mask = element(.mask, namedBy: value, of: user) else { return drawing }
    return inside(mask) {
      guard let region = region(of: mask, units: .maskUnits, style, box: box),
        var content = members(of: mask, ownStyle(of: mask))
      else { return nil }
      if mask[.maskContentUnits]?.equals("objectBoundingBox") == true {
        content = content.transformed(AffineTransform(unitSquareTo: box()))
      }
      // White's luminance is its alpha, which is quicker to find.
      let usesAlpha = mask[.maskType]?.equals("alpha") == true || content.palette.soleColor == .white
      let result = drawing.masked(by: content, usesAlpha ? .alpha : .luminance).clipped(to: region)
      guard let further = mask[.mask], !further.equals("none") else { return result }
      return masked(result, by: further, of: mask, style, box: box)
    }
  }

  private func whileClipping(_ body: () -> Drawing?) -> Drawing? {
    let before = isClipping
    isClipping = true
    defer { isClipping = before }
    return body()
  }
}

extension Drawing {
  /// The upright rectangle that this outline is, if it is one. That clips with no mask.
  fileprivate var rectangle: Rect? {
    guard case .shape(let shape) = content, mask == nil, transform.b == 0, transform.c == 0, shape.path.pointCount <= 5
    else { return nil }
    var corners: [Point] = []
    for (index, element) in shape.path.elements.enumerated() {
      switch element {
      case .move(let point) where index == 0, .line(let point): corners.append(point)
      case .closeSubpath: break
      default: return nil
      }
    }
    if corners.count == 5 && corners[4] == corners[0] { corners.removeLast() }
    guard corners.count == 4 else { return nil }
    let others = [Point(x: corners[0].x, y: corners[2].y), Point(x: corners[2].x, y: corners[0].y)]
    let isRectangle = [corners[1], corners[3]] == others || [corners[3], corners[1]] == others
    return isRectangle ? shape.path.boundingBox.applying(transform) : nil
  }
}
