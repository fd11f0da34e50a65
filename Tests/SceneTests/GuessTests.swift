import Testing
import VitrineModel
import VitrineSystem

@testable import VitrineScene

/// What people write before they have read the reference.
@Suite struct GuessTests {
  @Test func spellingsFromSwiftGiveTheSamePicture() throws {
    let box = "frame: [20, 20, 60, 40], borderWidth: 4, borderColor: red, "
    let fade = "keyPath: opacity, from: 0.5"
    let pairs = [
      (box + "affineTransform: {a: 1, b: 0, c: 0.5, d: 1, tx: 3, ty: 4}", box + "transform: [1, 0, 0.5, 1, 3, 4]"),
      (box + "shadowOpacity: 1, shadowOffset: {x: 9, y: 4}", box + "shadowOpacity: 1, shadowOffset: [9, 4]"),
      (box + "backgroundColor: {red: 1, green: 0.2, blue: 0}", box + "backgroundColor: '#F30'"),
      (box + "backgroundColor: nil", box + "backgroundColor: none"),
      (box + "animation: {type: CABasicAnimation, \(fade)}", box + "animation: {\(fade)}"),
      ("type: text, text: Hi, font: monospace", "type: text, text: Hi, font: DejaVu Sans Mono"),
      ("type: text, text: Hi, position: [100, 50]", "type: text, text: Hi, position: [50%, 50%]"),
    ]
    for pair in pairs {
      let pictures = try [pair.0, pair.1].map { try load("backgroundColor: gray\nsublayers: [{\($0)}]").show().pixels }
      let isSame = pictures[0] == pictures[1]
      #expect(isSame && Set(pictures[0]).count > 1, "\(pair.0)")
    }
  }

  @Test func otherToolkitsWordsAreTakenWithAHint() throws {
    let guesses = [
      ("align: centre", "center"), ("backgroundColor: nil", "none"), ("borderColor: clear", "transparent"),
      ("animation: {keyPath: opacity, to: 0, repeatCount: forever}", "infinity"),
    ]
    for (keys, word) in guesses {
      #expect(try load("sublayers: [{\(keys)}]").warnings.map { $0.hasSuffix("did you mean '\(word)'?") } == [true])
    }
  }

  @Test func widgetsCountWithTheirPartsWhenTheyAreCopied() throws {
    let copier = "type: replicator, instanceCount: 200, sublayers"
    let grid = "sublayers: [{\(copier): [{\(copier): [{type: TYPE}]}]}]"
    #expect(try problems(in: grid.replacing("TYPE", with: "layer")) == [])
    #expect(try problems(in: grid.replacing("TYPE", with: "statusLight")).map { $0.contains("100,000") } == [true])
  }

  @Test func aNumberThatLacksItsUnitIsPointedOut() throws {
    let slips = [
      ("rotation: 45", "45deg"), ("animation: {keyPath: transform.rotation.z, to: -360}", "-360deg"),
      ("opacity: 50", "50%"), ("type: bar, value: 60", "60%"),
    ]
    for (keys, meant) in slips {
      #expect(try problems(in: "sublayers: [{\(keys)}]").map { $0.contains("did you mean \(meant)?") } == [true])
    }
    for keys in ["rotation: 45deg", "rotation: 6", "rotation: 12.566", "rotation: 45.0", "type: gauge, value: 60"] {
      #expect(try problems(in: "sublayers: [{\(keys)}]") == [])
    }
  }

  @Test func aPercentageThatLacksItsSignIsRefused() throws {
    let scene = try Scene.load("retro")
    #expect(
      #expect(throws: VitrineError.self) { try scene.set(["progress": "60"]) }?.description.contains("60%?") == true)
    for overshoot in ["1.02", "2", "60%", "150%"] { try scene.set(["progress": overshoot]) }
  }

  @Test func slipsAreExplained() throws {
    let slips = [
      ("values:\n  title: Note: well", "a colon in quotes"), ("{type: text, text: '${clock:%H}'}", "source: clock"),
      ("animation: {keyPath: position, path: M 0 0 L 9 9, keyTimes: [0, 1]}", "constant speed"),
    ]
    for (text, advice) in slips { #expect(try problems(in: text).first?.contains(advice) == true, "\(text)") }
  }

  @Test func aLightAndABarNeedNoSize() throws {
    let screen = try load(
      "sublayers: [{type: hstack, sublayers: [{type: statusLight, name: light}, {type: bar, name: bar}]}]"
    ).show()
    #expect(screen["light"].frame == Rect(x: 0, y: 0, width: 24, height: 24))
    #expect(screen["bar"].frame == Rect(x: 24, y: 8, width: 176, height: 8))
  }

  @Test func aValueCannotReplicatePastTheLimit() throws {
    let copier = "type: replicator, instanceCount: $n, sublayers"
    let scene = try load("values: {n: 2}\nsublayers: [{\(copier): [{\(copier): [{}]}]}]")
    try scene.set(["n": "300"])
    let error = #expect(throws: VitrineError.self) { try scene.set(["n": "400"]) }
    #expect(error?.description.contains("100,000") == true && scene["n"] == "300")
  }

  @Test func aValueThatIsAMappingIsListed() throws {
    let scene = try load("values: {ink: red, dim: {color: $ink, alpha: 0.5}}\nbackgroundColor: $dim")
    #expect(scene["dim"] == #"{"color":"red","alpha":0.5}"#)
  }
}
