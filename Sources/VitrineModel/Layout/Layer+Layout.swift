// Layout is lazy. A change marks the layers that have to place their sublayers, and the tree lets them do so before
// the next frame, parents first. A stack arranges all of its members again; any other layer places only the sublayers
// that have changed, unless its own room has.

extension Layer {
  /// Asks for `layoutSublayers()` to run before the next frame.
  public final func setNeedsLayout() {
    guard !layoutState.isLayingOut else { return }
    layoutState.details?.sublayersToPlace = nil
    schedule(.layout)
  }

  /// Runs the layout that is pending in this layer and its descendants now, in the current transaction.
  public final func layoutIfNeeded() {
    forEachInSubtree { layer in
      if layer.pendingWork.remove(.layout) != nil { layer.performLayout() }
    }
  }

  /// Tells the layers that place this one that `preferredSize(fitting:)` has a new answer.
  public final func invalidatePreferredSize() {
    var layer = self
    for _ in 0..<Presentation.maximumDepth {
      layer.forgetMeasurements()
      guard let parent = layer.superlayer, parent.isStack || layer.placement != nil else { return }
      guard parent.isStack else { return parent.setNeedsLayout(placing: layer) }
      parent.setNeedsLayout()
      layer = parent
    }
  }

  /// Whether a stack leaves this layer out of its run, so that it stands where it would in any other layer.
  package final var isPinned: Bool {
    get { layoutState.isPinned }
    set {
      guard newValue != isPinned else { return }
      layoutState.isPinned = newValue
      invalidatePreferredSize()
    }
  }

  /// Has the next layout move this layer, and the siblings that make way for it, as the current transaction would.
  /// Otherwise layout is not animated, since it runs outside any transaction.
  package final func easeNextPlacement() {
    guard membership.isCommitted, let parent = superlayer, let easing = transactionEasing else { return }
    layoutState.makeDetails().placementEasing = easing
    parent.layoutState.makeDetails().sublayerEasing = easing
  }

  /// Follows a change to how the sublayers are arranged.
  final func invalidateArrangement() {
    setNeedsLayout()
    if isStack { invalidatePreferredSize() }
  }

  /// Follows the coming or going of a sublayer.
  final func sublayersDidChange() {
    if isStack { invalidateArrangement() } else { setNeedsLayout(placing: nil) }
  }

  final func noteLayoutRulesInSuperlayer() {
    guard let parent = superlayer else { return }
    if !autoresizingMask.isEmpty { parent.layoutState.hasAutoresizingSublayers = true }
    guard placement != nil else { return }
    parent.layoutState.hasPlacedSublayers = true
    if !parent.isStack { parent.setNeedsLayout(placing: self) }
  }

  /// The root's shorter side.
  final var screenSide: Double { tree.map { min($0.root.bounds.width, $0.root.bounds.height) } ?? 0 }

  final func performLayout() {
    guard !layoutState.isLayingOut, membership.depth < Presentation.maximumDepth else { return }
    let easing = layoutState.details?.sublayerEasing
    layoutState.details?.sublayerEasing = nil
    layoutState.isLayingOut = true
    withEasing(easing) { layoutSublayers() }
    layoutState.isLayingOut = false
    layoutState.details?.sublayersToPlace = nil
  }

  final func didResize(from old: Size) {
    if allowsActions {
      layoutState.makeDetails().sublayerEasing = transactionEasing
    } else if superlayer?.layoutState.isLayingOut != true {
      layoutState.details?.sublayerEasing = nil
    }
    setNeedsLayout()
    if let parent = superlayer {
      if parent.isStack && placement == nil && !parent.layoutState.isLayingOut { invalidatePreferredSize() }
    } else if tree != nil {
      forEachInSubtree { layer in
        layer.adaptToScreen()
        layer.forgetMeasurements()
        if layer.isStack || layer.layoutState.hasPlacedSublayers { layer.setNeedsLayout() }
      }
    }
    autoresizeSublayers(from: old)
    followSizeRules()
  }

  /// Runs a step of a recursive layout, unless it is too deep to be drawn. That bounds the stack.
  final func nested<Result>(at nesting: Int16, _ step: () -> Result?) -> Result? {
    guard nesting < Presentation.maximumDepth else { return nil }
    layoutState.nesting = nesting
    defer { layoutState.nesting = 0 }
    return step()
  }

  final func placeSublayers() {
    guard layoutState.hasPlacedSublayers else { return }
    let room = Room(in: self, size: untransformedFrame.size)
    if layoutState.isLayingOut, let changed = layoutState.details?.sublayersToPlace {
      for layer in changed.values where layer.superlayer === self { room.applyPlacement(of: layer) }
    } else {
      for layer in sublayerSequence { room.applyPlacement(of: layer) }
      if let mask { room.applyPlacement(of: mask) }
    }
  }

  /// Makes `changes` with `easing`, or if that is nil in the current transaction.
  final func withEasing(_ easing: LayoutState.Easing?, _ changes: () -> Void) {
    guard let easing else { return changes() }
    transaction(duration: easing.duration, timingFunction: easing.curve, disableActions: easing.duration == 0, changes)
  }

  final var transactionEasing: LayoutState.Easing? {
    guard let settings = tree?.settings else { return nil }
    return LayoutState.Easing(
      duration: settings.disablesActions ? 0 : settings.duration, curve: settings.timingFunction)
  }

  /// Asks for a layout in which only `sublayer` has to be placed, besides whatever is pending.
  private func setNeedsLayout(placing sublayer: Layer?) {
    guard !layoutState.isLayingOut else { return }
    if !pendingWork.contains(.layout) {
      layoutState.makeDetails().sublayersToPlace = [:]
      schedule(.layout)
    }
    if let sublayer { layoutState.details?.sublayersToPlace?[ObjectIdentifier(sublayer)] = sublayer }
  }

  private func autoresizeSublayers(from old: Size) {
    guard layoutState.hasAutoresizingSublayers, !isStack else { return }
    for layer in sublayerSequence where !layer.autoresizingMask.isEmpty && layer.placement == nil {
      let frame = layer.autoresizingMask.resizing(layer.untransformedFrame, from: old, to: bounds.size)
      if frame.isFinite { _ = layer.nested(at: layoutState.nesting + 1) { layer.untransformedFrame = frame } }
    }
  }
}
