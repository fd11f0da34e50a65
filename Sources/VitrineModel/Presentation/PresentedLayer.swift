/// One layer as it looks at one instant: committed values with animations applied. This is all that the compositor
/// sees of the model. A replicator's copies are presented layers of their own.
package final class PresentedLayer {
  /// The properties that every layer has, in the layer's own coordinates.
  package struct Style: Equatable {
    package var bounds = Rect.zero
    /// From this layer's coordinates to its parent's: position, anchor point, transform and bounds origin together.
    package var toParent = AffineTransform.identity
    package var opacity = 1.0
    package var isHidden = false
    package var masksToBounds = false
    package var shouldRasterize = false
    package var cornerCurve = CornerCurve.circular
    package var cornerRadius = 0.0
    package var backgroundColor = Color.clear
    package var borderWidth = 0.0
    package var borderColor = Color.black
    package var shadowColor = Color.black
    package var shadowOpacity = 0.0
    package var shadowOffset = Size(width: 0, height: -3)
    package var shadowRadius = 3.0
    /// Multiplies every colour of this layer and its descendants. Replicators set it on their copies.
    package var tint = Color.white

    package init() {}
  }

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

    package init(image: Image, rect: Rect) {
      self.image = image
      self.rect = rect
    }
  }

  /// Laid-out text, and where the top left corner of its box goes.
  package struct Text: Equatable {
    package var layout: TextLayout
    package var origin: Point
    package var color: Color

    package init(layout: TextLayout, origin: Point, color: Color) {
      self.layout = layout
      self.origin = origin
      self.color = color
    }
  }

  /// What a kind of layer adds. A gradient lies below the picture; shapes and text lie above it.
  package enum Content: Equatable {
    case none
    case gradient(Gradient)
    case shape(Shape)
    case text(Text)
  }

  package var style = Style()
  package var content = Content.none
  package var picture: Picture?
  package var shadowPath: Path?
  /// Back to front, already sorted by `zPosition`.
  package var children: [PresentedLayer] = [] { didSet { structureVersion &+= 1 } }
  /// Placed in this layer's coordinates, like a child.
  package var mask: PresentedLayer? { didSet { structureVersion &+= 1 } }
  /// Differs whenever `children` or `mask` has been assigned.
  package private(set) var structureVersion = 0

  fileprivate var isListedAsChanged = false

  package init() {}
}

/// The presented layers of one tree, and which of them have changed since a compositor last looked.
package final class Presentation {
  /// Deeper layers are not drawn, which bounds the compositor's recursion.
  package static var maximumDepth: Int { 256 }

  package let root: PresentedLayer
  /// Counts calls of `takeChanges`. A compositor that has missed one must read the whole tree again.
  package private(set) var revision = 0
  private var changed: [PresentedLayer] = []

  package init(root: PresentedLayer) { self.root = root }

  /// Records that a property of `layer` itself has changed, `children` and `mask` included.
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
    changed.removeAll(keepingCapacity: true)
    revision += 1
  }
}
