import VitrineModel

/// What `Spinner` and `Gauge` share: an arc with round caps, on a track.
public class ArcLayer: RingLayer {
  /// The arc's colour. Setting it starts an implicit animation.
  public final var color: Color {
    get { arc.strokeColor ?? .clear }
    set { arc.strokeColor = newValue }
  }

  /// The track's colour. Nil draws no track.
  public final var trackColor: Color? {
    get { track.strokeColor }
    set { track.strokeColor = newValue }
  }

  final let track = ShapeLayer()
  final let arc = ShapeLayer()

  init(diameter: Double) {
    super.init(diameter: diameter, thickness: nil)
    for shape in [track, arc] {
      shape.fillColor = nil
      shape.lineCap = .round
      addSublayer(shape)
    }
    color = StatusPalette.accent
    trackColor = StatusPalette.track
  }

  /// Makes `shape` an arc of the ring. Angles are clockwise from three o'clock.
  final func bend(_ shape: ShapeLayer, from start: Double, through sweep: Double) {
    let thickness = min(wantedThickness, diameter / 2)
    shape.frame = centeredSquare(side: diameter)
    shape.lineWidth = thickness
    shape.isHidden = !(sweep > 0)
    var path = Path()
    path.addArc(
      center: shape.bounds.center, radius: (diameter - thickness) / 2, startAngle: start, endAngle: start + sweep,
      clockwise: true)
    shape.path = path
  }
}

/// The status widgets' default colours, which suit dark backgrounds.
enum StatusPalette {
  static var accent: Color { Color(hex: 0x4C9AFF) }
  static var track: Color { Color(white: 0.5, alpha: 0.25) }
  static var secondaryText: Color { Color(hex: 0x9AA3B2) }
}
