// Numbers, lengths and transforms, as attributes and styles write them. Text that is not valid reads as nil.

import VitrineModel
import VitrineSystem

/// A number with its unit.
struct SVGLength {
  enum Unit {
    /// Every absolute unit has been turned into these, at 96 to the inch, and every angle into degrees.
    case user
    /// The value is a share of 1.
    case percent
    case em
  }

  var value: Double
  var unit = Unit.user

  /// The length in user units, where 100% is `whole`.
  func resolved(of whole: Double, em: Double) -> Double { value * (unit == .user ? 1 : unit == .em ? em : whole) }
}

extension SVGText {
  /// Takes a length from the start of the text, with the space or comma that follows it.
  private mutating func takeLength() -> SVGLength? {
    var end = startIndex
    guard let number = DecimalScanner.scan(self, at: &end), number.isFinite else { return nil }
    let unit = self[end...].prefix { $0 == UInt8(ascii: "%") || ($0 | 0x20) &- UInt8(ascii: "a") < 26 }
    self = self[unit.endIndex...].drop { $0.isSpace || $0 == UInt8(ascii: ",") }
    if unit.isEmpty { return SVGLength(value: number) }
    let units: [(name: StaticString, factor: Double, unit: SVGLength.Unit)] = [
      ("%", 0.01, .percent), ("px", 1, .user), ("pt", 96 / 72, .user), ("mm", 96 / 25.4, .user),
      ("cm", 96 / 2.54, .user), ("in", 96, .user), ("pc", 16, .user), ("q", 24 / 25.4, .user), ("em", 1, .em),
      ("ex", 0.5, .em), ("rem", 16, .user), ("deg", 1, .user), ("rad", 180 / .pi, .user), ("turn", 360, .user),
    ]
    return units.first { unit.equals($0.name) }.map { SVGLength(value: number * $0.factor, unit: $0.unit) }
  }

  var length: SVGLength? {
    var rest = self
    let length = rest.takeLength()
    return rest.isEmpty ? length : nil
  }

  /// A number, or a percentage as a share of 1.
  var number: Double? { length?.value }

  /// The lengths of a list, up to the first mistake.
  var lengths: [SVGLength] {
    var rest = self
    var lengths: [SVGLength] = []
    while let length = rest.takeLength() { lengths.append(length) }
    return lengths
  }

  var numbers: [Double] { lengths.map { $0.value } }

  /// One number for both axes, or one for each.
  var numberPair: Size? {
    let numbers = numbers
    return numbers.count == 1 || numbers.count == 2 ? Size(width: numbers[0], height: numbers[numbers.count - 1]) : nil
  }

  /// The address in `url(…)`, and the text after it.
  var reference: (address: SVGText, rest: SVGText)? {
    var rest = self
    guard prefix(4).equals("url("), let call = rest.takeCall() else { return nil }
    return (call.arguments.unquoted.trimmed, rest)
  }

  /// A list of transforms, as an attribute or as CSS writes it.
  var transform: AffineTransform? {
    var whole = AffineTransform.identity
    var rest = equals("none") ? [] : self
    while !rest.isEmpty {
      guard let call = rest.takeCall(), let step = AffineTransform(call.name, call.arguments.numbers) else {
        return nil
      }
      whole = step.concatenating(whole)
    }
    return whole
  }
}

extension AffineTransform {
  fileprivate init?(_ function: SVGText, _ numbers: [Double]) {
    func slope(_ degrees: Double) -> Double {
      let direction = Point(angle: degrees / 180 * .pi)
      return direction.y / direction.x
    }
    let n = numbers
    switch (function.text, n.count) {
    case ("matrix", 6): self.init(a: n[0], b: n[1], c: n[2], d: n[3], tx: n[4], ty: n[5])
    case ("translate", 2), ("translate3d", 3): self.init(translationX: n[0], y: n[1])
    case ("translate", 1), ("translateX", 1): self.init(translationX: n[0], y: 0)
    case ("translateY", 1): self.init(translationX: 0, y: n[0])
    case ("scale", 1), ("scale", 2): self.init(scaleX: n[0], y: n[n.count - 1])
    case ("scaleX", 1): self.init(scaleX: n[0], y: 1)
    case ("scaleY", 1): self.init(scaleX: 1, y: n[0])
    case ("rotate", 1): self.init(rotationAngle: n[0] / 180 * .pi)
    case ("rotate", 3): self = AffineTransform(rotationAngle: n[0] / 180 * .pi).about(Point(x: n[1], y: n[2]))
    case ("skewX", 1), ("skew", 1): self.init(a: 1, b: 0, c: slope(n[0]), d: 1, tx: 0, ty: 0)
    case ("skewY", 1): self.init(a: 1, b: slope(n[0]), c: 0, d: 1, tx: 0, ty: 0)
    default: return nil
    }
  }

  /// The same transform, acting about `center` in place of the origin.
  func about(_ center: Point) -> AffineTransform {
    translatedBy(x: -center.x, y: -center.y).concatenating(AffineTransform(translationX: center.x, y: center.y))
  }

  /// The transform that stretches the unit square over `rect`.
  init(unitSquareTo rect: Rect) { self.init(a: rect.width, b: 0, c: 0, d: rect.height, tx: rect.minX, ty: rect.minY) }

  /// The transform that puts `box` in `viewport`, as a `preserveAspectRatio` of `rule` asks.
  init(fitting box: Rect, in viewport: Rect, rule: SVGText?) {
    let words = rule?.words.filter { $0 != "defer" } ?? []
    var scale = Point(x: viewport.width / box.width, y: viewport.height / box.height)
    if words.first != "none" {
      let even = words.last == "slice" ? max(scale.x, scale.y) : min(scale.x, scale.y)
      scale = Point(x: even, y: even)
    }
    let alignment = words.first ?? ""
    let across = alignment.hasPrefix("xMin") ? 0 : alignment.hasPrefix("xMax") ? 1 : 0.5
    let down = alignment.hasSuffix("YMin") ? 0 : alignment.hasSuffix("YMax") ? 1 : 0.5
    self.init(
      a: scale.x, b: 0, c: 0, d: scale.y,
      tx: viewport.minX + (viewport.width - box.width * scale.x) * across - box.minX * scale.x,
      ty: viewport.minY + (viewport.height - box.height * scale.y) * down - box.minY * scale.y)
  }
}

extension SVGElement {
  /// The last value that is a length. As in CSS, one that is not understood leaves the one before it in force.
  func length(_ name: SVGName) -> SVGLength? {
    for declaration in declarations.reversed() where declaration.name == name {
      if let length = declaration.value.length { return length }
    }
    return nil
  }

  func number(_ name: SVGName) -> Double? { length(name)?.value }

  /// The `viewBox`, if it has an area.
  var viewBox: Rect? {
    guard let n = self[.viewBox]?.numbers, n.count == 4, n[2] > 0, n[3] > 0 else { return nil }
    return Rect(x: n[0], y: n[1], width: n[2], height: n[3])
  }
}
