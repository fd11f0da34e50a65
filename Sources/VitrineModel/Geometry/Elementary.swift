// Trigonometry and exponentials from IEEE 754's basic operations alone. libm's results differ between versions and
// processors, and these values decide pixels.

extension Point {
  /// The unit vector at `angle` radians, clockwise on screen from three o'clock: (cos, sin).
  ///
  /// Whole quarter turns are exact, so that a layer turned by `.pi / 2` stays on the pixel grid.
  public init(angle: Double) {
    guard angle.isFinite else {
      self.init(x: .nan, y: .nan)
      return
    }
    let reduced = abs(angle) < 1e6 ? angle : angle.truncatingRemainder(dividingBy: 2 * .pi)
    let quarters = Int(reduced / (.pi / 2) + (reduced < 0 ? -0.5 : 0.5))
    let rest = reduced - Double(quarters) * (.pi / 2)
    var sine = 1.0
    var cosine = 1.0
    for term in (1...8).reversed() {
      sine = 1 - sine * (rest * rest / Double(2 * term * (2 * term + 1)))
      cosine = 1 - cosine * (rest * rest / Double(2 * term * (2 * term - 1)))
    }
    sine *= rest
    // `& 3` is the remainder by 4, rounding down, so that negative angles come out right.
    switch quarters & 3 {
    case 0: self.init(x: cosine, y: sine)
    case 1: self.init(x: -sine, y: cosine)
    case 2: self.init(x: -cosine, y: -sine)
    default: self.init(x: sine, y: -cosine)
    }
  }

  /// The direction of this vector in radians, in -π...π, as `atan2(y, x)`.
  public var angle: Double {
    let across = abs(x)
    let down = abs(y)
    guard across != 0 || down != 0 else { return 0 }
    // Halving the angle twice leaves a tangent below 0.2, where the series converges quickly.
    var tangent = min(across, down) / max(across, down)
    for _ in 0..<2 { tangent /= 1 + (1 + tangent * tangent).squareRoot() }
    var series = 0.0
    for term in (0...11).reversed() { series = 1 / Double(2 * term + 1) - tangent * tangent * series }
    var angle = 4 * tangent * series
    if down > across { angle = .pi / 2 - angle }
    if x < 0 { angle = .pi - angle }
    return y < 0 ? -angle : angle
  }
}

/// e to the power `x`.
package func exponential(_ x: Double) -> Double {
  guard abs(x) < 700 else { return x < 0 ? 0 : x * .infinity }
  let logOfTwo = 0.6931471805599453
  let doublings = Int(x / logOfTwo)
  let rest = x - Double(doublings) * logOfTwo
  var series = 1.0
  for term in (1...17).reversed() { series = 1 + series * rest / Double(term) }
  return Double(sign: .plus, exponent: doublings, significand: series)
}

extension Double {
  /// This number to the power `power`, the same on every processor. A number below zero counts as zero.
  public func raised(to power: Double) -> Double {
    guard self > 0, isFinite else { return power == 0 ? 1 : (self > 0) == (power > 0) ? .infinity : 0 }
    // The logarithm of the significand, which lies in 1..<2, is twice the inverse hyperbolic tangent of this.
    let ratio = (significand - 1) / (significand + 1)
    var series = 0.0
    for term in (0...17).reversed() { series = 1 / Double(2 * term + 1) + ratio * ratio * series }
    return exponential(power * (2 * ratio * series + Double(exponent) * 0.6931471805599453))
  }

  /// The nearest value in `range`. NaN gives the lower bound.
  @inlinable public func clamped(to range: ClosedRange<Double>) -> Double {
    self > range.lowerBound ? (self < range.upperBound ? self : range.upperBound) : range.lowerBound
  }
}
