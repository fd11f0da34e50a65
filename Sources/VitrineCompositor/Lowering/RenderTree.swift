import VitrineModel

/// Mirrors the presented layers as nodes, and marks the paths that lead to changed ones.
///
/// A layer that has been added, removed or moved costs the size of its own subtree, and not that of the tree or of its
/// list of siblings. One that has moved gets new nodes, and with them the damage and the place in the display list that
/// it needs.
final class RenderTree {
  let root: RenderNode
  /// How many nodes have been made, removed, labelled or lowered. Tests read it to see how work grows.
  var workCount = 0
  private var nodes: [QuickKey: RenderNode] = [:]

  init(root layer: PresentedLayer) {
    root = RenderNode(layer: layer, parent: nil)
    enterAndLabel(root)
  }

  deinit { remove(root) }

  /// Takes the presentation's changes.
  func follow(_ presentation: Presentation) {
    var departures: [Move] = []
    var arrivals: [Move] = []
    presentation.takeChanges { layer in
      if let node = node(of: layer) {
        guard node.moveCount != layer.moveCount else { return markChanged(node) }
        departures.append(Move(layer: layer, turn: Rank(label: -node.startLabel)))
      }
      arrivals.append(Move(layer: layer, turn: layer.rank))
    }
    guard !arrivals.isEmpty else { return }

    // Removals come first, so that a layer never has two nodes. They go from the front backwards, so that each item
    // leaves from the end of its bins.
    for layer in Move.layersInTurn(departures) {
      guard let node = node(of: layer) else { continue }
      unlink(node)
      remove(node)
    }
    // A layer whose parent is new as well comes with its parent. The others go from the back forwards, so that the
    // sibling behind each has its node already.
    for layer in Move.layersInTurn(arrivals.filter { node(of: $0.layer.parent) != nil }) {
      guard let parent = node(of: layer.parent), parent.depth < Presentation.maximumDepth else { continue }
      let added = RenderNode(layer: layer, parent: parent)
      link(added, after: added.isMask ? nil : node(of: layer.siblingBehind))
      enterAndLabel(added)
    }
  }

  private func node(of layer: PresentedLayer?) -> RenderNode? { layer.flatMap { nodes[$0.key] } }

  func markChanged(_ node: RenderNode) {
    node.isChanged = true
    if node.blends != (node.layer.style.hasCompositing && node.layer.style.compositing.blendMode != .normal) {
      node.blends.toggle()
      countBlending(node.blends ? 1 : -1, above: node)
    }
    var branch = node
    while !branch.isListedAsChanged {
      branch.knownBounds = nil
      guard let parent = branch.parent else { return }
      branch.isListedAsChanged = true
      parent.branches?.changed.append(branch)
      branch = parent
    }
  }

  /// An ancestor isolates its descendants only while some blend, so it changes with the first and the last.
  private func countBlending(_ difference: Int, above node: RenderNode) {
    var branch = node
    while difference != 0, !branch.isMask, let parent = branch.parent {
      let hadAny = parent.hasBlendingDescendants
      parent.branches?.blendingCount += difference
      if parent.hasBlendingDescendants != hadAny { markChanged(parent) }
      branch = parent
    }
  }

  /// Builds the subtree of a node that is already linked, and gives it its place in the painting order.
  private func enterAndLabel(_ node: RenderNode) {
    let count = enter(node)
    workCount &+= PaintingMark(node: node, isEnd: false).labelRun(count: 2 * count)
  }

  /// Returns how many nodes there are in the subtree, not counting masks.
  private func enter(_ node: RenderNode) -> Int {
    nodes[node.layer.key] = node
    markChanged(node)
    guard node.depth < Presentation.maximumDepth else { return 1 }
    var count = 1
    for layer in node.layer.children {
      let child = RenderNode(layer: layer, parent: node)
      link(child, after: node.branches?.lastChild)
      count += enter(child)
    }
    if let layer = node.layer.mask {
      let mask = RenderNode(layer: layer, parent: node)
      link(mask, after: nil)
      enterAndLabel(mask)
    }
    return count
  }

  private func remove(_ node: RenderNode) {
    workCount &+= 1
    node.isRemoved = true
    nodes[node.layer.key] = nil
    if let mask = node.mask { remove(mask) }
    var frontmost = node.branches?.lastChild
    while let child = frontmost {
      frontmost = child.previous
      remove(child)
    }
    node.clear()
    node.branches = nil
  }

  private func link(_ node: RenderNode, after previous: RenderNode?) {
    let branches = node.parent?.branches ?? Branches()
    node.parent?.branches = branches
    guard !node.isMask else {
      branches.mask = node
      return
    }
    let next = previous.map { $0.next } ?? branches.firstChild
    node.previous = previous
    node.next = next
    if let previous { previous.next = node } else { branches.firstChild = node }
    if let next { next.previous = node } else { branches.lastChild = node }
  }

  private func unlink(_ node: RenderNode) {
    guard let branches = node.parent?.branches else { return }
    countBlending(-(node.branches?.blendingCount ?? 0) - (node.blends ? 1 : 0), above: node)
    guard !node.isMask else {
      branches.mask = nil
      return
    }
    if let previous = node.previous { previous.next = node.next } else { branches.firstChild = node.next }
    if let next = node.next { next.previous = node.previous } else { branches.lastChild = node.previous }
  }
}

extension PresentedLayer {
  fileprivate var key: QuickKey { QuickKey(ObjectIdentifier(self)) }
}

/// A layer that is to lose its node or to get one. Both lists have this one type, so that they share one sort's code.
private struct Move {
  let layer: PresentedLayer
  let turn: Rank

  @inline(never) static func layersInTurn(_ moves: [Move]) -> [PresentedLayer] {
    moves.sorted { $0.turn < $1.turn }.map { $0.layer }
  }
}

/// The start or the end of a node, in the order of painting: a node starts, its children follow, and then it ends. A
/// mask is painted in a display list of its own, so its subtree is a separate list of marks.
private struct PaintingMark: OrderMark {
  let node: RenderNode
  let isEnd: Bool

  var label: Int64 {
    get { isEnd ? node.endLabel : node.startLabel }
    nonmutating set { if isEnd { node.endLabel = newValue } else { node.startLabel = newValue } }
  }

  var previous: PaintingMark? {
    if isEnd { return end(of: node.branches?.lastChild) ?? start(of: node) }
    return end(of: node.previous) ?? start(of: node.isMask ? nil : node.parent)
  }

  var next: PaintingMark? {
    if !isEnd { return start(of: node.branches?.firstChild) ?? end(of: node) }
    return start(of: node.next) ?? end(of: node.isMask ? nil : node.parent)
  }

  private func start(of node: RenderNode?) -> PaintingMark? { node.map { PaintingMark(node: $0, isEnd: false) } }
  private func end(of node: RenderNode?) -> PaintingMark? { node.map { PaintingMark(node: $0, isEnd: true) } }
}
