import VitrineModel

/// The layers that one template has made: a screen's, or those of one member of a list. It keeps them in step with the
/// values.
final class LiveLayers {
  /// A binding on one of these layers.
  private struct LiveBinding {
    let binding: Binding
    let layer: Layer
    /// Gives the layer what it was made with, for when no clause holds.
    let restore: Setter?
    /// The clauses that counted when it was last applied.
    var winners: [Int] = []
    var usesScreen = false
  }

  /// Parents come before their children. The members of lists are not among them.
  private(set) var all: [Layer] = []
  private(set) var stacks: [(layer: StackLayer, place: Place)] = []
  private(set) var lists: [RecordList] = []
  /// For a member, the outcomes that are its own.
  let item: ItemOutcomes?

  private let context: LiveContext
  /// In the order of their numbers.
  private var bindings: [LiveBinding] = []

  /// Gives `root`, which has its parent already, its keys and its descendants.
  init(_ root: Layer, from template: Template, in context: LiveContext, item: ItemOutcomes? = nil) {
    self.context = context
    self.item = item
    build(root, from: template, Metrics(), item?.scope(in: context))
  }

  /// These layers, and those of the members of their lists.
  var withMembers: [LiveLayers] { [self] + lists.flatMap { $0.members.flatMap { $0.withMembers } } }

  /// Follows a change of the screen.
  func followScreen() {
    for index in bindings.indices {
      let winners = bindings[index].binding.winners(in: circumstances)
      if bindings[index].usesScreen || winners != bindings[index].winners {
        apply(index, winners: winners, animated: false)
      }
    }
    for list in lists { for member in list.members { member.followScreen() } }
  }

  /// Applies a change that the scene has evaluated and taken.
  func show(_ change: Change, animated: Bool) {
    let scope = item?.scope(in: context)
    for (binding, cause) in change.bindings {
      let index = bindings.partitionPoint { $0.binding.number >= binding.number }
      guard index < bindings.count, bindings[index].binding === binding else { continue }
      update(index, easing: cause.easing, animated: animated) { formula in
        guard formula.readsItem, let item, let scope else { return change.outcomes[formula.slot] != nil }
        return change.cause(of: formula) != nil && item.evaluate(formula, in: scope, context)
      }
    }
    for list in lists
    where change.bindings.contains(where: { list.template?.bindingNumbers.contains($0.binding.number) == true }) {
      for member in list.members { member.show(change, animated: animated) }
    }
  }

  /// Has a member show other items, as the current transaction says. They are its own and those of the lists around it.
  func show(_ items: [ListItem], animated: Bool) {
    guard let item, item.take(items) else { return }
    let scope = item.scope(in: context)
    for list in lists { list.outerItems = items }
    for index in bindings.indices {
      update(index, easing: Easing(), animated: animated) { $0.readsItem && item.evaluate($0, in: scope, context) }
    }
    for list in lists { list.reloadItems() }
  }

  private var circumstances: Circumstances {
    Circumstances(state: context.current.evaluation.state, screen: context.screen.output, traits: context.traits) {
      [item, context] formula in
      (formula.readsItem ? item?[formula] : nil) ?? context.current.evaluation.outcomes[formula.slot]
    }
  }

  /// Applies a binding again, unless it comes out as before. `refresh` says whether a formula has a new outcome.
  private func update(_ index: Int, easing outer: Easing, animated: Bool, refresh: (Formula) -> Bool) {
    let live = bindings[index]
    let clauses = live.binding.clauses
    let refreshed = live.binding.formulas.filter(refresh)
    let winners = live.binding.winners(in: circumstances)
    let changed = winners.filter { winner in
      !live.winners.contains(winner) || refreshed.contains { $0 === clauses[winner].formula }
    }
    guard !changed.isEmpty || winners != live.winners else { return }
    let easing = changed.last.flatMap { clauses[$0].formula?.easing }?.falling(backOn: outer) ?? outer
    let isAnimated = animated && easing.duration != 0
    // An easing that is under way would go on hiding the new value.
    for clause in isAnimated ? [] : changed + live.winners.filter({ !winners.contains($0) }) {
      if let name = clauses[clause].key.animation?.property.key.name { live.layer.removeAnimation(forKey: name) }
    }
    live.layer.transaction(duration: easing.duration, timingFunction: easing.curve, disableActions: !isAnimated) {
      apply(index, winners: winners, animated: isAnimated)
    }
  }

