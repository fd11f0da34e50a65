import VitrineModel
import VitrineSystem

extension Node {
  /// The named parts of a value, written as a list in their order or as a mapping.
  func parts<Value>(_ names: String, _ kind: Kind<Value>, _ reader: Reader) throws(Problem) -> [Value] {
    var values: [Value] = []
    if names == "x y width height", entries.count == 2, let origin = self["origin"], let size = self["size"] {
      values = try origin.parts("x y", kind, reader) + size.parts("width height", kind, reader)
    } else if form == .mapping {
      let fields = try Fields(self, of: "a mapping", keys: names.words(), reader)
      for name in names.words() { values.append(try fields.require(name, kind)) }
    } else {
      guard items.count == 1 + names.utf8.count(where: { $0.isSpace }) else {
        throw expected("[" + names.words().joined(separator: ", ") + "]")
      }
      values.reserveCapacity(items.count)
      for item in items { values.append(try kind.read(item, reader)) }
    }
    return values
  }
}

extension Kind<Length> {
  /// A sum such as `50% - 2vmin + 4`. Shares of the screen come out as pixels.
  static var length: Kind {
    Kind("length") { node, reader throws(Problem) in
      guard let length = reader.length(from: node.text) else {
        throw node.expected("a length such as 12, 50%, 4vmin or 100% - 20")
      }
      return length
    }
  }
}

extension Reader {
  fileprivate func length(from text: String) -> Length? {
    let bytes = text.utf8
    var (index, sum, sign) = (bytes.startIndex, Length(), 1.0)
    func skipSpaces() { while index != bytes.endIndex && bytes[index].isSpace { bytes.formIndex(after: &index) } }
    while true {
      skipSpaces()
      guard let number = DecimalScanner.scan(bytes, at: &index), number.isFinite else { return nil }
      skipSpaces()
      let unit = bytes[index...].prefix { $0.isLetter || $0 == UInt8(ascii: "%") }
      index = unit.endIndex
      if unit.isEmpty {
        sum.pixels += sign * number
      } else {
        guard let term = length(sign * number, unit: String(decoding: unit, as: UTF8.self).folded) else { return nil }
        sum = sum + term
      }
      skipSpaces()
      if index == bytes.endIndex { return sum }
      guard "+-".utf8.contains(bytes[index]) else { return nil }
      sign = bytes[index] == UInt8(ascii: "-") ? -1 : 1
      bytes.formIndex(after: &index)
    }
  }

  private func length(_ number: Double, unit: String) -> Length? {
    let side: Double
    switch unit {
    case "px": return Length(pixels: number)
    case "%": return .percent(number)
    case "vw": side = screen.width
    case "vh": side = screen.height
    case "vmin": side = min(screen.width, screen.height)
    case "vmax": side = max(screen.width, screen.height)
    default: return nil
    }
    hasUsedScreen = true
    return Length(pixels: number * side / 100)
  }
}

extension Kind<Double> {
  /// A length with no share of the parent.
  static var distance: Kind {
    Kind("distance") { node, reader throws(Problem) in
      guard let length = reader.length(from: node.text), length.parentShare == 0 else {
        throw node.expected("pixels such as 12, or a share of the screen such as 4vmin")
      }
      return length.pixels
    }
  }

  static var extent: Kind { distance.requiring("a distance of zero or more") { $0 >= 0 } }
}

extension Kind<Point> {
  static var point: Kind { point("point", of: .distance) }
  static var unitPoint: Kind {
    Kind("unit point") { node, reader throws(Problem) in
      guard node.isScalar else { return try point("", of: .number).read(node, reader) }
      let alignment = try Kind<Alignment>.alignment.read(node, reader)
      return Point(x: alignment.x, y: alignment.y)
    }
  }

  private static func point(_ name: String, of kind: Kind<Double>) -> Kind {
    Kind(name) { node, reader throws(Problem) in
      let parts = try node.parts("x y", kind, reader)
      return Point(x: parts[0], y: parts[1])
    }
  }
}

extension Kind<Size> {
  static var size: Kind {
    Kind("size") { node, reader throws(Problem) in
      // `800x480`, as on the command line.
      let sides = node.text.words(separatedBy: "xX").map { Node($0, at: node.place) }
      let list = sides.count == 2 ? Node(list: sides, at: node.place) : node
      let parts = try list.parts(node["x"] == nil ? "width height" : "x y", .distance, reader)
      return Size(width: parts[0], height: parts[1])
    }
  }

