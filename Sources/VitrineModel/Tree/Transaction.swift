/// How changes are animated at the moment.
struct TransactionSettings {
  var duration = LayerTree.defaultDuration
  var timingFunction = TimingFunction.default
  var disablesActions = false
  var completion: Completion?

  static var unanimated: TransactionSettings { TransactionSettings(disablesActions: true) }
}

/// A transaction's completion, which waits for the transaction itself, its animations and its inner transactions.
final class Completion {
  private let body: () -> Void
  private let outer: Completion?
  private var awaited = 1

  init(_ body: @escaping () -> Void, within outer: Completion?) {
    self.body = body
    self.outer = outer
    outer?.retain()
  }

  func retain() { awaited += 1 }

  func release(enqueue: (@escaping () -> Void) -> Void) {
    awaited -= 1
    guard awaited == 0 else { return }
    enqueue(body)
    outer?.release(enqueue: enqueue)
  }
}

extension LayerTree {
  /// The duration of implicit animations, in seconds.
  package static var defaultDuration: Double { 0.25 }

  /// Makes `changes` with the given animation settings. What is left out is inherited from an enclosing transaction.
  ///
  /// Everything changed between two calls of `advance(to:)` appears together, with or without a transaction.
  ///
  /// - Parameters:
  ///   - duration: In seconds, for implicit animations and those with none of their own; 0.25 by default.
  ///   - timingFunction: The curve of implicit animations.
  ///   - disableActions: Whether properties change at once, with no implicit animation.
  ///   - completion: Called once, from `deliverCompletions()`, when every animation that `changes` added has finished
  ///     or been removed.
  ///   - changes: Sets properties and adds animations.
  public func transaction<Result, Failure>(
    duration: Double? = nil, timingFunction: TimingFunction? = nil, disableActions: Bool? = nil,
    completion: (() -> Void)? = nil, _ changes: () throws(Failure) -> Result
  ) throws(Failure) -> Result {
    let outer = begin(duration, timingFunction, disableActions, completion)
    defer { end(returningTo: outer) }
    return try changes()
  }

  private func begin(
    _ duration: Double?, _ timingFunction: TimingFunction?, _ disableActions: Bool?, _ completion: (() -> Void)?
  ) -> TransactionSettings {
    let outer = settings
    if let duration { settings.duration = duration }
    if let timingFunction { settings.timingFunction = timingFunction }
    if let disableActions { settings.disablesActions = disableActions }
    if let completion { settings.completion = Completion(completion, within: outer.completion) }
    return outer
  }

  /// Starts a transaction that lasts until `commit` or the next frame.
  fileprivate func begin() { outerSettings.append(settings) }

  func commit() { if let outer = outerSettings.popLast() { end(returningTo: outer) } }

  /// Changes the innermost transaction that has been begun, or else begins one.
  fileprivate func adjust(_ change: (inout TransactionSettings) -> Void) {
    if outerSettings.isEmpty { begin() }
    change(&settings)
  }

  private func end(returningTo outer: TransactionSettings) {
    if settings.completion !== outer.completion { settings.completion?.release { enqueue($0) } }
    settings = outer
  }
}

extension Layer {
  /// Runs `LayerTree.transaction` on this layer's tree. Outside a tree the changes are made at once, and `completion`
  /// waits for the layer's first frame.
  public final func transaction<Result, Failure>(
    duration: Double? = nil, timingFunction: TimingFunction? = nil, disableActions: Bool? = nil,
    completion: (() -> Void)? = nil, _ changes: () throws(Failure) -> Result
  ) throws(Failure) -> Result {
    guard let tree else {
      defer { if let completion { enqueue(completion) } }
      return try changes()
    }
    return try tree.transaction(
      duration: duration, timingFunction: timingFunction, disableActions: disableActions, completion: completion,
      changes)
  }
}

/// Transactions that are begun and committed, as with `CATransaction`. Write `transactions` in its place.
///
///     transactions.begin()
///     transactions.setDisableActions(true)
///     fill.frame = bounds
///     transactions.commit()
///
/// They apply to one tree, and the next frame commits any that are still open. Outside a tree, changes are made at once.
public struct Transactions {
  fileprivate let layer: Layer

  /// Starts a transaction, with the settings of the one around it.
  public func begin() { layer.tree?.begin() }

  /// Ends the innermost transaction.
  public func commit() { layer.tree?.commit() }

  /// Sets whether properties change at once, with no implicit animation.
  public func setDisableActions(_ flag: Bool) { layer.tree?.adjust { $0.disablesActions = flag } }

  /// Sets the seconds that implicit animations take, and those with no duration of their own.
  public func setAnimationDuration(_ seconds: Double) { layer.tree?.adjust { $0.duration = seconds } }

  /// Sets the curve of implicit animations.
  public func setAnimationTimingFunction(_ curve: TimingFunction?) {
    layer.tree?.adjust { $0.timingFunction = curve ?? .default }
  }

  /// Has `block` called once the animations that are added from now until the commit have ended.
  public func setCompletionBlock(_ block: @escaping () -> Void) {
    guard let tree = layer.tree else { return layer.enqueue(block) }
    tree.adjust { _ in }
    let outer = tree.outerSettings.last?.completion
    if tree.settings.completion !== outer { tree.settings.completion?.release { tree.enqueue($0) } }
    tree.settings.completion = Completion(block, within: outer)
  }
}

extension Layer {
  /// The transactions of this layer's tree.
  public final var transactions: Transactions { Transactions(layer: self) }
}