  private func build(_ layer: Layer, from template: Template, _ noMetrics: Metrics, _ scope: Scope?) {
    all.append(layer)
    if template.type.traits.contains(.isStack), let stack = layer as? StackLayer {
      stacks.append((stack, template.place))
    }
    if let listTemplate = template.list, let list = layer as? RecordList {
      list.start(with: listTemplate, in: context, outerItems: item?.items ?? [])
      lists.append(list)
    }
    for setter in template.constants { setter.apply(layer, noMetrics) }
    for binding in template.bindings {
      let restore = binding.needsDefault ? binding.clauses[0].key.save?(layer) : nil
      bindings.append(LiveBinding(binding: binding, layer: layer, restore: restore))
      if let item, let scope {
        for formula in binding.formulas where formula.readsItem { item.evaluate(formula, in: scope, context) }
      }
      apply(bindings.count - 1, winners: binding.winners(in: circumstances), animated: false)
    }
    for child in template.children {
      let made = child.type.definition.make()
      switch child.role {
      case .mask: layer.mask = made
      case .member: template.type.definition.members?.adopt(layer, made)
      case .sublayer, .root: layer.addSublayer(made)
      }
      build(made, from: child, noMetrics, scope)
    }
  }

  private func apply(_ index: Int, winners: [Int], animated: Bool) {
    let live = bindings[index]
    guard let setter = live.binding.setter(for: winners, in: circumstances, notingIn: context.current) ?? live.restore
    else { return }
    let metrics = Metrics(layer: live.layer, screen: context.screen, isAnimated: animated)
    setter.apply(live.layer, metrics)
    bindings[index].winners = winners
    bindings[index].usesScreen = metrics.hasUsedScreen
    // From here on, the model's layout keeps any shares in step with the sizes that they are of.
    live.layer.setSizeRule(id: live.binding.number, bases: metrics.usedBases) { [screen = context.screen] layer in
      setter.apply(layer, Metrics(layer: layer, screen: screen))
    }
    // The widget's frame for the layer allows for its transform.
    if live.binding.site.isArranged { live.layer.superlayer?.setNeedsDisplay() }
  }
}

/// What all the layers of one screen share. Lists hold on to it, since a tree may outlive its scene.
final class LiveContext {
  let program: Program
  let current: SharedEvaluation
  var screen: Metrics.Screen
  var traits = ScreenTraits()

  init(_ program: Program, _ current: SharedEvaluation, screen: Metrics.Screen) {
    self.program = program
    self.current = current
    self.screen = screen
  }
}

/// The one evaluation that a scene and its instances have between them.
final class SharedEvaluation {
  var evaluation: Evaluation
  /// Counts the problems that members of lists have met. They may come up in any frame, and not only with a change.
  var itemProblemCount = 0

  /// What is doubtful about the values that bindings now have, by their numbers.
  private var warnings: [Int: Problem] = [:]

  init(_ evaluation: Evaluation) { self.evaluation = evaluation }

  var bindingWarnings: [Problem] { warnings.keys.sorted().compactMap { warnings[$0] } }

  /// A warning keeps its first words while it stands, so that one bad value after another does not fill a log.
  func note(_ warning: Problem?, forBinding number: Int) {
    guard warning != nil || !warnings.isEmpty else { return }
    warnings[number] = warning.map { warnings[number] ?? $0 }
  }
}
