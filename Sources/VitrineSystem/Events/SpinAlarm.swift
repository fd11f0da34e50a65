import CSystem

/// Ends the process if its event loop stops turning while it uses the processor. It causes no wake-ups.
package enum SpinAlarm {
  nonisolated(unsafe) private static var loop: Unmanaged<EventLoop>?
  nonisolated(unsafe) private static var turnsAtLastLook = 0

  /// Looks after every ten seconds of processor time, from now on.
  package static func watch(_ watched: EventLoop) {
    loop = .passRetained(watched)
    var action = sigaction()
    action.sa_flags = SA_SIGINFO | SA_RESTART
    vitrine_set_handler(&action) { _, _, _ in SpinAlarm.look() }
    sigaction(SIGPROF, &action, nil)
    let period = timeval(tv_sec: 10, tv_usec: 0)
    var timer = itimerval(it_interval: period, it_value: period)
    setitimer(__itimer_which_t(ITIMER_PROF.rawValue), &timer, nil)
  }

  private static func look() {
    guard let turns = loop?.takeUnretainedValue().turns else { return }
    if turns == turnsAtLastLook { CrashHandler.giveUp("loading or drawing the scene took over ten seconds") }
    turnsAtLastLook = turns
  }
}
