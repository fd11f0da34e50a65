/// Evaluates a layer's presentation and writes it to its presented layers.
extension Layer {
  final func present(in tree: LayerTree) {
    let now = membership.clock.localTime(tree.time)
    if !playback.animations.isEmpty { commitAnimations(at: now, in: tree) }
    committedValues.removeAll()
    membership.isCommitted = true

    var stillness = Stillness.forever
    var isConcealed = true
    func present(_ presented: PresentedLayer?, at time: Nanoseconds) {
      let sampled = sampleAnimations(at: time)
      let isVisible = showSampledValues(in: presented, of: tree.presentation)
      stillness = stillness.intersection(sampled[isVisible ? .none : isHidden ? .hidden : .invisible])
      isConcealed = isConcealed && !isVisible
    }
    let zPosition = membership.shownZPosition
    for copy in membership.copies { present(copy.presented, at: now.plus(-copy.delay)) }
    // The original comes last, so that `shownValues` are left as its values.
    present(membership.presented, at: now)

    guard self.tree === tree else { return }
    if membership.shownZPosition != zPosition { superlayer?.setNeedsRestructuring() }
    if membership.isConcealed != isConcealed {
      membership.isConcealed = isConcealed
      if hasChildren { tree.concealmentRevision += 1 }
    }
    planWaking(after: stillness, from: now, in: tree)
  }

  /// Whether a hidden or transparent ancestor keeps this layer off the screen.
  final func hasConcealedAncestor(in tree: LayerTree) -> Bool {
    if membership.ancestry.revision != tree.concealmentRevision {
      var ancestor = superlayer
      let isTooDeep = membership.presented == nil
      while !isTooDeep, let visible = ancestor, !visible.membership.isConcealed { ancestor = visible.superlayer }
      membership.ancestry = (ancestor != nil, tree.concealmentRevision)
    }
    return membership.ancestry.isConcealed
  }

  /// Frames skip the animations of layers that cannot be seen, so their presentation values are found on demand.
  final func catchUpIfConcealed() {
    guard let tree, !playback.animations.isEmpty, membership.isConcealed || hasConcealedAncestor(in: tree) else {
      return
    }
    _ = sampleAnimations(at: membership.clock.localTime(tree.time))
  }

  /// Lends the stored properties to the presentation values for as long as it takes to draw from them. So no layer
  /// stores its properties twice, and `display()` can use the ordinary accessors. Returns whether the layer is visible.
  private func showSampledValues(in presented: PresentedLayer?, of presentation: Presentation) -> Bool {
    guard let presented else { return false }
    exchangeShownValues()
    writeMode = .presentation
    display()
    write(to: presented, of: presentation)
    membership.shownZPosition = zPosition.isNaN ? 0 : zPosition
    writeMode = .model
    exchangeShownValues()
    return !presented.style.isHidden && presented.style.opacity > 0
  }

  private func exchangeShownValues() {
    for index in shownValues.entries.indices {
      let (key, value) = shownValues.entries[index]
      shownValues.entries[index].value = exchangeSilently(key, for: value) ?? value
    }
  }

  private func write(to presented: PresentedLayer, of presentation: Presentation) {
    var hasChanged = false
    func update<Value: Equatable>(_ target: inout Value, to value: Value) {
      guard target != value else { return }
      target = value
      hasChanged = true
    }
    update(&presented.style, to: presentedStyle)
    update(&presented.content, to: presentedContent())
    update(&presented.shadowPath, to: shadowPath)
    let picture = contents.map {
      PresentedLayer.Picture(image: $0, rect: contentsGravity.rect(for: $0.size, in: bounds))
    }
    update(&presented.picture, to: picture)
    if hasChanged { presentation.noteChange(of: presented) }
    asReplicator?.showInstances(presented.children, in: presentation)
  }

  private var presentedStyle: PresentedLayer.Style {
    var style = PresentedLayer.Style()
    style.bounds = bounds
    style.toParent = transformToSuperlayer
    style.opacity = opacity.clamped(to: 0...1)
    style.isHidden = isHidden
    style.masksToBounds = masksToBounds
    style.shouldRasterize = shouldRasterize
    style.cornerCurve = cornerCurve
    style.cornerRadius = cornerRadius
    style.backgroundColor = backgroundColor ?? .clear
    style.borderWidth = borderWidth
    style.borderColor = borderColor ?? .clear
    style.shadowColor = shadowColor ?? .clear
    style.shadowOpacity = shadowOpacity.clamped(to: 0...1)
    style.shadowOffset = shadowOffset
    style.shadowRadius = shadowRadius
    return style
  }
}
