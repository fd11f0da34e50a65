import VitrineControl
import VitrineModel

extension [String] {
  /// As a message shows the list that has these parts: `[x, y]`.
  var bracketed: String { "[" + joined(separator: ", ") + "]" }
}

extension Value {
  static var pointParts: [String] { ["x", "y"] }
  static var sizeParts: [String] { ["width", "height"] }
  static var rectParts: [String] { ["x", "y", "width", "height"] }

  /// The named parts of a value, written as a list in their order or as a record.
  func parts(_ names: [String], _ reader: Reader) throws(Problem) -> [Value] {
    guard isRecord else {
      guard items.count == names.count else { throw expected(names.bracketed) }
      return items
    }
    if names == Self.rectParts, fields.count == 2, let origin = self["origin"], let size = self["size"] {
      return try origin.parts(Self.pointParts, reader) + size.parts(Self.sizeParts, reader)
    }
    let fields = try Fields(self, of: "a mapping", keys: names, reader)
    return try names.map { name throws(Problem) in try fields.require(name) }
  }

  func numbers(_ names: [String], _ reader: Reader) throws(Problem) -> [Double] {
    let kind = Kind<Double>.number
    return try parts(names, reader).map { part throws(Problem) in try kind.readFixed(part, reader) }
  }

  func lengths(_ names: [String], _ reader: Reader) throws(Problem) -> Responsive<[Length]> {
    let parts = try parts(names, reader)
    var pixels: [Length] = []
    pixels.reserveCapacity(parts.count)
    for index in parts.indices {
      if case .number(let number) = parts[index].content { pixels.append(Length(pixels: number)) }
    }
    if pixels.count == parts.count { return .fixed(pixels) }
    return Responsive.all(try parts.map { part throws(Problem) in try part.length() })
  }

  fileprivate func distances(_ names: [String], _ reader: Reader) throws(Problem) -> Responsive<[Double]> {
    Responsive.all(try parts(names, reader).map { part throws(Problem) in try part.distance() })
  }
}

extension Kind<Point> {
  static var point: Kind {
    Kind(
      "point",
      responsive: { value, reader throws(Problem) in
        try value.distances(Value.pointParts, reader).map { Point(x: $0[0], y: $0[1]) }
      })
  }

  static var unitPoint: Kind { Kind<Alignment>.alignment.map(named: "unit point") { Point(x: $0.x, y: $0.y) } }
}

extension Kind<Size> {
  static var size: Kind {
    Kind(
      "size",
      responsive: { value, reader throws(Problem) in
        // `800x480` is taken as on the command line.
        let sides = value.text.sidesOfSize.map { [$0.width, $0.height].map { Value($0, at: value.place) } }
        let whole = sides.map { Value(list: $0, at: value.place) } ?? value
        return try whole.distances(value["x"] == nil ? Value.sizeParts : Value.pointParts, reader)
          .map { Size(width: $0[0], height: $0[1]) }
      })
  }

  static var area: Kind { size.requiring("two sides of 1 or more") { min($0.width, $0.height) >= 1 } }
}

extension Kind<Rect> {
  static var rect: Kind {
    Kind(
      "rectangle",
      responsive: { value, reader throws(Problem) in
        try value.distances(Value.rectParts, reader).map { Rect(x: $0[0], y: $0[1], width: $0[2], height: $0[3]) }
      })
  }

  /// A rectangle, or a size at the origin. Four numbers may also be one text, as SVG writes them.
  static var viewBox: Kind {
    Kind(
      "view box",
      responsive: { value, reader throws(Problem) in
        let words = value.isScalar ? value.text.utf8.split { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: ",") } : []
        let listed = words.map { Value(String(decoding: $0, as: UTF8.self), at: value.place) }
        let box = words.count > 1 ? Value(list: listed, at: value.place) : value
        let hasOrigin = box.items.count > 2 || box.fields.count > 2 || box["origin"] != nil
        return hasOrigin
          ? try rect.read(box, reader) : try Kind<Size>.size.read(box, reader).map { Rect(origin: .zero, size: $0) }
      }
    ).requiring("a width and a height above 0") { min($0.width, $0.height) > 0 }
  }
}

extension Kind<Alignment> {
  static var alignment: Kind {
    let named = Kind.choice([
      ("center", .center), ("top", .top), ("bottom", .bottom), ("left", .left), ("right", .right),
      ("topLeft", .topLeft), ("topRight", .topRight), ("bottomLeft", .bottomLeft), ("bottomRight", .bottomRight),
    ])
    return Kind(
      "alignment",
      fixed: { value, reader throws(Problem) in
        if value.isScalar { return try named.readFixed(value, reader) }
        let shares = try value.numbers(Value.pointParts, reader)
        return Alignment(x: shares[0], y: shares[1])
      })
  }
}

