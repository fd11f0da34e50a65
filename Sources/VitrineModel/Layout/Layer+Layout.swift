/// A layer's bookkeeping for layout.
struct LayoutState {
  /// Whether any sublayer has had each kind of rule. Layers with none never look through their sublayers.
  var hasPlacedSublayers = false
  var hasAutoresizingSublayers = false
  var isLayingOut = false
  /// How many layers further up are measuring or resizing this one at the moment.
  var nesting = 0
  /// The animation of the last change of size, which the layout that follows from it shares.
  var animation: (duration: Double, curve: TimingFunction)?
}

extension Layer {
  /// Asks for `layoutSublayers()` to run before the next frame.
  public final func setNeedsLayout() {
    if !layoutState.isLayingOut { schedule(.layout) }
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
      guard let parent = layer.superlayer, parent.isStack || layer.placement != nil else { return }
      parent.setNeedsLayout()
      guard parent.isStack else { return }
      layer = parent
    }
  }

  /// Follows a change to the sublayers, or to how they are arranged.
  final func invalidateArrangement() {
    setNeedsLayout()
    if isStack { invalidatePreferredSize() }
  }

  final func noteLayoutRulesInSuperlayer() {
    if placement != nil { superlayer?.layoutState.hasPlacedSublayers = true }
    if !autoresizingMask.isEmpty { superlayer?.layoutState.hasAutoresizingSublayers = true }
  }

  /// The root's shorter side.
  final var screenSide: Double { tree.map { min($0.root.bounds.width, $0.root.bounds.height) } ?? 0 }

  final func performLayout() {
    guard !layoutState.isLayingOut, membership.depth < Presentation.maximumDepth else { return }
    let animation = layoutState.animation
    (layoutState.isLayingOut, layoutState.animation) = (true, nil)
    if let animation {
      transaction(duration: animation.duration, timingFunction: animation.curve, disableActions: false) {
        layoutSublayers()
      }
    } else {
      layoutSublayers()
    }
    layoutState.isLayingOut = false
  }

  final func didResize(from old: Size) {
    layoutState.animation = allowsActions ? tree.map { ($0.settings.duration, $0.settings.timingFunction) } : nil
    setNeedsLayout()
    if let parent = superlayer {
      if parent.isStack && placement == nil && !parent.layoutState.isLayingOut { invalidatePreferredSize() }
    } else if tree != nil {
      forEachInSubtree { layer in
        layer.adaptToScreen()
        if layer.isStack || layer.layoutState.hasPlacedSublayers { layer.setNeedsLayout() }
      }
    }
    guard layoutState.hasAutoresizingSublayers, !isStack else { return }
    for layer in sublayerSequence where !layer.autoresizingMask.isEmpty && layer.placement == nil {
      let frame = layer.autoresizingMask.resizing(layer.untransformedFrame, from: old, to: bounds.size)
      if frame.isFinite { _ = layer.nested(at: layoutState.nesting + 1) { layer.untransformedFrame = frame } }
    }
  }

  /// Runs a step of a recursive layout, unless it is too deep to be drawn. That bounds the stack.
  final func nested<Result>(at nesting: Int, _ step: () -> Result?) -> Result? {
    guard nesting < Presentation.maximumDepth else { return nil }
    layoutState.nesting = nesting
    defer { layoutState.nesting = 0 }
    return step()
  }

  final func placeSublayers() {
    guard layoutState.hasPlacedSublayers else { return }
    let room = Room(in: self, size: untransformedFrame.size)
    for layer in sublayerSequence { layer.applyPlacement(in: room) }
    placeMask(in: room)
  }

  final func placeMask(in room: Room) { mask?.applyPlacement(in: room) }

  private func applyPlacement(in room: Room) {
    guard placement != nil else { return }
    room.place(self, size: room.measure(self, offer: room.rect.size), in: room.rect, alignment: .center)
  }
}
