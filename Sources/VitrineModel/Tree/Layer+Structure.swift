// Keeps the tree of presented layers in the shape of the tree of layers.
//
// An edit to the layers shows only at the next frame, so it is done in two steps. Removing or moving a layer withdraws
// its presented layer, and adding or moving it schedules `structure` work. A frame detaches all that were withdrawn,
// and then attaches the others one by one, without visiting their siblings. Within a replicator, all is built again
// instead.

extension Layer {
  final func setNeedsRestructuring() { (membership.replicator ?? self).schedule(.structure) }

  /// Call this just before the layer leaves its place in its superlayer.
  final func withdrawPresentedLayer() {
    superlayer?.membership.replicator?.schedule(.structure)
    guard membership.isAttached, let presented = membership.presented else { return }
    membership.isAttached = false
    tree?.withdraw(presented)
  }

  /// Does the layer's `structure` work.
  final func restructure(in tree: LayerTree) {
    guard let presented = membership.presented else { return }
    if !membership.isAttached, let superlayer, superlayer.membership.replicator == nil,
      let parent = superlayer.membership.presented
    {
      if superlayer.mask === self {
        membership.isAttached = true
        tree.presentation.attach(presented, asMaskOf: parent)
      } else {
        attachWithNewNeighbours(to: parent, in: tree)
      }
    }
    if membership.replicator === self { rebuildInstances(of: presented, in: tree) }
  }

  /// Attaches this layer along with the unattached siblings next to it, so that they share one gap between labels.
  private func attachWithNewNeighbours(to parent: PresentedLayer, in tree: LayerTree) {
    var first = self
    while let previous = first.links.previous, !previous.membership.isAttached { first = previous }
    let run = Array(sequence(first: first) { $0.links.next }.prefix { !$0.membership.isAttached })
    for layer in run { layer.membership.isAttached = true }
    tree.workCount &+= SiblingMark(layer: first).labelRun(count: run.count)
    for layer in run {
      guard let presented = layer.membership.presented else { continue }
      presented.rank.zPosition = layer.sortableZPosition
      tree.presentation.attach(presented, to: parent)
      // An animation may give the layer another `zPosition` than its model's.
      layer.schedule(.display)
    }
  }

  // MARK: Replicators

  /// Makes new presented layers for all that lies below this, the outermost replicator.
  private func rebuildInstances(of presented: PresentedLayer, in tree: LayerTree) {
    forEachInSubtree { layer in
      layer.discardCopies()
      layer.schedule(.display)
    }
    for instance in presented.children { tree.presentation.detach(instance) }
    if let mask = presented.mask { tree.presentation.detach(mask) }
    var replication = Replication(tree: tree)
    replication.addChildren(of: self, to: presented, delay: 0, isCopy: false)
    tree.truncatedReplicators.removeAll { $0 === self }
    if replication.isTruncated { tree.truncatedReplicators.append(self) }
  }
}

/// An attached sublayer, as a member of the list of its attached siblings. Its label is kept in its presented layer.
private struct SiblingMark: OrderMark {
  let layer: Layer

  var label: Int64 {
    get { layer.membership.presented?.rank.label ?? 0 }
    nonmutating set { layer.membership.presented?.rank.label = newValue }
  }

  var previous: SiblingMark? { nearestAttached { $0.links.previous } }
  var next: SiblingMark? { nearestAttached { $0.links.next } }

  private func nearestAttached(by step: (Layer) -> Layer?) -> SiblingMark? {
    var sibling = step(layer)
    while let skipped = sibling, !skipped.membership.isAttached { sibling = step(skipped) }
    return sibling.map { SiblingMark(layer: $0) }
  }
}

/// One build of the presented layers below a replicator. Each instance is a presented layer that holds one presented
/// layer for each sublayer. Those of the first instance are the originals, and all others are copies.
private struct Replication {
  let tree: LayerTree
  /// Whether copies have been left out, for lack of room in the tree.
  var isTruncated = false

  /// The recursion ends at `Presentation.maximumDepth`, below which layers have no presented layer.
  mutating func addChildren(of layer: Layer, to parent: PresentedLayer, delay: Nanoseconds, isCopy: Bool) {
    if let mask = layer.mask, let replica = replica(of: mask, delay: delay, isCopy: isCopy) {
      tree.presentation.attach(replica, asMaskOf: parent)
    }
    guard let replicator = layer.asReplicator else {
      return addSublayers(of: layer, to: parent, delay: delay, isCopy: isCopy)
    }
    let step = Nanoseconds(saturatingSeconds: replicator.instanceDelay)
    var delay = delay
    for index in 0..<max(0, replicator.instanceCount) {
      let instance = PresentedLayer()
      addSublayers(of: layer, to: instance, delay: delay, isCopy: isCopy || index > 0)
      guard instance.hasChildren else { break }
      instance.rank.label = Int64(index)
      tree.presentation.attach(instance, to: parent)
      delay = delay.plus(step)
    }
  }

  private mutating func addSublayers(of layer: Layer, to parent: PresentedLayer, delay: Nanoseconds, isCopy: Bool) {
    for (index, sublayer) in layer.sublayerSequence.enumerated() {
      guard let replica = replica(of: sublayer, delay: delay, isCopy: isCopy) else { return }
      replica.rank = Rank(zPosition: sublayer.sortableZPosition, label: Int64(index))
      tree.presentation.attach(replica, to: parent)
    }
  }

  private mutating func replica(of layer: Layer, delay outerDelay: Nanoseconds, isCopy: Bool) -> PresentedLayer? {
    guard layer.membership.presented != nil else { return nil }
    if isCopy && !tree.hasRoomForCopies {
      isTruncated = true
      return nil
    }
    let replica = PresentedLayer()
    let delay = outerDelay.scaled(by: layer.speed)
    if isCopy {
      tree.copyCount += 1
      layer.membership.copies.append((replica, delay))
      layer.membership.longestDelay = max(layer.membership.longestDelay, delay)
    } else {
      layer.membership.presented = replica
    }
    addChildren(of: layer, to: replica, delay: delay, isCopy: isCopy)
    return replica
  }
}
