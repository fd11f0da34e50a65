// Paints a canvas that may show offscreens which hold no pixels. Each of those first paints the window that the canvas
// needs. Where the windows together would pass the budget, the canvas is painted half by half.

import VitrineModel
import VitrineRaster

extension RenderResources {
  /// How many nested canvases may be divided. Halves share their margins, so dividing at every depth could double the
  /// work at each.
  private static var divisionLimit: Int { 3 }

  /// Paints some of the screen's tiles. `background` is premultiplied.
  func paint(_ list: DisplayList, tiles: TileGrid, background: UInt32, into scanout: Scanout, format: PixelFormat) {
    let job = PainterTeam.Job(list: list, tiles: tiles, background: background, scanout: scanout, format: format)
    paint(job, within: tiles.strips, divisionsLeft: Self.divisionLimit)
  }

  /// Paints an offscreen's `tiles`, or without those all of `map`.
  func paint(_ list: DisplayList, tiles: TileGrid?, into map: PixelMap, divisionsLeft: Int = divisionLimit) {
    let scanout = Scanout(
      pixels: map.origin, pitch: 4 * map.width, width: list.canvas.width, height: list.canvas.height)
    let job = PainterTeam.Job(list: list, tiles: tiles, background: 0, scanout: scanout)
    paint(job, within: tiles?.strips ?? map.area, divisionsLeft: divisionsLeft)
  }

  /// Paints part of an offscreen into a new map.
  func render(_ list: DisplayList, within area: TileArea, divisionsLeft: Int) -> PixelMap {
    let map = PixelMap(area: area)
    paint(list, tiles: nil, into: map, divisionsLeft: divisionsLeft)
    return map
  }

  private func paint(_ job: PainterTeam.Job, within bounds: TileArea, divisionsLeft: Int, isPart: Bool = false) {
    let canvas = job.list.canvas
    guard !canvas.windowed.isEmpty else { return painters.paint(job, within: bounds) }
    let area = job.tiles?.bounds(within: bounds) ?? bounds
    let showing = canvas.windowed(in: area)
    if divisionsLeft > 0, let halves = halves(of: area, showing: showing) {
      paint(job, within: halves.0, divisionsLeft: divisionsLeft, isPart: true)
      return paint(job, within: halves.1, divisionsLeft: divisionsLeft, isPart: true)
    }
    // Offscreens with windows inside them go first, so that fewer windows are held while those are open.
    let nested = showing.map { !$0.canvas.windowed.isEmpty }
    for isNested in [true, false] {
      for index in showing.indices where nested[index] == isNested {
        showing[index].openWindow(for: area, divisionsLeft: divisionsLeft - (isPart ? 1 : 0), resources: self)
      }
    }
    painters.paint(job, within: area)
    for offscreen in showing { offscreen.closeWindow(kernels: kernels) }
  }

  /// The two halves of `area`, if its windows pass the budget and those of a half are well below them.
  private func halves(of area: TileArea, showing: [Offscreen]) -> (TileArea, TileArea)? {
    /// The largest window does not count. One offscreen needs no dividing, as its size has a limit.
    func bytes(for area: TileArea) -> Int {
      var total = 0
      var largest = 0
      for offscreen in showing {
        let bytes = offscreen.windowBytes(for: area)
        total += bytes
        largest = max(largest, bytes)
      }
      return total - largest
    }
    let whole = bytes(for: area)
    guard whole > offscreens.workingBytes, area.tileCount > 1 else { return nil }
    let (first, second) = area.halves(isSideBySide: area.columnCount > area.stripCount)
    return min(bytes(for: first), bytes(for: second)) < whole - whole / 8 ? (first, second) : nil
  }
}

extension TileArea {
  fileprivate func halves(isSideBySide: Bool) -> (TileArea, TileArea) {
    var first = self
    var second = self
    if isSideBySide {
      first.maxColumn = minColumn + columnCount / 2
      second.minColumn = first.maxColumn
    } else {
      first.maxStrip = minStrip + stripCount / 2
      second.minStrip = first.maxStrip
    }
    return (first, second)
  }
}
