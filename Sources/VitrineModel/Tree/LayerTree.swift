/// A root layer with a clock. It commits changes, plays animations and knows when it next needs a frame.
///
/// The tree has no clock of its own: time is whatever `advance(to:)` is given. A frame costs in proportion to the
/// layers that changed or are animating, whatever the size of the tree.
public final class LayerTree {
  /// The layer that fills the screen.
  public let root: Layer
  /// The time of the last `advance(to:)`, and zero before the first.
  public private(set) var time: Nanoseconds = 0
  /// What its screen can show.
  public var traits = ScreenTraits() {
    didSet {
      guard traits != oldValue else { return }
      root.forEachInSubtree { layer in
        layer.adaptToScreen()
        layer.schedule(.display)
      }
    }
  }
  /// The font of text layers that have none. `Runtime(showing:)` and `Stage` set it to DejaVu Sans.
  public var defaultFont: (any Font)? {
    didSet { if defaultFont !== oldValue { root.forEachInSubtree { $0.adaptToScreen() } } }
  }

  #if !hasFeature(Embedded)
    /// Is called before work is queued, on the thread that has made the change.
    package var onChange: (() -> Void)?
  #endif
  package let presentation = Presentation(root: PresentedLayer())

  var settings = TransactionSettings()
  /// What to go back to when each of the transactions that have been begun is committed, the innermost last.
  var outerSettings: [TransactionSettings] = []
  var layerCount = 0
  /// How many copies of layers replicators have made.
  var copyCount = 0
  /// Changes whenever a layer with sublayers comes into or goes out of view.
  var visibilityRevision: Int64 = 0

  /// Replicators that have run into the limit on layers. They try again when there is room.
  var truncatedReplicators: [Layer] = []
  /// How many times the tree has worked on a layer or its presented layer. Tests read it to see how work grows.
  package internal(set) var workCount = 0

  private var queues = WorkQueues()
  private var postponed: [(layer: Layer, work: Work)] = []
  /// The layers whose animations have yet to change or end.
  private var animated: [Layer] = []
  private var nextWake = Nanoseconds.forever
  private var frame: Int64 = 0
  private(set) var isAdvancing = false
  private var callbacksAfterNextFrame: [() -> Void] = []
  private var dueCallbacks: [() -> Void] = []

  /// Subclasses that keep undoing each other's work get this many turns in a frame, and continue in the next.
  private static var maximumVisits: UInt8 { 24 }

  /// Makes a tree, and takes `root` from any superlayer or tree that it has.
  public init(root: Layer) {
    self.root = root
    root.removeFromSuperlayer()
    root.leaveTree()
    root.join(self)
  }

  deinit {
    if root.tree === self { root.forEachInSubtree { $0.leave(nil) } }
  }

  /// Makes the root fill a screen of this size, unanimated.
  public func resize(to size: Size) {
    transaction(disableActions: true) { root.frame = Rect(origin: .zero, size: size) }
  }

  /// Lays out, commits pending changes at `time`, and evaluates the presentation. Time never runs backwards: an earlier
  /// time counts as the last one.
  public func advance(to time: Nanoseconds) {
    guard !isAdvancing else { return }
    self.time = min(frame == 0 ? time.saturated : max(self.time, time), .forever - 2)
    frame += 1
    while !outerSettings.isEmpty { commit() }
    let outer = settings
    isAdvancing = true
    settings = .unanimated
    wakeAnimatedLayers()
    retryTruncatedReplicators()
    while !queues.isEmpty {
      if queues.layout.count > 1 { queues.layout.sort { $0.membership.depth < $1.membership.depth } }
      drain(.layout) { $0.performLayout() }
      while let presented = queues.withdrawn.popLast() { presentation.detach(presented) }
      drain(.structure) { $0.restructure(in: self) }
      drain(.display) { $0.present(in: self) }
      // A layer that has just come into view may have animations to catch up with.
      wakeAnimatedLayers()
      retryTruncatedReplicators()
    }
    isAdvancing = false
    settings = outer
    while let (layer, work) = postponed.popLast() { enqueue(layer, for: work) }
    if !callbacksAfterNextFrame.isEmpty {
      dueCallbacks += callbacksAfterNextFrame
      callbacksAfterNextFrame = []
    }
  }

  /// Runs the completions and stop callbacks that are due. They may change the tree; any callbacks that this makes due
  /// wait for the next frame.
  public func deliverCompletions() {
    let due = dueCallbacks
    dueCallbacks = []
    for callback in due { callback() }
  }

