import VitrineCompositor
import VitrineModel
import VitrineRaster

enum Mode: String, CaseIterable {
  /// Every pixel is repainted, with only glyphs, shadows and gradient tables cached.
  case full
  /// Normal operation.
  case incremental
}

/// The output that a workload is drawn for.
struct Screen {
  var width = 1920
  var height = 1080
  var rotation = Rotation.upright
  var format = PixelFormat.xrgb8888
  var bufferCount = 1
  var instructionSet = InstructionSet.best
  /// With more than one, the time measured is the wall clock's.
  var threadCount = 1

  var pitch: Int { width * format.bytesPerPixel }
  /// The size of one buffer.
  var byteCount: Int { pitch * height }

  static var variants: [(name: String, screen: Screen)] {
    [
      ("two-buffers", Screen(bufferCount: 2)),
      ("rotated", Screen(width: 1080, height: 1920, rotation: .quarter)), ("320x240", Screen(width: 320, height: 240)),
      ("800x480-rgb565", Screen(width: 800, height: 480, format: .rgb565)),
      ("3840x2160", Screen(width: 3840, height: 2160)),
      ("3840x2160-two-threads", Screen(width: 3840, height: 2160, threadCount: 2)),
    ] + InstructionSet.supported.dropLast().map { ("\($0)", Screen(instructionSet: $0)) }
  }
}

/// A workload on a screen, with a new tree and compositor.
struct Stage {
  let compositor: Compositor
  private let tree = LayerTree(root: Layer())
  private let show: (_ frame: Int) -> Void
  private let mode: Mode
  private let screen: Screen
  private let pixels: UnsafeMutableRawPointer

  /// `pixels` holds the screen's buffers, one after another.
  init(_ workload: Workload, _ mode: Mode, on screen: Screen, font: any Font, pixels: UnsafeMutableRawPointer) {
    self.mode = mode
    self.screen = screen
    self.pixels = pixels
    compositor = Compositor(
      width: screen.width, height: screen.height, rotation: screen.rotation, format: screen.format,
      instructionSet: screen.instructionSet)
    // Workloads are laid out for 1920x1080, and scaled to cover any other screen.
    let size = compositor.sceneSize
    let scale = max(size.width / 1920, size.height / 1080)
    tree.resize(to: Size(width: 1920, height: 1080))
    tree.root.position = Point(x: size.width / 2, y: size.height / 2)
    tree.root.transform = .init(scaleX: scale, y: scale)
    show = workload.build(tree.root, font)
  }

  /// Brings the tree and the display list up to a frame.
  func update(to frame: Int) {
    tree.transaction(disableActions: true) { show(frame) }
    tree.advance(to: Nanoseconds(frame) * 1_000_000_000 / 60)
    if mode == .full { compositor.forgetPaintedWork() }
    compositor.update(from: tree)
  }

  func paint(_ frame: Int) {
    let buffer = frame % screen.bufferCount
    compositor.paint(
      into: RenderTarget(pixels: pixels + buffer * screen.byteCount, pitch: screen.pitch), buffer: buffer)
    compositor.clearDamage()
  }
}
