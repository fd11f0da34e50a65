import VitrineControl

extension Command {
  static var status: Command {
    Command(
      name: "status", summary: "Print the outputs, the values and the frame counts", options: [.json, .wait, .socket]
    ) { arguments throws(Failure) in
      if case .ok(let lines) = try arguments.ask(.status(json: arguments.has(.json))) { try printLines(lines) }
    }
  }
}
