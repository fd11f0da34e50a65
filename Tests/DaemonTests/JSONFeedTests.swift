import Foundation
import Testing
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

@testable import VitrineControl

@Suite struct JSONFeedTests {
  /// Each item as its topic and its text, or as `!` and its line. It must not matter how the bytes arrive.
  private func items(in bytes: [UInt8]) -> [String] {
    let results = [1, 2, 7, bytes.count].map { step in
      var stream = JSONStream()
      let items = stride(from: 0, to: bytes.count, by: step).flatMap { stream.read(bytes[$0...].prefix(step)) }
      return (items + stream.finish()).map { item in
        (try? item.document.get()).map { (item.topic.map { $0 + ": " } ?? "") + $0.text } ?? "!\(item.line)"
      }
    }
    #expect(Set(results).count == 1)
    return results[0]
  }

  @Test(arguments: [
    #"{"a":1}{"a":"}\"{\\"}"#,
    "{\"a\":1}\n{\"a\":\"}\\\"{\\\\\"}\n",
    "\u{FEFF}{\r\n  \"a\": 1\r\n}\r\n\u{FEFF}{\r\n\t\"a\" : \"}\\\"{\\\\\"\r\n}\r\n",
    "{\n\"a\":\n1\n}\r{\"a\":\"}\\\"{\\\\\"}\r",
    "\u{1E}{\"a\":1}\0\n\n \u{1E}{\"a\":\"}\\\"{\\\\\"}\0",
  ])
  func documentsAreFoundHoweverTheyArePrinted(text: String) {
    #expect(items(in: Array(text.utf8)) == [#"{"a":1}"#, #"{"a":"}\"{\\"}"#])
  }

