import VitrineRaster

/// A display list's items, filed by the runs that they may touch. Painting a run then looks at nothing that lies
/// elsewhere.
struct Bins: ~Copyable {
  struct Entry: BitwiseCopyable {
    var item: UnsafeMutablePointer<Item>
    /// This holds every tile of the run that the item touches.
    var tiles: TileSet
  }

  /// The runs that have a bin each; nil if one bin serves all.
  private let area: TileArea?
  /// Each bin is in painting order.
  private let bins: UnsafeMutablePointer<Buffer<Entry>>

  init(area: TileArea?) {
    self.area = area
    let count = area?.runCount ?? 1
    bins = .allocate(capacity: count)
    for index in 0..<count { (bins + index).initialize(to: Buffer()) }
  }

  deinit {
    bins.deinitialize(count: area?.runCount ?? 1)
    bins.deallocate()
  }

  /// The items that may touch a run, from back to front. They are valid until an item moves.
  @inline(__always) func entries(in run: Run) -> UnsafeBufferPointer<Entry> {
    bins[area?.position(of: run) ?? 0].view
  }

  /// Refiles an item whose stencil's area has changed. An empty area stands for an item that is not in the list.
  func move(_ item: UnsafeMutablePointer<Item>, from old: TileArea, to new: TileArea) {
    guard old != new else { return }
    guard let area else { return file(item, in: &bins[0], wasListed: !old.isEmpty, tiles: new.isEmpty ? 0 : .max) }
    old.forEachRun { run in
      let tiles = new.tiles(in: run)
      if tiles != old.tiles(in: run) { file(item, in: &bins[area.position(of: run)], wasListed: true, tiles: tiles) }
    }
    new.forEachRun { run in
      if old.tiles(in: run) == 0 {
        file(item, in: &bins[area.position(of: run)], wasListed: false, tiles: new.tiles(in: run))
      }
    }
  }

  private func file(_ item: UnsafeMutablePointer<Item>, in bin: inout Buffer<Entry>, wasListed: Bool, tiles: TileSet) {
    var low = 0
    var high = bin.count
    // New scenes arrive in painting order, and skip the search.
    if high > 0 && bin[high - 1].item.pointee.order < item.pointee.order { low = high }
    while low < high {
      let middle = (low + high) / 2
      if bin[middle].item.pointee.order < item.pointee.order { low = middle + 1 } else { high = middle }
    }
    switch (wasListed, tiles != 0) {
    case (true, true): bin[low].tiles = tiles
    case (true, false): bin.remove(at: low)
    case (false, true): bin.insert(Entry(item: item, tiles: tiles), at: low)
    case (false, false): break
    }
  }
}
