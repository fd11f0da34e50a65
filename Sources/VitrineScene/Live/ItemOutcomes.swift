/// One item of one list.
struct ListItem {
  let list: ListTemplate
  let record: Value
  let index: Int
}

/// What the formulas of a list's template have come to for one member.
///
/// They are evaluated only for the items that show, so a change cannot be refused for them. A field that a key cannot
/// take counts as stale, and is a warning. One odd record thus never keeps a whole feed from the screen.
final class ItemOutcomes {
  /// The member's own item comes last, after those of the lists around it.
  private(set) var items: [ListItem]
  /// Both are by `Formula.slot`.
  private var outcomes: [Int: Formula.Outcome] = [:]
  private(set) var problems: [Int: Problem] = [:]

  init(_ items: [ListItem]) { self.items = items }

  /// Nil where the scene's own outcome, which is that of a stale item, stands in.
  subscript(formula: Formula) -> Formula.Outcome? { outcomes[formula.slot] }

  /// Returns whether they differ from the last.
  func take(_ new: [ListItem]) -> Bool {
    defer { items = new }
    return !zip(items, new).allSatisfy { $0.index == $1.index && $0.record.isSame(as: $1.record) }
  }

  func scope(in context: LiveContext) -> Scope {
    var scope = context.current.evaluation.scope
    for item in items { item.list.enter(item.record, at: item.index, into: &scope) }
    return scope
  }

  /// Returns whether the outcome is a new one.
  @discardableResult func evaluate(_ formula: Formula, in scope: Scope, _ context: LiveContext) -> Bool {
    let program = context.program
    let report = Report()
    do throws(Problem) {
      let value = try formula.value(in: scope)
      if let old = outcomes[formula.slot], old.value.isSame(as: value) { return false }
      outcomes[formula.slot] = try formula.outcome(of: value, Reader(assets: program.assets, report: report))
      if let problem = report.errors.first { throw problem }
      // A slip in the template is the same for every item, so the first speaks for all.
      if value.hasUnknown && items.last?.index == 0,
        let slip = formula.expression.misspeltFields(in: scope, at: value.place).first
      {
        note(slip, for: formula, context)
        return true
      }
      let check = formula.textCheck.map { program.textChecks[$0] }
      note(check?.problems(in: scope, assets: program.assets, isThorough: false).first, for: formula, context)
    } catch {
      outcomes[formula.slot] = nil
      note(error, for: formula, context)
    }
    return true
  }

  private func note(_ problem: Problem?, for formula: Formula, _ context: LiveContext) {
    guard let problem, let own = items.last else {
      problems[formula.slot] = nil
      return
    }
    problems[formula.slot] = own.list.member.place.problem(
      "item \(own.index + 1), \(formula.key.name): \(problem.message)")
    context.current.itemProblemCount += 1
  }
}

extension Template {
  /// Reads the pictures and fonts that the items of its lists name, while files may still be read.
  func readFilesOfItems(_ outer: [ListItem] = [], in context: LiveContext) {
    for child in children { child.readFilesOfItems(outer, in: context) }
    guard list?.member.namesFilesByItem == true || !outer.isEmpty else { return }
    let outcomes = ItemOutcomes(outer)
    let scope = outcomes.scope(in: context)
    for formula in bindings.flatMap({ $0.formulas }) {
      if formula.namesFileByItem { outcomes.evaluate(formula, in: scope, context) }
      guard let list, formula.key.traits.contains(.listsItems), list.member.namesFilesByItem else { continue }
      for (index, record) in ((try? formula.value(in: scope))?.items ?? []).enumerated() {
        list.member.readFilesOfItems(outer + [ListItem(list: list, record: record, index: index)], in: context)
      }
    }
  }

  private var namesFilesByItem: Bool {
    bindings.contains { $0.formulas.contains { $0.namesFileByItem } } || children.contains { $0.namesFilesByItem }
      || list?.member.namesFilesByItem == true
  }
}

extension Formula {
  fileprivate var namesFileByItem: Bool {
    readsItem && ["picture", "font", "frames"].contains(key.kindName.words()[0])
  }
}
