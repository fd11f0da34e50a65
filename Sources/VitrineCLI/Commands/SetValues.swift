import CSystem
import VitrineControl
import VitrineSystem

extension Command {
  static var set: Command {
    Command(
      name: "set", operands: "NAME=VALUE...", operandCount: 1...Int.max, summary: "Change values of the scene on show",
      details: """
        The values change together, or if one is bad, not at all.

        `vitrine set -` does that for each line of standard input, and goes on after a bad one. There a value runs up
        to the next NAME=, unless it is in 'single quotes' or is a "JSON string":

          progress=40% message=Starting the network
        """,
      options: [.wait, .socket]
    ) { arguments throws(Failure) in
      if arguments.operands == ["-"] {
        try feedStandardInput(to: try arguments.connect())
      } else {
        try arguments.ask(.set(try parseAssignments(arguments.operands)))
      }
    }
  }
}

private func feedStandardInput(to client: ControlClient) throws(Failure) {
  var hasFailed = false
  try Failure.wrapping { () throws(VitrineError) in
    try client.feed(from: FileDescriptor(owning: STDIN_FILENO)) { line, message in
      Log.write("line \(line): \(message)")
      hasFailed = true
    }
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
