/// The table of the properties that the built-in layers draw from.
///
/// Embedded Swift has no key paths or reflection, so this table ties a property's name to its accessors. Key-path
/// lookup, animation, `setValue(_:for:)` and tree descriptions all go through it, and take the property's type from it.
///
/// A property's observer names a `Property`, which names a case here, which needs a row in `visit`. So leaving out any
/// of them is a compile error. A case's name is the key path, and tree descriptions follow the order of the cases.
package enum BuiltInProperty: String, CaseIterable, Sendable {
  // Layer
  case bounds, position, zPosition, anchorPoint, transform, opacity, visibility, presence, isHidden, backgroundColor
  case cornerRadius, borderWidth, borderColor, shadowColor, shadowOpacity, shadowOffset, shadowRadius, shadowPath
  case contents, filters, masksToBounds, cornerCurve, shouldRasterize, compositingFilter, isIsolated, maskMode
  case keepsPixels, magnificationFilter, contentsGravity
  // GradientLayer
  case colors, locations, startPoint, endPoint, startAngle, endAngle, gradientTransform, focalPoint, focalRadius
  case type, spread, interpolation
  // ShapeLayer
  case path, fillColor, fillGradient, strokeColor, strokeGradient, strokeStart, strokeEnd, lineWidth, miterLimit
  case lineDashPhase, lineDashPattern
  case fillRule, lineCap, lineJoin
  // TextLayer
  case fontSize, foregroundColor, letterSpacing, lineHeight, fontWeight
  case string, alignmentMode, verticalAlignment, isWrapped, truncationMode, usesTabularDigits
  case fontVariations, writingDirection, scrolls, scrollSpeed
  // ReplicatorLayer
  case instanceTransform, instanceColor, instanceRedOffset, instanceGreenOffset, instanceBlueOffset
  case instanceAlphaOffset
  case instanceCount, instanceDelay

  /// Passes this property's accessors to `visitor`, with `layer` if that kind of layer has the property.
  package func visit(in layer: Layer?, with visitor: inout some PropertyVisitor) {
    var gradient: GradientLayer? { layer as? GradientLayer }
    var shape: ShapeLayer? { layer as? ShapeLayer }
    var text: TextLayer? { layer as? TextLayer }
    var replicator: ReplicatorLayer? { layer as? ReplicatorLayer }

    switch self {
    case .bounds: visitor.animatable(layer, { $0.bounds }, { $0.bounds = $1 })
    case .position: visitor.animatable(layer, { $0.position }, { $0.position = $1 })
    case .zPosition: visitor.animatable(layer, { $0.zPosition }, { $0.zPosition = $1 })
    case .anchorPoint: visitor.animatable(layer, { $0.anchorPoint }, { $0.anchorPoint = $1 })
    case .transform: visitor.animatable(layer, { $0.transform }, { $0.transform = $1 })
    case .opacity: visitor.animatable(layer, { $0.opacity }, { $0.opacity = $1 })
    case .visibility: visitor.animatable(layer, { $0.visibility }, { $0.visibility = $1 })
    case .presence: visitor.animatable(layer, { $0.presence }, { $0.presence = $1 })
    case .isHidden: visitor.animatable(layer, { $0.isHidden }, { $0.isHidden = $1 })
    case .backgroundColor: visitor.animatable(layer, { $0.backgroundColor }, { $0.backgroundColor = $1 })
    case .cornerRadius: visitor.animatable(layer, { $0.cornerRadius }, { $0.cornerRadius = $1 })
    case .borderWidth: visitor.animatable(layer, { $0.borderWidth }, { $0.borderWidth = $1 })
    case .borderColor: visitor.animatable(layer, { $0.borderColor }, { $0.borderColor = $1 })
    case .shadowColor: visitor.animatable(layer, { $0.shadowColor }, { $0.shadowColor = $1 })
    case .shadowOpacity: visitor.animatable(layer, { $0.shadowOpacity }, { $0.shadowOpacity = $1 })
    case .shadowOffset: visitor.animatable(layer, { $0.shadowOffset }, { $0.shadowOffset = $1 })
    case .shadowRadius: visitor.animatable(layer, { $0.shadowRadius }, { $0.shadowRadius = $1 })
    case .shadowPath: visitor.animatable(layer, { $0.shadowPath }, { $0.shadowPath = $1 })
    case .contents: visitor.animatable(layer, { $0.contents }, { $0.contents = $1 })
    case .filters: visitor.animatable(layer, { $0.filters }, { $0.filters = $1 })
    case .masksToBounds: visitor.fixed(layer, { $0.masksToBounds })
    case .cornerCurve: visitor.fixed(layer, { $0.cornerCurve })
    case .shouldRasterize: visitor.fixed(layer, { $0.shouldRasterize })
    case .compositingFilter: visitor.fixed(layer, { $0.compositingFilter })
    case .isIsolated: visitor.fixed(layer, { $0.isIsolated })
    case .maskMode: visitor.fixed(layer, { $0.maskMode })
    case .keepsPixels: visitor.fixed(layer, { $0.keepsPixels })
    case .magnificationFilter: visitor.fixed(layer, { $0.magnificationFilter })
    case .contentsGravity: visitor.fixed(layer, { $0.contentsGravity })

    case .colors: visitor.animatable(gradient, { $0.colors }, { $0.colors = $1 })
    case .locations: visitor.animatable(gradient, { $0.locations }, { $0.locations = $1 })
    case .startPoint: visitor.animatable(gradient, { $0.startPoint }, { $0.startPoint = $1 })
    case .endPoint: visitor.animatable(gradient, { $0.endPoint }, { $0.endPoint = $1 })
    case .startAngle: visitor.animatable(gradient, { $0.startAngle }, { $0.startAngle = $1 })
    case .endAngle: visitor.animatable(gradient, { $0.endAngle }, { $0.endAngle = $1 })
    case .gradientTransform: visitor.animatable(gradient, { $0.gradientTransform }, { $0.gradientTransform = $1 })
    case .focalPoint: visitor.animatable(gradient, { $0.focalPoint }, { $0.focalPoint = $1 })
    case .focalRadius: visitor.animatable(gradient, { $0.focalRadius }, { $0.focalRadius = $1 })
    case .type: visitor.fixed(gradient, { $0.type })
    case .spread: visitor.fixed(gradient, { $0.spread })
    case .interpolation: visitor.fixed(gradient, { $0.interpolation })

    case .path: visitor.animatable(shape, { $0.path }, { $0.path = $1 })
    case .fillColor: visitor.animatable(shape, { $0.fillColor }, { $0.fillColor = $1 })
    case .fillGradient: visitor.animatable(shape, { $0.fillGradient }, { $0.fillGradient = $1 })
    case .strokeColor: visitor.animatable(shape, { $0.strokeColor }, { $0.strokeColor = $1 })
    case .strokeGradient: visitor.animatable(shape, { $0.strokeGradient }, { $0.strokeGradient = $1 })
    case .strokeStart: visitor.animatable(shape, { $0.strokeStart }, { $0.strokeStart = $1 })
    case .strokeEnd: visitor.animatable(shape, { $0.strokeEnd }, { $0.strokeEnd = $1 })
    case .lineWidth: visitor.animatable(shape, { $0.lineWidth }, { $0.lineWidth = $1 })
    case .miterLimit: visitor.animatable(shape, { $0.miterLimit }, { $0.miterLimit = $1 })
    case .lineDashPhase: visitor.animatable(shape, { $0.lineDashPhase }, { $0.lineDashPhase = $1 })
    case .lineDashPattern: visitor.animatable(shape, { $0.lineDashPattern }, { $0.lineDashPattern = $1 })
    case .fillRule: visitor.fixed(shape, { $0.fillRule })
    case .lineCap: visitor.fixed(shape, { $0.lineCap })
    case .lineJoin: visitor.fixed(shape, { $0.lineJoin })

    case .fontSize: visitor.animatable(text, { $0.fontSize }, { $0.fontSize = $1 })
    case .foregroundColor: visitor.animatable(text, { $0.foregroundColor }, { $0.foregroundColor = $1 })
    case .letterSpacing: visitor.animatable(text, { $0.letterSpacing }, { $0.letterSpacing = $1 })
    case .lineHeight: visitor.animatable(text, { $0.lineHeight }, { $0.lineHeight = $1 })
    case .fontWeight: visitor.animatable(text, { $0.fontWeight }, { $0.fontWeight = $1 })
    case .string: visitor.fixed(text, { $0.string })
    case .alignmentMode: visitor.fixed(text, { $0.alignmentMode })
    case .verticalAlignment: visitor.fixed(text, { $0.verticalAlignment })
    case .isWrapped: visitor.fixed(text, { $0.isWrapped })
    case .truncationMode: visitor.fixed(text, { $0.truncationMode })
    case .usesTabularDigits: visitor.fixed(text, { $0.usesTabularDigits })
    case .fontVariations: visitor.fixed(text, { $0.fontVariations })
    case .writingDirection: visitor.fixed(text, { $0.writingDirection })
    case .scrolls: visitor.fixed(text, { $0.scrolls })
    case .scrollSpeed: visitor.fixed(text, { $0.scrollSpeed })

    case .instanceTransform: visitor.animatable(replicator, { $0.instanceTransform }, { $0.instanceTransform = $1 })
    case .instanceColor: visitor.animatable(replicator, { $0.instanceColor }, { $0.instanceColor = $1 })
    case .instanceRedOffset: visitor.animatable(replicator, { $0.instanceRedOffset }, { $0.instanceRedOffset = $1 })
    case .instanceGreenOffset:
      visitor.animatable(replicator, { $0.instanceGreenOffset }, { $0.instanceGreenOffset = $1 })
    case .instanceBlueOffset: visitor.animatable(replicator, { $0.instanceBlueOffset }, { $0.instanceBlueOffset = $1 })
    case .instanceAlphaOffset:
      visitor.animatable(replicator, { $0.instanceAlphaOffset }, { $0.instanceAlphaOffset = $1 })
    case .instanceCount: visitor.fixed(replicator, { $0.instanceCount })
    case .instanceDelay: visitor.fixed(replicator, { $0.instanceDelay })
    }
  }

  /// Compares the cases' numbers, because the synthesised operator would compare their names.
  @inline(__always) package static func == (a: BuiltInProperty, b: BuiltInProperty) -> Bool {
    unsafeBitCast(a, to: UInt8.self) == unsafeBitCast(b, to: UInt8.self)
  }
}

/// Something to do with one row of `BuiltInProperty`'s table. `owner` is nil for a layer that lacks the property.
package protocol PropertyVisitor {
  /// Visits a property that animations can change.
  mutating func animatable<Owner, Value: BuiltInValue>(
    _ owner: Owner?, _ get: (Owner) -> Value, _ set: (Owner, Value) -> Void)

  /// Visits a property that animations cannot change.
  mutating func fixed<Owner, Value>(_ owner: Owner?, _ get: (Owner) -> Value)
}

extension PropertyVisitor {
  package mutating func fixed<Owner, Value>(_ owner: Owner?, _ get: (Owner) -> Value) {}
}
