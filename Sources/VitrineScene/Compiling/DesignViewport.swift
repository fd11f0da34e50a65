import VitrineModel

/// The layer between the screen and a scene's content, which `designSize` scales and `pixelShift` moves.
struct DesignViewport {
  private var designSize: Size?
  /// Whether the design grows along one side to the screen's proportions.
  private var expands = false
  /// In pixels.
  private var shiftDistance = 0
  private(set) var shiftInterval: Nanoseconds?

  static var shiftKeys: [String] { ["distance", "interval"] }
  /// The layers that it adds below the root: itself, and the content on it.
  static var layerCount: Int { 2 }

  /// Nil if the scene needs none.
  init?(_ root: Value, _ reader: Reader) {
    reader.report.attempt { () throws(Problem) in
      if let size = root["designSize"] { designSize = try Kind<Size>.area.readFixed(size, reader) }
      if let fit = root["designFit"] {
        guard root["designSize"] != nil else { throw fit.problem("designFit needs a designSize") }
        expands = try Kind.choice([("fit", false), ("expand", true)]).readFixed(fit, reader)
      }
    }
    if let shift = root["pixelShift"]?.expanded(asShortFor: "distance") {
      reader.report.attempt { () throws(Problem) in
        let fields = try Fields(shift, of: "a distance in pixels", keys: Self.shiftKeys, reader)
        shiftDistance = try fields.require("distance", .count(0...100)).typical
        let interval = fields.fixed("interval", .interval) ?? 60
        if shiftDistance > 0 { shiftInterval = Nanoseconds.seconds(interval) }
      }
    }
    if designSize == nil && shiftInterval == nil { return nil }
  }

  /// Splits the root into a backdrop that fills the screen, the viewport as its one sublayer, and the content on that.
  static func insert(into root: Value, isBackdrop: Bool) -> Value {
    func part(of keys: Value, wantsContent: Bool) -> [Value.Field] {
      keys.fields.compactMap { key, value in
        if key.text == "when" && value.isRecord {
          let variants = value.fields.map { condition, keys -> Value.Field in
            (
              condition,
              keys.isRecord ? Value(record: part(of: keys, wantsContent: wantsContent), at: keys.place) : keys
            )
          }
          return (key, Value(record: variants, at: value.place))
        }
        let isContent = isBackdrop ? ["sublayers", "padding"].contains(key.text) : key.text != "backgroundColor"
        return isContent == wantsContent ? (key, value) : nil
      }
    }
    func layer(_ fields: [Value.Field]) -> Value { Value(record: fields, at: root.place) }
    // A position keeps the root from placing the viewport.
    let origin = Value(list: [0, 0].map { Value(number: $0, at: root.place) }, at: root.place)
    let content = layer(part(of: root, wantsContent: true))
    let viewport = layer([root.field("position", origin), root.field("sublayers", content)])
    return layer(part(of: root, wantsContent: false) + [root.field("sublayers", viewport)])
  }

  /// The size that the content is laid out for.
  func size(on screen: Size) -> Size {
    guard let designSize else { return screen }
    let scale = scale(on: screen)
    return expands && scale > 0 ? Size(width: screen.width / scale, height: screen.height / scale) : designSize
  }

  /// - Parameter step: How many times the pixel shift has moved.
  func place(_ layer: Layer, on screen: Size, step: Int64) {
    let size = size(on: screen)
    let scale = scale(on: screen)
    let margin = Point(
      x: ((screen.width - size.width * scale) / 2).rounded(), y: ((screen.height - size.height * scale) / 2).rounded())
    layer.anchorPoint = .zero
    layer.alignsToPixels = scale != 1
    layer.bounds.size = size
    layer.transform = AffineTransform(scaleX: scale, y: scale)
    // The two axes go back and forth at different rates, so that the path covers the square and not just a diagonal.
    layer.position = margin + Point(x: sway(step), y: sway(step * 5 / 7))
  }

  private func scale(on screen: Size) -> Double {
    designSize.map { min(screen.width / $0.width, screen.height / $0.height) } ?? 1
  }

  /// A triangle wave from 0, of one pixel a step.
  private func sway(_ step: Int64) -> Double {
    guard shiftDistance > 0 else { return 0 }
    let phase = (Int(step % Int64(4 * shiftDistance)) + 3 * shiftDistance) % (4 * shiftDistance)
    return Double(abs(phase - 2 * shiftDistance) - shiftDistance)
  }
}
