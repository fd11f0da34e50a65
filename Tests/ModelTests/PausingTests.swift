import Testing
import VitrineModel

/// Whatever is done to a layer's clock, a property that has been set comes to show its new value.
@Suite struct PausingTests {
  @Test(arguments: [0.0, -1], [true, false])
  func aChangeShowsAtOnceUnlessTheClockRunsForwards(speed: Double, isSetFirst: Bool) {
    let fixture = Fixture()
    var completions = 0
    fixture.run(to: 5)
    if !isSetFirst { fixture.tree.root.speed = speed }
    fixture.tree.transaction(completion: { completions += 1 }, { fixture.layer.cornerRadius = 8 })
    fixture.tree.root.speed = speed
    #expect(fixture.shown(.cornerRadius, at: 5) == 8)
    #expect(completions == 1 && fixture.layer.animationKeys().isEmpty && fixture.nextChange == nil)
  }

  @Test(arguments: [0, 0.5]) func aChangeUnderWayEndsWhenTheClockIsSetBack(speed: Double) {
    let fixture = Fixture()
    fixture.layer.cornerRadius = 8
    for time in [100, 100.1] { fixture.run(to: time) }
    fixture.layer.speed = speed
    #expect(fixture.shown(.cornerRadius, at: 100.2) == 8 && fixture.nextChange == nil)
  }

  @Test func aChangeUnderWayIsHeldByAPauseAtThePresentTime() {
    let fixture = Fixture()
    fixture.tree.transaction(duration: 1, timingFunction: .linear) { fixture.layer.cornerRadius = 8 }
    for time in [1, 1.5] { fixture.run(to: time) }
    fixture.layer.timeOffset = fixture.layer.currentTime
    fixture.layer.speed = 0
    #expect(fixture.shown(.cornerRadius, at: 9) == 4)
  }

  @Test func anExplicitAnimationOnAPausedLayerCanBeScrubbed() {
    let fixture = Fixture(configured(Layer()) { $0.speed = 0 })
    fixture.play(slide())
    fixture.layer.timeOffset = 0.3
    #expect(close(fixture.shown(.positionX, at: 9), 30))
  }
}
