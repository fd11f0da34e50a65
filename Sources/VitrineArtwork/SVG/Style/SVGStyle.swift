import VitrineModel
import VitrineSystem

/// What `fill` or `stroke` asks for.
enum SVGPaint {
  case none
  case color(Color)
  case currentColor
  /// A gradient or a pattern, and what stands in if there is no such element.
  indirect case server(SVGText, fallback: SVGPaint)

  init?(_ text: SVGText) {
    if text.equals("none") {
      self = .none
    } else if text.equals("currentColor") {
      self = .currentColor
    } else if let (address, rest) = text.reference {
      self = .server(address, fallback: rest.reference == nil ? SVGPaint(rest) ?? .none : .none)
    } else {
      // Inkscape follows a colour with the same in a printer's profile.
      let isProfiled = text.first == UInt8(ascii: "#") && text.last == UInt8(ascii: ")")
      guard let color = Color(css: (isProfiled ? text.prefix { !$0.isSpace } : text).text) else { return nil }
      self = .color(color)
    }
  }
}

/// The properties that an element passes on to those inside it, with SVG's defaults.
struct SVGStyle {
  var fill = SVGPaint.color(.black)
  var stroke = SVGPaint.none
  /// This is nil where the tint shows.
  var color: Color?
  var fillOpacity = 1.0
  var strokeOpacity = 1.0
  var strokeWidth = SVGLength(value: 1)
  var miterLimit = 4.0
  var dashes: [SVGLength] = []
  var dashOffset = SVGLength(value: 0)
  var lineCap = LineCap.butt
  var lineJoin = LineJoin.miter
  var fillRule = FillRule.nonZero
  var clipRule = FillRule.nonZero
  var isVisible = true
  var strokesFirst = false
  var hasMarkers = false
  var filtersInLinearLight = true
  var text = SVGTextStyle()
  /// The size that percentages are shares of.
  var viewport = Size(width: 100, height: 100)

  /// The style of `element`, were this its parent's.
  func inherited(by element: SVGElement, in document: SVGDocument) -> SVGStyle {
    var style = self
    for declaration in element.declarations {
      let value = declaration.value
      if declaration.name == .d || declaration.name == .href { continue }
      guard document.spend(16 + value.count, at: element) else { break }
      if value.equals("inherit") {
        style.inherit(declaration.name, from: self)
      } else if !style.take(value, for: declaration.name, parent: self), !value.isEmpty,
        element[declaration.name] == value
      {
        document.omit("\(declaration.name.rawValue) \(value.excerpt) is not understood", at: element)
      }
    }
    return style
  }

  /// Returns false for a value that is not valid, which then changes nothing.
  private mutating func take(_ value: SVGText, for name: SVGName, parent: SVGStyle) -> Bool {
    var share: Double? { value.number?.clamped(to: 0...1) }
    var rule: FillRule? { value.equals("evenodd") ? .evenOdd : value.equals("nonzero") ? .nonZero : nil }
    switch name {
    case .fill: return assign(SVGPaint(value), to: &fill)
    case .stroke: return assign(SVGPaint(value), to: &stroke)
    case .color: return value.equals("currentColor") || assign(Color(css: value.text).map { .some($0) }, to: &color)
    case .fillOpacity: return assign(share, to: &fillOpacity)
    case .strokeOpacity: return assign(share, to: &strokeOpacity)
    case .fillRule: return assign(rule, to: &fillRule)
    case .clipRule: return assign(rule, to: &clipRule)
    case .strokeWidth: return assign(value.length, to: &strokeWidth)
    case .strokeDashoffset: return assign(value.length, to: &dashOffset)
    case .strokeMiterlimit: return assign(value.number.map { max(1, $0) }, to: &miterLimit)
    case .x, .y, .width, .height, .r, .cx, .cy, .opacity: return !value.prefix(5).equals("calc(")
    case .strokeDasharray: dashes = value.lengths
    case .strokeLinecap: lineCap = value.equals("round") ? .round : value.equals("square") ? .square : .butt
    case .strokeLinejoin: lineJoin = value.equals("round") ? .round : value.equals("bevel") ? .bevel : .miter
    case .visibility: isVisible = !value.equals("hidden") && !value.equals("collapse")
    case .paintOrder: strokesFirst = value.words.first { $0 != "markers" } == "stroke"
    case .marker, .markerStart, .markerMid, .markerEnd: hasMarkers = hasMarkers || value.reference != nil
    case .colorInterpolationFilters: filtersInLinearLight = value.equals("linearRGB")
    case .scale, .translate, .maskImage: return value.equals("none")
    case .imageRendering: return !value.equals("pixelated") && !value.equals("crisp-edges")
    default: return text.take(value, for: name, parent: parent.text)
    }
    return true
  }

  /// Undoes an earlier declaration, as for `fill="red" style="fill: inherit"`.
  private mutating func inherit(_ name: SVGName, from parent: SVGStyle) {
    switch name {
    case .fill: fill = parent.fill
    case .stroke: stroke = parent.stroke
    case .color: color = parent.color
    case .fillOpacity: fillOpacity = parent.fillOpacity
    case .strokeOpacity: strokeOpacity = parent.strokeOpacity
    case .strokeWidth: strokeWidth = parent.strokeWidth
    default: break
    }
  }

  // MARK: Lengths

  func across(_ length: SVGLength?) -> Double? { length?.resolved(of: viewport.width, em: text.size) }

  func down(_ length: SVGLength?) -> Double? { length?.resolved(of: viewport.height, em: text.size) }

  /// A length that lies along neither axis, such as a radius.
  func breadth(_ length: SVGLength) -> Double {
    length.resolved(of: Point(x: viewport.width, y: viewport.height).length / 2.0.squareRoot(), em: text.size)
  }

  /// The point that two attributes give. Each is 0 by default.
  func point(_ x: SVGName, _ y: SVGName, of element: SVGElement) -> Point {
    Point(x: across(element.length(x)) ?? 0, y: down(element.length(y)) ?? 0)
  }

  /// The same style, for lengths that are shares of a bounding box.
  var inUnitSquare: SVGStyle {
    var style = self
    style.viewport = Size(width: 1, height: 1)
    return style
  }
}

/// Returns whether there was a value to assign.
func assign<Value>(_ value: Value?, to target: inout Value) -> Bool {
  guard let value else { return false }
  target = value
  return true
}
