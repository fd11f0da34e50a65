import VitrineModel
import VitrineRaster

/// A build of the pixel kernels. All give the same bytes.
public typealias InstructionSet = VitrineRaster.InstructionSet

/// A framebuffer's memory, which the compositor writes and never reads.
public struct RenderTarget {
  var pixels: UnsafeMutableRawPointer
  var pitch: Int

  /// `pitch` is the distance between rows, in bytes. The memory holds every row of the compositor's framebuffer.
  public init(pixels: UnsafeMutableRawPointer, pitch: Int) { (self.pixels, self.pitch) = (pixels, pitch) }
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
  /// How the framebuffer packs its pixels.
  public let format: PixelFormat

  private let tools: Tools
  private let list: DisplayList
  private var nodes: NodeTree?
  private var source: (presentation: Presentation, revision: Int)?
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
    (self.width, self.height, self.rotation, self.format) = (width, height, rotation, format)
    tools = Tools(kernels: instructionSet.kernels)
    let canvas = rotation.swapsAxes ? Canvas(width: height, height: width) : Canvas(width: width, height: height)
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
    get { tools.painters.pool }
    set { tools.painters.pool = newValue }
  }

  // MARK: Following the tree

  /// Reads the tree as of its last `advance`. The cost follows what has changed since the last call.
  public func update(from tree: LayerTree) { update(from: tree.presentation) }

  package func update(from presentation: Presentation) {
    if let nodes, let source, source.presentation === presentation, source.revision == presentation.revision {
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
    (nodes, source) = (nil, nil)
    let tree = NodeTree(root: root)
    nodes = tree
    lower(tree)
  }

  /// Makes the next update rasterise every layer again, keeping only glyphs, shadows and gradient tables, and the next
  /// paint write every pixel. For benchmarks.
  package func forgetPaintedWork() {
    tools.redoesEverything = true
    list.canvas.damage.insertAll()
  }

  private func lower(_ nodes: NodeTree) {
    Lowering(tools: tools).update(nodes.root, in: Context(list: list), isNew: tools.redoesEverything)
    tools.redoesEverything = false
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
    paint(tiles, into: target)
    tiles.removeAll()
  }

  /// The current frame, painted afresh just as it is scanned out: after rotation and the pixel format.
  public func snapshot() -> Image {
    let everything = TileGrid(area: list.canvas.area)
    everything.insertAll()
    return Image(width: width, height: height) { pixels in
      guard let start = pixels.baseAddress else { return }
      paint(everything, into: RenderTarget(pixels: start, pitch: width * format.bytesPerPixel))
      if format != .xrgb8888 { format.unpack(inPlace: pixels) }
    }
  }

  private func track(_ buffer: Int) -> TileGrid {
    let tiles = TileGrid(area: list.canvas.area)
    tiles.insertAll()
    stale.append((buffer, tiles))
    return tiles
  }

  private func paint(_ tiles: TileGrid, into target: RenderTarget) {
    precondition(abs(target.pitch) >= width * format.bytesPerPixel, "the pitch is shorter than a row")
    var scanout = Scanout(pixels: target.pixels, pitch: target.pitch, width: width, height: height)
    (scanout.quarterTurns, scanout.bytesPerPixel) = (rotation.rawValue / 90, format.bytesPerPixel)
    scanout.shifts = (format.red.shift, format.green.shift, format.blue.shift)
    scanout.bits = (format.red.bits, format.green.bits, format.blue.bits)
    tools.painters.paint(list, tiles: tiles, background: background.premultiplied, into: scanout)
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
        for _ in 0..<7 / channel.bits { value |= value >> channel.bits }
        return value
      }
      pixels[index] = 0xFF00_0000 | level(red) << 16 | level(green) << 8 | level(blue)
    }
  }
}
