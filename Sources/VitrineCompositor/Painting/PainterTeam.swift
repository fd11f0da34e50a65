import Synchronization
import VitrineModel
import VitrineRaster

/// Threads that a compositor can borrow for a large repaint.
public protocol WorkerPool: AnyObject {
  /// How many threads can work at once, the caller's included.
  var threadCount: Int { get }

  /// Calls `job` on the calling thread with 0, and on other threads with different numbers below `threadCount`. Returns
  /// when every call has. The calls share out the work among themselves, so a thread that is slow to wake may be left
  /// out.
  func run(_ job: (_ thread: Int) -> Void)
}

/// Paints a canvas's damaged tiles, on several threads where that pays. Runs are independent, so the bytes are the
/// same.
final class PainterTeam {
  struct Job {
    var list: DisplayList
    /// This is nil for every tile.
    var tiles: TileGrid?
    /// The colour is premultiplied.
    var background: UInt32
    var scanout: Scanout
    var format = PixelFormat.xrgb8888
  }

  /// Fewer tiles than this, half a million pixels, take about as long to paint as a thread takes to wake.
  private static var sharedTileCount: Int { 2048 }

  var pool: (any WorkerPool)?
  private let kernels: KernelTable
  private var painters: [Painter]

  init(kernels: KernelTable) {
    self.kernels = kernels
    painters = [Painter(kernels: kernels)]
  }

  func paint(_ job: Job, within area: TileArea) {
    let bins = job.list.bins
    func paint(_ area: TileArea, with painter: Painter) {
      area.forEachRun { run in
        let tiles = (job.tiles?[run] ?? .max) & area.tiles(in: run)
        if tiles != 0 {
          painter.paint(bins, in: run, tiles: tiles, background: job.background, into: job.scanout, format: job.format)
        }
      }
    }
    // Two runs of a turned screen may share a byte of single bits.
    guard let pool, job.format.bitLayout == nil, pool.threadCount > 1,
      min(area.tileCount, job.tiles?.tileCount ?? .max) >= Self.sharedTileCount
    else {
      return paint(area, with: painters[0])
    }
    while painters.count < pool.threadCount { painters.append(Painter(kernels: kernels)) }
    let nextStrip = Atomic(area.minStrip)
    let painters = painters
    pool.run { thread in
      var part = area
      while true {
        part.minStrip = nextStrip.add(2, ordering: .relaxed).oldValue
        guard part.minStrip < area.maxStrip else { return }
        part.maxStrip = min(part.minStrip + 2, area.maxStrip)
        paint(part, with: painters[thread])
      }
    }
  }
}
