// Animations that are tied to a layer's own time. They have no start and no end, so they are only ever sampled.

/// A property's `Varying` value.
struct Follower {
  let key: PropertyKey
  let revealsFrom: VisibilityState
  let sample: (inout Moment) -> AnimatedValue
}

extension Layer {
  /// Makes a property a function of the layer's time, in place of any earlier one. A constant just sets the property.
  ///
  /// Unlike an added animation, this does not start at a commit or ever end: time zero is the layer's own. Added
  /// animations apply on top of it. No frames are drawn while the value stands still.
  @inlinable public final func animate<Value>(_ property: Property<Value>, with value: Varying<Value>) {
    if let constant = value.constant {
      follow(nil, for: property.key)
      setValue(constant, for: property)
    } else {
      follow({ value.value(at: &$0).animatedValue }, for: property.key)
    }
  }

  /// How the time of the sublayers follows from this layer's. Its mask keeps this layer's time.
  ///
  /// A timing that changes in steps loops, cuts or reverses what the sublayers play, and they still sleep while they
  /// are still. `LayerTiming(stoppedAt:)` of a changing value remaps their time freely.
  public final var sublayerTiming: Varying<LayerTiming> {
    get { playback?.sublayerTiming ?? .always(LayerTiming()) }
    set {
      makePlayback().sublayerTiming = newValue
      if let timing = newValue.constant { retimeSublayers(to: timing) }
      schedule(.display)
    }
  }

  @usableFromInline final func follow(_ sample: ((inout Moment) -> AnimatedValue)?, for key: PropertyKey) {
    follow(sample, for: key, revealsFrom: VisibilityState(revealedBy: key))
  }

  final func follow(_ sample: ((inout Moment) -> AnimatedValue)?, for key: PropertyKey, revealsFrom: VisibilityState) {
    guard sample != nil || playback != nil else { return }
    let playback = makePlayback()
    playback.followers.removeAll { $0.key == key }
    if let sample { playback.followers.append(Follower(key: key, revealsFrom: revealsFrom, sample: sample)) }
    schedule(.display)
  }

  /// Adds the varying properties to `values.shown`, and brings the sublayers' clocks up to date.
  final func sampleVaryingValues(of playback: Playback, at now: Nanoseconds, into spans: inout SteadySpans) {
    for follower in playback.followers {
      var moment = Moment(time: now)
      var value = follower.sample(&moment)
      if follower.key.part != .whole {
        guard let whole = shownValue(of: follower.key) else { continue }
        value = follower.key.part.writing(value, into: whole)
      }
      values.shown.set(value, for: follower.key)
      spans.include(moment.span, revealingFrom: follower.revealsFrom)
    }
    guard let timing = playback.sublayerTiming, timing.constant == nil else { return }
    // The sublayers have one clock, which is the original's and not that of a replicator's copy.
    var moment = Moment(time: localTime)
    retimeSublayers(to: timing.value(at: &moment))
    spans.include(moment.span, revealingFrom: .visible)
  }

  private func retimeSublayers(to timing: LayerTiming) {
    guard let playback, timing != playback.presentSublayerTiming else { return }
    playback.presentSublayerTiming = timing
    for sublayer in sublayerSequence { sublayer.retime() }
  }
}
