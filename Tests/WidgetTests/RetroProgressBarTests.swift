import Testing
import VitrineModel

@testable import VitrineWidgets

@Suite struct RetroProgressBarTests {
  let screen = Screen(RetroProgressBar(), width: 200, height: 10)
  var bar: RetroProgressBar { screen.widget }

  init() {
    bar.transaction(disableActions: true) {
      bar.cornerRadius = 5
      bar.borderWidth = 2
    }
    screen.run(to: 0)
  }

  /// Whether the fill is W·v − b wide on screen, and the glare and shimmer 3 less.
  func shows(_ value: Double, width: Double = 200) -> Bool {
    close(bar.fillMask.frame.maxX - 1, max(0, width * value - 2)) && bar.fillMask.animationKeys().isEmpty
      && [bar.glare, bar.shimmer].allSatisfy {
        close($0.presentationValue(of: .boundsWidth), max(0, width * value - 5))
      }
  }

  @Test func thePartsHaveTheOriginalsGeometry() {
    bar.setValue(0.5)
    screen.run(to: 0)
    #expect(bar.fillMask.frame == Rect(x: 1, y: 1, width: 98, height: 8) && bar.fillMask.cornerRadius == 4)
    #expect(bar.glare.frame == Rect(x: 2.5, y: 0, width: 95, height: 5) && bar.glare.cornerRadius == 2.5)
  }

  @Test func theCompletionFiresOnceWhenAllWidthsHaveArrived() {
    var arrivals: [Bool] = []
    bar.setValueWithAnimation(0.8) { arrivals.append(shows(0.8)) }
    screen.run(to: 0, eased.time)
    #expect(shows(0.8 * eased.progress) && arrivals.isEmpty)
    screen.run(to: 1, 2)
    #expect(arrivals == [true])
  }

  @Test func anInterruptedChangeContinuesFromWhereItWas() {
    bar.setValueWithAnimation(0.8, animationType: .linear)
    screen.run(to: 0, 0.5)
    bar.setValueWithAnimation(1, animationType: .linear)
    screen.run(to: 0.5)
    #expect(shows(0.4))
    screen.run(to: 1)
    #expect(shows(0.7))
  }

  @Test func aCancelledChangeNeverWritesItsTarget() {
    var completions = 0
    bar.setValueWithAnimation(0.8) { completions += 1 }
    screen.run(to: 0, 0.5)
    bar.setValue(0.1)
    screen.run(to: 0.6)
    #expect(shows(0.1))
    screen.run(to: 2, 3)
    #expect(shows(0.1) && bar.value == 0.1 && completions == 1)
  }

  @Test func itCanTurnBackToThePreviousValue() {
    bar.setValue(0.2)
    screen.run(to: 0)
    bar.setValueWithAnimation(0.6, animationType: .linear)
    screen.run(to: 0, 0.5)
    bar.setValueWithAnimation(0.2, animationType: .linear)
    screen.run(to: 0.5, 1)
    #expect(shows(0.3))
  }

  @Test func zeroEmptiesTheBarAndLetsItSleep() {
    bar.setValue(0.5)
    screen.run(to: 0)
    bar.setValueWithAnimation(0)
    screen.run(to: 0, 1)
    #expect(shows(0) && bar.fill.isHidden && screen.tree.nextChange == nil)
  }

  @Test func valuesOutOfRangeAreClamped() {
    for (value, expected) in [(7, 1), (Double.nan, 0), (.infinity, 1), (-3, 0)] as [(Double, Double)] {
      bar.setValueWithAnimation(value, duration: .nan)
      screen.run(to: 0)
      #expect(bar.value == expected && shows(expected))
    }
  }

  @Test func settingAValueKeepsTheInsetAndTheShimmer() {
    bar.setValue(0.3)
    screen.run(to: 0.5)
    bar.setValue(0.5)
    screen.run(to: 0.75)
    #expect(shows(0.5) && bar.shimmer.presentationValue(of: .locations) == [0, 0.5, 1])
  }

  @Test func theValueSurvivesResizingAndCanBeSetBeforeLayout() {
    let early = RetroProgressBar()
    early.setValue(0.5)
    _ = Screen(early, width: 100, height: 10)
    #expect(early.fillMask.bounds.width == 49)

    bar.setValueWithAnimation(1, animationType: .linear)
    screen.run(to: 0, 0.25)
    bar.transaction(disableActions: true) { bar.bounds.size.width = 400 }
    screen.run(to: 0.5)
    #expect(shows(0.5, width: 400))
  }

  @Test func coloursApplyWithoutLayoutAndGreysAreShaded() {
    bar.progressColor = Color(white: 0.5)
    bar.borderColors = [.black, .clear]
    screen.run(to: 0, 1)
    #expect(bar.fill.presentationValue(of: .colors) == [Color(white: 0.8), Color(white: 0.5), Color(white: 0.25)])
    #expect(bar.border.presentationValue(of: .strokeGradient)?.colors == [.black, .clear])
  }

  @Test func theMaskIsNotAlsoASublayer() {
    #expect(bar.fill.mask === bar.fillMask && !(bar.sublayers + bar.fill.sublayers).contains { $0 === bar.fillMask })
  }

  @Test func theShimmerSweepsOnceAndSleepsThroughItsPause() {
    bar.setValue(1)
    screen.run(to: 1.55)
    #expect(bar.shimmer.presentationValue(of: .locations) == [1, 1.5, 2])
    #expect(close(bar.shimmer.presentationValue(of: .opacity), 0.5))
    screen.run(to: 1.6)
    #expect(screen.tree.nextChange == 4_500_000_000)
    bar.shimmerPause = 0.4
    screen.run(to: 2, 3.7)
    #expect(screen.tree.nextChange == 4_000_000_000)
  }
}
