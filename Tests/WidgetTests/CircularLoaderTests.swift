import Testing
import VitrineModel

@testable import VitrineWidgets

@Suite struct CircularLoaderTests {
  /// Half the diagonal is 100.
  let screen = Screen(CircularLoader(), width: 160, height: 120)
  var loader: CircularLoader { screen.widget }
  var radius: Double? { loader.ring.presentationValue(of: .path).map { $0.boundingBox.width / 2 } }
  var lineWidth: Double? { loader.ring.presentationValue(of: .lineWidth) }

  @Test func theRingFollowsProgressThroughTheImplicitAnimation() {
    loader.progress = 0.8
    // The default curve passes through (0.3125, 0.5375).
    screen.run(to: 0, 0.25 * 0.3125)
    #expect(close(loader.ring.presentationValue(of: .strokeEnd), 0.8 * 0.5375))
    #expect(close(radius, 20) && lineWidth == 2 && loader.content.isHidden)
  }

  @Test func progressThatIsNotANumberIsZero() {
    loader.progress = .nan
    screen.run(to: 0, 1)
    #expect(loader.progress == 0 && loader.ring.presentationValue(of: .strokeEnd) == 0)
  }

  @Test func theRevealGrowsPathAndWidthTogetherAndThenDropsTheMask() {
    var results: [Bool] = []
    loader.progress = 0.5
    loader.reveal { results.append($0) }
    screen.run(to: 0, eased.time)
    #expect(close(radius, 20 + 80 * eased.progress) && close(lineWidth, 2 + 198 * eased.progress))
    #expect(loader.content.mask === loader.ring && loader.ring.presentationValue(of: .strokeEnd) == 1)
    screen.run(to: 1)
    #expect(loader.content.mask == nil && loader.state == .revealed && results == [true])
    screen.run(to: 2)
    #expect(screen.tree.nextChange == nil)
  }

  @Test func aResizeDuringTheRevealRetargetsIt() {
    loader.reveal()
    screen.run(to: 0, 0.2)
    loader.transaction(disableActions: true) { loader.bounds.size = Size(width: 320, height: 240) }
    screen.run(to: 0.5)
    #expect(close(radius, 110) && close(lineWidth, 201))
    #expect(close(loader.ring.path?.boundingBox.midX, 160))
  }

  @Test func resettingRestoresTheRing() {
    loader.reveal()
    screen.run(to: 0, 1)
    loader.reset()
    screen.run(to: 2)
    #expect(loader.state == .loading && loader.content.isHidden && loader.ring.superlayer === loader)
    #expect(
      close(radius, 20) && lineWidth == 2 && loader.ring.strokeEnd == 0 && loader.ring.strokeColor == loader.ringColor)
  }

  @Test func aReplacedRevealLeavesItsSuccessorsMask() {
    var results: [Bool] = []
    loader.reveal { results.append($0) }
    screen.run(to: 0, 0.5)
    loader.reset()
    loader.reveal { results.append($0) }
    screen.run(to: 0.5, 1)
    #expect(loader.content.mask === loader.ring && close(radius, 60) && results == [false])
    screen.run(to: 1.5)
    #expect(loader.content.mask == nil && results == [false, true])
  }

  @Test func aLoaderWithNoPictureCanBeFreedMidReveal() {
    var results: [Bool] = []
    weak var freed: CircularLoader?
    do {
      let other = CircularLoader()
      freed = other
      loader.addSublayer(other)
      other.reveal { results.append($0) }
      screen.run(to: 0, 0.5)
      other.removeFromSuperlayer()
    }
    screen.run(to: 2)
    #expect(freed == nil && results == [false])
  }
}
