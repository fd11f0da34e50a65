import VitrineModel
import VitrineRaster

/// A build of the pixel kernels. All give the same bytes.
public typealias InstructionSet = VitrineRaster.InstructionSet

/// A framebuffer's memory, which the compositor writes and never reads.
public struct RenderTarget {
  var pixels: UnsafeMutableRawPointer
  var pitch: Int

  /// `pitch` is the distance between rows, in bytes. The memory holds every row of the compositor's framebuffer.
  public init(pixels: UnsafeMutableRawPointer, pitch: Int) {
    self.pixels = pixels
    self.pitch = pitch
  }
}

/// Paints a layer tree into the buffers of one output, repainting only what each buffer lacks.
///
/// For each frame, advance the tree, call `update(from:)`, and if there is damage call `paint(into:buffer:)`. The same
/// tree gives the same bytes whatever was painted before, on any processor and with any number of threads.
public final class Compositor {
  /// The framebuffer's size in pixels.
  public let width: Int, height: Int
  /// How the scene is turned on its way to the framebuffer.
  public let rotation: Rotation
  /// How the framebuffer packs its pixels. For a monochrome one, set the tree's `traits` too.
  public let format: PixelFormat

  private let resources: RenderResources
  private let list: DisplayList
  private var nodes: RenderTree?
  private var source: (presentation: Presentation, revision: Int64)?
  /// What has changed on screen since `clearDamage`.
  private let unreported: TileGrid
  /// What each buffer lacks.
  private var stale: [(buffer: Int, tiles: TileGrid)] = []

  /// Makes a compositor for a framebuffer of this size.
  ///
  /// - Precondition: `Image.allows(width:height:)`, and the processor supports `instructionSet`.
  public init(
    width: Int, height: Int, rotation: Rotation = .upright, format: PixelFormat = .xrgb8888,
    instructionSet: InstructionSet = .best
  ) {
    precondition(Image.allows(width: width, height: height), "the framebuffer's size is outside the limits")
    self.width = width
    self.height = height
    self.rotation = rotation
    self.format = format
    resources = RenderResources(kernels: instructionSet.kernels, screenPixelCount: width * height)
    let canvas =
      rotation.swapsAxes ? TileCanvas(width: height, height: width) : TileCanvas(width: width, height: height)
    list = DisplayList(canvas: canvas, isBinned: true)
    unreported = TileGrid(area: canvas.area)
    unreported.insertAll()
  }

  /// The size to give the root layer: the framebuffer's, before rotation.
  public var sceneSize: Size { list.canvas.bounds.rect.size }

  /// What lies below the root layer. If it is translucent, `xrgb8888` pixels carry premultiplied alpha.
  public var background = Color.black {
    didSet { if background != oldValue { invalidate() } }
  }

  /// Threads to share large repaints with. With none, all painting happens on the caller's.
  public var workers: (any WorkerPool)? {
    get { resources.painters.pool }
    set { resources.painters.pool = newValue }
  }

  /// The bytes that offscreens may hold. Tests lower it, to see that no pixel depends on it.
  package var offscreenBudget: Int {
    get { resources.offscreens.bytes }
    set { resources.offscreens.bytes = newValue }
  }

  /// The bytes that offscreens hold between frames.
  package var keptOffscreenBytes: Int { resources.offscreens.claimedBytes }

  /// The bytes that the coverage of moving text may take. With none, all text is stamped afresh.
  package var movingTextBudget: Int {
    get { resources.movingTexts.bytes }
    set { resources.movingTexts.bytes = newValue }
  }

  package var keptTextBytes: Int { resources.movingTexts.claimedBytes }

  /// Whether an update waits for a large picture or a frame that is not decoded yet. If it does not, an earlier frame or
  /// a coarser copy stands in, and `hasLatePictures` asks for another update.
  public var waitsForPictures: Bool {
    get { resources.feeds.waits }
    set { resources.feeds.waits = newValue }
  }

  /// Whether the last update left a stand-in for any picture.
  public var hasLatePictures: Bool { !resources.feeds.lateNodes.isEmpty }

  /// Frees the frames of animations that were decoded ahead, when no update will come for a while.
  package func rest() { resources.feeds.rest() }

  // MARK: Following the tree

  /// Reads the tree as of its last `advance`. The cost follows what has changed since the last call.
  public func update(from tree: LayerTree) { update(from: tree.presentation) }

  package func update(from presentation: Presentation) {
    if let nodes, let source, source.presentation === presentation, source.revision == presentation.revision {
      for node in resources.feeds.lateNodes { nodes.markChanged(node) }
      nodes.follow(presentation)
      lower(nodes)
    } else {
      presentation.takeChanges { _ in }
      read(presentation.root)
    }
    source = (presentation, presentation.revision)
  }

  /// Reads a whole tree, and leaves its list of changes for another compositor.
  package func read(_ root: PresentedLayer) {
    nodes = nil
    source = nil
    let tree = RenderTree(root: root)
    nodes = tree
    lower(tree)
  }

