/// The properties that decide how any layer looks, with their defaults. Lengths are in the layer's own coordinates.
///
/// A layer stores its model values here, and presenting copies the whole to a `PresentedLayer`, so the compositor can
/// read a new member with no further plumbing. `Layer` documents each member.
package struct LayerStyle: Equatable {
  package struct Border: Equatable, RarelySet {
    package var width = 0.0
    package var color: Color? = .black

    static var defaultValue: Border { Border() }
  }

  package struct Shadow: Equatable, RarelySet {
    package var opacity = 0.0
    package var offset = Size(width: 0, height: -3)
    package var radius = 3.0
    package var path: Path?
    package var color: Color? = .black

    static var defaultValue: Shadow { Shadow() }
  }

  /// How the layer and its sublayers, as one picture, join what lies behind.
  package struct Compositing: Equatable, RarelySet {
    package var filters: [Filter] = []
    package var blendMode = BlendMode.normal
    package var maskMode = MaskMode.alpha
    package var isIsolated = false
    package var keepsPixels = false

    static var defaultValue: Compositing { Compositing() }
  }

  package var bounds = Rect.zero
  package var opacity = 1.0
  package var cornerRadius = 0.0
  package var contents: Image?
  @OutOfLine private var storedBorder: Border
  @OutOfLine private var storedShadow: Shadow
  @OutOfLine private var storedCompositing: Compositing
  // The members that take one byte come after this one, because they then fill its padding.
  package var backgroundColor: Color?
  package var isHidden = false
  package var masksToBounds = false
  package var shouldRasterize = false
  package var alignsToPixels = false
  package var cornerCurve = CornerCurve.circular
  package var contentsGravity = ContentsGravity.resize
  package var magnificationFilter = ContentsFilter.linear

  package var border: Border {
    get { storedBorder }
    set { storedBorder = newValue }
  }

  package var shadow: Shadow {
    get { storedShadow }
    set { storedShadow = newValue }
  }

  package var compositing: Compositing {
    get { storedCompositing }
    set { storedCompositing = newValue }
  }

  /// Whether `compositing` differs from its default. This is quicker than reading it.
  @inline(__always) package var hasCompositing: Bool { _storedCompositing.isSet }

  /// Whether `shadow` or `compositing` differs from its default.
  @inline(__always) package var hasShadowOrCompositing: Bool { _storedShadow.isSet || hasCompositing }

  /// Whether there is a border to see.
  package var hasBorder: Bool { border.width > 0 && (border.color?.alpha ?? 0) > 0 }

  /// Whether there is a shadow to see.
  package var castsShadow: Bool {
    guard _storedShadow.isSet else { return false }
    let shadow = shadow
    return shadow.opacity > 0 && (shadow.color?.alpha ?? 0) > 0 && (shadow.offset.width + shadow.offset.height).isFinite
  }
}
