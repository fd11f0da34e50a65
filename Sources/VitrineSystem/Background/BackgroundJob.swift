/// Work that may block, whose result comes back on an event loop.
///
/// As with the loop's timers, the completion runs only while the job is held. The work itself cannot be stopped.
package final class BackgroundJob {
  /// What the job shares with its thread. Only the loop's thread touches `completion`.
  private final class Progress {
    var completion: (() -> Void)?
  }

  private let progress = Progress()

  /// Whether the completion has yet to run.
  package var isRunning: Bool { progress.completion != nil }

  private init() {}

  /// Starts `work`, under the rules of `Background.run`. It must touch nothing that the loop's thread uses meanwhile.
  ///
  /// A virtual clock does not wait for anything, so on one, both closures run before this returns.
  package convenience init<Result>(
    on loop: EventLoop, keeping kept: [Int32] = [], work: @escaping () -> Result, completion: @escaping (Result) -> Void
  ) {
    self.init()
    guard let mailbox = loop.openMailbox() else {
      completion(work())
      return
    }
    var result: Result?
    progress.completion = { completion(result.take()!) }
    Background.run(keeping: kept) {
      result = work()
    } finish: { [progress] in
      mailbox.post { progress.completion.take()?() }
    }
  }

  deinit { progress.completion = nil }
}
