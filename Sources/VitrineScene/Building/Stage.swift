import VitrineModel

/// The layer between the screen and a scene's content, which `designSize` scales and `pixelShift` moves.
struct Stage {
  private var designSize: Size?
  /// Whether the design grows along one side to the screen's proportions.
  private var expands = false
  private var shiftDistance = 0
  private(set) var shiftInterval: Nanoseconds?

  static var shiftKeys: [String] { ["distance", "interval"] }
  /// Its place among the blueprint's layers.
  static var layerIndex: Int { 1 }

  /// Nil if the scene needs none.
  init?(_ root: Node, _ reader: Reader) {
    reader.report.attempt { () throws(Problem) in
      if let size = root["designSize"] { designSize = try Kind<Size>.area.read(size, reader) }
      if let fit = root["designFit"] {
        guard root["designSize"] != nil else { throw fit.problem("designFit needs a designSize") }
        expands = try Kind.choice([("fit", false), ("expand", true)]).read(fit, reader)
      }
    }
    if let shift = root["pixelShift"] {
      reader.report.attempt { () throws(Problem) in
        let full = shift.isScalar ? Node(mapping: [shift.entry("distance", shift)], at: shift.place) : shift
        let fields = try Fields(full, of: "a distance in pixels", keys: Self.shiftKeys, reader)
        shiftDistance = try fields.require("distance", .count(0...100))
        let interval = fields.get("interval", .interval) ?? 60
        if shiftDistance > 0 { shiftInterval = Nanoseconds(seconds: interval) }
      }
    }
    if designSize == nil && shiftInterval == nil { return nil }
  }

  /// Splits the root into a backdrop that fills the screen, the stage, and the content on it.
  static func insert(into root: Node, isBackdrop: Bool) -> Node {
    func part(of node: Node, wantsContent: Bool) -> [Node.Entry] {
      node.entries.compactMap { key, value in
        if key.text == "when" && value.form == .mapping {
          let variants = value.entries.map { condition, keys -> Node.Entry in
            (
              condition,
              keys.form == .mapping ? Node(mapping: part(of: keys, wantsContent: wantsContent), at: keys.place) : keys
            )
          }
          return (key, Node(mapping: variants, at: value.place))
        }
        let isContent = isBackdrop ? ["sublayers", "padding"].contains(key.text) : key.text != "backgroundColor"
        return isContent == wantsContent ? (key, value) : nil
      }
    }
    func layer(_ entries: [Node.Entry]) -> Node { Node(mapping: entries, at: root.place) }
    let origin = Node(list: [Node("0", at: root.place), Node("0", at: root.place)], at: root.place)
    let stage = layer([
      root.entry("position", origin), root.entry("sublayers", layer(part(of: root, wantsContent: true))),
    ])
    return layer(part(of: root, wantsContent: false) + [root.entry("sublayers", stage)])
  }

  /// The size that the content is laid out for.
  func size(on screen: Size) -> Size {
    guard let designSize else { return screen }
    let scale = scale(on: screen)
    return expands && scale > 0 ? Size(width: screen.width / scale, height: screen.height / scale) : designSize
  }

  /// - Parameter step: How many times the pixel shift has moved.
  func place(_ layer: Layer, on screen: Size, step: Int) {
    let (size, scale) = (size(on: screen), scale(on: screen))
    let margin = Point(
      x: ((screen.width - size.width * scale) / 2).rounded(), y: ((screen.height - size.height * scale) / 2).rounded())
    layer.anchorPoint = .zero
    layer.bounds.size = size
    layer.transform = AffineTransform(scaleX: scale, y: scale)
    // The two axes go back and forth at different rates, so that the path covers the square and not just a diagonal.
    layer.position = margin + Point(x: sway(step), y: sway(step * 5 / 7))
  }

  private func scale(on screen: Size) -> Double {
    designSize.map { min(screen.width / $0.width, screen.height / $0.height) } ?? 1
  }

  /// A triangle wave from 0, of one pixel a step.
  private func sway(_ step: Int) -> Double {
    shiftDistance == 0
      ? 0 : Double(abs((step + 3 * shiftDistance) % (4 * shiftDistance) - 2 * shiftDistance) - shiftDistance)
  }
}
