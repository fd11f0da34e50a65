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

  /// Makes a stack of `sublayers`, from the left, the top or the back.
  public init(_ axis: Axis = .vertical, spacing: Length = 0, alignment: Alignment = .center, sublayers: [Layer] = []) {
    self.axis = axis
    self.spacing = spacing
    self.alignment = alignment
    super.init()
    for layer in sublayers { addSublayer(layer) }
  }

  package override var isStack: Bool { true }

  open override func preferredSize(fitting available: Size) -> Size? {
    let room = Room(in: self, size: available)
    let content = extent(of: measureMembers(in: room), in: room)
    let fillsWidth = available.width.isFinite && fillsRoom(inRow: true)
    let fillsHeight = available.height.isFinite && fillsRoom(inRow: false)
    return Size(
      width: fillsWidth ? available.width : content.width + room.padding.width,
      height: fillsHeight ? available.height : content.height + room.padding.height)
  }

  package override func flexibility(inRow isRow: Bool) -> Flexibility {
    if fillsRoom(inRow: isRow) || placement?.aspectRatio != nil { return .unbounded }
    return sublayerSequence.reduce(.fixed) { isMember($1) ? max($0, flexibility(of: $1, inRow: isRow)) : $0 }
  }

  open override func layoutSublayers() {
    let room = Room(in: self, size: untransformedFrame.size)
    let members = measureMembers(in: room)
    let start = room.rect.origin + alignment.offset(of: extent(of: members, in: room), in: room.rect.size)
    var cursor = axis == .horizontal ? start.x : start.y
    for (layer, size) in members {
      var slot = room.rect
      if axis == .horizontal {
        slot.origin.x = cursor
        slot.size.width = size.width
      } else if axis == .vertical {
        slot.origin.y = cursor
        slot.size.height = size.height
      }
      room.place(layer, size: size, in: slot, alignment: alignment)
      cursor += length(of: size) + gap(in: room)
    }
    for layer in sublayerSequence where standsApart(layer) { room.applyPlacement(of: layer) }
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

  private typealias Member = (layer: Layer, size: Size)

  /// Frames are rounded to whole pixels, so a stack's room may be up to this much less than it asked for.
  private static var roundingSlack: Double { 1 }

  private final func isMember(_ layer: Layer) -> Bool { !layer.isHidden && !standsApart(layer) }

  /// A pile gives each member the whole room, so there a placement already means what it would in any other layer.
  private final func standsApart(_ layer: Layer) -> Bool {
    layer.isPinned && (axis != .overlay || layer.placement == nil)
  }

  private final func length(of size: Size) -> Double { axis == .horizontal ? size.width : size.height }

  private final func gap(in room: Room) -> Double {
    spacing.resolved(parent: length(of: room.rect.size), screen: room.screen)
  }

  private final func extent(of members: [Member], in room: Room) -> Size {
    var extent = members.reduce(Size.zero) {
      Size(width: max($0.width, $1.size.width), height: max($0.height, $1.size.height))
    }
    let run = members.reduce(0) { $0 + length(of: $1.size) } + gap(in: room) * Double(max(0, members.count - 1))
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
      || sublayerSequence.contains {
        !$0.isHidden && (standsApart($0) || ($0.placement?.length(inRow: isRow)?.parentShare ?? 0) != 0)
      }
  }

  private final func runs(inRow isRow: Bool) -> Bool { axis == (isRow ? .horizontal : .vertical) }

  private final func flexibility(of layer: Layer, inRow isRow: Bool) -> Flexibility {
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
    var members: [Member] = sublayerSequence.compactMap { isMember($0) ? ($0, .zero) : nil }
    if axis == .overlay { return members.map { ($0.layer, room.measure($0.layer, offer: room.rect.size)) } }
    let isRow = axis == .horizontal
    var spare = length(of: room.rect.size) - gap(in: room) * Double(max(0, members.count - 1))
    let claims = members.enumerated().map { index, member in
      let flexibility = flexibility(of: member.layer, inRow: isRow)
      let rule = member.layer.placement
      let flex = flexibility == .unbounded && spare.isFinite ? (rule?.flex ?? 1).clamped(to: 0...1e9) : 0
      // Those with limits go first, so that the others absorb what they take or leave.
      return (index: index, flex: flex, turn: (flexibility, rule?.isLimited(inRow: isRow) == true ? 0 : 1))
    }
    var totalFlex = claims.reduce(0) { $0 + $1.flex }
    var texts: [Int] = []
    for (index, flex, turn) in claims.sorted(by: { $0.turn < $1.turn }) {
      let layer = members[index].layer
      var share = max(0, spare) * (flex > 0 ? flex / max(totalFlex, flex) : 1)
      if !isRow && turn.0 == .adaptable && !layer.isStack {
        texts.append(index)
        share = share.rounded(.up)
      }
      // An aspect ratio treats the share as a bound, and not as a side to derive the other from.
      let side = flex > 0 && layer.placement?.aspectRatio == nil ? share : nil
      members[index].size =
        isRow
        ? room.measure(layer, offer: Size(width: share, height: room.rect.height), width: side)
        : room.measure(layer, offer: Size(width: room.rect.width, height: share), height: side)
      spare -= length(of: members[index].size)
      totalFlex -= flex
    }
    if spare < -Self.roundingSlack { shareHeight(among: texts, of: &members, lacking: -spare, in: room) }
    return members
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
      spare -= members[text.index].size.height
    }
  }
}
