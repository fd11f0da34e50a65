/// An animation's timing in nanoseconds: maps its parent's time, counted from the parent's start, to a phase.
struct Timeline: Equatable {
  /// A place in one pass of an animation.
  struct Phase {
    /// How many passes have gone before, counting returns.
    var pass: Int64
    /// The time within the pass, in 0...duration and before easing. It falls on a return pass.
    var time: Nanoseconds
    /// The eased share of the duration.
    var progress: Double
    /// The time after easing, in 0...duration.
    var easedTime: Nanoseconds
  }

  /// When the animation ends, in the parent's time; `forever` if it never does.
  let end: Nanoseconds
  private let begin: Nanoseconds
  let duration: Nanoseconds
  private let activeLength: Nanoseconds
  private let offset: Nanoseconds
  private let speed: Double
  private let autoreverses: Bool
  private let fillMode: FillMode
  private let curve: TimingFunction

  init(_ animation: Animation, duration seconds: Double) {
    begin = Nanoseconds(saturatingSeconds: animation.beginTime)
    duration = max(1, Nanoseconds(saturatingSeconds: seconds))
    offset = Nanoseconds(saturatingSeconds: animation.timeOffset)
    speed = animation.speed.isFinite ? animation.speed : 1
    autoreverses = animation.autoreverses
    fillMode = animation.fillMode
    curve = animation.timingFunction ?? .linear
    let passes = (animation.repeatCount > 0 ? animation.repeatCount : 1) * (autoreverses ? 2 : 1)
    let repeated = Nanoseconds(saturatingSeconds: animation.repeatDuration)
    activeLength = repeated > 0 ? repeated : seconds > 0 ? duration.scaled(by: passes) : 0
    end = activeLength.lasting(atSpeed: speed).plus(begin)
  }

  var movesForever: Bool { end == .forever && speed != 0 }

  /// Calls `show` if the animation has an effect at `time`, and converts the span that it returns from eased time
  /// to the parent's. `includesEnd` keeps an animation that ends with its group in force at that last instant.
  @inline(__always)
  func sample(at time: Nanoseconds, includesEnd: Bool, show: (Phase) -> SteadySpan) -> SteadySpan {
    let isActive = time >= begin && time < end
    let bounds: SteadySpan
    let elapsed: Nanoseconds
    if isActive {
      bounds = SteadySpan(at: time, from: begin, until: end)
      elapsed = min(time.plus(-begin).scaled(by: abs(speed)), activeLength - 1)
    } else if time < begin {
      bounds = SteadySpan(behind: .forever, ahead: begin.plus(-time))
      elapsed = 0
      guard fillMode == .backwards || fillMode == .both else { return bounds }
    } else {
      bounds = SteadySpan(at: time, from: end, until: .forever)
      elapsed = activeLength
      guard fillMode == .forwards || fillMode == .both || (includesEnd && time == end) else { return bounds }
    }
    let phase = phase(after: elapsed)
    let eased = show(phase)
    guard isActive else { return bounds }
    let withinPass = uneased(eased, at: phase).intersection(SteadySpan(at: phase.time, from: 0, until: duration))
    return withinPass.lasting(atSpeed: isReturn(phase.pass) ? -speed : speed).intersection(bounds)
  }

  private func isReturn(_ pass: Int64) -> Bool { autoreverses && !pass.isMultiple(of: 2) }

  private func phase(after elapsed: Nanoseconds) -> Phase {
    let position = offset.plus(speed >= 0 ? elapsed : (activeLength == .forever ? 0 : activeLength) - elapsed)
    var (pass, time) = position.quotientAndRemainder(dividingBy: duration)
    // A boundary belongs to the pass that is being played, or that has just been played.
    let closesPass = speed == 0 ? position > 0 : (speed > 0) == (elapsed == activeLength)
    if time < 0 || (time == 0 && closesPass) {
      pass = pass - 1
      time = time + duration
    }
    if isReturn(pass) { time = duration - time }
    let progress = curve.progress(at: Double(time) / Double(duration))
    let easedTime = curve.isLinear ? time : duration.scaled(by: progress.clamped(to: 0...1))
    return Phase(pass: activeLength == 0 ? 0 : pass, time: time, progress: progress, easedTime: easedTime)
  }

  private func uneased(_ span: SteadySpan, at phase: Phase) -> SteadySpan {
    if curve.isLinear || span.ahead == 0 { return span }
    let start = phase.easedTime - span.behind
    let end = phase.easedTime + span.ahead
    if start < 0 && end > duration { return .forever }
    guard let inverse = curve.inverse else { return .moving }
    func time(_ eased: Nanoseconds) -> Nanoseconds {
      duration.scaled(by: inverse.progress(at: Double(eased) / Double(duration)))
    }
    return SteadySpan(behind: max(0, phase.time - time(start)), ahead: max(0, time(end) - phase.time))
  }
}
