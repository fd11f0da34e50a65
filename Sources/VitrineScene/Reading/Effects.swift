import VitrineModel

extension Kind<BlendMode> {
  static var blendMode: Kind {
    let names =
      "normal multiply screen overlay darken lighten colorDodge colorBurn hardLight softLight difference exclusion "
      + "hue saturation color luminosity plusLighter"
    return .choice(Array(zip(names.words(), BlendMode.allCases)))
  }
}

extension Kind<MaskMode> {
  static var maskMode: Kind {
    .choice([
      ("alpha", .alpha), ("invertedAlpha", .invertedAlpha), ("luminance", .luminance),
      ("invertedLuminance", .invertedLuminance),
    ])
  }
}

extension Kind<Filter> {
  private static var names: [String] { ["gaussianBlur", "colorMatrix", "colorCurves", "morphology", "innerShadow"] }

  static var filter: Kind { Kind("filter", responsive: readFilter) }

  private static func readFilter(_ value: Value, _ reader: Reader) throws(Problem) -> Responsive<Filter> {
    guard value.isRecord, value.fields.count == 1, let (name, settings) = value.fields.first else {
      throw value.expected("a mapping with one of " + names.joined(separator: ", "))
    }
    let numbers = Kind<Double>.number.list
    switch name.text {
    case "gaussianBlur":
      return try radii(settings, .breadth, reader).map { .gaussianBlur(radius: $0) }
    case "morphology":
      return try radii(settings, .distance, reader).map { .morphology(radius: $0) }
    case "colorMatrix":
      guard settings.items.count == 20 else { throw settings.expected("a list of 20 numbers") }
      return try numbers.read(settings, reader).map { .colorMatrix($0) }
    case "colorCurves":
      let fields = try Fields(settings, of: "a mapping of channels", keys: ["red", "green", "blue", "alpha"], reader)
      func curve(_ channel: String) -> [Double] { fields.fixed(channel, numbers) ?? [] }
      return .fixed(.colorCurves(red: curve("red"), green: curve("green"), blue: curve("blue"), alpha: curve("alpha")))
    case "innerShadow":
      let fields = try Fields(settings, of: "a mapping", keys: ["color", "offset", "radius"], reader)
      let color = fields.fixed("color", .color) ?? .black
      let offset = fields.get("offset", .size) ?? .fixed(.zero)
      let radius = fields.get("radius", .breadth) ?? .fixed(3)
      return Responsive(isFixed: offset.isFixed && radius.isFixed) {
        .innerShadow(color: color, offset: offset($0), radius: radius($0))
      }
    default:
      throw name.unknown("filter", among: names)
    }
  }

  /// One distance for both axes, or one for each.
  private static func radii(_ value: Value, _ kind: Kind<Double>, _ reader: Reader) throws(Problem) -> Responsive<Size>
  {
    let parts = value.isScalar ? [value] : try value.parts(Value.pointParts, reader)
    return Responsive.all(try parts.map { part throws(Problem) in try kind.read(part, reader) })
      .map { Size(width: $0[0], height: $0[$0.count - 1]) }
  }
}
