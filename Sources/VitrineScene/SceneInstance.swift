import VitrineAssets
import VitrineControl
import VitrineModel

/// A scene's layers on one screen.
public final class SceneInstance {
  /// Advance it and give it to a compositor, or to a `ScreenContent`.
  public let tree: LayerTree

  private let context: LiveContext
  private let layers: LiveLayers
  private var shiftStep: Int64
  private(set) var isClosed = false

  init(_ program: Program, _ current: SharedEvaluation, size: Size, shiftStep: Int64) {
    self.shiftStep = shiftStep
    let context = LiveContext(program, current, screen: Self.screen(of: size, for: program))
    let root = program.root.type.definition.make()
    self.context = context
    tree = LayerTree(root: root)
    tree.defaultFont = program.widgetFont
    layers = tree.transaction(disableActions: true) { LiveLayers(root, from: program.root, in: context) }
    shift(to: shiftStep)
    noteOutputRotation(.upright)
  }

  /// The size of the screen that it is laid out for.
  public var size: Size { screen.output }

  /// Lays the scene out for a screen of another size, and for the tree's `traits`. Animations that depend on neither
  /// carry on.
  public func resize(to size: Size) {
    guard size != screen.output || context.traits != tree.traits, !isClosed else { return }
    context.traits = tree.traits
    context.screen = Self.screen(of: size, for: program)
    tree.transaction(disableActions: true) { layers.followScreen() }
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
  public func layer(named name: String) -> Layer? { layers.withMembers.flatMap { $0.all }.first { $0.name == name } }

  /// What did not fit at the tree's last frame: stacks whose members spill, and copies past the limit of layers.
  public var layoutProblems: [Problem] {
    var problems: [Problem] = []
    if tree.isOmittingCopies || (!layers.lists.isEmpty && !tree.hasRoomForCopies) {
      problems.append(program.root.place.problem(Replication.tooManyLayers))
    }
    for (stack, place) in layers.withMembers.flatMap({ $0.stacks }) where problems.count < Limits.problems {
      guard let spill = stack.spill(on: screen.design) else { continue }
      let output = "\(size.width.decimalText(decimals: 0))x\(size.height.decimalText(decimals: 0))"
      problems.append(place.problem("at \(output), \(spill)"))
    }
    return problems
  }

  /// Applies a change that the scene has evaluated and taken.
  func show(_ change: Change, animated: Bool) { layers.show(change, animated: animated) }

  /// What is wrong with the items that its lists show.
  var itemProblems: [Problem] {
    layers.withMembers.flatMap { live in
      (live.item?.problems ?? [:]).sorted { $0.key < $1.key }.map { $0.value } + live.lists.compactMap { $0.keyProblem }
    }
  }

  /// Moves the content to where the pixel shift has it after `step` moves.
  func shift(to step: Int64) {
    shiftStep = step
    guard let viewport = program.viewport else { return }
    // E-paper does not burn in, and each move would be a refresh.
    let step = context.traits.isStill ? 0 : step
    tree.transaction(disableActions: true) { viewport.place(layers.all[1], on: screen.output, step: step) }
  }

  private var program: Program { context.program }
  private var screen: Metrics.Screen { context.screen }

  private static func screen(of size: Size, for program: Program) -> Metrics.Screen {
    Metrics.Screen(output: size, design: program.viewport?.size(on: size) ?? size)
  }
}

extension StackLayer {
  /// Rounding frames to whole pixels can cost a stack this much of its room.
  private static var spillTolerance: Double { 1.5 }

  /// In words, how far the members overrun their room along the axis, or the whole screen across it.
  fileprivate func spill(on screen: Size) -> String? {
    guard
      sequence(first: self as Layer, next: { $0.superlayer }).allSatisfy({
        !$0.isHidden && $0.visibility > 0 && $0.presence > 0
      })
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
