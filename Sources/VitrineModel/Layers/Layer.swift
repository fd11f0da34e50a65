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
  public final var bounds: Rect {
    get { style.bounds }
    set {
      let old = exchange(&style.bounds, with: newValue)
      if didSet(.bounds, from: old, to: newValue) && newValue.size != old.size { didResize(from: old.size) }
    }
  }
  /// Where the anchor point lies in the superlayer.
  public final var position = Point.zero { didSet { didSet(.position, from: oldValue, to: position) } }
  /// The point that `position` places and `transform` acts about, from (0, 0) at top left to (1, 1) at bottom right.
  public final var anchorPoint = Point(x: 0.5, y: 0.5) {
    didSet { didSet(.anchorPoint, from: oldValue, to: anchorPoint) }
  }
  /// The transform of the layer and its sublayers, about the anchor point.
  public final var transform = AffineTransform.identity { didSet { didSet(.transform, from: oldValue, to: transform) } }
  /// Siblings with higher values are drawn in front.
  public final var zPosition = 0.0 { didSet { didSet(.zPosition, from: oldValue, to: zPosition) } }

  // MARK: Appearance

  /// The opacity, which fades the layer and its sublayers as one picture.
  public final var opacity: Double {
    get { style.opacity }
    set { didSet(.opacity, from: exchange(&style.opacity, with: newValue), to: newValue) }
  }
  /// A second opacity, which multiplies the first. A scene fades a layer out of a state with it, whatever animates
  /// `opacity` meanwhile.
  package final var visibility = 1.0 { didSet { didSet(.visibility, from: oldValue, to: visibility) } }
  /// A third opacity, with which a stack fades a member that comes or goes.
  package internal(set) final var presence = 1.0 { didSet { didSet(.presence, from: oldValue, to: presence) } }
  /// A hidden layer's animations cost nothing, and it takes no room in a stack. There it fades in and out, while the
  /// other members slide.
  public final var isHidden: Bool {
    get { style.isHidden }
    set {
      let old = exchange(&style.isHidden, with: newValue)
      guard didSet(.isHidden, from: old, to: newValue) else { return }
      invalidatePreferredSize()
      if superlayer?.isStack == true { easeHiding() }
    }
  }
  /// The colour that fills the bounds, below all content.
  public final var backgroundColor: Color? {
    get { style.backgroundColor }
    set { didSet(.backgroundColor, from: exchange(&style.backgroundColor, with: newValue), to: newValue) }
  }
  /// The radius that rounds the background, gradient and border, and with `masksToBounds` everything else.
  public final var cornerRadius: Double {
    get { style.cornerRadius }
    set { didSet(.cornerRadius, from: exchange(&style.cornerRadius, with: newValue), to: newValue) }
  }
  /// The shape of the corners that `cornerRadius` rounds.
  public final var cornerCurve: CornerCurve {
    get { style.cornerCurve }
    set { didSetFixed(.cornerCurve, from: exchange(&style.cornerCurve, with: newValue), to: newValue) }
  }
  /// The border lies inside the bounds, above the sublayers.
  public final var borderWidth: Double {
    get { style.border.width }
    set { didSet(.borderWidth, from: exchange(&style.border.width, with: newValue), to: newValue) }
  }
  /// The colour of the border. Nil draws none.
  public final var borderColor: Color? {
    get { style.border.color }
    set { didSet(.borderColor, from: exchange(&style.border.color, with: newValue), to: newValue) }
  }
  /// Whether content, sublayers and shadow are clipped to the rounded bounds.
  public final var masksToBounds: Bool {
    get { style.masksToBounds }
    set { didSetFixed(.masksToBounds, from: exchange(&style.masksToBounds, with: newValue), to: newValue) }
  }
  /// Whether the layer and its sublayers are flattened once, and then moved, scaled and faded as a picture.
  public final var shouldRasterize: Bool {
    get { style.shouldRasterize }
    set { didSetFixed(.shouldRasterize, from: exchange(&style.shouldRasterize, with: newValue), to: newValue) }
  }
  /// Whether the boxes of descendants that lie on this layer's whole coordinates are drawn on whole pixels, whatever its
  /// scale. Those that touch then leave no seam.
  package final var alignsToPixels: Bool {
    get { style.alignsToPixels }
    set { if exchange(&style.alignsToPixels, with: newValue) != newValue { setNeedsDisplay() } }
  }
  /// The shadow's colour, whose alpha multiplies `shadowOpacity`. Nil draws no shadow.
  public final var shadowColor: Color? {
    get { style.shadow.color }
    set { didSet(.shadowColor, from: exchange(&style.shadow.color, with: newValue), to: newValue) }
  }
  /// There is no shadow until this is above zero.
  public final var shadowOpacity: Double {
    get { style.shadow.opacity }
    set { didSet(.shadowOpacity, from: exchange(&style.shadow.opacity, with: newValue), to: newValue) }
  }
  /// How far the shadow is moved, in the layer's coordinates. The default is Core Animation's, which is upwards.
  public final var shadowOffset: Size {
    get { style.shadow.offset }
    set { didSet(.shadowOffset, from: exchange(&style.shadow.offset, with: newValue), to: newValue) }
  }
  /// The standard deviation of the shadow's blur.
  public final var shadowRadius: Double {
    get { style.shadow.radius }
    set { didSet(.shadowRadius, from: exchange(&style.shadow.radius, with: newValue), to: newValue) }
  }
  /// The outline that casts the shadow. It is much cheaper than the default, which is the layer's content.
  public final var shadowPath: Path? {
    get { style.shadow.path }
    set { didSet(.shadowPath, from: exchange(&style.shadow.path, with: newValue), to: newValue) }
  }
  /// A picture, placed in the bounds by `contentsGravity`.
  public final var contents: Image? {
    get { style.contents }
    set {
      let old = exchange(&style.contents, with: newValue)
      if didSet(.contents, from: old, to: newValue) && newValue?.size != old?.size { invalidatePreferredSize() }
    }
  }
  /// How `contents` is sized and placed in the bounds.
  public final var contentsGravity: ContentsGravity {
    get { style.contentsGravity }
    set { didSetFixed(.contentsGravity, from: exchange(&style.contentsGravity, with: newValue), to: newValue) }
  }
  /// How `contents` is enlarged.
  public final var magnificationFilter: ContentsFilter {
    get { style.magnificationFilter }
    set { didSetFixed(.magnificationFilter, from: exchange(&style.magnificationFilter, with: newValue), to: newValue) }
  }

  // MARK: Compositing

  /// Changes to the layer and its sublayers as one picture, in order. They act before the layer's shadow, mask and
  /// opacity.
  public final var filters: [Filter] {
    get { style.compositing.filters }
    set { didSet(.filters, from: exchange(&style.compositing.filters, with: newValue), to: newValue) }
  }
  /// How the layer and its sublayers, as one picture, blend with what lies behind.
  public final var compositingFilter: BlendMode {
    get { style.compositing.blendMode }
    set { didSetFixed(.compositingFilter, from: exchange(&style.compositing.blendMode, with: newValue), to: newValue) }
  }
  /// Whether descendants blend only with what this layer and its sublayers draw. It costs nothing while none blends.
  /// Opacity, a mask and `masksToBounds` do not isolate by themselves.
  public final var isIsolated: Bool {
    get { style.compositing.isIsolated }
    set { didSetFixed(.isIsolated, from: exchange(&style.compositing.isIsolated, with: newValue), to: newValue) }
  }
  /// Which pixels of this layer's `mask` let it through.
  public final var maskMode: MaskMode {
    get { style.compositing.maskMode }
    set { didSetFixed(.maskMode, from: exchange(&style.compositing.maskMode, with: newValue), to: newValue) }
  }
  /// Whether the layer is drawn as one isolated picture, at the size at which it shows, that is kept while an animation
  /// only moves or fades it or a layer around it. It suits still artwork. While the layer is upright, it moves by whole pixels.
  public final var keepsPixels: Bool {
    get { style.compositing.keepsPixels }
    set { didSetFixed(.keepsPixels, from: exchange(&style.compositing.keepsPixels, with: newValue), to: newValue) }
  }

  // MARK: Layout

  /// Which margins and sides stretch when the superlayer's size changes.
  public final var autoresizingMask: AutoresizingMask = [] { didSet { noteLayoutRulesInSuperlayer() } }
  /// A rule by which the superlayer sets this layer's frame. It overrides `autoresizingMask`.
  public final var placement: Placement? {
    get { storedPlacement }
    set {
      guard newValue != storedPlacement else { return }
      storedPlacement = newValue
      noteLayoutRulesInSuperlayer()
      invalidatePreferredSize()
    }
  }
  /// The space between the bounds and the sublayers that are placed or stacked.
  public final var padding: Padding {
    get { storedPadding }
    set {
      guard newValue != storedPadding else { return }
      storedPadding = newValue
      invalidateArrangement()
    }
  }

  // MARK: Time

  /// How fast time runs for this layer and its sublayers: (superlayer's time − beginTime) × speed + timeOffset.
  public final var speed: Double {
    get { timing.speed }
    set { timing.speed = newValue }
  }
  /// The seconds that are added to this layer's time; see `speed`.
  public final var timeOffset: Double {
    get { timing.timeOffset }
    set { timing.timeOffset = newValue }
  }
  /// The superlayer's time, in seconds, from which this layer's time counts; see `speed`.
  public final var beginTime: Double {
    get { timing.beginTime }
    set { timing.beginTime = newValue }
  }
  /// Whether setting this layer's properties never starts implicit animations.
  public final var disablesActions = false

  // MARK: Storage

  /// Whether the properties hold presentation values, as they do during `display()`.
  final var isPresenting = false
  final var pendingWork: Work = [.layout]
  final var style = LayerStyle()
  @OutOfLine private final var storedPlacement: Placement?
  @OutOfLine private final var storedPadding: Padding
  @OutOfLine final var timing: LayerTiming {
    didSet {
      guard timing != oldValue else { return }
      if membership.replicator != nil { setNeedsRestructuring() }
      retime()
    }
  }
  final var values = LayerValues()
  final var links = Links()
  /// This is nil until the layer has had an animation or a callback.
  final var playback: Playback?
  final var membership = Membership()
  final var layoutState = LayoutState()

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
    contentsSize.map { $0.scaled(by: min(1, $0.scale(toFit: available))) }
  }

  /// Derives what is drawn from animated values. It runs for each frame in which this layer changes.
  ///
  /// During the call this layer's properties, custom ones included, read as their presentation values, and the
  /// animatable ones that you set last for this frame only. Changes to other layers show in the same frame, unanimated.
  open func display() {}

  /// The implicit animation for a change to a property, or nil for none. It replaces the property's last one, unless it
  /// is additive: those overlap.
  open func action(forKey key: PropertyKey) -> Animation? {
    guard key.hasImplicitAnimation else { return nil }
    let action = BasicAnimation(Property(key))
    action.timingFunction = tree?.settings.timingFunction ?? .default
    action.fillMode = .backwards
    return action
  }

  /// Is called on a hidden or transparent layer and all its descendants, in the frame that commits a change to show it.
  open func willAppear() {}

  /// Is called on a layer and all its descendants, in the frame that commits a change to hide it or to show it.
  package func concealmentDidChange() {}

  /// Is called on each layer in sight when the screen is going to be given up. Animations that end within `seconds`
  /// are waited for.
  open func willLeaveScreen(within seconds: Double) {}

  /// Is called on each layer when the screen has been taken back.
  open func didReturnToScreen() {}

  /// Whether `point`, in this layer's coordinates, counts as a hit.
  open func contains(_ point: Point) -> Bool { bounds.contains(point) }

  // MARK: For the built-in kinds of layer

  // Every overridable member of an open class must be at least `package`, and the private ones `final`. Otherwise
  // Embedded Swift fails on subclasses in other modules with "function has wrong linkage".

  /// What this kind of layer draws, from its properties as they stand.
  package func presentedContent() -> PresentedLayer.Content { .none }

  /// This layer if it is a replicator. It is cheaper than a cast, and every frame asks.
  package var asReplicator: ReplicatorLayer? { nil }

  /// Whether this layer places all its sublayers, and takes its preferred size from them.
  package var isStack: Bool { false }

  /// Is called when this layer's preferred size, or that of a member of this stack, may have changed.
  package func forgetMeasurements() {}

  /// How the content takes room along a row or a column, when its placement gives no length.
  package func flexibility(inRow isRow: Bool) -> Flexibility {
    if placement?.aspectRatio != nil { return .unbounded }
    if contentsSize != nil { return .scalable }
    return placement != nil && preferredSize(fitting: Size(width: .infinity, height: .infinity)) == nil
      ? .unbounded : .fixed
  }

  /// The tree calls this when the layer joins it, and when the screen's size changes.
  package func adaptToScreen() {}
}

extension Padding: RarelySet {
  static var defaultValue: Padding { Padding(0) }
}
