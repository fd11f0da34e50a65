import VitrineModel
import VitrineSystem

/// The results of one `filter` element's primitives so far, in the coordinates of the element that is filtered.
struct FilterGraph {
  let converter: SVGConverter
  let source: FilterPicture
  /// Nothing is drawn outside this.
  let region: Rect
  let style: SVGStyle
  /// The bounding box that the primitives' lengths are shares of, or nil if they are in user units.
  let box: Rect?
  private(set) var last: FilterPicture?
  private var results: [String: FilterPicture] = [:]

  init(converter: SVGConverter, source: FilterPicture, region: Rect, style: SVGStyle, box: Rect?) {
    self.converter = converter
    self.source = source.changed { $0.clipped(to: region) }
    self.region = region
    self.style = style
    self.box = box
  }

  /// Returns false for a primitive that cannot be drawn.
  mutating func add(_ primitive: SVGElement, inLinearLight: Bool) -> Bool {
    guard var result = result(of: primitive, inLinearLight: inLinearLight) else { return false }
    let area = subregion(of: primitive)
    if area != region { result = area.isEmpty ? .clear : result.changed { $0.clipped(to: area) } }
    last = result
    if let name = primitive[.result] { results[name.text] = result }
    return true
  }

  private func result(of primitive: SVGElement, inLinearLight: Bool) -> FilterPicture? {
    let inputs = [primitive[.in]?.text, primitive[.in2]?.text] + primitive.children.map { $0[.in]?.text }
    guard !inputs.contains("FillPaint"), !inputs.contains("StrokePaint") else { return nil }
    let first = input(primitive[.in])
    var second: FilterPicture { input(primitive[.in2]) }
    var floodColor: Color { converter.color(of: primitive, .floodColor, .floodOpacity) }
    func offset(or fallback: Double) -> Size {
      scaled(Size(width: primitive.number(.dx) ?? fallback, height: primitive.number(.dy) ?? fallback))
    }
    switch primitive.tag {
    case .feFlood:
      let color = floodColor
      guard color.alpha > 0 else { return .clear }
      return FilterPicture(
        drawing: Drawing(filling: region, with: color), soleColor: color.withAlphaComponent(1),
        isSolid: color.alpha >= 1)
    case .feOffset:
      return first.moved(by: offset(or: 0))
    case .feGaussianBlur:
      return first.blurred(by: scaled(primitive[.stdDeviation]?.numberPair ?? .zero), inLinearLight: inLinearLight)
    case .feDropShadow:
      let radius = scaled(primitive[.stdDeviation]?.numberPair ?? Size(width: 2, height: 2))
      return first.withShadow(floodColor, offset: offset(or: 2), radius: radius, inLinearLight: inLinearLight)
    case .feMorphology:
      let radius = scaled(primitive[.radius]?.numberPair ?? .zero)
      guard radius.width > 0, radius.height > 0 else { return first }
      let sign: Double = primitive[.operator]?.equals("dilate") == true ? 1 : -1
      let filter = Filter.morphology(radius: Size(width: sign * radius.width, height: sign * radius.height))
      return first.changed { $0.filtered(filter) }
    case .feColorMatrix:
      guard let matrix = Self.matrix(of: primitive) else { return first }
      let result = first.applying(matrix: matrix, inLinearLight: inLinearLight)
      return filling(result, around: first, with: (0..<4).map { matrix[5 * $0 + 4] }, inLinearLight: inLinearLight)
    case .feComponentTransfer:
      let curves = [SVGTag.feFuncR, .feFuncG, .feFuncB, .feFuncA].map { tag in
        primitive.children.last { $0.tag == tag }.map(Self.curve) ?? []
      }
      let result = Self.transfer(first, by: curves, inLinearLight: inLinearLight)
      return filling(result, around: first, with: curves.map { $0.first ?? 0 }, inLinearLight: inLinearLight)
    case .feMerge:
      let inputs = primitive.children.filter { $0.tag == .feMergeNode && converter.document.spend(4000, at: $0) }
      return .stack(inputs.map { input($0[.in]) }, inLinearLight: inLinearLight)
    case .feBlend:
      let mode = primitive[.mode].map { converter.blendMode($0, of: primitive) } ?? .normal
      return .stack([second, first], mode: mode, inLinearLight: inLinearLight)
    case .feComposite:
      return composite(first, second, by: primitive, inLinearLight: inLinearLight)
    default:
      return nil
    }
  }

