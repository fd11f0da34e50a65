/// A rectangle of content in a tree, with Core Animation's properties and defaults. Lengths are pixels, y points down,
/// and angles are radians, clockwise.
///
/// Properties hold model values, which animations never change. Once a layer has been shown, setting an animatable
/// property starts an implicit animation; see `LayerTree.transaction`. A tree and its layers belong to one thread.
open class Layer {
  /// A name for your own use.
  public final var name: String?

  // MARK: Geometry

  /// The layer's rectangle in its own coordinates.
  public final var bounds = Rect.zero {
    didSet {
      if didSet(.bounds, from: oldValue, to: bounds) && bounds.size != oldValue.size { didResize(from: oldValue.size) }
    }
  }
  /// Where the anchor point lies in the superlayer.
  public final var position = Point.zero { didSet { didSet(.position, from: oldValue, to: position) } }
  /// The point that `position` places and `transform` acts about, from (0, 0) at top left to (1, 1) at bottom right.
  public final var anchorPoint = Point(x: 0.5, y: 0.5) {
    didSet { didSet(.anchorPoint, from: oldValue, to: anchorPoint) }
  }
  /// Applied to the layer and its sublayers, about the anchor point.
  public final var transform = AffineTransform.identity { didSet { didSet(.transform, from: oldValue, to: transform) } }
  /// Siblings with higher values are drawn in front.
  public final var zPosition = 0.0 { didSet { didSet(.zPosition, from: oldValue, to: zPosition) } }

  // MARK: Appearance

  /// Fades the layer and its sublayers as one picture.
  public final var opacity = 1.0 { didSet { didSet(.opacity, from: oldValue, to: opacity) } }
  /// A hidden layer's animations cost nothing, and it takes no room in a stack.
  public final var isHidden = false {
    didSet { if didSet(.isHidden, from: oldValue, to: isHidden) { invalidatePreferredSize() } }
  }
  /// Fills the bounds, below all content.
  public final var backgroundColor: Color? { didSet { didSet(.backgroundColor, from: oldValue, to: backgroundColor) } }
  /// Rounds the background, gradient and border, and with `masksToBounds` everything else.
  public final var cornerRadius = 0.0 { didSet { didSet(.cornerRadius, from: oldValue, to: cornerRadius) } }
  /// The shape of the corners that `cornerRadius` rounds.
  public final var cornerCurve = CornerCurve.circular { didSet { if cornerCurve != oldValue { setNeedsDisplay() } } }
  /// The border lies inside the bounds, above the sublayers.
  public final var borderWidth = 0.0 { didSet { didSet(.borderWidth, from: oldValue, to: borderWidth) } }
  /// Nil draws no border.
  public final var borderColor: Color? = .black { didSet { didSet(.borderColor, from: oldValue, to: borderColor) } }
  /// Whether content, sublayers and shadow are clipped to the rounded bounds.
  public final var masksToBounds = false { didSet { if masksToBounds != oldValue { setNeedsDisplay() } } }
  /// Whether the layer and its sublayers are flattened once, and then moved, scaled and faded as a picture.
  public final var shouldRasterize = false { didSet { if shouldRasterize != oldValue { setNeedsDisplay() } } }
  /// Its alpha multiplies `shadowOpacity`. Nil draws no shadow.
  public final var shadowColor: Color? = .black { didSet { didSet(.shadowColor, from: oldValue, to: shadowColor) } }
  /// There is no shadow until this is above zero.
  public final var shadowOpacity = 0.0 { didSet { didSet(.shadowOpacity, from: oldValue, to: shadowOpacity) } }
  /// In the layer's coordinates. The default is Core Animation's, which is upwards.
  public final var shadowOffset = Size(width: 0, height: -3) {
    didSet { didSet(.shadowOffset, from: oldValue, to: shadowOffset) }
  }
  /// The standard deviation of the blur.
  public final var shadowRadius = 3.0 { didSet { didSet(.shadowRadius, from: oldValue, to: shadowRadius) } }
  /// The outline that casts the shadow. It is much cheaper than the default, which is the layer's content.
  public final var shadowPath: Path? { didSet { didSet(.shadowPath, from: oldValue, to: shadowPath) } }
  /// A picture, placed in the bounds by `contentsGravity`.
  public final var contents: Image? {
    didSet {
      if didSet(.contents, from: oldValue, to: contents) && contents?.size != oldValue?.size {
        invalidatePreferredSize()
      }
    }
  }
  /// How `contents` is sized and placed in the bounds.
  public final var contentsGravity = ContentsGravity.resize {
    didSet { if contentsGravity != oldValue { setNeedsDisplay() } }
  }

  // MARK: Layout

  /// Which margins and sides stretch when the superlayer's size changes.
  public final var autoresizingMask: AutoresizingMask = [] { didSet { noteLayoutRulesInSuperlayer() } }
  /// A rule by which the superlayer sets this layer's frame. It overrides `autoresizingMask`.
  public final var placement: Placement? {
    didSet {
      guard placement != oldValue else { return }
      noteLayoutRulesInSuperlayer()
      invalidatePreferredSize()
    }
  }
  /// The space between the bounds and the sublayers that are placed or stacked.
  public final var padding = Padding(0) { didSet { if padding != oldValue { invalidateArrangement() } } }

