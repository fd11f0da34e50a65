import VitrineModel
import VitrineSystem

/// A length as a file writes it: a sum such as `50% - 2vmin + 4`.
private struct LengthSum {
  var pixels = 0.0
  /// 1 is the whole.
  var share = 0.0
  /// These four are in hundredths of a side of the screen.
  var vw = 0.0
  var vh = 0.0
  var vmin = 0.0
  var vmax = 0.0

  init?(_ value: Value) {
    if case .number(let number) = value.content {
      pixels = number
      return
    }
    let bytes = value.text.utf8
    var index = bytes.startIndex
    var sign = 1.0
    func skipSpaces() { while index != bytes.endIndex && bytes[index].isSpace { bytes.formIndex(after: &index) } }
    while true {
      skipSpaces()
      guard let number = DecimalScanner.scan(bytes, at: &index), number.isFinite else { return nil }
      skipSpaces()
      let unit = bytes[index...].prefix { $0.isLetter || $0 == UInt8(ascii: "%") }
      index = unit.endIndex
      switch String(decoding: unit.map { $0.lowercased }, as: UTF8.self) {
      case "", "px": pixels += sign * number
      case "%": share += sign * number / 100
      case "vw": vw += sign * number
      case "vh": vh += sign * number
      case "vmin": vmin += sign * number
      case "vmax": vmax += sign * number
      default: return nil
      }
      skipSpaces()
      if index == bytes.endIndex { return }
      guard "+-".utf8.contains(bytes[index]) else { return nil }
      sign = bytes[index] == UInt8(ascii: "-") ? -1 : 1
      bytes.formIndex(after: &index)
    }
  }

  /// The model's length, in which shares of the screen have become pixels.
  var length: Responsive<Length> {
    if vw == 0 && vh == 0 && vmin == 0 && vmax == 0 { return .fixed(Length(pixels: pixels, parentShare: share)) }
    return .varying { metrics in
      let screen = metrics.useScreen().design
      let bySides = vw * screen.width / 100 + vh * screen.height / 100
      let byExtremes = vmin * min(screen.width, screen.height) / 100 + vmax * max(screen.width, screen.height) / 100
      return Length(pixels: bySides + byExtremes + pixels, parentShare: share)
    }
  }
}

extension Value {
  func length() throws(Problem) -> Responsive<Length> {
    guard let sum = LengthSum(self) else { throw expected("a length such as 12, 50%, 4vmin or 100% - 20") }
    return sum.length
  }

  /// A length with no share of a layer.
  func distance() throws(Problem) -> Responsive<Double> {
    guard let sum = LengthSum(self), sum.share == 0 else {
      throw expected("pixels such as 12, or a share of the screen such as 4vmin")
    }
    return sum.length.map { $0.pixels }
  }
}

extension Responsive<Length> {
  /// In pixels, for a property that the model holds only so.
  func pixels(sharing basis: ShareBasis) -> Responsive<Double> {
    guard typical.parentShare != 0 else { return map { $0.pixels } }
    return .varying { self($0).resolved(parent: $0.length(of: basis), screen: 0) }
  }
}

extension Kind<Length> {
  static var length: Kind { Kind("length", responsive: { value, _ throws(Problem) in try value.length() }) }
}

extension Kind<Double> {
  static var distance: Kind { Kind("distance", responsive: { value, _ throws(Problem) in try value.distance() }) }

  /// A distance of zero or more. A sum such as `2vmin - 4` stops at zero, since a screen may have any size.
  static var breadth: Kind { distance.requiring("a distance of zero or more") { $0 >= 0 }.map { max(0, $0) } }

  static var cornerRadius: Kind { breadth(.length, sharing: .ownSide) }

  static var fontSize: Kind {
    // In CSS, 150% is of the inherited size, which scenes do not have.
    let expectation = "a size such as 24, 4vmin, or up to 100% of the surrounding layer"
    return breadth(Kind<Length>.length.requiring(expectation) { $0.parentShare <= 1 }, sharing: .surroundingSide)
  }

  static func length(sharing basis: ShareBasis) -> Kind {
    Kind("length", responsive: { value, _ throws(Problem) in try value.length().pixels(sharing: basis) })
  }

  /// A sum such as `50% - 4` stops at zero, since a layer may have any size.
  private static func breadth(_ kind: Kind<Length>, sharing basis: ShareBasis) -> Kind {
    let kind = kind.requiring("a length of zero or more") { max($0.pixels, $0.parentShare) > 0 || $0 == 0 }
    return Kind(
      "length",
      responsive: { value, reader throws(Problem) in
        try kind.read(value, reader).pixels(sharing: basis).map { max(0, $0) }
      })
  }
}

/// What the shares in a point, a size or a rectangle are of.
struct ShareAxes {
  let horizontal, vertical: ShareBasis

  static var parent: Self { Self(horizontal: .parentWidth, vertical: .parentHeight) }
  static var own: Self { Self(horizontal: .ownWidth, vertical: .ownHeight) }

  var point: Kind<Point> { lengths(Value.pointParts).map { Point(x: $0[0], y: $0[1]) } }
  var size: Kind<Size> { lengths(Value.sizeParts).map { Size(width: $0[0], height: $0[1]) } }
  var rect: Kind<Rect> { lengths(Value.rectParts).map { Rect(x: $0[0], y: $0[1], width: $0[2], height: $0[3]) } }

  /// The parts are horizontal and vertical in turn.
  private func lengths(_ names: [String]) -> Kind<[Double]> {
    Kind(
      names.bracketed,
      responsive: { value, reader throws(Problem) in
        let parts = try value.parts(names, reader).enumerated().map { index, part throws(Problem) in
          try part.length().pixels(sharing: index.isMultiple(of: 2) ? horizontal : vertical)
        }
        return Responsive.all(parts)
      })
  }
}

extension Kind<[Length]> {
  /// One length for each of `names`.
  static func lengths(_ names: [String]) -> Kind {
    Kind(names.bracketed, responsive: { value, reader throws(Problem) in try value.lengths(names, reader) })
  }
}
