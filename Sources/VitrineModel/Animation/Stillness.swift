/// How far time can move from one instant before a value may differ. Zero means that it is changing now.
struct Stillness {
  var behind: Nanoseconds
  var ahead: Nanoseconds

  static var moving: Stillness { Stillness(behind: 0, ahead: 0) }
  static var forever: Stillness { Stillness(behind: .forever, ahead: .forever) }

  /// For a value that is constant from `start` up to, but not including, `end`.
  init(at time: Nanoseconds, from start: Nanoseconds, until end: Nanoseconds) {
    self.init(behind: time.plus(-start).plus(1), ahead: end.plus(-time))
  }

  init(behind: Nanoseconds, ahead: Nanoseconds) { (self.behind, self.ahead) = (behind, ahead) }

  /// The same stillness, timed by an outer clock against which this one runs at `speed`.
  func lasting(atSpeed speed: Double) -> Stillness {
    let (behind, ahead) = (behind.lasting(atSpeed: speed), ahead.lasting(atSpeed: speed))
    return speed < 0 ? Stillness(behind: ahead, ahead: behind) : Stillness(behind: behind, ahead: ahead)
  }

  func intersection(_ other: Stillness) -> Stillness {
    Stillness(behind: min(behind, other.behind), ahead: min(ahead, other.ahead))
  }
}

/// Why a layer is not on screen, which decides what animations can be left asleep.
enum Concealment: Comparable {
  case none
  /// It is transparent, or hidden by an animation or by its own `display()`.
  case invisible
  /// Its model value `isHidden` is set.
  case hidden
}

/// The stillness of those of a layer's animations that matter in each state of concealment.
struct LayerStillness {
  private var (all, invisible, hidden) = (Stillness.forever, Stillness.forever, Stillness.forever)

  mutating func include(_ stillness: Stillness, reach: Concealment) {
    all = all.intersection(stillness)
    if reach != .none { invisible = invisible.intersection(stillness) }
    if reach == .hidden { hidden = hidden.intersection(stillness) }
  }

  subscript(concealment: Concealment) -> Stillness {
    concealment == .none ? all : concealment == .hidden ? hidden : invisible
  }
}
