import Testing
import VitrineModel
import VitrineSystem
import VitrineWidgets

@testable import VitrineScene

@Suite struct ValueTests {
  @Test func numbersAreFormatted() {
    let cases: [(String, Double, String)] = [
      ("0", 1234.5, "1235"), ("0.00", -0.001, "0.00"), ("00", 7, "07"), ("#,##0.0", -1234567.89, "-1,234,567.9"),
      ("+0.0", 0.25, "+0.3"), ("0%", 0.426, "43%"), ("bytes", 1536, "1.5 KiB"), ("bytes", 1023, "1023 B"),
      ("duration", 273_600, "3d 4h"), ("duration", 120, "2m"), ("duration", 0, "0s"), ("0", 1e300, "1e+300"),
    ]
    for (format, number, text) in cases { #expect(NumberFormat(format)?.text(for: number) == text) }
  }

  @Test func textStaysText() throws {
    let scene = try load("values: {a: x, b: y}\nsublayers: [{type: text, name: t, text: '$a|${b}|$$a|$5'}]")
    let screen = scene.show()
    for text in ["$b ${b:0}", "null", "{a: [1]} # &x", ""] {
      try scene.set(["a": text])
      #expect(screen.text("t") == text + "|y|$a|$5" && scene["a"] == text)
    }
  }

  @Test func aBadSetChangesNothing() throws {
    let scene = try load(
      """
      values: {n: 0, tint: red, art: logo.png, line: ""}
      sublayers:
        - {name: a, zPosition: $n, backgroundColor: $tint, contents: $art}
        - {name: log, type: log, lines: $line}
      """)
    let screen = scene.show()
    let cases = [
      ("n", "NaN", "n: expected a number"), ("tint", "rde", "tint: unknown colour"), ("tin", "", "'tint'?"),
      ("art", "b.png", "only at the start"),
    ]
    for (name, text, reason) in cases {
      let error = #expect(throws: VitrineError.self) {
        try scene.set([("n", "5"), ("line", "x"), (name, text)], animated: false)
      }
      #expect(error?.description.contains(reason) == true)
    }
    #expect(scene.values.map(\.text) == ["0", "red", "logo.png", ""])
    for shown in [screen, scene.show()] {
      #expect(shown["a"].zPosition == 0 && (shown["log"] as? ScrollingLog)?.lines == [])
    }
  }

  @Test func aValueMustSuitStatesThatAreNotShowing() throws {
    #expect(throws: VitrineError.self) { try Scene.load("rings").set(["warning": "rde"]) }
  }

