import VitrineModel

extension Drawing {
  /// What can be said of a drawing's pixels without painting them.
  struct Palette {
    /// The one colour that it has, with an alpha of 1. Nil if it has none or several.
    private(set) var soleColor: Color?
    /// Whether each pixel is clear or opaque, but for those on edges.
    fileprivate(set) var isSolid = true
    private var isMixed = false

    fileprivate mutating func include(_ color: Color) {
      isSolid = isSolid && color.alpha >= 1
      if soleColor == nil && !isMixed { soleColor = color.withAlphaComponent(1) }
      if soleColor != color.withAlphaComponent(1) { mix() }
    }

    fileprivate mutating func mix() {
      isMixed = true
      soleColor = nil
    }
  }

  /// SVG's object bounding box, which ignores strokes and effects, in the coordinates of the drawing's parent.
  var boundingBox: Rect? { boundingBox(through: .identity) }

  var palette: Palette {
    var palette = Palette()
    describe(in: &palette)
    return palette
  }

  /// Its colour, if it has only one to the eye. `palette` is exact instead, as filters need it to be.
  var soleColor: Color? {
    var spread = ColorSpread()
    gatherColors(in: &spread, opacity: 1)
    return spread.soleColor
  }

  /// Whether nothing is drawn outside `rect`. It may say no where that is hard to tell.
  func liesWithin(_ rect: Rect, through outer: AffineTransform = .identity) -> Bool {
    let whole = transform.concatenating(outer)
    let box: Rect
    switch content {
    case .group(let members): return filters.isEmpty && members.allSatisfy { $0.liesWithin(rect, through: whole) }
    case .shape(let shape): box = shape.paintedBox
    case .picture(_, let frame): box = frame
    case .outline: return true
    }
    let placed = box.applying(whole)
    return filters.isEmpty && rect.contains(placed.origin) && rect.contains(Point(x: placed.maxX, y: placed.maxY))
  }

  private func boundingBox(through outer: AffineTransform) -> Rect? {
    let whole = transform.concatenating(outer)
    if let extent { return extent.drawing.boundingBox(through: whole) }
    func box(of path: Path) -> Rect {
      whole.b == 0 && whole.c == 0 ? path.boundingBox.applying(whole) : path.applying(whole).boundingBox
    }
    switch content {
    case .shape(let shape): return box(of: shape.path)
    case .outline(let path): return box(of: path)
    case .picture(_, let rect): return rect.applying(whole)
    case .group(let members):
      return members.compactMap { $0.boundingBox(through: whole) }.reduce(nil) { all, next in
        guard let all else { return next }
        // `union` would drop the box of a level line.
        return Rect(
          minX: min(all.minX, next.minX), minY: min(all.minY, next.minY), maxX: max(all.maxX, next.maxX),
          maxY: max(all.maxY, next.maxY))
      }
    }
  }

  private var keepsColors: Bool {
    blendMode == .normal
      && filters.allSatisfy {
        switch $0 {
        case .gaussianBlur, .morphology: true
        default: false
        }
      }
  }

  private func gatherColors(in spread: inout ColorSpread, opacity outer: Double) {
    let opacity = opacity * outer
    if opacity > 0 && !keepsColors { return spread.includeAll() }
    switch content {
    case .group(let members):
      for member in members { member.gatherColors(in: &spread, opacity: opacity) }
    case .shape(let shape):
      for color in shape.colors { spread.include(color, opacity: opacity) }
    case .picture(let image, _): spread.include(image, opacity: opacity)
    case .outline: break
    }
  }

  private func describe(in palette: inout Palette) {
    guard opacity > 0 else { return }
    if opacity < 1 || !filters.isEmpty || mask.map({ $0.mode != .alpha || !$0.drawing.palette.isSolid }) == true {
      palette.isSolid = false
    }
    if !keepsColors { palette.mix() }
    switch content {
    case .group(let members):
      for member in members { member.describe(in: &palette) }
    case .shape(let shape):
      for color in shape.colors { palette.include(color) }
    case .picture:
      palette.mix()
      palette.isSolid = false
    case .outline:
      break
    }
  }
}

extension Drawing.Shape {
  fileprivate var colors: [Color] { (fill?.colors ?? []) + (stroke?.colors ?? []) }

  /// A box round the fill and the stroke, with room for any miter or square cap.
  var paintedBox: Rect {
    let spike = max(strokeStyle.lineJoin == .miter ? strokeStyle.miterLimit : 1, 1.5)
    let reach = stroke == nil ? 0 : strokeStyle.lineWidth / 2 * spike
    return path.boundingBox.insetBy(dx: -reach, dy: -reach)
  }
}
