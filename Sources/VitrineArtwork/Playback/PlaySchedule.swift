import VitrineModel

/// Which time of some artwork shows at each time of its layer, from now on. All times are in seconds.
///
/// It is a few runs, one after another. A change keeps what is left of the present cycle, and replaces the rest.
struct PlaySchedule {
  /// One stretch of the artwork, played at a steady speed.
  private struct Run {
    let from: Double
    let to: Double
    /// In the layer's time.
    var start = 0.0
    var speed: Double
    var repeats = false

    /// The length of one cycle, in the layer's time.
    var length: Double { abs(to - from) / speed }
    var end: Double { start + length }

    func coversTheSame(as other: Run) -> Bool { from == other.from && to == other.to }

    /// Changes the speed, and keeps the place that has been reached at `now`.
    mutating func setSpeed(_ new: Double, at now: Double) {
      start = now - (now - start) * speed / new
      speed = new
    }
  }

  private let timeline: Artwork.Timeline
  private var playlist: Playlist
  private var runs: [Run] = []

  /// The speeds that can be played. Beyond them, nothing seems to move, or cycles are shorter than a clock can tell.
  private static var speeds: ClosedRange<Double> { 0.001...1000 }

  init(_ playlist: Playlist, of timeline: Artwork.Timeline, startingAt start: Double, withIntro: Bool) {
    self.timeline = timeline
    self.playlist = playlist
    for run in (withIntro ? [run(of: playlist.intro), body] : [body]).compactMap({ $0 }) {
      append(run, notBefore: start)
    }
  }

  /// When the last of the runs that do not repeat ends.
  var lastStop: Double? { runs.last { !$0.repeats }?.end }

  /// Goes on with another playlist's part, from the end of the present cycle. Its speed applies at once.
  mutating func change(to new: Playlist, at now: Double) {
    playlist = new
    var present = cycle(at: now)
    present.setSpeed(body.speed, at: now)
    runs = [present]
    let hasPlayedIt = !body.repeats && present.coversTheSame(as: body)
    if !hasPlayedIt { append(body, notBefore: now) }
  }

  /// Plays the outro after the present cycle, or at once if `skipsCycle`. Both are hurried to end by `deadline`.
  mutating func finish(at now: Double, by deadline: Double, skipsCycle: Bool) {
    var present = cycle(at: now)
    let room = max(deadline - now, 0.001)
    // The outro may be playing already, or have played, as the part of a state.
    let isOutro = run(of: playlist.outro)?.coversTheSame(as: present) == true
    let left = skipsCycle && !isOutro ? 0 : max(0, present.end - now)
    guard var outro = run(of: playlist.outro), !isOutro else {
      if left > room { present.setSpeed(present.speed * left / room, at: now) }
      runs = [present]
      return
    }
    // The outro is what was made for this moment, so the cycle is hurried first, into as little as a fifth of the time.
    let cycleTime = min(left, max(room - outro.length, room / 5))
    outro.speed *= max(1, outro.length / (room - cycleTime))
    if left > cycleTime { present.setSpeed(present.speed * left / cycleTime, at: now) }
    runs = left > 0 ? [present] : []
    append(outro, notBefore: now)
  }

  /// How the artwork's time follows from the layer's. It changes only where one cycle gives way to the next.
  var timing: Varying<LayerTiming> {
    let margin = timeline.margin
    return Varying { [runs] moment in
      let run = runs.dropFirst().last { moment.hasReached($0.start - margin / $0.speed) } ?? runs[0]
      let early = margin / run.speed
      let cycles = run.repeats ? moment.period(of: run.length, from: run.start - early) : 0
      let start = run.start + cycles * run.length
      let isForward = run.to > run.from
      let (first, last) = isForward ? (run.from, run.to - margin) : (run.from - margin, run.to)
      if !moment.hasReached(start) { return LayerTiming(stoppedAt: first) }
      if !run.repeats && moment.hasReached(run.end - early) { return LayerTiming(stoppedAt: last) }
      return LayerTiming(speed: isForward ? run.speed : -run.speed, timeOffset: first, beginTime: start)
    }
  }

  /// The timing that shows the place `share` of the way through a playlist's part.
  func timing(at share: Double) -> LayerTiming {
    let body = body
    let time = body.from + (body.to - body.from) * share.clamped(to: 0...1)
    return LayerTiming(stoppedAt: min(time, max(body.from, body.to) - timeline.margin))
  }

  private func run(of part: Playlist.Part?) -> Run? {
    part.flatMap { timeline.times(of: $0) }.map { Run(from: $0.from, to: $0.to, speed: speed) }
  }

  private var speed: Double { playlist.speed.clamped(to: Self.speeds) }

  /// The run of the playlist's part.
  private var body: Run {
    var from = run(of: playlist.intro).map { max($0.from, $0.to) } ?? 0
    var to = run(of: playlist.outro).map { min($0.from, $0.to) } ?? timeline.duration
    // With nothing between them, the intro's last frame stays.
    let isEmpty = to - from <= 2 * timeline.margin
    if isEmpty { (from, to) = from > 0 ? (from - 2 * timeline.margin, from) : (0, timeline.duration) }
    let named = run(of: playlist.part)
    var body = named ?? Run(from: from, to: to, speed: speed)
    body.repeats = playlist.loops && (named != nil || !isEmpty || from == 0)
    return body
  }

  /// The one cycle that is playing at `now`, or that has played last.
  private func cycle(at now: Double) -> Run {
    var run = runs.last { $0.start <= now } ?? runs[0]
    if run.repeats { run.start += ((now - run.start) / run.length).rounded(.down) * run.length }
    run.repeats = false
    return run
  }

  private mutating func append(_ run: Run, notBefore earliest: Double) {
    var run = run
    run.start = max(earliest, runs.last?.end ?? earliest)
    runs.append(run)
  }
}
