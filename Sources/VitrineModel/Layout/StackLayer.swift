/// A layer that arranges its sublayers in a row, in a column or on top of each other.
///
/// Each sublayer's `placement` decides its size. One with no placement takes its preferred size, or else keeps the size
/// that it has. Hidden sublayers take no room. The stack's own preferred size just holds its sublayers,
/// and stretches wherever one of them does.
open class StackLayer: Layer {
  /// The direction in which sublayers follow each other.
  public enum Axis: Sendable {
    case horizontal, vertical, overlay
  }

  /// Whether it is a row, a column or a pile.
  public final var axis: Axis { didSet { if axis != oldValue { invalidateArrangement() } } }
  /// The gap between neighbours.
  public final var spacing: Length { didSet { if spacing != oldValue { invalidateArrangement() } } }
  /// Where the whole run stands along the axis, and where each sublayer stands across it.
  public final var alignment: Alignment { didSet { if alignment != oldValue { invalidateArrangement() } } }

  /// In a list, the columns that this row shares with the others, by the positions of its sublayers.
  final var columns: [Column?] = []
  /// Those with which it was last asked to lay itself out. A list tries others while it measures.
  private final var adoptedColumns: [Column?] = []

  /// What it has answered since anything in it last changed. A stack is asked again whenever a sibling changes.
  private struct Measurements {
    var sizes: [(available: Size, columns: [Column?], size: Size)] = []
    var flexibilities: [(isRow: Bool, flexibility: Flexibility)] = []
    var ownColumns: [(width: Double, columns: [Column?])] = []

    /// One layout asks for no more different sizes than this.
    static var limit: Int { 8 }
  }
  private final var measurements = Measurements()

  /// Makes a stack of `sublayers`, from the left, the top or the back.
  public init(_ axis: Axis = .vertical, spacing: Length = 0, alignment: Alignment = .center, sublayers: [Layer] = []) {
    self.axis = axis
    self.spacing = spacing
    self.alignment = alignment
    super.init()
    for layer in sublayers { addSublayer(layer) }
  }

  package override var isStack: Bool { true }

  package override func forgetMeasurements() { measurements = Measurements() }

  /// The sublayers that it places, in order.
  package var arrangedSublayers: [Layer] { sublayers }

  open override func preferredSize(fitting available: Size) -> Size? {
    if let known = measurements.sizes.first(where: { $0.available == available && $0.columns == columns }) {
      return known.size
    }
    let size = contentSize(fitting: available)
    if measurements.sizes.count == Measurements.limit { measurements.sizes.removeFirst() }
    measurements.sizes.append((available, columns, size))
    return size
  }

  final func contentSize(fitting available: Size) -> Size {
    let room = Room(in: self, size: available)
    let content = extent(of: measureMembers(in: room), in: room)
    let fillsWidth = available.width.isFinite && fillsRoom(inRow: true)
    let fillsHeight = available.height.isFinite && fillsRoom(inRow: false)
    return Size(
      width: fillsWidth ? available.width : content.width + room.padding.width,
      height: fillsHeight ? available.height : content.height + room.padding.height)
  }

  package override func flexibility(inRow isRow: Bool) -> Flexibility {
    if let known = measurements.flexibilities.first(where: { $0.isRow == isRow }) { return known.flexibility }
    let flexibility = contentFlexibility(inRow: isRow)
    measurements.flexibilities.append((isRow, flexibility))
    return flexibility
  }

  final func contentFlexibility(inRow isRow: Bool) -> Flexibility {
    if fillsRoom(inRow: isRow) || placement?.aspectRatio != nil { return .unbounded }
    return arrangedSublayers.reduce(.fixed) { isMember($1) ? max($0, flexibility(of: $1, inRow: isRow)) : $0 }
  }

  /// The columns that this row would have by itself, in a list of this width.
  final func ownColumns(within width: Double) -> [Column?] {
    if let known = measurements.ownColumns.first(where: { $0.width == width }) { return known.columns }
    let room = Room(in: self, size: Size(width: width, height: .infinity))
    let own = arrangedSublayers.map { layer -> Column? in
      guard isMember(layer) else { return nil }
      let width = room.measure(layer, offer: room.rect.size).width
      return Column(width: width, flexibility: flexibility(of: layer, inRow: true), flex: layer.placement?.flex)
    }
    measurements.ownColumns = measurements.ownColumns.suffix(1) + [(width, own)]
    return own
  }

  final func adoptColumns() {
    guard columns != adoptedColumns else { return }
    adoptedColumns = columns
    setNeedsLayout()
    if allowsActions { layoutState.makeDetails().sublayerEasing = transactionEasing }
  }

