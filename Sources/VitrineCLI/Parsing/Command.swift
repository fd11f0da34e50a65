import CSystem
import VitrineSystem

/// One of the program's commands. Its help text is made from this.
struct Command {
  let name: String
  /// What follows the name in the usage line, such as `[SCENE]`.
  var operands = ""
  var operandCount = 0...0
  let summary: String
  var details = ""
  var options: [Option] = []
  let run: (Arguments) throws(Failure) -> Void

  var help: [String] {
    let usage = ["Usage: vitrine", name, operands, options.isEmpty ? "" : "[OPTION...]"].filter { !$0.isEmpty }
    return [usage.joined(separator: " "), "", summary + "."] + (details.isEmpty ? [] : ["", details]) + [""]
      + table((options + [.help]).map { ($0.spelling, $0.help) })
  }
}

/// A `--name`, with or without a value. It may be given more than once.
struct Option {
  let name: String
  var letter: String?
  /// The value's name in the help text. A switch has none.
  var value: String?
  /// Whether its value may be empty.
  var mayBeEmpty = false
  let help: String

  static var help: Option { Option(name: "help", letter: "h", help: "Print this text") }

  var spelling: String { (letter.map { "-\($0), " } ?? "") + "--" + name + (value.map { " " + $0 } ?? "") }
}

/// Why a command did not succeed.
enum Failure: Error {
  /// The command was used wrongly, and the exit status is 2.
  case usage(String)
  /// The job failed, and the exit status is 1.
  case job(String)
  /// The job failed, and the command has already said why.
  case reported

  static func wrapping<Result, Cause: Error & CustomStringConvertible>(
    _ step: () throws(Cause) -> Result
  ) throws(Failure) -> Result {
    do { return try step() } catch { throw .job(error.description) }
  }
}

/// Writes to standard output.
func printLines(_ lines: [String]) throws(Failure) {
  do {
    try FileDescriptor.write(lines.flatMap { Array($0.utf8) + [UInt8(ascii: "\n")] }, to: STDOUT_FILENO)
  } catch {
    throw .job("cannot write to standard output: \(error.description)")
  }
}

/// Lays rows out in two indented columns.
func table(_ rows: [(String, String)]) -> [String] {
  let width = rows.reduce(0) { max($0, $1.0.count) }
  return rows.map { "  " + $0.0 + String(repeating: " ", count: width - $0.0.count + 2) + $0.1 }
}
