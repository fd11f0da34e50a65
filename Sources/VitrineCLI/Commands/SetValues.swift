import CSystem
import VitrineControl
import VitrineModel
import VitrineSystem

extension Command {
  static var set: Command {
    let json = Option(name: "json", value: "TEXT|-", help: "Take the values from JSON; - is standard input")
    return Command(
      name: "set", operands: "NAME=VALUE...", operandCount: 0...Int.max, summary: "Change values of the scene on show",
      details: """
        The values change together, or if one is bad, not at all.

        `vitrine set -` does that for each line of standard input, and goes on after a bad one. There a value runs up
        to the next NAME=, unless it is in 'single quotes' or is a "JSON string":

          progress=40% message=Starting the network

        --json takes one object after another, and passes over members that name no value. After a NAME, each whole
        document is for that value:

          mosquitto_sub -t charger | vitrine set --json -
          ip -j address | vitrine set links --json -

        While it reads standard input, it gives each new daemon the latest of every value.
        """,
      options: [json, .wait, .socket]
    ) { arguments throws(Failure) in
      let operands = arguments.operands
      if let text = arguments.text(json) {
        guard arguments.texts(json).count == 1, operands.count <= 1,
          operands.allSatisfy({ Request.isName($0) && $0 != "-" })
        else { throw .usage("--json is given once, with no other argument than the NAME of one value") }
        guard text != "-" else { return try feed(.json(name: operands.first), arguments) }
        let updates = try Failure.wrapping { () throws(VitrineError) in
          try JSONUpdate.all(in: Array(text.utf8), name: operands.first)
        }
        for update in updates { try arguments.ask(.json(update)) }
      } else if operands == ["-"] {
        try feed(.assignments, arguments)
      } else {
        guard !operands.isEmpty else { throw .usage("set needs NAME=VALUE...") }
        try arguments.ask(.set(try parseAssignments(operands)))
      }
    }
  }
}

private func feed(_ format: FeedReader.Format, _ arguments: Arguments) throws(Failure) {
  let feeder = Feeder(client: try arguments.connect(), socketPath: arguments.socketPath)
  var hasFailed = false
  feeder.onFailure = { line, message in
    Log.write("line \(line): \(message)")
    hasFailed = true
  }
  let patience = try arguments.waitingTime() ?? .seconds(10)
  try Failure.wrapping { () throws(VitrineError) in
    try feeder.feed(format, from: FileDescriptor(owning: STDIN_FILENO), patience: patience)
  }
  if hasFailed { throw .reported }
}

private func parseAssignments(_ words: [String]) throws(Failure) -> [Assignment] {
  var assignments: [Assignment] = []
  for word in words {
    guard let assignment = Notation.assignment.parse(word) else {
      let hint = assignments.isEmpty || word.splitAtEquals != nil ? "" : "; put a value that has spaces in quotes"
      throw .usage("expected NAME=VALUE, not \(word)" + hint)
    }
    assignments.append(assignment)
  }
  return assignments
}
