import VitrineModel
import VitrineRaster

/// What an element is filled with. Transforms lead to canvas pixels. The alpha of a solid colour or of a tint is not
/// here but in the element's own.
enum Ink: Equatable {
  /// `0xRRGGBB`.
  case solid(UInt32)
  indirect case gradient(Gradient, fromUnitSquare: AffineTransform, tint: Color)
  case picture(Image, fromPixels: AffineTransform, tint: UInt32)
  case offscreen(Offscreen, fromPixels: AffineTransform)
}

/// Turns ink into an item's fill, and owns what the fill points to.
struct FillStorage {
  private var table = Buffer<UInt32>()
  private var bands = Buffer<GradientBand>()
  /// A gradient that varies along one axis only. Its colours go in `table`, for as far as the stencil reaches.
  private var uprightGradient: GradientField?
  private var reduction: ReductionCache.Entry?

  mutating func release() {
    table.release()
    bands.release()
  }

  /// Sets the item's fill, to be completed by `fit`. Returns the area outside which the ink is transparent.
  mutating func prepare(_ ink: Ink, for item: UnsafeMutablePointer<Item>, on canvas: Canvas, tools: Tools) -> TileArea {
    uprightGradient = nil
    var fill: Fill?
    var (isOpaque, area) = (true, canvas.area)
    switch ink {
    case .solid(let color):
      table.reset(repeating: 0xFF00_0000 | color, count: Tile.side)
      fill = .pattern(origin: table.raw, tileStep: 0, rowStep: 0)
    case .gradient(let gradient, let transform, let tint):
      guard let field = GradientField(gradient, fromUnitSquare: transform, tint: tint, on: canvas.bounds, bands: &bands)
      else { break }
      (fill, isOpaque) = (.gradient(field), field.isOpaque)
      if field.kind == .linear && (field.u.perRow == 0 || field.u.perColumn == 0) {
        (uprightGradient, area) = (field, field.paintedPart(of: area))
      }
    case .picture(let original, let transform, let tint):
      let scale = Size(
        width: Point(x: transform.a, y: transform.b).length, height: Point(x: transform.c, y: transform.d).length)
      let image = tools.reductions.picture(original, scale: scale, tint: tint, last: &reduction)
      let placed = transform.stretching(image.size, over: Rect(origin: .zero, size: original.size))
      (fill, isOpaque) = (
        Fill(image.storage, width: image.width, height: image.height, transform: placed), image.isOpaque
      )
    case .offscreen(let offscreen, let transform):
      fill = Fill(
        offscreen.pixels, width: offscreen.canvas.width, height: offscreen.canvas.height, transform: transform)
      isOpaque = false
    }
    guard let fill else { return .empty }
    (item.pointee.fill, item.pointee.hasOpaqueFill) = (fill, isOpaque)
    return area
  }

  /// Completes the fill for the item's present stencil.
  mutating func fit(to item: UnsafeMutablePointer<Item>, kernels: KernelTable) {
    guard var field = uprightGradient else { return }
    let area = item.pointee.stencil.area
    guard field.u.perColumn == 0 else {
      let origin = shadeOneRow(field, columns: area.minColumn..<area.maxColumn, room: 1, kernels: kernels)
      item.pointee.fill = .pattern(origin: origin, tileStep: 4 * Tile.side, rowStep: 0)
      return
    }
    // Shade the column as if it were a row, then widen each colour to a vector, from the end so as to work in place.
    (field.u.perColumn, field.u.perRow) = (field.u.perRow, 0)
    _ = shadeOneRow(field, columns: area.minStrip..<area.maxStrip, room: Tile.side, kernels: kernels)
    for row in (0..<area.stripCount * Tile.side).reversed() {
      (table.start + row * Tile.side).update(repeating: table[row], count: Tile.side)
    }
    item.pointee.fill = .pattern(
      origin: table.raw - area.minStrip * Tile.pixelBytes, tileStep: 0, rowStep: 4 * Tile.side)
  }

  /// Fills the start of `table`, which gets `room` words a pixel. Returns where tile column 0 would be.
  private mutating func shadeOneRow(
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
  /// Nil if the transform cannot be undone.
  fileprivate init?(_ pixels: UnsafePointer<UInt32>, width: Int, height: Int, transform: AffineTransform) {
    let near = FixedPoint(Point.zero.applying(transform))
    let far = FixedPoint(Point(x: Double(width), y: Double(height)).applying(transform))
    if transform.b == 0 && transform.c == 0 && (near.x | near.y) & 255 == 0
      && far == FixedPoint(x: near.x + width << 8, y: near.y + height << 8)
    {
      self = .pixels(pixels, x: near.x >> 8, y: near.y >> 8, width: width, height: height)
      return
    }
    guard let inverse = transform.inverted() else { return nil }
    let (u, v) = Ramp.pair(inverse.moved(x: -0.5, y: -0.5), bits: 16)
    self = .texture(Texture(pixels: pixels, width: width, height: height, u: u, v: v))
  }
}
