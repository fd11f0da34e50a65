import CSystem
import VitrineSystem

/// The program that `plymouth --command` names.
package struct AnswerCommand {
  private let words: [String]

  /// The status of a program that could not be started, as in a shell.
  private static var notStarted: Int32 { 127 }

  /// As in Plymouth, the line is split at spaces and no shell reads it. So a disk's label such as `a\x20b` stays whole.
  package init(line: String) { words = Array(line.utf8).split(separator: UInt8(ascii: " ")).map { $0.text } }

  /// Runs the program with `answer` as its standard input, and returns whether it succeeded.
  func run(feeding answer: Secret) -> Bool {
    guard let pipe = Self.pipe(holding: answer) else { return false }
    return run(input: pipe.number) == 0
  }

  /// Runs the program on our own standard input until it succeeds, and returns its last status.
  func runOnTerminal(tries: Int) -> Int32 {
    var status = Self.notStarted
    // With nobody at a terminal, every try would end as the first did.
    for _ in 0..<(isatty(STDIN_FILENO) == 1 ? tries : 1) {
      status = run(input: STDIN_FILENO)
      if status == 0 || status >= Self.notStarted { break }
    }
    return status
  }

  /// An answer fits in a pipe, so it is written before the program starts, and the program need not read it.
  private static func pipe(holding answer: Secret) -> FileDescriptor? {
    guard let (reading, writing) = try? FileDescriptor.pipe() else { return nil }
    return withExtendedLifetime(writing) { answer.write(to: writing.number) ? reading : nil }
  }

  /// Returns the program's status as a shell would: 128 more than the signal, if one ended it.
  private func run(input: Int32) -> Int32 {
    guard let name = words.first, let child = try? systemCall(vitrine_fork) else { return Self.notStarted }
    if child == 0 {
      dup2(input, STDIN_FILENO)
      execvp(name, words.map { strdup($0) } + [nil])
      Log.write("cannot run \(name): \(Errno.current.description)")
      _exit(Self.notStarted)
    }
    var status: Int32 = 0
    guard (try? systemCall { waitpid(child, &status, 0) }) != nil else { return Self.notStarted }
    // These are C's WTERMSIG and WEXITSTATUS, which are macros.
    let signal = status % 128
    return signal == 0 ? status / 256 : 128 + signal
  }
}
