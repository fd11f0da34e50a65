import VitrineAssets
import VitrineControl
import VitrineModel

/// A scene's layers on one screen.
public final class SceneInstance {
  /// Advance it and give it to a compositor, or to a `ScreenContent`.
  public let tree: LayerTree

  /// A binding on one of this screen's layers.
  private struct LiveBinding {
    let layer: Layer
    /// Gives the layer what it was made with, for when no clause holds.
    let restore: Setter?
    /// The clauses that counted when it was last applied.
    var winners: [Int] = []
    var usesScreen = false
  }

  /// What is made from the templates, before it has a tree.
  private struct Layers {
    /// Parents come before their children.
    var all: [Layer] = []
    /// By `Binding.number`.
    var bindings: [LiveBinding] = []
    var stacks: [(layer: StackLayer, place: Place)] = []
  }

  private let program: Program
  /// Where the scene keeps its evaluation. An instance that outlives its scene can still be resized.
  private let current: SharedEvaluation
  private var layers = Layers()
  private var screen: Metrics.Screen
  private var shiftStep: Int64
  private(set) var isClosed = false

  init(_ program: Program, _ current: SharedEvaluation, size: Size, shiftStep: Int64) {
    self.program = program
    self.current = current
    self.shiftStep = shiftStep
    screen = Self.screen(of: size, for: program)
    let root = program.root.type.definition.make()
    tree = LayerTree(root: root)
    layers.bindings.reserveCapacity(program.bindings.count)
    tree.transaction(disableActions: true) { build(root, from: program.root, Metrics()) }
    shift(to: shiftStep)
    noteOutputRotation(.upright)
  }

  /// The size of the screen that it is laid out for.
  public var size: Size { screen.output }

  /// Lays the scene out for a screen of another size. Animations that do not depend on the size carry on.
  public func resize(to size: Size) {
    guard size != screen.output, !isClosed else { return }
    screen = Self.screen(of: size, for: program)
    tree.transaction(disableActions: true) {
      for binding in program.bindings {
        let winners = binding.winners(in: circumstances)
        let live = layers.bindings[binding.number]
        if live.usesScreen || winners != live.winners { apply(binding, winners: winners, animated: false) }
      }
    }
    shift(to: shiftStep)
  }

  /// Tells it how its output turns the picture, so that the firmware's logo can stay as it is in the framebuffer.
  public func noteOutputRotation(_ rotation: Rotation) {
    guard let logo = program.assets.firmwareLogo else { return }
    tree.transaction(disableActions: true) {
      for layer in layers.all { (layer as? FirmwareLogoLayer)?.show(logo, onOutputTurnedBy: rotation) }
    }
  }

  /// Stops it following the scene's values, and lets the scene forget it.
  public func close() { isClosed = true }

  /// The first layer with this `name`.
  public func layer(named name: String) -> Layer? { layers.all.first { $0.name == name } }

  /// What did not fit at the tree's last frame: stacks whose members spill, and copies past the limit of layers.
  public var layoutProblems: [Problem] {
    var problems: [Problem] = []
    if tree.isOmittingCopies { problems.append(program.root.place.problem(Replication.tooManyLayers)) }
    for (stack, place) in layers.stacks where problems.count < Limits.problems {
      guard let spill = stack.spill(on: screen.design) else { continue }
      let output = "\(size.width.decimalText(decimals: 0))x\(size.height.decimalText(decimals: 0))"
      problems.append(place.problem("at \(output), \(spill)"))
    }
    return problems
  }

  /// Applies a change that the scene has evaluated and taken.
  func show(_ change: Change, animated: Bool) {
    for (binding, cause) in change.bindings {
      let live = layers.bindings[binding.number]
      let winners = binding.winners(in: circumstances)
      let changed = winners.filter { index in
        !live.winners.contains(index) || binding.clauses[index].formula.map { change.outcomes[$0.slot] != nil } == true
      }
      guard !changed.isEmpty || winners != live.winners else { continue }
      let own = changed.last.flatMap { binding.clauses[$0].formula?.easing }
      let easing = own?.falling(backOn: cause.easing) ?? cause.easing
      let isAnimated = animated && easing.duration != 0
      // An easing that is under way would go on hiding the new value.
      for index in isAnimated ? [] : changed + live.winners.filter({ !winners.contains($0) }) {
        if let name = binding.clauses[index].key.animation?.property.key.name {
          live.layer.removeAnimation(forKey: name)
        }
      }
      tree.transaction(duration: easing.duration, timingFunction: easing.curve, disableActions: !isAnimated) {
        apply(binding, winners: winners, animated: isAnimated)
      }
    }
  }

