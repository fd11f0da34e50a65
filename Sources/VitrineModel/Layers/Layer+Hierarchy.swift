/// A layer's links. Siblings form a linked list, so that an edit costs the same however many there are.
struct Family {
  /// The superlayer, or the layer that this one masks. The parent clears it when it lets go.
  unowned(unsafe) var parent: Layer?
  unowned(unsafe) var previous: Layer?
  var next: Layer?
  var first: Layer?
  unowned(unsafe) var last: Layer?
  var mask: Layer?
  /// The sublayers as an array, kept from when they were last asked for until the next edit.
  var listed: [Layer]?
}

/// Edits that would make a layer its own ancestor are ignored.
extension Layer {
  /// The layer that holds this one as a sublayer or as its mask.
  public final var superlayer: Layer? { family.parent }

  /// The sublayers, back to front.
  public final var sublayers: [Layer] {
    get {
      let listed = family.listed ?? Array(sublayerSequence)
      family.listed = listed
      return listed
    }
    set {
      // Moving the new ones to the end leaves the unwanted ones at the start, and the others' animations running.
      let wanted = Set(newValue.map { ObjectIdentifier($0) })
      for layer in newValue { addSublayer(layer) }
      while let first = family.first, !wanted.contains(ObjectIdentifier(first)) { first.removeFromSuperlayer() }
    }
  }

  /// A layer whose alpha decides how much of this one shows. It is placed like a sublayer, and stops being one.
  public final var mask: Layer? {
    get { family.mask }
    set {
      guard newValue !== family.mask, newValue.map({ canAdopt($0) }) ?? true else { return }
      newValue?.unlink()
      let old = family.mask
      old?.unlink()
      family.mask = newValue
      if let newValue { adopt(newValue) }
      old?.leaveTree()
    }
  }

  /// Puts `layer` in front of the other sublayers, taking it from its superlayer.
  public final func addSublayer(_ layer: Layer) { insert(layer) { family.last } }

  /// Puts `layer` at `index` among the sublayers, or at the nearer end if that is out of range.
  public final func insertSublayer(_ layer: Layer, at index: Int) {
    insert(layer) { sublayerSequence.prefix(max(0, index)).reduce(nil) { $1 } }
  }

  /// Puts `layer` just behind `sibling`, or at the back if that is not a sublayer.
  public final func insertSublayer(_ layer: Layer, below sibling: Layer?) {
    if layer !== sibling { insert(layer) { ownSublayer(sibling)?.family.previous } }
  }

  /// Puts `layer` just in front of `sibling`, or at the front if that is not a sublayer.
  public final func insertSublayer(_ layer: Layer, above sibling: Layer?) {
    if layer !== sibling { insert(layer) { ownSublayer(sibling) ?? family.last } }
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
    sequence(state: family.first) { cursor in
      defer { cursor = cursor?.family.next }
      return cursor
    }
  }

  /// The sublayers, stably sorted by `depth`.
  final func sublayers(orderedBy depth: (Layer) -> Double) -> [Layer] {
    func rank(_ layer: Layer) -> Double { depth(layer).isNaN ? 0 : depth(layer) }
    let layers = Array(sublayerSequence)
    return layers.allSatisfy { depth($0) == 0 } ? layers : layers.sorted { rank($0) < rank($1) }
  }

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

  final var hasChildren: Bool { family.first != nil || family.mask != nil }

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
    for child in orphans[start...] { (child.family.parent, child.family.previous, child.family.next) = (nil, nil, nil) }
    (family.last, family.first, family.mask, family.listed) = (nil, nil, nil, nil)
  }

  private func ownSublayer(_ layer: Layer?) -> Layer? { layer?.superlayer === self && layer !== mask ? layer : nil }

  private func canAdopt(_ layer: Layer) -> Bool {
    layer.hasChildren ? !sequence(first: self, next: { $0.superlayer }).contains { $0 === layer } : layer !== self
  }

  /// Links `layer` in behind nothing, or in front of the sibling that `predecessor` finds once `layer` is out.
  private func insert(_ layer: Layer, after predecessor: () -> Layer?) {
    guard canAdopt(layer) else { return }
    let isReordering = ownSublayer(layer) != nil
    layer.unlink()
    let previous = predecessor()
    let next = previous.map { $0.family.next } ?? family.first
    (layer.family.previous, layer.family.next) = (previous, next)
    if let previous { previous.family.next = layer } else { family.first = layer }
    if let next { next.family.previous = layer } else { family.last = layer }
    if isReordering { layer.family.parent = self } else { adopt(layer) }
  }

  private func adopt(_ layer: Layer) {
    layer.family.parent = self
    layer.noteLayoutRulesInSuperlayer()
    childrenDidChange()
    if layer.tree !== tree { layer.leaveTree() }
    if let tree { layer.join(tree) }
  }

  /// Takes this layer from its parent, but leaves it a member of its tree.
  private func unlink() {
    guard let parent = superlayer else { return }
    if parent.mask === self {
      parent.family.mask = nil
    } else {
      let (previous, next) = (family.previous, family.next)
      if let previous { previous.family.next = next } else { parent.family.first = next }
      if let next { next.family.previous = previous } else { parent.family.last = previous }
    }
    (family.parent, family.previous, family.next) = (nil, nil, nil)
    parent.childrenDidChange()
  }

  private func childrenDidChange() {
    family.listed = nil
    setNeedsRestructuring()
    invalidateArrangement()
  }
}
