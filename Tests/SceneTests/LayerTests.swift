import Testing
import VitrineAssets
import VitrineModel

@testable import VitrineScene

@Suite struct LayerTests {
  @Test func coloursAreThoseOfCSS() {
    let orange = [
      "#F60", "#ff6600", "#F60F", "rgb(255, 102, 0)", "RGB(100% 40% 0%)", "hsl(24, 100%, 50%)", "hwb(24 0% 0%)",
    ]
    let cases =
      orange.map { ($0, [255, 102, 0, 255]) } + [
        ("rgba(0,0,255,0.2)", [0, 0, 255, 51]), ("hsl(0.5turn 100% 25% / 20%)", [0, 128, 128, 51]),
        ("#11223344", [17, 34, 51, 68]), ("RebeccaPurple", [102, 51, 153, 255]), ("green", [0, 128, 0, 255]),
        ("transparent", [0, 0, 0, 0]),
      ]
    for (text, expected) in cases {
      #expect(
        Color(css: text).map { [$0.red, $0.green, $0.blue, $0.alpha].map { Int(($0 * 255).rounded()) } } == expected)
    }
    for text in ["", "#12", "#GGG", "rgb(1, 2)", "rgb(1, 2, 3px)", "nope"] { #expect(Color(css: text) == nil) }
  }

  @Test func layersLandWhereTheirKeysSay() throws {
    let cases: [(String, [Double])] = [
      ("opacity: 1", [0, 0, 200, 100]),
      ("frame: [1.5, 2, 30, 40]", [1.5, 2, 30, 40]),
      ("anchorPoint: topLeft, frame: {x: 1, y: 2, width: 3, height: 4}", [1, 2, 3, 4]),
      ("frame: [25%, 10vh, 100% - 60, 10vmin + 5px]", [50, 10, 140, 15]),
      ("bounds: [0, 0, 20, 10], position: [30, 40]", [20, 35, 20, 10]),
      ("bounds: [0, 0, 20, 10], position: [25%, 100%]", [40, 95, 20, 10]),
      ("frame: {origin: [1, 2], size: {width: 3, height: 4}}", [1, 2, 3, 4]),
      ("contents: logo.png, position: [30, 40]", [28, 39, 4, 2]),
      ("type: shape, position: [30, 40]", [30, 40, 0, 0]),
      ("type: shape, position: [50%, 50%]", [100, 50, 0, 0]),
      ("width: 20, height: 10, align: bottomRight, offsetX: -5", [175, 90, 20, 10]),
      ("placement: {width: 50%, aspectRatio: 2, alignment: top, y: 4}", [50, 4, 100, 50]),
      ("contents: logo.png, height: 20", [80, 40, 40, 20]),
      ("type: CAShapeLayer, frame: [0, 0, 10, 20], transform: {rotation: 90deg}", [-5, 5, 20, 10]),
    ]
    for (keys, frame) in cases {
      let found = try load("sublayers: [{name: it, \(keys)}]").show()["it"].frame
      #expect([found.minX, found.minY, found.width, found.height] == frame, "\(keys)")
    }
  }

  @Test func filesAsPeopleSaveThemGiveTheSamePicture() throws {
    let clean = """
      sublayers:
        - backgroundColor: "#FF8800"
          opacity: 0.42
          animations: [{keyPath: cornerRadius, toValue: 50, duration: 1.5, timingFunction: easeIn}]

      """
    let others = [
      "\u{FEFF}" + clean.replacing("\n", with: "\r\n"), "---\n" + clean + "...\n",
      clean.replacing("#FF8800", with: "#f80"),
      clean.replacing("0.42", with: "42 %").replacing("1.5", with: "1500ms").replacing("easeIn", with: "ease-in"),
      """
      {"sublayers":[{"backgroundColor":"#ff8800",\t"opacity":"0.42","animations":
      {"round":{"keyPath":"cornerRadius","to":5e1,"duration":"1.5s","timingFunction":[0.42,0,1,1]}}}]}
      """,
    ]
    let expected = try load(clean).show().run(to: 1).pixels
    #expect(try expected != load(clean).show().pixels)
    for text in others { #expect(try load(text).show().run(to: 1).pixels == expected, "\(text)") }
  }

  @Test func masksClip() throws {
    let picture = try load(
      "sublayers: [{backgroundColor: red, mask: {frame: [0, 0, 50%, 100%], backgroundColor: black}}]"
    )
    .show().picture
    #expect([picture[99, 50], picture[100, 50]] == [0xFFFF_0000, 0xFF00_0000])
  }

  @Test func aDesignIsScaledAndCentredOnItsBackground() throws {
    let text =
      "designSize: [10, 10]\nbackgroundColor: blue\nsublayers: [{frame: [0, 0, 5, 100%], backgroundColor: red}]"
    let (fitted, expanded) = (try load(text).show().picture, try load(text + "\ndesignFit: expand").show().picture)
    #expect([49, 50, 99, 100].map { fitted[$0, 99] } == [0xFF00_00FF, 0xFFFF_0000, 0xFFFF_0000, 0xFF00_00FF])
    #expect([0, 49, 50].map { expanded[$0, 99] } == [0xFFFF_0000, 0xFFFF_0000, 0xFF00_00FF])
  }

  @Test func aPictureIsCentredAndOnlyEverShrunk() throws {
    let folder = try Folder()
    let scene = try Scene.load(folder.path + "/logo.png")
    #expect(scene.show(8, 4).tree.root.sublayers[0].frame == Rect(x: 2, y: 1, width: 4, height: 2))
    #expect(scene.show(2, 5).tree.root.sublayers[0].frame == Rect(x: 0, y: 2, width: 2, height: 1))
    #expect(scene.sourceFiles.map(\.path) == [folder.path + "/logo.png"])
  }

  @Test func anExtensionChangesOnlyWhatItNames() throws {
    let folder = try Folder()
    let base = try folder.write(
      "values: {art: ../logo.png, n: 1}\nsublayers: [{name: a, contents: $art, opacity: 0.5, zPosition: $n}]",
      to: "base/base.yaml")
    let top = try folder.write("extends: base/base.yaml\nvalues: {n: 7}\noverrides: {a: {opacity: 1}}\nsublayers: [{}]")
    let scene = try Scene.load(top)
    let screen = scene.show()
    #expect(screen["a"].opacity == 1 && screen["a"].zPosition == 7 && screen.tree.root.sublayers.count == 2)
    #expect(scene.sourceFiles.map(\.path) == [top, base, folder.path + "/base/../logo.png"])
  }

  @Test func framesPlayInTurn() throws {
    let folder = try Folder()
    try Image(width: 1, height: 1, pixels: [0xFF00_FF00]).writePNG(to: folder.path + "/next.png")
    let screen = try Scene.load(folder.write("frames: {folder: ., fps: 2}")).show()
    #expect([0.1, 0.6, 1.1].map { screen.run(to: $0).picture[100, 50] } == [0xFFFF_0000, 0xFF00_FF00, 0xFFFF_0000])
  }
}
