import VitrineModel
import VitrineRaster

/// Layers flattened into pixels of their own, for `shouldRasterize` and for shadows cast by content. It is kept up to
/// date by its own damage, just as the screen is.
final class Offscreen: Equatable {
  let list: DisplayList
  private var storage = Buffer<UInt32>()
  /// The blurred alpha of the pixels as they are now, if it has been asked for.
  private var shadow: (blur: Blur, map: AlphaMap)?

  private init(width: Int, height: Int, depth: Int) {
    list = DisplayList(canvas: TileCanvas(width: width, height: height, depth: depth), isBinned: true)
    storage.reset(count: width * height)
    canvas.damage.insertAll()
  }

  /// `existing`, or a new offscreen if that is not the size for `region`. Sides are rounded up to whole tiles.
  static func fitting(_ region: PixelRect, within outer: TileCanvas, existing: Offscreen?) -> Offscreen {
    let width = Tile.roundedUp(region.width)
    let height = Tile.roundedUp(region.height)
    let depth = outer.depth + 1
    if let existing, case let old = existing.canvas, (old.width, old.height, old.depth) == (width, height, depth) {
      return existing
    }
    return Offscreen(width: width, height: height, depth: depth)
  }

  var canvas: TileCanvas { list.canvas }
  var pixels: UnsafePointer<UInt32> { UnsafePointer(storage.start) }

  /// Repaints what has changed, and returns a rectangle around it.
  func repaint(resources: RenderResources) -> PixelRect? {
    let damage = canvas.damage
    if resources.redoesEverything { damage.insertAll() }
    guard let changed = damage.rectangles(limit: 1).first else { return nil }
    let target = Scanout(pixels: storage.raw, pitch: 4 * canvas.width, width: canvas.width, height: canvas.height)
    resources.painters.paint(list, tiles: damage, background: 0, into: target)
    damage.removeAll()
    shadow = nil
    return changed
  }

  /// The blurred alpha, which starts `blur.reach` pixels above and to the left of the offscreen.
  func shadowMap(blur: Blur, kernels: KernelTable) -> AlphaMap {
    if let shadow, shadow.blur == blur { return shadow.map }
    let reach = blur.reach
    let map = AlphaMap(width: canvas.width + 2 * reach, height: canvas.height + 2 * reach)
    canvas.area.forEachRun { run in
      var output = map.plane(of: run)
      output.base += reach * output.rowStep + reach
      let source = Plane(rows: storage.start + run.y * canvas.width + run.x, pitch: 4 * canvas.width)
      kernels.extractAlpha(source, output, Patch(x: run.x, y: run.y, tiles: canvas.area.tiles(in: run)))
    }
    blur.apply(to: map, kernels: kernels)
    shadow = (blur, map)
    return map
  }

  static func == (a: Offscreen, b: Offscreen) -> Bool { a === b }
}
