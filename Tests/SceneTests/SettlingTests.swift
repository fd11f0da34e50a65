import Testing
import VitrineModel
import VitrineSystem
import VitrineWidgets

@testable import VitrineScene

/// Single cases of what `HistoryTests` looks for at random, each with the picture that is right.
@Suite struct SettlingTests {
  private func picture(_ layer: String, values: String = "{}") throws -> [UInt32] {
    try load("values: \(values)\nsublayers: [{\(layer)}]").show().pixels
  }

  @Test(arguments: [
    ("type: gauge, value: 0", "trackColor: red"), ("type: bar, value: 0", "trackColor: red"),
    ("type: stack, sublayers: [{type: bar, value: 1, WHEN}]", "height: 4"),
    ("frame: [40, 40, 20, 20], backgroundColor: white, transform: {scale: 2}", "scale: 3"),
    ("type: gradient, colors: [red, blue]", "gradientType: radial"),
    ("backgroundColor: red", "frame: [0, 0, 9, 9]"), ("type: gauge, value: 1", "width: 20"),
    ("type: activityRings, rings: [{progress: 0.5, WHEN}]", "gradient: [white, blue]"),
    ("type: text, text: Hi", "text: Bye"),
    ("position: [50, 50], sublayers: [{frame: [0, 0, 9, 9], image: logo.png}]", "image: logo.png"),
  ])
  func aKeyUnderWhenChangesNoOtherState(layer: String, variant: String) throws {
    let keys = layer.contains("WHEN") ? layer : layer + ", WHEN"
    let plain = try picture(keys.replacing(", WHEN", with: ""))
    let scene = try load("sublayers: [{\(keys.replacing("WHEN", with: "when: {failed: {\(variant)}}"))}]")
    let screen = scene.show()
    var pictures = [screen.pixels]
    for (time, state) in [(1.0, "failed"), (3, "booting")] {
      try scene.set(["state": state], animated: true)
      pictures.append(screen.run(to: time, time + 1).pixels)
    }
    #expect(pictures.map { $0 == plain } == [true, false, true])
  }

  @Test(arguments: [
    ("frame: [40, 40, 20, 20], transform: {translation: [$n, 0]}, scale: 2", Rect(x: 60, y: 30, width: 40, height: 40)),
    ("frame: [0, 0, $n, 20], position: [50, 50]", Rect(x: 35, y: 40, width: 30, height: 20)),
    ("position: [50%, 80%], bounds: [0, 0, $n, 20]", Rect(x: 85, y: 70, width: 30, height: 20)),
    ("type: gauge, frame: [0, 0, $n, 100], diameter: 60", Rect(x: -15, y: 20, width: 60, height: 60)),
  ])
  func keysThatShareStorageKeepEachOther(layer: String, frame: Rect) throws {
    let scene = try load("values: {n: 0}\nsublayers: [{name: it, \(layer)}]")
    let screen = scene.show()
    try scene.set(["n": "30"], animated: true)
    #expect(screen.run(to: 0, 1)["it"].frame == frame)
  }

  @Test func aScaleOfZeroLosesNoRotation() throws {
    let layer = "width: 100, height: 10, backgroundColor: lime, rotation: 45deg, scale: "
    let scene = try load("values: {s: 1}\nsublayers: [{\(layer)$s}]")
    let screen = scene.show()
    for scale in ["0", "1"] { try scene.set(["s": scale]) }
    #expect(try screen.run(to: 0).pixels == picture(layer + "1"))
  }

