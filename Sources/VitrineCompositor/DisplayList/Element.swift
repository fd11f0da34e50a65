import VitrineModel
import VitrineRaster

/// One item of a display list, with the description that it was made from. Comparing descriptions finds both the work
/// to do and the damage.
final class Element {
  let list: DisplayList
  private let item = UnsafeMutablePointer<Item>.allocate(capacity: 1)
  private var figure: Figure?
  private var ink: Ink?
  private var group: Group?
  /// Where the ink is not transparent.
  private var inkArea = TileArea.empty
  private var fillStorage = FillStorage()

  init(in list: DisplayList, order: Int) {
    self.list = list
    item.initialize(to: Item(order: order))
  }

  /// Leaving the list damages what the element covered.
  deinit {
    damage(within: list.canvas.area)
    list.move(item, from: item.pointee.stencil.area, to: .empty)
    item.pointee.stencil.release()
    item.deallocate()
    fillStorage.release()
  }

  /// A new order must keep the list sorted.
  var order: Int {
    get { item.pointee.order }
    set { item.pointee.order = newValue }
  }

  func update(figure: Figure, ink: Ink, alpha: UInt8, group: Group?, tools: Tools) {
    let canvas = list.canvas
    let inkChanged = self.ink != ink
    let lookChanged = inkChanged || item.pointee.alpha != alpha || self.group !== group
    var figureChanged = tools.redoesEverything || self.figure != figure
    guard lookChanged || figureChanged else { return }

    if lookChanged {
      damage(within: canvas.area)
      (item.pointee.alpha, item.pointee.group, self.group) = (alpha, group?.effect, group)
    }
    if inkChanged {
      let area = fillStorage.prepare(ink, for: item, on: canvas, tools: tools)
      figureChanged = figureChanged || area != inkArea
      (self.ink, inkArea) = (ink, area)
    }
    let oldArea = item.pointee.stencil.area
    if figureChanged {
      tools.draw(figure, into: &tools.spareStencil, within: inkArea)
      if !lookChanged && !tools.redoesEverything {
        tools.comparer.forEachDifference(
          between: item.pointee.stencil, and: tools.spareStencil, within: visiblePart(of: canvas.area)
        ) { canvas.damage.insert($1, in: $0) }
      }
      swap(&item.pointee.stencil, &tools.spareStencil)
      list.move(item, from: oldArea, to: item.pointee.stencil.area)
      self.figure = figure
    }
    if inkChanged || item.pointee.stencil.area != oldArea { fillStorage.fit(to: item, kernels: tools.kernels) }
    if lookChanged { damage(within: canvas.area) }
  }

  /// Damages what the element covers within `area`.
  func damage(within area: TileArea) {
    let (visible, damage) = (visiblePart(of: item.pointee.stencil.area.intersection(area)), list.canvas.damage)
    visible.forEachRun { damage.insert(item.pointee.stencil.classes(in: $0).touched & visible.tiles(in: $0), in: $0) }
  }

  private func visiblePart(of area: TileArea) -> TileArea { item.pointee.group?.pointee.visiblePart(of: area) ?? area }
}