  // MARK: Time

  /// How fast time runs for this layer and its sublayers: (superlayer's time − beginTime) × speed + timeOffset.
  public final var speed = 1.0 { didSet { if speed != oldValue { retime() } } }
  /// In seconds; see `speed`.
  public final var timeOffset = 0.0 { didSet { if timeOffset != oldValue { retime() } } }
  /// In seconds; see `speed`.
  public final var beginTime = 0.0 { didSet { if beginTime != oldValue { retime() } } }
  /// Whether setting this layer's properties never starts implicit animations.
  public final var disablesActions = false

  // MARK: Bookkeeping

  final var family = Family()
  final var membership = Membership()
  final var layoutState = LayoutState()
  final var playback = Playback()
  final var pendingWork: Work = [.layout]
  final var writeMode = WriteMode.model
  final var customValues = PropertyValues()
  /// The values at the last commit of the properties that have been set since.
  final var committedValues = PropertyValues()
  /// The presentation values that animations or `display()` have made differ from the committed ones.
  final var shownValues = PropertyValues()

  /// Makes a transparent layer of no size.
  public init() {}

  deinit { releaseDescendants() }

  // MARK: For subclasses

  /// Sets the frames of the sublayers. It runs before a frame once the size or the sublayers have changed, or
  /// `setNeedsLayout()` has been called. The default applies each sublayer's `placement`.
  open func layoutSublayers() { placeSublayers() }

  /// The size that the content would like within `available`, whose sides may be infinite; nil if any size will do.
  /// The default is the size of `contents`, shrunk to fit. Call `invalidatePreferredSize()` when the answer changes.
  open func preferredSize(fitting available: Size) -> Size? {
    contents.map { $0.size.scaled(by: min(1, $0.size.scale(toFit: available))) }
  }

  /// Derives what is drawn from animated values. It runs for each frame in which this layer changes.
  ///
  /// During the call this layer's properties, custom ones included, read as their presentation values, and the
  /// animatable ones that you set last for this frame only. Changes to other layers show in the same frame, unanimated.
  open func display() {}

  /// The implicit animation for a change to a property, or nil for none. It replaces the property's last one, unless it
  /// is additive: those overlap.
  open func action(forKey key: PropertyKey) -> Animation? {
    switch key.field {
    case .path, .shadowPath, .contents, .isHidden: return nil
    default:
      let action = BasicAnimation(Property(key))
      action.timingFunction = tree?.settings.timingFunction ?? .default
      action.fillMode = .backwards
      return action
    }
  }

  /// Whether `point`, in this layer's coordinates, counts as a hit.
  open func contains(_ point: Point) -> Bool { bounds.contains(point) }

  // MARK: For the built-in kinds of layer

  // Every overridable member of an open class must be at least `package`, and the private ones `final`. Otherwise
  // Embedded Swift fails on subclasses in other modules with "function has wrong linkage".

  /// What this kind of layer draws, from its properties as they stand.
  package func presentedContent() -> PresentedLayer.Content { .none }

  /// A cast that is cheap enough for every frame.
  package var asReplicator: ReplicatorLayer? { nil }

  /// Whether this layer places all its sublayers, and takes its preferred size from them.
  package var isStack: Bool { false }

  /// How the content takes room along a row or a column, when its placement gives no length.
  package func appetite(inRow isRow: Bool) -> Appetite {
    if placement?.aspectRatio != nil { return .unbounded }
    if contents != nil { return .scalable }
    return placement != nil && preferredSize(fitting: Size(width: .infinity, height: .infinity)) == nil
      ? .unbounded : .fixed
  }

  /// Called on joining a tree, and when the screen's size changes.
  package func adaptToScreen() {}

  /// As `access`, for the properties that a subclass adds.
  package func accessOwn(_ key: PropertyKey, with visitor: inout PropertyVisitor) {}

  /// Passes the stored property that `key` names to `visitor`, if this kind of layer has it.
  final func access(_ key: PropertyKey, with visitor: inout PropertyVisitor) {
    switch key.field {
    case .bounds: visitor.visit(&bounds)
    case .position: visitor.visit(&position)
    case .zPosition: visitor.visit(&zPosition)
    case .anchorPoint: visitor.visit(&anchorPoint)
    case .transform: visitor.visit(&transform)
    case .opacity: visitor.visit(&opacity)
    case .isHidden: visitor.visit(&isHidden)
    case .backgroundColor: visitor.visit(&backgroundColor)
    case .cornerRadius: visitor.visit(&cornerRadius)
    case .borderWidth: visitor.visit(&borderWidth)
    case .borderColor: visitor.visit(&borderColor)
    case .shadowColor: visitor.visit(&shadowColor)
    case .shadowOpacity: visitor.visit(&shadowOpacity)
    case .shadowOffset: visitor.visit(&shadowOffset)
    case .shadowRadius: visitor.visit(&shadowRadius)
    case .shadowPath: visitor.visit(&shadowPath)
    case .contents: visitor.visit(&contents)
    default: accessOwn(key, with: &visitor)
    }
  }
}
