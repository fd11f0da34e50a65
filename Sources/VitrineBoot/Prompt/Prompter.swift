import CSystem
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem

/// Puts clients' questions to the person at the machine, one at a time, and decides who gets each key.
final class Prompter {
  /// Is called when the first question opens and when the last one closes.
  var onAsking: (Bool) -> Void = { _ in }
  var onAnswer: () -> Void = {}
  /// Is told, perhaps many times over, whether the text console must be visible for Esc or for a question.
  var onConsoleNeed: (Bool) -> Void = { _ in }
  /// The latest message, which may say why the last answer was wrong.
  var note = "" { didSet { if !questions.isEmpty { present() } } }

  private struct Question {
    let text: String
    let hidesAnswer: Bool
    let answer: Secret
    let client: PlymouthConnection
  }

  private struct Watcher {
    let keys: String
    let client: PlymouthConnection
    /// A watcher from before the keyboard was lent must not take keys from the program that has it now.
    var predatesLending = false
  }

  private let player: ScenePlayer
  private let runtime: Runtime
  private let consoles: Consoles
  private let watchesEscape: Bool
  private let screenPrompt: ScreenPrompt
  private let textPrompt = TextPrompt()
  private var questions: [Question] = []
  private var watchers: [Watcher] = []
  /// The bytes so far of a character for the watchers.
  private var character: [UInt8] = []
  private var isConsoleShown = false
  private var isClosed = false
  /// This is set once others have been given the console. A script or a getty may be reading it, so we stop watching for Esc.
  private var isKeyboardLent = false
  /// Screens, scenes and Caps Lock all change without telling us, so an open prompt looks again now and then.
  private var timer: EventLoop.Timer?

  init(player: ScenePlayer, consoles: Consoles, watchesEscape: Bool) {
    self.player = player
    runtime = player.runtime
    self.consoles = consoles
    self.watchesEscape = watchesEscape
    screenPrompt = ScreenPrompt(player: player)
    screenPrompt.onFontLoaded = { [unowned(unsafe) self] in timer?.fire(after: 0) }
    consoles.onKey = { [unowned(unsafe) self] in press($0) }
    timer = EventLoop.Timer(on: runtime.loop) { [unowned(unsafe) self] in present() }
  }

  var hasVirtualTerminal: Bool { consoles.terminals.contains { $0.hasCapsLock != nil } }

  func ask(_ text: String, hidesAnswer: Bool, for client: PlymouthConnection) {
    // Registers and the stack see the secret too, so from here on there is no core dump at all.
    if hidesAnswer { vitrine_forbid_core_dumps() }
    guard let answer = try? Secret() else { return client.reply(answer: [PlymouthReply.cancellation]) }
    let choices = hidesAnswer ? [player.value(of: "passwordText") ?? "", text, "Password"] : [text]
    let words = choices.first { !$0.isEmpty } ?? ""
    questions.append(Question(text: words, hidesAnswer: hidesAnswer, answer: answer, client: client))
    runtime.wake()
    present()
    guard consoles.terminals.isEmpty else { return }
    Log.write("there is no console to ask on")
    while !questions.isEmpty { finishQuestion(isAnswered: false) }
  }

  /// Writes a message on every console. An open question is written again below it.
  func announce(_ message: String) {
    textPrompt.end(on: consoles.terminals)
    consoles.write(TextPrompt.lines(of: message))
    present()
  }

  /// Replies with the first of `keys` to be pressed, or with any key if there are none.
  func watch(keys: String, for client: PlymouthConnection) {
    watchers.append(Watcher(keys: keys, client: client))
    updateKeyboard()
  }

  func ignore(keys: String) {
    for watcher in watchers where watcher.keys == keys { watcher.client.reply(.noAnswer) }
    watchers.removeAll { $0.keys == keys }
    updateKeyboard()
  }

  /// Withdraws what a client that has gone was waiting for.
  func forget(_ client: PlymouthConnection) {
    if questions.first?.client === client { textPrompt.end(on: consoles.terminals) }
    questions.removeAll { $0.client === client }
    watchers.removeAll { $0.client === client }
    present()
  }

  /// Takes the picture down until Esc is pressed or the display is resumed.
  func showConsole(completion: @escaping () -> Void = {}) {
    // The display may have been released to another program, which text mode would draw over.
    guard runtime.state != .released && runtime.state != .busy else { return completion() }
    isConsoleShown = true
    runtime.release(patience: 0) { [unowned(unsafe) self] in
      runtime.display.showConsole()
      completion()
    }
  }

