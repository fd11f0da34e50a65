import Testing
import VitrineAssets

@testable import VitrineScene

@Suite struct ProblemTests {
  @Test func eachMistakeIsNamedWhereItIs() throws {
    let cases = [
      ("backgroundColour: red", "1:1: unknown key 'backgroundColour' for type layer; did you mean 'backgroundColor'?"),
      ("sublayers: [{text: Hi}]", "1:14: unknown key 'text' for type layer (it is a key of type text, qrCode)"),
      ("sublayers: [{type: guage}]", "1:20: unknown type 'guage'; did you mean 'gauge'?"),
      ("opacity: high", "1:10: expected a number or a percentage, found 'high'"),
      ("opacity: 1e999", "1:10: expected a number"),
      ("opacity: 0,5", "1:10: expected a number"),
      ("opacity:", "1:9: expected a number or a percentage, found nothing"),
      ("borderWidth: 50%", "1:14: expected pixels"),
      ("cornerRadius: -5%", "1:15: expected a length of zero or more"),
      ("type: text\nfontSize: 150%", "2:11: expected a size such as 24, 4vmin, or up to 100% of the surrounding layer"),
      ("extends: spinner\nlogo: logo.png", "2:1: 'logo' is a value, and not a key; indent it under `values`"),
      ("sublayers: [{type: text, text: Hello, world}]", "1:39: unknown key 'world' with no value; inside { }, put"),
      ("type: hstack\ngap: 4", "2:1: unknown key 'gap' for type hstack; did you mean 'spacing'?"),
      ("type: text\nfont-weight: bold", "name the style in 'font'"),
      ("rotate: 90", "use the option --rotate"),
      ("sublayers: [{rotate: 90deg}]", "did you mean 'rotation'?"),
      ("backgroundColor: #0B0B10", "1:18: an unquoted # starts a comment; put the colour in quotes, as \"#0B0B10\""),
      ("values:\n  tint: #f60", "2:9: an unquoted # starts a comment"),
      ("type: gradient\ncolors:\n  - red\n  - #00f", "4:5: an unquoted # starts a comment"),
      ("type: text\ntext: Étape #2 of 3", "2:12: an unquoted # starts a comment, so the rest of the line is lost"),
      ("backgroundColor: whit", "1:18: unknown colour 'whit'; did you mean 'white'?"),
      ("contents: missing.png", "missing.png: No such file or directory"),
      ("type: text\nfont: No Such Font", "2:7: No Such Font: No such font"),
      ("type: text\ntext: 世", "2:7: no font covers 世 (U+4E16)"),
      ("values: {message: a}\nname: $mesage", "2:7: undeclared value 'mesage'; did you mean 'message'?"),
      ("values: {a: $b, b: 1}\nname: ${a:%d}", "2:7: expected a format"),
      ("values: {a: x}\nopacity: $a", "1:13: expected a number"),
      ("values: {a: 0}\nopacity: {value: $a, steps: {0: 1, 1: x}}", "2:39: expected a number"),
      ("values: {a: $a}", "1:13: values follow each other in a circle"),
      ("opacity: {value: $state, cases: {booting: 1}}", "1:33: no case for 'updating'"),
      ("when: {faild: {opacity: 0}}", "1:8: unknown state 'faild'; did you mean 'failed'?"),
      ("when: {failed: {mask: {}}}", "1:17: 'mask' cannot be changed by `when`"),
      ("opacity: 1\nopacity: 0", "2:1: the key 'opacity' is given twice"),
      ("hidden: no\nisHidden: no", "2:1: the key 'isHidden' is given twice"),
      ("animations: [{keyPath: strokeEnd, to: 1}]", "1:24: unknown animatable property 'strokeEnd'"),
      ("animations: [{keyPath: opacity, to: 1, duraton: 1}]", "1:40: unknown key 'duraton'; did you mean 'duration'?"),
      ("type: shape\npath: M 0 0 L x", "2:7: bad SVG path data"),
      ("type: gradient\ncolors: [red, blue]\nlocations: [0]", "3:12: expected one location for each"),
      ("extends: spiner", "no such file or theme; did you mean 'spinner'?"),
      ("extends: scene.yaml", "1:10: scenes extend each other in a circle"),
      ("extends: retro\nvalues: {acent: red}", "2:10: nothing uses the value 'acent'; did you mean 'accent'?"),
      ("extends: retro\nvalues: {accent: 12}", "2:18: expected a colour"),
      ("extends: retro\noverrides: {titel: {opacity: 1}}", "2:13: unknown layer 'titel'; did you mean 'title'?"),
      ("vitrine: 2", "1:10: expected format version 1"),
      ("frame: [0, 0, 9, 9]", "1:1: the root layer always fills the screen"),
      ("a: 1\n---\nb: 2", "3:1: a scene file holds one document"),
      ("sublayers:\n\t- {}", "indent with spaces"),
      ("opacity:\u{A0}1\nspeed: 1", "line 1 has a no-break space"),
      ("", "1:1: the scene is empty"),
    ]
    for (text, expected) in cases {
      let found = try problems(in: text)
      #expect(found.count == 1 && found[0].contains(expected), "\(text) gave \(found)")
    }
  }

  @Test func allAreListedInOrder() throws {
    let found = try problems(in: "sublayers:\n  - {opacty: 1, frame: [0]}\n  - {type: text, text: $x}\nspeed: fast")
    #expect(found.map { $0.prefix { $0 != " " } } == ["2:6:", "2:24:", "3:24:", "4:8:"])
  }

  @Test func aColourInBracketsIsExplained() throws {
    #expect(try problems(in: "type: gradient\ncolors: [#f00, #00f]\n").first?.hasPrefix("2:10: an unquoted #") == true)
  }

  @Test func limitsAreRefusedByName() throws {
    func nested(_ depth: Int) -> String {
      String(repeating: "{sublayers: [", count: depth) + "{}" + String(repeating: "]}", count: depth)
    }
    let bomb = (1...12).map { "  - &a\($0) [" + Array(repeating: "*a\($0 - 1)", count: 9).joined(separator: ",") + "]" }
    let formulas = (1...14).map { "  v\($0): $v\($0 - 1)$v\($0 - 1)" }
    let cases = [
      ("definitions:\n  - &a0 x\n" + bomb.joined(separator: "\n"), "limit of 48 MiB"),
      ("values:\n  v0: ''\n" + formulas.joined(separator: "\n"), "limit of 1000"),
      ("states: [" + (0...256).map { "s\($0)" }.joined(separator: ",") + "]", "limit of 256"),
      (String(repeating: "[", count: 100_000), "limit of 128"),
      (nested(129), "limit of 128"),
      ("type: replicator\ninstanceCount: 50001\nsublayers: [{}, {}]", "limit of 100,000"),
      ("type: text\ntext: " + String(repeating: "a", count: 65537), "limit of 64 KiB"),
      (String(repeating: "#", count: (8 << 20) + 1), "limit of 8 MiB"),
    ]
    for (text, expected) in cases { #expect(try problems(in: text).first?.contains(expected) == true, "\(expected)") }
    #expect(try problems(in: nested(128)) == [])
  }

  @Test func aLiveSceneSurvivesAMissingFont() throws {
    var options = Scene.Options()
    options.toleratesMissingFonts = true
    options.fontFinder.folders = []
    let scene = try load("backgroundColor: red\nsublayers: [{type: text, text: Hi}]", options: options)
    #expect(scene.warnings.count == 1 && Set(scene.show().pixels) == [0xFFFF_0000])
  }
}
