import Testing
import VitrineArtwork
import VitrineCompositor
import VitrineModel
import VitrineScene

/// The ruler, with an intro of two seconds, a loop of one, another part of one, and an outro of one.
private let marked = document(
  ruler,
  extra: """
    'markers': [{'cm': 'Intro', 'tm': 0, 'dr': 20}, {'cm': 'loop\\r', 'tm': 20, 'dr': 10}, {'cm': 'error', 'tm': 50},
      {'cm': 'other', 'tm': 60}, {'cm': 'outro', 'tm': 90, 'dr': 10}]
    """)

@Suite struct PlaybackTests {
  @Test func artworkStartsWithItsFirstFrameAndLoops() throws {
    #expect(try Showing(document(ruler)).frames(at: 0, 3, 9.9, 9.999_999, 12, 1003) == [0, 30, 99, 0, 20, 30])
  }

  @Test func framesCountFromTheInPoint() throws {
    let late = document(ruler).replacing(#""ip": 0"#, with: #""ip": 40"#)
    #expect(try Showing(late).frames(at: 0, 5, 7) == [40, 90, 50])
    #expect(try Showing(late) { $0.playlist.part = .frames(70, 50) }.frames(at: 0.5, 2.5) == [65, 65])
  }

  @Test func playedOnceItRestsOnItsLastFrameAndSleeps() throws {
    let showing = try Showing(document(ruler.replacing("'sw'", with: "'op': 100, 'sw'"))) { $0.playlist.loops = false }
    #expect(showing.frames(at: 10, 30) == [100, 100])
    #expect(showing.nextChange == nil)
  }

  @Test func aChangeOfSpeedCausesNoJump() throws {
    let showing = try Showing(document(ruler))
    showing.layer.playlist.speed = 4
    #expect(showing.frames(at: 2, 3, 4.5) == [20, 60, 20])
  }

  @Test func theIntroPlaysOnceAndANewPartWaitsForTheCycleToEnd() throws {
    let showing = try Showing(marked)
    #expect(showing.frames(at: 1, 2.5, 3.2) == [10, 25, 22])
    showing.layer.playlist.part = .marker("error")
    #expect(showing.frames(at: 3.3, 3.9, 4.1, 5.2) == [23, 29, 51, 52])
  }

  @Test func theOutroFollowsThePresentCycle() throws {
    let showing = try Showing(marked)
    _ = showing[3.4]
    showing.tree.leaveScreen(within: 2)
    #expect(showing.frames(at: 3.5, 3.9) == [25, 29])
    #expect(showing.tree.nextStop == 12_250_000_000)
    #expect(showing.frames(at: 4.5, 6) == [95, 100] && showing.nextChange == nil)
    showing.tree.returnToScreen()
    #expect(showing.frames(at: 7, 7.5) == [20, 25])
  }

  @Test func theCycleAndThenTheOutroAreHurriedToEndInTime() throws {
    let roomy = try Showing(marked)
    roomy.tree.leaveScreen(within: 1.5)
    #expect(roomy.frames(at: 0, 0.25, 1, 1.5) == [0, 10, 95, 100])
    let tight = try Showing(marked)
    tight.tree.leaveScreen(within: 0.5)
    #expect(tight.frames(at: 0, 0.3, 0.5) == [0, 95, 100])
  }

  @Test(arguments: [3.5, 6])
  func anOutroThatIsAStatesPartDoesNotPlayAgain(leavingAt time: Double) throws {
    let showing = try Showing(marked)
    showing.layer.playlist.part = .marker("outro")
    showing.layer.playlist.loops = false
    #expect(showing.frames(at: 2.5, 3.2) == [25, 92])
    showing.tree.leaveScreen(within: 2)
    #expect(showing.frames(at: time, time + 0.7) == [time < 4 ? 95 : 100, 100])
  }

  @Test func theTreeKnowsWhenAnIntroOrASinglePlayEnds() throws {
    #expect(try Showing(marked).tree.nextStop == 9_250_000_000)
    #expect(try Showing(marked) { $0.playlist.loops = false }.tree.nextStop == 10_250_000_000)
    #expect(try Showing(marked) { $0.progress = 0.5 }.tree.nextStop == nil)
  }

  @Test func anAnimationThroughTransparencyDoesNotRewind() throws {
    let showing = try Showing(document(ruler)) {
      let blink = KeyframeAnimation(.opacity, values: [0, 1])
      blink.calculationMode = .discrete
      blink.duration = 2
      blink.repeatCount = .infinity
      $0.add(blink)
    }
    #expect(showing.frames(at: 1.5, 2.5, 3.5) == [15, 0, 35])
  }

  @Test func withoutAnOutroNothingIsWaitedFor() throws {
    let showing = try Showing(document(ruler))
    showing.tree.leaveScreen(within: 2)
    #expect(showing.frames(at: 1, 12) == [10, 20] && showing.tree.nextStop == nil)
  }

  @Test func aProgressEasesAlongThePartAndTheOutroWaitsForIt() throws {
    let showing = try Showing(marked) {
      $0.playlist.part = .frames(0, 80)
      $0.progress = 0.25
    }
    #expect(showing.frames(at: 0, 5) == [20, 20] && showing.nextChange == nil)
    showing.tree.transaction(duration: 1, timingFunction: .linear) { showing.layer.progress = 1 }
    showing.tree.leaveScreen(within: 3)
    #expect(showing.frames(at: 5, 5.5, 6, 6.5) == [20, 50, 90, 95])
  }
}

@Suite struct ScenePlaybackTests {
  let folder = Folder()

