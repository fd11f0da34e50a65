/// Moves a property as if a damped spring pulled it. With no `duration`, it runs until it has settled.
public final class SpringAnimation<Value: Animatable>: BasicAnimation<Value> {
  /// A heavier spring swings more slowly, and for longer.
  public var mass = 1.0
  /// A stiffer spring swings faster.
  public var stiffness = 100.0
  /// Damping above the critical value counts as critical.
  public var damping = 10.0
  /// The speed at the start, in whole distances per second towards the end.
  public var initialVelocity = 0.0

  /// The seconds after which the spring stays within a thousandth of the distance; infinite without damping.
  public var settlingDuration: Double { physics.settlingDuration }

  private var physics: Spring { Spring(mass: mass, stiffness: stiffness, damping: damping, velocity: initialVelocity) }

  override var spring: Spring? { physics }

  override func naturalDuration(inherited: Double) -> Double { settlingDuration }
}

/// The closed form of a damped oscillator that travels from 0 to 1.
struct Spring {
  /// The rate at which the envelope decays, per second.
  private let decay: Double
  /// The angular frequency of the oscillation; zero when critically damped.
  private let frequency: Double
  private let velocity: Double

  init(mass: Double, stiffness: Double, damping: Double, velocity: Double) {
    let mass = mass.clamped(to: 1e-9...1e9)
    let stiffness = stiffness.clamped(to: 1e-9...1e9)
    let natural = (stiffness / mass).squareRoot()
    let ratio = (damping / (2 * (stiffness * mass).squareRoot())).clamped(to: 0...1)
    decay = ratio * natural
    frequency = natural * (1 - ratio * ratio).squareRoot()
    self.velocity = velocity.isFinite ? velocity : 0
  }

  func progress(after seconds: Double) -> Double {
    let phase = Point(angle: frequency * seconds)
    let swing = frequency > 0 ? phase.y / frequency : seconds
    return 1 - exponential(-decay * seconds) * (phase.x + (decay - velocity) * swing)
  }

  var settlingDuration: Double {
    guard decay > 0 else { return .infinity }
    func envelope(_ seconds: Double) -> Double {
      let swing = frequency > 0 ? min(seconds, 1 / frequency) : seconds
      return exponential(-decay * seconds) * (1 + abs(decay - velocity) * swing)
    }
    var early = 0.0
    var late = 700 / decay
    for _ in 0..<50 {
      let middle = (early + late) / 2
      if envelope(middle) > 0.001 { early = middle } else { late = middle }
    }
    return late
  }
}
