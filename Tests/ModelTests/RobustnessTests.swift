import TestSupport
import Testing
import VitrineModel

@Suite struct RobustnessTests {
  private func count(_ layer: PresentedLayer) -> Int { layer.children.reduce(1) { $0 + count($1) } }

  @Test func aVeryDeepTreeIsCutOffAndFreed() {
    for make: () -> Layer in [{ Layer() }, { StackLayer() }] {
      let fixture = Fixture()
      var deepest = fixture.layer
      for _ in 0..<30_000 {
        let next = configured(make()) { $0.autoresizingMask = .flexibleWidth }
        deepest.addSublayer(next)
        deepest = next
      }
      fixture.layer.bounds.size = Size(width: 10, height: 10)
      deepest.addSublayer(fixture.tree.root)
      fixture.run(to: 1)
      #expect(count(fixture.tree.presentation.root) == Presentation.maximumDepth && deepest.sublayers.isEmpty)
      #expect(fixture.layer.hitTest(Point(x: 1e9, y: 0)) == nil && deepest.convert(Point.zero, to: nil).isFinite)
    }
  }

  @Test func aVeryWideTreeIsBuiltAndEmptied() {
    let fixture = Fixture()
    let layers = (0..<100_000).map { _ in Layer() }
    for layer in layers { fixture.layer.insertSublayer(layer, at: 0) }
    fixture.run(to: 1)
    #expect(fixture.presented.children.count == layers.count)
    for layer in layers.dropFirst() { layer.removeFromSuperlayer() }
    fixture.run(to: 2)
    #expect(fixture.presented.children.count == 1)
  }

  @Test func replicationStopsAtTheLimit() {
    let outer = ReplicatorLayer()
    let inner = ReplicatorLayer()
    outer.instanceCount = .max
    inner.instanceCount = 1000
    inner.addSublayer(Layer())
    outer.addSublayer(inner)
    let fixture = Fixture(outer)
    let layers = fixture.presented.children.reduce(2) { $0 + 1 + $1.children[0].children.count }
    #expect(layers == ReplicatorLayer.maximumLayerCount && fixture.tree.isOmittingCopies)
    #expect(outer.layerCountWithCopies > ReplicatorLayer.maximumLayerCount)
  }

  @Test func omittedCopiesAppearOnceThereIsRoom() {
    let replicators = [99_000, 2000].map { count in
      configured(ReplicatorLayer()) {
        $0.instanceCount = count
        $0.addSublayer(Layer())
      }
    }
    let fixture = Fixture(configured(Layer()) { $0.sublayers = replicators })
    #expect(fixture.tree.isOmittingCopies && fixture.presented.children[1].children.count < 2000)
    replicators[0].instanceCount = 10
    fixture.run(to: 1)
    #expect(!fixture.tree.isOmittingCopies && fixture.presented.children.map(\.children.count) == [10, 2000])
    #expect(fixture.tree.root.layerCountWithCopies == 4 + 10 + 2000)
  }

  @Test func layersOutliveTheirTreeAndParentWithoutLeaking() {
    let survivor = Layer()
    weak var freed: Layer?
    do {
      let fixture = Fixture()
      freed = fixture.layer
      fixture.layer.addSublayer(survivor)
      fixture.play(slide { $0.animationDidStop = { [layer = fixture.layer] _ in layer.opacity = 0 } })
    }
    survivor.opacity = 0.5
    #expect(freed == nil && survivor.superlayer == nil && survivor.tree == nil)
  }

  @Test func aRootCanMoveToAnotherTree() {
    let first = Fixture()
    let second = Fixture()
    first.play(slide())
    second.layer.addSublayer(first.tree.root)
    for fixture in [first, second] { fixture.run(to: 0.5) }
    #expect(first.layer.tree === second.tree && first.nextChange == nil && count(second.presented) == 3)
  }

  @Test func layersThatKeepInvalidatingEachOtherDoNotHangAFrame() {
    final class Restless: Layer {
      override func layoutSublayers() { for layer in superlayer?.sublayers ?? [] { layer.setNeedsLayout() } }
      override func display() { for layer in superlayer?.sublayers ?? [] { layer.position.x += 1 } }
    }
    let fixture = Fixture(configured(Layer()) { $0.sublayers = [Restless(), Restless()] })
    #expect(fixture.nextChange == 0)
  }

  @Test func aGroupThatContainsItselfPlaysItsOtherMembers() {
    let fixture = Fixture()
    let group = AnimationGroup()
    group.animations = [group, slide(), group]
    group.duration = 1
    fixture.play(group)
    group.animations = []
    #expect(fixture.shown(.positionX, at: 0.5) == 50)
  }

  @Test func wildNumbersAreHarmlessAndLeaveNothingBehind() {
    var random = Seeded(state: 1)
    func wild() -> Double {
      [0, 1, -1, 1e-300, 1e-9, 1e10, -1e10, 1e300, -1e300, .infinity, -.infinity, .nan].randomElement(using: &random)!
    }
    for _ in 0..<1500 {
      let replicator = ReplicatorLayer()
      let layer = StackLayer(.horizontal, spacing: Length(pixels: wild()))
      let fixture = Fixture(replicator, origin: [0, .max, .min].randomElement(using: &random)!)
      replicator.instanceCount = 3
      replicator.instanceDelay = wild()
      replicator.addSublayer(layer)
      let rule = Placement(
        width: .percent(wild()), maxHeight: Length(pixels: wild()), aspectRatio: wild(), flex: wild())
      layer.sublayers = [rule, Placement(flex: wild())].map { rule in configured(Layer()) { $0.placement = rule } }
      layer.frame = Rect(x: wild(), y: wild(), width: wild(), height: wild())
      for timed in [replicator, layer] {
        timed.speed = wild()
        timed.timeOffset = wild()
        timed.beginTime = wild()
      }
      let keyframes = KeyframeAnimation(.zPosition, values: [wild(), wild(), wild()])
      keyframes.keyTimes = [wild(), wild(), wild()]
      keyframes.calculationMode = [.linear, .cubicPaced].randomElement(using: &random)!
      let spring = SpringAnimation(.rotation, from: wild(), to: wild())
      spring.mass = wild()
      spring.stiffness = wild()
      spring.damping = wild()
      spring.initialVelocity = wild()
      for animation in [keyframes, spring, AnimationGroup([keyframes, spring])] {
        animation.duration = wild()
        animation.beginTime = wild()
        animation.timeOffset = wild()
        animation.speed = wild()
        animation.repeatCount = wild()
        animation.repeatDuration = wild()
        animation.timingFunction = TimingFunction(controlPoints: wild(), wild(), wild(), wild())
        animation.fillMode = .both
        animation.autoreverses = wild() > 0
        layer.add(animation)
      }
      for time in [Nanoseconds.min, 0, 1, 1 << 40, .max] { fixture.tree.advance(to: time) }
      layer.removeAllAnimations()
      fixture.tree.advance(to: .max)
      #expect(fixture.tree.nextChange == nil)
    }
  }
}
