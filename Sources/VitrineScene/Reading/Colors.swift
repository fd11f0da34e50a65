import VitrineModel
import VitrineSystem

extension Color {
  /// Reads a CSS colour in either case: a name, `#RGB`, `#RGBA`, `#RRGGBB`, `#RRGGBBAA`, `rgb()`, `hsl()` or `hwb()`.
  public init?(css text: String) {
    let bytes = text.utf8.map { $0.lowercased }[...].trimmed
    let color: Color? =
      if bytes.first == UInt8(ascii: "#") {
        Color(hexDigits: bytes.dropFirst())
      } else if bytes.starts(with: "0x".utf8) && bytes.count == 8 {
        Color(hexDigits: bytes.dropFirst(2))
      } else if bytes.last == UInt8(ascii: ")"), let open = bytes.firstIndex(of: UInt8(ascii: "(")) {
        Color(function: bytes[..<open].trimmed.text, arguments: bytes[(open + 1)...].dropLast().text)
      } else {
        ColorNames.color(named: bytes.text)
      }
    guard let color else { return nil }
    self = color
  }

  private init?(hexDigits digits: ArraySlice<UInt8>) {
    guard [3, 4, 6, 8].contains(digits.count), digits.allSatisfy({ $0.isHexDigit }) else { return nil }
    let isShort = digits.count <= 4
    var packed = digits.reduce(UInt32(0)) { sum, digit in
      let value = UInt32(digit.isDigit ? digit - UInt8(ascii: "0") : digit - UInt8(ascii: "a") + 10)
      return isShort ? sum << 8 | value * 17 : sum << 4 | value
    }
    if digits.count % 3 == 0 { packed = packed << 8 | 255 }
    self.init(hex: packed >> 8, alpha: Double(packed & 255) / 255)
  }

  private init?(function: String, arguments: String) {
    let words = arguments.words(separatedBy: ", /\t")
    let parts = words.compactMap { Quantity($0) }
    guard parts.count == words.count, (3...4).contains(parts.count),
      let alpha = (parts.count == 4 ? parts[3].fraction : 1)?.clamped(to: 0...1)
    else { return nil }
    func share(_ part: Quantity, of whole: Double) -> Double? {
      (part.unit.isEmpty ? part.number / whole : part.fraction)?.clamped(to: 0...1)
    }
    if function == "rgb" || function == "rgba" {
      let channels = parts.prefix(3).compactMap { share($0, of: 255) }
      guard channels.count == 3 else { return nil }
      self.init(red: channels[0], green: channels[1], blue: channels[2], alpha: alpha)
      return
    }
    guard ["hsl", "hsla", "hwb"].contains(function), let first = share(parts[1], of: 100),
      let second = share(parts[2], of: 100),
      let turns = parts[0].unit.isEmpty ? parts[0].number / 360 : parts[0].radians.map({ $0 / (2 * .pi) })
    else { return nil }
    func channel(_ offset: Double) -> Double {
      let sector = (offset + 12 * (turns - turns.rounded(.down))).truncatingRemainder(dividingBy: 12)
      let swing = min(sector - 3, 9 - sector).clamped(to: -1...1)
      guard function == "hwb" else { return second - first * min(second, 1 - second) * swing }
      return first + second >= 1 ? first / (first + second) : (1 - swing) / 2 * (1 - first - second) + first
    }
    self.init(red: channel(0), green: channel(8), blue: channel(4), alpha: alpha)
  }
}

extension Kind<Color> {
  static var keys: [String] { ["color", "alpha", "lighten", "darken"] }

  static var color: Kind { Kind("colour", read: readColor) }

  private static func readColor(_ node: Node, _ reader: Reader) throws(Problem) -> Color {
    if node["red"] != nil {
      let fields = try Fields(node, of: "a colour", keys: ["red", "green", "blue", "alpha"], reader)
      let channel = Kind<Double>.number.requiring("a number from 0 to 1") { (0...1).contains($0) }
      return Color(
        red: try fields.require("red", channel), green: try fields.require("green", channel),
        blue: try fields.require("blue", channel), alpha: fields.get("alpha", channel) ?? 1)
    }
    if node.form == .mapping {
      let fields = try Fields(node, of: "a colour", keys: keys, reader)
      let base = try fields.require("color", color)
      return base.lightened(by: fields.get("lighten", .number) ?? 0).darkened(by: fields.get("darken", .number) ?? 0)
        .withAlphaComponent(base.alpha * (fields.get("alpha", .number) ?? 1))
    }
    if let color = node.isNone ? .clear : Color(css: node.text) { return color }
    if let name = node.text.utf8.first?.isLetter == true ? node.text.nearest(among: ColorNames.all) : nil {
      throw node.unknown("colour", among: [name])
    }
    throw node.expected("a colour such as \"#1E90FF\", \"rgb(30, 144, 255)\" or white")
  }
}

extension Kind<[Color]> {
  static var ramp: Kind {
    Kind(Kind<Color>.color.list.name) { node, reader throws(Problem) in
      guard node.items.count >= 2 else { throw node.expected("a list of two or more colours") }
      return try Kind<Color>.color.list.read(node, reader)
    }
  }
}

extension Kind<Gradient.Kind> {
  static var gradientType: Kind { .choice([("axial linear", .axial), ("radial", .radial), ("conic angular", .conic)]) }
}

extension Kind<Gradient> {
  static var keys: [String] { ["type", "colors", "locations", "startPoint", "endPoint", "startAngle", "endAngle"] }

  static var gradient: Kind {
    Kind("gradient") { node, reader throws(Problem) in
      if node.form == .list { return Gradient(colors: try Kind<[Color]>.ramp.read(node, reader)) }
      let fields = try Fields(node, of: "a list of colours, or a mapping with `colors`", keys: keys, reader)
      var gradient = Gradient(colors: try fields.require("colors", .ramp))
      try node.checkLocations()
      gradient.locations = fields.get("locations", Kind<Double>.share.list)
      fields.read("type", .gradientType, into: &gradient.type)
      if gradient.type != .axial { (gradient.startPoint, gradient.endPoint) = gradient.type.centeredPoints }
      fields.read("startPoint", .unitPoint, into: &gradient.startPoint)
      fields.read("endPoint", .unitPoint, into: &gradient.endPoint)
      fields.read("startAngle", .angle, into: &gradient.startAngle)
      fields.read("endAngle", .angle, into: &gradient.endAngle)
      return gradient
    }
  }
}

extension Gradient.Kind {
  /// The start and end that fill the bounds from their centre. A conic gradient then starts at twelve o'clock.
  var centeredPoints: (Point, Point) {
    (Point(x: 0.5, y: 0.5), self == .radial ? Point(x: 1, y: 1) : Point(x: 0.5, y: 0))
  }
}

extension Node {
  /// Refuses a mapping whose `locations` do not match its `colors`, which would draw nothing.
  func checkLocations() throws(Problem) {
    guard let locations = self["locations"], let colors = self["colors"], locations.form == .list, colors.form == .list,
      locations.items.count != colors.items.count
    else { return }
    throw locations.expected("one location for each of the \(colors.items.count) colours")
  }
}
