import VitrineModel
import VitrineRaster

/// What an element is filled with. Transforms lead to canvas pixels. The alpha of a solid colour or of a picture's
/// tint is not here but in the element's own. The large cases are indirect, because every element stores its ink.
enum Ink: Equatable {
  /// A colour as `0xRRGGBB`.
  case solid(UInt32)
  indirect case gradient(Gradient, fromUnitSquare: AffineTransform, tint: Color)
  indirect case picture(Image, fromPixels: AffineTransform, tint: UInt32, ContentsFilter)
  indirect case offscreen(Offscreen, fromPixels: AffineTransform)
}

extension Ink {
  /// Where on the canvas this differs from `old`, if they are two frames in the same place. Otherwise it is nil.
  func differences(from old: Ink?) -> [PixelRect]? {
    guard case .picture(let image, let transform, let tint, let filter) = self, let digests = image.digests,
      case .picture(let oldImage, transform, tint, filter) = old, let oldDigests = oldImage.digests
    else { return nil }
    let isCopied =
      transform == AffineTransform.identity.translatedBy(x: transform.tx.rounded(), y: transform.ty.rounded())
    // Sampling spreads a texel to its neighbours, and the outermost ones to the whole of the pixels along the edge.
    let (texels, pixels) = isCopied ? (0, 0) : (3, 1)
    return digests.differences(from: oldDigests)?.map {
      PixelRect(enclosing: $0.outset(by: texels).rect.applying(transform)).outset(by: pixels)
    }
  }
}

/// Turns ink that is not a solid colour into an item's `Fill`, and owns what that points to.
final class FillStorage {
  /// The tiles outside which the fill is transparent.
  private(set) var paintedArea = TileArea.empty
  /// Whether every pixel of the fill has alpha 255.
  private(set) var isOpaque = false
  private(set) var isDithered = false

  private let storage = Allocation(Fill.pattern(Plane(tiles: Buffer<UInt32>().raw), stripStep: 0))
  private var table = Buffer<UInt32>()
  private var bands = Buffer<GradientBand>()
  /// A gradient that varies along one axis only. Its colours go in `table`, for as far as the stencil reaches.
  private var uprightGradient: GradientField?
  private var reduction: ReductionCache.Entry?

  /// The fill, which is complete once `fit` has been called.
  var fill: UnsafePointer<Fill> { UnsafePointer(storage.pointer) }

  func setGradient(_ gradient: Gradient, fromUnitSquare transform: AffineTransform, tint: Color, on canvas: TileCanvas)
  {
    let lowered = LoweredGradient(gradient, fromUnitSquare: transform, tint: tint, on: canvas, bands: &bands)
    set(lowered.map { .gradient($0.field) }, isOpaque: lowered?.field.alpha == .opaque, on: canvas)
    isDithered = lowered?.field.isDithered == true
    guard let lowered, lowered.field.isUpright else { return }
    uprightGradient = lowered.field
    paintedArea = lowered.paintedArea
  }

  func setPicture(
    _ original: Image, fromPixels transform: AffineTransform, tint: UInt32, filter: ContentsFilter,
    on canvas: TileCanvas,
    from reductions: ReductionCache
  ) {
    let image = reductions.picture(original, under: transform, tint: tint, last: &reduction)
    let placed = transform.stretching(image.size, over: Rect(origin: .zero, size: original.size))
    var fill = Fill(image.storage, width: image.width, height: image.height, transform: placed)
    if filter == .nearest, case .texture(let texture) = fill { fill = .blocks(texture) }
    set(fill, isOpaque: image.isOpaque, on: canvas)
  }

  /// Completes the fill for a stencil that covers `area`.
  func fit(to area: TileArea, kernels: KernelTable) {
    guard let field = uprightGradient else { return }
    storage.pointer.pointee =
      field.u.perColumn == 0
      ? shadeOneColumn(of: field, in: area, kernels: kernels) : shadeOneStrip(of: field, in: area, kernels: kernels)
  }

  /// A nil `fill` paints nothing.
  private func set(_ fill: Fill?, isOpaque: Bool, on canvas: TileCanvas) {
    if let fill { storage.pointer.pointee = fill }
    self.isOpaque = isOpaque
    isDithered = false
    paintedArea = fill == nil ? .empty : canvas.area
    uprightGradient = nil
  }

  /// Fills `table` with one tile for each strip. The dither is the same in every tile, so it costs nothing later.
  private func shadeOneColumn(of field: GradientField, in area: TileArea, kernels: KernelTable) -> Fill {
    table.reset(count: area.stripCount * Tile.side * Tile.side)
    let origin = table.raw - area.minStrip * Tile.pixelBytes
    for strip in area.minStrip..<area.maxStrip {
      let tile = Plane(tiles: origin + strip * Tile.pixelBytes)
      kernels.shade(field, Destination(tile), Patch(x: 0, y: strip * Tile.side, tiles: 1))
    }
    return .pattern(Plane(base: origin, tileStep: 0, rowStep: 4 * Tile.side), stripStep: Tile.pixelBytes)
  }

  /// Fills `table` with one tile for each column, or with one row of it if there is no dither.
  private func shadeOneStrip(of field: GradientField, in area: TileArea, kernels: KernelTable) -> Fill {
    let rows = field.isDithered ? Tile.side : 1
    table.reset(count: area.columnCount * Tile.side * rows)
    let tileStep = 4 * Tile.side * rows
    let pattern = Plane(
      base: table.raw - area.minColumn * tileStep, tileStep: tileStep, rowStep: field.isDithered ? 4 * Tile.side : 0)
    let strip = TileArea(minColumn: area.minColumn, minStrip: 0, maxColumn: area.maxColumn, maxStrip: 1)
    strip.forEachRun { run in
      var output = pattern
      output.base += run.index * Tile.perRun * tileStep
      kernels.shade(field, Destination(output), Patch(x: run.x, y: 0, tiles: strip.tiles(in: run), rows: rows))
    }
    return .pattern(pattern, stripStep: 0)
  }
}

extension Fill {
  /// A picture's fill, or nil if the transform cannot be undone.
  init?(_ pixels: UnsafePointer<UInt32>, width: Int, height: Int, transform: AffineTransform) {
    let near = FixedPoint(Point.zero.applying(transform))
    let far = FixedPoint(Point(x: Double(width), y: Double(height)).applying(transform))
    let startsOnWholePixel = near.x % 256 == 0 && near.y % 256 == 0
    let isUnscaled = far == FixedPoint(x: near.x + 256 * width, y: near.y + 256 * height)
    if transform.b == 0 && transform.c == 0 && startsOnWholePixel && isUnscaled {
      self = .pixels(pixels, x: near.x / 256, y: near.y / 256, width: width, height: height)
      return
    }
    guard let inverse = transform.inverted() else { return nil }
    let (u, v) = Ramp.pair(inverse.moved(x: -0.5, y: -0.5), bits: 16)
    self = .texture(Texture(pixels: pixels, width: width, height: height, u: u, v: v))
  }
}
