import Testing
import VitrineModel

@Suite struct LayerTests {
  @Test func geometryFollowsPositionAnchorAndTransform() {
    let parent = Layer()
    let layer = Layer()
    parent.addSublayer(layer)
    layer.frame = Rect(x: 10, y: 20, width: 100, height: 40)
    #expect(layer.position == Point(x: 60, y: 40))
    layer.anchorPoint = .zero
    layer.bounds.origin = Point(x: 5, y: 5)
    layer.transform = AffineTransform(rotationAngle: .pi / 2).scaledBy(x: 2, y: 2)
    #expect(layer.frame == Rect(x: -20, y: 40, width: 80, height: 200))
    #expect(layer.convert(Point(x: 15, y: 5), to: parent) == Point(x: 60, y: 60))
    #expect(layer.convert(Point(x: 60, y: 60), from: parent) == Point(x: 15, y: 5))
    layer.frame = Rect(x: 0, y: 0, width: 20, height: 60)
    #expect(layer.frame == Rect(x: 0, y: 0, width: 20, height: 60) && layer.bounds.size == Size(width: 30, height: 10))
  }

  @Test func hitTestingFindsTheFrontmostVisibleLayer() {
    let root = Layer()
    let back = Layer()
    let front = Layer()
    root.frame = Rect(x: 100, y: 0, width: 50, height: 50)
    root.sublayers = [back, front]
    for layer in [back, front] { layer.frame = Rect(x: 40, y: 0, width: 20, height: 20) }
    let inside = Point(x: 145, y: 5)
    let overhang = Point(x: 155, y: 5)
    #expect(
      root.hitTest(overhang) === front && root.hitTest(Point(x: 101, y: 1)) === root && root.hitTest(.zero) == nil)
    back.zPosition = 1
    #expect(root.hitTest(inside) === back)
    back.isHidden = true
    root.masksToBounds = true
    #expect(root.hitTest(inside) === front && root.hitTest(overhang) == nil)
  }

  @Test func editsKeepSublayersInOrder() {
    let parent = Layer()
    let other = Layer()
    let layers = ["a", "b", "c", "d"].map { name in configured(Layer()) { $0.name = name } }
    let a = layers[0]
    let b = layers[1]
    let c = layers[2]
    let d = layers[3]
    let edits: [(() -> Void, String)] = [
      ({ parent.sublayers = [a, b] }, "ab"), ({ parent.insertSublayer(c, at: 1) }, "acb"),
      ({ parent.addSublayer(a) }, "cba"), ({ parent.insertSublayer(a, below: c) }, "acb"),
      ({ parent.insertSublayer(d, above: c) }, "acdb"), ({ parent.insertSublayer(b, at: -4) }, "bacd"),
      ({ other.addSublayer(c) }, "bad"), ({ parent.replaceSublayer(a, with: c) }, "bcd"),
      ({ parent.mask = d }, "bc"), ({ parent.insertSublayer(d, at: 99) }, "bcd"),
      ({ b.addSublayer(parent) }, "bcd"), ({ parent.addSublayer(parent) }, "bcd"), ({ b.mask = parent }, "bcd"),
      ({ parent.sublayers = [d, a] }, "da"),
    ]
    for (edit, expected) in edits {
      edit()
      #expect(parent.sublayers.compactMap(\.name).joined() == expected)
    }
    #expect(parent.mask == nil && parent.superlayer == nil && b.superlayer == nil && other.sublayers.isEmpty)
  }

  @Test func zPositionSortsStablyAndAnimates() {
    let fixture = Fixture()
    fixture.layer.sublayers = [1.0, 2, 3].map { radius in configured(Layer()) { $0.cornerRadius = radius } }
    fixture.layer.sublayers[0].add(configured(BasicAnimation(.zPosition, from: -1, to: 1)) { $0.duration = 1 })
    for (time, order) in [(0, [1.0, 2, 3]), (0.75, [2, 3, 1]), (1, [1, 2, 3])] {
      fixture.run(to: time)
      #expect(fixture.presented.children.map(\.style.cornerRadius) == order)
    }
  }

  @Test func gravityPlacesThePicture() {
    let fixture = Fixture()
    fixture.layer.disablesActions = true
    fixture.layer.bounds.size = Size(width: 100, height: 100)
    fixture.layer.contents = blankImage(width: 20, height: 10)
    let cases: [(ContentsGravity, [Double])] = [
      (.resize, [0, 0, 100, 100]), (.resizeAspect, [0, 25, 100, 50]), (.resizeAspectFill, [-50, 0, 200, 100]),
      (.center, [40, 45, 20, 10]), (.top, [40, 0, 20, 10]), (.bottomRight, [80, 90, 20, 10]),
    ]
    for (gravity, rect) in cases {
      fixture.layer.contentsGravity = gravity
      fixture.run(to: 0)
      #expect(fixture.presented.picture?.rect == Rect(x: rect[0], y: rect[1], width: rect[2], height: rect[3]))
    }
  }

  @Test func picturesPlayAsASequence() {
    let fixture = Fixture()
    let frames = [blankImage(), blankImage(), blankImage()]
    let animation = KeyframeAnimation(.contents, values: frames)
    animation.duration = 3
    animation.calculationMode = .discrete
    animation.repeatCount = .infinity
    fixture.play(animation)
    for second in 0..<7 {
      #expect(fixture.presented.picture?.image === frames[second % 3] && fixture.nextChange == Double(second + 1))
      fixture.run(to: Double(second + 1))
    }
  }

  @Test func textIsShapedOnlyWhenItsInputsChange() {
    let font = BlockFont()
    let fixture = Fixture<TextLayer>(
      configured(TextLayer()) {
        $0.string = "abc"
        $0.bounds.size.height = 100
      })
    #expect(fixture.presented.content == .none)
    let text = fixture.layer
    text.font = font
    text.verticalAlignment = .center
    fixture.run(to: 0)
    text.string = "abc"
    text.foregroundColor = .black
    text.position.x = 30
    for time in [1, 1.1, 2] { fixture.run(to: time) }
    guard case .text(let shown) = fixture.presented.content else {
      _ = Issue.record("no text")
      return
    }
    #expect(font.calls == 1 && shown.origin == Point(x: 0, y: 32) && shown.color == .black)
    text.string = "abcd"
    fixture.run(to: 3)
    #expect(font.calls == 2)
  }

  @Test func replicatorsTransformTintAndDelayTheirCopies() {
    let fixture = Fixture<ReplicatorLayer>(
      configured(ReplicatorLayer()) {
        $0.instanceCount = 3
        $0.instanceDelay = 0.25
        $0.instanceAlphaOffset = -0.25
        $0.bounds.size = Size(width: 20, height: 20)
        $0.instanceTransform = AffineTransform(rotationAngle: .pi / 2)
        $0.addSublayer(configured(Layer()) { $0.add(slide()) })
      })
    func offsets(at time: Double) -> [Double] {
      fixture.run(to: time)
      return fixture.presented.children.map { $0.children[0].toParent.tx }
    }
    #expect(offsets(at: 0.75) == [75, 50, 25] && offsets(at: 1.25) == [0, 0, 75])
    let corners = fixture.presented.children.map { Point.zero.applying($0.toParent) }
    #expect(corners == [.zero, Point(x: 20, y: 0), Point(x: 20, y: 20)])
    #expect(fixture.presented.children.map(\.tint?.alpha) == [1, 0.75, 0.5])
    #expect(offsets(at: 1.5) == [0, 0, 0] && fixture.nextChange == nil)
    fixture.layer.instanceCount = 0
    #expect(offsets(at: 2) == [])
  }
}
