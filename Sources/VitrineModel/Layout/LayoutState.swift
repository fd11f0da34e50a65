/// A layer's bookkeeping for layout. Every layer has one, so what few layers need lies behind one pointer.
struct LayoutState {
  /// The duration and curve with which layout moves a layer. A duration of zero moves it at once.
  struct Easing {
    let duration: Double
    let curve: TimingFunction
  }

  final class Details {
    /// How the next layout of the sublayers is eased.
    var sublayerEasing: Easing?
    /// How the superlayer's next layout moves this layer, in place of the superlayer's own easing.
    var placementEasing: Easing?
    /// The only sublayers that the pending layout has to place. Nil means all of them.
    var sublayersToPlace: [ObjectIdentifier: Layer]?
    var sizeRules: [SizeRule] = []
    var contentsLayer: Layer?
  }

  private(set) var details: Details?
  /// How many layers further up are measuring or resizing this one at the moment.
  var nesting: Int16 = 0
  /// Whether any sublayer has had each kind of rule. Layers with none never look through their sublayers.
  var hasPlacedSublayers = false
  var hasAutoresizingSublayers = false
  var hasSublayersWithSizeRules = false
  var isLayingOut = false
  /// Whether a stack leaves this layer out of its run, and at its own frame.
  var isPinned = false
  /// Whether a list has made this layer for one of its items.
  var isListMember = false

  mutating func makeDetails() -> Details {
    let made = details ?? Details()
    details = made
    return made
  }
}