  /// Loads what a later prompt will need.
  func preload(completion: @escaping () -> Void) { screenPrompt.preload(completion: completion) }

  func stateChanged() {
    if runtime.state != .released { isConsoleShown = false }
    present()
  }

  func setKeyboardLent(_ isLent: Bool) {
    isKeyboardLent = isLent
    for index in watchers.indices { watchers[index].predatesLending = isLent }
    updateKeyboard()
  }

  /// Another program is about to have the display, which Esc must not take back.
  func willRelease() {
    isConsoleShown = false
    setKeyboardLent(true)
    present()
  }

  /// The program that had the display has gone, so Esc works again.
  func takeKeyboardBack() {
    if questions.isEmpty { consoles.forgetHangUps() }
    setKeyboardLent(false)
  }

  func close() {
    textPrompt.end(on: consoles.terminals)
    questions = []
    watchers = []
    isClosed = true
    present()
    consoles.close()
  }

  func updateKeyboard() { consoles.listen(for: wantedKeys) }

  private var wantedKeys: Consoles.Listening {
    guard questions.isEmpty else { return .answers }
    // A program that has been handed the display has its keyboard too.
    guard !isClosed, isConsoleShown || runtime.state != .released else { return .nothing }
    if watchers.contains(where: { !$0.predatesLending }) { return .keystrokes }
    let isOnScreen = isConsoleShown || runtime.state == .showing || runtime.state == .blanked
    return watchesEscape && isOnScreen && !isKeyboardLent ? .escapeKey : .nothing
  }

  private func press(_ key: KeyPress) {
    runtime.wake()
    if key == .escape { return isConsoleShown ? runtime.resume() : showConsole() }
    guard let answer = questions.first?.answer else { return tellWatchers(of: key) }
    switch key {
    case .enter: return finishQuestion(isAnswered: true)
    case .byte(Self.control("C")), .byte(Self.control("D")): return finishQuestion(isAnswered: false)
    case .byte(Self.control("U")), .byte(Self.control("W")): answer.removeAll()
    case .byte(Self.control("H")), .byte(0x7F): answer.removeLastCharacter()
    case .byte(let byte) where byte >= 0x20 && answer.count < Secret.lengthLimit: answer.append(byte)
    default: break
    }
    // The prompt is shown once for all that was read, and so never in the middle of a character.
    timer?.fire(after: 0)
  }

  private func tellWatchers(of key: KeyPress) {
    let byte = if case .byte(let byte) = key { byte } else { UInt8(ascii: "\n") }
    character = (UTF8.isContinuation(byte) ? character.prefix(3) : []) + [byte]
    guard let scalar = String(validating: character, as: UTF8.self)?.unicodeScalars.first,
      let index = watchers.firstIndex(where: { $0.keys.isEmpty || $0.keys.unicodeScalars.contains(scalar) })
    else { return }
    watchers.remove(at: index).client.reply(answer: character)
    updateKeyboard()
  }

  private func finishQuestion(isAnswered: Bool) {
    let question = questions.removeFirst()
    textPrompt.end(on: consoles.terminals)
    // The terminals are put right first, in case the client goes on to use one.
    present()
    onAnswer()
    guard isAnswered else { return question.client.reply(answer: [PlymouthReply.cancellation]) }
    withExtendedLifetime(question) { question.client.reply(answer: question.answer.bytes) }
  }

  private func present() {
    updateKeyboard()
    onAsking(!questions.isEmpty)
    onConsoleNeed((isConsoleShown || !questions.isEmpty) && (runtime.state == .released || runtime.state == .busy))
    guard let question = questions.first else {
      timer?.deadline = nil
      screenPrompt.show(nil)
      return
    }
    let entry: PromptContent.Entry =
      question.hidesAnswer
      ? .hidden(count: question.answer.characterCount) : .plain(String(decoding: question.answer.bytes, as: UTF8.self))
    let hasCapsLock = consoles.hasCapsLock
    let remark = hasCapsLock ? player.value(of: "capsLockText") ?? "Caps Lock is on" : note
    let content = PromptContent(question: question.text, entry: entry, note: remark, hasCapsLock: hasCapsLock)
    textPrompt.show(content, on: consoles.terminals)
    if !screenPrompt.show(content) && !isConsoleShown { showConsole() }
    timer?.fire(after: .milliseconds(250))
  }

  /// The byte that Ctrl and a capital letter send: 1 for A, 2 for B, and so on.
  private static func control(_ letter: Unicode.Scalar) -> UInt8 { UInt8(ascii: letter) - UInt8(ascii: "A") + 1 }
}
