/// A stack with one member for each item of a list. Subclass it to say what the items are, and call `reloadItems()`.
///
/// Only the items of one page have layers, so a long list costs what a short one does. If the items do not all fit,
/// the pages turn by themselves. Sublayers that you add yourself, such as a heading, stand first on every page.
open class ListLayer: StackLayer {
  /// Whether the members of rows line up in columns, each as wide as its widest on the page.
  public final var alignsColumns = true { didSet { if alignsColumns != oldValue { invalidateArrangement() } } }
  /// The seconds for which each page shows. With nil there are no pages, and members that do not fit spill over.
  public final var pageInterval: Double? = 8 {
    didSet {
      guard pageInterval != oldValue else { return }
      stopTurning()
      invalidateArrangement()
    }
  }
  /// The position of the first item of the page.
  public private(set) final var firstItem = 0

  private typealias Member = (key: String, layer: Layer)

  /// The members for the items from `firstItem` on, as far as layout has needed them.
  private final var window: [Member] = []
  /// How often each key occurs in the window. Items that share a key are told apart by their order.
  private final var keyCounts: [String: Int] = [:]
  /// The members that are fading out, or that wait for layout to find their items again.
  private final var spare: [String: Layer] = [:]
  /// What the last measuring or layout has found to fit: its own sublayers, and then `shownCount` members.
  private final var page: [Layer] = []
  private final var shownCount = 0
  private final var knownItemCount = 0
  /// How the reload that layout has yet to follow is eased.
  private final var reloadEasing: LayoutState.Easing?
  /// While the pages turn, when the first came up in this layer's time, and how many turns have been made.
  private final var turning: (start: Double, turns: Double)?
  /// Since when it has been hidden, in this layer's time. Pages wait meanwhile, or else some might never be seen.
  private final var hiddenSince: Double?

  /// Makes an empty list, which starts at the top left.
  public init(_ axis: Axis = .vertical, spacing: Length = 0) { super.init(axis, spacing: spacing, alignment: .topLeft) }

  // MARK: For subclasses

  /// How many items there are.
  open var itemCount: Int { 0 }

  /// What tells an item from the others. Its member stays with it when it moves. The default is its position.
  open func key(ofItemAt index: Int) -> String { String(index) }

  /// Makes a blank member.
  open func makeMember() -> Layer { Layer() }

  /// Has a member, which is a sublayer by now, show an item.
  open func configure(_ member: Layer, forItemAt index: Int) {}

  /// Is called once a member has been removed.
  open func didRemove(_ member: Layer) {}

  // MARK: Items

  /// Follows a change to the items. Members fade in and out and slide to their places, as the transaction says.
  public final func reloadItems() {
    let oldCount = knownItemCount
    knownItemCount = itemCount
    let keepsMembers =
      firstItem + window.count <= knownItemCount
      && (oldCount == knownItemCount || firstItem + window.count < min(oldCount, knownItemCount))
      && window.indices.allSatisfy { window[$0].key == key(ofItemAt: firstItem + $0) }
    if keepsMembers {
      for (offset, member) in window.enumerated() { configure(member.layer, forItemAt: firstItem + offset) }
      return
    }
    if firstItem >= knownItemCount { stopTurning() }
    reloadEasing = allowsActions ? transactionEasing : nil
    releaseWindow()
  }

  /// Sets the members aside, for layout to ask for again.
  private final func releaseWindow() {
    var counts: [String: Int] = [:]
    for member in window { spare[Self.uniqueKey(member.key, counting: &counts)] = member.layer }
    window = []
    keyCounts = [:]
    easeArrangement(with: reloadEasing)
    invalidateArrangement()
  }

  private static func uniqueKey(_ key: String, counting counts: inout [String: Int]) -> String {
    let earlier = counts[key] ?? 0
    counts[key] = earlier + 1
    return earlier == 0 ? key : "\(key)\0\(earlier)"
  }

