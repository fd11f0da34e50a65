/// One layer as it looks at one instant: committed values with animations applied. This is all that the compositor
/// sees of the model. A replicator's copies are presented layers of their own.
package final class PresentedLayer {
  /// A path with its fill and stroke.
  package struct Shape: Equatable {
    package var path: Path
    package var fill: Paint?
    package var fillRule = FillRule.nonZero
    package var stroke: Paint?
    package var strokeStyle = StrokeStyle()

    package init(path: Path) { self.path = path }
  }

  /// A picture and the rectangle that it is stretched over, which follows from the contents gravity.
  package struct Picture: Equatable {
    package var image: Image
    package var rect: Rect
  }

  /// Laid-out text, and where the top left corner of its box goes.
  package struct Text: Equatable {
    package var layout: TextLayout
    package var origin: Point
    package var color: Color
    /// Whether the layer's bounds cut it off, as they do while it scrolls.
    var isClipped = false
  }

  /// What a kind of layer adds. A gradient lies below the picture; shapes and text lie above it. The cases are
  /// indirect, so that a plain layer does not carry room for a shape.
  package indirect enum Content: Equatable {
    case none
    case gradient(Gradient)
    case shape(Shape)
    case text(Text)
  }

  /// How animations have taken a layer as a whole from its model values.
  package enum Motion: Comparable {
    case none
    /// They have moved or faded it.
    case moving
    /// They have also scaled, turned or resized it.
    case reshaping
  }

  package var style = LayerStyle()
  /// The transform to the parent's coordinates, which joins position, anchor point, transform and bounds origin.
  package var toParent = AffineTransform.identity
  package var content = Content.none
  @OutOfLine private var storedTint: Color?

  /// The layer that holds this one as a child or as its mask. The parent clears this when it lets go.
  package private(set) unowned(unsafe) var parent: PresentedLayer?
  /// The mask, which is placed in this layer's coordinates like a child.
  package private(set) var mask: PresentedLayer?
  /// The layer's place among its siblings. While it has a parent, a new rank must keep their order.
  package internal(set) var rank = Rank()
  /// This differs whenever the layer has been attached, detached or put in another place among its siblings.
  package internal(set) var moveCount: UInt32 = 0
  package internal(set) var motion = Motion.none
  var isListedAsChanged = false
  var siblings = SortedChildren.Links()
  private var sortedChildren = SortedChildren()

  /// Makes a layer that holds `children`, from back to front, and takes them from their parents.
  package init(children: [PresentedLayer] = []) {
    for (index, child) in children.enumerated() {
      child.removeFromParent()
      child.rank = Rank(label: Int64(index))
      addChild(child)
    }
  }

  deinit {
    mask?.parent = nil
    guard hasChildren else { return }
    // With their links cut, the children are freed one after another, and not in a deep recursion.
    let children = children
    sortedChildren = SortedChildren()
    for child in children {
      child.parent = nil
      child.siblings = SortedChildren.Links()
    }
  }

  /// What multiplies every colour of this layer and its descendants. Only a replicator's instances have one.
  package internal(set) var tint: Color? {
    get { storedTint }
    set { storedTint = newValue }
  }

  /// The layer's picture, as its contents gravity places it.
  package var picture: Picture? {
    style.contents.map { Picture(image: $0, rect: style.contentsGravity.rect(for: $0.size, in: style.bounds)) }
  }

  /// The children from back to front. Each call lists them afresh.
  package var children: [PresentedLayer] { sortedChildren.all }

  var hasChildren: Bool { !sortedChildren.isEmpty }

  /// The sibling that is drawn just before this child.
  package var siblingBehind: PresentedLayer? { parent?.sortedChildren.layer(behind: rank) }

  func addChild(_ layer: PresentedLayer) {
    layer.parent = self
    sortedChildren.insert(layer)
  }

  func setMask(_ layer: PresentedLayer) {
    mask?.removeFromParent()
    layer.parent = self
    mask = layer
  }

  func removeFromParent() {
    guard let parent else { return }
    self.parent = nil
    if parent.mask === self { parent.mask = nil } else { parent.sortedChildren.remove(self) }
  }
}