  private func input(_ name: SVGText?) -> FilterPicture {
    switch name?.text {
    case nil: last ?? source
    case "SourceGraphic": source
    case "SourceAlpha": source.silhouette(in: .black)
    // No browser draws these either.
    case "BackgroundImage", "BackgroundAlpha": .clear
    case let name?: results[name] ?? last ?? source
    }
  }

  private func scaled(_ size: Size) -> Size {
    box.map { Size(width: size.width * $0.width, height: size.height * $0.height) } ?? size
  }

  private func subregion(of primitive: SVGElement) -> Rect {
    let space = box == nil ? style : style.inUnitSquare
    let frame = box ?? Rect(x: 0, y: 0, width: 1, height: 1)
    return Rect(
      x: space.across(primitive.length(.x)).map { frame.minX + $0 * frame.width } ?? region.minX,
      y: space.down(primitive.length(.y)).map { frame.minY + $0 * frame.height } ?? region.minY,
      width: space.across(primitive.length(.width)).map { max(0, $0) * frame.width } ?? region.width,
      height: space.down(primitive.length(.height)).map { max(0, $0) * frame.height } ?? region.height)
  }

  // MARK: Compositing

  private func composite(
    _ top: FilterPicture, _ bottom: FilterPicture, by primitive: SVGElement, inLinearLight: Bool
  ) -> FilterPicture? {
    func sum(_ a: FilterPicture, _ b: FilterPicture) -> FilterPicture {
      .stack([a, b], mode: .plusLighter, inLinearLight: inLinearLight)
    }
    var topInside: FilterPicture { top.masked(by: bottom, isInverted: false) }
    var topOutside: FilterPicture { top.masked(by: bottom, isInverted: true) }
    var bottomOutside: FilterPicture { bottom.masked(by: top, isInverted: true) }
    switch primitive[.operator]?.text {
    case "in": return topInside
    case "out": return topOutside
    case "atop": return sum(bottomOutside, topInside)
    case "xor": return sum(bottomOutside, topOutside)
    case "lighter": return sum(bottom, top)
    case "arithmetic": break
    default: return .stack([bottom, top], inLinearLight: inLinearLight)
    }

    let k = [SVGName.k1, .k2, .k3, .k4].map { primitive[$0]?.number ?? 0 }
    if k == [0, -1, 1, 0] { return subtracting(top, from: bottom, by: primitive) }
    if k == [0, 1, -1, 0] { return subtracting(bottom, from: top, by: primitive) }
    guard k[0] == 0, k[3] == 0, (0...1).contains(k[1]), (0...1).contains(k[2]) else { return nil }
    return sum(
      bottom.changed(staysSolid: false) { $0.faded(to: k[2]) }, top.changed(staysSolid: false) { $0.faded(to: k[1]) })
  }

  /// Editors subtract one silhouette from another for an inner shadow. That is a mask if either is solid.
  private func subtracting(_ part: FilterPicture, from whole: FilterPicture, by primitive: SVGElement) -> FilterPicture
  {
    if part.isSolid || whole.isSolid { return whole.masked(by: part, isInverted: true) }
    guard whole.soleColor == .black, part.soleColor == .black else {
      converter.document.omit("the difference of two translucent pictures is only roughly drawn", at: primitive)
      return whole.masked(by: part, isInverted: true)
    }
    // Alphas can only be added, so this finds 1 - ((1 - whole) + part).
    let flood = FilterPicture(drawing: Drawing(filling: region, with: .black), soleColor: .black, isSolid: true)
    let rest = FilterPicture.stack(
      [flood.masked(by: whole, isInverted: true), part], mode: .plusLighter, inLinearLight: false)
    return flood.masked(by: rest, isInverted: true)
  }

