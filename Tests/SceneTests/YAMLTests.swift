import Foundation
import Testing

@testable import VitrineScene

nonisolated(unsafe) private let origin = Origin(file: "")

private func parse(_ bytes: some Sequence<UInt8>) -> (root: Value?, problems: [String]) {
  let report = Report()
  let root = report.attempt { () throws(Problem) in try YAMLParser.parse(Array(bytes), from: origin, report: report) }
  return (root, report.failure.problems.map { "\($0.line):\($0.column): \($0.message)" })
}

@Suite struct YAMLTests {
  @Test func encodingsAndLineEndsChangeNothing() {
    let cases = [
      (
        "é: Étape #2\n😀: #102030\n",
        ["1:9: an unquoted # starts a comment, so", "2:4: an unquoted # starts a comment;"]
      ),
      ("a: 1\né: [#f00]\nb: 2\nc: 3\n", ["2:5: an unquoted # starts a comment;", "4:2: "]),
      ("a: 1\né: \u{1}\n", ["2:4: this is not UTF-8 text"]), ("", ["1:1: the scene is empty"]),
    ]
    for (text, starts) in cases {
      let clean = parse(text.utf8).problems
      #expect(clean.count == starts.count && zip(clean, starts).allSatisfy { $0.hasPrefix($1) }, "\(clean)")
      for newline in ["\n", "\r\n", "\r"] {
        for encoding in [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian] {
          let saved = ("\u{FEFF}" + text.replacing("\n", with: newline)).data(using: encoding)!
          #expect(parse(saved).problems == clean, "\(encoding), \(newline.debugDescription)")
        }
      }
    }
  }

  @Test func jsonEscapesPastTheBasicPlane() throws {
    let json = #"{"a": "\ud83d\ude00\"\uDBFF\uDFFD", "b": "\\ud83d\\ude00 \u00e9\/",\#t"c":1}"#
    let root = try #require(parse(json.utf8).root)
    #expect(root.fields.map(\.value.text) == ["😀\"\u{10FFFD}", #"\ud83d\ude00 é/"#, "1"])
    #expect(root["c"]?.place.column == Int32(json.count - 1))
    #expect(parse(#"{"a": "\ud83d"}"#.utf8).problems.first?.contains("invalid Unicode character escape") == true)
    #expect(parse(#"a: '\ud83d\ude00'"#.utf8).root?["a"]?.text == #"\ud83d\ude00"#)
  }

  /// By the merge key's specification, a mapping's own keys win, and then the earlier of those that it merges.
  @Test func mergeKeys() throws {
    let root = try #require(parse("[&a {x: a, y: a}, &b {y: b, z: b}, {<<: [*a, *b], x: c, '<<': d}]".utf8).root)
    #expect(["x", "y", "z", "<<"].map { root.items[2][$0]?.text } == ["c", "a", "b", "d"])
  }

  @Test func tagDirectivesAreRefused() {
    #expect(parse("%YAML 1.2\n%TAG !a! b\n---\na: 1".utf8).problems == ["2:1: a scene cannot have %TAG directives"])
    #expect(parse("%YAML 1.2\n---\na: 5%TAG".utf8).problems == [])
  }

  @Test func anyBytesGiveADocumentOrAProblem() {
    let texts = [
      "a", ": ", "- ", "[", "]", "{", "}", ",", " #f00", " #2", "\n", "\r", "\t", " ", "\"", "\\", "\\ud83d", "é",
      "\u{2028}", "\u{FEFF}", "%TAG ", "|", "? ",
    ]
    let pieces = texts.map { Array($0.utf8) } + [[0xFF, 0xFE], [0x85]]
    var state: UInt32 = 1
    for round in 0..<20_000 {
      let bytes = (0...round % 9).flatMap { _ in
        state = state &* 1_664_525 &+ 1_013_904_223
        return pieces[Int(state >> 16) % pieces.count]
      }
      let (root, problems) = parse(bytes)
      if root == nil && problems.isEmpty { Issue.record("\(bytes)") }
    }
  }

  @Test(arguments: ["\n", "\r\n", "\r"])
  func tabsOnBlankAndCommentLinesChangeNothing(newline: String) throws {
    let text = "\t\na: 1\n \t \n\t\t# b: 2\nc: |\n  x\n  \t# y\n\t\t\t# z\nd: [e]\n\t"
    let (root, problems) = parse(text.replacing("\n", with: newline).utf8)
    #expect(problems == [])
    let fields = try #require(root).fields
    #expect(fields.map(\.key.text) == ["a", "c", "d"] && fields[1].value.text == "x\n\t# y\n")
    #expect(fields[2].key.place.line == 9)
  }

  @Test func tabsAreBlamedOnlyWhereTheyAreWrong() {
    for (text, isBlamed) in [("a:\n\tb: 1", true), ("a: b\n\tc: 1", true), ("-\ta", true), ("{\n\t\"a\": ]}", false)] {
      #expect(parse(text.utf8).problems.first?.hasSuffix("not tabs") == isBlamed, "\(text)")
    }
  }
}
