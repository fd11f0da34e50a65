/// The presented layers of one tree, and which of them have changed since a compositor last looked.
///
/// Every edit to the hierarchy goes through here, and notes both the layer that moves and its parent as changed.
package final class Presentation {
  /// Deeper layers are not drawn, which bounds the compositor's recursion.
  package static var maximumDepth: Int { 256 }

  package let root: PresentedLayer
  /// How many times `takeChanges` has been called. A compositor that has missed a call must read the whole tree again.
  package private(set) var revision: Int64 = 0
  private var changed: [PresentedLayer] = []

  package init(root: PresentedLayer) { self.root = root }

  /// Records that a property of `layer`, its place, or its set of children has changed.
  package func noteChange(of layer: PresentedLayer) {
    guard !layer.isListedAsChanged else { return }
    layer.isListedAsChanged = true
    changed.append(layer)
  }

  /// Passes each changed layer to `body`, in no particular order, and forgets them.
  package func takeChanges(_ body: (PresentedLayer) -> Void) {
    for layer in changed {
      layer.isListedAsChanged = false
      body(layer)
    }
    changed.empty()
    revision += 1
  }

  /// Makes `layer` a child of `parent`, at the place that its `rank` gives it.
  func attach(_ layer: PresentedLayer, to parent: PresentedLayer) {
    parent.addChild(layer)
    noteMove(of: layer, in: parent)
  }

  func attach(_ layer: PresentedLayer, asMaskOf parent: PresentedLayer) {
    parent.setMask(layer)
    noteMove(of: layer, in: parent)
  }

  func detach(_ layer: PresentedLayer) {
    guard let parent = layer.parent else { return }
    layer.removeFromParent()
    noteMove(of: layer, in: parent)
  }

  /// Sorts `layer` among its siblings again. That counts as a move only if the order has changed.
  func setZPosition(_ zPosition: Double, of layer: PresentedLayer) {
    guard let parent = layer.parent, parent.mask !== layer else {
      layer.rank.zPosition = zPosition
      return
    }
    let formerNeighbour = layer.siblingBehind
    layer.removeFromParent()
    layer.rank.zPosition = zPosition
    parent.addChild(layer)
    if layer.siblingBehind !== formerNeighbour { noteMove(of: layer, in: parent) }
  }

  private func noteMove(of layer: PresentedLayer, in parent: PresentedLayer) {
    layer.moveCount &+= 1
    noteChange(of: layer)
    noteChange(of: parent)
  }
}
