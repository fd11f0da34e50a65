// With these, code for UIKit and Core Animation compiles once its prefixes are dropped.

/// What is left of `UIBezierPath`. It is a value, so declare one that changes with `var`.
public typealias BezierPath = Path

/// What is left of `CAMediaTimingFunction`.
public typealias MediaTimingFunction = TimingFunction

extension TimingFunction {
  /// One of the named curves, as in `MediaTimingFunction(name: .easeIn)`.
  public init(name: TimingFunction) { self = name }
}

extension Color {
  /// The colour itself.
  public var cgColor: Color { self }
}

extension Path {
  /// A path of one arc.
  public init(arcCenter center: Point, radius: Double, startAngle: Double, endAngle: Double, clockwise: Bool) {
    self.init()
    addArc(center: center, radius: radius, startAngle: startAngle, endAngle: endAngle, clockwise: clockwise)
  }

  /// The path itself.
  public var cgPath: Path { self }

  /// Does what `closeSubpath()` does.
  public mutating func close() { closeSubpath() }
}
