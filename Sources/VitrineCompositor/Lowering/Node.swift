import VitrineModel

/// Where and how a layer is drawn, as its ancestors have set it up.
struct Context: Equatable {
  var list: DisplayList
  var group: Group?
  /// To the pixels of the list's canvas.
  var transform = AffineTransform.identity
  var tint = Color.white

  var projection: Projection { Projection(transform: transform, width: list.canvas.width, height: list.canvas.height) }

  static func == (a: Context, b: Context) -> Bool {
    a.list === b.list && a.group === b.group && a.transform == b.transform && a.tint == b.tint
  }
}

/// The elements that one layer can have, in painting order. Children come before the border.
enum Slot: Int {
  case raster, clip, shadow, flattened, background, gradient, picture, fill, stroke, border
}

/// The compositor's record of one presented layer.
final class Node {
  let layer: PresentedLayer
  /// The parent owns this node, and `NodeTree` never lets a node outlive it.
  unowned(unsafe) let parent: Node?
  let depth: Int
  var children: [Node] = []
  var mask: Node?
  var structureVersion = 0
  var isRemoved = false
  /// The position among the parent's children; −1 for a mask.
  var index = -1
  /// The painting order of the first slot, and of the border.
  var order = 0, borderOrder = 0

  /// Whether the layer itself has changed since it was lowered.
  var isChanged = true
  /// Children, and the mask, that have changed or have a descendant that has.
  var changedBranches: [Node] = []
  var isListedAsChanged = false

  /// What the last lowering left for the children and for the mask; nil while the layer is not drawn.
  var childContext: Context?
  var maskContext: Context?
  /// Indexed by `Slot`.
  var elements = InlineArray<10, Element?>(repeating: nil)
  /// Nil for a plain layer.
  var effects: Effects?
  /// A box around everything that the subtree draws, in this layer's coordinates. The outer nil means not yet known.
  var extent: Rect??

  init(layer: PresentedLayer, parent: Node?) {
    self.layer = layer
    self.parent = parent
    depth = (parent?.depth ?? 0) + 1
  }

  func order(of slot: Slot) -> Int { slot == .border ? borderOrder : order + slot.rawValue }

  /// Takes everything of this layer's own off the canvas.
  func clear() {
    for slot in elements.indices.reversed() { elements[slot] = nil }
    effects = nil
  }
}

/// What a layer keeps for its opacity, masks, shadow and offscreens.
final class Effects {
  /// Opacity and `mask`.
  var fade: Group?
  /// `masksToBounds`.
  var clip: Group?
  var raster: Offscreen?
  var shadowSource: Offscreen?
  var shadow: ShadowCache.Entry?
  /// Whether the shadow was cast by one shape, and not from `shadowSource`.
  var hasSilhouette = false
}
