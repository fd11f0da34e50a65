import VitrineModel

/// Where and how a layer is drawn, as its ancestors have set it up.
struct DrawingContext: Equatable {
  var list: DisplayList
  var group: Group?
  /// The transform to the pixels of the list's canvas.
  var transform = AffineTransform.identity
  var tint = Color.white
  var margin = Margin()
  /// Where boxes are aligned to pixels, this is what to add to a point to find its fraction in the aligning layer.
  var gridPhase: Point?
  /// The most that animations do to the layer, or to one around it on the same canvas.
  var motion = PresentedLayer.Motion.none
  /// Whether the canvas will be shown in black and white. An offscreen's is not, since filters need greys.
  var isMonochrome = false

  var projection: Projection { Projection(transform: transform, width: list.canvas.width, height: list.canvas.height) }

  /// The context for a mask that is drawn into `list`.
  func forMask(_ list: DisplayList) -> DrawingContext {
    DrawingContext(
      list: list, transform: transform, margin: margin, gridPhase: gridPhase, motion: motion,
      isMonochrome: isMonochrome)
  }

  static func == (a: DrawingContext, b: DrawingContext) -> Bool {
    a.list === b.list && a.group === b.group && a.transform == b.transform && a.tint == b.tint && a.margin == b.margin
      && a.gridPhase == b.gridPhase && a.motion == b.motion && a.isMonochrome == b.isMonochrome
  }
}

/// The elements that one layer can have, in painting order. Children come before the border. There is room for 16.
enum Slot: UInt8 {
  case raster, clip, shadow, flattened, filtered, filterClip, background, gradient, picture, plate, fill, stroke, border
}

/// The compositor's record of one presented layer: the elements that it draws, and its place in the painting order.
///
/// There is one for every layer, and most layers are leaves with one element, so all else is allocated on demand.
/// `RenderTree` owns the nodes, and unlinks each before it is freed.
final class RenderNode {
  let layer: PresentedLayer
  unowned(unsafe) let parent: RenderNode?
  /// The siblings that are drawn just before and just after this one.
  unowned(unsafe) var previous: RenderNode?
  unowned(unsafe) var next: RenderNode?
  /// This is nil until the layer has had a child or a mask.
  var branches: Branches?
  /// This is nil for a plain layer.
  var effects: Effects?
  /// This is nil until `wholeBounds` has been asked for.
  var knownBounds: KnownBounds?
  private var firstElement: Element?

  /// The `OrderMark` labels that come before and after all the children.
  var startLabel: Int64 = 0 { didSet { reorderElements() } }
  var endLabel: Int64 = 0 { didSet { reorderElements() } }

  /// The layer's `moveCount` when this node was made. A layer that moves gets a new node.
  let moveCount: UInt32
  /// The root's depth is 1.
  let depth: UInt16
  /// The slots that have an element, one bit each.
  private var occupiedSlots: UInt16 = 0
  let isMask: Bool
  var isRemoved = false
  /// Whether the layer itself has changed since it was lowered.
  var isChanged = true
  /// Whether the node is among its parent's `Branches.changed`.
  var isListedAsChanged = false
  /// Whether the node's ancestors count it as having a blend mode.
  var blends = false

  init(layer: PresentedLayer, parent: RenderNode?) {
    self.layer = layer
    self.parent = parent
    moveCount = layer.moveCount
    depth = (parent?.depth ?? 0) + 1
    isMask = parent?.layer.mask === layer
  }

  var mask: RenderNode? { branches?.mask }
  var hasChildren: Bool { branches?.firstChild != nil }
  var hasBlendingDescendants: Bool { branches?.blendingCount ?? 0 > 0 }

  /// Visits the children from back to front.
  @inline(__always) func forEachChild(_ body: (RenderNode) -> Void) {
    var next = branches?.firstChild
    while let child = next {
      body(child)
      next = child.next
    }
  }

  // MARK: Elements

  func element(in slot: Slot) -> Element? {
    var element = firstElement
    while let other = element, other.slot != slot { element = other.next }
    return element
  }

  /// The element in `slot`. It is a new one unless the last was in the same display list.
  func element(in slot: Slot, of list: DisplayList) -> Element {
    if let element = element(in: slot), element.list === list { return element }
    empty(slot)
    let element = Element(slot: slot, in: list, order: order(of: slot))
    element.next = firstElement
    firstElement = element
    occupiedSlots |= 1 << slot.rawValue
    return element
  }

  /// Takes the element in `slot`, if there is one, off the canvas.
  @inline(__always) func empty(_ slot: Slot) {
    if occupiedSlots & (1 << slot.rawValue) != 0 { removeElement(in: slot) }
  }

  /// Takes everything of this layer's own off the canvas.
  func clear() {
    firstElement = nil
    occupiedSlots = 0
    effects = nil
  }

  private func removeElement(in slot: Slot) {
    func remove(from link: inout Element?) {
      guard let element = link else { return }
      if element.slot == slot { link = element.next } else { remove(from: &element.next) }
    }
    remove(from: &firstElement)
    occupiedSlots &= ~(1 << slot.rawValue)
  }

  private func order(of slot: Slot) -> Int64 { 16 * (slot == .border ? endLabel : startLabel) + Int64(slot.rawValue) }

  private func reorderElements() {
    var next = firstElement
    while let element = next {
      element.order = order(of: element.slot)
      next = element.next
    }
  }
}

/// A node's children and mask.
final class Branches {
  unowned(unsafe) var firstChild: RenderNode?
  unowned(unsafe) var lastChild: RenderNode?
  unowned(unsafe) var mask: RenderNode?
  /// The children, and the mask, that have changed or have a descendant that has. Some may have been removed since.
  var changed: [RenderNode] = []
  /// What the last lowering left for the children; nil while the layer is not drawn.
  var childContext: DrawingContext?
  /// How many descendants have a blend mode, not counting those in masks.
  var blendingCount = 0
}
