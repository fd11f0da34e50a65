import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem

/// The programs whose updates the daemon can follow.
package enum Updater: String, CaseIterable {
  case none, rauc, swupdate
}

/// Shows an updater's reports on the update screen, and takes that down once the result has had its time.
final class UpdateFollower {
  private let player: ScenePlayer
  private let screen: UpdateScreen
  private let resultTime: Nanoseconds?
  private var reports: BackgroundStream<UpdateReport>?
  private var latest = UpdateReport()
  /// While the update scene is loading, reports wait for it.
  private var loadsUnderWay = 0
  private var resultTimer: EventLoop.Timer?
  private var resultWatch: Observers.Observation?

  /// Returns nil if there is no updater to follow, which then costs nothing.
  init?(options: BootOptions, player: ScenePlayer, screen: UpdateScreen) {
    guard options.updater != .none else { return nil }
    self.player = player
    self.screen = screen
    resultTime = options.updateResultTime
    resultTimer = EventLoop.Timer(on: player.runtime.loop) { [unowned(unsafe) self] in dismissResult(keeping: []) }
    do {
      reports = try BackgroundStream(on: player.runtime.loop) { send in
        Self.listen(as: options, send)
      } receive: { [unowned(unsafe) self] in
        take($0)
      }
    } catch {
      Log.write("cannot follow \(options.updater.rawValue): \(error.description)")
    }
  }

  /// Runs on a thread of its own, for ever.
  private static func listen(as options: BootOptions, _ send: @escaping (UpdateReport) -> Void) {
    var report = UpdateReport()
    func edit(_ change: (inout UpdateReport) -> Void) {
      let old = report
      change(&report)
      if report != old { send(report) }
    }
    let isRAUC = options.updater == .rauc
    let paths = isRAUC ? [RAUCListener.busPath] : options.swupdateSocket.map { [$0] } ?? SWUpdateListener.usualPaths
    var connector = PatientConnector(paths: paths)
    while true {
      let socket = connector.connect()
      if isRAUC { RAUCListener(edit: edit).listen(on: socket) } else { SWUpdateListener(socket, edit: edit).listen() }
      edit { $0.noteUpdaterGone() }
    }
  }

  private var values: [Assignment] {
    [
      ("state", latest.state.rawValue), ("progress", latest.progress.decimalText(decimals: 4)),
      ("message", latest.message),
    ]
  }

  private func take(_ report: UpdateReport) {
    let isNew = report.number != latest.number
    latest = report
    guard isNew else { return show() }
    stopTimingResult()
    loadsUnderWay += 1
    screen.begin(with: values) { [unowned(unsafe) self] in
      loadsUnderWay -= 1
      show()
    }
  }

  private func show() {
    guard loadsUnderWay == 0, screen.isShown else { return }
    for (name, text) in values { player.offer(name, text) }
    guard !latest.isRunning else { return }
    if let resultTime { resultTimer?.fire(after: resultTime) }
    resultWatch = player.runtime.afterEachTurn.add { [unowned(unsafe) self, shown = player.value(of: "state")] in
      guard let state = player.value(of: "state"), state != shown else { return }
      guard state != UpdateReport.State.updating.rawValue else { return stopTimingResult() }
      // Somebody has other news, such as that the application has stopped. It must not read as the update's result.
      dismissResult(keeping: ["state", "message"])
    }
  }

  private func dismissResult(keeping names: [String]) {
    stopTimingResult()
    screen.end(with: names.compactMap { name in player.value(of: name).map { (name, $0) } })
  }

  private func stopTimingResult() {
    resultTimer?.deadline = nil
    resultWatch = nil
  }
}
