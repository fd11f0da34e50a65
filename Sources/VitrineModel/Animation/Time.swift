/// A time or a duration. Write one as `.seconds(2)`. The origin of times is the caller's choice.
public typealias Nanoseconds = Int64

extension Nanoseconds {
  /// So many seconds, as in `.seconds(5)`.
  @inlinable public static func seconds(_ count: Int64) -> Nanoseconds { count * 1_000_000_000 }
  /// So many milliseconds, as in `.milliseconds(250)`.
  @inlinable public static func milliseconds(_ count: Int64) -> Nanoseconds { count * 1_000_000 }
  /// The nearest time to so many seconds, as in `.seconds(1.5)`.
  @_disfavoredOverload public static func seconds(_ count: Double) -> Nanoseconds {
    Nanoseconds(saturatingSeconds: count)
  }
}

/// Time arithmetic saturates at ±`forever`, so that no input can overflow it.
extension Nanoseconds {
  /// This is about 146 years, which is small enough that the sum of two times cannot overflow.
  static var forever: Nanoseconds { .max / 2 }

  /// The nearest time to `seconds`. NaN gives zero.
  init(saturatingSeconds seconds: Double) { self.init(saturating: (seconds * 1e9).rounded()) }

  private init(saturating value: Double) {
    self = value.isNaN ? 0 : abs(value) < 0x1p62 ? Nanoseconds(value) : value < 0 ? -.forever : .forever
  }

  /// The time in seconds.
  public var inSeconds: Double { Double(self) / 1e9 }

  var saturated: Nanoseconds { Swift.max(-.forever, Swift.min(self, .forever)) }

  func plus(_ other: Nanoseconds) -> Nanoseconds { self == .forever ? self : (self + other).saturated }

  func scaled(by factor: Double) -> Nanoseconds {
    factor == 1 ? self : Nanoseconds(saturating: (Double(self) * factor).rounded())
  }

  /// How long a clock that runs at `speed` takes to cover this span, in either direction.
  func lasting(atSpeed speed: Double) -> Nanoseconds {
    if speed == 0 { return .forever }
    return speed == 1 || self == .forever ? self : Nanoseconds(saturating: (Double(self) / abs(speed)).rounded(.up))
  }
}

/// How one time follows from another: (outer time − beginTime) × speed + timeOffset, in seconds.
public struct LayerTiming: Equatable, Sendable, RarelySet {
  /// How many of its own seconds pass in one of the outer time.
  public var speed: Double
  /// Its own time at `beginTime`.
  public var timeOffset: Double
  /// When it begins, in the outer time.
  public var beginTime: Double

  /// The defaults leave the time as it is.
  public init(speed: Double = 1, timeOffset: Double = 0, beginTime: Double = 0) {
    self.speed = speed
    self.timeOffset = timeOffset
    self.beginTime = beginTime
  }

  /// The timing under which it is always `time`.
  public init(stoppedAt time: Double) { self.init(speed: 0, timeOffset: time) }

  static var defaultValue: LayerTiming { LayerTiming() }
}

/// Maps the tree's time to a layer's.
struct LayerClock {
  private(set) var speed = 1.0
  private var offset: Nanoseconds = 0

  func localTime(_ treeTime: Nanoseconds) -> Nanoseconds { treeTime.scaled(by: speed).plus(offset) }

  /// The clock that follows from this one by `timing`.
  func nesting(_ timing: LayerTiming) -> LayerClock {
    if timing.isDefault { return self }
    let rate = timing.speed.isFinite ? timing.speed : 1
    let shifted = offset.plus(-Nanoseconds(saturatingSeconds: timing.beginTime)).scaled(by: rate)
    return LayerClock(speed: speed * rate, offset: shifted.plus(Nanoseconds(saturatingSeconds: timing.timeOffset)))
  }
}
