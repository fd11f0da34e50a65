import VitrineSystem

/// The list of commands, and the choice among them.
enum Program {
  static var version: String { "0.1.0" }

  /// The commands are in the order of the help text.
  static var commands: [Command] {
    [
      .show, .set, .step, .press, .status, .screenshot, .reload, .switchScene, .release, .resume, .handOver, .cover,
      .quit, .outputs, .bundle,
      .plymouthd, .plymouth,
      .check, .schema,
      .render, .diff, .test, .bench,
    ]
  }

  /// Returns the exit status.
  static func run(_ words: [String]) -> Int32 {
    let asksForHelp = ["help", "--help", "-h"].contains(words.first ?? "")
    let name = words.dropFirst(asksForHelp ? 1 : 0).first
    let command = commands.first { $0.name == name }
    do throws(Failure) {
      if let command {
        let arguments = asksForHelp ? nil : try Arguments(Array(words.dropFirst()), for: command)
        if let arguments, !arguments.has(.help) { try command.run(arguments) } else { try printLines(command.help) }
      } else if name == "--version" {
        try printLines(["vitrine \(version)"])
      } else if let name {
        throw .usage("there is no command \(name)")
      } else if asksForHelp {
        try printLines(help)
      } else {
        for line in help { Log.writeLine(line) }
        return 2
      }
      return 0
    } catch {
      switch error {
      case .usage(let message):
        Log.write(message)
        Log.writeLine("Try: vitrine \(command.map { $0.name + " " } ?? "")--help")
        return 2
      case .job(let message): Log.write(message)
      case .reported: break
      }
      return 1
    }
  }

  private static var help: [String] {
    ["Usage: vitrine COMMAND [ARGUMENT...]", "", "Shows boot and status screens on a Linux display, with no GPU.", ""]
      + table(commands.map { ($0.name, $0.summary) })
      + ["", "`vitrine COMMAND --help` describes each. `vitrine --version` prints the version."]
  }
}
