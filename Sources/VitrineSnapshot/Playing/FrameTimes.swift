import VitrineModel
import VitrineSystem

/// The evenly spaced times of an animation's frames.
package struct FrameTimes {
  package let start: Nanoseconds
  /// Frames a second.
  package let rate: Int
  package let count: Int

  /// The count is the nearest whole number of frames to `duration`, and at least one.
  package init(start: Nanoseconds, duration: Nanoseconds, rate: Int) {
    self.start = start
    self.rate = rate
    count = max(Int((duration * Int64(rate) + .seconds(1) / 2) / .seconds(1)), 1)
  }

  /// The time of a frame, `index / rate` after the start. It is rounded up to a whole nanosecond, so that whatever
  /// begins at that very instant is in the frame.
  subscript(index: Int) -> Nanoseconds { start + (.seconds(Int64(index)) + Int64(rate) - 1) / Int64(rate) }

  var all: [Nanoseconds] { (0..<count).map { self[$0] } }
}
