import VitrineModel

/// Eases changes of placement, which layout that waits for the frame would not. Siblings that change together are laid
/// out once, and not once each.
final class PlacementBatch {
  /// For the changes that are being made; nil leaves their layout to the next frame.
  var easing: Easing?

  private var parents: [Layer] = []
  private var seen = Set<ObjectIdentifier>()
  private var pendingEasing = Easing()

  func place(_ layer: Layer, by rule: Placement) {
    guard rule != layer.placement else { return }
    if easing != pendingEasing { layOut() }
    layer.placement = rule
    guard let easing, let parent = layer.superlayer else { return }
    pendingEasing = easing
    if seen.insert(ObjectIdentifier(parent)).inserted { parents.append(parent) }
  }

  /// Starts the animations of the changes so far.
  func layOut() {
    for parent in parents {
      parent.transaction(
        duration: pendingEasing.duration ?? LayerTree.defaultDuration, timingFunction: pendingEasing.curve ?? .default,
        disableActions: pendingEasing.duration == 0
      ) { parent.layoutIfNeeded() }
    }
    if !parents.isEmpty { (parents, seen) = ([], []) }
  }
}
