import CSystem

/// The kernel's clocks, in nanoseconds.
package enum SystemClock {
  /// Never jumps, and stands still in suspend. Display events are stamped with it.
  package static var monotonic: Int64 { read(CLOCK_MONOTONIC) }
  /// Since boot, suspend included.
  package static var uptime: Int64 { read(CLOCK_BOOTTIME) }
  /// Since 1970, UTC. It may jump either way.
  package static var wall: Int64 { read(CLOCK_REALTIME) }

  /// `clock_gettime`.
  package static func read(_ clock: clockid_t) -> Int64 {
    var time = timespec()
    clock_gettime(clock, &time)
    return Int64(time.tv_sec) * 1_000_000_000 + Int64(time.tv_nsec)
  }
}

extension Int64 {
  /// In nanoseconds.
  package static func milliseconds(_ count: Int64) -> Int64 { count * 1_000_000 }
  /// In nanoseconds.
  package static func seconds(_ count: Int64) -> Int64 { count * 1_000_000_000 }
}
