import CSystem
import VitrineBoot
import VitrineSystem

extension Command {
  static var plymouth: Command {
    Command(
      name: "plymouth", operands: "[COMMAND]", operandCount: 0...1, summary: "Send a request as Plymouth's client does",
      details: """
        COMMAND is show-splash, hide-splash, display-message, hide-message, update, system-update, change-mode,
        update-root-fs, pause-progress, unpause-progress, report-error, ask-for-password, ask-question,
        watch-keystroke, ignore-keystroke, deactivate, reactivate, reload or quit.
        """,
      options: PlymouthCall.options
    ) { arguments throws(Failure) in
      try PlymouthCall(arguments: arguments).run()
    }
  }
}

/// One run of the client. Like Plymouth's, it says nothing when there is no daemon: scripts only test its status.
private struct PlymouthCall {
  let arguments: Arguments

  /// Options that stand for a command, with the option that takes their value if they have one.
  private static var shorthands: [(name: String, command: String, value: String?)] {
    [
      ("show-splash", "show-splash", nil), ("hide-splash", "hide-splash", nil), ("quit", "quit", nil),
      ("ask-for-password", "ask-for-password", nil), ("details", "report-error", nil),
      ("sysinit", "update-root-fs --read-write", nil), ("newroot", "update-root-fs", "new-root-dir"),
      ("update", "update", "status"), ("ignore-keystroke", "ignore-keystroke", "keys"),
    ]
  }

  static var options: [Option] {
    func text(_ name: String, _ help: String) -> Option {
      Option(name: name, value: "TEXT", mayBeEmpty: true, help: help)
    }
    return [
      Option(name: "ping", help: "Succeed if a daemon is running"),
      Option(name: "has-active-vt", help: "Succeed if the daemon has a virtual terminal"),
      Option(name: "wait", help: "Wait for the daemon to quit"),
      text("text", "The message to display or hide"), text("status", "For update"), text("prompt", "What to ask"),
      text("keys", "The keys to watch or ignore (default: any)"),
      Option(name: "progress", value: "0-100", help: "For system-update"),
      Option(name: "new-root-dir", value: "PATH", help: "For update-root-fs"),
      Option(name: "read-write", help: "For update-root-fs"),
      Option(
        name: "command", value: "COMMAND", help: "Give the answer to this program. It is split at spaces, with no shell"
      ),
      Option(
        name: "number-of-tries", value: "N", help: "Ask for a password at most this often while the command fails"),
      Option(name: "dont-pause-progress", help: "Accepted and ignored"),
      Option(name: "retain-splash", help: "For quit: leave the picture up until it is replaced"),
      Option(name: "debug", help: "Accepted and ignored"),
    ] + BootMode.allCases.map { Option(name: $0.rawValue, help: "For change-mode") }
      + shorthands.map {
        Option(
          name: $0.name, value: $0.value.map { _ in "TEXT" }, mayBeEmpty: true,
          help: "The same as " + $0.command + ($0.value.map { " --\($0)" } ?? ""))
      }
  }

  func run() throws(Failure) {
    let command = arguments.operands.first ?? Self.shorthands.first { has($0.name) }?.command
    let request = try request(for: command)
    guard request != nil || has("wait") else { throw .usage("plymouth needs a command") }
    let tries = try arguments.integer(option("number-of-tries"), in: 0...1_000_000).flatMap { $0 > 0 ? $0 : nil }
    let client = PlymouthClient()
    // The emergency shell runs `plymouth quit` first.
    if command == "quit" { FramebufferConsole.bindIfAbandoned() }
    // With no daemon there is nothing to wait for, whatever else was asked.
    if client == nil && has("wait") { return }
    if let request {
      let answerCommand = text("command").map { AnswerCommand(line: $0) }
      let status = PlymouthClient.perform(request, with: client, command: answerCommand, tries: tries ?? .max)
      if status != 0 { exit(status) }
    }
    if has("wait") { client?.waitForHangUp() }
  }

  private func request(for command: String?) throws(Failure) -> PlymouthRequest? {
    func needing(_ name: String, _ kind: PlymouthRequest.Kind) throws(Failure) -> PlymouthRequest {
      guard let text = text(name) else { throw .usage("\(command ?? "") needs --\(name)") }
      return PlymouthRequest(kind, text)
    }
    switch command {
    case nil:
      return has("ping") ? PlymouthRequest(.ping) : has("has-active-vt") ? PlymouthRequest(.hasActiveTerminal) : nil
    case "show-splash": return PlymouthRequest(.showSplash)
    case "hide-splash": return PlymouthRequest(.hideSplash)
    case "display-message", "message": return try needing("text", .showMessage)
    case "hide-message": return try needing("text", .hideMessage)
    case "update": return try needing("status", .updateStatus)
    case "system-update":
      guard let percent = try arguments.integer(option("progress"), in: 0...100) else {
        throw .usage("system-update needs --progress")
      }
      return PlymouthRequest(.systemUpdate, "\(percent)")
    case "change-mode":
      guard let mode = BootMode.allCases.first(where: { has($0.rawValue) }) else {
        throw .usage("change-mode needs a mode, such as --shutdown")
      }
      return PlymouthRequest(.changeMode, mode.rawValue)
    case "update-root-fs", "update-root-fs --read-write":
      let isWritable = (has("read-write") || has("sysinit")) && text("new-root-dir") == nil
      return isWritable ? PlymouthRequest(.rootIsWritable) : try needing("new-root-dir", .newRoot)
    case "pause-progress": return PlymouthRequest(.pauseProgress)
    case "unpause-progress": return PlymouthRequest(.unpauseProgress)
    case "report-error": return PlymouthRequest(.reportError)
    case "ask-for-password": return PlymouthRequest(.password, text("prompt"))
    case "ask-question": return PlymouthRequest(.question, text("prompt"))
    case "watch-keystroke": return PlymouthRequest(.watchKeys, text("keys"))
    case "ignore-keystroke": return PlymouthRequest(.ignoreKeys, text("keys"))
    case "deactivate": return PlymouthRequest(.deactivate)
    case "reactivate": return PlymouthRequest(.reactivate)
    case "reload": return PlymouthRequest(.reload)
    case "quit": return PlymouthRequest(.quit, has("retain-splash") ? "\u{1}" : "")
    case let unknown?: throw .usage("plymouth has no command \(unknown)")
    }
  }

  private func option(_ name: String) -> Option { Option(name: name, help: "") }

  private func has(_ name: String) -> Bool { arguments.has(option(name)) }

  private func text(_ name: String) -> String? {
    let names = [name] + Self.shorthands.filter { $0.value == name }.map { $0.name }
    return names.flatMap { arguments.texts(option($0)) }.first
  }
}
