import VitrineControl
import VitrineSystem

/// A document's `keys`: which presses matter, on which devices, and what each does.
package struct KeyMap {
  package enum Action {
    case set([Assignment])
    case step(Step)
    /// Changes nothing, but lights the screen as every press does.
    case wake
  }

  /// Shell patterns for the names of the devices to read. With none, any device that has one of the keys is read.
  package private(set) var devices: [String] = []
  package private(set) var actions: [InputKey: Action] = [:]

  init(_ written: Value?, table: ValueTable, _ reader: Reader) {
    guard let written, !written.isNull else { return }
    guard written.isRecord else {
      reader.report.add(written.expected("a mapping from keys to commands, such as {KEY_ENTER: step page}"))
      return
    }
    for (names, value) in written.fields {
      reader.report.attempt { () throws(Problem) in
        if names.text == "device" {
          devices = try value.asList.map { name throws(Problem) in try Kind<String>.text.readFixed(name, reader) }
        } else {
          try add(try Self.action(value, table), for: names)
        }
      }
    }
  }

  private mutating func add(_ action: Action, for names: Value) throws(Problem) {
    for name in names.text.words(separatedBy: ", ") {
      guard let key = InputKey(name: name) else {
        let guess = InputKey(name: "KEY_" + name)?.name ?? name.nearest(among: InputKey.names + ["device"])
        throw names.problem(
          "unknown key \(name.quoted); "
            + (guess.map { "did you mean \($0.quoted)?" } ?? "expected " + Notation.key.expectation))
      }
      guard actions.updateValue(action, forKey: key) == nil else {
        throw names.problem("the key \(name.quoted) is given twice")
      }
    }
  }

  /// An action is written as the command that does the same.
  private static func action(_ written: Value, _ table: ValueTable) throws(Problem) -> Action {
    if written.text == "wake" { return .wake }
    switch try? Request(line: Array(written.text.utf8)[...]) {
    case .set(let assignments):
      for (name, text) in assignments {
        let declaration = try table.value(named: name, at: written)
        do { _ = try declaration.value(of: text) } catch { throw written.problem("\(name): \(error.message)") }
      }
      return .set(assignments)
    case .step(let step):
      let declaration = try table.value(named: step.name, at: written)
      guard !declaration.options.isEmpty else { throw written.problem(declaration.cannotStep) }
      return .step(step)
    default:
      throw written.expected("step NAME, step NAME back, set NAME=VALUE... or wake")
    }
  }
}

extension Scene {
  package var keys: KeyMap { program.keys }
}