  /// Makes the next update rasterise every layer again, keeping only glyphs, shadows and gradient tables, and the next
  /// paint write every pixel. Benchmarks use it.
  package func forgetPaintedWork() {
    resources.redoesEverything = true
    list.canvas.damage.insertAll()
  }

  /// How many times this compositor has worked on a node of its present tree. Tests read it to see how work grows.
  package var workCount: Int { nodes?.workCount ?? 0 }

  private func lower(_ nodes: RenderTree) {
    Lowering(resources: resources, tree: nodes).update(
      nodes.root, in: DrawingContext(list: list, isMonochrome: format.isMonochrome), isNew: resources.redoesEverything)
    resources.redoesEverything = false
    resources.feeds.finishUpdate()
    distributeDamage()
  }

  private func distributeDamage() {
    let damage = list.canvas.damage
    unreported.formUnion(damage)
    for buffer in stale { buffer.tiles.formUnion(damage) }
    damage.removeAll()
  }

  // MARK: Damage

  /// Whether anything on screen has changed since `clearDamage`.
  public var hasDamage: Bool { !unreported.isEmpty }

  /// What has changed since `clearDamage`, as at most `limit` disjoint rectangles of the framebuffer.
  public func damage(limit: Int) -> [PixelRect] {
    unreported.rectangles(limit: limit).map {
      let rect = $0.intersection(list.canvas.bounds)
      return switch rotation {
      case .upright: rect
      case .quarter: PixelRect(minX: width - rect.maxY, minY: rect.minX, maxX: width - rect.minY, maxY: rect.maxX)
      case .half:
        PixelRect(minX: width - rect.maxX, minY: height - rect.maxY, maxX: width - rect.minX, maxY: height - rect.minY)
      case .threeQuarters:
        PixelRect(minX: rect.minY, minY: height - rect.maxX, maxX: rect.maxY, maxY: height - rect.minX)
      }
    }
  }

  /// Call this once the display has taken a frame.
  public func clearDamage() { unreported.removeAll() }

  /// Declares that no buffer holds anything of use, and damages the whole screen.
  public func invalidate() {
    list.canvas.damage.insertAll()
    distributeDamage()
  }

  // MARK: Painting

  /// Brings a buffer up to date. Number the buffers as you like; one not seen before is painted whole.
  public func paint(into target: RenderTarget, buffer: Int = 0) {
    let tiles = stale.first { $0.buffer == buffer }?.tiles ?? track(buffer)
    paint(tiles, into: target, as: format)
    tiles.removeAll()
  }

  /// The current frame, painted afresh just as it is scanned out: after rotation and the pixel format.
  public func snapshot() -> Image {
    let everything = TileGrid(area: list.canvas.area)
    everything.insertAll()
    return Image(width: width, height: height) { pixels in
      guard let start = pixels.baseAddress else { return }
      let words = format.isMonochrome ? PixelFormat.xrgb8888.monochrome : format
      paint(everything, into: RenderTarget(pixels: start, pitch: words.byteCount(ofPixels: width)), as: words)
      if format != .xrgb8888 && !format.isMonochrome { format.unpack(inPlace: pixels) }
    }
  }

  private func track(_ buffer: Int) -> TileGrid {
    let tiles = TileGrid(area: list.canvas.area)
    tiles.insertAll()
    stale.append((buffer, tiles))
    return tiles
  }

  private func paint(_ tiles: TileGrid, into target: RenderTarget, as format: PixelFormat) {
    precondition(abs(target.pitch) >= format.byteCount(ofPixels: width), "the pitch is shorter than a row")
    var scanout = Scanout(pixels: target.pixels, pitch: target.pitch, width: width, height: height)
    scanout.quarterTurns = rotation.rawValue / 90
    scanout.bytesPerPixel = format.bytesPerPixel
    scanout.shifts = (format.red.shift, format.green.shift, format.blue.shift)
    scanout.bits = (format.red.bits, format.green.bits, format.blue.bits)
    // Ink needs something opaque to stand out from.
    let ground = background.premultiplied | (format.isMonochrome ? 0xFF00_0000 : 0)
    resources.paint(list, tiles: tiles, background: ground, into: scanout, format: format)
  }
}

extension PixelFormat {
  /// Widens pixels of this format, which lie at the start of `pixels`, to opaque `0xAARRGGBB`. Short channels repeat
  /// their upper bits, as panels do.
  fileprivate func unpack(inPlace pixels: UnsafeMutableBufferPointer<UInt32>) {
    let bytes = UnsafeRawBufferPointer(pixels)
    for index in pixels.indices.reversed() {
      let word = bytes.loadUnaligned(fromByteOffset: index * bytesPerPixel, as: UInt32.self)
      func level(_ channel: Channel) -> UInt32 {
        var value = ((word >> channel.shift) << (8 - channel.bits)) & 255
        // The bits are now at the top of the byte, and are repeated downwards until it is full.
        for _ in 0..<7 / channel.bits { value |= value >> channel.bits }
        return value
      }
      pixels[index] = 0xFF00_0000 | level(red) << 16 | level(green) << 8 | level(blue)
    }
  }
}
