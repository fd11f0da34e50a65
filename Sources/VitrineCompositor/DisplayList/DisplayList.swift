import VitrineModel
import VitrineRaster

/// A grid of pixels that display lists draw on: the screen, or an offscreen.
final class Canvas {
  let width: Int
  let height: Int
  /// The tiles that have changed since the canvas's owner last cleared this.
  let damage: TileGrid
  /// How many canvases this one is drawn within; 0 for the screen.
  let depth: Int

  init(width: Int, height: Int, depth: Int = 0) {
    (self.width, self.height, self.depth) = (width, height, depth)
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
  let canvas: Canvas
  private let storage = UnsafeMutablePointer<Bins>.allocate(capacity: 1)

  /// Bins make a frame's cost independent of what lies elsewhere. A mask has few items and does better without.
  init(canvas: Canvas, isBinned: Bool) {
    self.canvas = canvas
    let lists = Buffer(repeating: Buffer<Bins.Entry>(), count: isBinned ? canvas.area.runCount : 1)
    storage.initialize(to: Bins(area: isBinned ? canvas.area : nil, lists: lists))
  }

  deinit {
    for index in 0..<storage.pointee.lists.count { storage.pointee.lists[index].release() }
    storage.pointee.lists.release()
    storage.deallocate()
  }

  var bins: UnsafePointer<Bins> { UnsafePointer(storage) }

  /// Refiles an item whose stencil's area has changed. An empty area stands for an item that is not in the list.
  func move(_ item: UnsafeMutablePointer<Item>, from old: TileArea, to new: TileArea) {
    guard old != new else { return }
    guard let binned = storage.pointee.area else {
      return file(item, inBin: 0, wasListed: !old.isEmpty, tiles: new.isEmpty ? 0 : .max)
    }
    old.forEachRun { run in
      let tiles = new.tiles(in: run)
      if tiles != old.tiles(in: run) { file(item, inBin: binned.position(of: run), wasListed: true, tiles: tiles) }
    }
    new.forEachRun { run in
      if old.tiles(in: run) == 0 {
        file(item, inBin: binned.position(of: run), wasListed: false, tiles: new.tiles(in: run))
      }
    }
  }

  private func file(_ item: UnsafeMutablePointer<Item>, inBin bin: Int, wasListed: Bool, tiles: TileSet) {
    let list = storage.pointee.lists.start + bin
    var (low, high) = (0, list.pointee.count)
    // New scenes arrive in painting order, and skip the search.
    if high > 0 && list.pointee[high - 1].item.pointee.order < item.pointee.order { low = high }
    while low < high {
      let middle = (low + high) / 2
      if list.pointee[middle].item.pointee.order < item.pointee.order { low = middle + 1 } else { high = middle }
    }
    switch (wasListed, tiles != 0) {
    case (true, true): list.pointee[low].tiles = tiles
    case (true, false): list.pointee.remove(at: low)
    case (false, true): list.pointee.insert(Bins.Entry(item: item, tiles: tiles), at: low)
    case (false, false): break
    }
  }
}

/// Owns a `GroupEffect`, which never changes: a layer whose opacity changes gets a new group.
final class Group {
  let parent: Group?
  let mask: DisplayList?
  let effect: UnsafePointer<GroupEffect>

  init(parent: Group?, alpha: UInt8, mask: DisplayList?) {
    (self.parent, self.mask) = (parent, mask)
    let storage = UnsafeMutablePointer<GroupEffect>.allocate(capacity: 1)
    let depth = (parent?.effect.pointee.depth ?? 0) + 1
    storage.initialize(to: GroupEffect(parent: parent?.effect, depth: depth, alpha: alpha, mask: mask?.bins))
    effect = UnsafePointer(storage)
  }

  deinit { effect.deallocate() }
}

extension GroupEffect {
  /// The part of `area` that this group's mask, and those around it, may let through.
  ///
  /// It is safe to limit damage by this whether or not the masks have been updated yet: a mask that changes damages
  /// the difference itself.
  func visiblePart(of area: TileArea) -> TileArea {
    var visible = area
    if let entries = mask?.pointee.lists[0], entries.count <= 4 {
      visible = visible.intersection(
        (0..<entries.count).reduce(.empty) { $0.union(entries[$1].item.pointee.stencil.area) })
    }
    return parent?.pointee.visiblePart(of: visible) ?? visible
  }
}