  @Test(arguments: [
    #"{"a":1,}"#, #"{"a":NaN}"#, "{'a':1}", #"{"a":"cut"#, #"{"a":{"b":1"#, #"{"a":1,"#, #"{"a":[1}"#, "}",
    "<html><body>502 Bad Gateway</body></html>", "curl: (7) Failed to connect", "// a note",
    "{\"a\": \"cut\n  \"inner\": {\"a\": 3}\n}",
  ])
  func aBadDocumentCostsOnlyItself(text: String) {
    #expect(
      items(in: Array("{\"a\":0}\n\(text)\n{\"a\":2}\n".utf8)).map { $0.hasPrefix("!") ? "!" : $0 }
        == [#"{"a":0}"#, "!", #"{"a":2}"#])
  }

  @Test(arguments: [#"{"a":["#, #"{"a":"#, #"{"a":[1,"#, #"{"a":[{"b":"#])
  func aDocumentThatPassedForTheRestOfACutOneStillCounts(cut: String) {
    #expect(items(in: Array("\(cut)\n{\"a\":1}\n{\"a\":2}\n".utf8)) == ["!1", #"{"a":1}"#, #"{"a":2}"#])
  }

  @Test(arguments: [
    "Bad Gateway", "<html>\n<body>502</body>\n</html>", #"{"a":"cut"#, #"{"a":{"b":1"#, #"{"a":[1,"#, #"{"a":"#,
  ])
  func aBadReplyWithNoNewlineCostsOnlyItself(reply: String) {
    var stream = JSONStream()
    let items = [#"{"a":0}"#, reply, #"{"a":1}"#, #"{"a":2}"#].flatMap {
      stream.read(Array($0.utf8)[...], afterPause: true)
    }
    #expect(items.compactMap { try? $0.document.get().text } == [#"{"a":0}"#, #"{"a":1}"#, #"{"a":2}"#])
    #expect(items.count > 3)
  }

  @Test func aPauseWithinADocumentChangesNothing() {
    var stream = JSONStream()
    let text = #"{"a":[{"b":true},{"c":[12,[3]]}],"d":{"e":"[x]"}}"#
    let items = ("a/b " + text).utf8.flatMap { stream.read([$0], afterPause: true) }
    #expect(items.map { try? $0.document.get().text } == [text])
  }

  @Test func faultsAreNamedByTheirLines() {
    #expect(items(in: Array("{}\n{\n  \"a\": 1,\n}\n[1,".utf8)) == ["{}", "!4", "!5"])
    #expect(items(in: Array("{\n\"a\":\"Stra".utf8) + [0xDF] + Array("e\"}".utf8)) == ["!2"])
    let error = #expect(throws: VitrineError.self) { try JSONUpdate.all(in: Array("{}".data(using: .utf16)!)) }
    #expect(error?.description.contains("UTF-16") == true)
  }

  @Test func listsAndScalarsAndTopicsAreDocumentsToo() {
    let text = """
      [
      {"a":1},
      {"a":2}
      ]
      21.5
      "two words"
      home/pump {
        "on": true
      }
      home/Living room {"t":1}
      home/door half open
      home/door (null)
      home/log [INFO] started
      heat 7
      """
    #expect(
      items(in: Array(text.utf8)) == [
        #"[{"a":1},{"a":2}]"#, "21.5", #""two words""#, #"home/pump: {"on":true}"#, #"home/Living room: {"t":1}"#,
        #"home/door: "half open""#, "home/door: null", #"home/log: "[INFO] started""#, "heat: 7",
      ])
  }

  @Test func aTopicsLastLevelsNameAValue() throws {
    let kiosk = try Kiosk("values: {temp: 0, hall_temp: 0, state: booting, kwh: 0, cars: []}")
    let text = """
      home/hall/temp 19
      home/roof/temp 4
      home/roof/wind 9
      charger/state {"kwh": 3.5, "other": 1}
      charger/cars [{"id": 1}]
      """
    for update in try JSONUpdate.all(in: Array(text.utf8)) {
      guard case .json(let sent) = try Request(line: Array(Request.json(update).line.utf8)[...]) else { continue }
      try kiosk.player.set(sent)
    }
    #expect(kiosk.player.scene.values.map { $0.text } == ["4", "19", "booting", "3.5", #"[{"id":1}]"#])
  }

  @Test func aTopicSetsOneFieldOfARecord() throws {
    let kiosk = try Kiosk("values: {battery: {level: 0, cell: {volts: 3}, name: a}}")
    let text = "home/battery/level 80\nhome/battery/cell/volts 3.7\nhome/battery/other 1"
    for update in try JSONUpdate.all(in: Array(text.utf8)) { try kiosk.player.set(update) }
    #expect(kiosk.value("battery") == #"{"name":"a","level":80,"cell":{"volts":3.7}}"#)
  }

  @Test func aValueThatIsOldAlreadyGoesStaleSooner() throws {
    let kiosk = try Kiosk("values: {heat: {default: 0, staleAfter: 10s}}")
    try kiosk.player.set([("heat", "5")], age: 7 * second)
    kiosk.run(for: 3 * second - 1)
    #expect(kiosk.value("heat") == "5")
    kiosk.run(for: 1)
    #expect(kiosk.value("heat") == "--")
  }

  private func remembered(_ lines: some Sequence<String>) -> [String] {
    var memory = FeedMemory()
    for line in lines { memory.remember(FeedMessage(text: Array(line.utf8), line: 1, time: 0)) }
    return memory.messages.map { $0.text[...].text }
  }

  @Test func aFeederRemembersTheLatestOfEachValue() {
    #expect(remembered(["set a=1 b=2", "set a=3"]) == [#"set b="2""#, #"set a="3""#])
    #expect(
      remembered([#"json {"a":1,"c":{"x":1}}"#, #"json {"c":{"y":2}}"#, #"json {"c":{"x":3}}"#, #"json {"a":null}"#])
        == [#"json {"c":{"y":2}}"#, #"json {"c":{"x":3}}"#, #"json {"a":null}"#])
    #expect(
      remembered([#"json "t/a" 1"#, #"json "t/b" 2"#, #"json "t/a" 3"#]) == [#"json "t/b" 2"#, #"json "t/a" 3"#])
  }

  @Test func shapesThatNeverRepeatPushOutNoOtherValue() {
    let kept = remembered([#"json {"rare":1}"#] + (0..<1000).map { #"json {"ids":{"\#($0)":1}}"# })
    #expect(kept.count == 257 && kept[0] == #"json {"rare":1}"# && kept.last == #"json {"ids":{"999":1}}"#)
  }
}