  @Test func aResizeKeepsWhatOtherKeysGave() throws {
    let screen = try load(
      """
      sublayers:
        - {name: box, position: [50%, 50%], bounds: [0, 0, 50vmin, 50vmin]}
        - {name: dial, type: gauge, frame: [0, 0, 100vw, 100vh], diameter: 60}
      """
    ).show(640, 480)
    screen.resize(to: Size(width: 320, height: 120))
    screen.run(to: 0)
    #expect(
      ["box", "dial"].map { screen[$0].frame } == Array(repeating: Rect(x: 130, y: 30, width: 60, height: 60), count: 2)
    )
  }

  @Test func aFrameStretchesFromTheParentsDefaultSize() throws {
    let scene = try load(
      """
      values: {w: 100}
      sublayers:
        - frame: [0, 0, $w, 40]
          sublayers: [{name: it, frame: [4, 4, 92, 32], autoresizingMask: [flexibleWidth]}]
      """)
    let early = scene.show()
    try scene.set(["w": "180"])
    #expect([early, scene.show()].map { $0["it"].frame.width } == [172, 172])
  }

  @Test func aShareInsideAWidgetIsRightInTheFirstFrame() throws {
    let loader = "type: circularLoader, isRevealed: true, content: [{type: text, text: Ready, fontSize: SIZE}]"
    #expect(try picture(loader.replacing("SIZE", with: "30%")) == picture(loader.replacing("SIZE", with: "30")))
  }

  @Test func aPausedLoaderStillOpens() throws {
    let loader = "type: circularLoader, speed: 0, isRevealed: $open, content: [{backgroundColor: red}]"
    let scene = try load("values: {open: false}\nsublayers: [{\(loader)}]")
    let screen = scene.show()
    try scene.set(["open": "true"], animated: true)
    #expect(Set(screen.run(to: 1, 5).pixels) == [0xFFFF_0000])
  }

  @Test func ringsTakeTheirThicknessFromTheirNest() throws {
    let rings = "type: activityRings, rings: [{THICKNESS progress: 0.7}]"
    let scene = try load("values: {t: 4}\nsublayers: [{\(rings.replacing("THICKNESS", with: "thickness: $t,"))}]")
    let screen = scene.show()
    try scene.set(["t": "30"])
    #expect(try screen.run(to: 0).pixels == picture(rings.replacing("THICKNESS", with: "")))
    #expect(scene.warnings.map { $0.hasSuffix("so 'thickness' has no effect here") } == [true])
  }

  @Test func aStateFollowsAValue() throws {
    let scene = try load(
      """
      states: [ok, alarm]
      transition: {duration: 2s, timingFunction: linear}
      values: {t: 20, state: {default: {value: $t, steps: {0: ok, 40: alarm}}}}
      backgroundColor: black
      when: {alarm: {backgroundColor: white}}
      """)
    let screen = scene.show()
    try scene.set(["t": "50"], animated: true)
    #expect(screen.run(to: 0, 1).tree.root.presentationValue(of: .backgroundColor) == Color(white: 0.5))
    #expect(screen.run(to: 3).picture[0, 0] == 0xFFFF_FFFF && scene["state"] == "alarm")
    let typo = "states: [ok, alarm]\nvalues: {t: 0, state: {value: $t, steps: {0: ok, 40: alram}}}\nvisibleIn: ok"
    #expect(try problems(in: typo) == ["2:54: expected one of ok, alarm, found 'alram'"])
  }

  @Test func aBlinkingLayerIsHiddenInOtherStatesAndCostsNothing() throws {
    let blink = "{keyPath: opacity, from: 1, to: 0.3, duration: 1, repeatCount: infinity}"
    let scene = try load("sublayers: [{backgroundColor: red, visibleIn: failed, animations: \(blink)}]")
    let screen = scene.show()
    #expect(Set(screen.pixels) == [0xFF00_0000] && screen.tree.nextChange == nil)
    try scene.set(["state": "failed"])
    #expect(screen.run(to: 1).picture[0, 0] == 0xFFFF_0000)
  }

  @Test func anAnimationKeepsItsDurationWhateverStartsIt() throws {
    let scene = try load(
      "transition: 2s\nsublayers: [{name: it, when: {failed: {animation: {keyPath: zPosition, from: 0, to: 10}}}}]")
    let screen = scene.show()
    try scene.set(["state": "failed"], animated: true)
    #expect(screen.run(to: 0, 0.125)["it"].presentationValue(of: .zPosition) == 5)
  }

  @Test func aMinusSignIsNoSeparator() throws {
    let scene = try load(
      """
      values: {light: unknown, flag: "no", gear: {options: ["1", "2"]}}
      sublayers: [{type: statusLight, status: $light, hidden: $flag}]
      """)
    for name in ["light", "flag", "gear"] {
      #expect(throws: VitrineError.self) { try scene.set([(name, "-1")], animated: false) }
    }
  }
}