  /// The member at this place of the window, which grows by one if need be. Nil past the items or the limit of layers.
  private final func member(at offset: Int) -> Layer? {
    if offset < window.count { return window[offset].layer }
    let index = firstItem + offset
    guard index < knownItemCount, tree?.hasRoomForCopies != false else { return nil }
    let key = key(ofItemAt: index)
    let member = spare.removeValue(forKey: Self.uniqueKey(key, counting: &keyCounts)) ?? makeMember()
    window.append((key, member))
    if member.superlayer !== self {
      member.layoutState.isListMember = true
      member.presence = 0
      addSublayer(member)
    }
    let easing = member.presence > 0 ? reloadEasing : nil
    withEasing(easing ?? LayoutState.Easing(duration: 0, curve: .linear)) { configure(member, forItemAt: index) }
    return member
  }

  // MARK: Layout

  package override var arrangedSublayers: [Layer] { page }

  private final var hasPages: Bool { pageInterval != nil && axis != .overlay && shownCount < knownItemCount }

  open override func preferredSize(fitting available: Size) -> Size? {
    fillPage(in: Room(in: self, size: available))
    var size = contentSize(fitting: available)
    // It keeps one size from page to page.
    if hasPages && length(of: available).isFinite {
      let isRow = axis == .horizontal
      size = Size(
        width: max(size.width, isRow ? available.width : 0), height: max(size.height, isRow ? 0 : available.height))
    }
    return size
  }

  package override func flexibility(inRow isRow: Bool) -> Flexibility {
    // The first member speaks for all, since it is not yet known how many will fit.
    let shown = page
    defer { page = shown }
    page = ownSublayers + (member(at: 0).map { [$0] } ?? [])
    let turnsPages = pageInterval != nil && axis == (isRow ? .horizontal : .vertical)
    return max(contentFlexibility(inRow: isRow), turnsPages ? .adaptable : .fixed)
  }

  open override func layoutSublayers() {
    fillPage(in: Room(in: self, size: untransformedFrame.size))
    let isAnimated = reloadEasing != nil || allowsActions
    withEasing(reloadEasing) {
      transaction(completion: reloadEasing == nil ? nil : { self.setNeedsLayout() }) { showPage(animated: isAnimated) }
      super.layoutSublayers()
    }
    reloadEasing = nil
    if !hasPages {
      turning = nil
      planTurns()
    } else if turning == nil {
      hiddenSince = isConcealed ? currentTime : nil
      turning = (currentTime, 0)
      planTurns()
    }
  }

  private final var ownSublayers: [Layer] { sublayers.filter { !$0.layoutState.isListMember } }

  /// Finds the members that fit `room`, of which there is at least one, and gives the rows their columns.
  private final func fillPage(in room: Room) {
    let own = ownSublayers
    // Offered no bound, it still makes no more members than a screen holds.
    let offered = length(of: room.rect.size)
    let screen = tree.map { max($0.root.bounds.width, $0.root.bounds.height) } ?? 0
    let bound = pageInterval == nil || axis == .overlay ? .infinity : offered.isFinite ? offered : screen
    func countFitting(atMost most: Int, columns: [Column?]) -> Int {
      var used = own.reduce(-gap(in: room)) { $0 + leastLength(of: $1, columns: columns, in: room) }
      var count = 0
      var isFirst = true
      while count < most, let member = member(at: count) {
        used += leastLength(of: member, columns: columns, in: room)
        if isMember(member) {
          guard isFirst || used <= bound + Self.roundingSlack else { break }
          isFirst = false
        }
        count += 1
      }
      return count
    }
    shownCount = countFitting(atMost: .max, columns: [])
    if alignsColumns && axis == .vertical {
      let rows = (own + window.prefix(shownCount).map { $0.layer }).compactMap { isMember($0) ? $0.asRow : nil }
      let columns = rows.reduce([]) { Column.merging($0, $1.ownColumns(within: room.rect.width)) }
      // Wrapped text may take more lines in its column.
      if !columns.isEmpty { shownCount = countFitting(atMost: shownCount, columns: columns) }
    }
    page = own + window.prefix(shownCount).map { $0.layer }
  }

