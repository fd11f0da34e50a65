import VitrineModel

/// Any number of progress rings, one inside the other. They grow thinner if they would not fit.
public final class ActivityRings: RingLayer {
  /// The rings, from the outside in. Their frames and thicknesses are set for them.
  public var rings: [ProgressRing] {
    didSet {
      for ring in oldValue where ring.superlayer === self && !rings.contains(where: { $0 === ring }) {
        ring.removeFromSuperlayer()
      }
      adoptRings()
    }
  }

  /// The gap between neighbouring rings. Nil is a tenth of their thickness.
  public var spacing: Double? { didSet { setNeedsDisplay() } }

  /// Nests `rings`, from the outside in.
  public init(rings: [ProgressRing], diameter: Double = 250, thickness: Double? = nil) {
    self.rings = rings
    super.init(diameter: diameter, thickness: thickness)
    adoptRings()
  }

  /// Makes `count` rings in the palette's colours, each on a faint track of its own hue.
  public convenience init(count: Int = 3, diameter: Double = 250, thickness: Double? = nil) {
    let rings = (0..<max(0, count)).map { index in
      let ring = ProgressRing()
      ring.takePaletteColors(at: index)
      return ring
    }
    self.init(rings: rings, diameter: diameter, thickness: thickness)
  }

  public override func display() {
    let gap = (spacing ?? wantedThickness / 10).clamped(to: 0...Double.infinity)
    // The hole in the middle stays at least as wide as one ring.
    let wantedRadius = Double(rings.count) * (wantedThickness + gap) - gap + wantedThickness / 2
    let scale = (diameter / 2 / wantedRadius).clamped(to: 0...1)
    for (index, ring) in rings.enumerated() {
      ring.frame = centeredSquare(side: diameter - 2 * Double(index) * (wantedThickness + gap) * scale)
      ring.thickness = wantedThickness * scale
    }
  }

  private func adoptRings() {
    for ring in rings { addSublayer(ring) }
    setNeedsDisplay()
  }
}

extension ProgressRing {
  /// Takes one of the palette's gradients, which repeat, and a faint track of the same hue.
  package func takePaletteColors(at index: Int) {
    gradient = RingPalette.gradients[index % RingPalette.gradients.count]
    trackColor = gradient.colors.last?.withAlphaComponent(0.2)
  }
}
