import VitrineModel

/// An arc that circles for ever, growing and shrinking. Hidden or transparent, it costs nothing.
public final class Spinner: ArcLayer {
  /// The seconds that one turn takes.
  public var period = 1.1 { didSet { if period != oldValue { start() } } }

  /// The arc grows and shrinks once in this many turns.
  private static var turnsPerBreath: Double { 2 }

  private let clock = Clock()

  /// A sublayer keeps the time, because only the animations below a transparent layer are sure to sleep.
  private final class Clock: Layer {
    override func display() { (superlayer as? Spinner)?.bendArc(phase: value(of: .spinnerPhase) ?? 0) }
  }

  /// Makes a spinner, 48 pixels across, that turns from its first frame on.
  public init() {
    super.init(diameter: 48)
    addSublayer(clock)
    start()
  }

  public override func display() {
    bend(track, from: 0, through: 2 * .pi)
    bendArc(phase: clock.presentationValue(of: .spinnerPhase) ?? 0)
  }

  private func bendArc(phase: Double) {
    let sweep = .pi * (0.75 - 0.35 * Point(angle: 2 * .pi * phase).x)
    bend(arc, from: 2 * .pi * (Self.turnsPerBreath * phase - 0.25) - sweep / 2, through: sweep)
  }

  private func start() {
    let cycle = BasicAnimation(.spinnerPhase, from: 0, to: 1)
    cycle.duration = Self.turnsPerBreath * period
    cycle.repeatCount = .infinity
    cycle.isRemovedOnCompletion = false
    clock.add(cycle, forKey: "spin")
  }
}

extension Property<Double> {
  fileprivate static var spinnerPhase: Self { Self(custom: "phase") }
}
