/// A layer's links. Siblings form a linked list, so that an edit costs the same however many there are.
struct Links {
  /// The superlayer, or the layer that this one masks. The parent clears it when it lets go.
  unowned(unsafe) var parent: Layer?
  unowned(unsafe) var previous: Layer?
  var next: Layer?
  var first: Layer?
  unowned(unsafe) var last: Layer?
  var mask: Layer?
  var count = 0
  /// The sublayers as an array, kept from when they were last asked for until the next edit.
  var listed: [Layer]?
}

/// Edits that would make a layer its own ancestor are ignored.
extension Layer {
  /// The layer that holds this one as a sublayer or as its mask.
  public final var superlayer: Layer? { links.parent }

  /// The sublayers, back to front.
  public final var sublayers: [Layer] {
    get {
      let listed = links.listed ?? Array(sublayerSequence)
      links.listed = listed
      return listed
    }
    set {
      // Sublayers that are already in order are not touched. The unwanted ones go last, so that a wanted layer inside
      // one of them keeps its animations.
      let wanted = Set(newValue.map { ObjectIdentifier($0) })
      let unwanted = sublayerSequence.filter { !wanted.contains(ObjectIdentifier($0)) }
      var previous: Layer?
      for layer in newValue where layer !== previous && canAdopt(layer) {
        var next = previous.map { $0.links.next } ?? links.first
        while let skipped = next, !wanted.contains(ObjectIdentifier(skipped)) {
          previous = skipped
          next = skipped.links.next
        }
        insert(layer, after: previous)
        previous = layer
      }
      for layer in unwanted { layer.removeFromSuperlayer() }
    }
  }

  /// A layer whose alpha decides how much of this one shows. It is placed like a sublayer, and stops being one.
  public final var mask: Layer? {
    get { links.mask }
    set {
      guard newValue !== links.mask, newValue.map({ canAdopt($0) }) ?? true else { return }
      newValue?.unlink()
      let old = links.mask
      old?.unlink()
      links.mask = newValue
      if let newValue { adopt(newValue) }
      old?.leaveTree()
    }
  }

  /// Puts `layer` in front of the other sublayers, taking it from its superlayer.
  public final func addSublayer(_ layer: Layer) { insert(layer, after: links.last) }

  /// Puts `layer` at `index` among the sublayers, or at the nearer end if that is out of range.
  public final func insertSublayer(_ layer: Layer, at index: Int) {
    // The index counts the other sublayers, and the search starts from the nearer end.
    let otherCount = links.count - (ownSublayer(layer) == nil ? 0 : 1)
    guard index > 0, otherCount > 0, let first = links.first, let last = links.last else {
      return insert(layer, after: nil)
    }
    let isNearFront = index > otherCount / 2
    let others = sequence(first: isNearFront ? last : first) { isNearFront ? $0.links.previous : $0.links.next }
    let steps = isNearFront ? max(0, otherCount - index) : index - 1
    insert(layer, after: others.lazy.filter { $0 !== layer }.dropFirst(steps).first { _ in true })
  }

  /// Puts `layer` just behind `sibling`, or at the back if that is not a sublayer.
  public final func insertSublayer(_ layer: Layer, below sibling: Layer?) {
    if layer !== sibling { insert(layer, after: ownSublayer(sibling)?.links.previous) }
  }

  /// Puts `layer` just in front of `sibling`, or at the front if that is not a sublayer.
  public final func insertSublayer(_ layer: Layer, above sibling: Layer?) {
    if layer !== sibling { insert(layer, after: ownSublayer(sibling) ?? links.last) }
  }

  /// Puts `replacement` in the place of `layer`, if that is a sublayer.
  public final func replaceSublayer(_ layer: Layer, with replacement: Layer) {
    guard ownSublayer(layer) != nil, layer !== replacement, canAdopt(replacement) else { return }
    insertSublayer(replacement, above: layer)
    layer.removeFromSuperlayer()
  }