  @Test func aStartingValueMayNameAPicture() throws {
    let (folder, scene) = (try Folder(), try Scene.load("spinner"))
    try scene.set(["logo": folder.path + "/logo.png"])
    #expect(
      scene.show().pixels.contains(0xFFFF_0000) && scene.sourceFiles.map(\.path).contains(folder.path + "/logo.png"))
  }

  @Test func bindingsMapAndEase() throws {
    let scene = try load(
      """
      values: {n: {default: 0, duration: 2s, timingFunction: linear}}
      sublayers:
        - name: a
          zPosition: {value: $n, from: [0, 10, 20], to: [0, 100, 0]}
          backgroundColor: {value: $n, from: [0, 20], to: [black, white]}
          cornerRadius: {value: $n, steps: {0: 1, 5: 2, 6: 3}, duration: 0}
          frame: [0, 0, {value: $n, from: [0, 10], to: [0, 100%]}, 10]
      """)
    let screen = scene.show()
    try scene.set(["n": "5"], animated: true)
    let layer = screen.run(to: 0, 1)["a"]
    #expect(layer.backgroundColor == Color(white: 0.25))
    #expect(
      [.zPosition, .cornerRadius, .boundsWidth].map { layer.presentationValue(of: $0) } == [25, 2, 50] as [Double?])
    try scene.set(["n": "99"])
    #expect(screen.run(to: 1)["a"].presentationValue(of: .zPosition) == 0 && layer.bounds.width == 200)
  }

  @Test func placementsThatChangeTogetherEachKeepTheirEasing() throws {
    let scene = try load(
      """
      values: {size: {default: 0, duration: 1, timingFunction: linear}}
      sublayers:
        - {name: a, width: $size}
        - {name: b, width: {value: $size, duration: 2}}
        - {name: c, width: {value: $size, duration: 0}}
        - {name: d, width: $size}
      """)
    let instance = scene.show()
    try scene.set(["size": "100"], animated: true)
    instance.run(to: 0, 0.5)
    #expect(["a", "b", "c", "d"].map { instance[$0].presentationValue(of: .boundsWidth) } == [50, 25, 100, 50])
  }

  @Test func statesSwitchKeysAndComeBack() throws {
    let scene = try load(
      """
      transition: {duration: 1s, timingFunction: linear}
      sublayers:
        - {name: a, visibleIn: failed}
        - name: b
          when:
            stalled, failed: {cornerRadius: 4, animations: {keyPath: scale, to: 2, repeatCount: infinity}}
            failed portrait: {cornerRadius: 9}
      """)
    let (wide, tall) = (scene.show(), scene.show(100, 200))
    #expect(wide["a"].visibility == 0 && wide.tree.nextChange == nil)
    try scene.set(["state": "failed"], animated: true)
    #expect(wide.run(to: 0, 0.5)["a"].presentationValue(of: .visibility) == 0.5)
    #expect([wide, tall].map { $0["b"].cornerRadius } == [4, 9] && wide.run(to: 9).tree.nextChange != nil)
    try scene.set(["state": "ready"])
    #expect(wide.run(to: 10)["b"].cornerRadius == 0 && wide.tree.nextChange == nil)
    #expect(throws: VitrineError.self) { try scene.set(["state": "asleep"]) }
  }

  @Test func aLaterInstanceHasTheHistoryAndAClosedOneStops() throws {
    let scene = try load("values: {n: 0}\nsublayers: [{name: s, type: sparkline, samples: $n, capacity: 3}]")
    let closed = scene.show()
    closed.close()
    for text in ["1", "2", "2", "50%"] { try scene.set(["n": text]) }
    #expect([scene.show(), closed].map { ($0["s"] as? Sparkline)?.samples } == [[2, 2, 0.5], []])
  }

  @Test func aDeadFeederNeverLooksHealthy() throws {
    let scene = try load(
      """
      values: {pump: {default: ok, staleAfter: 10s}}
      sublayers: [{name: light, type: statusLight, status: $pump}, {name: t, type: text, text: Pump $pump}]
      """)
    let screen = scene.show()
    let light = try #require(screen["light"] as? StatusLight)
    try scene.set(["pump": "ok"])
    scene.refresh(at: Nanoseconds.seconds(4))
    #expect(scene.nextRefresh == Nanoseconds.seconds(14) && light.status == .ok)
    scene.refresh(at: Nanoseconds.seconds(14))
    #expect(light.status == .unknown && screen.text("t") == "Pump --" && scene.nextRefresh == nil)
    try scene.set(["pump": "ok"])
    #expect(light.status == .ok)
  }

  @Test func pixelShiftWandersWithinItsDistance() throws {
    let scene = try load("pixelShift: {distance: 2, interval: 10s}\nsublayers: [{name: a}]")
    let screen = scene.show()
    var offsets = [screen["a"].convert(.zero as Point, to: nil)]
    for _ in 0..<60 {
      scene.refresh(at: try #require(scene.nextRefresh))
      offsets.append(screen["a"].convert(.zero as Point, to: nil))
    }
    #expect(offsets[0] == .zero && Set(offsets).count > 12 && offsets.map { max(abs($0.x), abs($0.y)) }.max() == 2)
    #expect(scene.nextRefresh == Nanoseconds.seconds(610))
  }
}
