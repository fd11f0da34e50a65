import Testing
import VitrineCompositor
import VitrineModel

@testable import VitrineScene

@Suite struct PanelTests {
  private let long = "A line that is far too long for its room"

  private func show(_ scene: Scene, _ traits: ScreenTraits) -> SceneInstance {
    let screen = scene.makeInstance(size: Size(width: 128, height: 64))
    screen.tree.traits = traits
    screen.resize(to: screen.size)
    return screen.run(to: 0)
  }

  private func marquee(_ text: String) throws -> Scene {
    try load("values: {line: \(text)}\nsublayers: [{type: text, text: $line, fontSize: 10, width: 60, scrolls: true}]")
  }

  @Test func conditionsFollowTheScreensTraits() throws {
    let scene = try load(
      "sublayers: [{name: a, type: text, text: a, when: {tiny: {text: b}, mono: {text: c}, epaper: {text: d}}}]")
    let screen = scene.show(144, 144)
    var texts = [screen.text("a")]
    for traits in [ScreenTraits(isMonochrome: true), ScreenTraits(isStill: true), ScreenTraits()] {
      screen.tree.traits = traits
      screen.resize(to: Size(width: 128, height: 64))
      texts.append(screen.text("a"))
    }
    #expect(texts == ["a", "c", "d", "b"])
  }

  @Test func aFullerRingHasMoreInkInBlackAndWhite() throws {
    let scene = try load("values: {a: 0}\nsublayers: [{type: progressRing, diameter: 60, value: $a}]")
    let inks = try ["0", "0.3", "0.6", "0.9"].map { share in
      try scene.set(["a": share])
      let compositor = Compositor(width: 128, height: 64, format: .mono)
      compositor.update(from: show(scene, ScreenTraits(isMonochrome: true)).tree)
      return compositor.snapshot().withUnsafePixels { $0.count { $0 == 0xFFFF_FFFF } }
    }
    #expect(zip(inks, inks.dropFirst()).allSatisfy { $0 + 200 < $1 }, "\(inks)")
  }

  @Test func aStateMayHaveTheNameOfATrait() throws {
    let scene = try load("states: [mono, stereo]\nsublayers: [{name: a, type: text, text: a, when: {mono: {text: b}}}]")
    #expect(scene.show().text("a") == "b")
  }

  @Test(arguments: Scene.themes) func aStillScreenShowsEachChangeInOneFrameAndThenRests(theme: String) throws {
    let scene = try Scene.load(theme)
    let screen = show(scene, ScreenTraits(isStill: true))
    for change in [("progress", "40%"), ("state", "stalled"), ("progress", "1"), ("state", "ready")] {
      try scene.set([change], animated: true)
      let first = screen.run(to: Double(screen.tree.time) / 1e9 + 1.3).pixels
      screen.tree.deliverCompletions()
      screen.tree.advance(to: screen.tree.time)
      let isSettled = first == screen.pixels && first == show(scene, screen.tree.traits).pixels
      #expect(isSettled && screen.tree.nextChange == nil, "\(change)")
    }
  }

  @Test func aStillScreenShowsWhereAnimationsEndAndSkipsEndlessOnes() throws {
    let scene = try load(
      """
      sublayers:
        - {name: once, animations: {keyPath: opacity, to: 0.5, fillMode: forwards, isRemovedOnCompletion: false}}
        - {name: pulse, animations: {keyPath: opacity, from: 0, to: 1, repeatCount: infinity}}
      """)
    let screen = show(scene, ScreenTraits(isStill: true))
    #expect(["once", "pulse"].map { screen[$0].presentationValue(of: .opacity) } == [0.5, 1])
    screen.tree.traits.isStill = false
    #expect(screen.run(to: 0.1)["pulse"].presentationValue(of: .opacity) == 0.4)
  }

  @Test func textScrollsOnlyWhileItDoesNotFit() throws {
    let scene = try marquee("Short")
    let screen = scene.show(128, 64)
    #expect(screen.tree.nextChange == nil)
    try scene.set(["line": long])
    #expect(screen.run(to: 1).tree.nextChange == 2_500_000_000)
    // At 25 pixels a second, a step takes 40 ms.
    #expect(screen.run(to: 2.5).tree.nextChange == 2_540_000_000)
    try scene.set(["line": "Short"])
    #expect(screen.run(to: 3).tree.nextChange == nil && screen.pixels == scene.show(128, 64).pixels)
  }

  @Test(arguments: [false, true]) func scrollingTextGoesFromItsStartToItsEndWithinItsBounds(isHebrew: Bool) throws {
    let line = isHebrew ? "אבגד הוזח טיכל מנסע פצקר שת אבגד זחטי" : long
    let traits = ScreenTraits(isMonochrome: true)
    func still(_ side: String) throws -> [UInt32] {
      let text = "{type: text, text: \(line), fontSize: 10, width: 60, masksToBounds: true, alignment: \(side)}"
      return show(try load("sublayers: [\(text)]"), traits).pixels
    }
    let screen = show(try marquee(line), traits)
    var pictures = [screen.pixels]
    while pictures.count < 1000 && (pictures.count == 1 || pictures.last != pictures[0]) {
      screen.tree.advance(to: try #require(screen.tree.nextChange))
      pictures.append(screen.pixels)
    }
    let ends = [pictures[0], pictures[pictures.count - 2]]
    let expected = try (isHebrew ? ["right", "left"] : ["left", "right"]).map(still)
    let areRight = ends == expected
    #expect(areRight && pictures.count > 60)
  }

  @Test func newWordsScrollFromTheStartButNewNumbersCarryOn() throws {
    let scene = try marquee("9 " + long)
    let screen = scene.show(128, 64).run(to: 2)
    try scene.set(["line": "10 " + long])
    #expect(screen.run(to: 2.01).tree.nextChange == 2_020_000_000)
    try scene.set(["line": "Another " + long])
    #expect(screen.run(to: 3).tree.nextChange == 4_500_000_000)
  }

  @Test func scrollingTextIsTruncatedOnAStillScreen() throws {
    let screen = show(try marquee(long), ScreenTraits(isStill: true))
    let cut = try load("sublayers: [{type: text, text: \(long), fontSize: 10, width: 60, truncationMode: end}]")
    let isCut = screen.pixels == cut.show(128, 64).pixels
    #expect(isCut && screen.tree.nextChange == nil)
  }
}
