import Foundation
import VitrineModel

extension Layer {
  /// This layer and its descendants as indented text: each with its class, name and frame, and then whatever differs
  /// from the defaults. Values are presentation values, rounded to three decimals.
  public var treeDescription: String {
    var lines: [String] = []
    var pending = [(layer: self, depth: 0, role: "")]
    while let (layer, depth, role) = pending.popLast() {
      let indent = String(repeating: "  ", count: depth)
      let title = role + "\(type(of: layer))" + (layer.name.map { " " + $0.debugDescription } ?? "")
      lines.append(indent + title + " " + AnimatedValue.rect(layer.untransformedFrame).text)
      lines += layer.unusualProperties.map { "\(indent)  .\($0.name) = \($0.text)" }
      pending += layer.sublayers.reversed().map { ($0, depth + 1, "") }
      if let mask = layer.mask { pending.append((mask, depth + 1, "mask: ")) }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private var shownPosition: Point { presentationValue(of: .position) ?? position }

  private var untransformedFrame: Rect {
    let box = presentationValue(of: .bounds) ?? bounds
    let anchor = presentationValue(of: .anchorPoint) ?? anchorPoint
    let corner = shownPosition - Point(x: anchor.x * box.size.width, y: anchor.y * box.size.height)
    return Rect(origin: corner, size: box.size)
  }

  /// The properties that differ from a new layer's, and that the frame does not tell.
  private var unusualProperties: [(name: String, text: String)] {
    let plain: Layer =
      switch self {
      case is ShapeLayer: ShapeLayer()
      case is TextLayer: TextLayer()
      case is GradientLayer: GradientLayer()
      case is ReplicatorLayer: ReplicatorLayer()
      default: Layer()
      }
    plain.bounds.size = untransformedFrame.size
    plain.position = shownPosition
    let defaults = Dictionary(plain.allProperties.map { ($0.name, $0.text) }) { first, _ in first }
    return allProperties.filter { defaults[$0.name] != $0.text }
  }

  private var allProperties: [(name: String, text: String)] {
    let fixed = BuiltInProperty.allCases.compactMap { property in
      var describer = FixedPropertyDescriber()
      property.visit(in: self, with: &describer)
      return describer.text.map { (name: property.rawValue, text: $0) }
    }
    // The animation keys come after what every layer has, and before what this kind adds.
    let split = fixed.firstIndex { $0.name == BuiltInProperty.contentsGravity.rawValue }.map { $0 + 1 } ?? 0
    return shownProperties.map { ($0.name, $0.value.text) } + fixed[..<split]
      + [("animationKeys", "\(animationKeys())")] + fixed[split...]
  }
}

/// Describes a property that cannot be animated. The others are described by their presentation values.
private struct FixedPropertyDescriber: PropertyVisitor {
  var text: String?

  func animatable<Owner, Value>(_ owner: Owner?, _ get: (Owner) -> Value, _ set: (Owner, Value) -> Void) {}

  mutating func fixed<Owner, Value>(_ owner: Owner?, _ get: (Owner) -> Value) {
    guard let owner else { return }
    switch get(owner) {
    case let string as String: text = string.debugDescription
    case let number as Double: text = decimal(number)
    case let numbers as [Double]?: text = list(numbers ?? [])
    case let axes as [String: Double]:
      text = axes.sorted { $0.key < $1.key }.map { "\($0)=\(decimal($1))" }.joined(separator: ",")
    case let other: text = "\(other)"
    }
  }
}

extension AnimatedValue {
  fileprivate var text: String {
    switch self {
    case .absent: "none"
    case .flag(let flag): "\(flag)"
    case .number(let number): decimal(number)
    case .point(let point): list([point.x, point.y])
    case .size(let size): list([size.width, size.height])
    case .rect(let rect): list([rect.minX, rect.minY, rect.width, rect.height])
    case .transform(let matrix): list([matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty])
    case .numbers(let numbers): list(numbers)
    case .color(let color): hex(color)
    case .colors(let colors): "[" + colors.map(hex).joined(separator: ", ") + "]"
    case .filters(let filters): "[" + filters.map(\.text).joined(separator: ", ") + "]"
    case .image(let image): "\(image.width)x\(image.height) picture"
    case .path(let path): "\(path.elements.count) elements in " + AnimatedValue.rect(path.boundingBox).text
    case .gradient(let gradient): "\(gradient.type) " + AnimatedValue.colors(gradient.colors).text
    }
  }
}

extension Filter {
  fileprivate var text: String {
    switch self {
    case .gaussianBlur(let radius): "blur " + list([radius.width, radius.height])
    case .colorMatrix(let numbers): "matrix " + list(numbers)
    case .colorCurves(let red, let green, let blue, let alpha):
      "curves " + [red, green, blue, alpha].map(list).joined(separator: " ")
    case .morphology(let radius): "morphology " + list([radius.width, radius.height])
    case .innerShadow(let color, let offset, let radius):
      "inner shadow \(hex(color)) \(list([offset.width, offset.height])) \(decimal(radius))"
    }
  }
}

private func decimal(_ number: Double) -> String {
  // Adding zero turns -0 into 0.
  String(format: "%.15g", (number * 1000).rounded() / 1000 + 0)
}

private func list(_ numbers: [Double]) -> String { "[" + numbers.map(decimal).joined(separator: ", ") + "]" }

private func hex(_ color: Color) -> String {
  let channels = [color.red, color.green, color.blue] + (color.alpha < 1 ? [color.alpha] : [])
  return "#" + channels.map { String(format: "%02X", $0 > 0 ? Int((min($0, 1) * 255).rounded()) : 0) }.joined()
}
