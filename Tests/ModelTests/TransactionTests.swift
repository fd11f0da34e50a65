import Testing
import VitrineModel

@Suite struct TransactionTests {
  @Test func settingAPropertyEasesItInOverAQuarterSecond() {
    let fixture = Fixture()
    fixture.layer.position.x = 100
    #expect(fixture.layer.presentationValue(of: .positionX) == 0 && fixture.layer.animationKeys() == ["position"])
    #expect(fixture.shown(.positionX, at: 5) == 0)
    // The default curve passes through (0.3125, 0.5375), where its parameter is a half.
    #expect(close(fixture.shown(.positionX, at: 5 + 0.25 * 0.3125), 53.75))
    #expect(
      fixture.shown(.positionX, at: 5.25) == 100 && fixture.layer.animationKeys() == [] && fixture.nextChange == nil)
  }

  @Test func someChangesAreNeverAnimated() {
    let fixture = Fixture(ShapeLayer())
    let fresh = Layer()
    fixture.layer.addSublayer(fresh)
    fresh.opacity = 0.5
    #expect(fresh.presentationValue(of: .opacity) == nil)
    fixture.layer.path = Path(rect: Rect(x: 0, y: 0, width: 5, height: 5))
    fixture.tree.transaction(disableActions: true) {
      fixture.tree.transaction(duration: 9) { fixture.layer.opacity = 0.5 }
    }
    fixture.tree.resize(to: Size(width: 10, height: 10))
    fixture.run(to: 1)
    #expect(fresh.presentationValue(of: .opacity) == 0.5 && fixture.nextChange == nil)
  }

  @Test func anInterruptionStartsFromWhereTheLayerIsAtItsCommit() {
    let fixture = Fixture()
    func move(to x: Double) {
      fixture.tree.transaction(duration: 1, timingFunction: .linear) { fixture.layer.position.x = x }
    }
    move(to: 100)
    fixture.run(to: 0)
    fixture.run(to: 0.4)
    move(to: 70)
    move(to: 0)
    #expect(fixture.shown(.positionX, at: 0.5) == 50 && fixture.shown(.positionX, at: 1) == 25)
  }

  @Test func aCompletionWaitsForAllItsAnimationsAndFiresOnce() {
    let fixture = Fixture()
    var log: [String] = []
    func note(_ name: String) -> () -> Void { { log.append(name) } }
    fixture.tree.transaction(duration: 1, completion: note("outer")) {
      fixture.layer.opacity = 0.5
      fixture.tree.transaction(completion: note("inner")) { fixture.layer.add(slide { $0.duration = 2 }) }
    }
    fixture.tree.transaction(completion: note("empty")) {}
    fixture.tree.deliverCompletions()
    #expect(log == [])
    for time in [0, 1.5] { fixture.run(to: time) }
    #expect(log == ["empty"])
    for time in [2.0, 3] { fixture.run(to: time) }
    #expect(log == ["empty", "inner", "outer"])
  }

  @Test func stopCallbacksSayWhetherTheEndWasReached() {
    let endings: [(Bool, (Layer) -> Void)] = [
      (true, { _ in }), (false, { $0.removeAnimation(forKey: "a") }), (false, { $0.removeAllAnimations() }),
      (false, { $0.add(slide(), forKey: "a") }), (false, { $0.removeFromSuperlayer() }),
      (true, { $0.superlayer?.mask = $0 }),
    ]
    for (finished, interfere) in endings {
      for isRemoved in [true, false] {
        let fixture = Fixture()
        var log: [Bool] = []
        fixture.play(
          slide {
            $0.isRemovedOnCompletion = isRemoved
            $0.animationDidStop = { log.append($0) }
          }, key: "a")
        fixture.run(to: 0.5)
        interfere(fixture.layer)
        for time in [0.6, 1, 2] { fixture.run(to: time) }
        fixture.layer.removeAllAnimations()
        fixture.run(to: 3)
        #expect(log == [finished])
      }
    }
  }

  @Test func aDetachedLayerKeepsItsAnimationsAndCompletionsForItsFirstFrame() {
    let fixture = Fixture()
    let layer = Layer()
    var completions = 0
    layer.transaction(completion: { completions += 1 }, { layer.opacity = 0.5 })
    let animation = slide()
    layer.add(animation)
    animation.toValue = 7
    fixture.layer.addSublayer(layer)
    for time in [10, 10.5] { fixture.run(to: time) }
    #expect(completions == 1 && layer.presentationValue(of: .positionX) == 50)
  }

  @Test func aSubclassRebuildsFromItsOwnAnimatedProperty() {
    final class Dial: ShapeLayer {
      let angle = Property<Double>(custom: "angle")
      let needle = Layer()

      override func display() {
        lineWidth *= value(of: angle) ?? 0
        needle.position.x = lineWidth
      }
    }
    let fixture = Fixture<Dial>(configured(Dial()) { $0.addSublayer($0.needle) })
    fixture.tree.transaction(duration: 1, timingFunction: .linear) {
      fixture.layer.setValue(8, for: fixture.layer.angle)
    }
    fixture.run(to: 0)
    #expect(fixture.shown(.lineWidth, at: 0.5) == 4 && fixture.presented.children[0].toParent.tx == 4)
    #expect(fixture.layer.lineWidth == 1 && fixture.layer.value(of: fixture.layer.angle) == 8)
    #expect(fixture.shown(.lineWidth, at: 1) == 8 && fixture.nextChange == nil)
  }

  @Test func keyPathsResolveToTypedProperties() throws {
    let paths: [(String, Property<Double>)] = [
      ("opacity", .opacity), ("position.x", .positionX), ("bounds.size.width", .boundsWidth),
      ("bounds.origin.y", .boundsY), ("transform.rotation.z", .rotation), ("transform.scale", .scale),
      ("transform.scale.y", .scaleY), ("transform.translation.x", .translationX), ("strokeEnd", .strokeEnd),
    ]
    for (path, typed) in paths {
      let layer = ShapeLayer()
      layer.setValue(.number(0.75), for: try #require(Property<AnimatedValue>(keyPath: path)))
      #expect(Property<Double>(keyPath: path)?.key == typed.key && close(layer.value(of: typed), 0.75), "\(path)")
    }
    for path in ["", "custom", "position", "position.z", "opacity.x", "bounds.size.", "frame"] {
      #expect(Property<Double>(keyPath: path) == nil, "\(path)")
    }
    #expect(Layer().value(of: .strokeEnd) == nil)
  }
}
