import Foundation
import Testing

@Test(arguments: [
  ("library.md", "GuideExamples.swift"), ("programs.md", "ProgramExamples.swift"),
  ("core-animation.md", "PortingTests.swift"),
])
func everyExampleIsCompiled(page: String, source: String) throws {
  let folder = URL(filePath: #filePath).deletingLastPathComponent()
  let guide = try String(contentsOf: folder.appending(path: "../../docs/reference/" + page), encoding: .utf8)
  let compiled = try String(contentsOf: folder.appending(path: source), encoding: .utf8)
  // Tests/Program/library builds the examples that are whole files.
  let examples = guide.replacing(".swift`:\n\n```swift", with: "").components(separatedBy: "```swift\n").dropFirst()
    .map { $0.components(separatedBy: "```")[0] }
  #expect(!examples.isEmpty)
  for example in examples {
    let isCompiled = compiled.filter { !$0.isWhitespace }.contains(example.filter { !$0.isWhitespace })
    #expect(isCompiled, "\(source) lacks:\n\(example)")
  }
}
