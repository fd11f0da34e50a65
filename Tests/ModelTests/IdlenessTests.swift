import TestSupport
import Testing
import VitrineModel

@Suite struct IdlenessTests {
  @Test func onlyRealChangesCostAnything() {
    let fixture = Fixture()
    for _ in 0..<100 { fixture.layer.addSublayer(Layer()) }
    fixture.run(to: 1)
    _ = fixture.takeChanges()
    fixture.layer.opacity = 1
    fixture.layer.frame = fixture.layer.frame
    #expect(fixture.nextChange == nil)
    fixture.tree.transaction(disableActions: true) {
      fixture.layer.sublayers[40].opacity = 0.5
      fixture.layer.sublayers[41].opacity = 0.5
      fixture.layer.sublayers[41].opacity = 1
    }
    #expect(fixture.nextChange == 1)
    fixture.run(to: 2)
    #expect(fixture.takeChanges() == 1 && fixture.nextChange == nil)
  }

  @Test func holdsSleepUntilTheirEnd() {
    func keyframes(_ values: [Double], _ mode: CalculationMode) -> Animation {
      configured(KeyframeAnimation(.positionX, values: values)) {
        $0.duration = 4
        $0.calculationMode = mode
      }
    }
    func cycle(_ change: (Animation) -> Void) -> Animation {
      configured(AnimationGroup([slide()])) {
        $0.duration = 4
        $0.repeatCount = .infinity
        change($0)
      }
    }
    let cases: [(String, Animation, Double, Double?)] = [
      ("moving", slide(), 0.5, 0.5),
      ("delay", slide { $0.beginTime = 3 }, 1, 3),
      ("paused", slide { $0.speed = 0 }, 1, nil),
      (
        "held at the end",
        slide {
          $0.fillMode = .forwards
          $0.isRemovedOnCompletion = false
        }, 1, nil
      ),
      ("going nowhere", slide { $0.toValue = 0 }, 0.5, 1),
      ("pause in a cycle", cycle { _ in }, 9.5, 12),
      ("at double speed", cycle { $0.speed = 2 }, 1, 2),
      ("on the way back", cycle { $0.autoreverses = true }, 5, 7),
      ("discrete", keyframes([1, 2, 3, 4], .discrete), 1.2, 2),
      ("equal keyframes", keyframes([1, 1, 3], .linear), 0.5, 2),
      ("eased discrete", configured(keyframes([1, 2], .discrete)) { $0.timingFunction = .easeInEaseOut }, 1, 2),
    ]
    for (name, animation, time, expected) in cases {
      let fixture = Fixture()
      fixture.play(animation)
      fixture.run(to: time)
      #expect(expected.map { close(fixture.nextChange, $0) } ?? (fixture.nextChange == nil), "\(name)")
    }
  }

  @Test func concealedAnimationsSleepButStillEndAndCatchUp() {
    for conceal: (Layer, Bool) -> Void in [{ $0.isHidden = $1 }, { $0.opacity = $1 ? 0 : 1 }] {
      for concealsRoot in [true, false] {
        let fixture = Fixture()
        let layer = concealsRoot ? fixture.tree.root : fixture.layer
        layer.disablesActions = true
        conceal(layer, true)
        fixture.play(slide { $0.duration = 10 })
        #expect(fixture.nextChange == 10 && fixture.shown(.positionX, at: 2) == 20)
        conceal(layer, false)
        fixture.run(to: 5)
        #expect(fixture.presented.toParent.tx == 50 && fixture.nextChange == 5)
      }
    }
  }

  @Test func visibilityOverridesABlinkAndLetsItSleep() {
    let fixture = Fixture()
    fixture.play(
      configured(BasicAnimation(.opacity, from: 1, to: 0)) {
        $0.duration = 2
        $0.repeatCount = .infinity
      })
    fixture.tree.transaction(duration: 1, timingFunction: .linear) { fixture.layer.visibility = 0 }
    for time in [0, 0.5] { fixture.run(to: time) }
    #expect(fixture.presented.style.opacity == 0.75 * 0.5)
    fixture.run(to: 2)
    #expect(fixture.presented.style.opacity == 0 && fixture.nextChange == nil)
    fixture.layer.visibility = 1
    for time in [2, 2.1, 3] { fixture.run(to: time) }
    #expect(fixture.presented.style.opacity == 0.5)
  }

  @Test func aTransparentLayerWakesToFadeIn() {
    let fixture = Fixture(configured(Layer()) { $0.opacity = 0 })
    fixture.play(slide { $0.repeatCount = .infinity })
    fixture.play(configured(BasicAnimation(.opacity, from: 0, to: 1)) { $0.beginTime = 3 })
    #expect(fixture.nextChange == 3)
  }

  /// One tree gets only the frames that it asks for; its twin is evaluated afresh for every frame.
  @Test func sleepingNeverMissesAChange() {
    for seed in 0..<150 as Range<UInt64> {
      var random = Seeded(state: seed)
      let animation = randomAnimation(&random, depth: 2)
      let speed = [1, 1, 2, 0.5, -1].randomElement(using: &random)!
      let lazy = Fixture()
      let eager = Fixture()
      for fixture in [lazy, eager] {
        fixture.tree.root.speed = speed
        fixture.play(animation)
      }
      for frame in 1..<300 {
        let time = Double(frame) / 40
        eager.layer.setNeedsDisplay()
        eager.run(to: time)
        if let next = lazy.nextChange, next <= time { lazy.run(to: time) }
        guard lazy.presented.toParent == eager.presented.toParent else {
          Issue.record("seed \(seed) is stale at \(time)")
          break
        }
      }
    }
  }

  private func randomAnimation(_ random: inout Seeded, depth: Int) -> Animation {
    func pick<Value>(_ values: Value...) -> Value { values.randomElement(using: &random)! }
    let animation: Animation
    switch pick(0, 1, depth * 2, depth * 2) {
    case 0: animation = BasicAnimation(.positionX, from: 1, to: pick(1, 50))
    case 1:
      let keyframes = KeyframeAnimation(.positionY, values: (0..<4).map { _ in pick(1.0, 2.0, 3.0) })
      keyframes.calculationMode = pick(.linear, .discrete, .paced, .cubic)
      animation = keyframes
    default: animation = AnimationGroup((0..<2).map { _ in randomAnimation(&random, depth: depth - 1) })
    }
    animation.duration = pick(0.25, 0.5, 1) * Double(depth + 1)
    animation.beginTime = pick(0, 0, 0.5, -0.2)
    animation.timeOffset = pick(0, 0, 0.3)
    animation.speed = pick(1, 1, 1, 2, 0.7, -1)
    animation.repeatCount = pick(0, 0, 1.5, .infinity)
    animation.autoreverses = pick(true, false)
    animation.isRemovedOnCompletion = pick(true, false)
    animation.fillMode = pick(.removed, .forwards, .backwards, .both)
    animation.timingFunction = pick(nil, nil, .easeIn, TimingFunction(controlPoints: 0.3, -0.6, 0.7, 1.6))
    return animation
  }
}
