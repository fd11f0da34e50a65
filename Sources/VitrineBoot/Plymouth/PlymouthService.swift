import CSystem
import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// Carries out Plymouth's requests.
final class PlymouthService {
  private let server: PlymouthServer
  private let daemon: Daemon
  private let progress: BootProgress
  private let prompter: Prompter
  private let updateScreen: UpdateScreen
  private let boot: BootOptions
  /// What a shutdown or another boot starts from, in place of the last `state`, `progress` and `message`.
  private let startingValues: [Assignment]
  private var mode = BootMode.bootUp
  /// What `system-update` has said since the last boot or shutdown began. The boot's own bar is no part of an update.
  private var updateProgress = "0"
  private var rootChecks: [BackgroundJob] = []
  private var messages = PlymouthMessages()
  /// The scene's own message, kept while one of ours covers it.
  private var coveredMessage: String?
  /// The client that reports a disk check.
  private var diskChecker: PlymouthConnection?
  private var quitters: [PlymouthConnection] = []
  private var player: ScenePlayer { daemon.player }

  init(
    listener: FileDescriptor, daemon: Daemon, progress: BootProgress, prompter: Prompter, updateScreen: UpdateScreen,
    boot: BootOptions
  ) {
    self.daemon = daemon
    self.progress = progress
    self.prompter = prompter
    self.boot = boot
    self.updateScreen = updateScreen
    let bootValues: [Assignment] = [("state", "booting"), ("progress", "0"), ("message", "")]
    startingValues =
      boot.mode.isUpdate
      ? bootValues : daemon.player.scene.values.filter { value in bootValues.contains { $0.name == value.name } }
    server = PlymouthServer(listener: listener, loop: daemon.player.runtime.loop)
    server.handler = { [unowned(unsafe) self] in handle($0, from: $1) }
    server.onHangUp = { [unowned(unsafe) self] in forget($0) }
    prompter.onAsking = {
      progress.setHold(.prompt, $0)
      daemon.isPrompting = $0
    }
    prompter.onAnswer = { [unowned(unsafe) self] in
      // cryptsetup never hides its "bad password", which would now seem to be said of this answer.
      if let verdict = messages.noteAnswer() { changeMessages { $0.hide(verdict) } }
    }
    // systemd resets the terminal when it starts, and Esc would then wait for Enter.
    progress.onTick = { [unowned(unsafe) self] in self.prompter.updateKeyboard() }
    enter(boot.mode) {}
  }

  func stateChanged() { prompter.stateChanged() }

  func willRelease() { prompter.willRelease() }

  /// Gives up the keyboard and the socket, and tells those who asked us to quit that we have.
  func close() {
    prompter.close()
    server.close { for client in quitters { client.reply(.yes) } }
    quitters = []
  }

  private func handle(_ request: PlymouthRequest, from client: PlymouthConnection) {
    let text = request.argument ?? ""
    switch request.kind {
    case nil: return client.reply(.no)
    case .ping, .rootIsWritable: break
    case .hasActiveTerminal: return client.reply(prompter.hasVirtualTerminal ? .yes : .no)
    case .showSplash, .reactivate:
      prompter.setKeyboardLent(false)
      player.runtime.resume()
    case .hideSplash:
      prompter.setKeyboardLent(true)
      return prompter.showConsole { client.reply(.yes) }
    case .deactivate: return daemon.release(now: false) { client.reply(.yes) }
    case .updateStatus: update(status: text, from: client)
    case .showMessage: show(message: text, from: client)
    case .hideMessage: changeMessages { $0.hide(text) }
    case .systemUpdate:
      guard let percent = Int(text), 0...100 ~= percent else { return client.reply(.no) }
      updateProgress = "\(percent)%"
      player.offer("progress", updateProgress)
    case .changeMode:
      guard let mode = BootMode(rawValue: text) else { return client.reply(.no) }
      return enter(mode) { client.reply(.yes) }
    case .newRoot: return switchRoot(to: text) { client.reply($0 ? .yes : .no) }
    case .pauseProgress, .unpauseProgress: progress.setHold(.request, request.kind == .pauseProgress)
    case .reportError: player.offer("error", "true")
    // Passwords are wiped as soon as they are sent, so there are never any.
    case .cachedPasswords: return client.reply(.noAnswer)
    case .password, .question: return prompter.ask(text, hidesAnswer: request.kind == .password, for: client)
    case .watchKeys: return prompter.watch(keys: text, for: client)
    case .ignoreKeys: prompter.ignore(keys: text)
    case .reload: return daemon.reload { client.reply($0 == nil ? .yes : .no) }
    case .quit:
      quitters.append(client)
      return daemon.quit(retain: text == "\u{1}")
    }
    client.reply(.yes)
  }

