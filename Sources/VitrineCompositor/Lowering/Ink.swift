import VitrineModel
import VitrineRaster

/// What an element is filled with. Transforms lead to canvas pixels. The alpha of a solid colour or of a tint is not
/// here but in the element's own. The large cases are indirect, because every element stores its ink.
enum Ink: Equatable {
  /// A colour as `0xRRGGBB`.
  case solid(UInt32)
  indirect case gradient(Gradient, fromUnitSquare: AffineTransform, tint: Color)
  indirect case picture(Image, fromPixels: AffineTransform, tint: UInt32)
  indirect case offscreen(Offscreen, fromPixels: AffineTransform)
}

/// Turns ink that is not a solid colour into an item's `Fill`, and owns what that points to.
final class FillStorage {
  /// The tiles outside which the fill is transparent.
  private(set) var paintedArea = TileArea.empty
  /// Whether every pixel of the fill has alpha 255.
  private(set) var isOpaque = false

  private let storage = Allocation(Fill.pattern(origin: Buffer<UInt32>().raw, tileStep: 0, rowStep: 0))
  private var table = Buffer<UInt32>()
  private var bands = Buffer<GradientBand>()
  /// A gradient that varies along one axis only. Its colours go in `table`, for as far as the stencil reaches.
  private var uprightGradient: GradientField?
  private var reduction: ReductionCache.Entry?

  /// The fill, which is complete once `fit` has been called.
  var fill: UnsafePointer<Fill> { UnsafePointer(storage.pointer) }

  func setGradient(_ gradient: Gradient, fromUnitSquare transform: AffineTransform, tint: Color, on canvas: TileCanvas)
  {
    let field = GradientField(gradient, fromUnitSquare: transform, tint: tint, on: canvas.bounds, bands: &bands)
    set(field.map { .gradient($0) }, isOpaque: field?.isOpaque ?? false, on: canvas)
    guard let field, field.kind == .linear, field.u.perRow == 0 || field.u.perColumn == 0 else { return }
    uprightGradient = field
    paintedArea = field.paintedPart(of: canvas.area)
  }

  func setPicture(
    _ original: Image, fromPixels transform: AffineTransform, tint: UInt32, on canvas: TileCanvas,
    from reductions: ReductionCache
  ) {
    let scale = Size(
      width: Point(x: transform.a, y: transform.b).length, height: Point(x: transform.c, y: transform.d).length)
    let image = reductions.picture(original, scale: scale, tint: tint, last: &reduction)
    let placed = transform.stretching(image.size, over: Rect(origin: .zero, size: original.size))
    let fill = Fill(image.storage, width: image.width, height: image.height, transform: placed)
    set(fill, isOpaque: image.isOpaque, on: canvas)
  }

  func setOffscreen(_ offscreen: Offscreen, fromPixels transform: AffineTransform, on canvas: TileCanvas) {
    let fill = Fill(
      offscreen.pixels, width: offscreen.canvas.width, height: offscreen.canvas.height, transform: transform)
    set(fill, isOpaque: false, on: canvas)
  }

  /// Completes the fill for a stencil that covers `area`.
  func fit(to area: TileArea, kernels: KernelTable) {
    guard var field = uprightGradient else { return }
    guard field.u.perColumn == 0 else {
      let origin = shadeOneRow(field, columns: area.minColumn..<area.maxColumn, room: 1, kernels: kernels)
      storage.pointer.pointee = .pattern(origin: origin, tileStep: 4 * Tile.side, rowStep: 0)
      return
    }
    // The column is shaded as if it were a row. Each colour is then widened to a vector, from the end so as to work in
    // place.
    field.u.perColumn = field.u.perRow
    field.u.perRow = 0
    _ = shadeOneRow(field, columns: area.minStrip..<area.maxStrip, room: Tile.side, kernels: kernels)
    for row in (0..<area.stripCount * Tile.side).reversed() {
      (table.start + row * Tile.side).update(repeating: table[row], count: Tile.side)
    }
    storage.pointer.pointee = .pattern(
      origin: table.raw - area.minStrip * Tile.pixelBytes, tileStep: 0, rowStep: 4 * Tile.side)
  }

  /// A nil `fill` paints nothing.
  private func set(_ fill: Fill?, isOpaque: Bool, on canvas: TileCanvas) {
    if let fill { storage.pointer.pointee = fill }
    self.isOpaque = isOpaque
    paintedArea = fill == nil ? .empty : canvas.area
    uprightGradient = nil
  }

  /// Fills the start of `table`, which gets `room` words a pixel. Returns where tile column 0 would be.
  private func shadeOneRow(
    _ field: GradientField, columns: Range<Int>, room: Int, kernels: KernelTable
  ) -> UnsafeMutableRawPointer {
    table.reset(count: columns.count * Tile.side * room)
    let origin = table.raw - 4 * Tile.side * columns.lowerBound
    let row = TileArea(minColumn: columns.lowerBound, minStrip: 0, maxColumn: columns.upperBound, maxStrip: 1)
    row.forEachRun {
      kernels.shade(
        field, Destination(Plane(rows: origin + 4 * $0.x, pitch: 0)),
        Patch(x: $0.x, y: 0, tiles: row.tiles(in: $0), rows: 1))
    }
    return origin
  }
}

extension Fill {
  /// A picture's fill, or nil if the transform cannot be undone.
  fileprivate init?(_ pixels: UnsafePointer<UInt32>, width: Int, height: Int, transform: AffineTransform) {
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
