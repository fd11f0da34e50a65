import VitrineModel
import VitrineRaster

/// Layers flattened into pixels of their own, which an element on another canvas shows.
///
/// While the budget has room it is *kept*: it holds all its pixels, and repaints them by its own damage, just as the
/// screen does. Otherwise it holds none, and paints a *window* each time that part of the other canvas is painted.
final class Offscreen: Equatable {
  let list: DisplayList
  /// Where the finished pixels are drawn.
  private(set) var outside: DrawingContext
  /// The transform from the offscreen's pixels to those of `outside`.
  private(set) var placement = AffineTransform.identity
  /// The element that shows the shadow. Lowering sets this whenever it may have changed.
  unowned(unsafe) var shadowElement: Element?
  /// The tiles of the outer canvas in which the pixels or the shadow may show. Lowering sets this too.
  var shownArea = TileArea.empty
  /// The place in the outer canvas's `windowed`, while it is listed there.
  var windowedIndex: Int?

  private let budget: OffscreenBudget
  private var claimedBytes = 0
  private var filters: [PixelFilter] = []
  private var shadow: ShadowGeometry?
  /// All the pixels, or the present window.
  private var pixels: PixelMap?
  /// The blurred alpha of all the pixels as they are now, if it has been asked for. Otherwise it is a placeholder.
  private var shadowMap: AlphaMap?
  private var shadowWindow: AlphaMap?
  private let fillStorage: Allocation<Fill>
  private let clearRow = Buffer<UInt32>(repeating: 0, count: Tile.side)

  init(_ region: OffscreenRegion, in context: DrawingContext, budget: OffscreenBudget) {
    list = DisplayList(canvas: TileCanvas(width: region.width, height: region.height), isBinned: true)
    outside = context
    self.budget = budget
    fillStorage = Allocation(.pattern(Plane(base: clearRow.raw, tileStep: 0, rowStep: 0), stripStep: 0))
    canvas.damage.insertAll()
  }

  deinit { retire() }

  var canvas: TileCanvas { list.canvas }
  var isKept: Bool { claimedBytes > 0 }
  /// The fill for the element that shows the offscreen. It follows the pixels as they come and go.
  var fill: UnsafePointer<Fill> { UnsafePointer(fillStorage.pointer) }

  static func == (a: Offscreen, b: Offscreen) -> Bool { a === b }

  // MARK: Lowering

  func fits(_ region: OffscreenRegion, on outer: TileCanvas) -> Bool {
    canvas.width == region.width && canvas.height == region.height && outside.list.canvas === outer
  }

  /// Gives back the offscreen's memory, so that its successor can have that.
  func retire() {
    claimedBytes = budget.exchange(claimedBytes, for: 0)
    show(nil)
    shadowMap = nil
    outside.list.canvas.setWindowed(self, to: false)
  }

  /// Takes a region that `fits`, before its content is lowered. Outer offscreens are thus the first to be kept.
  func open(_ region: OffscreenRegion, in context: DrawingContext) {
    outside = context
    placement = region.placement
    if filters != region.filters { canvas.damage.insertAll() }
    if shadow?.blur != region.shadow?.blur { shadowMap = nil }
    filters = region.filters
    shadow = region.shadow
    let wasKept = isKept
    let shadowBytes = shadow.map { (canvas.width + 2 * $0.blur.reach) * (canvas.height + 2 * $0.blur.reach) } ?? 0
    claimedBytes = budget.exchange(claimedBytes, for: canvas.area.tileCount * Tile.pixelBytes + shadowBytes)
    if isKept != wasKept { canvas.damage.insertAll() }
    outside.list.canvas.setWindowed(self, to: !isKept)
    show(isKept ? pixels ?? PixelMap(area: canvas.area) : nil)
  }

  /// Takes in the content's damage, and returns the tiles whose pixels have changed.
  func update(resources: RenderResources) -> TileArea {
    let damage = canvas.damage
    if resources.redoesEverything { damage.insertAll() }
    let changed = withinReach(of: damage.bounds(within: canvas.area))
    guard !changed.isEmpty else { return changed }
    if let pixels {
      if filters.isEmpty {
        resources.paint(list, tiles: damage, into: pixels)
      } else if changed == canvas.area {
        render(into: pixels, resources: resources)
      } else {
        let part = PixelMap(area: withinReach(of: changed))
        render(into: part, resources: resources)
        pixels.copy(changed, from: part, kernels: resources.kernels)
      }
    }
    damage.removeAll()
    shadowMap = nil
    return changed
  }

  /// The shadow in its place on the outer canvas.
  func shadowSprite(kernels: KernelTable) -> Sprite? {
    guard let shadow else { return nil }
    let reach = shadow.blur.reach
    let map =
      shadowMap ?? pixels?.blurredAlpha(shadow.blur, kernels: kernels)
      ?? AlphaMap(width: canvas.width + 2 * reach, height: canvas.height + 2 * reach, isPlaceholder: true)
    shadowMap = map
    let corner = Point.zero.applying(placement) + shadow.offset
    return Sprite(map: map, x: corner.x.fixed(bits: 0) - reach, y: corner.y.fixed(bits: 0) - reach)
  }

