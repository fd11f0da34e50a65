import VitrineModel

/// Turns a layer's geometry keys into either a frame in pixels or a `Placement`, which the model's layout resolves.
final class GeometryDraft: Draft {
  var anchorPoint = Point(x: 0.5, y: 0.5)
  var bounds: Rect?
  /// In the order x, y, width, height.
  var frame: [Length]?
  /// In the order x, y.
  var position: [Length]?
  var diameter: Double?
  /// What the keys from `width` to `flex` do to the placement, after `frame` and `position` have had their say.
  var placementEdits: [(inout Placement) -> Void] = []
  /// How many of `width` and `height` are given.
  var givenSides = 0
  var givesFlex = false
  var autoresizingMask: AutoresizingMask = []

  // The compiler adds these, for keys with the traits `needsSize`, `pins` and `stretches`.
  var needsSize = false
  var isPinned = false
  /// The parent's size as the file gives it, from which `autoresizingMask` stretches the frame.
  var parentSize = Size.zero

  /// How high a layer that is `isThinInStack` is there, in pixels.
  private static var thinHeight: Length { 8 }

  override func finish(at site: Site) -> Setter {
    let anchorPoint = anchorPoint
    if site.isArranged { return .layer { (layer: Layer, _) in layer.anchorPoint = anchorPoint } }
    if site.role == .root {
      return .layer(isFixed: false) { (layer: Layer, metrics) in
        let screen = Rect(origin: .zero, size: metrics.useScreen().output)
        layer.take(self.outcome(at: site, startingFrom: screen).manual)
      }
    }
    let (manual, placement) = outcome(at: site, startingFrom: .zero)
    if let placement { return Self.placing(by: placement, manual) }
    guard !autoresizingMask.isEmpty, !site.hasStackParent, site.role != .mask else {
      return .layer { (layer: Layer, _) in layer.take(manual) }
    }
    return .layer(isFixed: false) { [autoresizingMask, parentSize] (layer: Layer, metrics) in
      let size = Size(width: metrics.length(of: .parentWidth), height: metrics.length(of: .parentHeight))
      layer.take(size == parentSize ? manual : manual.stretched(by: autoresizingMask, from: parentSize, to: size))
    }
  }

  /// The size that the keys give a layer before any layout, if it was made with the frame `start`.
  func size(at site: Site, startingFrom start: Rect) -> Size {
    outcome(at: site, startingFrom: start).manual.bounds.size
  }

  private static func placing(by placement: Placement, _ manual: ManualGeometry) -> Setter {
    // Most layers of a stack have no geometry keys, and their setters then need no memory.
    if placement == Placement() && manual == ManualGeometry() {
      return .layer { (layer: Layer, _) in layer.take(Placement(), ManualGeometry()) }
    }
    return .layer { (layer: Layer, _) in layer.take(placement, manual) }
  }

  private func outcome(at site: Site, startingFrom start: Rect) -> (manual: ManualGeometry, placement: Placement?) {
    var manual = ManualGeometry(
      anchorPoint: anchorPoint, bounds: bounds ?? start, position: start.center, isPinned: isPinned)
    var placement = startingPlacement(at: site)
    if let frame { apply(frame: frame, to: &manual, &placement) }
    if let position { apply(position: position, to: &manual, &placement, at: site) }
    if placement != nil { for edit in placementEdits { edit(&placement!) } }
    if let diameter {
      manual.bounds.size = Size(width: diameter, height: diameter)
      placement?.width = Length(pixels: diameter)
      placement?.height = Length(pixels: diameter)
    }
    // A stack would give such a member the size of its content, unless it is told otherwise.
    if placement == nil && site.isInStack && !isPinned && (needsSize || site.traits.contains(.hasOwnSize)) {
      placement = Placement(size: manual.bounds.size)
    }
    return (manual, placement)
  }

