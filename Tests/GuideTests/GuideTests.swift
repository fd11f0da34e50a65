import Foundation
import Testing

@Test func everyExampleInTheGuideIsCompiled() throws {
  let folder = URL(filePath: #filePath).deletingLastPathComponent()
  let guide = try String(contentsOf: folder.appending(path: "../../docs/library.md"), encoding: .utf8)
  let compiled = try String(contentsOf: folder.appending(path: "GuideExamples.swift"), encoding: .utf8)
  let examples = guide.components(separatedBy: "```swift\n").dropFirst().map { $0.components(separatedBy: "```")[0] }
  #expect(!examples.isEmpty)
  for example in examples {
    let isCompiled = compiled.filter { !$0.isWhitespace }.contains(example.filter { !$0.isWhitespace })
    #expect(isCompiled, "GuideExamples.swift lacks:\n\(example)")
  }
}