  /// Moves the content to where the pixel shift has it after `step` moves.
  func shift(to step: Int64) {
    shiftStep = step
    guard let viewport = program.viewport else { return }
    tree.transaction(disableActions: true) { viewport.place(layers.all[1], on: screen.output, step: step) }
  }

  private var circumstances: Circumstances { Circumstances(state: current.evaluation.state, screen: screen.output) }

  private static func screen(of size: Size, for program: Program) -> Metrics.Screen {
    Metrics.Screen(output: size, design: program.viewport?.size(on: size) ?? size)
  }

  /// Gives a new layer, which has its parent already, its keys and its children.
  private func build(_ layer: Layer, from template: Template, _ noMetrics: Metrics) {
    layers.all.append(layer)
    if template.type.traits.contains(.isStack), let stack = layer as? StackLayer {
      layers.stacks.append((stack, template.place))
    }
    for setter in template.constants { setter.apply(layer, noMetrics) }
    for binding in template.bindings {
      let restore = binding.needsDefault ? binding.clauses[0].key.save?(layer) : nil
      layers.bindings.append(LiveBinding(layer: layer, restore: restore))
      apply(binding, winners: binding.winners(in: circumstances), animated: false)
    }
    for child in template.children {
      let made = child.type.definition.make()
      switch child.role {
      case .mask: layer.mask = made
      case .member: template.type.definition.members?.adopt(layer, made)
      case .sublayer, .root: layer.addSublayer(made)
      }
      build(made, from: child, noMetrics)
    }
  }

  private func apply(_ binding: Binding, winners: [Int], animated: Bool) {
    let live = layers.bindings[binding.number]
    guard let setter = binding.setter(for: winners, in: current.evaluation) ?? live.restore else { return }
    let metrics = Metrics(layer: live.layer, screen: screen, isAnimated: animated)
    setter.apply(live.layer, metrics)
    layers.bindings[binding.number].winners = winners
    layers.bindings[binding.number].usesScreen = metrics.hasUsedScreen
    // From here on, the model's layout keeps any shares in step with the sizes that they are of.
    live.layer.setSizeRule(id: binding.number, bases: metrics.usedBases) { [screen] layer in
      setter.apply(layer, Metrics(layer: layer, screen: screen))
    }
    // The widget's frame for the layer allows for its transform.
    if binding.site.isArranged { live.layer.superlayer?.setNeedsDisplay() }
  }
}

/// The one evaluation that a scene and its instances have between them.
final class SharedEvaluation {
  var evaluation: Evaluation

  init(_ evaluation: Evaluation) { self.evaluation = evaluation }
}

extension StackLayer {
  /// Rounding frames to whole pixels can cost a stack this much of its room.
  private static var spillTolerance: Double { 1.5 }

  /// In words, how far the members overrun their room along the axis, or the whole screen across it.
  fileprivate func spill(on screen: Size) -> String? {
    guard sequence(first: self as Layer, next: { $0.superlayer }).allSatisfy({ !$0.isHidden && $0.visibility > 0 })
    else { return nil }
    let (content, room) = occupancy
    let sides = [
      (word: "wide", content: content.width, room: axis == .horizontal ? room.width : max(room.width, screen.width)),
      (word: "high", content: content.height, room: axis == .vertical ? room.height : max(room.height, screen.height)),
    ]
    guard let side = sides.first(where: { $0.content > $0.room + Self.spillTolerance }) else { return nil }
    return "this stack's members spill: they are \(side.content.decimalText(decimals: 0)) pixels "
      + "\(side.word), and have room for \(max(0, side.room).decimalText(decimals: 0))"
  }
}
