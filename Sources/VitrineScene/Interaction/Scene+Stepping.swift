import VitrineControl
import VitrineSystem

extension Scene {
  /// The assignment that moves a value on to its next option, or back to the one before. The last is followed by the first.
  package func assignment(for step: Step) throws(VitrineError) -> Assignment {
    let declaration = try declaration(named: step.name)
    guard !declaration.options.isEmpty else { throw VitrineError(declaration.cannotStep) }
    return (step.name, option(of: declaration, after: step.isBackwards ? declaration.options.count - 1 : 1))
  }

  /// Gives the present option of each value that cycles its whole time.
  package func restartCycles() {
    for declaration in cycles.declarations { cycles.restart(declaration) }
  }

  /// Moves a value that cycles on by `steps` options.
  func turn(_ declaration: Declaration, by steps: Int) {
    choose(option(of: declaration, after: steps), for: declaration, animated: true)
  }

  /// For a reload: the page that is on show stays, for the rest of its time.
  func takeOverCycles(of old: Scene) {
    for declaration in cycles.declarations {
      guard old.program[declaration.name]?.cycle != nil, let option = old.value(of: declaration.name) else { continue }
      if declaration.options.contains(option) { choose(option, for: declaration, animated: false) }
    }
    cycles.takeOver(from: old.cycles)
  }

  private func option(of declaration: Declaration, after steps: Int) -> String {
    let options = declaration.options
    // A stale value is none of its options, and starts again.
    guard let index = value(of: declaration.name).flatMap(options.firstIndex) else { return options[0] }
    return options[(index + steps) % options.count]
  }

  private func choose(_ option: String, for declaration: Declaration, animated: Bool) {
    do {
      try change([declaration], animated: animated) { _, state throws(Problem) in
        state.take(try declaration.value(of: option), for: declaration)
      }
    } catch {
      report.warn(declaration.initial.problem("a value cannot cycle: " + error.description))
    }
  }
}

extension Declaration {
  var cannotStep: String { "\(name.quoted) has no `options` to step through" }
}