extension Kind<Padding> {
  static var padding: Kind { Kind("padding", responsive: readPadding) }

  private static func readPadding(_ value: Value, _ reader: Reader) throws(Problem) -> Responsive<Padding> {
    let clockwise = ["top", "right", "bottom", "left"]
    let sides: Responsive<[Length]>
    if value.isScalar {
      sides = try value.length().map { [$0] }
    } else if value.isList {
      sides = try value.lengths(value.items.count == 2 ? ["vertical", "horizontal"] : clockwise, reader)
    } else {
      let fields = try Fields(value, of: "padding", keys: clockwise, reader)
      sides = Responsive.all(clockwise.map { fields.get($0, .length) ?? .fixed(0) })
    }
    // As in CSS, a shorter list starts again from its first length.
    return sides.map { Padding(top: $0[0], left: $0[3 % $0.count], bottom: $0[2 % $0.count], right: $0[1 % $0.count]) }
  }
}

extension Kind<AffineTransform> {
  static var keys: [String] { ["scale", "rotation rotate", "translation translate"] }

  static var transform: Kind { Kind("transform", responsive: readTransform) }

  private static func readTransform(_ value: Value, _ reader: Reader) throws(Problem) -> Responsive<AffineTransform> {
    if value.isNone || Guesses.takes(value, for: "none", reader) { return .fixed(.identity) }
    if value.isList || value["a"] != nil {
      let m = try value.numbers(["a", "b", "c", "d", "tx", "ty"], reader)
      return .fixed(AffineTransform(a: m[0], b: m[1], c: m[2], d: m[3], tx: m[4], ty: m[5]))
    }
    let fields = try Fields(value, of: "a transform such as {rotation: 45deg, scale: 2}", keys: keys, reader)
    let scale =
      fields["scale"]?.isScalar == true
      ? fields.fixed("scale", .number).map { Point(x: $0, y: $0) } : fields.fixed("scale", .unitPoint)
    let rotation = fields.fixed("rotation", .angle) ?? 0
    return (fields.get("translation", .point) ?? .fixed(.zero)).map { shift in
      AffineTransform(translationX: shift.x, y: shift.y).rotated(by: rotation)
        .scaledBy(x: scale?.x ?? 1, y: scale?.y ?? 1)
    }
  }
}

extension Kind<Path> {
  static var keys: [String] { boxKeys + ["oval"] + arcKeys }
  private static var boxKeys: [String] { ["rect", "cornerRadius"] }
  private static var arcKeys: [String] { ["center", "radius", "startAngle", "endAngle", "clockwise"] }

  static var path: Kind { Kind("path", responsive: readPath) }

  private static func readPath(_ value: Value, _ reader: Reader) throws(Problem) -> Responsive<Path> {
    if value.isScalar && !value.isNull {
      do throws(SVGPathError) { return .fixed(try Path(svg: value.text)) } catch {
        throw value.problem("bad SVG path data: " + error.description)
      }
    }
    func fields(_ keys: [String]) throws(Problem) -> Fields {
      try Fields(value, of: "SVG path data, or a figure such as {oval: [0, 0, 40, 40]}", keys: keys, reader)
    }
    if value["oval"] != nil { return try fields(["oval"]).require("oval", .rect).map { Path(ovalIn: $0) } }
    guard value["rect"] != nil else { return try readArc(fields(value["center"] == nil ? keys : arcKeys)) }
    let box = try fields(boxKeys)
    let rect = try box.require("rect", .rect)
    let radius = box.get("cornerRadius", .breadth) ?? .fixed(0)
    return Responsive(isFixed: rect.isFixed && radius.isFixed) { Path(roundedRect: rect($0), cornerRadius: radius($0)) }
  }

  private static func readArc(_ fields: Fields) throws(Problem) -> Responsive<Path> {
    let center = try fields.require("center", .point)
    let radius = try fields.require("radius", .breadth)
    let isClockwise = fields.fixed("clockwise", .flag) ?? true
    let start = fields.fixed("startAngle", .angle) ?? -.pi / 2
    let end = fields.fixed("endAngle", .angle) ?? start + (isClockwise ? 2 : -2) * .pi
    return Responsive(isFixed: center.isFixed && radius.isFixed) { metrics in
      var path = Path()
      path.addArc(
        center: center(metrics), radius: radius(metrics), startAngle: start, endAngle: end, clockwise: isClockwise)
      return path
    }
  }
}
