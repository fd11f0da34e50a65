import VitrineModel

/// A committed tree with one layer under its root, on a clock in seconds.
struct Fixture<Subject: Layer> {
  let tree = LayerTree(root: Layer())
  let layer: Subject
  private let origin: Nanoseconds

  init(origin: Nanoseconds = 0) where Subject == Layer { self.init(Layer(), origin: origin) }

  init(_ layer: Subject, origin: Nanoseconds = 0) {
    self.layer = layer
    self.origin = origin
    tree.resize(to: Size(width: 400, height: 300))
    tree.root.addSublayer(layer)
    run(to: 0)
  }

  func run(to seconds: Double) {
    tree.advance(to: origin + Nanoseconds((seconds * 1e9).rounded()))
    tree.deliverCompletions()
  }

  /// Adds an animation and commits it at the present time.
  func play(_ animation: Animation, key: String? = nil) {
    layer.add(animation, forKey: key)
    tree.advance(to: tree.time)
  }

  func shown<Value>(_ property: Property<Value>, at seconds: Double) -> Value? {
    run(to: seconds)
    return layer.presentationValue(of: property)
  }

  /// In seconds on this fixture's clock.
  var nextChange: Double? { tree.nextChange.map { Double($0 - origin) / 1e9 } }

  var presented: PresentedLayer { tree.presentation.root.children[0] }

  /// How many presented layers have changed since the last call.
  func takeChanges() -> Int {
    var count = 0
    tree.presentation.takeChanges { _ in count += 1 }
    return count
  }
}

func close(_ a: Double?, _ b: Double, within tolerance: Double = 1e-6) -> Bool {
  a.map { abs($0 - b) <= tolerance } ?? false
}

func close(_ a: Point?, _ b: Point, within tolerance: Double = 1e-6) -> Bool {
  close(a.map { ($0 - b).length }, 0, within: tolerance)
}

func configured<Object: AnyObject>(_ object: Object, _ change: (Object) -> Void) -> Object {
  change(object)
  return object
}

/// One second of `position.x` from 0 to 100.
func slide(_ change: (BasicAnimation<Double>) -> Void = { _ in }) -> BasicAnimation<Double> {
  configured(BasicAnimation(.positionX, from: 0, to: 100)) {
    $0.duration = 1
    change($0)
  }
}

/// Glyphs half an em wide, on lines one em high.
final class BlockFont: Font {
  private(set) var calls = 0

  func layOut(_ text: String, style: TextStyle, in box: Size) -> TextLayout {
    calls += 1
    let width = Double(text.count) * style.fontSize / 2
    let lines = style.isWrapped ? max(1, (width / box.width).rounded(.up)) : 1
    let size = Size(width: style.isWrapped ? min(width, box.width) : width, height: lines * style.fontSize)
    return TextLayout(typefaces: [], glyphs: [], fontSize: style.fontSize, size: size, firstBaseline: style.fontSize)
  }
}

func blankImage(width: Int = 1, height: Int = 1) -> Image {
  Image(width: width, height: height, pixels: Array(repeating: 0, count: width * height))
}
