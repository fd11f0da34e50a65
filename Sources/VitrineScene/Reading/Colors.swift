import VitrineModel

extension Kind<Color> {
  static var keys: [String] { ["color", "alpha", "lighten", "darken"] }

  static var color: Kind { Kind("colour", fixed: readColor) }

  private static func readColor(_ value: Value, _ reader: Reader) throws(Problem) -> Color {
    if let color = value.color { return color }
    if value["red"] != nil {
      let fields = try Fields(value, of: "a colour", keys: ["red", "green", "blue", "alpha"], reader)
      let channel = Kind<Double>.number.requiring("a number from 0 to 1") { (0...1).contains($0) }
      return Color(
        red: try fields.require("red", channel).typical, green: try fields.require("green", channel).typical,
        blue: try fields.require("blue", channel).typical, alpha: fields.fixed("alpha", channel) ?? 1)
    }
    if value.isRecord {
      let fields = try Fields(value, of: "a colour", keys: keys, reader)
      let base = try readColor(fields.require("color"), reader)
      return base.lightened(by: fields.fixed("lighten", .number) ?? 0)
        .darkened(by: fields.fixed("darken", .number) ?? 0)
        .withAlphaComponent(base.alpha * (fields.fixed("alpha", .number) ?? 1))
    }
    if value.isNone || Guesses.takes(value, for: "transparent", reader) { return .clear }
    if let name = value.text.utf8.first?.isLetter == true ? value.text.nearest(among: ColorNames.all) : nil {
      throw value.unknown("colour", among: [name])
    }
    throw value.expected("a colour such as \"#1E90FF\", \"rgb(30, 144, 255)\" or white")
  }
}

extension Kind<[Color]> {
  /// The colours of a gradient.
  static var ramp: Kind {
    let list = Kind<Color>.color.list
    return Kind(
      list.name,
      responsive: { value, reader throws(Problem) in
        guard value.items.count >= 2 else { throw value.expected("a list of two or more colours") }
        return try list.read(value, reader)
      })
  }
}

extension Kind<Gradient.Kind> {
  static var gradientType: Kind { .choice([("axial", .axial), ("radial", .radial), ("conic", .conic)]) }
}

extension Kind<Gradient.Spread> {
  static var spread: Kind { .choice([("pad", .pad), ("reflect", .reflect), ("repeat", .repeat)]) }
}

extension Kind<Gradient.Interpolation> {
  static var interpolation: Kind { .choice([("premultiplied", .premultiplied), ("straight", .straight)]) }
}

extension Kind<Gradient> {
  static var keys: [String] {
    [
      "type", "colors", "locations", "startPoint", "endPoint", "startAngle", "endAngle", "transform", "focalPoint",
      "focalRadius", "spread", "interpolation",
    ]
  }

  static var gradient: Kind { Kind("gradient", fixed: readGradient) }

  private static func readGradient(_ value: Value, _ reader: Reader) throws(Problem) -> Gradient {
    if value.isList { return Gradient(colors: try Kind<[Color]>.ramp.readFixed(value, reader)) }
    let fields = try Fields(value, of: "a list of colours, or a mapping with `colors`", keys: keys, reader)
    var gradient = Gradient(colors: try fields.require("colors", .ramp).typical)
    try value.checkLocations()
    gradient.locations = fields.fixed("locations", Kind<Double>.share.list)
    gradient.type = fields.fixed("type", .gradientType) ?? .axial
    gradient.startPoint = fields.fixed("startPoint", .unitPoint) ?? gradient.type.defaultStart
    gradient.endPoint = fields.fixed("endPoint", .unitPoint) ?? gradient.type.defaultEnd
    gradient.startAngle = fields.fixed("startAngle", .angle) ?? gradient.startAngle
    gradient.endAngle = fields.fixed("endAngle", .angle) ?? gradient.endAngle
    gradient.transform = fields.fixed("transform", .transform) ?? gradient.transform
    gradient.focalPoint = fields.fixed("focalPoint", .unitPoint)
    gradient.focalRadius = fields.fixed("focalRadius", .share) ?? gradient.focalRadius
    gradient.spread = fields.fixed("spread", .spread) ?? gradient.spread
    gradient.interpolation = fields.fixed("interpolation", .interpolation) ?? gradient.interpolation
    return gradient
  }
}

/// Core Animation's default points draw nothing of a radial gradient, so a scene's fill the bounds from their centre.
/// A conic gradient then starts at twelve o'clock.
extension Gradient.Kind {
  var defaultStart: Point { Point(x: 0.5, y: self == .axial ? 0 : 0.5) }

  var defaultEnd: Point {
    switch self {
    case .axial: Point(x: 0.5, y: 1)
    case .radial: Point(x: 1, y: 1)
    case .conic: Point(x: 0.5, y: 0)
    }
  }
}

extension Value {
  /// Refuses a record whose `locations` do not match its `colors`, which would draw nothing.
  func checkLocations() throws(Problem) {
    guard let locations = self["locations"], let colors = self["colors"], locations.isList, colors.isList,
      locations.items.count != colors.items.count
    else { return }
    throw locations.expected("one location for each of the \(colors.items.count) colours")
  }
}
