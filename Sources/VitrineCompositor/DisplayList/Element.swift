import VitrineModel
import VitrineRaster

/// One item of a display list, with the description that it was made from. Comparing descriptions finds both the work
/// to do and the damage.
final class Element {
  let list: DisplayList
  /// The next element of the same node.
  var next: Element?
  private let storage: Allocation<Item>
  private var group: Group?
  /// This is nil while the ink is a solid colour.
  private var fillStorage: FillStorage?
  private var ink: Ink?
  private var figure: Figure?
  private var movingText: MovingText?
  let slot: Slot

  private var item: UnsafeMutablePointer<Item> { storage.pointer }
  /// The tiles outside which the ink is transparent.
  private var inkArea: TileArea { fillStorage?.paintedArea ?? list.canvas.area }

  init(slot: Slot, in list: DisplayList, order: Int64) {
    self.slot = slot
    self.list = list
    storage = Allocation(Item(order: order))
  }

  /// Leaving the list damages what the element covered.
  deinit {
    damage(within: list.canvas.area)
    list.bins.pointee.move(item, from: item.pointee.stencil.area, to: .empty)
  }

  /// The element's place in the painting order. A new one must keep the list sorted.
  var order: Int64 {
    get { item.pointee.order }
    set { item.pointee.order = newValue }
  }

  /// The tiles outside which the element covers nothing.
  var area: TileArea { item.pointee.stencil.area }

  /// Has an element whose figure is a placeholder read its coverage from `sprite`, which the caller keeps alive.
  func borrowCoverage(_ sprite: Sprite) {
    item.pointee.stencil.borrowCoverage(from: sprite.map, x: sprite.x, y: sprite.y)
  }

  /// Brings the item up to date with a description, and damages the tiles in which it has changed.
  func update(figure: Figure, ink: Ink, alpha: UInt8, manner: Manner, group: Group?, resources: RenderResources) {
    let inkChanged = self.ink != ink
    let inkDifferences = inkChanged ? ink.differences(from: self.ink) : nil
    let lookChanged =
      (inkChanged && inkDifferences == nil) || item.pointee.alpha != alpha || self.group !== group
      || item.pointee.manner != manner
    var figureChanged = resources.redoesEverything || self.figure != figure
    guard lookChanged || inkChanged || figureChanged else { return }

    let canvas = list.canvas
    if lookChanged {
      // Unless it covers other tiles afterwards, the damage at the end is enough.
      if inkChanged || figureChanged || self.group !== group { damage(within: canvas.area) }
      item.pointee.alpha = alpha
      item.pointee.manner = manner
      item.pointee.group = group?.effect
      self.group = group
    }
    if inkChanged {
      let oldInkArea = inkArea
      setInk(ink, resources: resources)
      figureChanged = figureChanged || inkArea != oldInkArea
    }
    let oldArea = item.pointee.stencil.area
    if figureChanged {
      resources.draw(standIn(for: figure, resources: resources), into: &resources.spareStencil, within: inkArea)
      if !lookChanged && !resources.redoesEverything {
        resources.comparer.forEachDifference(
          between: item.pointee.stencil, and: resources.spareStencil, within: visiblePart(of: canvas.area)
        ) { canvas.damage.insert($1, in: $0) }
      }
      swap(&item.pointee.stencil, &resources.spareStencil)
      list.bins.pointee.move(item, from: oldArea, to: item.pointee.stencil.area)
      self.figure = figure
    }
    if inkChanged || item.pointee.stencil.area != oldArea {
      fillStorage?.fit(to: item.pointee.stencil.area, kernels: resources.kernels)
    }
    if lookChanged { damage(within: canvas.area) }
    if let inkDifferences { for rect in inkDifferences { damage(within: rect.intersection(canvas.bounds).tiles) } }
  }

  /// Damages what the element covers within `area`.
  func damage(within area: TileArea) {
    let visible = visiblePart(of: item.pointee.stencil.area.intersection(area))
    let damage = list.canvas.damage
    visible.forEachRun { damage.insert(item.pointee.stencil.classes(in: $0).touched & visible.tiles(in: $0), in: $0) }
  }

  /// Text keeps its coverage from its second move on. One move may only be a change of layout.
  private func standIn(for new: Figure, resources: RenderResources) -> Figure {
    guard !resources.redoesEverything, MovingText.follows(figure, new) else {
      movingText = nil
      return new
    }
    if let movingText { return movingText.standIn(for: new, within: inkArea, resources: resources) }
    movingText = MovingText(budget: resources.movingTexts)
    return new
  }

  private func setInk(_ ink: Ink, resources: RenderResources) {
    self.ink = ink
    switch ink {
    case .solid(let color):
      item.pointee.color = 0xFF00_0000 | color
      fillStorage = nil
    case .gradient(let gradient, let transform, let tint):
      makeFillStorage().setGradient(gradient, fromUnitSquare: transform, tint: tint, on: list.canvas)
    case .picture(let image, let transform, let tint, let filter):
      makeFillStorage().setPicture(
        image, fromPixels: transform, tint: tint, filter: filter, on: list.canvas, from: resources.reductions)
    case .offscreen(let offscreen, _):
      fillStorage = nil
      item.pointee.fill = offscreen.fill
      item.pointee.hasOpaqueFill = false
      item.pointee.isDithered = false
      return
    }
    item.pointee.fill = fillStorage?.fill
    item.pointee.hasOpaqueFill = fillStorage?.isOpaque ?? true
    item.pointee.isDithered = fillStorage?.isDithered ?? false
  }

  private func makeFillStorage() -> FillStorage {
    let made = fillStorage ?? FillStorage()
    fillStorage = made
    return made
  }

  private func visiblePart(of area: TileArea) -> TileArea { item.pointee.group?.pointee.visiblePart(of: area) ?? area }
}
