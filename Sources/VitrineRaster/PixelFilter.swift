/// A change to a picture's pixels, in the picture's own axes.
///
/// A pixel's result depends only on those within `reach` of it. So part of a picture, filtered with that margin around
/// it, has the same bytes as the whole would.
public enum PixelFilter: Equatable {
  /// The same is done to each channel, along the rows and down the columns.
  case separable(across: ColumnFilter, down: ColumnFilter)
  /// The numbers are as `Recoloring.Rule` describes them.
  case recolor(Recoloring.Rule, numbers: [Int32])
  /// `color` has straight alpha, and the offset is in whole pixels.
  case innerShadow(color: UInt32, x: Int, y: Int, across: ColumnFilter, down: ColumnFilter)

  /// How far away, in pixels, the inputs to one pixel may lie.
  public var reach: (x: Int, y: Int) {
    switch self {
    case .separable(let across, let down): (across.reach, down.reach)
    case .recolor: (0, 0)
    case .innerShadow(_, let x, let y, let across, let down): (across.reach + abs(x), down.reach + abs(y))
    }
  }

  /// Filters a picture in place. It is cut off at its edges, so that pixels within `reach` of those are right only
  /// if the content keeps that far inside.
  public func apply(to picture: PixelMap, kernels: KernelTable) {
    switch self {
    case .separable(let across, let down):
      let bytes = AlphaMap(width: picture.width, height: picture.height)
      var separable = SeparableFilter(across: across, down: down)
      for channel in [Component.blue, .green, .red, .alpha] {
        picture.extract(channel, into: bytes, kernels: kernels)
        separable.apply(to: bytes.block, kernels: kernels)
        picture.forEachRun { kernels.insert(channel, picture.plane(of: $0, in: bytes), $1, $2) }
      }
    case .recolor(let rule, let numbers):
      var table: [Int32] = [0]
      for alpha in 1..<Int32(256) { table.append(((255 << 15) + alpha - 1) / alpha) }
      (table + numbers).withUnsafeBufferPointer { table in
        guard let first = table.baseAddress else { return }
        let job = Recoloring(rule: rule, numbers: first + 256, reciprocals: first)
        picture.forEachRun { kernels.recolor(job, $1, $2) }
      }
    case .innerShadow(let color, let x, let y, let across, let down):
      // The alpha is written to one side of a larger map and read from the other, which moves it by the offset.
      let light = AlphaMap(width: picture.width + abs(x), height: picture.height + abs(y))
      picture.extract(.alpha, into: light, x: max(x, 0), y: max(y, 0), kernels: kernels)
      var block = light.block
      block.base += max(y, 0) * block.pitch + max(x, 0)
      block.width = picture.width
      block.height = picture.height
      var separable = SeparableFilter(across: across, down: down)
      separable.apply(to: block, kernels: kernels)
      picture.forEachRun {
        kernels.shadeInside(color, picture.plane(of: $0, in: light, x: max(-x, 0), y: max(-y, 0)), $1, $2)
      }
    }
  }
}

extension ColumnFilter {
  /// How many pixels the filter reads on each side.
  var reach: Int {
    guard case .blur(let box) = self else { return margin }
    return 3 * (box.endWeight > 0 ? box.radius + 1 : box.radius)
  }
}

/// Filters blocks of bytes both ways, with memory that lasts from one block to the next.
struct SeparableFilter: ~Copyable {
  private let across: ColumnFilter
  private let down: ColumnFilter
  private var turned = Buffer<UInt8>()
  private var scratch = Buffer<UInt8>()

  init(across: ColumnFilter, down: ColumnFilter) {
    self.across = across
    self.down = down
  }

  mutating func apply(to rows: ByteBlock, kernels: KernelTable) {
    guard across.reach + down.reach > 0 else { return }
    // An odd number of cache lines in a row keeps a column's bytes from falling in a few of the cache's sets.
    let pitch = (rows.height + 63) & ~63 | 64
    turned.reset(count: rows.width * pitch)
    scratch.reset(count: max(down.scratchBytes(height: rows.height), across.scratchBytes(height: rows.width)))
    let columns = ByteBlock(base: turned.raw, pitch: pitch, width: rows.height, height: rows.width)
    kernels.filterColumns(down, rows, columns, scratch.raw)
    kernels.filterColumns(across, columns, rows, scratch.raw)
  }
}