  static var area: Kind { size.requiring("two sides of 1 or more") { min($0.width, $0.height) >= 1 } }
}

extension Kind<Rect> {
  static var rect: Kind {
    Kind("rectangle") { node, reader throws(Problem) in
      let parts = try node.parts("x y width height", .distance, reader)
      return Rect(x: parts[0], y: parts[1], width: parts[2], height: parts[3])
    }
  }
}

extension Kind<Alignment> {
  static var alignment: Kind {
    let named = Kind.choice([
      ("center centre", .center), ("top", .top), ("bottom", .bottom), ("left leading", .left),
      ("right trailing", .right), ("topLeft", .topLeft), ("topRight", .topRight), ("bottomLeft", .bottomLeft),
      ("bottomRight", .bottomRight),
    ])
    return Kind("alignment") { node, reader throws(Problem) in
      if node.isScalar { return try named.read(node, reader) }
      let parts = try node.parts("x y", .number, reader)
      return Alignment(x: parts[0], y: parts[1])
    }
  }
}

extension Kind<Padding> {
  static var padding: Kind {
    Kind("padding") { node, reader throws(Problem) in
      if node.isScalar { return Padding(try Kind<Length>.length.read(node, reader)) }
      if node.form == .list {
        let sides = try node.parts(
          node.items.count == 2 ? "vertical horizontal" : "top right bottom left", .length, reader)
        return Padding(top: sides[0], left: sides[3 % sides.count], bottom: sides[2 % sides.count], right: sides[1])
      }
      let fields = try Fields(node, of: "padding", keys: ["top", "left", "bottom", "right"], reader)
      func side(_ name: String) -> Length { fields.get(name, .length) ?? 0 }
      return Padding(top: side("top"), left: side("left"), bottom: side("bottom"), right: side("right"))
    }
  }
}

extension Kind<AffineTransform> {
  static var keys: [String] { ["scale", "rotation rotate", "translation translate"] }

  static var transform: Kind {
    Kind("transform") { node, reader throws(Problem) in
      if node.isNone || node.text == "identity" { return .identity }
      if node.form == .list || node["a"] != nil {
        let m = try node.parts("a b c d tx ty", .number, reader)
        return AffineTransform(a: m[0], b: m[1], c: m[2], d: m[3], tx: m[4], ty: m[5])
      }
      let fields = try Fields(node, of: "a transform such as {rotation: 45deg, scale: 2}", keys: keys, reader)
      let scale =
        fields["scale"]?.isScalar == true
        ? fields.get("scale", .number).map { Point(x: $0, y: $0) } : fields.get("scale", .unitPoint)
      let shift = fields.get("translation", .point) ?? .zero
      return AffineTransform(translationX: shift.x, y: shift.y).rotated(by: fields.get("rotation", .angle) ?? 0)
        .scaledBy(x: scale?.x ?? 1, y: scale?.y ?? 1)
    }
  }
}

extension Kind<Path> {
  static var keys: [String] {
    ["rect", "cornerRadius", "oval", "center", "radius", "startAngle", "endAngle", "clockwise"]
  }

  static var path: Kind {
    Kind("path") { node, reader throws(Problem) in
      if node.isScalar && !node.isNull {
        do throws(SVGPathError) { return try Path(svg: node.text) } catch {
          throw node.problem("bad SVG path data: " + error.description)
        }
      }
      func fields(_ keys: ArraySlice<String>) throws(Problem) -> Fields {
        try Fields(node, of: "SVG path data, or a figure such as {oval: [0, 0, 40, 40]}", keys: Array(keys), reader)
      }
      if node["oval"] != nil { return Path(ovalIn: try fields(["oval"]).require("oval", .rect)) }
      if node["rect"] != nil {
        let box = try fields(keys.prefix(2))
        return Path(roundedRect: try box.require("rect", .rect), cornerRadius: box.get("cornerRadius", .extent) ?? 0)
      }
      let arc = try fields(node["center"] == nil ? keys[...] : keys.dropFirst(3))
      let (start, isClockwise) = (arc.get("startAngle", .angle) ?? -.pi / 2, arc.get("clockwise", .flag) ?? true)
      var path = Path()
      path.addArc(
        center: try arc.require("center", .point), radius: try arc.require("radius", .extent), startAngle: start,
        endAngle: arc.get("endAngle", .angle) ?? start + (isClockwise ? 2 : -2) * .pi, clockwise: isClockwise)
      return path
    }
  }
}
