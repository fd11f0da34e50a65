/// Where a presented layer stands among its siblings: by `zPosition`, and then in the order of the sublayers.
package struct Rank: Comparable {
  /// It is never NaN.
  var zPosition: Double
  /// The layer's `OrderMark` label, which none of its siblings shares.
  var label: Int64

  package init(zPosition: Double = 0, label: Int64 = 0) {
    self.zPosition = zPosition
    self.label = label
  }

  package static func < (a: Rank, b: Rank) -> Bool {
    a.zPosition < b.zPosition || (a.zPosition == b.zPosition && a.label < b.label)
  }
}

/// The children of one presented layer, sorted by `Rank`. Adding or removing one takes O(log n) steps.
///
/// It is a treap: a binary search tree in which each layer also has a higher, random priority than those below it,
/// which keeps the tree shallow. The links are in the layers themselves, so it allocates nothing.
struct SortedChildren {
  /// A layer's subtrees of siblings that are drawn behind it and in front of it.
  struct Links {
    fileprivate var behind: PresentedLayer?
    fileprivate var inFront: PresentedLayer?
  }

  private var root: PresentedLayer?

  var isEmpty: Bool { root == nil }

  /// The layers from back to front.
  var all: [PresentedLayer] {
    var layers: [PresentedLayer] = []
    func collect(_ tree: PresentedLayer?) {
      guard let tree else { return }
      collect(tree.siblings.behind)
      layers.append(tree)
      collect(tree.siblings.inFront)
    }
    collect(root)
    return layers
  }

  /// The frontmost layer that is behind `rank`.
  func layer(behind rank: Rank) -> PresentedLayer? {
    var found: PresentedLayer?
    var tree = root
    while let layer = tree {
      if layer.rank < rank { found = layer }
      tree = layer.rank < rank ? layer.siblings.inFront : layer.siblings.behind
    }
    return found
  }

  mutating func insert(_ layer: PresentedLayer) { Self.insert(layer, into: &root) }

  mutating func remove(_ layer: PresentedLayer) { Self.remove(layer, from: &root) }

  private static func insert(_ layer: PresentedLayer, into tree: inout PresentedLayer?) {
    guard let top = tree, priority(of: top) > priority(of: layer) else {
      split(tree, at: layer.rank, behind: &layer.siblings.behind, inFront: &layer.siblings.inFront)
      tree = layer
      return
    }
    if layer.rank < top.rank {
      insert(layer, into: &top.siblings.behind)
    } else {
      insert(layer, into: &top.siblings.inFront)
    }
  }

  private static func remove(_ layer: PresentedLayer, from tree: inout PresentedLayer?) {
    guard let top = tree else { return }
    if top === layer {
      tree = joined(layer.siblings.behind, layer.siblings.inFront)
      layer.siblings = Links()
    } else if layer.rank < top.rank {
      remove(layer, from: &top.siblings.behind)
    } else {
      remove(layer, from: &top.siblings.inFront)
    }
  }

  private static func split(
    _ tree: PresentedLayer?, at rank: Rank, behind: inout PresentedLayer?, inFront: inout PresentedLayer?
  ) {
    guard let top = tree else {
      behind = nil
      inFront = nil
      return
    }
    if top.rank < rank {
      behind = top
      split(top.siblings.inFront, at: rank, behind: &top.siblings.inFront, inFront: &inFront)
    } else {
      inFront = top
      split(top.siblings.behind, at: rank, behind: &behind, inFront: &top.siblings.behind)
    }
  }

  /// One tree from two, of which the first lies wholly behind the second.
  private static func joined(_ back: PresentedLayer?, _ front: PresentedLayer?) -> PresentedLayer? {
    guard let back, let front else { return back ?? front }
    if priority(of: back) > priority(of: front) {
      back.siblings.inFront = joined(back.siblings.inFront, front)
      return back
    }
    front.siblings.behind = joined(back, front.siblings.behind)
    return front
  }

  /// The layer's address, scrambled. It decides only the shape of the tree, and never the order.
  private static func priority(of layer: PresentedLayer) -> UInt64 {
    let goldenRatio: UInt64 = 0x9E37_79B9_7F4A_7C15
    let spread = UInt64(UInt(bitPattern: ObjectIdentifier(layer))) &* goldenRatio
    return (spread ^ (spread >> 32)) &* goldenRatio
  }
}
