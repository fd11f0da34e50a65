import Testing
import VitrineModel
import VitrineSystem
import VitrineWidgets

@testable import VitrineScene

/// What a scene does with the readings, the texts and the files that it is handed.
@Suite struct ReadingTests {
  @Test func aStaleNumberNeverPassesForZero() throws {
    let scene = try load(
      """
      values:
        w: {default: 11000, staleAfter: 3s}
        spare: {default: 1, staleAfter: 3s, staleValue: 5500}
        band: {value: $w, steps: {0: Low, 9000: High}}
      sublayers:
        - {name: range, type: text, text: {value: $w, from: [0, 22000], to: [0, 22]}}
        - {name: steps, type: text, text: {value: $w, steps: {0: Low, 9000: High}}}
        - {name: follower, type: text, text: Load $band, color: {value: $band, cases: {Low: blue, High: red}}}
        - {name: stand-in, type: text, text: {value: $spare, from: [0, 22000], to: [0, 22]}}
        - {name: light, type: statusLight, status: {value: $w, steps: {0: ok, 20000: error}}}
      """)
    let screen = scene.show()
    #expect(["range", "steps", "follower"].map(screen.text) == ["11.0", "High", "Load High"])
    scene.refresh(at: Nanoseconds.seconds(5))
    #expect(["range", "steps", "follower", "stand-in"].map(screen.text) == ["--", "--", "Load --", "5.5"])
    #expect((screen["light"] as? StatusLight)?.status == .unknown)
  }

  @Test func aClockThatShowsANumberIsOne() throws {
    let scene = try load(
      """
      values: {minute: {source: clock, format: "%M"}}
      sublayers: [{name: hand, type: text, text: $minute, zPosition: {value: $minute, from: [0, 100], to: [0, 100]}}]
      """)
    let screen = scene.show()
    #expect(screen["hand"].zPosition == 41)
    try scene.take(reading: "07", for: "minute")
    #expect(screen.text("hand") == "07" && screen["hand"].zPosition.rounded() == 7)
  }

  @Test func aLogTakesARepeatedReadingOnceAndAChartEachTime() throws {
    let scene = try load(
      """
      values: {job: {source: file, path: job}}
      sublayers: [{name: log, type: log, lines: $job}, {name: chart, type: sparkline, samples: $job}]
      """, options: .live)
    let screen = scene.show()
    for reading in ["1", "1", nil, "1", "2"] { try scene.take(reading: reading, for: "job") }
    #expect((screen["log"] as? ScrollingLog)?.lines == ["1", "2"])
    #expect((screen["chart"] as? Sparkline)?.samples == [1, 1, 1, 2])
    #expect(throws: VitrineError.self) { try scene.take(reading: "high", for: "job") }
    #expect(scene["job"] == "--")
  }

  @Test func textThatNoFontCoversIsOneWarningWhileItShows() throws {
    let scene = try Scene.load("spinner")
    try scene.set(["message": "正在启动"], animated: true)
    let warnings = scene.warnings
    #expect(warnings.map { $0.contains("message: no font covers 正 (U+6B63)") } == [true])
    for code in 0x4E00..<0x4F00 { try scene.set(["message": String(Unicode.Scalar(code)!)], animated: true) }
    #expect(scene.warnings == warnings)
    try scene.set(["message": "Ready"], animated: true)
    #expect(scene.warnings == [])
  }

  @Test func aLaterFontEndsTheWarning() throws {
    let scene = try load("values: {face: DejaVu Serif, word: a}\nsublayers: [{type: text, font: $face, text: $word}]")
    try scene.set(["word": "שלום"])
    #expect(scene.warnings.count == 1)
    try scene.set(["face": "DejaVu Sans"])
    #expect(scene.warnings == [])
  }

  @Test func eachFileSaysHowItWasFound() throws {
    let folder = try Folder()
    let elsewhere = try Folder()
    let base = try elsewhere.write("values: {art: none}\nsublayers: [{image: logo.png}, {image: $art}]")
    let path = try folder.write("extends: \(base)\nsublayers: [{image: ./logo.png}, {type: text, text: a}]")
    let scene = try Scene.load(path)
    try scene.set([("art", "logo.png")], animated: false, from: folder.path)
    #expect(
      scene.sourceFiles.map(\.origin) == [.scene, .absolute, .absolute, .scene, .fontFolders, .folder(folder.path)])
    #expect(scene.sourceFiles.last?.path == folder.path + "/logo.png")
  }

  @Test func aSetReachesOnlyWhatIsBoundToIt() throws {
    let rows = (0..<500).map { "{cornerRadius: 50%, opacity: $v\($0)}" }.joined(separator: ",")
    let values = (0..<500).map { "v\($0): 1" }.joined(separator: ",")
    let folder = try Folder()
    let reader = Reader(assets: Assets(options: Scene.Options()), report: Report())
    let (program, evaluation) = try Program.compile(folder.write("values: {\(values)}\nsublayers: [\(rows)]"), reader)
    let value = try #require(program["v7"])
    var scope = evaluation.scope
    scope[value].take(try value.value(of: "0.5"), for: value)
    let change = try Change(editing: [value], in: scope, of: program, from: evaluation)
    #expect([change.edits.count, change.bindings.count, change.outcomes.count] == [1, 1, 1])
  }
}
