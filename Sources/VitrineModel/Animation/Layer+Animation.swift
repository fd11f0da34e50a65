/// An animation that has been added to a layer.
final class AddedAnimation {
  let key: String?
  let track: Track
  let isRemovedOnCompletion: Bool
  /// In the layer's time; nil until the next commit.
  var start: Nanoseconds?
  var hasStopped = false
  /// A removed animation is kept until the next commit, so that its successor can start from where it had got to.
  var isRemoved = false
  private var didStop: ((Bool) -> Void)?
  private var completion: Completion?

  init(_ animation: Animation, key: String?, settings: TransactionSettings) {
    self.key = key
    track = Track(animation, inheritedDuration: settings.duration)
    isRemovedOnCompletion = animation.isRemovedOnCompletion
    didStop = animation.animationDidStop
    completion = settings.completion
    completion?.retain()
  }

  /// Passes on the callbacks that the end of this animation makes due. Each is passed once at most.
  func stop(finished: Bool, enqueue: (@escaping () -> Void) -> Void) {
    if let didStop { enqueue { didStop(finished) } }
    completion?.release(enqueue: enqueue)
    (didStop, completion, hasStopped) = (nil, nil, true)
  }
}

/// A layer's animations, and when they next need attention, in the tree's time.
struct Playback {
  var animations: [AddedAnimation] = []
  var nextChange = Nanoseconds.forever
  /// When the next animation ends. This matters even to a layer that cannot be seen.
  var nextStop = Nanoseconds.forever
  /// The layer's index in its tree's list of animated layers.
  var listIndex: Int?
  /// Callbacks that fell due while the layer had no tree to deliver them.
  var waitingCallbacks: [() -> Void] = []
}

extension Layer {
  /// Plays a copy of `animation` from the next commit, in place of any animation with the same key.
  public final func add(_ animation: Animation, forKey key: String? = nil) {
    if let key { removeAnimation(forKey: key) }
    append(animation, forKey: key)
  }

  /// Stops the animation with this key. The key of an implicit animation is its property's name.
  public final func removeAnimation(forKey key: String) { removeAnimations { $0.key == key } }

  /// Stops all of this layer's animations, but not those of its sublayers.
  public final func removeAllAnimations() { removeAnimations { _ in true } }

  /// The keys of this layer's animations, in the order in which they apply.
  public final func animationKeys() -> [String] { playback.animations.compactMap { $0.isRemoved ? nil : $0.key } }

  /// This layer's own time in seconds at the last frame. To pause, copy it to `timeOffset` and set `speed` to zero.
  public final var currentTime: Double { membership.clock.localTime(tree?.time ?? 0).inSeconds }

  /// Has the tree deliver `callback` after its next frame.
  final func enqueue(_ callback: @escaping () -> Void) {
    if let tree { tree.enqueue(callback) } else { playback.waitingCallbacks.append(callback) }
  }

  final func handOverCallbacks(to tree: LayerTree) {
    for callback in playback.waitingCallbacks { tree.enqueue(callback) }
    playback.waitingCallbacks = []
  }

  /// An additive action covers all the changes of its commit, and leaves those of earlier commits running.
  final func addAction(_ action: Animation, forKey key: String) {
    let overlaps = (action as? PropertyAnimation)?.isAdditive == true
    removeAnimations { $0.key == key && !(overlaps && $0.start != nil) }
    append(action, forKey: key)
  }

  private func append(_ animation: Animation, forKey key: String?) {
    playback.animations.append(AddedAnimation(animation, key: key, settings: tree?.settings ?? TransactionSettings()))
    schedule(.display)
  }

  private func removeAnimations(where matches: (AddedAnimation) -> Bool) {
    for animation in playback.animations where !animation.isRemoved && matches(animation) {
      animation.isRemoved = true
      animation.stop(finished: false) { enqueue($0) }
      schedule(.display)
    }
    playback.animations.removeAll { $0.isRemoved && $0.start == nil }
  }

  /// For a layer that leaves its tree. Animations that are not removed on completion start again in the next one.
  final func stopAnimations(reportingTo tree: LayerTree?) {
    for animation in playback.animations {
      let hadFinished = animation.hasStopped
      animation.stop(finished: false) { tree?.enqueue($0) }
      // One that had finished goes on holding its last value.
      animation.start = hadFinished ? -.forever : nil
    }
    playback.animations.removeAll { $0.isRemoved || $0.isRemovedOnCompletion }
    (playback.nextChange, playback.nextStop, playback.listIndex) = (.forever, .forever, nil)
  }

  /// Starts new animations, and retires those that have been removed or have ended.
  final func commitAnimations(at now: Nanoseconds, in tree: LayerTree) {
    if playback.animations.contains(where: { $0.start == nil }) {
      // The old animations are evaluated at this frame's time, not the last one's. Otherwise a value that is set in
      // every frame would restart from the same place each time, and never move.
      _ = sampleAnimations(at: now)
      for animation in playback.animations where animation.start == nil {
        animation.track.captureStartValues(from: self)
        animation.start = now
      }
    }
    var hasRetired = false
    for animation in playback.animations {
      if !animation.hasStopped && now >= stopTime(of: animation) {
        animation.stop(finished: true) { tree.enqueue($0) }
        animation.isRemoved = animation.isRemovedOnCompletion
      }
      hasRetired = hasRetired || animation.isRemoved
    }
    if hasRetired { playback.animations.removeAll { $0.isRemoved } }
  }

  /// Fills `shownValues` for the layer's time `now`.
  final func sampleAnimations(at now: Nanoseconds) -> LayerStillness {
    shownValues.removeAll()
    var stillness = LayerStillness()
    for animation in playback.animations {
      guard let start = animation.start else { continue }
      stillness.include(animation.track.apply(to: self, at: now.plus(-start)), reach: animation.track.reach)
    }
    return stillness
  }

  /// Tells the tree when this layer next needs a frame.
  final func planWaking(after stillness: Stillness, from now: Nanoseconds, in tree: LayerTree) {
    guard !playback.animations.isEmpty else { return tree.unlist(self) }
    func treeTime(after stillness: Stillness) -> Nanoseconds {
      max(1, stillness.lasting(atSpeed: membership.clock.speed).ahead).plus(tree.time)
    }
    let stop = playback.animations.reduce(Nanoseconds.forever) { $1.hasStopped ? $0 : min($0, stopTime(of: $1)) }
    playback.nextChange = treeTime(after: stillness)
    playback.nextStop = treeTime(after: Stillness(behind: .forever, ahead: stop.plus(-now)))
    if min(playback.nextChange, playback.nextStop) < .forever { tree.list(self) } else { tree.unlist(self) }
  }

  /// An animation under a replicator lasts until the last copy has played it.
  private func stopTime(of animation: AddedAnimation) -> Nanoseconds {
    animation.start.map { animation.track.timeline.end.plus($0).plus(membership.longestDelay) } ?? .forever
  }
}
