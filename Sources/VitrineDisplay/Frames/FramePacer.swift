import VitrineModel
import VitrineSystem

/// Decides when one output's next frame may start, and at what time it will be seen.
///
/// It follows the vblank when the driver's flip events look real, and keeps its own beat when they do not.
package struct FramePacer {
  /// Frames that an animation wanted and that were not ready in time.
  package private(set) var missedFrames = 0

  /// The time between refreshes.
  private let period: Nanoseconds
  /// The least time between frames that the frame-rate limit allows.
  private let shortestInterval: Nanoseconds
  /// How many refreshes before it is seen a frame can be painted.
  private let lead: Int64
  private var lastFlip: Flip?
  /// The time of a real vblank, if the last flip event had one.
  private var vblank: Nanoseconds?
  /// When the last frame was expected to be seen.
  private var lastPlanned: Nanoseconds?
  /// `lastPlanned`, corrected by what the flip events have shown since.
  private var lastShown: Nanoseconds?

  package init(refreshPeriod: Nanoseconds?, bufferCount: Int, frameRateLimit: Int?) {
    // Panels on a bus claim anything from 0.01 Hz up.
    let plausible = (Int64.seconds(1) / 250)...(Int64.seconds(1) / 20)
    period = refreshPeriod.flatMap { plausible.contains($0) ? $0 : nil } ?? .seconds(1) / 60
    shortestInterval = frameRateLimit.map { .seconds(1) / Int64(max($0, 1)) } ?? 0
    lead = Int64(max(bufferCount - 1, 1))
  }

  package var followsVblank: Bool { vblank != nil }

  /// The time before which the next frame must not start.
  package var earliestStart: Nanoseconds {
    lastShown.map { $0 + interval - (followsVblank ? lead * period : 0) } ?? .min
  }

  /// Takes the output's latest flip event, which it may have seen before.
  package mutating func note(_ flip: Flip?, now: Nanoseconds) {
    guard let flip, flip != lastFlip else { return }
    defer { lastFlip = flip }
    // A real vblank counts up, is about a refresh or more after the last, and is near the present.
    guard let lastFlip, flip.sequence != lastFlip.sequence, flip.time - lastFlip.time >= period * 3 / 4,
      (now - .seconds(1)...now + period).contains(flip.time)
    else {
      vblank = nil
      return
    }
    // The last frame moves to the nearest vblank that is not before this one.
    lastShown = lastShown.map { flip.time + max($0 - flip.time + period / 2, 0) / period * period }
    // Frames that the timer planned were not on this beat, so the step onto it is no gap.
    if vblank == nil { lastPlanned = lastShown }
    vblank = flip.time
  }

  /// Returns the time at which a frame that starts now will be seen.
  ///
  /// `continuesMotion` says that the frame was wanted straight after the last, so that a gap counts as missed frames.
  package mutating func planFrame(now: Nanoseconds, continuesMotion: Bool) -> Nanoseconds {
    var time = now
    if let vblank {
      let nextVblank = vblank + ((now - vblank) / period + 1) * period
      time = max(nextVblank, (lastShown ?? vblank) + interval)
    } else if continuesMotion, let lastShown {
      time = lastShown + max((now - lastShown) / interval, 1) * interval
    }
    if continuesMotion, let lastPlanned {
      missedFrames.tally(max(Int(clamping: (time - lastPlanned + interval / 2) / interval) - 1, 0))
    }
    lastPlanned = time
    lastShown = time
    return time
  }

  /// The time between frames. On a real vblank it is rounded up to whole refreshes, with a twentieth of one to spare,
  /// so that a limit of 30 still halves 60.05 Hz.
  private var interval: Nanoseconds {
    followsVblank ? max((shortestInterval + period * 19 / 20) / period, 1) * period : max(shortestInterval, period)
  }
}
