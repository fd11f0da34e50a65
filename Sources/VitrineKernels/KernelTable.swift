/// The kernels of one instruction set. Always call through a table: a direct call can be inlined into code that is
/// compiled for another.
public final class KernelTable: Sendable {
  public let blend: @Sendable (Blend, Patch) -> Void
  public let copy: @Sendable (_ source: Plane, _ output: Plane, Patch) -> Void
  /// Turns, packs and writes tiles, leaving out whatever lies outside the framebuffer.
  public let store: @Sendable (_ source: Plane, Scanout, Patch) -> Void
  public let shade: @Sendable (GradientField, Destination, Patch) -> Void
  public let sample: @Sendable (Texture, Destination, Patch) -> Void

  /// Composites a source over a backdrop by a blend mode. The output may be either of them.
  public let blendColors: @Sendable (BlendFormula, _ source: Plane, _ backdrop: Plane, _ output: Plane, Patch) -> Void
  /// Changes pixels in place.
  public let recolor: @Sendable (Recoloring, Plane, Patch) -> Void
  /// Moves pixels towards a colour with straight alpha, by as much as `light` falls short of 255, and keeps their alpha.
  public let shadeInside: @Sendable (_ color: UInt32, _ light: CoveragePlane, Plane, Patch) -> Void
  /// Replaces one channel of each pixel.
  public let insert: @Sendable (_ channel: Component, _ source: CoveragePlane, Plane, Patch) -> Void
  /// Writes one byte of each pixel as coverage, or 255 less that byte.
  public let extract: @Sendable (Component, _ isInverted: Bool, _ source: Plane, _ output: CoveragePlane, Patch) -> Void

  public let coverBox: @Sendable (RoundedBox, CoverageTarget, Patch) -> Void
  public let coverWedge: @Sendable (Wedge, CoverageTarget, Patch) -> Void
  /// Raises a block, whose top left pixel is (`x`, `y`), to the capsule's coverage.
  public let coverCapsule: @Sendable (Capsule, ByteBlock, _ x: Int, _ y: Int) -> Void
  /// Adds rows of coverage to a block, with saturation.
  public let addCoverage: @Sendable (_ source: UnsafeRawPointer, _ pitch: Int, ByteBlock) -> Void
  /// Moves one tile of coverage out of rows, which it leaves zero.
  public let takeTile:
    @Sendable (_ source: UnsafeMutableRawPointer, _ pitch: Int, _ output: UnsafeMutableRawPointer) -> Fullness
  /// Sums one tile of `AreaCells`, which it leaves zero, into coverage. `winding` is 16 sums that come from the tile
  /// above and go on to the tile below.
  public let resolve:
    @Sendable (
      _ cells: UnsafeMutableRawPointer, _ winding: UnsafeMutableRawPointer, WindingRule,
      _ output: UnsafeMutableRawPointer
    ) -> ResolvedTile
  /// Filters each column of `source` and writes it as a row of `output`. Both sides are multiples of 16.
  public let filterColumns:
    @Sendable (ColumnFilter, _ source: ByteBlock, _ output: ByteBlock, _ scratch: UnsafeMutableRawPointer) -> Void

  public init(
    blend: @escaping @Sendable (Blend, Patch) -> Void,
    copy: @escaping @Sendable (Plane, Plane, Patch) -> Void,
    store: @escaping @Sendable (Plane, Scanout, Patch) -> Void,
    shade: @escaping @Sendable (GradientField, Destination, Patch) -> Void,
    sample: @escaping @Sendable (Texture, Destination, Patch) -> Void,
    blendColors: @escaping @Sendable (BlendFormula, Plane, Plane, Plane, Patch) -> Void,
    recolor: @escaping @Sendable (Recoloring, Plane, Patch) -> Void,
    shadeInside: @escaping @Sendable (UInt32, CoveragePlane, Plane, Patch) -> Void,
    insert: @escaping @Sendable (Component, CoveragePlane, Plane, Patch) -> Void,
    extract: @escaping @Sendable (Component, Bool, Plane, CoveragePlane, Patch) -> Void,
    coverBox: @escaping @Sendable (RoundedBox, CoverageTarget, Patch) -> Void,
    coverWedge: @escaping @Sendable (Wedge, CoverageTarget, Patch) -> Void,
    coverCapsule: @escaping @Sendable (Capsule, ByteBlock, Int, Int) -> Void,
    addCoverage: @escaping @Sendable (UnsafeRawPointer, Int, ByteBlock) -> Void,
    takeTile: @escaping @Sendable (UnsafeMutableRawPointer, Int, UnsafeMutableRawPointer) -> Fullness,
    resolve:
      @escaping @Sendable (UnsafeMutableRawPointer, UnsafeMutableRawPointer, WindingRule, UnsafeMutableRawPointer) ->
      ResolvedTile,
    filterColumns: @escaping @Sendable (ColumnFilter, ByteBlock, ByteBlock, UnsafeMutableRawPointer) -> Void
  ) {
    self.blend = blend
    self.copy = copy
    self.store = store
    self.shade = shade
    self.sample = sample
    self.blendColors = blendColors
    self.recolor = recolor
    self.shadeInside = shadeInside
    self.insert = insert
    self.extract = extract
    self.coverBox = coverBox
    self.coverWedge = coverWedge
    self.coverCapsule = coverCapsule
    self.addCoverage = addCoverage
    self.takeTile = takeTile
    self.resolve = resolve
    self.filterColumns = filterColumns
  }
}
