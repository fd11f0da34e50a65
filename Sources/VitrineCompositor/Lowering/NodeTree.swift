import VitrineModel

/// Mirrors the presented layers as nodes, and marks the paths that lead to changed ones.
final class NodeTree {
  let root: Node
  private var nodes: [ObjectIdentifier: Node] = [:]
  private var restructured: [Node] = []

  init(root layer: PresentedLayer) {
    root = Node(layer: layer, parent: nil)
    nodes[ObjectIdentifier(layer)] = root
    addMissingBranches(to: root)
    _ = number(root, from: 0)
  }

  deinit { remove(root) }

  /// Takes the presentation's changes.
  func follow(_ presentation: Presentation) {
    presentation.takeChanges { layer in
      guard let node = nodes[ObjectIdentifier(layer)] else { return }
      markChanged(node)
      if node.structureVersion != layer.structureVersion { restructured.append(node) }
    }
    guard !restructured.isEmpty else { return }
    // All removals come first, so that a layer that has moved never has two nodes.
    for node in restructured where !node.isRemoved { removeStaleBranches(of: node) }
    for node in restructured where !node.isRemoved { addMissingBranches(to: node) }
    restructured.removeAll()
    _ = number(root, from: 0)
  }

  private func markChanged(_ node: Node) {
    node.isChanged = true
    var branch = node
    while !branch.isListedAsChanged {
      branch.extent = nil
      guard let parent = branch.parent else { return }
      branch.isListedAsChanged = true
      parent.changedBranches.append(branch)
      branch = parent
    }
  }

  /// Keeps only children that are still in their old order. One that has moved gets a new node, and with it the damage
  /// and the place in the display list that it needs.
  private func removeStaleBranches(of node: Node) {
    var kept: [Node] = []
    for layer in node.layer.children {
      let next = (kept.last?.index ?? -1) + 1
      let isInPlace = next < node.children.count && node.children[next].layer === layer
      if let child = isInPlace ? node.children[next] : nodes[ObjectIdentifier(layer)], child.parent === node,
        child.index >= next
      {
        kept.append(child)
      }
    }
    var remaining = kept[...]
    for child in node.children.reversed() {
      if remaining.last === child { remaining.removeLast() } else { remove(child) }
    }
    node.children = kept
    if let mask = node.mask, mask.layer !== node.layer.mask {
      remove(mask)
      node.mask = nil
    }
    node.changedBranches.removeAll { $0.isRemoved }
  }

  private func addMissingBranches(to node: Node) {
    node.structureVersion = node.layer.structureVersion
    guard node.depth < Presentation.maximumDepth else { return }
    func branch(for layer: PresentedLayer) -> Node {
      let branch = Node(layer: layer, parent: node)
      nodes[ObjectIdentifier(layer)] = branch
      markChanged(branch)
      addMissingBranches(to: branch)
      return branch
    }
    var kept = node.children[...]
    node.children = node.layer.children.map { kept.first?.layer === $0 ? kept.removeFirst() : branch(for: $0) }
    for (index, child) in node.children.enumerated() { child.index = index }
    if node.mask == nil { node.mask = node.layer.mask.map(branch) }
  }

  /// From the front backwards, so that each item leaves from the end of its bins.
  private func remove(_ node: Node) {
    node.isRemoved = true
    nodes[ObjectIdentifier(node.layer)] = nil
    if let mask = node.mask { remove(mask) }
    for child in node.children.reversed() { remove(child) }
    node.clear()
  }

  /// Gives a subtree its painting order, and returns the next free number. Nodes that remain keep their relative
  /// order, so display lists stay sorted.
  private func number(_ node: Node, from first: Int) -> Int {
    var next = first + Slot.border.rawValue
    for child in node.children { next = number(child, from: next) }
    if let mask = node.mask { next = number(mask, from: next) }
    if node.order != first || node.borderOrder != next {
      (node.order, node.borderOrder) = (first, next)
      for slot in node.elements.indices { node.elements[slot]?.order = node.order(of: Slot(rawValue: slot) ?? .border) }
    }
    return next + 1
  }
}
