// Paints a canvas that may show offscreens which hold no pixels. Each of those first paints the window that the canvas
// needs. Where the windows together would pass the budget, the canvas is painted half by half.

import VitrineRaster

extension RenderResources {
  /// How many nested canvases may be divided. Halves share their margins, so dividing at every depth could double the
  /// work at each.
  private static var divisionLimit: Int { 3 }

  /// Paints some of the screen's tiles. `background` is premultiplied.
  func paint(_ list: DisplayList, tiles: TileGrid, background: UInt32, into scanout: Scanout) {
    let job = PainterTeam.Job(list: list, tiles: tiles, background: background, scanout: scanout)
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
    guard !area.isEmpty else { return }
    if divisionsLeft > 0, let halves = halves(of: area, on: canvas) {
      paint(job, within: halves.0, divisionsLeft: divisionsLeft, isPart: true)
      return paint(job, within: halves.1, divisionsLeft: divisionsLeft, isPart: true)
    }
    // Offscreens with windows inside them go first, so that fewer windows are held while those are open.
    for hasWindowsInside in [true, false] {
      for entry in canvas.windowed where entry.offscreen.canvas.windowed.isEmpty != hasWindowsInside {
        entry.offscreen.openWindow(for: area, divisionsLeft: divisionsLeft - (isPart ? 1 : 0), resources: self)
      }
    }
    painters.paint(job, within: area)
    for entry in canvas.windowed { entry.offscreen.closeWindow(kernels: kernels) }
  }

  /// The two halves of `area`, if its windows pass the budget and those of a half are well below them.
  private func halves(of area: TileArea, on canvas: TileCanvas) -> (TileArea, TileArea)? {
    /// The largest window does not count. One offscreen needs no dividing, as its size has a limit.
    func bytes(for area: TileArea) -> Int {
      var total = 0
      var largest = 0
      for entry in canvas.windowed {
        let bytes = entry.offscreen.windowBytes(for: area)
        total += bytes
        largest = max(largest, bytes)
      }
      return total - largest
    }
    let whole = bytes(for: area)
    guard whole > offscreens.workingBytes, area.tileCount > 1 else { return nil }
    var first = area
    var second = area
    if area.columnCount > area.stripCount {
      first.maxColumn = area.minColumn + area.columnCount / 2
      second.minColumn = first.maxColumn
    } else {
      first.maxStrip = area.minStrip + area.stripCount / 2
      second.minStrip = first.maxStrip
    }
    return min(bytes(for: first), bytes(for: second)) < whole - whole / 8 ? (first, second) : nil
  }
}
