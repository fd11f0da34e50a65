/// Builds the tree of presented layers.
extension Layer {
  /// Gives this layer's presented layer its children and mask. A replicator rebuilds everything below it.
  final func restructure(in tree: LayerTree) {
    guard let presented = membership.presented else { return }
    if asReplicator != nil {
      forEachInSubtree { layer in
        layer.discardCopies()
        layer.schedule(.display)
      }
      replicateChildren(into: presented, delay: 0, isCopy: false, in: tree)
    } else {
      let children = shownSublayers.compactMap { $0.membership.presented }
      let mask = mask?.membership.presented
      if mask === presented.mask && children.elementsEqual(presented.children, by: ===) { return }
      (presented.children, presented.mask) = (children, mask)
    }
    tree.presentation.noteChange(of: presented)
  }

  private var shownSublayers: [Layer] { sublayers(orderedBy: { $0.membership.shownZPosition }) }

  /// The recursion ends at `Presentation.maximumDepth`, below which layers have no presented layer.
  private func replicateChildren(into parent: PresentedLayer, delay: Nanoseconds, isCopy: Bool, in tree: LayerTree) {
    parent.mask = mask?.replica(delay: delay, isCopy: isCopy, in: tree)
    let sublayers = shownSublayers
    guard let replicator = asReplicator else {
      parent.children = sublayers.compactMap { $0.replica(delay: delay, isCopy: isCopy, in: tree) }
      return
    }
    let step = Nanoseconds(saturatingSeconds: replicator.instanceDelay)
    var instances: [PresentedLayer] = []
    var delay = delay
    while instances.count < replicator.instanceCount {
      let instance = PresentedLayer()
      instance.children = sublayers.compactMap {
        $0.replica(delay: delay, isCopy: isCopy || !instances.isEmpty, in: tree)
      }
      if instance.children.isEmpty { break }
      instances.append(instance)
      delay = delay.plus(step)
    }
    parent.children = instances
  }

  private func replica(delay outerDelay: Nanoseconds, isCopy: Bool, in tree: LayerTree) -> PresentedLayer? {
    guard membership.presented != nil else { return nil }
    if isCopy && tree.layerCount + tree.copyCount >= ReplicatorLayer.maximumLayerCount { return nil }
    let replica = PresentedLayer()
    let delay = outerDelay.scaled(by: speed)
    if isCopy {
      tree.copyCount += 1
      membership.copies.append((replica, delay))
      membership.longestDelay = max(membership.longestDelay, delay)
    } else {
      membership.presented = replica
    }
    replicateChildren(into: replica, delay: delay, isCopy: isCopy, in: tree)
    return replica
  }
}
