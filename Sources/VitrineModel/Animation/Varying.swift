/// An instant at which `Varying` values are read. It learns from them how long they all stay as they are.
public struct Moment {
  let time: Nanoseconds
  var span = SteadySpan.forever

  init(time: Nanoseconds) { self.time = time }

  /// Says whether the moment is at `seconds` or later. The answer counts among the values that have been read.
  public mutating func hasReached(_ seconds: Double) -> Bool {
    let mark = Nanoseconds(saturatingSeconds: seconds)
    if time < mark { holds(from: -.forever, until: mark) } else { holds(from: mark, until: .forever) }
    return time >= mark
  }

  /// Which of the periods that follow one another from `start` the moment is in, counting from zero.
  public mutating func period(of length: Double, from start: Double) -> Double {
    let first = Nanoseconds(saturatingSeconds: start)
    func beginning(of index: Double) -> Nanoseconds { first.plus(Nanoseconds(saturatingSeconds: index * length)) }
    var index = (time.plus(-first).inSeconds / length).rounded(.down)
    if time < beginning(of: index) { index -= 1 } else if time >= beginning(of: index + 1) { index += 1 }
    holds(from: beginning(of: index), until: beginning(of: index + 1))
    return index
  }

  /// The time itself. Whatever is made from it differs at every instant.
  public mutating func readSeconds() -> Double {
    span = .moving
    return time.inSeconds
  }

  private mutating func holds(from start: Nanoseconds, until end: Nanoseconds) {
    let behind = start == -.forever ? .forever : max(0, time.plus(-start).plus(1))
    span = span.intersection(SteadySpan(behind: behind, ahead: max(0, end.plus(-time))))
  }
}

/// A value that is a function of a layer's time, and knows for how long it stands still. `Layer.animate(_:with:)`
/// gives one to a property.
///
/// One is made from keyframes, or from others:
///
///     let turn = Varying([Keyframe(0.0, at: 0), Keyframe(4 * .pi, at: 2)])
///     let reach = Varying([Keyframe(0.0, at: 0), Keyframe(80, at: 1)])
///     dot.animate(.position, with: Varying { Point(angle: turn.value(at: &$0)) * reach.value(at: &$0) })
///
/// Each remembers its last value, so it is worked out once however many others read it, and not at all while its
/// sources stand still. Like a layer, it belongs to one thread.
public struct Varying<Value> {
  @usableFromInline enum Storage {
    case constant(Value)
    case changing(VaryingSource<Value>)
  }

  @usableFromInline let storage: Storage

  @inlinable init(storage: Storage) { self.storage = storage }

  /// A value that never changes.
  @inlinable public static func always(_ value: Value) -> Varying { Varying(storage: .constant(value)) }

  /// The value that `derive` gives for each moment. It must depend on nothing that changes but what it reads through
  /// the moment. If all of that is constant, so is the result, and `derive` is not kept.
  @inlinable @inline(never) public init(_ derive: @escaping (inout Moment) -> Value) {
    var moment = Moment(seconds: 0)
    let source = VaryingSource(derive)
    let value = source.value(at: &moment)
    storage = moment.isTimeless ? .constant(value) : .changing(source)
  }

  /// The value, if it never changes.
  @inlinable public var constant: Value? { if case .constant(let value) = storage { value } else { nil } }

  /// The value at a moment, which takes note of how long it lasts.
  @inlinable public func value(at moment: inout Moment) -> Value {
    switch storage {
    case .constant(let value): value
    case .changing(let source): source.value(at: &moment)
    }
  }

  /// The value at a time in seconds.
  @inlinable public func value(atTime seconds: Double) -> Value {
    var moment = Moment(seconds: seconds)
    return value(at: &moment)
  }

  /// What `transform` makes of the value at each moment.
  @inlinable public func map<Result>(_ transform: @escaping (Value) -> Result) -> Varying<Result> {
    if let constant { return .always(transform(constant)) }
    return Varying<Result> { transform(value(at: &$0)) }
  }
}

@usableFromInline final class VaryingSource<Value> {
  @usableFromInline let derive: (inout Moment) -> Value
  @usableFromInline var last: Value?
  /// When `last` was worked out, and how long it holds.
  @usableFromInline var lastMoment = Moment(seconds: 0)

  @inlinable init(_ derive: @escaping (inout Moment) -> Value) { self.derive = derive }

  @inlinable @inline(never) func value(at moment: inout Moment) -> Value {
    if let last, moment.inherit(from: lastMoment) { return last }
    var own = moment.afresh
    let value = derive(&own)
    last = value
    lastMoment = own
    moment.inherit(from: own)
    return value
  }
}

extension Moment {
  @usableFromInline init(seconds: Double) { self.init(time: Nanoseconds(saturatingSeconds: seconds)) }

  /// Whether all that has been read is constant.
  @usableFromInline var isTimeless: Bool { span.behind == .forever && span.ahead == .forever }

  /// The same instant, with nothing read yet.
  @usableFromInline var afresh: Moment { Moment(time: time) }

  /// If what was read at `other` still holds now, counts it as read now too. Returns whether it does.
  @usableFromInline @discardableResult mutating func inherit(from other: Moment) -> Bool {
    let elapsed = time.plus(-other.time)
    guard elapsed == 0 || (elapsed > 0 ? elapsed < other.span.ahead : -elapsed < other.span.behind) else {
      return false
    }
    span = span.intersection(
      SteadySpan(behind: other.span.behind.plus(elapsed), ahead: other.span.ahead.plus(-elapsed)))
    return true
  }
}
