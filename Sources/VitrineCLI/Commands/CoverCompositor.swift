import CSystem
import CWayland
import VitrineControl
import VitrineDaemon
import VitrineModel
import VitrineSystem

extension Command {
  static var cover: Command {
    let timeout = Option(name: "timeout", value: "SECONDS", help: "Then set state=failed (default: 60; 0 is never)")
    let allow = Option(name: "allow", value: "USER", mayBeEmpty: true, help: "Only let this user run `cover` later")
    return Command(
      name: "cover", operands: "[-- PROGRAM [ARGUMENT...]]", operandCount: 0...Int.max,
      summary: "Go on with the scene inside a Wayland compositor until an application has a window",
      details: """
        Run it under the compositor. The daemon's scene moves into a full-screen window, and PROGRAM then takes this
        process's place, even if that failed. The window leaves when the next one opens.
        """,
      options: [timeout, allow, .socket]
    ) { arguments throws(Failure) in
      if let user = arguments.text(allow) {
        guard arguments.operands.isEmpty else { throw .usage("--allow takes no PROGRAM") }
        // A unit with no `User=` runs as root, which needs no invitation.
        if !user.isEmpty { try arguments.ask(.invite(user: try userID(of: user))) }
        return
      }
      let time = try arguments.value(timeout, .time(atMost: 1_000_000)) ?? .seconds(60)
      do throws(VitrineError) {
        try CoverClient.moveScene(controlPath: arguments.socketPath, timeout: time)
      } catch {
        guard !arguments.operands.isEmpty else { throw .job(error.description) }
        Log.write("starting \(arguments.operands[0]) with no scene: \(error.description)")
      }
      if !arguments.operands.isEmpty { try become(arguments.operands) }
    }
  }
}

private func userID(of name: String) throws(Failure) -> UInt32 {
  guard let id = getpwnam(name)?.pointee.pw_uid ?? UInt32(name) else { throw .job("there is no user \(name)") }
  return id
}

/// Returns only by failing.
private func become(_ words: [String]) throws(Failure) {
  // `main` ignores this signal, and the program would inherit that.
  signal(SIGXFSZ, nil)
  execvp(words[0], words.map { strdup($0) } + [nil])
  throw .job("cannot run \(words[0]): \(Errno.current.description)")
}
