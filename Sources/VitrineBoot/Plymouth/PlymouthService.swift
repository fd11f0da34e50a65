import CSystem
import VitrineControl
import VitrineDaemon
import VitrinePlayer
import VitrineRuntime
import VitrineScene

/// Carries out Plymouth's requests.
final class PlymouthService {
  private let server: PlymouthServer
  private let daemon: Daemon
  private let progress: BootProgress
  private let prompter: Prompter
  private let boot: BootOptions
  /// What a shutdown starts from, in place of the boot's last `state` and `progress`.
  private let startingValues: [Assignment]
  private var messages = PlymouthMessages()
  /// The scene's own message, kept while one of ours covers it.
  private var coveredMessage: String?
  /// The client that reports a disk check.
  private var diskChecker: PlymouthConnection?
  private var quitters: [PlymouthConnection] = []
  private var player: ScenePlayer { daemon.player }

  init(listener: FileDescriptor, daemon: Daemon, progress: BootProgress, prompter: Prompter, boot: BootOptions) {
    (self.daemon, self.progress, self.prompter, self.boot) = (daemon, progress, prompter, boot)
    startingValues = daemon.player.scene.values.filter { $0.name == "state" || $0.name == "progress" }
    server = PlymouthServer(listener: listener, loop: daemon.player.runtime.loop)
    server.handler = { [unowned(unsafe) self] in handle($0, from: $1) }
    server.onHangUp = { [unowned(unsafe) self] in forget($0) }
    prompter.onAsking = { progress.setHold(.prompt, $0) }
    prompter.onAnswer = { [unowned(unsafe) self] in
      // cryptsetup never hides its "bad password", which would now seem to be said of this answer.
      if let verdict = messages.noteAnswer() { changeMessages { $0.hide(verdict) } }
    }
    // systemd resets the terminal when it starts, and Esc would then wait for Enter.
    progress.onTick = { [unowned(unsafe) self] in self.prompter.updateKeyboard() }
    enter(boot.mode)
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
    case .showMessage: changeMessages { $0.show(text) }
    case .hideMessage: changeMessages { $0.hide(text) }
    case .systemUpdate:
      guard let percent = Int(text), 0...100 ~= percent else { return client.reply(.no) }
      player.offer("progress", "\(percent)%")
    case .changeMode:
      guard let mode = BootMode(rawValue: text) else { return client.reply(.no) }
      enter(mode)
    case .newRoot: return client.reply(switchRoot(to: text) ? .yes : .no)
    case .pauseProgress, .unpauseProgress: progress.setHold(.request, request.kind == .pauseProgress)
    case .reportError: player.offer("error", "true")
    // Passwords are wiped as soon as they are sent, so there are never any.
    case .cachedPasswords: return client.reply(.noAnswer)
    case .password, .question: return prompter.ask(text, hidesAnswer: request.kind == .password, for: client)
    case .watchKeys: return prompter.watch(keys: text, for: client)
    case .ignoreKeys: prompter.ignore(keys: text)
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

  private func enter(_ mode: BootMode) {
    player.offer("mode", mode.rawValue)
    guard mode != .bootUp else { return }
    progress.stop()
    guard mode.isEnding else { return player.offer("state", "updating") }
    ProcessName.markAsSurvivor()
    for (name, text) in startingValues { player.offer(name, text) }
    (messages, coveredMessage) = (PlymouthMessages(), nil)
    player.offer("message", mode == .reboot ? boot.rebootMessage : boot.shutdownMessage)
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
    progress.setHold(.diskCheck, diskChecker != nil)
  }

  /// The old root is about to be emptied. Descriptors stay open, and whatever is opened later comes from the new one.
  private func switchRoot(to path: String) -> Bool {
    prompter.preload()
    do {
      try systemCall { chdir(path) }
      try systemCall { chroot(".") }
      return true
    } catch {
      Log.write("cannot move to the root \(path.jsonQuoted): \(error.description)")
      return false
    }
  }
}