  open override func layoutSublayers() {
    columns = adoptedColumns
    let room = Room(in: self, size: untransformedFrame.size)
    let members = measureMembers(in: room)
    let start = room.rect.origin + alignment.offset(of: extent(of: members, in: room), in: room.rect.size)
    var cursor = axis == .horizontal ? start.x : start.y
    for member in members {
      var slot = room.rect
      if axis == .horizontal {
        slot.origin.x = cursor
        slot.size.width = member.length
      } else if axis == .vertical {
        slot.origin.y = cursor
        slot.size.height = member.length
      }
      if !member.layer.isHidden {
        let inSlot = member.column == nil ? alignment : Alignment(x: 0, y: alignment.y)
        room.place(member.layer, size: member.size, in: slot, alignment: inSlot)
      }
      cursor += member.length + gap(in: room)
    }
    for layer in arrangedSublayers where standsApart(layer) { room.applyPlacement(of: layer) }
    if let mask { room.applyPlacement(of: mask) }
  }

  /// The size that the members take together in the stack as it stands, and the room that they have.
  package final var occupancy: (content: Size, room: Size) {
    let room = Room(in: self, size: untransformedFrame.size)
    var available = room.rect.size
    // A stack grows with its members, and so may have outgrown the layer around it. A stack of the same direction
    // answers for that itself.
    if let parent = superlayer, let placement,
      parent.isStack ? (parent as? StackLayer)?.axis != axis : !parent.bounds.isEmpty
    {
      let outer = Room(in: parent, size: parent.untransformedFrame.size).rect
      if placement.width == nil { available.width = min(available.width, outer.width - room.padding.width) }
      if placement.height == nil { available.height = min(available.height, outer.height - room.padding.height) }
    }
    return (extent(of: measureMembers(in: room), in: room), available)
  }

  private struct Member {
    let layer: Layer
    var column: Column?
    var size = Size.zero
    /// The room that it takes along the axis. In a column of a list, that may be more than its size.
    var length = 0.0
  }

  /// Frames are rounded to whole pixels, so a stack's room may be up to this much less than it asked for.
  static var roundingSlack: Double { 1 }

  final func isMember(_ layer: Layer) -> Bool { !layer.isHidden && !standsApart(layer) }

  /// A pile gives each member the whole room, so there a placement already means what it would in any other layer.
  private final func standsApart(_ layer: Layer) -> Bool {
    layer.isPinned && (axis != .overlay || layer.placement == nil)
  }

  final func length(of size: Size) -> Double { axis == .horizontal ? size.width : size.height }

  final func gap(in room: Room) -> Double {
    spacing.resolved(parent: length(of: room.rect.size), screen: room.screen)
  }

  private final func extent(of members: [Member], in room: Room) -> Size {
    var extent = members.reduce(Size.zero) {
      Size(width: max($0.width, $1.size.width), height: max($0.height, $1.size.height))
    }
    let run = members.reduce(0) { $0 + $1.length } + gap(in: room) * Double(max(0, members.count - 1))
    if axis == .horizontal { extent.width = run }
    if axis == .vertical { extent.height = run }
    return extent
  }

  /// Whether the spacing, the padding or a sublayer is measured by this stack's width or height. The stack then takes
  /// all the room that way, because otherwise it would shrink to its content and the share would shrink with it.
  private final func fillsRoom(inRow isRow: Bool) -> Bool {
    let own =
      (isRow ? [padding.left, padding.right] : [padding.top, padding.bottom]) + (runs(inRow: isRow) ? [spacing] : [])
    return own.contains { $0.parentShare != 0 }
      || arrangedSublayers.contains {
        !$0.isHidden && (standsApart($0) || ($0.placement?.length(inRow: isRow)?.parentShare ?? 0) != 0)
      }
  }

  private final func runs(inRow isRow: Bool) -> Bool { axis == (isRow ? .horizontal : .vertical) }

  final func flexibility(of layer: Layer, inRow isRow: Bool) -> Flexibility {
    let flex = runs(inRow: isRow) ? layer.placement?.flex : nil
    if let flex, flex > 0 { return .unbounded }
    if let rule = layer.placement {
      let followsOtherSide = (rule.aspectRatio != nil || layer.contents != nil) && rule.length(inRow: !isRow) != nil
      if rule.length(inRow: isRow) != nil || followsOtherSide { return .fixed }
    }
    let own = layer.nested(at: layoutState.nesting + 1) { layer.flexibility(inRow: isRow) } ?? .fixed
    return flex == nil ? own : min(own, .scalable)
  }

