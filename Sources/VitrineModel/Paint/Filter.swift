/// A change to the pixels of a layer and its sublayers. Lengths are in the layer's coordinates, and colours are sRGB.
///
/// A pixel that is wholly clear stays so under `colorMatrix` and `colorCurves`.
public enum Filter: Equatable, Sendable {
  /// A blur with these standard deviations along x and y.
  case gaussianBlur(radius: Size)
  /// Four rows of five numbers, as in SVG's `feColorMatrix`. The rows give red, green, blue and alpha, each from the
  /// old red, green, blue, alpha and 1, with straight alpha. Any other count of numbers changes nothing.
  case colorMatrix([Double])
  /// For each channel, the outputs for evenly spaced inputs from 0 to 1, with straight lines between and with straight
  /// alpha. An empty list leaves its channel as it is.
  case colorCurves(red: [Double], green: [Double], blue: [Double], alpha: [Double])
  /// Each channel takes its highest value within a positive radius, or its lowest within a negative one.
  case morphology(radius: Size)
  /// The shadow that the surroundings would cast on the content, were it a hole. `radius` is a standard deviation.
  case innerShadow(color: Color, offset: Size, radius: Double)
}

extension Filter {
  /// The numbers of a `colorMatrix` that changes nothing.
  package static var identityMatrix: [Double] { (0..<20).map { $0 % 6 == 0 ? 1 : 0 } }

  /// The filter of the same kind and shape that changes nothing.
  var neutral: Filter {
    func line(_ curve: [Double]) -> [Double] { curve.indices.map { Double($0) / Double(max(1, curve.count - 1)) } }
    return switch self {
    case .gaussianBlur: .gaussianBlur(radius: .zero)
    case .colorMatrix: .colorMatrix(Self.identityMatrix)
    case .colorCurves(let red, let green, let blue, let alpha):
      .colorCurves(red: line(red), green: line(green), blue: line(blue), alpha: line(alpha))
    case .morphology: .morphology(radius: .zero)
    case .innerShadow(let color, _, _): .innerShadow(color: color.withAlphaComponent(0), offset: .zero, radius: 0)
    }
  }

  /// Applies `operation` to each pair of numbers, or returns nil if the filters differ in kind or shape.
  fileprivate func combined(with other: Filter, _ operation: (Double, Double) -> Double) -> Filter? {
    func size(_ a: Size, _ b: Size) -> Size {
      Size(width: operation(a.width, b.width), height: operation(a.height, b.height))
    }
    func numbers(_ a: [Double], _ b: [Double]) -> [Double] { a.indices.map { operation(a[$0], b[$0]) } }
    switch (self, other) {
    case (.gaussianBlur(let a), .gaussianBlur(let b)): return .gaussianBlur(radius: size(a, b))
    case (.morphology(let a), .morphology(let b)): return .morphology(radius: size(a, b))
    case (.colorMatrix(let a), .colorMatrix(let b)) where a.count == b.count: return .colorMatrix(numbers(a, b))
    case (.colorCurves(let r, let g, let b, let a), .colorCurves(let red, let green, let blue, let alpha))
    where r.count == red.count && g.count == green.count && b.count == blue.count && a.count == alpha.count:
      return .colorCurves(
        red: numbers(r, red), green: numbers(g, green), blue: numbers(b, blue), alpha: numbers(a, alpha))
    case (.innerShadow(let a, let aOffset, let aRadius), .innerShadow(let b, let bOffset, let bRadius)):
      let color = Color(
        red: operation(a.red, b.red), green: operation(a.green, b.green), blue: operation(a.blue, b.blue),
        alpha: operation(a.alpha, b.alpha))
      return .innerShadow(color: color, offset: size(aOffset, bOffset), radius: operation(aRadius, bRadius))
    default: return nil
    }
  }
}

extension [Filter] {
  /// Combines two lists filter by filter. As in CSS, the shorter is made up with filters that change nothing.
  @inline(never) func combined(with other: [Filter], _ operation: (Double, Double) -> Double) -> [Filter]? {
    var result: [Filter] = []
    for index in 0..<Swift.max(count, other.count) {
      let first = index < count ? self[index] : other[index].neutral
      guard let filter = first.combined(with: index < other.count ? other[index] : first.neutral, operation) else {
        return nil
      }
      result.append(filter)
    }
    return result
  }
}
