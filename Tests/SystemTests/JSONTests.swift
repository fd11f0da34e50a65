import Testing
import VitrineSystem

@Suite struct JSONTests {
  func read(_ text: String) throws(JSONError) -> JSON { try JSON(Array(text.utf8)) }

  @Test func readsEveryKindOfValue() throws {
    let json = try read(
      "\u{FEFF} {\"a\": [1, -2.5e2, [], {}, true, null],\r\n\"b\": {\"c\": \"é\"}, \"a\\u0062\": 0.10}\n")
    #expect(json["a"].elements.map { $0.kind } == [.number, .number, .list, .record, .flag, .null])
    #expect(json["a"][1].number == -250 && json["a"][4].flag == true && json["b"]["c"].string == "é")
    #expect(json["ab"].numberText == "0.10" && json["b"].place == (2, 6))
    #expect(json.members.map { $0.name.string } == ["a", "b", "ab"])
    #expect(!json["a"][6].exists && !json["x"]["y"][0].exists && json["b"].elements.isEmpty)
  }

  @Test func resolvesEscapesAndTakesTheLastOfTwoNames() throws {
    #expect(try read(#""\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00\ud83d!""#).string == "\"\\/\u{8}\u{C}\n\r\té😀\u{FFFD}!")
    #expect(try read(#"{"a": 1, "a": 2}"#)["a"].number == 2)
  }

  @Test(arguments: [
    ("", "line 1, column 1: the text ends too soon: expected a value"),
    ("[1,\n 2,]", "line 2, column 4: expected a value"), ("[01]", "line 1, column 3: expected a comma or ]"),
    ("{\"é\" 1}", "line 1, column 6: expected a colon"),
    ("{a: 1}", "line 1, column 2: expected a name in double quotes"),
    ("[1.]", "line 1, column 4: expected a digit"),
    ("1 2", "line 1, column 3: there is more after the end of the value"),
    (#""\u+123""#, #"line 1, column 3: expected an escape such as \n or \u00e9"#),
    ("[1}", "line 1, column 3: expected a comma or ]"),
    ("tru", "line 1, column 1: expected a value"),
  ])
  func mistakesHaveAPlaceAndACause(text: String, message: String) {
    #expect(#expect(throws: JSONError.self) { try read(text) }?.description == message)
  }

  @Test func depthIsLimited() throws {
    func nested(_ depth: Int) -> String { String(repeating: "[", count: depth) + String(repeating: "]", count: depth) }
    #expect(try read(nested(256)).kind == .list)
    #expect(#expect(throws: JSONError.self) { try read(nested(100_000)) }?.cause == "it is nested over 256 deep")
  }
}
