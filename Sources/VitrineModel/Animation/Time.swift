/// A time or a duration. The origin of times is the caller's choice.
public typealias Nanoseconds = Int64

/// Time arithmetic saturates at ±`forever`, so that no input can overflow it.
extension Nanoseconds {
  /// This is about 146 years, which is small enough that the sum of two times cannot overflow.
  static var forever: Nanoseconds { .max / 2 }

  /// The nearest time to `seconds`. NaN gives zero.
  init(saturatingSeconds seconds: Double) { self.init(saturating: (seconds * 1e9).rounded()) }

  private init(saturating value: Double) {
    self = value.isNaN ? 0 : abs(value) < 0x1p62 ? Nanoseconds(value) : value < 0 ? -.forever : .forever
  }

  var inSeconds: Double { Double(self) / 1e9 }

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

/// How a layer's time follows from its superlayer's. `Layer` documents the members.
struct LayerTiming: Equatable, RarelySet {
  var speed = 1.0
  var timeOffset = 0.0
  var beginTime = 0.0

  static var defaultValue: LayerTiming { LayerTiming() }
}

/// Maps the tree's time to a layer's.
struct LayerClock {
  private(set) var speed = 1.0
  private var offset: Nanoseconds = 0

  func localTime(_ treeTime: Nanoseconds) -> Nanoseconds { treeTime.scaled(by: speed).plus(offset) }

  /// The clock of `layer`, given that this is its superlayer's.
  func nesting(_ layer: Layer) -> LayerClock {
    let rate = layer.speed.isFinite ? layer.speed : 1
    let shifted = offset.plus(-Nanoseconds(saturatingSeconds: layer.beginTime)).scaled(by: rate)
    return LayerClock(speed: speed * rate, offset: shifted.plus(Nanoseconds(saturatingSeconds: layer.timeOffset)))
  }
}
