/// A layer that arranges its sublayers in a row, in a column or on top of each other.
///
/// Each sublayer's `placement` decides its size. One with no placement takes its preferred size, or else keeps the size
/// that it has. Hidden sublayers take no room. The stack's own preferred size just holds its sublayers.
open class StackLayer: Layer {
  /// The direction in which sublayers follow each other.
  public enum Axis: Sendable {
    case horizontal, vertical, overlay
  }

  public final var axis: Axis { didSet { if axis != oldValue { invalidateArrangement() } } }
  /// The gap between neighbours.
  public final var spacing: Length { didSet { if spacing != oldValue { invalidateArrangement() } } }
  /// Where the whole run stands along the axis, and where each sublayer stands across it.
  public final var alignment: Alignment { didSet { if alignment != oldValue { invalidateArrangement() } } }

  public init(_ axis: Axis = .vertical, spacing: Length = 0, alignment: Alignment = .center, sublayers: [Layer] = []) {
    (self.axis, self.spacing, self.alignment) = (axis, spacing, alignment)
    super.init()
    for layer in sublayers { addSublayer(layer) }
  }

  override var isStack: Bool { true }

  open override func preferredSize(fitting available: Size) -> Size? {
    let room = Room(in: self, size: available)
    let content = extent(of: measureItems(in: room), in: room)
    return Size(width: content.width + room.padding.width, height: content.height + room.padding.height)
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

  private func length(of size: Size) -> Double { axis == .horizontal ? size.width : size.height }

  private func gap(in room: Room) -> Double {
    spacing.resolved(parent: length(of: room.rect.size), screen: room.screen)
  }

  private func extent(of items: [Item], in room: Room) -> Size {
    var extent = items.reduce(Size.zero) {
      Size(width: max($0.width, $1.size.width), height: max($0.height, $1.size.height))
    }
    let run = items.reduce(0) { $0 + length(of: $1.size) } + gap(in: room) * Double(max(0, items.count - 1))
    if axis == .horizontal { extent.width = run }
    if axis == .vertical { extent.height = run }
    return extent
  }

  /// Sizes the inflexible sublayers in order, each within what is left, and then shares out the rest.
  private func measureItems(in room: Room) -> [Item] {
    var items: [Item] = sublayerSequence.compactMap { $0.isHidden ? nil : ($0, .zero) }
    if axis == .overlay { return items.map { ($0.layer, room.measure($0.layer, offer: room.rect.size).size) } }
    let isRow = axis == .horizontal
    func offer(_ length: Double) -> Size {
      isRow ? Size(width: length, height: room.rect.height) : Size(width: room.rect.width, height: length)
    }
    var spare = length(of: room.rect.size) - gap(in: room) * Double(max(0, items.count - 1))
    var flexible: [(index: Int, flex: Double)] = []
    for (index, item) in items.enumerated() {
      let flex = item.layer.placement?.flex?.clamped(to: 0...1e9)
      if let flex, flex > 0, spare.isFinite {
        flexible.append((index, flex))
        continue
      }
      let measured = room.measure(item.layer, offer: offer(max(0, spare)))
      if flex == nil && spare.isFinite && (isRow ? measured.fillsWidth : measured.fillsHeight) {
        flexible.append((index, 1))
      } else {
        items[index].size = measured.size
        spare -= length(of: measured.size)
      }
    }
    // Those with limits go first, so that the others absorb what they take or leave.
    func isLimited(_ index: Int) -> Bool {
      guard let rule = items[index].layer.placement else { return false }
      return rule.aspectRatio != nil
        || (isRow ? rule.minWidth ?? rule.maxWidth : rule.minHeight ?? rule.maxHeight) != nil
    }
    var total = flexible.reduce(0) { $0 + $1.flex }
    for (index, flex) in flexible.filter({ isLimited($0.index) }) + flexible.filter({ !isLimited($0.index) }) {
      let (layer, share) = (items[index].layer, max(0, spare) * min(1, flex / max(total, flex)))
      // An aspect ratio treats the share as a bound, and not as a side to derive the other from.
      let side = layer.placement?.aspectRatio == nil ? share : nil
      items[index].size =
        room.measure(layer, offer: offer(share), width: isRow ? side : nil, height: isRow ? nil : side).size
      spare -= length(of: items[index].size)
      total -= flex
    }
    return items
  }
}
