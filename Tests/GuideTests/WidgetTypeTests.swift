import Foundation
import Testing
import Vitrine
import VitrineTesting

private final class Lamp: Layer {
  var level = 0.25
  var tint = Color.white
  var caption = ""
  var font: (any Font)?
  var isRound = false
}

struct WidgetTypeTests {
  private func stage(_ scene: String) throws -> Stage {
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).yaml")
    try scene.write(to: file, atomically: false, encoding: .utf8)
    defer { try? FileManager.default.removeItem(at: file) }
    let keys: [WidgetKey<Lamp>] = [
      .number("level", \.level), .color("tint", \.tint), .text("caption", \.caption), .font(\.font),
      .choice("form", \.isRound, ["round": true, "square": false]),
    ]
    return try Stage(scene: file.path, widgets: [WidgetType("lamp", make: { Lamp() }, keys: keys)])
  }

  @Test func itsKeysFollowValuesAndStates() throws {
    let stage = try stage(
      """
      values: {heat: 10}
      sublayers:
        - {type: lamp, name: a, width: 30, form: round, caption: "$heat °C", tint: red, when: {heat > 40: {level: 90%}}}
      """)
    let lamp = try #require(stage.layer(named: "a") as? Lamp)
    #expect(lamp.level == 0.25 && lamp.tint == .red && lamp.caption == "10 °C" && lamp.isRound)
    #expect(lamp.font != nil && lamp.bounds.width == 30)
    try stage.set(["heat": "50"])
    #expect(lamp.level == 0.9 && lamp.caption == "50 °C")
    try stage.set(["heat": "0"])
    #expect(lamp.level == 0.25)
  }

  @Test func textInsideAWidgetHasTheDocumentsFont() throws {
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).yaml")
    defer { try? FileManager.default.removeItem(at: file) }
    let sign = WidgetType("sign", make: { TextLayer() }, keys: [.text("says", \.string)])
    let pictures = try ["type: sign, says: Open", "type: text, text: Open"].map { keys in
      try "{font: DejaVu Sans Bold, sublayers: [{\(keys), frame: [0, 0, 200, 60]}]}".write(
        to: file, atomically: false, encoding: .utf8)
      return try Stage(scene: file.path, widgets: [sign]).image().withUnsafePixels { Array($0) }
    }
    #expect(pictures[0] == pictures[1] && Set(pictures[0]).count > 10)
  }

  @Test func aMisspeltKeyGetsAHint() {
    let error = #expect(throws: VitrineError.self) { try stage("sublayers: [{type: lamp, levl: 1}]") }
    #expect(error?.description.contains(":1:26: unknown key") == true && error?.description.contains("level") == true)
  }
}
