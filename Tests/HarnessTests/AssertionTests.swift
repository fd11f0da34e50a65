import Synchronization
import Testing

@testable import VitrineTesting

@Suite struct AssertionTests {
  private func fadingSquare() -> Layer {
    let (root, square) = square()
    root.bounds.size = Size(width: 48, height: 48)
    let fade = BasicAnimation(.opacity, from: 1, to: 0)
    fade.duration = 1
    square.add(fade, forKey: "fade")
    return root
  }

  private func expectFailure(_ reason: String, _ body: () -> Void) {
    let messages = Mutex<[String]>([])
    let collect: @Sendable (String) -> Void = { message in messages.withLock { $0.append(message) } }
    TestSite.$failureHandler.withValue(collect) {
      TestSite.$recording.withValue(.nothing, operation: body)
    }
    let failures = messages.withLock { $0 }
    #expect(failures.count == 1 && failures[0].contains(reason))
  }

  @Test func animation() {
    assertSnapshot(of: fadingSquare(), at: [0, 0.5], named: "fade")

    let slower = fadingSquare()
    slower.speed = 0.9
    expectFailure("64 pixels differ") { assertSnapshot(of: slower, at: [0, 0.5], named: "fade") }

    let marked = fadingSquare()
    let dot = Layer()
    dot.frame = Rect(x: 5, y: 7, width: 1, height: 1)
    dot.backgroundColor = Color(hex: 0x000001)
    marked.addSublayer(dot)
    expectFailure("1 pixel differs, by up to 1 of 255, within 1x1 at 5,7") {
      assertSnapshot(of: marked, named: "fade")
    }
    assertSnapshot(of: marked, named: "fade", tolerance: Tolerance(channel: 1))
  }

  @Test func scene() { assertSnapshot(ofScene: "badge.yaml", values: ["word": "5"], on: .init(width: 48, height: 32)) }

  @Test func tree() throws {
    let stage = try Stage(fadingSquare(), on: .init(width: 48, height: 48))
    let label = TextLayer()
    let mask = ShapeLayer()
    label.string = "two\nlines"
    label.mask = mask
    mask.path = Path(rect: Rect(x: 1, y: 2, width: 3, height: 4))
    label.setValue(0.12345, for: Property(custom: "glow"))
    stage.tree?.root.addSublayer(label)
    try stage.advance(to: 0.25)
    assertTreeSnapshot(of: stage, named: "all")
    label.string = "other"
    expectFailure(#".string = "other""#) { assertTreeSnapshot(of: stage, named: "all") }
  }

  @Test func oneLineCannotGiveAReferenceTwoPictures() {
    for (width, reason) in [(20, "no reference"), (20, "no reference"), (21, "tell the two apart")] {
      expectFailure(reason) { assertSnapshot(of: picture(width)) }
    }
  }

  @Test func mistakesFail() {
    expectFailure("no reference") { assertSnapshot(of: picture()) }
    expectFailure("tell the two apart") { assertSnapshot(of: picture()) }
    expectFailure("mistakesFail...%2Fup.png") { assertSnapshot(of: picture(), named: "../up") }
    expectFailure("no size") { assertSnapshot(of: Layer()) }
    expectFailure("no times") { assertSnapshot(of: fadingSquare(), at: []) }
    expectFailure("nowhere.yaml") { assertSnapshot(ofScene: "nowhere.yaml") }
  }
}
