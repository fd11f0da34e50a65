// A file is compiled once, into a tree of templates from which each screen's layers are made.
//
// What never changes is a list of setters. Whatever depends on a value, a state or a size is a binding: all the keys
// of one layer that share storage, with everything that `when` gives them. A binding is always worked out whole, from
// its clauses and nothing else, so a layer's properties never depend on the order in which things changed.
//
// Templates and bindings are immutable. What their formulas come to lies in an `Evaluation`, and the layers in a
// `SceneInstance`.

import VitrineModel

/// How to make one layer and its descendants.
struct Template {
  let type: LayerType
  let role: Site.Role
  let place: Place
  var constants: [Setter] = []
  var bindings: [Binding] = []
  var children: [Template] = []
  /// For a list, how to make its members.
  var list: ListTemplate?

  var hasStack: Bool { type.traits.contains(.isStack) || children.contains { $0.hasStack } }
}

/// How a list makes a member for an item.
final class ListTemplate {
  let member: Template
  /// What the member's formulas call the item, and its position if the scene has not taken that name.
  let item: Declaration
  let position: Declaration?
  /// The path from an item to its key. With none, items are matched by their positions.
  let keyPath: [String]
  /// The numbers of the bindings of the member, and of the lists within it.
  let bindingNumbers: Range<Int>

  init(member: Template, item: Declaration, position: Declaration?, keyPath: [String], bindingNumbers: Range<Int>) {
    self.member = member
    self.item = item
    self.position = position
    self.keyPath = keyPath
    self.bindingNumbers = bindingNumbers
  }

  /// Gives `scope` the item at `index`.
  func enter(_ record: Value, at index: Int, into scope: inout Scope) {
    scope[item] = ValueState(value: record, isStale: record.isUnknown)
    if let position { scope[position] = ValueState(value: Operand(Double(index)).value(at: record.place)) }
  }
}

/// What a file gives one key, perhaps under a condition.
struct Clause {
  enum Source {
    case constant(Setter)
    case formula(Formula)
  }

  let key: SceneKey
  let condition: Condition?
  let source: Source
  /// Whether it only tells a draft something that follows from the key being given.
  var isImplied = false

  var formula: Formula? { if case .formula(let formula) = source { formula } else { nil } }

  /// Its setter, if that is all that there is to it on every screen and in every state.
  var fixedSetter: Setter? {
    if condition == nil, case .constant(let setter) = source, setter.isFixed { setter } else { nil }
  }

  /// Its own formula, and those of its condition.
  var formulas: [Formula] { (condition?.tests ?? []) + (formula.map { [$0] } ?? []) }

  func setter(in circumstances: Circumstances) -> Setter? {
    switch source {
    case .constant(let setter): setter
    case .formula(let formula): circumstances.outcome(formula).setter
    }
  }
}

/// The clauses of one layer whose keys share storage.
final class Binding {
  /// Its place among the scene's bindings, which are applied in that order.
  let number: Int
  let site: Site
  /// Nil if the keys are given straight to the layer. Then only the last that holds counts.
  let storage: SharedStorage?
  /// Those of one key stand together, and of those the last that holds wins.
  let clauses: [Clause]
  /// Those of its clauses and of their conditions.
  let formulas: [Formula]

  init(number: Int, site: Site, storage: SharedStorage?, clauses: [Clause]) {
    self.number = number
    self.site = site
    self.storage = storage
    self.clauses = clauses
    formulas = clauses.flatMap { $0.formulas }
  }

  /// Whether there are circumstances in which the layer keeps what it was made with.
  var needsDefault: Bool { storage == nil && clauses.allSatisfy { $0.condition != nil || $0.formula != nil } }

  /// The indices of the clauses that count, in order.
  func winners(in circumstances: Circumstances) -> [Int] {
    let all = clauses.winners(in: circumstances)
    return storage == nil && all.count > 1 ? [all[all.count - 1]] : all
  }

  /// What gives a layer the outcome of `winners`. Nil if the layer should have what it was made with.
  func setter(for winners: [Int], in circumstances: Circumstances, notingIn current: SharedEvaluation) -> Setter? {
    guard let storage else { return winners.last.flatMap { clauses[$0].setter(in: circumstances) } }
    let setters = winners.compactMap { clauses[$0].setter(in: circumstances) }
    return Setter(isFixed: false) { [site, number] layer, metrics in
      let draft = storage.draft(from: setters, metrics)
      current.note(draft.warningsAboutValues.first, forBinding: number)
      draft.finish(at: site).apply(layer, metrics)
    }
  }
}

extension [Clause] {
  /// For each key, the index of its last clause that holds.
  func winners(in circumstances: Circumstances) -> [Int] {
    var winners: [Int] = []
    for (index, clause) in enumerated() where clause.condition?.holds(in: circumstances) ?? true {
      guard clause.setter(in: circumstances) != nil else { continue }
      if let rival = winners.last, self[rival].key === clause.key, self[rival].isImplied == clause.isImplied {
        winners.removeLast()
      }
      winners.append(index)
    }
    return winners
  }
}

extension SharedStorage {
  func draft(from setters: [Setter], _ metrics: Metrics) -> Draft {
    let draft = makeDraft()
    for setter in setters { setter.apply(draft, metrics) }
    return draft
  }
}
