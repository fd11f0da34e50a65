/// What a layer knows about its place in a tree. It is reset when the layer leaves.
struct Membership {
  /// The tree clears this before it goes away.
  unowned(unsafe) var tree: LayerTree?
  /// The outermost replicator among this layer and its ancestors.
  unowned(unsafe) var replicator: Layer?
  var depth = 0
  var clock = LayerClock()
  /// What the compositor sees of the layer. It is nil for a layer that lies too deep to be drawn.
  var presented: PresentedLayer?
  /// The further presented layers that replicators have made, each with how far its time lags.
  var copies: [(presented: PresentedLayer, delay: Nanoseconds)] = []
  var longestDelay: Nanoseconds = 0
  /// The tree's `visibilityRevision` when `hasInvisibleAncestor` was found.
  var ancestryRevision: Int64 = -1
  /// The frame that `visitCount` counts in.
  var visitedFrame: Int64 = -1
  /// How many times the tree has worked on this layer during one `advance`.
  var visitCount: UInt8 = 0
  var hasInvisibleAncestor = false
  /// Whether the layer, in all its copies, was hidden or transparent when it was last presented.
  var isInvisible = false
  /// Whether its model values then made it hidden or transparent, whatever its animations did.
  var isConcealed = false
  /// Whether a frame has shown the layer. Until then its changes are not animated.
  var isCommitted = false
  /// Whether `presented` stands in its place under the superlayer's. Layers within a replicator do not use this.
  var isAttached = false
}

/// What a tree has to do for a layer before the next frame.
struct Work: OptionSet {
  let rawValue: UInt8

  static var layout: Work { Work(rawValue: 1) }
  /// Put the presented layer in its place, and rebuild a replicator's copies.
  static var structure: Work { Work(rawValue: 2) }
  /// Commit the layer's changes and evaluate its presentation.
  static var display: Work { Work(rawValue: 4) }
}

extension Layer {
  /// The tree that this layer is part of.
  public final var tree: LayerTree? { membership.tree }

  final func schedule(_ work: Work) {
    guard !pendingWork.contains(work) else { return }
    pendingWork.insert(work)
    tree?.enqueue(self, for: work)
  }

  /// Enters this layer and its descendants in `tree`, or brings them up to date after a move within it.
  final func join(_ tree: LayerTree) {
    forEachInSubtree { layer in
      if layer.tree == nil { tree.layerCount += 1 }
      layer.discardCopies()
      layer.membership.tree = tree
      let parent = layer.superlayer
      layer.membership.depth = parent.map { $0.membership.depth + 1 } ?? 0
      layer.membership.replicator = parent?.membership.replicator ?? layer.asReplicator
      layer.membership.ancestryRevision = -1
      layer.membership.isAttached = false
      // New presented layers spare the compositor from following one to another parent or another tree.
      let isDrawn = layer.membership.depth < Presentation.maximumDepth
      layer.membership.presented = parent == nil ? tree.presentation.root : isDrawn ? PresentedLayer() : nil
      layer.updateClock()
      layer.pendingWork = []
      layer.setNeedsLayout()
      layer.schedule(.display)
      layer.setNeedsRestructuring()
      layer.adaptToScreen()
      layer.forgetMeasurements()
      layer.handOverCallbacks(to: tree)
    }
  }

  /// Takes this layer and its descendants out of their tree, if they are in one.
  final func leaveTree() {
    guard let tree else { return }
    forEachInSubtree { $0.leave(tree) }
  }

  /// Takes this layer alone out of `tree`, which is nil when it is being freed, along with the callbacks that it would
  /// have delivered.
  final func leave(_ tree: LayerTree?) {
    tree?.layerCount -= 1
    tree?.copyCount -= membership.copies.count
    if let playback { tree?.unlist(playback) }
    stopAnimations(reportingTo: tree)
    membership = Membership()
    values.committed.removeAll()
    values.shown.removeAll()
  }

  final func discardCopies() {
    tree?.copyCount -= membership.copies.count
    membership.copies = []
    membership.longestDelay = 0
  }

  /// Follows a change to `speed`, `timeOffset` or `beginTime`, or to the superlayer's `sublayerTiming`.
  final func retime() {
    guard let tree else { return }
    forEachInSubtree { layer in
      layer.updateClock()
      guard let playback = layer.playback, !playback.isEmpty else { return }
      // Remapped time jumps in every frame, and the layers that are out of sight should not pay for that.
      if tree.isAdvancing && playback.animations.isEmpty && layer.hasInvisibleAncestor(in: tree) {
        playback.nextChange = tree.time
        tree.list(layer, playback)
      } else {
        layer.schedule(.display)
      }
    }
  }

  private func updateClock() {
    var outer = superlayer?.membership.clock ?? LayerClock()
    if let playback = superlayer?.playback, superlayer?.mask !== self {
      outer = outer.nesting(playback.presentSublayerTiming)
    }
    membership.clock = outer.nesting(timing)
  }
}