  /// Nil for a layer whose keys give its frame by hand.
  private func startingPlacement(at site: Site) -> Placement? {
    guard site.role != .root else { return nil }
    let canBePoint = site.traits.contains(.canBePoint) && !needsSize
    let isByHand = frame != nil || bounds != nil || (canBePoint && position != nil)
    if isByHand && placementEdits.isEmpty { return site.traits.contains(.isAlwaysPlaced) ? Placement() : nil }
    // A round widget with no side given may fill the room, since it draws nothing outside its circle.
    let isSquare =
      site.traits.contains(.isSquare) ? givenSides < 2 : site.traits.contains(.isRound) && givenSides == 1 && !givesFlex
    let isThin = site.traits.contains(.isThinInStack) && site.hasStackParent
    return Placement(height: isThin ? Self.thinHeight : nil, aspectRatio: isSquare && !isByHand ? 1 : nil)
  }

  /// A frame in pixels is taken as it is, fractions included. Shares of the parent need a placement.
  private func apply(frame: [Length], to manual: inout ManualGeometry, _ placement: inout Placement?) {
    guard placement != nil || frame.contains(where: { $0.parentShare != 0 }) else {
      manual.frame = Rect(x: frame[0].pixels, y: frame[1].pixels, width: frame[2].pixels, height: frame[3].pixels)
      return
    }
    placement = .frame(x: frame[0], y: frame[1], width: frame[2], height: frame[3])
  }

  private func apply(
    position: [Length], to manual: inout ManualGeometry, _ placement: inout Placement?, at site: Site
  ) {
    guard placement != nil || position.contains(where: { $0.parentShare != 0 }) else {
      manual.position = Point(x: position[0].pixels, y: position[1].pixels)
      return
    }
    let keepsSize = manual.bounds.size != .zero || site.traits.contains(.drawsFromOrigin)
    var rule = placement ?? (keepsSize ? Placement(size: manual.bounds.size) : Placement())
    // Aligning by the anchor puts it at that share of the parent, from where it is moved to the position.
    rule.alignment = Alignment(x: anchorPoint.x, y: anchorPoint.y)
    rule.x = position[0] - Length(parentShare: anchorPoint.x)
    rule.y = position[1] - Length(parentShare: anchorPoint.y)
    placement = rule
  }
}

/// A layer's geometry in pixels, in which its parent has no say.
private struct ManualGeometry: Equatable {
  var anchorPoint = Point(x: 0.5, y: 0.5)
  var bounds = Rect.zero
  var position = Point.zero
  var isPinned = false

  /// As it would be with no transform.
  var frame: Rect {
    get { Rect(origin: position - anchorOffset, size: bounds.size) }
    set {
      bounds.size = newValue.size
      position = newValue.origin + anchorOffset
    }
  }

  private var anchorOffset: Point {
    Point(x: anchorPoint.x * bounds.size.width, y: anchorPoint.y * bounds.size.height)
  }

  func stretched(by mask: AutoresizingMask, from old: Size, to new: Size) -> ManualGeometry {
    var stretched = self
    stretched.frame = mask.resizing(frame, from: old, to: new)
    return stretched.frame.isFinite ? stretched : self
  }
}

extension Placement {
  fileprivate init(size: Size) { self.init(width: Length(pixels: size.width), height: Length(pixels: size.height)) }
}

extension Layer {
  fileprivate func take(_ manual: ManualGeometry) {
    if bounds.origin != manual.bounds.origin { setNeedsLayout() }
    isPinned = manual.isPinned
    placement = nil
    anchorPoint = manual.anchorPoint
    bounds = manual.bounds
    position = manual.position
    // A stack has the last word on where its members stand.
    guard superlayer?.isStack == true else { return }
    invalidatePreferredSize()
    easeNextPlacement()
  }

  /// Layout sets the size and the position, so `manual` gives only the rest.
  fileprivate func take(_ rule: Placement, _ manual: ManualGeometry) {
    if bounds.origin != manual.bounds.origin { setNeedsLayout() }
    bounds.origin = manual.bounds.origin
    guard rule != placement || anchorPoint != manual.anchorPoint || isPinned != manual.isPinned else { return }
    isPinned = manual.isPinned
    placement = rule
    anchorPoint = manual.anchorPoint
    invalidatePreferredSize()
    easeNextPlacement()
  }
}
