import CSystem
import Testing
import VitrineModel

@testable import VitrineCompositor

/// The work and the memory that edits take. `tools/bench --breadth` times the same edits.
struct CostTests {
  private func box(_ color: Color = .white, x: Double = 0) -> Layer {
    make(Layer(), rect(x, 0, 8, 8)) { $0.backgroundColor = color }
  }

  /// The steps that the model and the compositor take over `changes` and the frame after them.
  private func work(in rendering: Rendering, _ changes: () -> Void) -> Int {
    let before = rendering.tree.workCount + rendering.compositor.workCount
    rendering.step(changes)
    return rendering.tree.workCount + rendering.compositor.workCount - before
  }

  @Test func anEditTakesTheSameStepsBesideAnyNumberOfSiblings() {
    let steps = [100, 20_000].map { count in
      let siblings = (0..<count).map { _ in box() }
      let rendering = Rendering(Compositor(width: 16, height: 16), siblings)
      let root = rendering.tree.root
      rendering.step()
      let edits: [() -> Void] = [
        { root.addSublayer(box()) },
        { root.insertSublayer(box(), at: 0) },
        { root.insertSublayer(box(), below: siblings[count / 2]) },
        { root.addSublayer(siblings[1]) },
        { root.insertSublayer(siblings[count - 1], above: siblings[2]) },
        { siblings[3].zPosition = 1 },
        { siblings[3].zPosition = 0 },
        { siblings[4].mask = box() },
        { siblings[count / 2].removeFromSuperlayer() },
      ]
      return edits.map { work(in: rendering, $0) }
    }
    #expect(steps[0] == steps[1] && steps[1].allSatisfy { (1...20).contains($0) }, "\(steps)")
  }

  @Test func addingAPlacedLayerMeasuresNoneOfItsSiblings() {
    final class Measured: Layer {
      var count = 0

      override func preferredSize(fitting available: Size) -> Size? {
        count += 1
        return Size(width: 8, height: 8)
      }
    }
    let layers = (0..<100).map { _ in make(Measured(), .zero) { $0.placement = Placement() } }
    let rendering = Rendering(Compositor(width: 16, height: 16), Array(layers.dropLast()))
    rendering.step()
    for layer in layers { layer.count = 0 }
    rendering.step {
      rendering.tree.root.addSublayer(layers[99])
      layers[0].removeFromSuperlayer()
    }
    #expect(layers.indices.filter { layers[$0].count > 0 } == [99] && layers[99].frame == rect(4, 4, 8, 8))
  }

  /// Insertions at one place use up the gap between labels again and again.
  @Test(arguments: [true, false]) func aLongSeriesOfInsertionsStaysCheapAndInOrder(isEachInFront: Bool) {
    let siblings = (0..<1000).map { _ in box(.black, x: 8) }
    let rendering = Rendering(Compositor(width: 16, height: 16), siblings)
    let root = rendering.tree.root
    rendering.step()
    var total = 0
    for index in 1...2000 {
      let grey = UInt32(index % 256)
      total += work(in: rendering) {
        let layer = box(Color(hex: grey))
        if isEachInFront {
          root.insertSublayer(layer, below: siblings[500])
        } else {
          root.insertSublayer(layer, above: siblings[500])
        }
      }
      guard rendering.compositor.snapshot()[0, 0] & 255 == (isEachInFront ? grey : 1) else {
        Issue.record("the wrong layer is in front after \(index) insertions")
        return
      }
    }
    #expect(total / 2000 < 100, "\(total / 2000)")
  }

  /// A scene may take 2 KB a layer in all. `tools/bench --memory` measures the whole, and this guards the fixed part.
  @Test func aPlainLayerStaysSmall() {
    let presented = PresentedLayer()
    let list = DisplayList(canvas: TileCanvas(width: 16, height: 16), isBinned: true)
    let objects: [AnyObject] = [
      Layer(), presented, RenderNode(layer: presented, parent: nil), Element(slot: .background, in: list, order: 0),
    ]
    let sizes = objects.map { malloc_usable_size(Unmanaged.passUnretained($0).toOpaque()) } + [MemoryLayout<Item>.size]
    #expect(sizes.reduce(0, +) <= 1256, "\(sizes)")
  }

  @Test func aPictureThatWasDrawnSmallerIsFreedWithItsLayer() {
    let layer = make(Layer(), rect(0, 0, 20, 20)) {
      $0.contents = Image(width: 200, height: 200, pixels: Array(repeating: .max, count: 200 * 200))
    }
    weak let picture = layer.contents
    let rendering = Rendering(layer)
    #expect(rendering.picture()[10, 10] == .max)
    rendering.step { layer.contents = nil }
    #expect(picture == nil)
    withExtendedLifetime(rendering) {}
  }
}
