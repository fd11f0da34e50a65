import VitrineModel

/// Keeps the time of one showing of animated artwork.
///
/// Requests only take effect in `update`, during a frame, because only then does the layer know what time it is.
final class Playhead {
  var playlist = Playlist()

  private enum Ending {
    case none
    /// The seconds that the outro has, from the next frame.
    case asked(within: Double)
    /// It waits for the position to finish easing. The deadline is in the layer's time.
    case waiting(deadline: Double)
    case playing
    /// The artwork is back, and should play again.
    case revoked
  }

  private let timeline: Artwork.Timeline
  private var schedule: PlaySchedule?
  private var scheduledPlaylist = Playlist()
  /// The schedule's times mean nothing in another tree.
  private var scheduledTree: ObjectIdentifier?
  private var ending = Ending.none
  /// Whether the last frame showed a position that it was given.
  private(set) var isPositioned = false

  init(_ timeline: Artwork.Timeline) { self.timeline = timeline }

  var hasOutro: Bool { playlist.outro.flatMap { timeline.times(of: $0) } != nil }

  func finish(within seconds: Double) { ending = .asked(within: seconds) }

  func rewind() {
    if case .playing = ending { return }
    scheduledTree = nil
  }

  func resume() {
    switch ending {
    case .playing, .revoked: ending = .revoked
    case .none, .asked, .waiting: ending = .none
    }
  }

  /// Sets the time of `stage`'s sublayers from now on.
  ///
  /// - Parameters:
  ///   - position: The share of the part to show, if the artwork does not play by itself.
  ///   - isEasing: Whether that is on its way to another value.
  func update(_ stage: Layer, at now: Double, position: Double?, isEasing: Bool) {
    let tree = stage.tree.map { ObjectIdentifier($0) }
    var isNew = tree != scheduledTree
    var schedule = (isNew ? nil : schedule) ?? PlaySchedule(playlist, of: timeline, startingAt: now, withIntro: true)
    defer {
      self.schedule = schedule
      scheduledTree = tree
    }
    if case .asked(let seconds) = ending { ending = .waiting(deadline: now + seconds) }
    if case .playing = ending, !isNew { return }

    var restarts = isPositioned
    if case .revoked = ending {
      restarts = true
      ending = .none
    }
    if restarts && position == nil {
      schedule = PlaySchedule(playlist, of: timeline, startingAt: now, withIntro: false)
      isNew = true
    } else if playlist != scheduledPlaylist && !isNew {
      schedule.change(to: playlist, at: now)
      isNew = true
    }
    scheduledPlaylist = playlist
    isPositioned = position != nil

    if case .waiting(let deadline) = ending, !isEasing {
      schedule.finish(at: now, by: deadline, skipsCycle: position != nil)
      ending = .playing
      play(schedule, on: stage, at: now)
    } else if let position {
      stage.removeAnimation(forKey: Self.waitKey)
      stage.sublayerTiming = Varying.always(schedule.timing(at: position))
    } else if isNew {
      play(schedule, on: stage, at: now)
    }
  }

  private static var waitKey: String { "wait" }

  private func play(_ schedule: PlaySchedule, on stage: Layer, at now: Double) {
    stage.sublayerTiming = schedule.timing
    guard let stop = schedule.lastStop, stop > now else { return stage.removeAnimation(forKey: Self.waitKey) }
    // It shows nothing, but the tree then knows that something is going to end, and a release waits for that.
    let wait = BasicAnimation(Property<Double>(custom: Self.waitKey), from: 0, to: 0)
    wait.duration = stop - now
    stage.add(wait, forKey: Self.waitKey)
  }
}
