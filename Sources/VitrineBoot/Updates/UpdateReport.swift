/// How an updater's latest update stands, in the same terms for every updater.
struct UpdateReport: Equatable {
  /// By the names of the scene's states.
  enum State: String { case updating, ready, failed }

  /// Counts the updates that have begun, so that it is 0 before the first.
  private(set) var number = 0
  private(set) var state = State.ready
  /// The share of the whole update that is done. It never falls, and is 1 only after success.
  private(set) var progress = 0.0
  /// The current step, or the error.
  var message = ""

  var isRunning: Bool { state == .updating }

  /// Starts the next update, unless one is running.
  mutating func begin() {
    if !isRunning { self = UpdateReport(number: number + 1, state: .updating) }
  }

  mutating func advance(to share: Double) { progress = max(progress, min(share, 0.99)) }

  mutating func succeed() {
    begin()
    state = .ready
    progress = 1
    message = ""
  }

  /// An update may fail before anything else has been heard of it.
  mutating func fail(because cause: String) {
    begin()
    state = .failed
    message = cause
  }

  /// An updater that has gone will never finish, and the screen must not ask for patience for ever.
  mutating func noteUpdaterGone() {
    if isRunning { fail(because: "") }
  }
}