  /// Sizes the members, the least yielding first and each within what is left. The flexible ones share the rest.
  private final func measureMembers(in room: Room) -> [Member] {
    let columns = axis == .horizontal && superlayer is ListLayer ? columns : []
    var members: [Member] = arrangedSublayers.enumerated().compactMap { index, layer in
      // A hidden member keeps its column open for the other rows.
      let column = index < columns.count && !standsApart(layer) ? columns[index] : nil
      return column != nil || isMember(layer) ? Member(layer: layer, column: column) : nil
    }
    if axis == .overlay {
      return members.map { Member(layer: $0.layer, size: room.measure($0.layer, offer: room.rect.size)) }
    }
    let isRow = axis == .horizontal
    var spare = length(of: room.rect.size) - gap(in: room) * Double(max(0, members.count - 1))
    let claims = members.enumerated().map { index, member in
      let flexibility = member.column?.flexibility ?? flexibility(of: member.layer, inRow: isRow)
      let rule = member.layer.placement
      let weight = member.column?.flex ?? rule?.flex ?? 1
      let flex = flexibility == .unbounded && spare.isFinite ? weight.clamped(to: 0...1e9) : 0
      // Those with limits go first, so that the others absorb what they take or leave.
      return (index: index, flex: flex, turn: (flexibility, rule?.isLimited(inRow: isRow) == true ? 0 : 1))
    }
    var totalFlex = claims.reduce(0) { $0 + $1.flex }
    var texts: [Int] = []
    for (index, flex, turn) in claims.sorted(by: { $0.turn < $1.turn }) {
      let layer = members[index].layer
      var share = max(0, spare) * (flex > 0 ? flex / max(totalFlex, flex) : 1)
      if !isRow && turn.0 == .adaptable && layer.givesWayInHeight {
        texts.append(index)
        share = share.rounded(.up)
      }
      if let column = members[index].column {
        fit(
          &members[index], into: flex > 0 ? share : turn.0 == .fixed ? column.width : min(column.width, share),
          isShare: flex > 0, in: room)
      } else {
        // An aspect ratio treats the share as a bound, and not as a side to derive the other from.
        let side = flex > 0 && layer.placement?.aspectRatio == nil ? share : nil
        members[index].size =
          isRow
          ? room.measure(layer, offer: Size(width: share, height: room.rect.height), width: side)
          : room.measure(layer, offer: Size(width: room.rect.width, height: share), height: side)
        members[index].length = length(of: members[index].size)
      }
      spare -= members[index].length
      totalFlex -= flex
    }
    if spare < -Self.roundingSlack { shareHeight(among: texts, of: &members, lacking: -spare, in: room) }
    return members
  }

  /// Sizes a member of a row for a column of this width. Text fills it, so that the text's own alignment shows.
  private final func fit(_ member: inout Member, into width: Double, isShare: Bool, in room: Room) {
    let layer = member.layer
    let rule = layer.placement ?? Placement()
    let isFlexible = isShare && flexibility(of: layer, inRow: true) == .unbounded
    let fills = isFlexible ? rule.aspectRatio == nil : layer is TextLayer && rule.width == nil && rule.alignment == nil
    let size = room.measure(layer, offer: Size(width: width, height: room.rect.height), width: fills ? width : nil)
    member.size = layer.isHidden ? .zero : size
    member.length = isFlexible || (rule.width?.parentShare ?? 0) != 0 ? size.width : max(width, member.size.width)
  }

  /// In a column that is too full, lets the short texts stay whole and the long ones share what is left equally.
  private final func shareHeight(among texts: [Int], of members: inout [Member], lacking: Double, in room: Room) {
    func measure(_ index: Int, within height: Double) -> Size {
      room.measure(members[index].layer, offer: Size(width: room.rect.width, height: height))
    }
    var spare = texts.reduce(-lacking) { $0 + members[$1].size.height }
    let shortestFirst = texts.map { (index: $0, height: measure($0, within: .infinity).height) }
      .sorted { $0.height < $1.height }
    for (done, text) in shortestFirst.enumerated() {
      members[text.index].size = measure(text.index, within: max(0, spare) / Double(texts.count - done))
      members[text.index].length = members[text.index].size.height
      spare -= members[text.index].length
    }
  }
}

extension Layer {
  /// Whether it can do with less height than it asks for, if it is adaptable: text is cut short, and a list has pages.
  fileprivate var givesWayInHeight: Bool { !isStack || self is ListLayer }
}
