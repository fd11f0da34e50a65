import VitrineModel

/// Shows artwork in its bounds, by default as large as fits in proportion. The artwork is clipped to its own box.
///
///     let logo = ArtworkLayer(try Artwork.load("logo.svg"))
///     logo.frame = Rect(x: 0, y: 0, width: 200, height: 200)
public final class ArtworkLayer: Layer {
  /// What is shown.
  public let artwork: Artwork

  /// The colour of an SVG's `currentColor`, or of the whole of artwork that has only one. Other artwork ignores it.
  /// With nil, artwork keeps its colours, and `currentColor` is black.
  public var tintColor: Color? {
    get { value(of: .tintColor) }
    set { setValue(newValue.animatedValue, for: Property(Property.tintColor.key)) }
  }

  /// What animated artwork plays, from when the layer appears. A new part starts when the present cycle ends.
  public var playlist: Playlist {
    get { playhead?.playlist ?? Playlist() }
    set {
      playhead?.playlist = newValue
      setNeedsDisplay()
    }
  }

  /// Stops animated artwork this share of the way through the playlist's part, so that it can show a progress. Changes
  /// ease as any property's do. With nil it plays by itself.
  public var progress: Double? {
    didSet { setValue(progress.animatedValue, for: Property(Property.artworkProgress.key)) }
  }

  /// Colours and texts in place of the artwork's own.
  public var substitutions = Substitutions() {
    didSet { if substitutions != oldValue { artwork.replace(oldValue, by: substitutions, in: drawing) } }
  }

  /// This is nil for still artwork.
  private let playhead: Playhead?
  /// It holds the drawing, clips it, and sets its time.
  private let box = Layer()
  private var drawing: Layer
  /// It shows the tint through the drawing, which is then its mask.
  private var stencil: Layer?
  private var shownTint: Color?

  /// Makes a layer of the artwork's own size.
  public init(_ artwork: Artwork) {
    self.artwork = artwork
    drawing = artwork.makeLayer(tint: .black)
    playhead = artwork.timeline.map { Playhead($0) }
    super.init()
    frame = Rect(origin: .zero, size: artwork.size)
    contentsGravity = .resizeAspect
    box.frame = frame
    box.masksToBounds = artwork.isScalable
    box.keepsPixels = artwork.isScalable && playhead == nil
    box.isIsolated = true
    box.addSublayer(drawing)
    contentsLayer = box
  }

  /// Plays from the start, so that an intro is not over before it is seen.
  public override func willAppear() {
    guard let playhead else { return }
    playhead.rewind()
    setNeedsDisplay()
  }

  /// Ends the present cycle, and then plays the outro. Without an outro, the artwork plays on.
  public override func willLeaveScreen(within seconds: Double) {
    guard let playhead, playhead.hasOutro else { return }
    playhead.finish(within: seconds)
    setNeedsDisplay()
  }

  /// Plays the playlist's part again, if the outro has been played.
  public override func didReturnToScreen() {
    playhead?.resume()
    setNeedsDisplay()
  }

  public override func display() {
    if let playhead {
      let shown = value(of: .artworkProgress)
      // A loop often starts and ends empty, so its middle stands for it where nothing may move.
      let poster: Double? = screenTraits.isStill ? (playlist.loops ? 0.5 : 1) : nil
      playhead.update(box, at: currentTime, position: shown ?? poster, isEasing: shown != progress)
    }
    showTint()
    drawing.magnificationFilter = magnificationFilter
  }

  private func showTint() {
    let tint = tintColor
    guard tint != shownTint else { return }
    shownTint = tint
    switch artwork.tinting {
    case .none:
      break
    case .marked:
      drawing = artwork.makeLayer(tint: tint ?? .black)
      box.sublayers = [drawing]
    case .whole:
      let stencil = stencil ?? Layer()
      self.stencil = stencil
      stencil.frame = box.bounds
      stencil.backgroundColor = tint
      stencil.mask = tint == nil ? nil : drawing
      box.sublayers = [tint == nil ? drawing : stencil]
    }
  }

  // A tint or a progress that comes or goes has no value to ease from or to.
  public override func action(forKey key: PropertyKey) -> Animation? {
    if key == Property.tintColor.key && (shownTint == nil || tintColor == nil) { return nil }
    if key == Property.artworkProgress.key && (playhead?.isPositioned != true || progress == nil) {
      removeAnimation(forKey: key.name)
      return nil
    }
    return super.action(forKey: key)
  }
}

extension Property<Color> {
  /// An `ArtworkLayer`'s `tintColor`.
  public static var tintColor: Self { Self(custom: "tintColor") }
}

extension Property<Double> {
  /// An `ArtworkLayer`'s `progress`.
  public static var artworkProgress: Self { Self(custom: "progress") }
}