  // MARK: Windows

  /// The memory that `openWindow` would hold.
  func windowBytes(for outer: TileArea) -> Int {
    pictureWindow(for: outer).tileCount * Tile.pixelBytes + shadedPart(of: outer).tileCount * Tile.coverageBytes
  }

  /// Paints what some tiles of the outer canvas need, and holds it until `closeWindow`.
  func openWindow(for outer: TileArea, divisionsLeft: Int, resources: RenderResources) {
    let picture = pictureWindow(for: outer)
    let shaded = shadedPart(of: outer)
    var needed = withinReach(of: picture)
    let sprite = shaded.isEmpty ? nil : shadowSprite(kernels: resources.kernels)
    if let sprite, let reach = shadow?.blur.reach {
      let casting = shaded.pixels.offsetBy(dx: -sprite.x - reach, dy: -sprite.y - reach).outset(by: reach)
      needed = needed.union(casting.tiles.intersection(canvas.area))
    }
    guard list.touches(needed) else { return }
    let source = resources.render(list, within: needed, divisionsLeft: divisionsLeft)
    for filter in filters { filter.apply(to: source, kernels: resources.kernels) }
    if let sprite, let shadow {
      // The margins are cut off, so that what is held shrinks with `outer` however wide the blur is.
      let rect = shaded.pixels
      let window = source.blurredAlpha(shadow.blur, kernels: resources.kernels).cropped(
        x: rect.minX - sprite.x - needed.pixels.minX, y: rect.minY - sprite.y - needed.pixels.minY, width: rect.width,
        height: rect.height)
      shadowWindow = window
      shadowElement?.borrowCoverage(Sprite(map: window, x: rect.minX, y: rect.minY))
    }
    guard !picture.isEmpty else { return }
    let window = picture == needed ? source : PixelMap(area: picture)
    if window !== source { window.copy(picture, from: source, kernels: resources.kernels) }
    show(window)
  }

  func closeWindow(kernels: KernelTable) {
    if pixels != nil { show(nil) }
    guard shadowWindow != nil, let placeholder = shadowSprite(kernels: kernels) else { return }
    shadowElement?.borrowCoverage(placeholder)
    shadowWindow = nil
  }

  /// The tiles that the fill reads for some of the outer canvas's.
  private func pictureWindow(for outer: TileArea) -> TileArea {
    switch Fill(clearRow.start, width: canvas.width, height: canvas.height, transform: placement) {
    case .pixels(_, let x, let y, _, _):
      return outer.pixels.offsetBy(dx: -x, dy: -y).tiles.intersection(canvas.area)
    default:
      // Steps far larger than this overflow in the sampler, which may then read any pixel.
      guard let inverse = placement.inverted(), inverse.largerScale <= 64 else { return canvas.area }
      let sampled = PixelRect(enclosing: outer.pixels.outset(by: 1).rect.applying(inverse)).outset(by: 2)
      return sampled.tiles.intersection(canvas.area)
    }
  }

  private func shadedPart(of outer: TileArea) -> TileArea { shadowElement?.area.intersection(outer) ?? .empty }

  // MARK: Pixels

  private func withinReach(of area: TileArea) -> TileArea {
    let reach = filters.reach
    return area.outset(x: reach.x, y: reach.y).intersection(canvas.area)
  }

  private func render(into map: PixelMap, resources: RenderResources) {
    resources.paint(list, tiles: nil, into: map)
    for filter in filters { filter.apply(to: map, kernels: resources.kernels) }
  }

  /// Points the fill at some of the canvas's pixels. The part keeps the whole's fixed-point positions, less whole
  /// pixels, and so gives the same bytes.
  private func show(_ map: PixelMap?) {
    pixels = map
    fillStorage.pointer.pointee = .pattern(Plane(base: clearRow.raw, tileStep: 0, rowStep: 0), stripStep: 0)
    guard let map else { return }
    let part = map.area.pixels
    switch Fill(map.pixels, width: canvas.width, height: canvas.height, transform: placement) {
    case .pixels(let first, let x, let y, _, _):
      fillStorage.pointer.pointee = .pixels(
        first, x: x + part.minX, y: y + part.minY, width: part.width, height: part.height)
    case .texture(var texture):
      texture.width = part.width
      texture.height = part.height
      texture.u.origin -= Int64(part.minX) << 32
      texture.v.origin -= Int64(part.minY) << 32
      fillStorage.pointer.pointee = .texture(texture)
    default:
      break
    }
  }
}

extension PixelMap {
  /// The blurred alpha, which starts `blur.reach` pixels above and to the left of the map.
  fileprivate func blurredAlpha(_ blur: Blur, kernels: KernelTable) -> AlphaMap {
    let map = AlphaMap(width: width + 2 * blur.reach, height: height + 2 * blur.reach)
    extract(.alpha, into: map, x: blur.reach, y: blur.reach, kernels: kernels)
    blur.apply(to: map, kernels: kernels)
    return map
  }
}
