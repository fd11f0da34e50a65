/// An easing curve: a cubic Bézier from (0, 0) to (1, 1) that maps time to progress.
public struct TimingFunction: Equatable, Sendable {
  private let first: Point
  private let second: Point
  private(set) var isHold = false

  /// The x coordinates are clamped to 0...1. The y coordinates may lie outside it, to overshoot.
  public init(controlPoints x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
    first = Point(x: x1.clamped(to: 0...1), y: y1.isFinite ? y1 : 0)
    second = Point(x: x2.clamped(to: 0...1), y: y2.isFinite ? y2 : 1)
  }

  /// A constant speed.
  public static var linear: TimingFunction { TimingFunction(controlPoints: 0, 0, 1, 1) }
  /// A curve that starts slowly.
  public static var easeIn: TimingFunction { TimingFunction(controlPoints: 0.42, 0, 1, 1) }
  /// A curve that ends slowly.
  public static var easeOut: TimingFunction { TimingFunction(controlPoints: 0, 0, 0.58, 1) }
  /// A curve that starts and ends slowly.
  public static var easeInEaseOut: TimingFunction { TimingFunction(controlPoints: 0.42, 0, 0.58, 1) }
  /// The curve of implicit animations.
  public static var `default`: TimingFunction { TimingFunction(controlPoints: 0.25, 0.1, 0.25, 1) }
  /// No progress until the very end. Between keyframes, it keeps a value until the next one is reached.
  public static var hold: TimingFunction {
    var curve = TimingFunction(controlPoints: 1, 0, 1, 0)
    curve.isHold = true
    return curve
  }

  /// The progress after the share `time` of the duration.
  public func progress(at time: Double) -> Double {
    let time = time.clamped(to: 0...1)
    if isLinear || time == 0 || time == 1 { return time }
    if isHold { return 0 }
    // This is Newton's method, with bisection where the curve is too flat for it.
    var low = 0.0
    var high = 1.0
    var parameter = time
    for _ in 0..<60 {
      let (x, slope) = Self.cubic(first.x, second.x, at: parameter)
      if abs(x - time) < 1e-13 { break }
      if x < time { low = parameter } else { high = parameter }
      let next = parameter - (x - time) / slope
      parameter = next > low && next < high ? next : (low + high) / 2
    }
    return Self.cubic(first.y, second.y, at: parameter).value
  }

  var isLinear: Bool { first.x == first.y && second.x == second.y }

  /// The curve from progress back to time, unless this one overshoots or holds.
  var inverse: TimingFunction? {
    !isHold && (0...1).contains(first.y) && (0...1).contains(second.y)
      ? TimingFunction(controlPoints: first.y, first.x, second.y, second.x) : nil
  }

  private static func cubic(_ p1: Double, _ p2: Double, at s: Double) -> (value: Double, slope: Double) {
    let a = 1 + 3 * (p1 - p2)
    let b = 3 * (p2 - 2 * p1)
    let c = 3 * p1
    return (((a * s + b) * s + c) * s, (3 * a * s + 2 * b) * s + c)
  }
}
