import Foundation
import Testing
import VitrineControl
import VitrineSystem

struct ProtocolTests {
  /// The assignments of a `set`, flattened; nil if it is refused.
  func parse(_ text: String) -> [String]? {
    guard case .set(let assignments) = try? Request(line: Array("set \(text)".utf8)[...]) else { return nil }
    return assignments.flatMap { [$0.name, $0.text] }
  }

  @Test func readsValuesAsPeopleTypeThem() {
    let cases: [(String, [String]?)] = [
      ("a=1", ["a", "1"]), ("  a=1 \t b.c=42%  \r", ["a", "1", "b.c", "42%"]), ("a= b=", ["a", "", "b", ""]),
      ("message=It's  5 = 5, $HOME \\n", ["message", "It's  5 = 5, $HOME \\n"]),
      ("message=Starting up progress=1", ["message", "Starting up", "progress", "1"]),
      ("url=http://x/?a=b&c=d", ["url", "http://x/?a=b&c=d"]), ("größe=\u{301}x", ["größe", "\u{301}x"]),
      (#"a='x b=\"2' c=3"#, ["a", #"x b=\"2"#, "c", "3"]),
      (#"a="\"\\\/\n\u00e9\ud83d\ude00 b=2""#, ["a", "\"\\/\né😀 b=2"]),
      ("", nil), ("a", nil), ("=1", nil), ("a = 1", nil), (#"a="x"#, nil), (#"a="x"y"#, nil), (#"a="x" y"#, nil),
      (#"a="\q""#, nil), (#"a="\u12""#, nil), (#"a="\u+123""#, nil), (#"a="\"#, nil),
    ]
    for (text, expected) in cases { #expect(parse(text) == expected, "\(text)") }
  }

  @Test func anyTextSurvivesQuotingAndIsValidJSON() throws {
    let awkward = String(String.UnicodeScalarView((0...0x2FF).compactMap(Unicode.Scalar.init))) + "\u{2028}😀"
    for text in ["", " ", "a b=c", "\r\n", "\"\u{301}", "\\u0041", awkward] {
      #expect(parse(String(Request.set([("name", text)]).line.dropFirst(4))) == ["name", text])
      #expect(try JSONDecoder().decode(String.self, from: Data(text.jsonQuoted.utf8)) == text)
    }
  }

  @Test func otherCommandsAreExact() {
    for line in [
      "status", "status json", "screenshot DP-1", "reload", "release", "release now", "resume", "quit", "quit retain",
      "step page", "step page back", "press tap", "press KEY_F1", #"json {"a":[1]}"#, "json a.b=[1]",
      #"json "a/b c" 1"#, #"ago 1.5 set a="1""#,
    ] {
      #expect((try? Request(line: Array(line.utf8)[...]))?.line == line)
    }
    for line in [
      "QUIT", "quit now", "status json please", "sett a=1", "step", "step a b", "step a back 2", "press", "press F1",
      "json", "json [1]", "json a=", "json {", "json {} {}", "ago 1 quit", "ago -1 set a=1", "ago 1 ago 1 set a=1",
    ] {
      #expect((try? Request(line: Array(line.utf8)[...])) == nil, "\(line)")
    }
  }

  @Test func linesAreCutTheSameWayHoweverTheyArrive() throws {
    let stream = Array("one\n\n12345\n123456\n1234567890123\nlast".utf8)
    for step in 1...stream.count {
      let pipe = Pipe()
      let reader = try FileDescriptor(duplicating: pipe.fileHandleForReading.fileDescriptor)
      var (buffer, lines, rest) = (LineBuffer(limit: 5), [String](), stream[...])
      while !buffer.isAtEnd {
        if rest.isEmpty {
          try pipe.fileHandleForWriting.close()
        } else {
          pipe.fileHandleForWriting.write(Data(rest.prefix(step)))
        }
        rest = rest.dropFirst(step)
        try buffer.fill(from: reader)
        while let line = buffer.next() {
          if case .text(let bytes) = line {
            lines.append(String(decoding: bytes, as: UTF8.self))
          } else {
            lines.append("!")
          }
        }
      }
      #expect(lines == ["one", "", "12345", "!", "!", "last"])
    }
  }
}
