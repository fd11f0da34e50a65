/// An animation that has been added to a layer.
final class AddedAnimation {
  let key: String?
  let track: Track
  let isRemovedOnCompletion: Bool
  /// Whether the animation eases in a change to a property, and was not added by hand.
  let isImplicit: Bool
  /// When the animation started, in the layer's time. It is nil until the next commit.
  var start: Nanoseconds?
  private(set) var hasStopped = false
  /// A removed animation is kept until the next commit, so that its successor can start from where it had got to.
  var isRemoved = false
  /// The commit that starts the animation takes this.
  var didStart: (() -> Void)?
  private var didStop: ((Bool) -> Void)?
  private var completion: Completion?

  init(_ animation: Animation, key: String?, isImplicit: Bool, settings: TransactionSettings) {
    self.key = key
    self.isImplicit = isImplicit
    track = Track(animation, inheritedDuration: settings.duration)
    isRemovedOnCompletion = animation.isRemovedOnCompletion
    didStop = animation.animationDidStop
    completion = settings.completion
    completion?.retain()
    guard let delegate = animation.delegate else { return }
    didStart = { delegate.animationDidStart(animation) }
    didStop = { [own = didStop] in
      own?($0)
      delegate.animationDidStop(animation, finished: $0)
    }
  }

  /// Passes on the callbacks that the end of this animation makes due. Each is passed once at most.
  func stop(finished: Bool, enqueue: (@escaping () -> Void) -> Void) {
    if let didStop { enqueue { didStop(finished) } }
    completion?.release(enqueue: enqueue)
    didStart = nil
    didStop = nil
    completion = nil
    hasStopped = true
  }

  /// Whether this is an implicit animation that the layer's clock is not going to play, because the clock stands still
  /// at its start or has been set back. Such an animation would show the property's old value in place of its new one.
  func isStranded(at now: Nanoseconds, clockSpeed: Double) -> Bool {
    guard isImplicit, let start else { return false }
    return now < start || (now == start && clockSpeed <= 0)
  }

  /// Takes over the start and the offset of an additive implicit animation just like this one, if that has barely
  /// begun. Returns whether it has, in which case `other` is no longer needed.
  func absorb(_ other: AddedAnimation, at now: Nanoseconds) -> Bool {
    // "Barely" is a 64th of the duration, so two frames at 60 Hz are not merged in an animation that lasts a second.
    guard isImplicit, other.isImplicit, !other.isRemoved, let otherStart = other.start,
      (0..<track.timeline.duration / 64).contains(now.plus(-otherStart)), other.track.timeline == track.timeline,
      let channel = track.channel, channel.fadingOffset != nil,
      let otherChannel = other.track.channel, otherChannel.key == channel.key, let offset = otherChannel.fadingOffset
    else { return false }
    channel.addFadingOffset(offset)
    start = otherStart
    return true
  }
}

/// A layer's animations, and when they next need attention, in the tree's time.
final class Playback {
  var animations: [AddedAnimation] = []
  var followers: [Follower] = []
  var sublayerTiming: Varying<LayerTiming>?
  /// The value of `sublayerTiming` that the sublayers' clocks were last set by.
  var presentSublayerTiming = LayerTiming()
  var nextChange = Nanoseconds.forever
  /// When the next animation ends. This matters even to a layer that cannot be seen.
  var nextStop = Nanoseconds.forever
  /// The layer's index in its tree's list of animated layers.
  var listIndex: Int?
  /// Callbacks that fell due while the layer had no tree to deliver them.
  var waitingCallbacks: [() -> Void] = []

  /// Whether nothing here depends on the time.
  var isEmpty: Bool { animations.isEmpty && followers.isEmpty && (sublayerTiming.map { $0.constant != nil } ?? true) }
}
