import VitrineModel
import VitrineRaster

/// A grid of tiles that display lists draw on: the screen, or an offscreen.
final class TileCanvas {
  struct Windowed {
    unowned(unsafe) let offscreen: Offscreen
  }

  let width: Int
  let height: Int
  /// The tiles that have changed since the canvas's owner last cleared this.
  let damage: TileGrid
  /// The offscreens that show on this canvas and hold no pixels, in no order. Each takes itself off before it goes.
  private(set) var windowed: [Windowed] = []

  init(width: Int, height: Int) {
    self.width = width
    self.height = height
    damage = TileGrid(area: TileArea(minX: 0, minY: 0, maxX: width, maxY: height))
  }

  var area: TileArea { damage.area }
  var bounds: PixelRect { PixelRect(width: width, height: height) }

  /// Those of `windowed` that may show in `area`.
  func windowed(in area: TileArea) -> [Offscreen] {
    var showing: [Offscreen] = []
    for entry in windowed where !entry.offscreen.shownArea.intersection(area).isEmpty {
      showing.append(entry.offscreen)
    }
    return showing
  }

  func setWindowed(_ offscreen: Offscreen, to isWindowed: Bool) {
    if isWindowed && offscreen.windowedIndex == nil {
      offscreen.windowedIndex = windowed.count
      windowed.append(Windowed(offscreen: offscreen))
    } else if !isWindowed, let index = offscreen.windowedIndex {
      offscreen.windowedIndex = nil
      let last = windowed.removeLast()
      guard index < windowed.count else { return }
      windowed[index] = last
      last.offscreen.windowedIndex = index
    }
  }
}

/// Items in painting order: a canvas's content, or a mask on that canvas. It lasts from frame to frame.
final class DisplayList {
  let canvas: TileCanvas
  private let storage: Allocation<Bins>

  /// Bins make a frame's cost independent of what lies elsewhere. A mask has few items and does better without.
  init(canvas: TileCanvas, isBinned: Bool) {
    self.canvas = canvas
    storage = Allocation(Bins(area: isBinned ? canvas.area : nil))
  }

  var bins: UnsafePointer<Bins> { UnsafePointer(storage.pointer) }

  /// Whether any item touches a tile of `area`.
  func touches(_ area: TileArea) -> Bool {
    var found = false
    area.forEachRun { run in
      let tiles = area.tiles(in: run)
      found =
        found
        || bins.pointee.entries(in: run).contains { $0.item.pointee.stencil.classes(in: run).touched & tiles != 0 }
    }
    return found
  }
}

/// Owns a `GroupEffect`, which never changes: a layer whose opacity changes gets a new group.
final class Group {
  let parent: Group?
  let mask: DisplayList?
  private let storage: Allocation<GroupEffect>

  init(parent: Group?, kind: GroupEffect.Kind, mask: DisplayList?) {
    self.parent = parent
    self.mask = mask
    let depth = (parent?.effect.pointee.depth ?? 0) + 1
    storage = Allocation(GroupEffect(parent: parent?.effect, depth: depth, kind: kind, mask: mask?.bins))
  }

  var effect: UnsafePointer<GroupEffect> { UnsafePointer(storage.pointer) }
}
