import VitrineModel
import VitrineRaster

/// One compositor's rasterisers, scratch and caches. No pixel depends on what they hold.
final class RenderResources {
  let kernels: KernelTable
  let filler: PolygonFiller
  let stamper: Stamper
  let comparer: StencilComparer
  let painters: PainterTeam
  let offscreens: OffscreenBudget
  let movingTexts: MovingText.Budget
  var seamFinder = SeamFinder()
  let glyphs = GlyphCache()
  let shadows = ShadowCache()
  let reductions = ReductionCache()
  let feeds = PictureFeeds()
  /// An element builds its next stencil here, compares it with the last, and then swaps the two.
  /// Most scenes never need its scratch.
  private(set) lazy var underlay = Underlay(kernels: kernels)
  var spareStencil = Stencil()
  /// A benchmark sets this for one update, to rasterise even what has not changed.
  var redoesEverything = false

  init(kernels: KernelTable, screenPixelCount: Int) {
    self.kernels = kernels
    offscreens = OffscreenBudget(screenPixelCount: screenPixelCount)
    movingTexts = MovingText.Budget(bytes: max(4 * screenPixelCount, 1 << 20))
    filler = PolygonFiller(kernels: kernels)
    stamper = Stamper(kernels: kernels)
    comparer = StencilComparer(kernels: kernels)
    painters = PainterTeam(kernels: kernels)
  }
}
