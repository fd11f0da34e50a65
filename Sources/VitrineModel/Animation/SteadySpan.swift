/// How far time can move from one instant, each way, before a value may differ. Zero means that it is changing now.
///
/// Sampling an animation gives one of these along with its value. That is how a tree knows that it can sleep through a
/// delay, a held keyframe or the pause at the end of a group.
struct SteadySpan {
  var behind: Nanoseconds
  var ahead: Nanoseconds

  static var moving: SteadySpan { SteadySpan(behind: 0, ahead: 0) }
  static var forever: SteadySpan { SteadySpan(behind: .forever, ahead: .forever) }

  /// The span of a value that is constant from `start` up to, but not including, `end`.
  init(at time: Nanoseconds, from start: Nanoseconds, until end: Nanoseconds) {
    self.init(behind: time.plus(-start).plus(1), ahead: end.plus(-time))
  }

  init(behind: Nanoseconds, ahead: Nanoseconds) {
    self.behind = behind
    self.ahead = ahead
  }

  /// The same span, timed by an outer clock against which this one runs at `speed`.
  func lasting(atSpeed speed: Double) -> SteadySpan {
    let behind = behind.lasting(atSpeed: speed)
    let ahead = ahead.lasting(atSpeed: speed)
    return speed < 0 ? SteadySpan(behind: ahead, ahead: behind) : SteadySpan(behind: behind, ahead: ahead)
  }

  func intersection(_ other: SteadySpan) -> SteadySpan {
    SteadySpan(behind: min(behind, other.behind), ahead: min(ahead, other.ahead))
  }
}

/// Whether a layer can be seen, and if not why not. It decides which of the layer's animations can be left asleep.
enum VisibilityState: Comparable {
  case visible
  /// The layer is transparent, or an animation or its own `display()` has hidden it.
  case transparent
  /// The layer's `visibility` or `presence` is zero.
  case fadedOut
  /// The layer's model value `isHidden` is set.
  case hidden

  /// The furthest state out of which an animation of this property could bring a layer into view.
  init(revealedBy key: PropertyKey) {
    if key.builtIn == .isHidden {
      self = .hidden
    } else if key.builtIn == .visibility || key.builtIn == .presence {
      self = .fadedOut
    } else {
      // `display()` may derive the opacity or `isHidden` from a custom property.
      self = key.builtIn == .opacity || key.builtIn == nil ? .transparent : .visible
    }
  }
}

/// For each `VisibilityState`, the steady span of those of a layer's animations that matter to a layer in that state.
struct SteadySpans {
  private var whileVisible = SteadySpan.forever
  private var whileTransparent = SteadySpan.forever
  private var whileFadedOut = SteadySpan.forever
  private var whileHidden = SteadySpan.forever

  /// Takes in the span of an animation whose track has this `revealsFrom`.
  mutating func include(_ span: SteadySpan, revealingFrom state: VisibilityState) {
    whileVisible = whileVisible.intersection(span)
    if state >= .transparent { whileTransparent = whileTransparent.intersection(span) }
    if state >= .fadedOut { whileFadedOut = whileFadedOut.intersection(span) }
    if state >= .hidden { whileHidden = whileHidden.intersection(span) }
  }

  subscript(state: VisibilityState) -> SteadySpan {
    switch state {
    case .visible: whileVisible
    case .transparent: whileTransparent
    case .fadedOut: whileFadedOut
    case .hidden: whileHidden
    }
  }
}