  /// Takes the layer out of its tree. Its animations stop, and are removed unless `isRemovedOnCompletion` is false.
  public final func removeFromSuperlayer() {
    guard superlayer != nil else { return }
    unlink()
    leaveTree()
  }

  final var sublayerSequence: UnfoldSequence<Layer, Layer?> {
    sequence(state: links.first) { cursor in
      defer { cursor = cursor?.links.next }
      return cursor
    }
  }

  /// `zPosition` as a number that can be sorted by.
  final var sortableZPosition: Double { zPosition.isNaN ? 0 : zPosition }

  /// Visits this layer and then its descendants, masks included, parents first and without recursion.
  final func forEachInSubtree(_ visit: (Layer) -> Void) {
    visit(self)
    guard hasChildren else { return }
    var queue = [self]
    var index = 0
    while index < queue.count {
      let parent = queue[index]
      if index > 0 { visit(parent) }
      queue.append(contentsOf: parent.sublayerSequence)
      if let mask = parent.mask { queue.append(mask) }
      index += 1
    }
  }

  final var hasChildren: Bool { links.first != nil || links.mask != nil }

  /// Frees the layers that only this one holds, in a loop: nested deinitialisers would overflow the stack.
  final func releaseDescendants() {
    var orphans: [Layer] = []
    disownChildren(into: &orphans)
    while var orphan = orphans.popLast() {
      if isKnownUniquelyReferenced(&orphan) { orphan.disownChildren(into: &orphans) }
    }
  }

  private func disownChildren(into orphans: inout [Layer]) {
    let start = orphans.count
    orphans.append(contentsOf: sublayerSequence)
    if let mask { orphans.append(mask) }
    for child in orphans[start...] {
      child.links.parent = nil
      child.links.previous = nil
      child.links.next = nil
    }
    links.last = nil
    links.first = nil
    links.mask = nil
    links.listed = nil
    links.count = 0
  }

  private func ownSublayer(_ layer: Layer?) -> Layer? { layer?.superlayer === self && layer !== mask ? layer : nil }

  private func canAdopt(_ layer: Layer) -> Bool {
    layer.hasChildren ? !sequence(first: self, next: { $0.superlayer }).contains { $0 === layer } : layer !== self
  }

  /// Links `layer` in just in front of the sublayer `previous`, or behind them all.
  private func insert(_ layer: Layer, after previous: Layer?) {
    let isReordering = ownSublayer(layer) != nil
    if isReordering && (previous === layer || previous === layer.links.previous) { return }
    guard canAdopt(layer) else { return }
    layer.unlink()
    let next = previous.map { $0.links.next } ?? links.first
    layer.links.previous = previous
    layer.links.next = next
    if let previous { previous.links.next = layer } else { links.first = layer }
    if let next { next.links.previous = layer } else { links.last = layer }
    links.count += 1
    guard isReordering else { return adopt(layer) }
    layer.links.parent = self
    layer.setNeedsRestructuring()
  }

  private func adopt(_ layer: Layer) {
    layer.links.parent = self
    layer.noteLayoutRulesInSuperlayer()
    childrenDidChange()
    if layer.tree !== tree { layer.leaveTree() }
    if let tree { layer.join(tree) }
  }

  /// Takes this layer from its parent, but leaves it a member of its tree.
  private func unlink() {
    guard let parent = superlayer else { return }
    withdrawPresentedLayer()
    if parent.mask === self {
      parent.links.mask = nil
    } else {
      let previous = links.previous
      let next = links.next
      if let previous { previous.links.next = next } else { parent.links.first = next }
      if let next { next.links.previous = previous } else { parent.links.last = previous }
      parent.links.count -= 1
    }
    links.parent = nil
    links.previous = nil
    links.next = nil
    parent.childrenDidChange()
  }

  private func childrenDidChange() {
    links.listed = nil
    sublayersDidChange()
  }
}
