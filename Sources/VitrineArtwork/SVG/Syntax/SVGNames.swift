/// The elements that the reader knows.
enum SVGTag: String, CaseIterable {
  case svg, g, a, `switch`, use, symbol, defs, style
  case path, rect, circle, ellipse, line, polyline, polygon, image, text, tspan
  case linearGradient, radialGradient, stop, pattern, clipPath, mask, marker, filter
  case feBlend, feColorMatrix, feComponentTransfer, feComposite, feDropShadow, feFlood, feGaussianBlur, feMerge
  case feMergeNode, feMorphology, feOffset, feFuncR, feFuncG, feFuncB, feFuncA
  case title, desc, metadata, view
  /// The characters between the elements of a `text` or a `style`.
  case characters = "#text"
  /// Any other element of SVG.
  case unknown = "#unknown"

  static let byName = [String: SVGTag](uniqueKeysWithValues: allCases.map { ($0.rawValue, $0) })

  /// Compares the cases' numbers, because the synthesised operator would compare their names.
  @inline(__always) static func == (a: Self, b: Self) -> Bool {
    unsafeBitCast(a, to: UInt8.self) == unsafeBitCast(b, to: UInt8.self)
  }
}

/// The attributes and style properties that the reader knows.
enum SVGName: String, CaseIterable {
  case id, `class`, style, href, d, points, x, y, width, height, rx, ry, cx, cy, r, x1, y1, x2, y2, fx, fy, fr, dx, dy
  case viewBox, preserveAspectRatio, transform, pathLength, rotate, textLength, direction
  case requiredExtensions, systemLanguage, scale, translate
  case gradientUnits, gradientTransform, spreadMethod, offset, patternUnits, patternContentUnits, patternTransform
  case clipPathUnits, maskUnits, maskContentUnits, filterUnits, primitiveUnits
  case `in`, in2, result, stdDeviation, mode, type, values, `operator`, k1, k2, k3, k4, radius
  case tableValues, slope, intercept, amplitude, exponent
  case fill, stroke, color, opacity, display, visibility, overflow, mask, filter, isolation, font, marker, background
  case fillOpacity = "fill-opacity"
  case fillRule = "fill-rule"
  case strokeOpacity = "stroke-opacity"
  case strokeWidth = "stroke-width"
  case strokeLinecap = "stroke-linecap"
  case strokeLinejoin = "stroke-linejoin"
  case strokeMiterlimit = "stroke-miterlimit"
  case strokeDasharray = "stroke-dasharray"
  case strokeDashoffset = "stroke-dashoffset"
  case paintOrder = "paint-order"
  case vectorEffect = "vector-effect"
  case markerStart = "marker-start"
  case markerMid = "marker-mid"
  case markerEnd = "marker-end"
  case clipPath = "clip-path"
  case clipRule = "clip-rule"
  case maskType = "mask-type"
  case mixBlendMode = "mix-blend-mode"
  case transformOrigin = "transform-origin"
  case transformBox = "transform-box"
  case backgroundColor = "background-color"
  case stopColor = "stop-color"
  case stopOpacity = "stop-opacity"
  case floodColor = "flood-color"
  case floodOpacity = "flood-opacity"
  case colorInterpolationFilters = "color-interpolation-filters"
  case fontFamily = "font-family"
  case fontSize = "font-size"
  case fontWeight = "font-weight"
  case fontStyle = "font-style"
  case textAnchor = "text-anchor"
  case letterSpacing = "letter-spacing"
  case dominantBaseline = "dominant-baseline"
  case textDecoration = "text-decoration"
  case writingMode = "writing-mode"
  case baselineShift = "baseline-shift"
  case fontStretch = "font-stretch"
  case alignmentBaseline = "alignment-baseline"
  case fontVariant = "font-variant"
  case fontVariantCaps = "font-variant-caps"
  case fontFeatureSettings = "font-feature-settings"
  case fontVariationSettings = "font-variation-settings"
  case textTransform = "text-transform"
  case wordSpacing = "word-spacing"
  case imageRendering = "image-rendering"
  case colorInterpolation = "color-interpolation"
  case maskImage = "mask-image"
  case shapeRendering = "shape-rendering"
  case whiteSpace = "white-space"
  case space = "xml:space"

  static let byName = [String: SVGName](uniqueKeysWithValues: allCases.map { ($0.rawValue, $0) })

  /// Whether only a style can give this. Browsers ignore an attribute of the name.
  var isOnlyInStyles: Bool {
    switch self {
    case .mixBlendMode, .isolation, .font, .background, .backgroundColor, .scale, .translate, .maskImage: true
    default: false
    }
  }

  /// Compares the cases' numbers, because the synthesised operator would compare their names.
  @inline(__always) static func == (a: Self, b: Self) -> Bool {
    unsafeBitCast(a, to: UInt8.self) == unsafeBitCast(b, to: UInt8.self)
  }
}