  func load(_ keys: String, artwork: String = marked) throws -> Scene {
    try folder.write(artwork.utf8, to: "a.json")
    let values = "values: {progress: 0, state: booting, accent: red, title: I}"
    let text = "\(values)\nsublayers: [{type: image, frame: [0, 0, 100, 100], contents: a.json, \(keys)}]"
    return try Scene.load(folder.write(text.utf8, to: "scene.yaml"))
  }

  func show(_ instance: SceneInstance, at seconds: Double) -> Picture {
    let compositor = Compositor(width: 100, height: 100)
    instance.tree.advance(to: Nanoseconds((seconds * 1e9).rounded()))
    compositor.update(from: instance.tree)
    return Picture(compositor.snapshot())
  }

  let size = Size(width: 100, height: 100)

  @Test func eachStateHasItsPart() throws {
    let scene = try load("intro: none, part: [10, 30], playSpeed: 2, when: {failed: {part: error, play: once}}")
    let instance = scene.makeInstance(size: size)
    #expect([0, 1.5].map { show(instance, at: $0).frame } == [10, 20])
    try scene.set([("state", "failed")], animated: true)
    #expect([1.6, 2.2, 9].map { show(instance, at: $0).frame } == [22, 54, 60])
  }

  @Test(arguments: [
    "visibleIn: [ready]", "isHidden: true, when: {ready: {isHidden: false}}", "opacity: 0, when: {ready: {opacity: 1}}",
  ])
  func artworkPlaysFromTheStartEachTimeThatItAppears(keys: String) throws {
    let scene = try load(keys)
    let instance = scene.makeInstance(size: size)
    for start in [0.0, 20] {
      try scene.set([("state", "booting")], animated: true)
      #expect([start, start + 5].map { show(instance, at: $0).frame }.last == 0)
      try scene.set([("state", "ready")], animated: true)
      #expect([6, 7.5, 8.5].map { show(instance, at: start + $0).frame }.suffix(2) == [15, 25])
    }
  }

  @Test func artworkInAGroupStartsWhenTheGroupAppears() throws {
    let showing = try Showing(marked)
    showing.tree.transaction(disableActions: true) { showing.tree.root.isHidden = true }
    #expect(showing.frames(at: 4) == [0])
    showing.tree.transaction(disableActions: true) { showing.tree.root.isHidden = false }
    #expect(showing.frames(at: 5, 6) == [0, 10])
  }

  @Test func aPartInPercentagesIsRefused() {
    let error = #expect(throws: SceneError.self) { try load("part: [10%, 50%]") }
    #expect(error?.problems.first?.description.contains("expected the number of a frame") == true)
  }

  @Test func valuesThatTheArtworkCannotShowAreReportedWhileTheyStand() throws {
    let texts = TextTests()
    let font = texts.font.replacing("'ch': 'I'", with: "'ch': '月'")
    let scene = try load("namedTexts: {Title: $title}", artwork: document(texts.text("月"), extra: font))
    let instance = scene.makeInstance(size: size)
    for (title, count) in [("月月", 0), ("a 日", 1), ("a", 0)] {
      try scene.set([("title", title)], animated: false)
      #expect(scene.warnings.count == count && scene.warnings.allSatisfy { $0.contains("no font covers 日") })
    }
    instance.close()

    let parts = try load("part: $title")
    _ = parts.makeInstance(size: size)
    try parts.set([("title", "loop")], animated: false)
    try parts.set([("title", "eror")], animated: false)
    #expect(parts.warnings.contains { $0.contains("unknown marker 'eror'") })
  }

  @Test func valuesDriveThePositionAndTheColours() throws {
    let scene = try load(
      "progress: $progress, namedColors: {Bar: $accent}",
      artwork: document(ruler.replacing("'sw'", with: "'nm': 'Bar', 'sw'")))
    let instance = scene.makeInstance(size: size)
    try scene.set([("progress", "40%"), ("accent", "blue")], animated: false)
    #expect(show(instance, at: 0).row(39, 40) == [blue, clear])
  }

  @Test func aTintReplacesAnAnimationsOneColour() throws {
    func pixels(_ keys: String, _ layers: String) throws -> [UInt32] {
      let scene = try load("progress: 40%, \(keys)", artwork: document(layers))
      return show(scene.makeInstance(size: size), at: 0).row(39, 40)
    }
    #expect(try pixels("tintColor: blue", ruler) == [blue, clear])
    let twoColours = ruler + ", " + ruler.replacing(/'sc': '#\w+'/, with: "'sc': '#123456'")
    #expect(try pixels("tintColor: blue", twoColours) == pixels("", twoColours))
  }

  @Test func aBoundTextIsSetInTheScenesFont() throws {
    let texts = TextTests()
    let scene = try load("namedTexts: {Title: $title}", artwork: document(texts.text("II"), extra: texts.font))
    let instance = scene.makeInstance(size: size)
    #expect(show(instance, at: 0).extent == [40, 40, 50, 60])
    try scene.set([("title", "H")], animated: false)
    #expect(show(instance, at: 1).extent == [42, 45, 53, 60])
  }

  @Test func namesThatTheArtworkLacksAreReported() throws {
    let scene = try load("outro: [200, 300], namedColors: {Ring: red}, when: {failed: {part: eror}}")
    let expected = ["none of these frames", "no colour 'Ring'", "unknown marker 'eror'"]
    #expect(
      scene.warnings.count == 3 && expected.allSatisfy { text in scene.warnings.contains { $0.contains(text) } },
      "\(scene.warnings)")
  }
}