  // MARK: Colours

  /// The model's filters leave clear pixels alone. This gives them the red, green, blue and alpha that SVG's would.
  private func filling(
    _ result: FilterPicture, around input: FilterPicture, with channels: [Double], inLinearLight: Bool
  )
    -> FilterPicture
  {
    guard channels[3] > 0 else { return result }
    let rgb = channels.map { $0.clamped(to: 0...1) }.map { inLinearLight ? Color.sRGB(ofLinearLight: $0) : $0 }
    let color = Color(red: rgb[0], green: rgb[1], blue: rgb[2])
    let flood = Drawing(filling: region, with: color.withAlphaComponent(min(channels[3], 1)))
    let touched = input.silhouette(in: Color(white: 0, alpha: 255))
    let outside = FilterPicture(drawing: flood, soleColor: color).masked(by: touched, isInverted: true)
    return .stack([outside, result], inLinearLight: false)
  }

  /// The matrix that turns hues by an angle with this cosine and sine. With a sine of 0, it scales saturation.
  static func hueMatrix(cosine: Double, sine: Double) -> [Double] {
    // These are the coefficients of the Filter Effects specification.
    let luminance = [0.213, 0.715, 0.072]
    let turning = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]]
    var matrix: [Double] = []
    for row in 0..<3 {
      for column in 0..<3 {
        let own: Double = row == column ? 1 : 0
        matrix.append(luminance[column] + cosine * (own - luminance[column]) + sine * turning[row][column])
      }
      matrix += [0, 0]
    }
    return matrix + [0, 0, 0, 1, 0]
  }

  static func hueMatrix(degrees: Double) -> [Double] {
    let direction = Point(angle: degrees / 180 * .pi)
    return hueMatrix(cosine: direction.x, sine: direction.y)
  }

  /// Nil stands for no change.
  private static func matrix(of primitive: SVGElement) -> [Double]? {
    let values = primitive[.values]?.numbers ?? []
    switch primitive[.type]?.text {
    case "saturate": return values.first.map { hueMatrix(cosine: max(0, $0), sine: 0) }
    case "hueRotate": return values.first.map { hueMatrix(degrees: $0) }
    case "luminanceToAlpha": return Array(repeating: 0, count: 15) + [0.2125, 0.7154, 0.0721, 0, 0]
    default: return values.count == 20 ? values : nil
    }
  }

  private static func transfer(_ picture: FilterPicture, by curves: [[Double]], inLinearLight: Bool) -> FilterPicture {
    let filter = Filter.colorCurves(red: curves[0], green: curves[1], blue: curves[2], alpha: curves[3])
    if curves.prefix(3).allSatisfy({ $0.isEmpty }) { return picture.changed(staysSolid: false) { $0.filtered(filter) } }
    return FilterPicture(
      drawing: picture.converted(toLinear: inLinearLight).drawing?.filtered(filter), isLinear: inLinearLight)
  }

  private static func curve(of function: SVGElement) -> [Double] {
    let table = function[.tableValues]?.numbers ?? []
    func sampled(_ output: (Double) -> Double) -> [Double] {
      (0...255).map { output(Double($0) / 255).clamped(to: 0...1) }
    }
    func number(_ name: SVGName, or fallback: Double) -> Double { function.number(name) ?? fallback }
    switch function[.type]?.text {
    case "table":
      return table.count == 1 ? table + table : table
    case "discrete" where !table.isEmpty:
      return sampled { table[min(table.count - 1, Int($0 * Double(table.count)))] }
    case "linear":
      let (slope, intercept) = (number(.slope, or: 1), number(.intercept, or: 0))
      return sampled { slope * $0 + intercept }
    case "gamma":
      let (amplitude, exponent, offset) = (number(.amplitude, or: 1), number(.exponent, or: 1), number(.offset, or: 0))
      return sampled { amplitude * $0.raised(to: exponent) + offset }
    default:
      return []
    }
  }
}
