// Another process can tell that an event loop is stuck, whether it spins, blocks or has been stopped, and neither
// process wakes for this while all is well.
//
// The two share an alarm, which rings when the loop should have turned: a timer that the loop keeps pushing ahead of
// itself has run out, or a client is waiting at a socket. They also share a count of the loop's turns. The loop is stuck
// if the alarm keeps ringing and the count stands still.

import CSystem
import VitrineModel

/// Lets a forked process watch an event loop. Make it before the fork, and give it to the loop after.
package final class Watchdog {
  /// Is readable while the loop should be turning.
  package let alarm: FileDescriptor
  private let timer: FileDescriptor
  private let turns: SharedValue<Int>
  /// When the timer runs out, on the monotonic clock. It is off at `Int64.max`.
  private var expiry = Int64.max

  /// A client at `listener` rings the alarm too. The alarm does not keep that socket open.
  package init(listener: FileDescriptor?) throws(Errno) {
    let alarm = FileDescriptor(owning: try systemCall { epoll_create1(O_CLOEXEC) })
    timer = FileDescriptor(owning: try systemCall { timerfd_create(CLOCK_MONOTONIC, O_CLOEXEC) })
    turns = try SharedValue(0)
    self.alarm = alarm
    for file in [timer, listener].compactMap({ $0 }) {
      try systemCall { vitrine_epoll_add_reader(alarm.number, file.number) }
    }
    noteTurn()
  }

  /// For the watching process: runs `pause` up to `count` times, and returns whether the loop was stuck throughout.
  package func isStuck(throughout count: Int, pause: () -> Void) -> Bool {
    let turnsAtStart = turns.value
    for _ in 0..<count {
      pause()
      guard turns.value == turnsAtStart, alarm.waitUntilReadable(atMost: 0) else { return false }
    }
    return true
  }

  func noteTurn() {
    turns.value &+= 1
    expectTurn(at: SystemClock.monotonic)
  }

  /// Keeps the timer one to three seconds later than `time`, so a busy loop moves it only once a second.
  func expectTurn(at time: Int64) {
    let isNever = time > .max - .seconds(3)
    if isNever ? expiry == .max : (.seconds(1) ... .seconds(3)).contains(expiry - max(time, 0)) { return }
    expiry = isNever ? .max : max(time, 0) + .seconds(2)
    var setting = itimerspec(it_interval: timespec(), it_value: timespec(nanoseconds: isNever ? 0 : expiry))
    timerfd_settime(timer.number, Int32(TFD_TIMER_ABSTIME), &setting, nil)
  }
}
