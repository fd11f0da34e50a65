// The life of a layer's animations: they are added, started by the next commit, sampled for each frame, and retired.

extension Layer {
  /// Plays a copy of `animation` from the next commit, in place of any animation with the same key.
  public final func add(_ animation: Animation, forKey key: String? = nil) {
    if let key { removeAnimation(forKey: key) }
    append(animation, forKey: key, isImplicit: false)
  }

  /// Stops the animation with this key. The key of an implicit animation is its property's name.
  public final func removeAnimation(forKey key: String) { removeAnimations { $0.key == key } }

  /// Stops all of this layer's animations, but not those of its sublayers.
  public final func removeAllAnimations() { removeAnimations { _ in true } }

  /// The keys of this layer's animations, in the order in which they apply.
  public final func animationKeys() -> [String] {
    playback?.animations.compactMap { $0.isRemoved ? nil : $0.key } ?? []
  }

  /// This layer's own time in seconds at the last frame. To pause, copy it to `timeOffset` and set `speed` to zero.
  public final var currentTime: Double { localTime.inSeconds }

  final var hasAnimations: Bool { playback?.isEmpty == false }

  /// Has the tree deliver `callback` after its next frame.
  final func enqueue(_ callback: @escaping () -> Void) {
    if let tree { tree.enqueue(callback) } else { makePlayback().waitingCallbacks.append(callback) }
  }

  final func handOverCallbacks(to tree: LayerTree) {
    guard let playback else { return }
    for callback in playback.waitingCallbacks { tree.enqueue(callback) }
    playback.waitingCallbacks = []
  }

  /// Adds an implicit animation. An additive one covers all the changes of its commit, and leaves those of earlier
  /// commits running, unless the layer is paused and they would never end.
  package final func addAction(_ action: Animation, forKey key: String) {
    let overlaps = (action as? PropertyAnimation)?.isAdditive == true && membership.clock.speed > 0
    removeAnimations { !(overlaps && $0.start != nil) && $0.key == key }
    append(action, forKey: key, isImplicit: true)
  }

  final func makePlayback() -> Playback {
    let made = playback ?? Playback()
    playback = made
    return made
  }

  private func append(_ animation: Animation, forKey key: String?, isImplicit: Bool) {
    let settings = tree?.settings ?? TransactionSettings()
    makePlayback().animations.append(AddedAnimation(animation, key: key, isImplicit: isImplicit, settings: settings))
    schedule(.display)
  }

  private func removeAnimations(where matches: (AddedAnimation) -> Bool) {
    guard let playback else { return }
    for animation in playback.animations where !animation.isRemoved && matches(animation) {
      animation.isRemoved = true
      animation.stop(finished: false) { enqueue($0) }
      schedule(.display)
    }
    playback.animations.removeAll { $0.isRemoved && $0.start == nil }
  }

  /// Stops the animations of a layer that leaves `tree`. Those that are not removed on completion start again in the
  /// next tree.
  final func stopAnimations(reportingTo tree: LayerTree?) {
    guard let playback else { return }
    for animation in playback.animations {
      let hadFinished = animation.hasStopped
      animation.stop(finished: false) { tree?.enqueue($0) }
      // An animation that had finished goes on holding its last value.
      animation.start = hadFinished ? -.forever : nil
    }
    playback.animations.removeAll { $0.isRemoved || $0.isRemovedOnCompletion }
    playback.nextChange = .forever
    playback.nextStop = .forever
    playback.listIndex = nil
  }

  /// Starts new animations, and retires those that have been removed or have ended.
  final func commitAnimations(at now: Nanoseconds, in tree: LayerTree) {
    guard let playback, !playback.animations.isEmpty else { return }
    if playback.animations.contains(where: { $0.start == nil }) { startAnimations(of: playback, at: now, in: tree) }
    var hasRetired = false
    for animation in playback.animations {
      if skipsAnimations && animation.track.timeline.end < .forever { animation.start = -.forever }
      let isStranded = animation.isStranded(at: now, clockSpeed: membership.clock.speed)
      if !animation.hasStopped && (isStranded || now >= stopTime(of: animation)) {
        animation.stop(finished: true) { tree.enqueue($0) }
        animation.isRemoved = isStranded || animation.isRemovedOnCompletion
      }
      hasRetired = hasRetired || animation.isRemoved
    }
    if hasRetired { playback.animations.removeAll { $0.isRemoved } }
  }

  private func startAnimations(of playback: Playback, at now: Nanoseconds, in tree: LayerTree) {
    // The old animations are evaluated at this frame's time, not the last one's. Otherwise a value that is set in
    // every frame would restart from the same place each time, and never move.
    _ = sampleAnimations(at: now)
    // Every frame samples every animation, so a flood of additive changes would cost the square of its length. Past a
    // handful, those that start close together are merged.
    let isCrowded = playback.animations.count > 16
    for animation in playback.animations where animation.start == nil {
      animation.track.captureStartValues(from: self)
      if let didStart = animation.didStart.take() { tree.enqueue(didStart) }
      if isCrowded, let absorbed = playback.animations.last(where: { animation.absorb($0, at: now) }) {
        absorbed.isRemoved = true
        absorbed.stop(finished: false) { tree.enqueue($0) }
      } else {
        animation.start = now
      }
    }
  }

  /// Fills `values.shown` for the layer's time `now`.
  final func sampleAnimations(at now: Nanoseconds) -> SteadySpans {
    values.shown.removeAll()
    var spans = SteadySpans()
    guard let playback else { return spans }
    sampleVaryingValues(of: playback, at: now, into: &spans)
    for animation in playback.animations {
      guard let start = animation.start, !(skipsAnimations && animation.track.timeline.movesForever) else { continue }
      spans.include(animation.track.apply(to: self, at: now.plus(-start)), revealingFrom: animation.track.revealsFrom)
    }
    return spans
  }

  /// Tells the tree when this layer next needs a frame.
  final func planWaking(after span: SteadySpan, from now: Nanoseconds, in tree: LayerTree) {
    guard let playback else { return }
    guard !playback.isEmpty && !tree.traits.isStill else { return tree.unlist(playback) }
    func treeTime(after span: SteadySpan) -> Nanoseconds {
      max(1, span.lasting(atSpeed: membership.clock.speed).ahead).plus(tree.time)
    }
    let stop = playback.animations.reduce(Nanoseconds.forever) { $1.hasStopped ? $0 : min($0, stopTime(of: $1)) }
    playback.nextChange = treeTime(after: span)
    playback.nextStop = treeTime(after: SteadySpan(behind: .forever, ahead: stop.plus(-now)))
    if min(playback.nextChange, playback.nextStop) < .forever {
      tree.list(self, playback)
    } else {
      tree.unlist(playback)
    }
  }

  /// An animation under a replicator lasts until the last copy has played it.
  private func stopTime(of animation: AddedAnimation) -> Nanoseconds {
    animation.start.map { animation.track.timeline.end.plus($0).plus(membership.longestDelay) } ?? .forever
  }
}
