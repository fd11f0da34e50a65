import Testing
import VitrineCompositor
import VitrineModel

struct OffscreenTests {
  private func logo(_ configure: (Layer) -> Void = { _ in }) -> Layer {
    let logo = make(Layer(), rect(20, 20, 40, 30), configure)
    logo.sublayers = (0..<20).map { index in
      make(ShapeLayer(), rect(0, 0, 40, 30)) {
        $0.path = Path(ovalIn: rect(Double(index) * 1.3, Double(index % 7) * 2.1, 14, 17))
        $0.fillColor = Color(red: Double(index) / 20, green: 0.5, blue: 1, alpha: 0.7)
      }
    }
    return logo
  }

  @Test(arguments: [AffineTransform.identity, .init(scaleX: 3, y: 2), .init(scaleX: -2, y: 2), .init(rotationAngle: 1)])
  func keptPixelsAreAsSharpAsThoseDrawnDirectly(transform: AffineTransform) {
    let pictures = [true, false].map { keepsPixels in
      Rendering(
        logo {
          $0.position = Point(x: 80, y: 60)
          $0.transform = transform
          $0.keepsPixels = keepsPixels
        }
      ).picture()
    }
    #expect(Set(pictures[0].pixels).count > 100)
    #expect(Difference(pictures[0], pictures[1]).largest <= 2)
  }

  @Test func keptPixelsMoveByWholePixelsAndAreNotLoweredAgain() {
    let holder = make(Layer(), rect(0, 0, 160, 120))
    holder.addSublayer(logo { $0.keepsPixels = true })
    let rendering = Rendering(holder)
    let before = rendering.picture()
    #expect(rendering.compositor.keptOffscreenBytes == 0)
    let start = holder.position
    let steps = KeyframeAnimation(.position, values: [start + Point(x: 3, y: 0), start + Point(x: 30.4, y: 6.7)])
    steps.calculationMode = .discrete
    steps.duration = 0.1
    rendering.step { holder.add(steps) }
    let work = rendering.compositor.workCount
    for _ in 0..<4 { rendering.step() }
    // The one move lowers the root, the holder and the logo.
    #expect(rendering.compositor.workCount - work < 4 + 3 && rendering.compositor.keptOffscreenBytes > 0)
    let moved = rendering.picture()
    let back = Image(width: 100, height: 100, pixels: (0..<10_000).map { moved[$0 % 100 + 30, $0 / 100 + 7] })
    let original = Image(width: 100, height: 100, pixels: (0..<10_000).map { before[$0 % 100, $0 / 100] })
    #expect(Difference(back, original).largest <= 2)

    for _ in 0..<4 { rendering.step() }
    #expect(rendering.picture().pixels == before.pixels && rendering.compositor.keptOffscreenBytes == 0)
  }

  @Test func noPixelsAreKeptWhileTheirSizeChanges() {
    let logo = logo { $0.keepsPixels = true }
    let rendering = Rendering(logo)
    rendering.step { logo.add(BasicAnimation(.scale, from: 0.5, to: 2)) }
    #expect(Set(rendering.picture().pixels).count > 100 && rendering.compositor.keptOffscreenBytes == 0)
  }

  @Test(arguments: [0, 1, 2, 6]) func contentOffTheScreenCastsItsShadowAtAnyDepth(depth: Int) {
    var layer = make(Layer(), rect(20, -62, 100, 60)) {
      $0.borderWidth = 30
      $0.shadowOpacity = 1
      $0.shadowColor = Color(hex: 0xFF0000)
      $0.shadowOffset = Size(width: 0, height: 90)
    }
    for _ in 0..<depth {
      let child = layer
      layer = make(Layer(), rect(0, 0, 160, 120)) {
        $0.borderWidth = 1
        $0.shadowOpacity = 0.01
        $0.addSublayer(child)
      }
    }
    #expect(Rendering(layer).picture()[70, 58] == 0xFFFF_0000)
  }

  @Test func offscreensPastTheBudgetHoldNoPixelsAndShowTheSame() {
    func rendering(budget: Int?) -> Rendering {
      let rendering = Rendering(width: 320, height: 200)
      if let budget { rendering.compositor.offscreenBudget = budget }
      rendering.tree.root.sublayers = (0..<30).map { index in
        make(Layer(), rect(0, 0, 320, 200).insetBy(dx: Double(index) * 2.3, dy: Double(index) * 1.7)) {
          $0.borderWidth = 2
          $0.borderColor = Color(red: Double(index) / 30, green: 1, blue: 0.5)
          $0.shadowOpacity = index % 3 == 0 ? 1 : 0
          $0.shouldRasterize = index % 3 == 1
          $0.filters = index % 3 == 2 ? [.gaussianBlur(radius: Size(width: 2, height: 5))] : []
          $0.transform = AffineTransform(rotationAngle: index % 2 == 0 ? 0 : 0.05)
        }
      }
      return rendering
    }
    let rich = rendering(budget: nil)
    let poor = rendering(budget: 1 << 20)
    #expect(Difference(rich.picture(), poor.picture()).largest == 0)
    #expect(rich.compositor.keptOffscreenBytes > 4 << 20)
    #expect((1...3 << 18).contains(poor.compositor.keptOffscreenBytes))
    poor.step { poor.tree.root.sublayers = [] }
    #expect(poor.compositor.keptOffscreenBytes == 0)
  }

  @Test func theDeepestTreeOfFiltersAndBlendsIsDrawnWithNoBudget() {
    var layer = make(Layer(), rect(0, 0, 40, 40)) { $0.backgroundColor = .white }
    for depth in 0..<250 {
      let child = layer
      layer = make(Layer(), rect(0, 0, 40, 40)) {
        $0.filters = depth % 2 == 0 ? [.gaussianBlur(radius: Size(width: 0.3, height: 0.3))] : []
        $0.compositingFilter = .screen
        $0.keepsPixels = depth % 5 == 0
        $0.addSublayer(child)
      }
    }
    let rendering = Rendering(layer)
    rendering.compositor.offscreenBudget = 0
    let picture = rendering.picture()
    #expect([picture[20, 20], picture[70, 20]] == [0xFFFF_FFFF, 0])
  }
}
