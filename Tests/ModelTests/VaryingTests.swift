import Testing
import VitrineModel

@Suite struct VaryingTests {
  /// From 0 to 100 during the second after the first.
  let ramp = [Keyframe(0.0, at: 1), Keyframe(100, at: 2)]

  @Test func whatNeverChangesIsAConstant() {
    let flat = Varying([Keyframe(3.0, at: 0), Keyframe(3, at: 1)])
    #expect(Varying { flat.value(at: &$0) * 2 }.constant == 6)
    #expect(Varying(ramp).map { $0 * 2 }.constant == nil)
  }

  @Test func aPropertyFollowsTheLayersOwnTimeAndSleepsWhileItIsStill() {
    let fixture = Fixture()
    fixture.run(to: 0.5)
    fixture.layer.animate(.positionX, with: Varying(ramp))
    #expect(fixture.shown(.positionX, at: 0.6) == 0 && fixture.nextChange == 1)
    #expect(fixture.shown(.positionX, at: 1.25) == 25 && fixture.layer.position.x == 0)
    #expect(fixture.shown(.positionX, at: 2) == 100 && fixture.nextChange == nil)
    fixture.play(slide { $0.isAdditive = true })
    #expect(fixture.shown(.positionX, at: 2.5) == 150)
  }

  @Test func aSharedValueIsWorkedOutOnceAndNotWhileItIsStill() {
    var count = 0
    let shared = Varying(ramp).map { value in
      count += 1
      return value
    }
    let sum = Varying { shared.value(at: &$0) + shared.value(at: &$0) }
    #expect([0.5, 1.5, 3, 4, 0].map { sum.value(atTime: $0) } == [0, 100, 200, 200, 0])
    #expect(count == 4)
  }

  @Test func keyframesHoldAndFollowRoutes() throws {
    let corner = try Path(svg: "M0 0 h30 v10")
    let point = Varying([
      Keyframe(Point.zero, at: 0, route: corner), Keyframe(Point(x: 30, y: 10), at: 4, timingFunction: .hold),
      Keyframe(.zero, at: 6),
    ])
    #expect(
      [2, 3.5, 5.9, 6].map { point.value(atTime: $0) } == [
        Point(x: 20, y: 0), Point(x: 30, y: 5), Point(x: 30, y: 10), .zero,
      ])
  }

  @Test(arguments: [
    (Extrapolation.hold, [0.0, 100, 100]), (.cycle(), [25, 25, 25]), (.cycle(period: 0.5), [25, 75, 75]),
    (.pingPong(), [75, 75, 25]), (.accumulate(), [-75, 125, 225]), (.drift, [-75, 125, 225]),
  ])
  func keyframesAreCarriedOnBothWays(rule: Extrapolation, expected: [Double]) {
    let value = Varying(ramp, before: rule, after: rule)
    #expect(zip([0.25, 2.25, 3.25], expected).allSatisfy { close(value.value(atTime: $0), $1) })
  }

  @Test func sublayersTakeARemappedTimeButTheMaskDoesNot() {
    let fixture = Fixture()
    let (child, mask) = (Layer(), Layer())
    child.animate(.positionX, with: Varying(ramp))
    fixture.layer.addSublayer(child)
    fixture.layer.mask = mask
    fixture.layer.sublayerTiming = Varying { LayerTiming(beginTime: 3 * $0.period(of: 3, from: 0)) }
    fixture.run(to: 2.5)
    #expect(fixture.nextChange == 3)
    fixture.run(to: 4.5)
    #expect(child.presentationValue(of: .positionX) == 50 && mask.currentTime == 4.5)
    fixture.layer.sublayerTiming = .always(LayerTiming(stoppedAt: 1.25))
    fixture.run(to: 5)
    #expect(child.presentationValue(of: .positionX) == 25 && fixture.nextChange == nil)
  }
}