  /// Calls `willLeaveScreen(within:)` on the layers in sight. A runtime does this when it is asked for its display.
  public func leaveScreen(within seconds: Double) {
    root.forEachInSubtree { layer in
      if !layer.membership.isInvisible && !layer.hasInvisibleAncestor(in: self) {
        layer.willLeaveScreen(within: seconds)
      }
    }
  }

  /// Calls `didReturnToScreen()` on all layers.
  public func returnToScreen() { root.forEachInSubtree { $0.didReturnToScreen() } }

  /// When `advance(to:)` is next needed, or nil if the tree is idle. A time no later than `time` means at once.
  public var nextChange: Nanoseconds? {
    if !queues.isEmpty || !callbacksAfterNextFrame.isEmpty || !dueCallbacks.isEmpty || nextWake == time + 1 {
      return time
    }
    return nextWake == .forever ? nil : nextWake
  }

  /// Whether the last frame lacked copies, because they would have passed `ReplicatorLayer.maximumLayerCount`.
  public var isOmittingCopies: Bool { truncatedReplicators.contains { $0.tree === self } }

  /// Whether replicators may make another copy of a layer, and lists another member.
  package var hasRoomForCopies: Bool { layerCount + copyCount < ReplicatorLayer.maximumLayerCount }

  /// When the next animation comes to its end, or `time` if changes await a commit. Nil if all that moves is endless.
  package var nextStop: Nanoseconds? {
    let stop = !queues.isEmpty ? time : animated.reduce(.forever) { min($0, $1.playback?.nextStop ?? .forever) }
    return stop == .forever ? nil : stop
  }

  func enqueue(_ layer: Layer, for work: Work) {
    noteChange()
    queues[work].append(layer)
  }

  func enqueue(_ callback: @escaping () -> Void) {
    noteChange()
    callbacksAfterNextFrame.append(callback)
  }

  @inline(__always) private func noteChange() {
    #if !hasFeature(Embedded)
      onChange?()
    #endif
  }

  /// Has the next frame take a presented layer from its parent.
  func withdraw(_ presented: PresentedLayer) { queues.withdrawn.append(presented) }

  /// Adds `layer`, whose playback is given, to the animated layers.
  func list(_ layer: Layer, _ playback: Playback) {
    guard playback.listIndex == nil else { return }
    playback.listIndex = animated.count
    animated.append(layer)
  }

  /// Removes the layer with this playback from the animated layers.
  func unlist(_ playback: Playback) {
    guard let index = playback.listIndex else { return }
    animated[animated.count - 1].playback?.listIndex = index
    animated.swapAt(index, animated.count - 1)
    animated.removeLast()
    playback.listIndex = nil
  }

  /// Schedules the animated layers that are out of date, and finds when the others will be.
  private func wakeAnimatedLayers() {
    nextWake = .forever
    for layer in animated {
      guard let playback = layer.playback else { continue }
      let change = layer.hasInvisibleAncestor(in: self) ? .forever : playback.nextChange
      let wake = min(change, playback.nextStop)
      if wake <= time { layer.schedule(.display) } else { nextWake = min(nextWake, wake) }
    }
  }

  private func retryTruncatedReplicators() {
    guard hasRoomForCopies else { return }
    while let replicator = truncatedReplicators.popLast() { replicator.setNeedsRestructuring() }
  }

  /// Works through a queue that may grow meanwhile. Entries for layers that have left, or been dealt with, are skipped.
  @inline(__always)
  private func drain(_ work: Work, perform: (Layer) -> Void) {
    var index = 0
    while index < queues[work].count {
      let layer = queues[work][index]
      index += 1
      guard layer.tree === self, layer.pendingWork.contains(work) else { continue }
      let visits = layer.membership.visitedFrame == frame ? layer.membership.visitCount : 0
      if visits == Self.maximumVisits {
        postponed.append((layer, work))
      } else {
        layer.membership.visitedFrame = frame
        layer.membership.visitCount = visits + 1
        workCount &+= 1
        layer.pendingWork.remove(work)
        perform(layer)
      }
    }
    if index > 0 { queues[work].empty() }
  }
}

/// The layers that wait for each kind of work.
private struct WorkQueues {
  var layout: [Layer] = []
  /// The presented layers of layers that have been removed or moved.
  var withdrawn: [PresentedLayer] = []
  private var structure: [Layer] = []
  private var display: [Layer] = []

  var isEmpty: Bool { display.isEmpty && layout.isEmpty && structure.isEmpty && withdrawn.isEmpty }

  // A setter would copy the array for each change.
  @inline(__always) subscript(work: Work) -> [Layer] {
    get { work == .display ? display : work == .layout ? layout : structure }
    _modify {
      if work == .display { yield &display } else if work == .layout { yield &layout } else { yield &structure }
    }
  }
}
