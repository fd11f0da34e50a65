import Testing
import VitrineModel

@testable import VitrineWidgets

@Suite struct ProgressRingTests {
  let screen = Screen(ProgressRing(), width: 250, height: 250)
  var ring: ProgressRing { screen.widget }
  var turns: Double? { ring.arc.strokeGradient.map { ($0.endAngle - $0.startAngle) / (2 * .pi) } }

  func show(_ progress: Double) {
    ring.setProgress(progress)
    screen.run(to: 0)
  }

  @Test func theAngleAnimatesAndTheGradientSpansTheArc() {
    ring.progress = 0.5
    screen.run(to: 0, eased.time)
    #expect(close(turns, 0.5 * eased.progress))
    screen.run(to: 0.5)
    #expect(close(ring.arc.path?.currentPoint?.x, 235) && close(ring.arc.path?.currentPoint?.y, 125))
  }

  @Test func aPausedRingShowsEachValueAndKeepsNoAnimations() {
    ring.progress = 0.9
    screen.run(to: 1, 1.5)
    ring.timeOffset = ring.currentTime
    ring.speed = 0
    for step in 1...50 {
      ring.progress = Double(step) / 100
      screen.run(to: Double(step + 1))
      #expect(close(turns, Double(step) / 100) && ring.animationKeys().isEmpty && screen.tree.nextChange == nil)
    }
  }

  @Test func aFloodOfChangesKeepsFewAnimationsAndTheSameMotion() {
    var most = 0
    for step in 0..<1000 {
      ring.progress = Double(step + 1) / 1000
      screen.run(to: Double(step) / 1000)
      most = max(most, ring.animationKeys().count)
    }
    #expect(most <= 16 + 64 + 1)
    // Unmerged, the changes would be at every stage of a symmetrical curve, and so half done in all.
    #expect(abs((turns ?? 0) - 0.5) < 0.01)
    screen.run(to: 2)
    #expect(close(turns, 1) && screen.tree.nextChange == nil)
  }

  @Test func anInterruptionAddsToTheChangeUnderWay() {
    ring.progress = 0.8
    screen.run(to: 0, 0.5 - eased.time)
    ring.progress = 0.1
    ring.progress = 0.4
    screen.run(to: 0.5 - eased.time, 0.5)
    #expect(close(turns, 0.8 * 0.5 - 0.4 * eased.progress))
    screen.run(to: 2)
    #expect(close(turns, 0.4) && screen.tree.nextChange == nil)
  }

  @Test func theTipFollowsWhatIsShownAndItsShadowTheTangent() {
    ring.progress = 2.5
    screen.run(to: 0, eased.time)
    #expect(ring.tip.isHidden)
    // A turn and a quarter: three o'clock, heading down.
    screen.run(to: 0.5)
    #expect(!ring.tip.isHidden && close(ring.tip.position.x, 235) && ring.tip.shadowOpacity == 0.15)
    #expect(close(ring.tip.shadowOffset.width, 0) && close(ring.tip.shadowOffset.height, 2 * .pi * 110 / 100))
  }

  @Test func theShadowsThresholdFollowsTheProportions() {
    for thickness in [5.0, 30, 70] {
      ring.thickness = thickness
      let threshold = 1 - thickness / (.pi * 250)
      show(threshold - 0.001)
      #expect(ring.tip.isHidden || ring.tip.shadowOpacity == 0)
      show(threshold + 0.001)
      #expect(!ring.tip.isHidden && ring.tip.shadowOpacity > 0)
    }
  }

  @Test func theTipHasTheLastColour() {
    for colors in [[.black], [.black, .clear, RingPalette.lightRed]] as [[Color]] {
      ring.gradient.colors = colors
      show(1.2)
      #expect(ring.tip.backgroundColor == colors.last)
    }
  }

  @Test func theStartAngleTurnsTheArc() {
    ring.startAngle = .pi / 2
    show(0.25)
    #expect(close(ring.arc.path?.currentPoint?.x, 15) && ring.arc.strokeGradient?.startAngle == .pi / 2)
  }

  @Test func theStrokeStaysInsideTheFrame() {
    show(1)
    for layer in [ring.track, ring.arc] {
      let outer = layer.path?.boundingBox.insetBy(dx: -layer.lineWidth / 2, dy: -layer.lineWidth / 2)
      #expect(close(outer?.minX, 0) && close(outer?.maxY, 250) && layer.lineWidth == 30)
    }
  }

  @Test func zeroAndNaNDrawOnlyTheTrack() {
    for progress in [0, -1, Double.nan] {
      show(1.5)
      show(progress)
      #expect(ring.arc.isHidden && ring.tip.isHidden && !ring.track.isHidden)
    }
  }

  @Test func anyNumberOfRingsNestWithoutTouching() {
    for count in [1, 3, 12] {
      let rings = Screen(ActivityRings(count: count), width: 300, height: 250).widget.rings
      #expect(rings.count == count && rings[0].frame == Rect(x: 25, y: 0, width: 250, height: 250))
      let holes = rings.map { $0.diameter - 2 * $0.track.lineWidth }
      #expect(zip(holes, rings.dropFirst().map(\.diameter) + [0]).allSatisfy { $0 > $1 })
    }
  }
}
