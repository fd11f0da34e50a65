import VitrineModel

/// What a percentage is a share of, in the keys that the model holds only in pixels.
enum Yardstick {
  case parentWidth, parentHeight, ownWidth, ownHeight
  /// The layer's shorter side.
  case ownSide
  /// The shorter side of the nearest layer around it that is not a stack. A stack's size may follow from the share.
  case surroundingSide

  func length(for layer: Layer) -> Double {
    var other =
      self == .parentWidth || self == .parentHeight || self == .surroundingSide ? layer.superlayer ?? layer : layer
    while self == .surroundingSide, other is StackLayer, let parent = other.superlayer { other = parent }
    return switch self {
    case .parentWidth, .ownWidth: other.bounds.width
    case .parentHeight, .ownHeight: other.bounds.height
    case .ownSide, .surroundingSide: min(other.bounds.width, other.bounds.height)
    }
  }
}

/// The lengths that the shares of one setting were last worked out from.
typealias Measurements = [Yardstick: Double]

extension Reader {
  fileprivate func pixels(of length: Length, by yardstick: Yardstick) -> Double {
    guard length.parentShare != 0, let layer else { return length.pixels }
    let whole = yardstick.length(for: layer)
    measurements[yardstick] = whole
    return length.resolved(parent: whole, screen: 0)
  }
}

extension Kind<Double> {
  static var cornerRadius: Kind { extent(of: .ownSide, .length) }

  static var fontSize: Kind {
    // In CSS, 150% is of the inherited size, which scenes do not have.
    let expectation = "a size such as 24, 4vmin, or up to 100% of the surrounding layer"
    return extent(of: .surroundingSide, Kind<Length>.length.requiring(expectation) { $0.parentShare <= 1 })
  }

  static func length(of yardstick: Yardstick) -> Kind {
    Kind("length") { node, reader throws(Problem) in
      reader.pixels(of: try Kind<Length>.length.read(node, reader), by: yardstick)
    }
  }

  /// A sum such as `50% - 4` stops at zero, since a layer may have any size.
  private static func extent(of yardstick: Yardstick, _ kind: Kind<Length>) -> Kind {
    let kind = kind.requiring("a length of zero or more") { max($0.pixels, $0.parentShare) > 0 || $0 == 0 }
    return Kind("length") { node, reader throws(Problem) in
      max(0, reader.pixels(of: try kind.read(node, reader), by: yardstick))
    }
  }
}

/// The yardsticks of a point, a size or a rectangle.
struct Yardsticks {
  let horizontal, vertical: Yardstick

  static var parent: Self { Self(horizontal: .parentWidth, vertical: .parentHeight) }
  static var own: Self { Self(horizontal: .ownWidth, vertical: .ownHeight) }

  var point: Kind<Point> { kind("[x, y]", of: "x y") { Point(x: $0[0], y: $0[1]) } }
  var size: Kind<Size> { kind("[width, height]", of: "width height") { Size(width: $0[0], height: $0[1]) } }
  var rect: Kind<Rect> {
    kind("[x, y, width, height]", of: "x y width height") { Rect(x: $0[0], y: $0[1], width: $0[2], height: $0[3]) }
  }

  private func kind<Value>(_ name: String, of parts: String, _ make: @escaping ([Double]) -> Value) -> Kind<Value> {
    Kind(name) { node, reader throws(Problem) in
      let lengths = try node.parts(parts, .length, reader).enumerated()
      return make(lengths.map { reader.pixels(of: $1, by: $0 % 2 == 0 ? horizontal : vertical) })
    }
  }
}
