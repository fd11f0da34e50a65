import VitrineModel
import VitrineRaster

/// A grid of tiles that display lists draw on: the screen, or an offscreen.
final class TileCanvas {
  let width: Int
  let height: Int
  /// The tiles that have changed since the canvas's owner last cleared this.
  let damage: TileGrid
  /// How many canvases this one is drawn within; 0 for the screen.
  let depth: Int

  init(width: Int, height: Int, depth: Int = 0) {
    self.width = width
    self.height = height
    self.depth = depth
    damage = TileGrid(area: TileArea(minX: 0, minY: 0, maxX: width, maxY: height))
  }

  /// Whether its offscreens may be larger than it is. If that went on at every depth, memory would grow far faster than
  /// the tree.
  var mayBeOutgrown: Bool { depth < 2 }
  var area: TileArea { damage.area }
  var bounds: PixelRect { PixelRect(width: width, height: height) }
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
}

/// Owns a `GroupEffect`, which never changes: a layer whose opacity changes gets a new group.
final class Group {
  let parent: Group?
  let mask: DisplayList?
  private let storage: Allocation<GroupEffect>

  init(parent: Group?, alpha: UInt8, mask: DisplayList?) {
    self.parent = parent
    self.mask = mask
    let depth = (parent?.effect.pointee.depth ?? 0) + 1
    storage = Allocation(GroupEffect(parent: parent?.effect, depth: depth, alpha: alpha, mask: mask?.bins))
  }

  var effect: UnsafePointer<GroupEffect> { UnsafePointer(storage.pointer) }
}
