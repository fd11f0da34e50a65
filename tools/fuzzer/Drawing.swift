import TestSupport
import VitrineCompositor
import VitrineModel

/// A framebuffer with no padding, so that AddressSanitizer sees a write beyond it. Its sides end inside tiles.
final class Canvas {
  let compositor: Compositor
  private let makeCompositor: () -> Compositor
  private let pitch: Int
  private var bytes: [UInt8]

  init(rotation: Rotation = .upright, format: PixelFormat = .xrgb8888) {
    let (width, height) = (101, 70)
    makeCompositor = { Compositor(width: width, height: height, rotation: rotation, format: format) }
    compositor = makeCompositor()
    // The full repaint keeps every offscreen, and this compositor only the first one or two.
    compositor.offscreenBudget = 50_000
    pitch = width * format.bytesPerPixel
    bytes = Array(repeating: 0, count: pitch * height)
  }

  func show(_ tree: LayerTree, at time: Nanoseconds) {
    tree.advance(to: time)
    tree.deliverCompletions()
    bytes = painting(tree, by: compositor)
    compositor.clearDamage()
  }

  func checkAgainstFullRepaint(of tree: LayerTree) {
    check(bytes == painting(tree, by: makeCompositor()), "repainting the damage equals repainting everything")
  }

  private func painting(_ tree: LayerTree, by compositor: Compositor) -> [UInt8] {
    var result = bytes
    compositor.update(from: tree)
    result.withUnsafeMutableBytes { compositor.paint(into: RenderTarget(pixels: $0.baseAddress!, pitch: pitch)) }
    return result
  }

  func makeTree(_ layers: [Layer]) -> LayerTree {
    let tree = LayerTree(root: Layer())
    tree.resize(to: compositor.sceneSize)
    tree.transaction(disableActions: true) { tree.root.sublayers = layers }
    return tree
  }
}

/// SVG path data, filled and stroked.
func fuzzPath(_ bytes: [UInt8]) throws {
  let (shape, canvas) = (ShapeLayer(), Canvas())
  let path = try Path(svg: String(decoding: bytes, as: UTF8.self))
  _ = path.interpolated(to: path.reversed(), progress: 0.5).boundingBox
  (shape.path, shape.strokeColor, shape.lineWidth, shape.strokeEnd) = (path, .white, 3, 0.9)
  canvas.show(canvas.makeTree([shape]), at: 0)
}

/// The compositor tests' random trees and edits, with the bytes making each choice.
func fuzzLayers(_ bytes: [UInt8]) {
  var random = Seeded(choices: bytes)
  let canvas = Canvas(rotation: random.pick(Rotation.allCases), format: random.pick([.xrgb8888, .rgb565, .rgb888]))
  var layers = RandomLayers(seed: 0, size: canvas.compositor.sceneSize)
  (layers.hostility, layers.random) = (random.pick([0, 0.03, 0.15]), random)
  let tree = canvas.makeTree([layers.layer(depth: 1)])
  for frame in 0..<4 as Range<Nanoseconds> {
    tree.transaction(disableActions: layers.random.chance(0.7)) { layers.edit(tree.root) }
    canvas.show(tree, at: frame * 50_000_000)
  }
  canvas.checkAgainstFullRepaint(of: tree)
}

/// One shape with a stroke, a transform, a gradient and a shadow, whose numbers may be of any size.
func fuzzShapes(_ bytes: [UInt8]) {
  var input = ShapeReader(rest: bytes[...])
  let (shape, canvas) = (ShapeLayer(), Canvas())
  let tree = canvas.makeTree([shape])
  for frame in 0..<2 as Range<Nanoseconds> {
    tree.transaction(disableActions: true) { while input.edit(shape) {} }
    canvas.show(tree, at: frame)
  }
  canvas.checkAgainstFullRepaint(of: tree)
}

private struct ShapeReader {
  var rest: ArraySlice<UInt8>
  private(set) var path = Path()

