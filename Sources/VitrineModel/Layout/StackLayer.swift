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
    (self.axis, self.spacing, self.alignment) = (axis, spacing, alignment)
    super.init()
    for layer in sublayers { addSublayer(layer) }
  }

  package override var isStack: Bool { true }

  open override func preferredSize(fitting available: Size) -> Size? {
    let room = Room(in: self, size: available)
    let content = extent(of: measureItems(in: room), in: room)
    return Size(
      width: available.width.isFinite && hasShares(inRow: true) ? available.width : content.width + room.padding.width,
      height: available.height.isFinite && hasShares(inRow: false)
        ? available.height : content.height + room.padding.height)
  }

  package override func appetite(inRow isRow: Bool) -> Appetite {
    if hasShares(inRow: isRow) || placement?.aspectRatio != nil { return .unbounded }
    return sublayerSequence.reduce(.fixed) { $1.isHidden ? $0 : max($0, appetite(of: $1, inRow: isRow)) }
  }

  open override func layoutSublayers() {
    let room = Room(in: self, size: untransformedFrame.size)
    let items = measureItems(in: room)
    let start = room.rect.origin + alignment.offset(of: extent(of: items, in: room), in: room.rect.size)
    var cursor = axis == .horizontal ? start.x : start.y
    for (layer, size) in items {
      var slot = room.rect
      if axis == .horizontal { (slot.origin.x, slot.size.width) = (cursor, size.width) }
      if axis == .vertical { (slot.origin.y, slot.size.height) = (cursor, size.height) }
      room.place(layer, size: size, in: slot, alignment: alignment)
      cursor += length(of: size) + gap(in: room)
    }
    placeMask(in: room)
  }

  private typealias Item = (layer: Layer, size: Size)

  private final func length(of size: Size) -> Double { axis == .horizontal ? size.width : size.height }

  private final func gap(in room: Room) -> Double {
    spacing.resolved(parent: length(of: room.rect.size), screen: room.screen)
  }

  private final func extent(of items: [Item], in room: Room) -> Size {
    var extent = items.reduce(Size.zero) {
      Size(width: max($0.width, $1.size.width), height: max($0.height, $1.size.height))
    }
    let run = items.reduce(0) { $0 + length(of: $1.size) } + gap(in: room) * Double(max(0, items.count - 1))
    if axis == .horizontal { extent.width = run }
    if axis == .vertical { extent.height = run }
    return extent
  }

  /// Whether the spacing, the padding or a sublayer is a share of this stack's width or height. The stack then takes all
  /// the room that way, because otherwise it would shrink to its content and the share would shrink with it.
  private final func hasShares(inRow isRow: Bool) -> Bool {
    let own =
      (isRow ? [padding.left, padding.right] : [padding.top, padding.bottom]) + (runs(inRow: isRow) ? [spacing] : [])
    return own.contains { $0.parentShare != 0 }
      || sublayerSequence.contains { !$0.isHidden && ($0.placement?.length(inRow: isRow)?.parentShare ?? 0) != 0 }
  }

  private final func runs(inRow isRow: Bool) -> Bool { axis == (isRow ? .horizontal : .vertical) }

  private final func appetite(of layer: Layer, inRow isRow: Bool) -> Appetite {
    let flex = runs(inRow: isRow) ? layer.placement?.flex : nil
    if let flex, flex > 0 { return .unbounded }
    if let rule = layer.placement {
      let followsOtherSide = (rule.aspectRatio != nil || layer.contents != nil) && rule.length(inRow: !isRow) != nil
      if rule.length(inRow: isRow) != nil || followsOtherSide { return .fixed }
    }
    let own = layer.nested(at: layoutState.nesting + 1) { layer.appetite(inRow: isRow) } ?? .fixed
    return flex == nil ? own : min(own, .scalable)
  }

  /// Sizes the sublayers, the least yielding first and each within what is left. The flexible ones share the rest.
  private final func measureItems(in room: Room) -> [Item] {
    var items: [Item] = sublayerSequence.compactMap { $0.isHidden ? nil : ($0, .zero) }
    if axis == .overlay { return items.map { ($0.layer, room.measure($0.layer, offer: room.rect.size)) } }
    let isRow = axis == .horizontal
    var spare = length(of: room.rect.size) - gap(in: room) * Double(max(0, items.count - 1))
    let claims = items.enumerated().map { index, item in
      let (appetite, rule) = (appetite(of: item.layer, inRow: isRow), item.layer.placement)
      let flex = appetite == .unbounded && spare.isFinite ? (rule?.flex ?? 1).clamped(to: 0...1e9) : 0
      // Those with limits go first, so that the others absorb what they take or leave.
      return (index: index, flex: flex, turn: (appetite, rule?.isLimited(inRow: isRow) == true ? 0 : 1))
    }
    var totalFlex = claims.reduce(0) { $0 + $1.flex }
    for (index, flex, _) in claims.sorted(by: { $0.turn < $1.turn }) {
      let (layer, share) = (items[index].layer, max(0, spare) * (flex > 0 ? flex / max(totalFlex, flex) : 1))
      // An aspect ratio treats the share as a bound, and not as a side to derive the other from.
      let side = flex > 0 && layer.placement?.aspectRatio == nil ? share : nil
      items[index].size =
        isRow
        ? room.measure(layer, offer: Size(width: share, height: room.rect.height), width: side)
        : room.measure(layer, offer: Size(width: room.rect.width, height: share), height: side)
      spare -= length(of: items[index].size)
      totalFlex -= flex
    }
    return items
  }
}

/// How a layer takes room in a row or a column, from the least yielding to the most.
package enum Appetite: Comparable {
  case fixed
  /// Text that wraps or is truncated.
  case adaptable
  /// A picture, which shrinks to fit.
  case scalable
  /// It takes all that it is given.
  case unbounded
}