  /// The room that a member needs along the axis, with the gap before it. One that fills the room needs the least.
  private final func leastLength(of layer: Layer, columns: [Column?], in room: Room) -> Double {
    layer.asRow?.columns = columns
    guard isMember(layer) else { return 0 }
    let isRow = axis == .horizontal
    let along: Double = flexibility(of: layer, inRow: isRow) == .unbounded ? 0 : .infinity
    let offer = isRow ? Size(width: along, height: room.rect.height) : Size(width: room.rect.width, height: along)
    return length(of: room.measure(layer, offer: offer)) + gap(in: room)
  }

  /// Brings the page's members into sight and into order, and the others out of sight.
  private final func showPage(animated: Bool) {
    for (offset, member) in window.enumerated() {
      member.layer.setPresent(offset < shownCount, animated: animated)
      if offset > 0 { insertSublayer(member.layer, above: window[offset - 1].layer) }
    }
    for row in page.compactMap({ $0.asRow }) { row.adoptColumns() }
    for (key, member) in spare {
      member.setPresent(false, animated: animated)
      if !member.animationKeys().contains(Property.presence.key.name) { remove(spareFor: key) }
    }
  }

  private final func remove(spareFor key: String) {
    guard let member = spare.removeValue(forKey: key) else { return }
    member.removeFromSuperlayer()
    didRemove(member)
  }

  // MARK: Pages

  private final var isConcealed: Bool {
    sequence(first: self as Layer) { $0.superlayer }.contains { $0.membership.isConcealed }
  }

  package override func concealmentDidChange() {
    guard let (start, made) = turning, isConcealed != (hiddenSince != nil) else { return }
    turning = (start + currentTime - (hiddenSince ?? currentTime), made)
    hiddenSince = hiddenSince == nil ? currentTime : nil
    planTurns()
  }

  private final func planTurns() {
    guard let (start, _) = turning, hiddenSince == nil, let pageInterval else {
      return follow(nil, for: Property.pageTurns.key)
    }
    animate(.pageTurns, with: Varying { $0.period(of: max(pageInterval, 0.1), from: start) })
  }

  open override func display() {
    guard let (start, made) = turning, let due = value(of: .pageTurns), due > made, let pageInterval else { return }
    turning = (start, due)
    // A turn that no frame has seen begin is over already.
    let isFresh = currentTime - (start + due * pageInterval) < LayerTree.defaultDuration && due == made + 1
    reloadEasing =
      isFresh && !disablesActions ? LayoutState.Easing(duration: LayerTree.defaultDuration, curve: .default) : nil
    let room = Room(in: self, size: untransformedFrame.size)
    var left = due - made
    var lastAtStart: Double?
    while left > 0 {
      // Whole rounds through the pages change nothing.
      if firstItem == 0 {
        if let lastAtStart { left = left.truncatingRemainder(dividingBy: lastAtStart - left) }
        lastAtStart = left
        if left == 0 { break }
      }
      fillPage(in: room)
      firstItem = firstItem + shownCount < knownItemCount ? firstItem + shownCount : 0
      releaseWindow()
      if !isFresh { for key in spare.keys { remove(spareFor: key) } }
      left -= 1
    }
  }

  private final func stopTurning() {
    turning = nil
    guard firstItem > 0 else { return }
    firstItem = 0
    releaseWindow()
  }
}

extension Layer {
  fileprivate var asRow: StackLayer? {
    isStack ? (self as? StackLayer).flatMap { $0.axis == .horizontal ? $0 : nil } : nil
  }
}

extension Property<Double> {
  /// How many times a list's pages should have turned by now.
  fileprivate static var pageTurns: Self { Self(custom: "pageTurns") }
}
