// Presenting commits a layer's changes, samples its animations, and writes the result to its presented layers.

extension Layer {
  /// Does the layer's `display` work for the tree's present time.
  final func present(in tree: LayerTree) {
    let now = localTime
    if hasAnimations { commitAnimations(at: now, in: tree) }
    values.committed.removeAll()
    membership.isCommitted = true

    var span = SteadySpan.forever
    var isInvisible = true
    func present(_ presented: PresentedLayer?, at time: Nanoseconds) {
      let spans = sampleAnimations(at: time)
      let state = showSampledValues(in: presented, of: tree.presentation)
      span = span.intersection(spans[state != .visible && isHidden ? .hidden : state])
      isInvisible = isInvisible && state != .visible
    }
    for copy in membership.copies { present(copy.presented, at: now.plus(-copy.delay)) }
    // The original comes last, so that `values.shown` is left with its values.
    present(membership.presented, at: now)

    // `display()` may have removed the layer.
    guard self.tree === tree else { return values.shown.removeAll() }
    // Model values count here, so that the moment is that of the change and not of the next frame of its fade.
    let isConcealed = isHidden || opacity <= 0 || visibility <= 0 || presence <= 0
    if membership.isConcealed != isConcealed {
      membership.isConcealed = isConcealed
      let appears = membership.isInvisible && !isConcealed
      forEachInSubtree { layer in
        layer.concealmentDidChange()
        if appears { layer.willAppear() }
      }
    }
    if membership.isInvisible != isInvisible {
      membership.isInvisible = isInvisible
      if hasChildren { tree.visibilityRevision += 1 }
    }
    planWaking(after: span, from: now, in: tree)
  }

  /// Whether a hidden or transparent ancestor, or lying too deep, keeps this layer off the screen.
  final func hasInvisibleAncestor(in tree: LayerTree) -> Bool {
    if membership.ancestryRevision != tree.visibilityRevision {
      var ancestor = superlayer
      let isTooDeep = membership.presented == nil
      while !isTooDeep, let visible = ancestor, !visible.membership.isInvisible { ancestor = visible.superlayer }
      membership.hasInvisibleAncestor = ancestor != nil
      membership.ancestryRevision = tree.visibilityRevision
    }
    return membership.hasInvisibleAncestor
  }

  /// Frames skip the animations of layers that cannot be seen, so their presentation values are found on demand.
  final func catchUpIfInvisible() {
    guard let tree, hasAnimations, membership.isInvisible || hasInvisibleAncestor(in: tree) else { return }
    _ = sampleAnimations(at: localTime)
  }

  private func showSampledValues(in presented: PresentedLayer?, of presentation: Presentation) -> VisibilityState {
    guard let presented else { return .transparent }
    var isFadedOut = false
    withPresentationValues {
      display()
      placeContentsLayer()
      write(to: presented, of: presentation)
      isFadedOut = visibility <= 0 || presence <= 0
    }
    return !presented.style.isHidden && presented.style.opacity > 0 ? .visible : isFadedOut ? .fadedOut : .transparent
  }

  /// Runs `body` while the properties read as their presentation values, which is what `display()` is promised.
  ///
  /// There is one rule. While `isPresenting`, the first assignment to an animatable property saves its model value in
  /// `values.displaced`, and has no other effect. Sampled values are assigned in that way, just as those of `display()`
  /// are. Afterwards, whatever displaced a model value is the presentation value, and the model value is put back.
  @inline(__always) private func withPresentationValues(_ body: () -> Void) {
    isPresenting = true
    for (key, sampled) in values.shown.entries { store(sampled, for: key) }
    values.shown.removeAll()

    body()

    for (key, model) in values.displaced.entries {
      if let shown = storedValue(of: key) { values.shown.entries.append((key, shown)) }
      store(model, for: key)
    }
    values.displaced.removeAll()
    isPresenting = false
  }

  /// It is read while the properties have their presentation values.
  private var motion: PresentedLayer.Motion {
    var motion = PresentedLayer.Motion.none
    for index in values.displaced.entries.indices where values.displaced.entries[index].key.movesOrFades {
      switch values.displaced.entries[index].value {
      case .rect(let model) where model.size != bounds.size: return .reshaping
      case .transform(let model) where !model.differsOnlyInTranslation(from: transform): return .reshaping
      default: motion = .moving
      }
    }
    return motion
  }

  private func write(to presented: PresentedLayer, of presentation: Presentation) {
    var hasChanged = false
    func update<Value: Equatable>(_ target: inout Value, to value: Value) {
      guard target != value else { return }
      target = value
      hasChanged = true
    }
    let content = presentedContent()
    var style = style
    if case .text(let text) = content, text.isClipped { style.masksToBounds = true }
    style.opacity = opacity.clamped(to: 0...1) * visibility.clamped(to: 0...1) * presence
    update(&presented.style, to: style)
    update(&presented.toParent, to: transformToSuperlayer)
    update(&presented.motion, to: motion)
    let oldTextInColor = presented.content.textInColor
    update(&presented.content, to: content)
    if case let text = presented.content.textInColor, text != oldTextInColor {
      presentation.showColorGlyphs(of: text, in: presented)
    }
    if hasChanged { presentation.noteChange(of: presented) }
    if presented.rank.zPosition != sortableZPosition && superlayer != nil {
      presentation.setZPosition(sortableZPosition, of: presented)
    }
    asReplicator?.showInstances(of: presented, in: presentation)
  }
}
