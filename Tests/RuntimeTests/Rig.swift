import FakeKernel
import Testing
import VitrineKMS
import VitrineModel
import VitrineRuntime

func size(_ width: Int, _ height: Int) -> PixelSize { PixelSize(width: width, height: height) }

/// A runtime on a fake machine. Each screen shows a square that can slide over a gradient.
final class Rig {
  let kernel = FakeKernel()
  var options = DisplayOptions()
  private(set) var squares: [Layer] = []

  lazy var runtime = Runtime(
    display: DeviceDisplay(options: options, loop: kernel.loop, kernel: kernel), loop: kernel.loop,
    frameRateLimit: options.frameRateLimit
  ) { [unowned self] size in
    let root = GradientLayer()
    let square = Layer()
    root.colors = [Color(hex: 0x203040), Color(hex: 0x402010)]
    square.frame = Rect(x: 0, y: 2, width: 6, height: 6)
    square.backgroundColor = .white
    root.addSublayer(square)
    squares.append(square)
    let tree = LayerTree(root: root)
    tree.resize(to: size)
    return ScreenContent(tree: tree)
  }

  func run(milliseconds: Int64) {
    _ = runtime
    kernel.run(milliseconds: milliseconds)
  }

  /// Moves every square at a steady speed.
  func slide(to x: Double, seconds: Double, completion: (() -> Void)? = nil) {
    for square in squares {
      square.transaction(duration: seconds, timingFunction: .linear, completion: completion) { square.position.x = x }
    }
  }

  /// Where the first square is on screen.
  var shownX: Double? { squares[0].presentationValue(of: .position)?.x }

  /// Checks that a monitor shows what a fresh render of the screen gives.
  func expectUpToDate(_ gpu: FakeGPU, port: Int = 0, sourceLocation: SourceLocation = #_sourceLocation) {
    let rendered = runtime.snapshot(of: "HDMI-A-\(port + 1)")?.withUnsafePixels { $0.map { $0 & 0xFF_FFFF } }
    let shown = gpu.picture(on: port)?.withUnsafeBytes { $0.bindMemory(to: UInt32.self).map { $0 & 0xFF_FFFF } }
    let matches = shown != nil && shown == rendered
    #expect(matches && gpu.violations.isEmpty, "\(gpu.violations.prefix(3))", sourceLocation: sourceLocation)
  }
}