  /// Returns false at the end of a frame.
  mutating func edit(_ shape: ShapeLayer) -> Bool {
    switch byte() % 22 {
    case 0: return false
    case 1: path.move(to: point())
    case 2: path.addLine(to: point())
    case 3: path.addCurve(to: point(), control1: point(), control2: point())
    case 4: path.addArc(center: point(), radius: number(), startAngle: unit(), endAngle: unit(), clockwise: flag())
    case 5: path.closeSubpath()
    case 6: path = flag() ? Path(ovalIn: box()) : Path(roundedRect: box(), cornerRadius: number())
    case 7: (shape.strokeColor, shape.lineWidth, shape.miterLimit) = (.white, number(), number())
    case 8: (shape.lineCap, shape.lineJoin) = (pick([.butt, .round, .square]), pick([.miter, .round, .bevel]))
    case 9: (shape.lineDashPattern, shape.lineDashPhase) = ([number(), number()], number())
    case 10: (shape.strokeStart, shape.strokeEnd) = (unit(), unit())
    case 11: (shape.fillColor, shape.fillRule) = (flag() ? nil : .white, pick([.nonZero, .evenOdd]))
    case 12: shape.transform = .init(a: unit(), b: unit(), c: unit(), d: unit(), tx: number(), ty: number())
    case 13: shape.transform = .init(rotationAngle: unit())
    case 14: (shape.fillGradient, shape.strokeGradient) = flag() ? (gradient(), nil) : (nil, gradient())
    case 15:
      (shape.shadowOpacity, shape.shadowRadius, shape.shadowOffset) = (unit(), number(), box().size)
      shape.shadowPath = flag() ? path : nil
    case 16: (shape.frame, shape.backgroundColor) = (box(), Color(red: unit(), green: 0, blue: 1, alpha: unit()))
    case 17: (shape.cornerRadius, shape.cornerCurve) = (number(), pick([.circular, .continuous]))
    case 18: (shape.borderWidth, shape.masksToBounds) = (number(), flag())
    case 19: shape.filters = shape.filters.suffix(1) + [filter()]
    case 20: (shape.compositingFilter, shape.keepsPixels) = (pick(BlendMode.allCases), flag())
    default: (shape.opacity, shape.shouldRasterize) = (unit(), flag())
    }
    shape.path = path
    return true
  }

  private mutating func byte() -> UInt8 { rest.popFirst() ?? 0 }
  private mutating func flag() -> Bool { byte() % 2 == 1 }
  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice { choices[Int(byte()) % choices.count] }

  /// Mostly on the screen; else near any power of two up to 2^63, or any double at all.
  private mutating func number() -> Double {
    switch byte() {
    case let small where small < 200: Double(small) / 2 - 10
    case 255: Double(bitPattern: (0..<8).reduce(0) { bits, _ in bits << 8 | UInt64(byte()) })
    case 254: pick([.nan, .infinity, -.infinity, .greatestFiniteMagnitude, .leastNonzeroMagnitude])
    default:
      Double(
        sign: flag() ? .minus : .plus, exponent: Int(byte() % 96) - 32, significand: 1 + Double(byte()) / 256)
    }
  }

  private mutating func unit() -> Double { number() / 32 }
  private mutating func point() -> Point { Point(x: number(), y: number()) }
  private mutating func box() -> Rect { Rect(x: number(), y: number(), width: number(), height: number()) }

  private mutating func filter() -> Filter {
    switch byte() % 5 {
    case 0: .gaussianBlur(radius: box().size)
    case 1: .morphology(radius: box().size)
    case 2: .innerShadow(color: .white, offset: box().size, radius: number())
    case 3: .colorMatrix((0..<20).map { _ in unit() })
    default: .colorCurves(red: [unit()], green: [], blue: [unit(), unit()], alpha: [unit(), unit(), unit()])
    }
  }

  private mutating func gradient() -> Gradient {
    Gradient(
      type: pick([.axial, .radial, .conic]), colors: [.white, .clear, .black], locations: [unit(), unit(), unit()],
      startPoint: Point(x: unit(), y: unit()), endPoint: Point(x: unit(), y: unit()), startAngle: unit(),
      endAngle: unit(),
      transform: flag() ? .identity : AffineTransform(a: unit(), b: unit(), c: unit(), d: unit(), tx: unit(), ty: 0),
      focalPoint: flag() ? nil : Point(x: unit(), y: unit()), focalRadius: flag() ? 0 : unit(),
      spread: pick([.pad, .reflect, .repeat]), interpolation: pick([.premultiplied, .straight]))
  }
}
