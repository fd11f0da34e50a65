import VitrineModel

/// What `ProgressRing` and `ActivityRings` share: a circle that fits the bounds, and the width of a line on it.
public class RingLayer: Layer {
  /// The outer diameter, which is the shorter side of the bounds. Setting it makes the bounds square.
  public final var diameter: Double {
    get { min(bounds.width, bounds.height) }
    set { bounds.size = Size(width: newValue, height: newValue) }
  }

  /// The width of a ring's line. Nil keeps it in proportion: 30 at the default diameter of 250.
  public final var thickness: Double? { didSet { if thickness != oldValue { setNeedsDisplay() } } }

  init(diameter: Double, thickness: Double?) {
    self.thickness = thickness
    super.init()
    self.diameter = diameter
  }

  final var wantedThickness: Double { (thickness ?? diameter * 30 / 250).clamped(to: 0...Double.infinity) }

  /// The square of this side in the middle of the bounds.
  final func centeredSquare(side: Double) -> Rect {
    Rect(x: bounds.midX - side / 2, y: bounds.midY - side / 2, width: side, height: side)
  }
}