  private func forget(_ client: PlymouthConnection) {
    prompter.forget(client)
    if client === diskChecker { changeMessages { $0.endDiskCheck() } }
  }

  /// `completion` runs once the mode's scene is up, so that what the client sends next is shown on that.
  private func enter(_ new: BootMode, completion: @escaping () -> Void) {
    let old = mode
    mode = new
    player.offer("mode", new.rawValue)
    // The real root's units say that it is boot-up once more, which must change nothing.
    guard new != .bootUp || old != .bootUp else { return completion() }
    ProcessName.setSurvival(in: new)
    progress.stop()
    if new.isUpdate && old.isUpdate && updateScreen.isShown {
      player.offer("state", "updating")
      return completion()
    }
    if new.isUpdate {
      let values: [Assignment] = [("mode", new.rawValue), ("state", "updating"), ("progress", updateProgress)]
      return updateScreen.begin(with: values, completion: completion)
    }
    messages = PlymouthMessages()
    coveredMessage = nil
    updateProgress = "0"
    var values: [Assignment] =
      [("mode", new.rawValue)] + startingValues.filter { $0.name != "message" || !new.isEnding }
    if new.isEnding { values.append(("message", new == .reboot ? boot.rebootMessage : boot.shutdownMessage)) }
    updateScreen.end(with: values) { [unowned(unsafe) self] in
      if mode == .bootUp { progress.restart() }
      completion()
    }
  }

  private func show(message: String, from client: PlymouthConnection) {
    // fsckd's last word is an empty message, long after its check. That must not clear what others have said since.
    guard !message.isEmpty || client !== diskChecker else { return changeMessages { $0.endDiskCheck() } }
    changeMessages { $0.show(message) }
    if !message.isEmpty && !PlymouthMessages.isHint(message) { prompter.announce(message) }
  }

  private func update(status: String, from client: PlymouthConnection) {
    guard let check = DiskCheck(status: status) else { return player.offer("status", status) }
    diskChecker = client
    player.offer("fsck", check.percent + "%")
    changeMessages { $0.diskCheck = check }
  }

  private func changeMessages(_ change: (inout PlymouthMessages) -> Void) {
    if messages.text == nil { coveredMessage = player.value(of: "message") }
    change(&messages)
    if let text = messages.text ?? coveredMessage { player.offer("message", text) }
    prompter.note = messages.text ?? ""
    if messages.diskCheck == nil { diskChecker = nil }
    progress.setHold(.diskCheck, messages.diskCheck?.isOver == false)
  }

  /// The old root is about to be emptied. Descriptors stay open, and whatever is opened later comes from the new one.
  private func switchRoot(to path: String, completion: @escaping (_ hasMoved: Bool) -> Void) {
    prompter.preload { [unowned(unsafe) self] in
      // The new root may be a network's, so it is first looked up where waiting for it does no harm.
      let check = BackgroundJob(on: player.runtime.loop) {
        Result { () throws(Errno) in try systemCall { access(FilePath.join(path, "."), X_OK) } }
      } completion: { lookUp in
        completion(Self.changeRoot(to: path, after: lookUp))
      }
      rootChecks = rootChecks.filter { $0.isRunning } + [check]
    }
  }

  private static func changeRoot(to path: String, after lookUp: Result<Int32, Errno>) -> Bool {
    do {
      _ = try lookUp.get()
      try systemCall { chdir(path) }
      try systemCall { chroot(".") }
      return true
    } catch {
      Log.write("cannot move to the root \(path.jsonQuoted): \(error.description)")
      return false
    }
  }
}
