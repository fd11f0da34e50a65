// A change of values has two phases. First it is evaluated, in a copy of the scope: that may fail, and touches nothing.
// Then it is applied, to the scene's evaluation and to every screen's layers: that cannot fail. Both cost in proportion
// to what is bound to the values that change.

import VitrineSystem

/// A scene's values, and what its formulas have come to with them. With a screen, this decides the whole picture.
struct Evaluation {
  var scope: Scope
  /// By `Formula.slot`.
  var outcomes: [Formula.Outcome]
  /// What conditions compare with.
  var state = ""

  mutating func apply(_ change: Change) {
    scope.commit(change.edits)
    for (slot, outcome) in change.outcomes { outcomes[slot] = outcome }
    state = change.state
  }
}

/// A change of values that everything bound to them has accepted.
struct Change {
  /// Why a value, and so whatever names it, has to be looked at again.
  struct Cause {
    /// The value that was edited: this one, or one that it follows.
    let edited: Declaration
    let easing: Easing
  }

  let edits: [Int: ValueState]
  private(set) var state: String
  /// The formulas that have come out differently, by their slots.
  private(set) var outcomes: [Int: Formula.Outcome] = [:]
  /// The bindings that the change reaches, each once and in order.
  private(set) var bindings: [(binding: Binding, cause: Cause)] = []
  /// The formulas that have given a layer another text or font.
  private(set) var texts: [(formula: Formula, edited: Declaration)] = []
  let report = Report()

  /// By the indices of the values that the change reaches.
  private var causes: [Int: Cause] = [:]

  /// Evaluates the edits that `scope` has to the values `edited`.
  init(editing edited: [Declaration], in scope: Scope, of program: Program, from old: Evaluation) throws(VitrineError) {
    edits = scope.edits
    state = old.state
    findBindings(reachedBy: edited, in: scope, of: program)
    let reader = Reader(assets: program.assets, report: report)
    // Only free text can be wrong for a result that is not chosen, since a number is checked where it is given.
    let checksBranches = edited.contains { $0.isFreeText && !$0.takesJSON }
    var culprit: Declaration?
    do throws(Problem) {
      if let declaration = program.state, let cause = causes[declaration.index] {
        culprit = cause.edited
        state = try scope.state(declaration)
      }
      var changesCopies = false
      for (binding, _) in bindings {
        for formula in binding.formulas {
          guard let cause = cause(of: formula) else { continue }
          culprit = cause.edited
          if checksBranches { try formula.checkBranches(in: scope, reader) }
          let value = try formula.value(in: scope)
          // Each member of a list answers for its own item.
          if value.hasUnknown && !formula.readsItem {
            formula.expression.misspeltFields(in: scope, at: value.place).forEach(report.warn)
          }
          if !value.isSame(as: old.outcomes[formula.slot].value) {
            outcomes[formula.slot] = try formula.outcome(of: value, reader)
            if formula.textCheck != nil { texts.append((formula, cause.edited)) }
            changesCopies = changesCopies || formula.key.traits.contains(.countsCopies)
          }
          if let problem = report.errors.first { throw problem }
        }
      }
      if changesCopies && program.replication.isOverLimit(in: scope) {
        throw Problem(file: "", Replication.tooManyLayers)
      }
    } catch {
      throw error.refusing(culprit)
    }
  }

  func cause(of formula: Formula) -> Cause? {
    formula.inputs.first { causes[$0.index] != nil }.flatMap { causes[$0.index] }
  }

  /// Follows each edited value to the values that follow it, and all of those to the bindings that name them.
  private mutating func findBindings(reachedBy edited: [Declaration], in scope: Scope, of program: Program) {
    var seen = Set<Int>()
    for root in edited {
      var pending = [(value: root, easing: root.easing)]
      while let (value, easing) = pending.popLast() {
        guard causes[value.index] == nil else { continue }
        let cause = Cause(edited: root, easing: easing)
        causes[value.index] = cause
        for binding in program.dependents[value.index] where seen.insert(binding.number).inserted {
          bindings.append((binding, cause))
        }
        for follower in program.followers[value.index] where scope.formula(of: follower) != nil {
          pending.append((follower, follower.easing.falling(backOn: easing)))
        }
      }
    }
    bindings.sort { $0.binding.number < $1.binding.number }
  }
}

extension Problem {
  /// The error for a change to `value`. The place is left out, since the fault is not the file's.
  func refusing(_ value: Declaration?) -> VitrineError { VitrineError((value.map { $0.name + ": " } ?? "") + message) }
}
