/// The course of a line that is too long for its layer: it rests, moves until its end shows, rests, and starts again.
///
/// It moves in whole steps, so that the letters stay sharp and a frame is needed only for each step.
struct Marquee {
  /// The layer's time, in seconds, at which the first rest began. It is nil until the line has overflowed.
  private var start: Double?

  /// In seconds.
  private static var rest: Double { 1.5 }

  mutating func restart() { start = nil }

  /// Starts again for a new text, but not if only its numbers have changed. Its end would otherwise never be reached.
  mutating func follow(changeFrom old: String, to new: String) {
    func words(_ text: String) -> [UInt8] { text.utf8.filter { !(UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) } }
    if start != nil && words(old) != words(new) { restart() }
  }

  /// How many of `steps` the line has taken, at `rate` steps a second.
  mutating func stepsTaken(of steps: Double, rate: Double, at moment: inout Moment) -> Double {
    let first = start ?? moment.time.inSeconds
    start = first
    let travel = (steps - 1) / rate
    let cycle = travel + 2 * Self.rest
    let departure = first + moment.period(of: cycle, from: first) * cycle + Self.rest
    if !moment.hasReached(departure) { return 0 }
    return moment.hasReached(departure + travel) ? steps : moment.period(of: 1 / rate, from: departure) + 1
  }
}
