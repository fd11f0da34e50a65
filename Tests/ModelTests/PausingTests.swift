import Testing
import VitrineModel

/// Whatever is done to a layer's clock, a property that has been set comes to show its new value.
@Suite struct PausingTests {
  @Test(arguments: [0.0, -1], [true, false])
  func aChangeShowsAtOnceUnlessTheClockRunsForwards(speed: Double, isSetFirst: Bool) {
    let stage = Stage()
    var completions = 0
    stage.run(to: 5)
    if !isSetFirst { stage.tree.root.speed = speed }
    stage.tree.transaction(completion: { completions += 1 }, { stage.layer.cornerRadius = 8 })
    stage.tree.root.speed = speed
    #expect(stage.shown(.cornerRadius, at: 5) == 8)
    #expect(completions == 1 && stage.layer.animationKeys().isEmpty && stage.nextChange == nil)
  }

  @Test(arguments: [0, 0.5]) func aChangeUnderWayEndsWhenTheClockIsSetBack(speed: Double) {
    let stage = Stage()
    stage.layer.cornerRadius = 8
    for time in [100, 100.1] { stage.run(to: time) }
    stage.layer.speed = speed
    #expect(stage.shown(.cornerRadius, at: 100.2) == 8 && stage.nextChange == nil)
  }

  @Test func aChangeUnderWayIsHeldByAPauseAtThePresentTime() {
    let stage = Stage()
    stage.tree.transaction(duration: 1, timingFunction: .linear) { stage.layer.cornerRadius = 8 }
    for time in [1, 1.5] { stage.run(to: time) }
    stage.layer.timeOffset = stage.layer.currentTime
    stage.layer.speed = 0
    #expect(stage.shown(.cornerRadius, at: 9) == 4)
  }

  @Test func anExplicitAnimationOnAPausedLayerCanBeScrubbed() {
    let stage = Stage(configured(Layer()) { $0.speed = 0 })
    stage.play(slide())
    stage.layer.timeOffset = 0.3
    #expect(close(stage.shown(.positionX, at: 9), 30))
  }
}
