import Testing
import VitrineModel

@testable import VitrineScene

/// The sizes that layers take when a scene gives only some of them, or gives shares.
@Suite struct SizingTests {
  @Test func aSpacerStretchesOnlyAlongItsStack() throws {
    let screen = try load(
      """
      type: column
      sublayers:
        - {type: row, name: row, sublayers: [{width: 10, height: 20}, {type: spacer}, {name: end, width: 10, height: 8}]}
        - {name: rest}
      """
    ).show()
    #expect(screen["row"].frame == Rect(x: 0, y: 0, width: 200, height: 20))
    #expect(screen["end"].frame.maxX == 200)
    #expect(screen["rest"].frame == Rect(x: 0, y: 20, width: 200, height: 80))
  }

  @Test(arguments: [0.1, 0.2, 0.35, 0.45, 0.7]) func aStacksPaddingNeverCutsItsText(padding: Double) throws {
    func size(padding: Double) throws -> Size {
      let text = "{name: a, type: text, text: Acme Kiosk, fontSize: 20, isWrapped: true}"
      return try load("sublayers: [{type: stack, padding: \(padding), sublayers: [\(text)]}]").show()["a"].bounds.size
    }
    #expect(try size(padding: padding) == size(padding: 0))
  }

  @Test func squareWidgetsNeedOnlyOneSide() throws {
    for parent in ["layer", "vstack", "hstack"] {
      for type in ["qr", "gauge", "spinner", "ring", "statusLight"] {
        for side in ["width", "height"] {
          let screen = try load("type: \(parent)\nsublayers: [{name: it, type: \(type), \(side): 40}]").show()
          #expect(screen["it"].bounds.size == Size(width: 40, height: 40), "\(type) with a \(side) in a \(parent)")
        }
      }
    }
    let codes = try load("sublayers: [{name: a, type: qr}, {name: b, type: qr, width: 60, height: 40}]").show()
    #expect(codes["a"].bounds.size == Size(width: 100, height: 100))
    #expect(codes["b"].bounds.size == Size(width: 60, height: 40))
  }

  @Test func aFrameInAStackIsHonoured() throws {
    let screen = try load(
      """
      type: column
      sublayers:
        - {name: rest}
        - {name: badge, frame: [150, 10, 40, 40]}
        - {name: half, frame: [50%, 50%, 10, 10]}
        - {name: member, type: text, text: Hi, frame: [0, 0, 120, 20]}
      """
    ).show()
    #expect(screen["rest"].frame == Rect(x: 0, y: 0, width: 200, height: 80))
    #expect(screen["badge"].frame == Rect(x: 150, y: 10, width: 40, height: 40))
    #expect(screen["half"].frame == Rect(x: 100, y: 50, width: 10, height: 10))
    #expect(screen["member"].frame == Rect(x: 40, y: 80, width: 120, height: 20))
  }

  @Test func longTextGivesWayInAColumn() throws {
    let scene = try load(
      """
      values: {reason: ""}
      type: column
      sublayers:
        - {name: heading, type: text, text: Update failed, fontSize: 20}
        - {name: reason, type: text, text: $reason, isWrapped: true, fontSize: 10}
        - {name: advice, type: text, text: Switch it off and on again or call us, isWrapped: true, fontSize: 14}
      """)
    let screen = scene.show()
    let advice = screen["advice"].bounds.size
    try scene.set(["reason": String(repeating: "It went wrong. ", count: 40)])
    screen.run(to: 0)
    #expect(screen["heading"].frame.minY >= 0 && screen["advice"].frame.maxY <= 100 && screen.layoutProblems == [])
    #expect(screen["advice"].bounds.size == advice && screen["reason"].bounds.height > 30)
  }

