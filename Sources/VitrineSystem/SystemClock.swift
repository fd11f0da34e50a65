import CSystem
import VitrineModel

/// The kernel's clocks, in nanoseconds.
package enum SystemClock {
  /// This clock never jumps, and stands still in suspend. Display events are stamped with it.
  package static var monotonic: Int64 { read(CLOCK_MONOTONIC) }
  /// The time since boot, suspend included.
  package static var uptime: Int64 { read(CLOCK_BOOTTIME) }
  /// The time since 1970, UTC. It may jump either way.
  package static var wall: Int64 { read(CLOCK_REALTIME) }

  /// `clock_gettime`.
  package static func read(_ clock: clockid_t) -> Int64 {
    var time = timespec()
    clock_gettime(clock, &time)
    return Int64(time.tv_sec) * 1_000_000_000 + Int64(time.tv_nsec)
  }
}

extension timespec {
  init(nanoseconds: Int64) {
    // With 32 bits the structure has padding, and so no initialiser of its fields.
    self.init()
    tv_sec = time_t(nanoseconds / .seconds(1))
    tv_nsec = Int(nanoseconds % .seconds(1))
  }
}