  @Test func whatStillSpillsIsNamed() throws {
    let scene = try load("sublayers:\n  - {type: row, sublayers: [{width: 150}, {width: 150}]}")
    let message = "at 200x100, this stack's members spill: they are 300 pixels wide, and have room for 200"
    #expect(scene.show().layoutProblems.map { "\($0.line): \($0.message)" } == ["2: " + message])
    #expect(scene.layoutProblems(onScreenOf: Size(width: 300, height: 100)) == [])
    let nested = "[{type: column, sublayers: [{height: 20}, {height: 20}]}]"
    let found = try load("sublayers: [{type: row, height: 30, sublayers: \(nested)}]").show().layoutProblems
    #expect(found.map { $0.message.hasSuffix("40 pixels high, and have room for 30") } == [true])
  }

  @Test func aCornerRadiusFollowsTheShorterSide() throws {
    let scene = try load(
      """
      values: {side: 40}
      sublayers:
        - {name: pill, width: 90, height: $side, cornerRadius: 50%, when: {failed: {cornerRadius: 3}}}
        - {name: card, cornerRadius: 10% - 12}
      """)
    let screen = scene.show()
    #expect([screen["pill"].cornerRadius, screen["card"].cornerRadius] == [20, 0])
    try scene.set(["side": "60"], animated: true)
    screen.resize(to: Size(width: 300, height: 400))
    screen.run(to: 0)
    #expect([screen["pill"].cornerRadius, screen["card"].cornerRadius] == [30, 18])
    try scene.set(["state": "failed", "side": "20"])
    #expect(screen["pill"].cornerRadius == 3)
  }

  @Test func aFontSizeIsAShareOfTheNearestLayerThatIsNoStack() throws {
    let screen = try load(
      """
      type: vstack
      sublayers:
        - {name: caption, type: text, text: Air, fontSize: 20%}
        - {name: dial, type: gauge, sublayers: [{type: vstack, sublayers: [{name: figure, type: text, fontSize: 25%}]}]}
      """
    ).show()
    let sizes = ["caption", "figure"].map { (screen[$0] as? TextLayer)?.fontSize }
    #expect(screen["dial"].bounds.height == 100 - screen["caption"].bounds.height)
    #expect(sizes == [20, screen["dial"].bounds.height / 4])
  }

  @Test func sharesInAnimationsDrawAsTheirPixelsDo() throws {
    let cases = [
      ("position.x, from: 0, to", "100%", "200"), ("position.y, to", "100% - 10", "90"),
      ("position, to", "[25%, 25%]", "[50, 25]"), ("bounds.size.width, to", "50%", "100"),
      ("bounds.size, to", "[50%, 50%]", "[100, 50]"), ("transform.translation.x, from", "-100%", "-40"),
      ("translation, by", "[0, 100%]", "[0, 20]"), ("cornerRadius, values", "[0, 50%]", "[0, 10]"),
    ]
    for (keys, share, pixels) in cases {
      let pictures = try [share, pixels].map { value in
        let box = "width: 40, height: 20, backgroundColor: red"
        let scene = try load("sublayers: [{\(box), animation: {duration: 1, keyPath: \(keys): \(value)}}]")
        return [0.1, 0.8].map { scene.show().run(to: $0).pixels }
      }
      let (isSame, moves) = (pictures[0] == pictures[1], pictures[0][0] != pictures[0][1])
      #expect(isSame && moves, "\(keys)")
    }
  }

  @Test func anAnimationStartsAgainOnlyWhenItsShareChanges() throws {
    let scene = try load(
      """
      values: {side: 10}
      sublayers: [{name: dot, width: $side, animation: {keyPath: position.x, from: 0, to: 100%, duration: 4}}]
      """)
    let screen = scene.show().run(to: 1)
    try scene.set(["side": "20"])
    #expect(screen.run(to: 2)["dot"].presentationValue(of: .position)?.x == 100)
    screen.resize(to: Size(width: 400, height: 100))
    #expect(screen.run(to: 2, 3)["dot"].presentationValue(of: .position)?.x == 100)
  }
}
